#include "ui/canvas/label_tool.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/edit/labels.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/map_labels.hpp"
#include "ui/kit/fonts.hpp"

namespace warren::ui {
namespace {

/// Labels lie on quarters of a tile, so that they line up.
Point in_label_steps(ImVec2 tiles) {
  return Point{static_cast<int>(std::lround(4 * tiles.x)), static_cast<int>(std::lround(4 * tiles.y))} * 25;
}

float label_pixels(const Label& label, const Camera& camera) {
  return std::max(px(10), static_cast<float>(label.size) / 100 * camera.zoom());
}

ImFont* label_font(float pixels) {
  return font(pixels > px(16) ? Font::large : Font::normal);
}

ImRect label_on_screen(const Label& label, const Camera& camera) {
  const float pixels = label_pixels(label, camera);
  const float width = label_font(pixels)->CalcTextSizeA(pixels, FLT_MAX, 0, label.text.c_str()).x;
  const ImVec2 half = ImVec2(width + pixels / 2, pixels * 1.15F) / 2;
  const ImVec2 middle = camera.to_screen(label.at.x / 100.0, label.at.y / 100.0);
  return {middle - half, middle + half};
}

Label dragged_label(const MapPanel& panel, const Drag& drag) {
  Label label = drag.label.value_or(Label());
  label.at = label.at + in_label_steps((drag.to.screen - drag.from.screen) / panel.view.camera.zoom());
  return label;
}

}  // namespace

const Label* label_under(const MapPanel& panel, ImVec2 screen) {
  const Label* top = nullptr;
  for (const Label& label : panel.session.layout().labels) {
    if (label_on_screen(label, panel.view.camera).Contains(screen)) top = &label;
  }
  return top;
}

Rect labels_extent(const Layout& layout, Rect map) {
  Rect all;
  for (const Label& label : layout.labels) {
    const Point half{static_cast<int>(label.text.size()) * label.size / 450, label.size / 200};
    if (is_near_map(label, map))
      all = enclosing(all, spanning(label_tile(label) - half, label_tile(label) + half));
  }
  return all;
}

bool grab_label(const MapPanel& panel, Drag& drag) {
  const Label* label = label_under(panel, drag.from.screen);
  if (label != nullptr) drag.label = *label;
  if (label != nullptr || panel.view.tool == Tool::text) panel.session.selection = {};
  panel.view.labels.chosen = drag.label;
  return label != nullptr;
}

Proposal propose_label(const MapPanel& panel, const Drag& drag) {
  if (!drag.label || !drag.moved) return {};
  return {.label = "Move a label", .edit = edit_by(put_label, drag.label, dragged_label(panel, drag))};
}

void release_label(const MapPanel& panel, const Drag& drag) {
  LabelEditor& labels = panel.view.labels;
  if (drag.label && drag.moved) {
    labels.chosen = dragged_label(panel, drag);
  } else if (panel.view.tool == Tool::text) {
    const Camera& camera = panel.view.camera;
    Label fresh = labels.next;
    fresh.at = drag.from.tile * 100 +
               in_label_steps((drag.from.screen - camera.to_screen(drag.from.tile)) / camera.zoom());
    panel.view.camera.hold();
    labels.begin_typing(panel.session, drag.label.value_or(fresh), !drag.label);
  }
}

void draw_labels(const MapPanel& panel, Brush& brush) {
  const LabelEditor& labels = panel.view.labels;
  const Palette& palette = palette_at(panel.settings.palette);
  const bool shows_choice = labels.has_choice(panel.session);
  for (const Label& label : panel.session.layout().labels) {
    const ImRect box = label_on_screen(label, brush.camera());
    if (!box.Overlaps(brush.camera().view()) || (labels.typing && labels.typing->label == label)) continue;
    want_glyphs(label.text);
    const float pixels = label_pixels(label, brush.camera());
    brush.list().AddRectFilled(box.Min, box.Max, faded(palette.floor, 0.88F), pixels / 4);
    brush.list().AddText(label_font(pixels), pixels, box.Min + ImVec2(0.25F, 0.06F) * pixels, palette.ink,
                         label.text.c_str());
    const ImVec2 rim(px(3), px(3));
    if (shows_choice && labels.chosen == label)
      brush.list().AddRect(box.Min - rim, box.Max + rim, theme().accent, px(3), 0, px(2));
  }
}

void label_field_on_map(const MapPanel& panel) {
  LabelEditor& labels = panel.view.labels;
  if (!labels.typing) return;
  const LabelEditor::Typing typing = *labels.typing;
  const ImRect view = panel.view.camera.view();
  const ImVec2 size(std::max(px(220), text_size(typing.label.text).x + px(60)),
                    ImGui::GetFrameHeight() + px(4));
  const ImVec2 wish = label_on_screen(typing.label, panel.view.camera).GetCenter() - size / 2;
  const ImVec2 at = ImFloor(ImMax(view.Min, ImMin(wish, view.Max - size)));
  begin_panel("label", {at, at + size}, theme().accent, {px(2), px(2)});
  const auto typed = text_entry(label_field, typing.label.text, size.x - px(4), "Type, and press Enter");
  const bool active = ImGui::IsItemActive();
  end_panel();
  labels.typing->frames_to_focus = active ? 0 : typing.frames_to_focus - 1;
  if (labels.typing->frames_to_focus < 0) labels.typing.reset();
  if (!typed) return;
  Label label = typing.label;
  label.text = trimmed(*typed);
  if (label == typing.label) return;
  labels.put(panel.session, label.text.empty() ? "Delete a label" : "Write a label",
             typing.is_new ? std::nullopt : std::optional(typing.label), label);
}

void label_options(const MapPanel& panel) {
  constexpr std::array sizes{60, 100, 160, 250};
  LabelEditor& labels = panel.view.labels;
  const bool has_choice = labels.has_choice(panel.session);
  const Label shown = has_choice ? labels.chosen.value_or(labels.next) : labels.next;
  Label changed = shown;
  if (const auto size = segments("label size", {"Small", "Medium", "Large", "Title"},
                                 place_with(sizes, shown.size), px(232)))
    changed.size = sizes[*size];
  ImGui::SameLine(0, px(10));
  checkbox("Players see it", changed.visible);
  tooltip("Players see it",
          "Whether the label is on the players' map and on the virtual tabletop's picture.");
  if (has_choice) {
    ImGui::SameLine(0, px(6));
    panel.actions.icon("edit.delete");
  }
  if (changed == shown) return;
  labels.next = {.size = changed.size, .visible = changed.visible};
  if (has_choice) labels.put(panel.session, "Change a label", shown, changed);
}

}  // namespace warren::ui
