#include "ui/canvas/canvas.hpp"

#include <cmath>
#include <utility>

#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "ui/actions/actions.hpp"
#include "ui/canvas/graph_picture.hpp"
#include "ui/canvas/label_tool.hpp"
#include "ui/canvas/map.hpp"
#include "ui/canvas/tools.hpp"

namespace warren::ui {
namespace {

Pointer pointer_on(const Camera& camera) {
  const ImGuiIO& io = ImGui::GetIO();
  return {io.MousePos, camera.tile_at(io.MousePos), {io.KeyCtrl, io.KeyShift, io.KeyAlt}};
}

void extend(Drag& drag, const Pointer& pointer) {
  const bool moved = drag.moved || ImLengthSqr(pointer.screen - drag.from.screen) > px(4) * px(4);
  const bool by_pixels = (drag.handle || drag.label) && ImLengthSqr(pointer.screen - drag.to.screen) > 0;
  drag.stale = drag.stale || by_pixels || moved != drag.moved || pointer.tile != drag.to.tile ||
               pointer.modifiers != drag.to.modifiers;
  drag.moved = moved;
  const Point from = drag.stroke.back();
  const Point way = pointer.tile - from;
  for (Point done; done != way;) {
    // The step that stays nearer to the straight line.
    const bool across = std::int64_t{2 * std::abs(done.x) + 1} * std::abs(way.y) <
                        std::int64_t{2 * std::abs(done.y) + 1} * std::abs(way.x);
    done = done + (across ? Point{way.x > 0 ? 1 : -1, 0} : Point{0, way.y > 0 ? 1 : -1});
    drag.stroke.push_back(from + done);
  }
  drag.to = pointer;
}

void draw_caption(const std::string& text, Color fill, Color ink, const Camera& camera) {
  if (text.empty()) return;
  const ImVec2 padding(px(8), px(5));
  const ImVec2 size = text_size(text, Font::normal, px(280)) + padding * 2;
  const ImVec2 at = ImMax(camera.view().Min,
                          ImMin(ImGui::GetMousePos() + ImVec2(px(16), px(18)), camera.view().Max - size));
  draw_list().AddRectFilled(at, at + size, fill, px(4));
  draw_text(at + padding, text, ink, Font::normal, px(280));
}

/// With an empty `refusal`, the ghost has the usual colour and no caption.
void draw_refusal(const Shape& ghost, const std::string& refusal, Brush& brush) {
  brush.highlight(ghost, refusal.empty() ? theme().accent : refusal_color);
  draw_caption(refusal, mixed(refusal_color, rgb(0), 0.25F), white, brush.camera());
}

void draw_drag(const MapPanel& panel, const Drag& drag, Brush& brush) {
  const Proposal proposal = propose(panel, drag);
  const std::string& caveat = panel.session.changes.pending_caveat();

  const bool seeking = proposal.seeking && !drag.refusal.empty();
  if (seeking)
    brush.list().AddLine(brush.centre(tile_rect(drag.from.tile)), drag.to.screen, theme().accent, px(2));
  if (!drag.refusal.empty() && !seeking) return draw_refusal(proposal.ghost, drag.refusal, brush);
  if (panel.view.tool != Tool::select || !proposal.edit) brush.highlight(proposal.ghost, theme().accent);
  draw_caption(seeking          ? drag.refusal
               : caveat.empty() ? proposal.caption
                                : caveat,
               theme().panel, caveat.empty() ? theme().text : theme().warning, panel.view.camera);
}

void draw_handles(const MapPanel& panel, Brush& brush, bool hovered) {
  for (const Handle& handle : resize_handles(panel)) {
    brush.list().AddRectFilled(handle.box.Min, handle.box.Max, rgb(0xFFFFFF), px(1));
    brush.list().AddRect(handle.box.Min, handle.box.Max, theme().accent, px(1), 0, px(1.5F));
    if (!hovered || !handle.box.Contains(ImGui::GetMousePos())) continue;
    const ImGuiMouseCursor diagonal =
        handle.side.x == handle.side.y ? ImGuiMouseCursor_ResizeNWSE : ImGuiMouseCursor_ResizeNESW;
    ImGui::SetMouseCursor(handle.side.x == 0   ? ImGuiMouseCursor_ResizeNS
                          : handle.side.y == 0 ? ImGuiMouseCursor_ResizeEW
                                               : diagonal);
  }
}

void draw_hover(const MapPanel& panel, const Pointer& pointer, Brush& brush) {
  Scene& scene = panel.session.shown();
  if (panel.view.tool == Tool::text || panel.view.tool == Tool::select) {
    if (label_under(panel, pointer.screen) != nullptr)
      return ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
    if (panel.view.tool == Tool::text) return ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  }
  if (panel.view.tool != Tool::select) {
    const Drag hover{pointer, pointer, false, {pointer.tile}};
    const Style style{false, palette_at(panel.settings.palette)};
    for (const Marker& marker : markers_to_place(panel, hover)) {
      if (has_body(marker))
        draw_furniture(brush, style, marker, scene.badges().marker(marker), marker_centre(marker));
    }
    brush.highlight(propose(panel, hover).ghost, faded(theme().accent, 0.8F));
    return;
  }
  draw_selection(scene.layout(), scene.item_at(pointer.tile), brush, faded(theme().accent, 0.5F));
  if (mouse_resting() && !panel.view.of_template) describe_tile(panel.session, scene, pointer.tile);
}

void context_menu(const MapPanel& panel) {
  if (!ImGui::BeginPopup("context")) return;
  const Selection selection = panel.session.selection;
  if (panel.view.labels.has_choice(panel.session)) {
    panel.actions.menu_items({{"edit.rename", "edit.delete"}});
  } else if (selection.empty()) {
    panel.actions.menu_items({{"edit.paste", "edit.select_all", "seed.reroll", "view.fit"}, {"tool.text"}});
  } else if (selection.rooms.empty()) {
    if (!selection.markers.empty()) panel.actions.menu_items({{"edit.cut", "edit.copy", "edit.duplicate"}});
    if (!selection.markers.empty())
      panel.actions.menu_items({{"edit.rotate", "edit.mirror_x", "edit.mirror_y"}});
    panel.actions.menu_items({{"edit.select_alike", "edit.rename", "edit.delete"}});
  } else {
    panel.actions.menu_items({{"edit.pin", "seed.reroll_selection", "seed.reroll_contents", "stock.again",
                               "playback.origin", "edit.save_template", "playtest.here"},
                              {"edit.rotate", "edit.mirror_x", "edit.mirror_y", "edit.merge"},
                              {"edit.cut", "edit.copy", "edit.paste", "edit.duplicate"},
                              {"edit.select_alike", "edit.rename", "edit.delete"}});
  }
  ImGui::EndPopup();
}

/// The door there, or the stairs whose plate is.
Id stairs_under(const MapPanel& panel, const Pointer& pointer) {
  const Brush brush(panel.view.camera);
  for (const StairPlate& plate :
       stair_plates(panel.session.layout(), &panel.session.floors.signs(), brush.pixel())) {
    if (brush.on_screen(plate.box).Contains(ImGui::GetMousePos())) return plate.door;
  }
  return panel.session.scene().tiles().door(pointer.tile);
}

/// Opens a label for typing, or goes through stairs. False if neither is there.
bool take_double_click(const MapPanel& panel, const Pointer& pointer) {
  if (const Label* label = label_under(panel, pointer.screen)) {
    panel.view.labels.begin_typing(panel.session, *label, false);
    return true;
  }
  if (!panel.session.go_through(stairs_under(panel, pointer))) return false;
  if (!panel.view.camera.fitting())
    panel.view.camera.look_at(selection_bounds(panel.session.layout(), panel.session.selection));
  return true;
}

}  // namespace

bool Canvas::follow_view(const MapPanel& panel, Rect extent) {
  Camera& camera = panel.view.camera;
  // The map must not slide away under a hand that is working on it.
  if (panel.view.drag || panel.view.stamping || panel.view.labels.typing) return false;
  const ImRect before = std::exchange(view_, camera.view());
  const bool other_width = before.GetWidth() != view_.GetWidth();
  if (other_width && !camera.moved_by_hand()) camera.fit();
  if (camera.fitting() || (!other_width && before.GetHeight() == view_.GetHeight())) return other_width;
  // A banner or a line of the legend hides neither a map that was whole nor the selection.
  const Layout& layout = panel.session.layout();
  const Selection items = existing(layout, panel.session.selection);
  const Rect watched = !camera.moved_by_hand() ? extent
                       : items.empty()         ? Rect{}
                                               : selection_bounds(layout, items);
  const ImRect box = camera.to_screen(watched);
  if (!watched.empty() && before.Contains(box) && !view_.Contains(box)) camera.reveal(watched);
  return other_width;
}

void Canvas::follow_document(const MapPanel& panel) {
  Camera& camera = panel.view.camera;
  Session& session = panel.session;
  const bool opened = std::exchange(documents_, panel.session.documents()) != documents_;
  const bool generated = std::exchange(generation_, session.changes.generation()) != generation_;
  // What was grabbed is no longer there.
  if (generated) panel.view.drag.reset();
  // The plates behind stairs lie outside the walls.
  Rect extent = inflated(session.scene().extent(), session.project().size() > 1 ? 2 : 0);
  extent = enclosing(extent, labels_extent(session.layout(), extent));
  if (const int ghost = session.floor() + panel.view.ghost;
      panel.view.ghost != 0 && ghost >= 0 && ghost < session.project().size())
    extent = enclosing(extent, session.floors.scene(ghost).extent());
  // A view that the designer chose stays, unless the new map is not in it.
  if (opened ||
      (generated && (!camera.moved_by_hand() || !inflated(extent, 4).contains(middle(camera.visible())))))
    camera.fit();
  if ((opened || generated) && session.layout().rooms.empty()) panel.view.tool = Tool::room;
  // What a slider has changed is to be seen, unless the designer has chosen the view.
  const auto& [changed, serial] = session.changes.highlight();
  const bool out_of_view = !changed.now.empty() && !camera.visible().contains(bounds(changed.now));
  if (serial != highlight_ && out_of_view && !camera.moved_by_hand()) camera.fit();
  if (serial != highlight_ || ImGui::GetTime() < panel.view.highlight_ends)
    extent = enclosing(extent, bounds(changed.gone));
  if (session.playback.rewound()) extent = enclosing(extent, session.shown().extent());
  const bool resized = follow_view(panel, extent);
  if (camera.fitting() && !panel.view.drag)
    camera.show(panel.view.of_template ? inflated(extent, 3) : extent, px(panel.view.of_template ? 44 : 28),
                !opened && !resized);
  camera.advance(ImGui::GetIO().DeltaTime);
}

void Canvas::navigate(const MapPanel& panel, bool hovered) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool left = ImGui::IsMouseDown(ImGuiMouseButton_Left);
  if (panning_ && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0)) panel.view.camera.pan(io.MouseDelta);
  if (hovered && (ImGui::IsMouseClicked(ImGuiMouseButton_Middle) ||
                  (panel.view.space_held && ImGui::IsMouseClicked(ImGuiMouseButton_Left)))) {
    panning_ = true;
    panel.view.space_panned = true;
  }
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Middle) && (!left || panel.view.drag)) panning_ = false;
  if (panning_ || (hovered && panel.view.space_held)) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (hovered && io.MouseWheel != 0) panel.view.camera.zoom_about(io.MousePos, std::pow(1.2F, io.MouseWheel));
  if (hovered && io.MouseWheelH != 0) panel.view.camera.pan({io.MouseWheelH * px(40), 0});
}

void Canvas::use_tool(const MapPanel& panel, const Pointer& pointer) const {
  Session& session = panel.session;
  // What was typed may have changed the map under the click.
  const bool ends_typing = click_ended_entry() || panel.view.labels.typing;
  if (ImGui::IsItemActivated() && !panning_ && (!ends_typing || panel.view.tool == Tool::select)) {
    session.changes.finish();
    press_tool(panel, panel.view.drag.emplace(Drag{pointer, pointer, false, {pointer.tile}}));
  }
  if (!panel.view.drag) return;
  Drag& drag = *panel.view.drag;
  if (ImGui::IsMousePosValid()) extend(drag, pointer);
  if (std::exchange(drag.stale, false)) {
    if (const Proposal proposal = propose(panel, drag); proposal.edit) {
      // The map must not slide away under a hand that is working on it.
      panel.view.camera.hold();
      drag.refusal = session.changes.obstacle();
      if (drag.refusal.empty())
        session.changes.preview_drag({proposal.label, control_id("map")}, proposal.edit);
    }
  }
  if (session.changes.held()) drag.refusal = session.changes.pending_refusal();
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
  const Drag done = std::move(drag);
  panel.view.drag.reset();
  if (!session.changes.held() && !done.refusal.empty()) session.notices.warn(done.refusal);
  session.changes.finish();
  release_tool(panel, done);
}

/// It stays while the slider is held, and then fades.
void Canvas::draw_highlight(const MapPanel& panel, Brush& brush) {
  constexpr double seconds = 2;
  constexpr std::size_t most_rects = 4000;
  const Changes& changes = panel.session.changes;
  const auto& [tiles, serial] = changes.highlight();
  const std::size_t rects = tiles.now.size() + tiles.gone.size();
  double& ends = panel.view.highlight_ends;
  const bool is_new = std::exchange(highlight_, serial) != serial;
  if (rects == 0 || rects > most_rects || panel.session.playback.rewound()) return;
  if (is_new || (changes.held() && ends > ImGui::GetTime())) ends = ImGui::GetTime() + seconds;
  const auto strength = static_cast<float>(std::min(1.0, 2 * (ends - ImGui::GetTime()) / seconds));
  if (strength <= 0) return;
  // Hatched, since a tint would pass for a role's.
  for (const auto& [shape, color] : {std::pair(&tiles.gone, refusal_color), {&tiles.now, route_color}}) {
    for (const Rect r : *shape) brush.hatch(r, faded(color, 0.6F * strength));
    brush.outline(*shape, faded(color, strength), px(2));
  }
}

void Canvas::draw(const MapPanel& panel, ImRect where) {
  panel.banners.draw(where);
  begin_panel("map", where, 0, {0, 0});
  panel.view.camera.set_view(where);
  click_area("map", where.GetSize());
  const bool hovered = ImGui::IsItemHovered();
  navigate(panel, hovered);
  const Pointer pointer = pointer_on(panel.view.camera);
  const bool twice =
      hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && panel.view.tool == Tool::select;
  if (!twice || !take_double_click(panel, pointer)) use_tool(panel, pointer);
  if (!any_popup_open()) panel.view.hovered = hovered ? std::optional(pointer.tile) : std::nullopt;
  if (hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right) && !panel.view.drag) {
    panel.session.changes.finish();
    let_go_of_widget();
    Drag click{pointer, pointer};
    panel.view.tool = Tool::select;
    press_tool(panel, click);
    ImGui::OpenPopup("context");
  }
  context_menu(panel);
  follow_document(panel);

  Brush brush(panel.view.camera);
  draw_map(panel, brush);
  draw_labels(panel, brush);
  draw_spots(panel, brush);
  draw_step(panel, brush);
  draw_growing_mission(panel.session, where);
  draw_highlight(panel, brush);
  if (hovered && !panel.view.drag && !panning_) draw_hover(panel, pointer, brush);
  draw_selection(panel.session.shown().layout(), panel.session.selection, brush, theme().accent);
  draw_handles(panel, brush, hovered);
  if (panel.view.drag) draw_drag(panel, *panel.view.drag, brush);
  if (const auto& stamping = panel.view.stamping) draw_refusal(stamping->floor, stamping->refusal, brush);
  if (panel.session.layout().rooms.empty() && !panel.view.drag) {
    draw_centred(where.GetCenter(),
                 panel.view.of_template ? "Paint a floor."
                                        : "Drag to draw the first room, or choose a generator on the left.",
                 mixed(palette_at(panel.settings.palette).wall, rgb(0x999999), 0.6F));
  }
  label_field_on_map(panel);
  end_panel();
}

}  // namespace warren::ui
