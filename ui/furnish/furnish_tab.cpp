#include "ui/furnish/furnish_tab.hpp"

#include <cmath>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/furnish/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/icons.hpp"
#include "core/model/clearance.hpp"
#include "core/model/plan.hpp"
#include "ui/canvas/brush.hpp"
#include "ui/canvas/whole_floor.hpp"
#include "ui/kit/regions.hpp"

namespace warren::ui {

void FurnishTab::samples(const Purpose& purpose, ImRect where) {
  const std::vector<SampleRoom> rooms =
      sample_rooms(purpose, passage_width(panel_.session.layout()), editor_.sample_seed);
  const int columns = where.GetWidth() > 3.4F * where.GetHeight() ? 6 : 3;
  const ImVec2 cell = where.GetSize() / ImVec2(static_cast<float>(columns), columns == 6 ? 1 : 2);
  for (int i = 0; const SampleRoom& room : rooms) {
    const ImVec2 at = where.Min + cell * ImVec2(static_cast<float>(i % columns), i < columns ? 0 : 1);
    ++i;
    const ImRect picture = at_least_a_pixel({at, at + cell - ImVec2(0, px(18))});
    // All have one scale, that of the largest.
    const Point centre = middle(floor_bounds(room.layout));
    Brush brush(Camera::framing({centre.x - 8, centre.y - 7, 17, 15}, picture));
    paint_whole_floor(panel_, room.layout, brush);
    const std::string caption = room.title + (room.snag.empty() ? "" : ": " + room.snag);
    draw_centred({picture.GetCenter().x, picture.Max.y + px(6)}, fitted(caption, cell.x - px(6), Font::small),
                 room.snag.empty() ? theme().text : theme().warning, Font::small);
  }
}

void FurnishTab::floor_picture(const Purpose& purpose, ImRect where) const {
  const Layout& layout = panel_.session.layout();
  if (layout.rooms.empty()) return;
  Brush brush(Camera::framing(inflated(floor_bounds(layout), 2), at_least_a_pixel(where)));
  paint_whole_floor(panel_, layout, brush);
  for (const Room& room : layout.rooms) {
    if (same_word(room.purpose, purpose.name)) brush.outline(room.rects, theme().accent, px(2));
  }
}

void FurnishTab::draw(ImRect where) {
  const Furnishing at_hand = editor_.at_hand();
  const FurnishPanel on{panel_, editor_, library_, at_hand};
  in_panel("theme", cut(where, ImGuiDir_Left, px(290)), theme().panel, {px(12), px(10)}, false,
           [&] { theme_panel(on); });
  const Purpose* open = find_purpose(at_hand, editor_.purpose);
  const Purpose& purpose = open != nullptr ? *open : *all_purposes(at_hand)[0];
  editor_.purpose = purpose.name;

  in_panel("purpose heading", cut(where, ImGuiDir_Up, px(44)), theme().bar, {px(12), px(9)}, false, [&] {
    purpose_heading(on, purpose);
    const float width = px(220);
    const std::string others = fmt::format("{}  Other dice", icon::shuffle);
    ImGui::SameLine();
    align_right(width + button_width(others) + px(6));
    ImGui::BeginDisabled(shows_floor_);
    if (button(others, Look::plain, 0, "reroll samples")) editor_.sample_seed += 100;
    ImGui::EndDisabled();
    tooltip("Other dice", "Furnishes the sample rooms again. The level stays as it is.");
    ImGui::SameLine(0, px(6));
    choose_segment("preview", {"Sample rooms", "This floor"}, shows_floor_, width);
  });
  const float rows = std::max(4.0F, static_cast<float>(purpose.rules.size()));
  const ImRect table =
      cut(where, ImGuiDir_Down, std::floor(std::min(px(92 + 28 * rows), where.GetHeight() / 2)));
  panel_.banners.draw(where);
  in_panel("preview", at_least_a_pixel(where), palette_at(panel_.settings.palette).earth, {0, 0}, false,
           [&] { shows_floor_ ? floor_picture(purpose, where) : samples(purpose, where); });
  in_panel("purpose", table, theme().panel, {px(12), px(8)}, true, [&] { purpose_fields(on, purpose); });
}

}  // namespace warren::ui
