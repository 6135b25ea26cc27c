#include <algorithm>

#include "core/base/text.hpp"
#include "core/furnish/catalog.hpp"
#include "core/looks/icons.hpp"
#include "core/model/plan.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {

void purpose_field(const MapPanel& panel, FurnishEditor& editor, const std::vector<Id>& rooms) {
  const Layout& layout = panel.session.layout();
  const Room* first = find_item(layout.rooms, rooms[0]);
  if (first == nullptr) return;
  const std::string now = first->purpose;
  const bool same = std::ranges::all_of(rooms, [&](Id id) {
    const Room* room = find_item(layout.rooms, id);
    return room != nullptr && room->purpose == now;
  });
  std::vector<std::optional<std::string>> names;
  if (first->keeps_purpose && theme_of(layout) != nullptr) names.emplace_back();
  names.emplace_back("");
  const Furnishing at_hand = editor.at_hand();
  for (const Purpose* purpose : all_purposes(at_hand)) names.emplace_back(purpose->name);
  const auto title = [](const std::optional<std::string>& name) {
    return !name ? std::string("Let the theme choose") : name->empty() ? "Nothing" : capitalized(*name);
  };

  field_label("Furnish as", "The furniture follows the room's size and doors. What you place by hand stays.");
  const bool editable = same && find_purpose(at_hand, now) != nullptr;
  const auto chosen = dropdown("furnish as", same ? title(now) : "Several", texts_of(names, title),
                               space_left() - (editable ? ImGui::GetFrameHeight() + px(2) : 0));
  if (editable) {
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::brush, "edit purpose", Look::plain)) {
      editor.purpose = now;
      panel.actions.run("view.furnish");
    }
    tooltip("Edit this purpose", "In the Furnish tab.");
  }
  if (chosen) editor.furnish_rooms(rooms, names[*chosen]);
}

}  // namespace warren::ui
