// What the map shows of keys and locks, beyond their symbols.
#include <algorithm>
#include <string>
#include <utility>

#include "core/geometry/shape.hpp"
#include "core/looks/icons.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"
#include "ui/canvas/map.hpp"
#include "ui/kit/widgets.hpp"

namespace warren::ui {
namespace {

void key_line(const Plan& plan, const Marker& marker, const Door& door, Brush& brush) {
  const ImVec2 from = brush.centre(tile_rect(marker.at));
  const ImVec2 to = brush.centre(door_tiles(plan, door));
  // The line stops short of both symbols.
  const ImVec2 gap = (to - from) * ImInvLength(to - from, 0) * std::max(px(9), brush.zoom() * 0.55F);
  brush.list().AddLine(from + gap, to - gap, faded(white, 0.85F), px(4.5F));
  brush.list().AddLine(from + gap, to - gap, key_color(marker.gives), px(2.5F));
}

}  // namespace

void draw_key_lines(const Plan& plan, const Selection& selection, Brush& brush) {
  constexpr int most_lines = 400;
  if (selection.doors.empty() && selection.markers.empty()) return;
  const Givers givers = givers_of(plan);
  int lines = 0;
  for (const Door& door : plan.doors) {
    for (const auto& [thing, count] : counts_of(door.needs)) {
      const auto found = givers.find(thing);
      for (const Marker* marker : found != givers.end() ? found->second : std::vector<const Marker*>()) {
        if (!std::ranges::binary_search(selection.doors, door.id) &&
            !std::ranges::binary_search(selection.markers, marker->id))
          continue;
        if (++lines > most_lines) return;
        key_line(plan, *marker, door, brush);
      }
    }
  }
}

void draw_zone_lines(Scene& scene, Brush& brush) {
  const Layout& layout = scene.layout();
  for (const KeyLine line : scene.zones().lines)
    key_line(layout, layout.markers[line.marker], layout.doors[line.door], brush);
}

void draw_zone_numbers(Scene& scene, Brush& brush, Color floor) {
  const Layout& layout = scene.layout();
  const std::vector<int>& locks = scene.unlock_order().opened;
  for (int zone = 0; zone < std::ssize(locks); ++zone) {
    const Rect tiles = door_tiles(layout, layout.doors[locks[zone]]);
    if (!brush.sees(tiles)) continue;
    const std::string number = std::to_string(zone + 1);
    const ImVec2 half(std::max(px(7), text_size(number, Font::small).x / 2 + px(3)), px(7));
    // Along the wall, where no room's caption is.
    const float aside = std::max(px(8), brush.zoom() * 0.55F);
    const ImVec2 at = ImFloor(brush.centre(tiles) + (side_of(layout, layout.doors[locks[zone]]) % 2 == 0
                                                         ? ImVec2(aside + half.x, 0)
                                                         : ImVec2(0, -aside - half.y)));
    const ImVec2 rim(px(1), px(1));
    brush.list().AddRectFilled(at - half - rim, at + half + rim, zone_floor(scene, zone, floor), px(4));
    brush.list().AddRectFilled(at - half, at + half, rgb(0x16181D), px(3));
    draw_centred(at, number, white, Font::small);
  }
}

void draw_stuck_route(Session& session, Brush& brush) {
  Scene& scene = session.scene();
  const Layout& layout = scene.layout();
  const ShownRoute& route = *session.route;
  const auto is_here = [&](const PlayStep& step) {
    return step.floor == session.floor() && index_of(layout.rooms, step.room) >= 0;
  };
  std::vector<ImVec2> points;
  for (int i = 0; i <= route.at; ++i) {
    const PlayStep& step = route.steps[i];
    const Door* door = i > 0 && is_here(route.steps[i - 1]) ? find_item(layout.doors, step.door) : nullptr;
    if (door != nullptr) points.push_back(brush.centre(door_tiles(layout, *door)));
    if (!is_here(step) || (door != nullptr && door->rooms[1] == 0))
      draw_trail(std::exchange(points, {}), refusal_color, px(3));
    if (!is_here(step)) continue;
    const int node = index_of(layout.rooms, step.room);
    const bool takes = i > 0 && step.door == 0;
    const auto thing = std::ranges::find_if(layout.markers, [&](const Marker& marker) {
      return takes && !marker.gives.empty() && contains(layout.rooms[node].rects, marker.at);
    });
    if (thing != layout.markers.end()) {
      points.push_back(brush.centre(tile_rect(thing->at)));
    } else if (scene.graph().is_room(node) || layout.rooms[node].rects.size() > 1 || i == route.at) {
      points.push_back(brush.on_screen(scene.label_box(node)).GetCenter());
    }
  }
  draw_trail(points, refusal_color, px(3));
  if (!points.empty()) draw_badge(points.back(), {icon::walker, refusal_color}, px(11));
}

}  // namespace warren::ui
