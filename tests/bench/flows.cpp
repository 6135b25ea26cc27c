#include <algorithm>

#include <fmt/format.h>

#include "core/formats/dot/dot.hpp"
#include "core/generate/generator.hpp"
#include "core/geometry/shape.hpp"
#include "tests/bench/bench.hpp"
#include "warren/check.hpp"
#include "warren/generate.hpp"

namespace warren::bench {
namespace {

/// `unit` is the time of one of rot.js's maps.
void lay_out(const std::string& name, Recipe recipe, double unit, double at_most = 0) {
  const int seeds = recipe.flow.nodes.size() > 100 ? 20 : 200;
  std::vector<double> times;
  std::vector<double> shares;
  double corridors = 0;
  int rooms = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    recipe.seed = Seed(seed);
    const double began = now();
    const Layout layout = generate(recipe);
    times.push_back((now() - began) / unit);
    rooms += measure(layout).rooms;
    shares.push_back(measure(layout).density_percent / 100.0);
    for (const Room& room : layout.rooms)
      corridors += room.kind == RoomKind::corridor ? static_cast<double>(area(room.rects)) : 0;
  }
  std::ranges::sort(times);
  report(fmt::format("`{}`: median, in rot.js's maps", name),
         fmt::format("{} rooms; 99th percentile {:.3g}; {:.2f} corridor tiles a room; floor share {:.2f}",
                     rooms / seeds, times[times.size() * 99 / 100], corridors / rooms, median(shares)),
         median(times), at_most > 0 ? Aim::at_most : Aim::none, at_most);
}

/// Bare rects of 4 to 10 tiles a side, with doors anywhere but at a corner.
std::vector<Template> boxes() {
  std::vector<Template> all;
  for (const Point size : {Point{4, 4}, {6, 6}, {6, 10}, {8, 8}, {10, 10}, {5, 8}, {7, 9}, {4, 7}}) {
    Template& box =
        all.emplace_back(Template{fmt::format("{}x{}", size.x, size.y), {{0, 0, size.x, size.y}}});
    for (int x = 1; x < size.x - 1; ++x) box.spots.insert(box.spots.end(), {{x, -1}, {x, size.y}});
    for (int y = 1; y < size.y - 1; ++y) box.spots.insert(box.spots.end(), {{-1, y}, {size.x, y}});
  }
  return all;
}

}  // namespace

void flows(const std::vector<std::string_view>& paths) {
  const double unit = race({rot_digger(80, 50, 20)})[0].seconds;
  report("rot.js's 80×50 map: ms", "the unit below", unit * 1e3, Aim::none);
  for (const std::string_view path : paths) {
    std::vector<std::string> warnings;
    Recipe recipe = make_recipe("flow");
    recipe.flow = load_flow(path_from_utf8(path), warnings).flow;
    const std::string name = path_text(path_from_utf8(path).stem());
    lay_out(name, recipe, unit);
    recipe.templates = boxes();
    lay_out(name + " in boxes", recipe, unit);
    Recipe built_in = make_recipe("flow", "templates");
    built_in.flow = recipe.flow;
    lay_out(name + " templates", built_in, unit);
  }
  if (!paths.empty()) return;
  for (const Preset& preset : flow_generator().presets)
    lay_out(preset.name, make_recipe("flow", preset.name), unit);
  for (const Preset& preset : mission_generator().presets)
    lay_out("mission " + preset.name, make_recipe("mission", preset.name), unit,
            preset.name == "adventure" ? 2 : 0);
}

}  // namespace warren::bench
