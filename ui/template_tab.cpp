#include "ui/template_tab.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/looks/icons.hpp"
#include "core/model/clearance.hpp"
#include "core/model/plan.hpp"
#include "core/templates/templates.hpp"
#include "ui/kit/regions.hpp"
#include "ui/kit/text_fields.hpp"
#include "ui/panels/panels.hpp"
#include "warren/error.hpp"

namespace warren::ui {
namespace {

/// Why generators would pass a sound template over; empty if they would not.
std::string drawback(const Template& drawn, const Layout& level) {
  const Stamp stamp = stamps_of(drawn)[0];
  const int width = passage_width(level);
  if (!WalkableFloor(interior_of(stamp)).unblocked())
    return "A door spot, key or chest cannot be walked to, so generators will not use it.";
  if (widened({stamp.floor, fixtures_of(stamp.markers)}, stamp.spots, width).empty())
    return fmt::format("No door spot has a way {} tiles wide, as this level asks.", width);
  const auto fills_cells = [&](const Stamp& way) { return on_lattice(*level.lattice, {.rects = way.floor}); };
  if (level.lattice && std::ranges::none_of(stamps_of(drawn), fills_cells))
    return fmt::format("This level uses only templates that fill whole cells of {}×{}.",
                       level.lattice->cell_width, level.lattice->cell_height);
  return "";
}

}  // namespace

void TemplateTab::verdict() const {
  try {
    const Template drawn = editor_.result();
    const Rect box = bounds(drawn.rects);
    paragraph(fmt::format("{}×{}, {}. The door tool (D) paints them.", box.w, box.h,
                          counted(std::ssize(drawn.spots), "door spot")),
              theme().dim);
    if (holds_key(drawn))
      paragraph("Its key opens one of the level's locks, and is left out where there is none for it.",
                theme().dim);
    if (const std::string text = drawback(drawn, level_.layout()); !text.empty())
      paragraph(text, theme().warning);
  } catch (const Error& error) {
    paragraph(error.what(), theme().error);
  }
}

void TemplateTab::leave() {
  if (!editor_.changed()) return editor_.close();
  panel_.prompts.question = {"Drop the changes to " + in_quotes(editor_.settings.name) + "?",
                             "They have not been saved to the library.",
                             {{"Keep editing"}, {"Drop them", [this] { editor_.close(); }}}};
}

void TemplateTab::settings() {
  const float half = std::floor((space_left() - px(4)) / 2);
  label("Template", theme().text, Font::large);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(4), px(6)});
  field_label("Name");
  text_field("template's name", editor_.settings.name, space_left());
  template_fields(level_, editor_.settings);
  if (const Layout& drawing = editor_.session.layout(); drawing.rooms.size() == 1)
    spot_rule_fields(drawing.rooms[0], editor_.offset(), editor_.settings.spot_rules);
  ImGui::Dummy({0, px(6)});
  const bool save = button("Save", Look::primary, half, "save template");
  tooltip("Save",
          "To your library, and to the rooms of this level that are made from it, where it still fits.");
  ImGui::SameLine();
  const bool cancel = button("Cancel", Look::plain, half, "leave template");
  verdict();
  ImGui::PopStyleVar();
  if (save) editor_.save();
  if (cancel) leave();
}

void TemplateTab::draw(ImRect space) {
  const Color back = theme().panel;
  const ImRect left = cut_side_panel(space, ImGuiDir_Left, panel_.settings.left_width, narrowest_panel);
  in_panel("template's inspector",
           cut_side_panel(space, ImGuiDir_Right, panel_.settings.right_width, narrowest_panel), back,
           {px(12), px(10)}, true, [&] { inspector(panel_, nullptr); });
  in_panel("toolbar", cut(space, ImGuiDir_Up, px(70)), back, {px(10), px(7)}, false,
           [&] { toolbar(panel_); });
  panel_.view.backdrop = editor_.backdrop();
  canvas_.draw(panel_, at_least_a_pixel(space));
  in_panel("template", left, back, {px(12), px(10)}, true, [&] { settings(); });
}

}  // namespace warren::ui
