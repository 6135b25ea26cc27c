#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "authoring/looks/icons.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/io/json.hpp"
#include "ui/actions/commands.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

/// A number, a switch, a list or quoted text is stored as that; anything else is text.
std::string as_json(const std::string& typed) {
  try {
    const JsonTree tree(typed);
    // What would come back spelt otherwise, such as "-0" or " 1", is what the designer meant as text.
    const bool scalar = tree.root().type() != JsonType::array && tree.root().type() != JsonType::object;
    if (!tree.had_comments() && (!scalar || tree.root().dump() == typed)) return tree.root().dump();
  } catch (const Error&) {
    return json_string(typed);
  }
  return json_string(typed);
}

/// Text is shown without quotes, unless it would then be read back as something else.
std::string as_typed(const std::string& json) {
  if (!json.starts_with('"')) return json;
  std::string text(JsonTree(json).root().text());
  return as_json(text) == json && text.find('\n') == std::string::npos ? text : json;
}

bool has_property(const Details& details, const std::string& name) {
  return std::ranges::count(details.properties, name, &Field::name) > 0;
}

}  // namespace

void details_fields(const Panel& panel, const Details& details) {
  Session& session = panel.session;
  const Selection item = session.selection;
  const std::string what = selection_text(session.layout(), item);
  Details changed = details;
  const auto set = [&](Layout l) { return set_details(std::move(l), item, changed); };

  field_label("Name");
  if (text_field("name", changed.name, ImGui::GetContentRegionAvail().x))
    session.changes.preview_edit({"Name " + what, control_id("name")}, set);
  label("Note", theme().dim);
  if (text_box("note", changed.note))
    session.changes.preview_edit({"Write a note on " + what, control_id("note")}, set);

  bool edited = false;
  for (std::size_t i = 0; i < changed.properties.size(); ++i) {
    Field& property = changed.properties[i];
    ImGui::PushID(static_cast<int>(i));
    const float width = ImGui::GetContentRegionAvail().x;
    if (const auto name = text_entry(fmt::format("property {} name", i), property.name,
                                     std::min(px(104), width * 0.37F) - px(2))) {
      if (name->empty() || has_property(details, *name)) {
        session.notices.say("Each property needs a name of its own.", Notice::Level::error);
      } else {
        property.name = *name;
        edited = true;
      }
    }
    ImGui::SameLine(0, px(4));
    const float value_width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - px(2);
    if (const auto value =
            text_entry(fmt::format("property {} value", i), as_typed(property.json), value_width, "value")) {
      property.json = as_json(*value);
      edited = true;
    }
    tooltip("Value", "A number, true or false, or any text. Put quotes round a number to keep it as text.");
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::close, fmt::format("property {} remove", i))) {
      changed.properties.erase(changed.properties.begin() + static_cast<std::ptrdiff_t>(i));
      edited = true;
    }
    ImGui::PopID();
  }
  if (button(fmt::format("{}  Add a property", icon::plus), Look::flat, 0, "add property")) {
    std::string name = "property";
    for (int n = 2; has_property(changed, name); ++n) name = fmt::format("property{}", n);
    focus_field(fmt::format("property {} name", changed.properties.size()));
    changed.properties.push_back({name, "\"\""});
    edited = true;
  }
  tooltip("Add a property", "Your own data, saved with this item for your game to read.");
  if (edited) session.changes.edit("Change the properties of " + what, set);
}

}  // namespace warren::ui
