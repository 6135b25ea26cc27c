#include <fmt/format.h>

#include <cmath>
#include <fstream>
#include <numbers>

#include "authoring/export/base64.hpp"
#include "authoring/export/map_drawing.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/json.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

constexpr int usual_square = 70;

std::string point_json(double x, double y) {
  return fmt::format(R"({{"x": {}, "y": {}}})", std::round(x * 1000) / 1000, std::round(y * 1000) / 1000);
}

std::vector<std::string> walls(const ExportInput& input, Point origin) {
  std::vector<std::string> lines;
  for (Curve& curve : wall_faces(input)) {
    curve.push_back(curve[0]);
    std::vector<std::string> points;
    points.reserve(curve.size());
    for (const PointF point : curve) points.push_back(point_json(point.x - origin.x, point.y - origin.y));
    lines.push_back(json_array(points));
  }
  return lines;
}

/// Each runs through the middle of its tiles, from wall to wall. One that is not closed is a window.
std::vector<std::string> portals(const Layout& layout, Point origin) {
  std::vector<std::string> all;
  for (const Door& door : layout.doors) {
    if (door.kind == DoorKind::open || door.kind == DoorKind::exit || door.kind == DoorKind::sealed) continue;
    const PointF centre = box_of(shifted(door_tiles(layout, door), origin * -1)).centre();
    const bool down = runs_down(layout, door);
    const PointF half = down ? PointF{0, door.span / 2.0} : PointF{door.span / 2.0, 0};
    all.push_back(JsonLine()
                      .raw("position", point_json(centre.x, centre.y))
                      .raw("bounds", json_array({point_json(centre.x - half.x, centre.y - half.y),
                                                 point_json(centre.x + half.x, centre.y + half.y)}))
                      .raw("rotation", fmt::format("{:.6f}", down ? std::numbers::pi / 2 : 0))
                      .raw("closed", json_value(door.kind != DoorKind::barred))
                      .raw("freestanding", "false")
                      .str());
  }
  return all;
}

std::vector<std::string> lights(const Layout& layout, Point origin) {
  std::vector<std::string> all;
  for (const Marker& marker : layout.markers) {
    if (marker.kind != "light") continue;
    all.push_back(JsonLine()
                      .raw("position", point_json(marker.at.x - origin.x + 0.5, marker.at.y - origin.y + 0.5))
                      .number("range", 4)
                      .number("intensity", 1)
                      .string("color", "ffffd9a0")
                      .raw("shadows", "true")
                      .str());
  }
  return all;
}

/// Whether the file at a path holds a picture. It is read by the line, since it may be larger than a layout
/// can be.
bool holds_picture(const Path& path, const std::string& picture) {
  const std::string wanted = '"' + to_base64(picture) + '"';
  std::ifstream file(path, std::ios::binary);
  for (std::string line; std::getline(file, line);) {
    if (line.find(wanted) != std::string::npos) return true;
  }
  return false;
}

}  // namespace

Output universal_vtt(const ExportInput& input, const Path& path) {
  const MapDrawing map(input);
  const Rect box = map.extent();
  const Point origin = corner(box);
  const int tile = pixels_a_tile(input.options.tile_size, usual_square, {box.w, box.h});
  std::string picture = png_of({box.w * tile, box.h * tile},
                               [&](Pen& pen) { pen.within({}, tile, [&] { map.draw(pen, box); }); });
  const std::string resolution = JsonLine()
                                     .raw("map_origin", point_json(0, 0))
                                     .raw("map_size", point_json(box.w, box.h))
                                     .number("pixels_per_grid", tile)
                                     .str();
  const std::string json = json_block(
      "{}", {json_member("format", "0.3"), json_member("resolution", resolution),
             json_member("line_of_sight", json_block("[]", walls(input, origin))),
             json_member("objects_line_of_sight", "[]"),
             json_member("portals", json_block("[]", portals(input.layout, origin))),
             json_member("environment", R"({"baked_lighting": false, "ambient_light": "ffffffff"})"),
             json_member("lights", json_block("[]", lights(input.layout, origin))),
             json_member("image", '"' + to_base64(picture) + '"')});
  // Under a name of its own, since NAME.png may be another export.
  return {{{path, json + '\n'},
           side_file(path.parent_path() / (path.stem() += "-vtt.png"), std::move(picture),
                     [&](const std::string& old) { return holds_picture(path, old); })}};
}

Preview vtt_preview(const ExportInput& input, Point size) {
  const MapDrawing map(input);
  const Rect box = map.extent();
  const int tile = pixels_a_tile(input.options.tile_size, usual_square, {box.w, box.h});
  return {fitted_image(box.w, box.h, size, [&](Pen& pen) { map.draw(pen, box); }),
          fmt::format("{} × {} squares of {} pixels", box.w, box.h, tile)};
}

}  // namespace warren
