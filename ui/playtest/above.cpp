#include "ui/playtest/playtest_tab.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <utility>

#include "core/analyze/numbers.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"
#include "ui/canvas/map.hpp"
#include "ui/kit/widgets.hpp"

namespace warren::ui {
namespace {

/// How far what is remembered, and not in view, fades into the fog.
constexpr float dimming = 0.55F;

class FogPainter {
 public:
  FogPainter(const PlayPanel& panel, Brush& brush)
      : play_(*panel.playtest.playthrough()),
        layout_(play_.level().layout()),
        scene_(panel.session.scene()),
        signs_(panel.session.floors.signs()),
        move_(panel.playtest.move()),
        brush_(brush),
        palette_(palette_at(panel.settings.palette)),
        area_(intersection(brush.camera().visible(), play_.level().tile_grid().box())),
        places_(panel.session.scene().within(inflated(area_, 1))),
        lit_(lit_tiles(play_, move_)),
        gpu_(*panel.platform.gpu),
        art_(panel.playtest.first_person() ? nullptr : art_on_show(panel)) {}

  void paint() {
    using Layer = MapPainter::Layer;
    if (art_) draw_in_art(scene_.in_art(art_), brush_, gpu_, fog_color, emptied());
    std::erase_if(places_.doors, [&](int door) { return !known(door); });
    std::erase_if(places_.markers, [&](int marker) {
      return all_tiles(layout_.markers[marker].footprint(),
                       [&](Point tile) { return !play_.seen(tile, move_); }) ||
             play_.taken(marker, move_) || is_slot(layout_.markers[marker]);
    });
    const MapPainter painter(layout_, places_,
                             {.style = {false, palette_},
                              .badges = scene_.badges(),
                              .signs = &signs_,
                              .outlines = &scene_.outlines()},
                             brush_);
    const std::vector<int> known_doors = places_.doors;
    if (art_) keep_those_without_art(places_, layout_, scene_.in_art(art_));
    if (!art_) painter.paint(Layer::ground, Layer::ground);
    if (!art_ && brush_.zoom() >= px(14)) brush_.grid(area_, faded(fog_color, 0.08F));
    std::erase_if(places_.doors, [&](int door) { return draw_if_ajar(door); });
    painter.paint(Layer::terrain, Layer::keys);
    fog();
    places_.doors = known_doors;
    if (brush_.zoom() >= px(14)) painter.paint(Layer::plates);
    for (const int node : places_.rooms) caption(layout_.rooms[node]);
  }

 private:
  /// The tiles in view whose door has been opened, or whose key has been taken.
  [[nodiscard]] std::vector<Point> emptied() const {
    std::vector<Point> tiles;
    for (const int place : places_.doors) {
      const Door& door = layout_.doors[place];
      if (play_.opened(place, move_) && has_leaf(door.kind))
        for_each_tile(door_tiles(layout_, door), [&](Point tile) { tiles.push_back(tile); });
    }
    for (const int place : places_.markers) {
      if (play_.taken(place, move_))
        for_each_tile(layout_.markers[place].footprint(), [&](Point tile) { tiles.push_back(tile); });
    }
    return tiles;
  }

  [[nodiscard]] bool known(int place) const {
    const Door& door = layout_.doors[place];
    bool seen = false;
    for_each_tile(intersection(door_tiles(layout_, door), area_),
                  [&](Point tile) { seen = seen || play_.seen(tile, move_); });
    return seen && (!is_secret(door) || play_.found(place, move_));
  }

  [[nodiscard]] bool draw_if_ajar(int place) const {
    const Door& door = layout_.doors[place];
    if (!play_.opened(place, move_) || !has_leaf(door.kind)) return false;
    const ImRect box = brush_.camera().to_screen(door_tiles(layout_, door));
    brush_.list().AddRect(box.Min, box.Max, palette_.door, 0, 0, std::max(1.0F, brush_.zoom() / 12));
    return true;
  }

  /// One rectangle for each stretch of a row.
  void fog() const {
    const auto color_of = [&](Point tile) {
      return !play_.seen(tile, move_) ? fog_color : lit_[tile] == 0 ? faded(fog_color, dimming) : 0;
    };
    for (int y = area_.y; y < area_.bottom(); ++y) {
      for (int begin = area_.x, end = begin + 1; begin < area_.right(); begin = end++) {
        const Color color = color_of({begin, y});
        while (end < area_.right() && color_of({end, y}) == color) ++end;
        brush_.fill(Rect{begin, y, end - begin, 1}, color);
      }
    }
  }

  /// On the top wall, where no marker is, and past any doors that are in the way.
  void caption(const Room& room) const {
    const Rect top = std::ranges::min(room.rects, {}, [](Rect r) { return std::pair(r.y, r.x); });
    if (room.kind != RoomKind::room || !play_.seen(corner(top), move_) || brush_.zoom() < px(14)) return;
    const std::string text =
        fitted(fmt::format("{}  {}", scene_.numbers()[room.id],
                           room.details.name.empty() ? capitalized(room.role) : room.details.name),
               std::max(px(40), static_cast<float>(top.w) * brush_.zoom()), Font::small);
    Rect wall{top.x, top.y - 1,
              static_cast<int>((text_size(text, Font::small).x + px(2)) / brush_.zoom()) + 1, 1};
    const auto in_the_way = [&](int door) { return overlap(door_tiles(layout_, layout_.doors[door]), wall); };
    while (wall.x < top.right() && std::ranges::any_of(places_.doors, in_the_way)) ++wall.x;
    const ImRect box = brush_.camera().to_screen(wall);
    draw_text({box.Min.x + px(2), box.GetCenter().y - px(7)}, text, faded(rgb(0xFFFFFF), 0.85F), Font::small);
  }

  const Playthrough& play_;
  const Layout& layout_;
  Scene& scene_;
  const StairSigns& signs_;
  int move_;
  Brush& brush_;
  const Palette& palette_;
  Rect area_;
  Places places_;
  Grid lit_;
  Gpu& gpu_;
  std::shared_ptr<const Art> art_;
};

void draw_walker(ImVec2 at, double heading, float radius) {
  ImDrawList& list = draw_list();
  const ImVec2 ahead =
      ImVec2(static_cast<float>(std::sin(heading)), static_cast<float>(-std::cos(heading))) * radius;
  const ImVec2 right(-ahead.y, ahead.x);
  list.AddCircleFilled(at, radius + px(1.5F), rgb(0xFFFFFF));
  list.AddCircleFilled(at, radius, rgb(0x2C7BE5));
  list.AddTriangleFilled(at + ahead * 0.75F, at - ahead * 0.4F + right * 0.5F,
                         at - ahead * 0.4F - right * 0.5F, rgb(0xFFFFFF));
}

Camera camera_on(Place place, ImRect where, float zoom) {
  Camera camera;
  camera.set_view(where);
  camera.centre_on(place.x, place.y, zoom);
  return camera;
}

void draw_rooms(const PlayPanel& panel, ImRect where, const Lattice& lattice) {
  const Playthrough& play = *panel.playtest.playthrough();
  const Layout& layout = play.level().layout();
  const int move = panel.playtest.move();
  const Point at = play.route()[move].at;
  const int door = play.level().door(at);
  const int here = door >= 0 ? index_of(layout.rooms, layout.doors[door].rooms[0]) : play.level().room(at);
  const int pitch = std::max(lattice.cell_width + lattice.gap_x, lattice.cell_height + lattice.gap_y) + 1;
  const Camera camera = camera_on(middle_of(middle(bounds(layout.rooms[here].rects))), where,
                                  px(30) / static_cast<float>(pitch));
  Brush brush(camera);
  Scene& scene = panel.session.scene();
  for (const int node : scene.within(camera.visible()).rooms) {
    const Known how = known(play, scene.graph(), node, move);
    if (how == Known::not_at_all) continue;
    const Room& room = layout.rooms[node];
    brush.fill(room.rects, rgb(node == here ? 0xFFFFFF : how == Known::entered ? 0x9AA1B0 : 0x454B5A));
    if (room.role.empty()) continue;
    const Badge badge = scene.badges().role(room.role);
    draw_badge(brush.centre(largest_rect(room.rects)), badge, px(6.5F));
  }
}

}  // namespace

Grid lit_tiles(const Playthrough& play, int move) {
  Grid lit;
  for (const Point tile : play.view(move)) lit.fill(tile_rect(tile), 1);
  return lit;
}

Known known(const Playthrough& play, const RoomGraph& graph, int node, int move) {
  if (play.entered(node, move)) return Known::entered;
  const auto any_link = [&](int from, auto holds) {
    return std::ranges::any_of(graph.links(from), [&](RoomGraph::Link link) {
      return (!hides(link.kind) || play.found(link.door, move)) && holds(link.node);
    });
  };
  const auto entered = [&](int other) { return play.entered(other, move); };
  // Where there are gaps between the cells, next door is across a corridor.
  const auto leads_in = [&](int other) {
    return entered(other) || (!graph.is_room(other) && any_link(other, entered));
  };
  return any_link(node, leads_in) ? Known::from_next_door : Known::not_at_all;
}

Camera draw_from_above(const PlayPanel& panel, ImRect where, float zoom) {
  const Playtest& playtest = panel.playtest;
  const Camera camera = camera_on(playtest.eye(), where, zoom);
  Brush brush(camera);
  FogPainter(panel, brush).paint();
  if (playtest.rewound() || playtest.playthrough()->finished())
    draw_route(*playtest.playthrough(), playtest.move(), brush);
  draw_walker(where.GetCenter(), playtest.heading(), std::max(px(5), zoom * 0.38F));
  return camera;
}

void draw_minimap(const PlayPanel& panel, ImRect view) {
  const auto& lattice = panel.playtest.layout()->lattice;
  if (!lattice && !panel.playtest.first_person()) return;
  const ImVec2 size = ImMin({px(224), px(168)}, ImFloor(view.GetSize() * 0.4F));
  const ImVec2 end = view.Max - ImVec2(px(12), px(12));
  const ImRect where(end - size, end);
  ImDrawList& list = draw_list();
  list.AddRectFilled(where.Min, where.Max, fog_color);
  list.PushClipRect(where.Min, where.Max, true);
  if (lattice) {
    draw_rooms(panel, where, *lattice);
  } else {
    draw_from_above(panel, where, px(6));
  }
  list.PopClipRect();
  list.AddRect(where.Min, where.Max, rgb(0x454B5A));
}

}  // namespace warren::ui
