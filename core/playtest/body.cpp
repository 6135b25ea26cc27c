#include "core/playtest/body.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/shape.hpp"

namespace warren {

Point tile_under(Place place) {
  return {static_cast<int>(std::floor(place.x)), static_cast<int>(std::floor(place.y))};
}

std::optional<Point> slide(Playthrough& play, Place& body, Place by) {
  // One axis at a time and in short pieces, so that neither a corner nor a thin wall is jumped.
  constexpr double longest_piece = 0.05;
  const int pieces = static_cast<int>(std::ceil(std::max(std::abs(by.x), std::abs(by.y)) / longest_piece));
  std::optional<Point> stopped_by;
  for (int i = 0; i < 2 * pieces && !play.finished(); ++i) {
    const Place next =
        i % 2 == 0 ? Place{body.x + by.x / pieces, body.y} : Place{body.x, body.y + by.y / pieces};
    bool free = true;
    for_each_tile(spanning(tile_under({next.x - body_radius, next.y - body_radius}),
                           tile_under({next.x + body_radius, next.y + body_radius})),
                  [&](Point p) {
                    // A one-way door lets go of a body that is still partly in it.
                    const bool left_behind = std::max(std::abs(middle_of(p).x - body.x),
                                                      std::abs(middle_of(p).y - body.y)) < 0.5 + body_radius;
                    if (play.can_enter(p) && (left_behind || !play.against_one_way(play.position(), p)))
                      return;
                    free = false;
                    if (!stopped_by || is_door(play.appearance(p, play.last()))) stopped_by = p;
                  });
    if (!free) continue;
    const auto side = std::ranges::find(directions, tile_under(next) - play.position());
    if (side != directions.end() && !play.step(static_cast<int>(side - directions.begin()))) continue;
    body = next;
    if (side == directions.end() || tile_under(body) == play.position()) continue;
    body = middle_of(play.position());
    break;
  }
  return stopped_by;
}

Place place_at(const std::vector<Move>& route, double time) {
  time = std::clamp(time, 0.0, static_cast<double>(route.size() - 1));
  const auto before = static_cast<std::size_t>(time);
  const Place from = middle_of(route[before].at);
  const Place to = middle_of(route[std::min(before + 1, route.size() - 1)].at);
  const bool by_stairs = std::abs(from.x - to.x) + std::abs(from.y - to.y) > 1;
  const double share = by_stairs ? 0 : time - std::floor(time);
  return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
}

std::optional<double> heading_at(const std::vector<Move>& route, double time) {
  // A little ahead, as a walker looks into a turn before taking it.
  const Place from = place_at(route, time - 0.5);
  const Place to = place_at(route, time + 1.5);
  if (std::hypot(to.x - from.x, to.y - from.y) < 0.1) return std::nullopt;
  return std::atan2(to.x - from.x, from.y - to.y);
}

}  // namespace warren
