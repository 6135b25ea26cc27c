#include <algorithm>

#include "core/geometry/shape.hpp"
#include "ui/canvas/map.hpp"

namespace warren::ui {

void draw_route(const Playthrough& play, int move, Brush& brush) {
  const std::vector<Move>& route = play.route();
  const float width = std::clamp(brush.zoom() * 0.16F, 1.0F, px(3));
  // Each stretch keeps to its right, so that a way there and back shows as two lines.
  const float aside = brush.zoom() * 0.17F;
  // Far out, a long route has more turns than the view has pixels for.
  const int stride = brush.zoom() < 3 ? move / 20'000 + 1 : 1;
  const auto heading = [&](int i) { return route[i].at - route[i - stride].at; };
  const auto back = [&](int i) { return route[i].backtracked > route[i - stride].backtracked; };
  ImVec2 pen = brush.centre(tile_rect(route[0].at));
  bool joined = true;
  for (int first = stride, last = stride; first <= move; first = last += stride) {
    while (last + stride <= move && heading(last + stride) == heading(first) &&
           back(last + stride) == back(first))
      last += stride;
    const Point from = route[first - stride].at;
    const bool visible = brush.sees(spanning(from, route[last].at));
    if (!visible) joined = false;
    if (!visible || heading(first) == Point{}) continue;
    const ImVec2 begin = brush.centre(tile_rect(from));
    const ImVec2 end = brush.centre(tile_rect(route[last].at));
    const ImVec2 ahead = (end - begin) * ImInvLength(end - begin, 0);
    const ImVec2 right = ImVec2(-ahead.y, ahead.x) * aside;
    const Color color = back(first) ? path_color : route_color;
    if (joined && aside >= 1) brush.list().AddLine(pen, begin + right + ahead * aside, color, width);
    pen = end + right - ahead * aside;
    brush.list().AddLine(begin + right + ahead * aside, pen, color, width);
    joined = true;
  }
}

}  // namespace warren::ui
