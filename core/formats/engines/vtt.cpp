#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numbers>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/formats/art/art.hpp"
#include "core/formats/engines/base64.hpp"
#include "core/formats/engines/vtt_picture.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/json.hpp"
#include "core/looks/looks.hpp"
#include "core/model/facing.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/model/walkable_floor.hpp"

namespace warren {
namespace {

std::string point_json(double x, double y) {
  return fmt::format(R"({{"x": {}, "y": {}}})", std::round(x * 1000) / 1000, std::round(y * 1000) / 1000);
}

std::vector<std::string> walls(const ExportInput& input, Point origin) {
  return transformed(wall_faces(input), [&](Curve curve) {
    curve.push_back(curve[0]);
    return json_array(
        transformed(curve, [&](PointF at) { return point_json(at.x - origin.x, at.y - origin.y); }));
  });
}

/// In tiles. 0 for a kind that gives no light.
int light_range(std::string_view kind) {
  if (kind == "candles") return 2;
  return kind == "light" || kind == "brazier" || kind == "campfire" || kind == "hearth" ? 4 : 0;
}

/// An octagon within each pillar, a little smaller than its picture so that players see the pillar itself.
std::vector<std::string> pillars(const Layout& layout, Point origin) {
  std::vector<std::string> all;
  for (const Marker& marker : layout.markers) {
    if (!marker_facts(marker.kind).blocks_sight || !players_see(marker)) continue;
    const PointF centre = marker_centre(marker);
    const double radius = 0.28 * std::min(marker.size.x, marker.size.y);
    std::vector<std::string> corners;
    for (int i = 0; i <= 8; ++i) {
      const double angle = std::numbers::pi * (i % 8 + 0.5) / 4;
      corners.push_back(point_json(centre.x - origin.x + radius * std::cos(angle),
                                   centre.y - origin.y + radius * std::sin(angle)));
    }
    all.push_back(json_array(corners));
  }
  return all;
}

/// The format has no place for purposes and furniture, so scripts find them under a name that others ignore.
std::string furnishing_json(const Layout& layout, Point origin) {
  const auto with_box = [&](JsonLine& line, Rect box) {
    return line.number("x", box.x - origin.x)
        .number("y", box.y - origin.y)
        .number("w", box.w)
        .number("h", box.h)
        .str();
  };
  std::vector<std::string> rooms;
  for (const Room& room : layout.rooms) {
    if (!room.purpose.empty())
      rooms.push_back(with_box(JsonLine().string("purpose", room.purpose), bounds(room.rects)));
  }
  std::vector<std::string> furniture;
  for (const Marker& marker : layout.markers) {
    if (!is_furniture(marker.kind)) continue;
    const std::string_view facing = direction_names[front_side(marker.facing)];
    furniture.push_back(
        with_box(JsonLine().string("kind", marker.kind).string("facing", facing), marker.footprint()));
  }
  return json_block("{}", {json_member("rooms", json_block("[]", rooms)),
                           json_member("furniture", json_block("[]", furniture))});
}

double distance(PointF a, PointF b) {
  return std::hypot(a.x - b.x, a.y - b.y);
}

/// Where a line from a point first meets an outline, going along an axis. The point itself if it never does.
PointF first_crossing(const RoomOutline& outline, PointF from, Point way) {
  const auto aside = [&](PointF p) { return (p.x - from.x) * way.y - (p.y - from.y) * way.x; };
  std::optional<PointF> first;
  for (const Curve& curve : outline.curves) {
    for (std::size_t i = 0; i < curve.size(); ++i) {
      const PointF a = curve[i];
      const PointF b = curve[(i + 1) % curve.size()];
      if (aside(a) * aside(b) > 0 || aside(a) == aside(b)) continue;
      const double share = aside(a) / (aside(a) - aside(b));
      const PointF at{std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share)};
      if (!first || distance(at, from) < distance(*first, from)) first = at;
    }
  }
  return first.value_or(from);
}

PointF nearest_corner(const RoomOutline& outline, PointF to) {
  PointF nearest = outline.curves[0][0];
  for (const Curve& curve : outline.curves) {
    for (const PointF point : curve) nearest = distance(point, to) < distance(nearest, to) ? point : nearest;
  }
  return nearest;
}

/// Across the face of the wall that the players come to first, so that no recess gives a secret door away.
/// Where `picture` leaves out a stub of floor, the ends lie at the stub's mouth.
std::array<PointF, 2> flush_ends(const ExportInput& input, const ExportInput& picture, const Door& door,
                                 const std::vector<int>& away) {
  const auto lateness = [&](int end) {
    return std::pair(input.hidden.contains(door.rooms[end]),
                     static_cast<unsigned>(away[index_of(input.layout.rooms, door.rooms[end])]));
  };
  const std::size_t end = door.rooms[1] != 0 && lateness(1) < lateness(0) ? 1 : 0;
  const std::array<PointF, 4> corners = input.outlines.doorway(door);
  std::array ends{corners[2 * end], corners[2 * end + 1]};
  const Room& room = *find_item(input.layout.rooms, door.rooms[end]);
  const Room& shown = *find_item(picture.layout.rooms, room.id);
  if (subtracted({threshold_of(input.layout, door, room.id).tiles}, shown.rects).empty()) return ends;
  for (PointF& point : ends) {
    const PointF in_picture =
        first_crossing(picture.outlines.of(shown), point, directions[side_of(input.layout, door)]);
    point = nearest_corner(input.outlines.of(room), in_picture);
  }
  return ends;
}

/// A portal crosses the middle of its door, from wall to wall. A portal that is not closed is a window.
std::vector<std::string> portals(const ExportInput& input, const ExportInput& picture, Point origin) {
  const Layout& layout = input.layout;
  const RoomGraph graph(layout);
  const std::vector<int> away = graph.rooms_away(graph.start());
  const auto json = [&](PointF at) { return point_json(at.x - origin.x, at.y - origin.y); };
  std::vector<std::string> all;
  for (const Door& door : layout.doors) {
    if (!has_leaf(door.kind) && !is_lock(door) && !door.secret && basic_kind(door.kind) != DoorKind::barred)
      continue;
    const PointF centre = box_of(door_tiles(layout, door)).centre();
    const bool down = runs_down(layout, door);
    const PointF half = down ? PointF{0, door.span / 2.0} : PointF{door.span / 2.0, 0};
    const auto [a, b] = input.options.table && is_secret(door)
                            ? flush_ends(input, picture, door, away)
                            : std::array{PointF{centre.x - half.x, centre.y - half.y},
                                         PointF{centre.x + half.x, centre.y + half.y}};
    all.push_back(JsonLine()
                      .raw("position", json({(a.x + b.x) / 2, (a.y + b.y) / 2}))
                      .raw("bounds", json_array({json(a), json(b)}))
                      .raw("rotation", fmt::format("{:.6f}", down ? std::numbers::pi / 2 : 0))
                      .raw("closed", json_value(input.options.table || has_leaf(door.kind)))
                      .raw("freestanding", "false")
                      .str());
  }
  return all;
}

std::vector<std::string> lights(const Layout& layout, Point origin) {
  std::vector<std::string> all;
  for (const Marker& marker : layout.markers) {
    const int range = light_range(marker.kind);
    if (range == 0 || !players_see(marker)) continue;
    const PointF centre = box_of(marker.footprint()).centre();
    all.push_back(JsonLine()
                      .raw("position", point_json(centre.x - origin.x, centre.y - origin.y))
                      .number("range", range)
                      .number("intensity", 1)
                      .string("color", "ffffd9a0")
                      .raw("shadows", "true")
                      .str());
  }
  return all;
}

/// Whether a file of the same name as `path`, with any extension, holds a picture. The files are read by the
/// line, since they may be larger than a layout can be.
bool was_exported(const std::string& picture, const Path& path) {
  const std::string wanted = json_member("image", '"' + to_base64(picture) + '"');
  std::error_code error;
  for (std::filesystem::directory_iterator entry(full_path(path.parent_path()), error), end; entry != end;
       entry.increment(error)) {
    if (entry->path().stem() != path.stem() || !entry->is_regular_file(error)) continue;
    std::ifstream file(entry->path(), std::ios::binary);
    for (std::string line; std::getline(file, line);) {
      if (line.find(wanted) != std::string::npos) return true;
    }
  }
  return false;
}

}  // namespace

Output universal_vtt(const ExportInput& input, const Path& path) {
  const VttPicture map(input);
  const Rect box = map.box;
  const Point origin = corner(box);
  const int tile = map.tile;
  std::string picture = png_bytes(map.image(tile));
  const std::string resolution = JsonLine()
                                     .raw("map_origin", point_json(0, 0))
                                     .raw("map_size", point_json(box.w, box.h))
                                     .number("pixels_per_grid", tile)
                                     .str();
  const std::string json = json_block(
      "{}", {json_member("format", "0.3"), json_member("resolution", resolution),
             json_member("line_of_sight", json_block("[]", walls(map.level(), origin))),
             json_member("objects_line_of_sight", json_block("[]", pillars(input.layout, origin))),
             json_member("portals", json_block("[]", portals(map.level(), map.shown(), origin))),
             json_member("environment", R"({"baked_lighting": false, "ambient_light": "ffffffff"})"),
             json_member("lights", json_block("[]", lights(input.layout, origin))),
             json_member("warren", furnishing_json(map.shown().layout, origin)),
             json_member("image", '"' + to_base64(picture) + '"')});
  // Under a name of its own, since NAME.png may be another export.
  return {.files = {{path, json + '\n'},
                    side_file(path.parent_path() / (path.stem() += "-vtt.png"), std::move(picture),
                              [&](const std::string& old) { return was_exported(old, path); })},
          .lacking = map.lacking()};
}

Preview vtt_preview(const ExportInput& input, Point size) {
  const VttPicture map(input);
  return {map.preview(size), fmt::format("{} × {} squares of {} pixels", map.box.w, map.box.h, map.tile)};
}

}  // namespace warren
