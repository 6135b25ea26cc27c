#include "ui/playtest/playtest_tab.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"
#include "core/playtest/level.hpp"
#include "core/playtest/mesh.hpp"
#include "ui/canvas/brush.hpp"

namespace warren::ui {
namespace {

constexpr float wall_height = 2.5F;
constexpr float eye_height = 1.25F;
constexpr std::size_t most_rooms_kept = 2000;

void add_triangles(std::vector<Vertex>& triangles, const std::vector<Quad>& quads) {
  for (const Quad& quad : quads) {
    const bool upright = quad.facing < facing_up;
    const Pattern pattern = quad.rock || quad.material == "marker" || quad.material == "bars" ? Pattern::plain
                            : quad.material == "door" ? Pattern::planks
                            : upright                 ? Pattern::masonry
                                                      : Pattern::paving;
    const Vec3 normal = normal_of(quad);
    for (const int corner : {0, 1, 2, 0, 2, 3}) {
      const Vec3 at = quad.corners[corner];
      triangles.push_back(
          {{at.x, at.y, at.z}, {normal.x, normal.y, normal.z}, quad.color, static_cast<float>(pattern)});
    }
  }
}

View3d view_of(const Playtest& playtest, ImVec2 size) {
  const Rect box = playtest.playthrough()->level().tile_grid().box();
  const auto sin_h = static_cast<float>(std::sin(playtest.heading()));
  const auto cos_h = static_cast<float>(std::cos(playtest.heading()));
  const auto sin_p = static_cast<float>(std::sin(playtest.pitch()));
  const auto cos_p = static_cast<float>(std::cos(playtest.pitch()));
  constexpr float tall = 1.45F;  // 69 degrees from bottom to top
  const float wide = tall * size.y / size.x;
  return {{static_cast<float>(playtest.eye().x - box.x), eye_height,
           static_cast<float>(playtest.eye().y - box.y)},
          {{{cos_h * wide, 0, sin_h * wide},
            {-sin_h * sin_p * tall, cos_p * tall, cos_h * sin_p * tall},
            {sin_h * cos_p, sin_p, -cos_h * cos_p}}},
          sight_range,
          fog_color,
          static_cast<int>(size.x),
          static_cast<int>(size.y)};
}

/// The map's own badges over the markers in view, since a box alone does not say what it is.
void draw_badges(const PlayPanel& panel, const View3d& view, ImRect where) {
  const Playthrough& play = *panel.playtest.playthrough();
  const int move = panel.playtest.move();
  const Point origin = corner(play.level().tile_grid().box());
  const Grid lit = lit_tiles(play, move);
  for (const int place :
       panel.session.scene().within(inflated(tile_rect(play.route()[move].at), 12)).markers) {
    const Marker& marker = play.level().layout().markers[place];
    const Badge badge = panel.session.scene().badges().marker(marker);
    if (lit[marker.at] == 0 || play.taken(place, move) || is_terrain(marker) || is_slot(marker) ||
        *badge.icon == 0)
      continue;
    const PointF at = box_of(shifted(marker.footprint(), origin * -1)).centre();
    const auto along = [&](int axis) {
      const auto& [x, y, z] = view.axes[axis];
      return x * (static_cast<float>(at.x) - view.eye[0]) + y * (1.12F - view.eye[1]) +
             z * (static_cast<float>(at.y) - view.eye[2]);
    };
    if (along(2) < 0.7F) continue;
    draw_badge(where.GetCenter() + ImVec2(along(0), -along(1)) * where.GetSize() * (0.5F / along(2)), badge,
               std::clamp(where.GetHeight() * 0.06F / along(2), px(6), px(14)));
  }
}

}  // namespace

void FirstPerson::gather(const PlayPanel& panel, View3d& view) {
  const Playthrough& play = *panel.playtest.playthrough();
  const Layout& layout = play.level().layout();
  const int move = panel.playtest.move();
  if (level_ != play.shared_level()) {
    builder_.emplace(layout, play.level().tile_grid(), MeshBuilder::Options{wall_height, true});
    level_ = play.shared_level();
    rooms_.clear();
    markers_.clear();
  }
  if (markers_.size() > most_rooms_kept) markers_.clear();
  if (rooms_.size() > most_rooms_kept) rooms_.clear();
  const Point at = tile_under(panel.playtest.eye());
  Places near = panel.session.scene().within(inflated(tile_rect(at), sight_range + 1));
  std::ranges::sort(near.rooms, {},
                    [&](int node) { return manhattan(at, nearest_tile(layout.rooms[node].rects, at)); });
  for (const int node : near.rooms) {
    const auto [room, fresh] = rooms_.try_emplace(node);
    if (fresh) add_triangles(room->second, builder_->room(node));
    view.triangles.insert(view.triangles.end(), room->second.begin(), room->second.end());
  }
  for (const int door : near.doors) {
    if (!play.opened(door, move))
      add_triangles(view.triangles, door_leaf(*builder_, layout, layout.doors[door], play.found(door, move)));
  }
  for (const int marker : near.markers) {
    // Furniture has many faces, so what the player has never had in sight is left out.
    const bool unseen = is_furniture(layout.markers[marker].kind) &&
                        all_tiles(inflated(layout.markers[marker].footprint(), 3),
                                  [&](Point tile) { return !play.seen(tile, move); });
    if (unseen || play.taken(marker, move)) continue;
    const auto [shape, fresh] = markers_.try_emplace(marker);
    if (fresh) add_triangles(shape->second, marker_shape(*builder_, layout.markers[marker]));
    view.triangles.insert(view.triangles.end(), shape->second.begin(), shape->second.end());
  }
}

void FirstPerson::draw(const PlayPanel& panel, ImRect where) {
  View3d view = view_of(panel.playtest, ImMax(where.GetSize(), {1, 1}));
  gather(panel, view);
  draw_list().AddImage(panel.platform.gpu->render(view), where.Min, where.Max, {0, 1}, {1, 0});
  draw_badges(panel, view, where);
}

}  // namespace warren::ui
