// What the map shows of keys and locks, beyond their symbols.
#include <algorithm>
#include <utility>

#include "core/geometry/shape.hpp"
#include "core/looks/icons.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"
#include "ui/canvas/map.hpp"
#include "ui/kit/widgets.hpp"

namespace warren::ui {

void draw_key_lines(const Plan& plan, const Selection* only, Brush& brush) {
  constexpr int most_lines = 400;
  if (only != nullptr && only->doors.empty() && only->markers.empty()) return;
  const Givers givers = givers_of(plan);
  int lines = 0;
  for (const Door& door : plan.doors) {
    for (const auto& [thing, count] : counts_of(door.needs)) {
      const auto found = givers.find(thing);
      for (const Marker* marker : found != givers.end() ? found->second : std::vector<const Marker*>()) {
        if (only != nullptr && !std::ranges::binary_search(only->doors, door.id) &&
            !std::ranges::binary_search(only->markers, marker->id))
          continue;
        if (++lines > most_lines) return;
        const ImVec2 from = brush.centre(tile_rect(marker->at));
        const ImVec2 to = brush.centre(door_tiles(plan, door));
        // The line stops short of both symbols.
        const ImVec2 gap = (to - from) * ImInvLength(to - from, 0) * std::max(px(9), brush.zoom() * 0.55F);
        brush.list().AddLine(from + gap, to - gap, faded(black, 0.35F), px(4));
        brush.list().AddLine(from + gap, to - gap, key_color(thing), px(2));
      }
    }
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
