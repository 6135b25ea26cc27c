#include "ui/canvas/map.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/icons.hpp"
#include "core/model/plan.hpp"
#include "core/templates/spots.hpp"
#include "ui/canvas/captions.hpp"
#include "ui/kit/widgets.hpp"

namespace warren::ui {
namespace {

constexpr float grid_zoom = 6;  // pixels a tile, below which a grid is only noise

MapLooks looks_for(const MapPanel& panel, Scene& scene, const Palette& palette, float zoom) {
  MapLooks looks = panel.view.of_template ? MapLooks{{false, palette}, scene.badges()}
                                          : canvas_looks(scene, palette, panel.view.overlay);
  looks.signs = &panel.session.floors.signs();
  // Farther out, a curve cannot be told from its tiles.
  if (zoom >= (is_large(scene.layout()) ? px(10) : px(3))) looks.outlines = &scene.outlines();
  return looks;
}

/// The floor above or below, faintly.
void draw_ghost(const MapPanel& panel, Brush& brush) {
  constexpr Color ghost_color = rgb(0xB68CFF);
  constexpr std::size_t most_rooms = 3000;
  Session& session = panel.session;
  const int floor = session.floor() + panel.view.ghost;
  if (panel.view.ghost == 0 || floor < 0 || floor >= session.project().size()) return;
  Scene& other = session.floors.scene(floor);
  const Layout& layout = other.layout();
  const Places seen = other.within(brush.camera().visible());
  if (seen.rooms.size() > most_rooms) brush.highlight({other.extent()}, faded(ghost_color, 0.6F));
  for (const int room : seen.rooms.size() > most_rooms ? std::vector<int>() : seen.rooms) {
    brush.fill(layout.rooms[room].rects, faded(ghost_color, 0.16F));
    brush.outline(layout.rooms[room].rects, faded(ghost_color, 0.6F), px(1));
  }
  for (const int door : seen.rooms.size() > most_rooms ? std::vector<int>() : seen.doors) {
    brush.fill(door_tiles(layout, layout.doors[door]), faded(ghost_color, 0.3F));
    if (layout.doors[door].kind == DoorKind::exit)
      brush.outline({door_tiles(layout, layout.doors[door])}, ghost_color, px(2));
  }
  const ImRect view = brush.camera().view();
  draw_text({view.Min.x + px(12), view.Max.y - px(22)},
            fitted(floor_title(session.project(), floor), px(240), Font::small) +
                (panel.view.ghost < 0 ? ", above" : ", below"),
            ghost_color, Font::small);
}

class CanvasMap {
 public:
  CanvasMap(const MapPanel& panel, Brush& brush)
      : settings_(panel.settings),
        overlay_(panel.view.overlay),
        scene_(panel.session.shown()),
        layout_(scene_.layout()),
        brush_(brush),
        palette_(palette_at(settings_.palette)),

        gpu_(*panel.platform.gpu),
        far_out_(is_large(layout_) && brush.zoom() < px(5)),
        seen_(far_out_ ? scene_.landmarks() : scene_.within(inflated(brush.camera().visible(), 2))),
        of_template_(panel.view.of_template),
        backdrop_(panel.view.backdrop),
        art_(of_template_ ? nullptr : art_on_show(panel, overlay_)),
        looks_(looks_for(panel, scene_, palette_, brush.zoom())),
        painter_(layout_, seen_, looks_, brush) {
    scene_preparer(panel)(scene_);
  }

  void paint() {
    // The picture shows plain doors well enough.
    if (scene_.picture.image && brush_.zoom() < 10)
      std::erase_if(seen_.doors, [&](int door) {
        return layout_.doors[door].kind == DoorKind::door && !layout_.doors[door].one_way;
      });
    earth();
    Places all_doors;
    if (art_) {
      all_doors.doors = seen_.doors;
      draw_in_art(scene_.in_art(art_), brush_, gpu_, palette_.earth);
      keep_those_without_art(seen_, layout_, scene_.in_art(art_));
    } else {
      ground();
    }
    if (backdrop_.image) backdrop();

    for (const Rect r : layout_.no_build) {
      brush_.fill(r, faded(refusal_color, 0.13F));
      brush_.hatch(r, faded(refusal_color, 0.5F));
    }
    const bool zones = overlay_ == Overlay::zones;
    // Furniture and enemies would drown the keys and locks, or hide a template's art.
    const float clutter = zones ? 0.2F : backdrop_.image ? 0.45F : 1;
    paint_faded(Layer::terrain, Layer::furniture, clutter);
    painter_.paint(Layer::doors, Layer::doors);
    if (overlay_ == Overlay::graph && !far_out_) graph();
    if (overlay_ == Overlay::path) path();
    if (zones && !far_out_) draw_zone_lines(scene_, brush_);
    if (of_template_) return painter_.paint(Layer::locks);
    painter_.paint(Layer::locks, Layer::locks);
    paint_faded(Layer::contents, Layer::contents, clutter);
    const Captions captions(scene_, brush_, looks_.signs);
    for (const int node : seen_.rooms) captions.draw(node, art_ ? caption_on_art(node) : caption(node));
    painter_.paint(Layer::keys);
    // Stairs that have a tile still say where they lead.
    if (art_) MapPainter(layout_, all_doors, looks_, brush_).paint(Layer::plates, Layer::plates);
    for (const int node : seen_.rooms) {
      far_role(node);
      captions.draw_pin(node);
    }
    if (zones && !far_out_) draw_zone_numbers(scene_, brush_, palette_.floor);
  }

 private:
  using Layer = MapPainter::Layer;

  void paint_faded(Layer first, Layer last, float opacity) const {
    ImVector<ImDrawVert>& vertices = brush_.list().VtxBuffer;
    const int before = vertices.Size;
    painter_.paint(first, last);
    for (int i = before; opacity < 1 && i < vertices.Size; ++i)
      vertices[i].col = faded(vertices[i].col, opacity);
  }

  void earth() const {
    const ImRect view = brush_.camera().view();
    const auto& site = layout_.bounds;
    const Color outside = mixed(palette_.earth, rgb(0), 0.22F);
    brush_.list().AddRectFilled(view.Min, view.Max, site ? outside : palette_.earth);
    if (site) brush_.fill(*site, palette_.earth);
    if (settings_.grid) {
      const Color line = mixed(palette_.earth, palette_.wall, 0.14F);
      if (brush_.zoom() >= grid_zoom) brush_.grid(brush_.camera().visible(), line);
      if (brush_.zoom() >= grid_zoom / 4)
        brush_.grid(brush_.camera().visible(), mixed(line, palette_.wall, 0.12F), 10);
    }
    if (site) brush_.outline({*site}, mixed(palette_.earth, palette_.wall, 0.6F), 1);
  }

  void ground() {
    const bool as_picture = scene_.picture.image && (brush_.zoom() < px(10) || !scene_.inventory().shapes);
    if (!as_picture) {
      painter_.paint(Layer::ground, Layer::ground);
    } else {
      const ImRect box = brush_.camera().to_screen(scene_.extent());
      brush_.list().AddImage(gpu_.texture(scene_.picture.image), box.Min, box.Max);
    }
    if (!settings_.grid || brush_.zoom() < grid_zoom) return;
    if (as_picture) return brush_.grid(scene_.extent(), faded(palette_.ink, 0.09F));
    for (const int node : seen_.rooms) {
      for (const Rect r : layout_.rooms[node].rects) brush_.grid(r, faded(palette_.ink, 0.09F));
    }
  }

  /// The floor is outlined, since edits change the floor and not the art.
  void backdrop() const {
    const ImRect box = brush_.camera().to_screen(backdrop_.tiles);
    brush_.list().AddImage(gpu_.texture(backdrop_.image), box.Min, box.Max);
    for (const Room& room : layout_.rooms) {
      for (const Rect r : settings_.grid ? room.rects : Shape()) brush_.grid(r, faded(white, 0.12F));
      brush_.outline(room.rects, faded(white, 0.8F), px(1.5F));
    }
  }

  [[nodiscard]] ImVec2 room_centre(int node) const {
    return brush_.on_screen(scene_.label_box(node)).GetCenter();
  }
  [[nodiscard]] ImVec2 door_centre(int door) const {
    return brush_.centre(door_tiles(layout_, layout_.doors[door]));
  }

  void graph() const {
    ImDrawList& list = brush_.list();
    for (const int node : seen_.rooms) {
      for (const RoomGraph::Link link : scene_.graph().links(node)) {
        const Color color = hides(link.kind) ? secret_color : graph_color;
        list.AddLine(room_centre(node), door_centre(link.door), color, px(2.5F));
      }
      const bool room = scene_.graph().is_room(node);
      const float radius = std::min(px(room ? 15 : 3), brush_.zoom() * 1.5F);
      list.AddCircleFilled(room_centre(node), radius, graph_color);
      if (room && radius > px(4))
        list.AddCircleFilled(room_centre(node), radius - px(2), painter_.floor(node));
    }
  }

  void path() const {
    const RoomGraph& graph = scene_.graph();
    if (scene_.way().empty()) return;
    int node = graph.start();
    std::vector<ImVec2> points{room_centre(node)};
    for (const int door : scene_.way()) {
      node = index_of(layout_.rooms, room_beyond(layout_, layout_.doors[door], layout_.rooms[node].id));
      const Door& passed = layout_.doors[door];
      points.push_back(door_centre(door));
      if (other_end(layout_, passed) != nullptr) {
        const bool arrives = passed.rooms[0] == layout_.rooms[node].id;
        points.insert(points.end() - (arrives ? 1 : 0), door_centre(index_of(layout_.doors, passed.to.door)));
      }
      if (graph.is_room(node) || layout_.rooms[node].rects.size() > 1) points.push_back(room_centre(node));
    }
    draw_trail(points, path_color, std::min(px(3), brush_.zoom() * 0.3F));
  }

  /// The pixels across the narrower way of a room.
  [[nodiscard]] float breadth(const Room& room) const {
    const Rect box = bounds(room.rects);
    return static_cast<float>(std::min(box.w, box.h)) * brush_.zoom();
  }

  /// A role shows at any zoom: far out, it is how the start and the boss are found.
  void far_role(int node) const {
    const Room& room = layout_.rooms[node];
    if (!room.role.empty() && breadth(room) < px(16))
      draw_badge(room_centre(node), scene_.badges().role(room.role), px(7));
  }

  /// Always on a plate, since ink may not show on the designer's floor.
  [[nodiscard]] Caption caption_on_art(int node) const {
    const Room& room = layout_.rooms[node];
    if (!settings_.numbers || room.kind != RoomKind::room || breadth(room) < px(26)) return {};
    return {.number = scene_.numbers().label(room.id),
            .name = room.details.name,
            .ink = white,
            .plate = faded(black, 0.6F),
            .always_on_plate = true,
            .in_corner = true};
  }

  [[nodiscard]] Caption caption(int node) const {
    const Room& room = layout_.rooms[node];
    const float least = breadth(room);
    if (room.role.empty() ? room.kind == RoomKind::corridor || least < px(13) : least < px(16)) return {};
    const bool own_role = std::ranges::count(role::built_in, room.role) == 0;
    Caption text{.number = settings_.numbers ? scene_.numbers().label(room.id) : "",
                 .name = room.details.name.empty() && own_role ? capitalized(room.role) : room.details.name,
                 .ink = palette_.ink,
                 .plate = faded(painter_.floor(node), 0.9F),
                 .always_on_plate = overlay_ == Overlay::path || overlay_ == Overlay::zones};
    if (overlay_ == Overlay::distance)
      text.number = scene_.rooms_away()[node] < 0 ? "–" : std::to_string(scene_.rooms_away()[node]);
    if (!room.role.empty()) {
      text.role = scene_.badges().role(room.role);
      text.role.color = mixed(text.role.color, rgb(0), 0.5F);
    }
    return text;
  }

  static constexpr Color graph_color = rgb(0x2C7BE5);

  const Settings& settings_;
  Overlay overlay_;
  Scene& scene_;
  const Layout& layout_;
  Brush& brush_;
  const Palette& palette_;

  Gpu& gpu_;
  bool far_out_;  ///< on a large map: then only landmarks are drawn over the picture
  Places seen_;
  bool of_template_;
  const Backdrop& backdrop_;
  std::shared_ptr<const Art> art_;
  MapLooks looks_;
  MapPainter painter_;
};

}  // namespace

void draw_map(const MapPanel& panel, Brush& brush) {
  CanvasMap(panel, brush).paint();
  draw_ghost(panel, brush);
  draw_key_lines(panel.session.shown().layout(), panel.session.selection, brush);
  if (panel.session.route) draw_stuck_route(panel.session, brush);
  if (const Playthrough* play = panel.view.overlay == Overlay::route ? panel.last_playthrough() : nullptr) {
    draw_route(*play, play->last(), brush);
    draw_badge(brush.centre(tile_rect(play->position())), {icon::walker, theme().accent}, px(8));
  }
}

void draw_selection(const Plan& plan, const Selection& selection, Brush& brush, Color color) {
  const Selection items = existing(plan, selection);
  // Thousands of outlines, each a few pixels across, would only blot out the map.
  const bool many = items.rooms.size() > 1000 && brush.zoom() < px(5);
  if (many) brush.highlight({selection_bounds(plan, items)}, color);
  for (const Id id : many ? std::vector<Id>() : items.rooms) {
    const Shape& floor = find_item(plan.rooms, id)->rects;
    brush.fill(floor, faded(color, 0.14F));
    brush.outline(floor, color, px(2));
  }
  const auto frame = [&](Rect tiles) {
    ImRect box = brush.camera().to_screen(tiles);
    box.Expand(std::max(px(3), px(11) - brush.zoom() / 2));
    brush.list().AddRect(box.Min, box.Max, color, px(3), 0, px(2));
  };
  for (const Id id : items.doors) {
    const Door& door = *find_item(plan.doors, id);
    frame(door_tiles(plan, door));
    if (const Door* other = other_end(plan, door))
      brush.list().AddLine(brush.centre(door_tiles(plan, door)), brush.centre(door_tiles(plan, *other)),
                           color, px(2));
  }
  for (const Id id : items.markers) frame(find_item(plan.markers, id)->footprint());
}

void draw_spots(const MapPanel& panel, Brush& brush) {
  if (brush.zoom() < px(5)) return;
  Scene& scene = panel.session.shown();
  const bool all =
      panel.view.of_template || panel.view.tool == Tool::door || panel.view.tool == Tool::corridor;
  for (const int node : scene.within(brush.camera().visible()).rooms) {
    if (!all && !std::ranges::binary_search(panel.session.selection.rooms, scene.layout().rooms[node].id))
      continue;
    for (const Point spot : scene.spots(node)) {
      if (!scene.tiles().vacant(spot)) continue;
      brush.fill(tile_rect(spot), faded(theme().accent, 0.25F));
      brush.outline({tile_rect(spot)}, theme().accent, px(1));
    }
  }
}

void draw_step(const MapPanel& panel, Brush& brush) {
  constexpr int longest_trail = 6;
  const Playback& playback = panel.session.playback;
  if (!playback.rewound()) return;
  const Steps& steps = *playback.steps();
  const int now = playback.position();
  const auto ghost = [&](const Step& step, float strength) {
    if (step.kind == StepKind::failure) {
      for (const Rect r : step.area) brush.hatch(r, faded(refusal_color, 0.8F * strength));
      brush.highlight(step.area, faded(refusal_color, strength));
    } else if (!step.area.empty()) {
      brush.list().AddCircleFilled(brush.centre(step.area[0]),
                                   std::max(px(5), brush.zoom() * 1.2F * strength),
                                   faded(theme().accent, strength));
    }
  };
  for (int back = 1; panel.settings.failed_tries && back <= longest_trail && now - back > 0 &&
                     steps[now - back].idle() && steps[now].idle();
       ++back) {
    ghost(steps[now - back], 0.4F * (1 - static_cast<float>(back) / (longest_trail + 1)));
  }
  const Step& step = steps[now];
  if (step.kind == StepKind::change) brush.highlight(step.area, theme().accent);
  if (step.kind == StepKind::restart)
    brush.highlight({inflated(panel.session.shown().extent(), 1)}, refusal_color);
  if (step.deal) draw_deal(*step.deal, brush);
  if (!step.idle() || !panel.settings.failed_tries) return;
  if (const Room* obstacle = find_item(panel.session.shown().layout().rooms, step.obstacle))
    brush.outline(obstacle->rects, pin_color, px(2));
  ghost(step, 1);
}

}  // namespace warren::ui
