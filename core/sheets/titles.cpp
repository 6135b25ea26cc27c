#include "core/sheets/sheet.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/tiles/blocks.hpp"
#include "core/tiles/pieces.hpp"

namespace warren {

std::string piece_title(std::string_view name) {
  const std::string family(name.substr(0, name.find('.')));
  const std::string rest(name.substr(std::min(name.size(), family.size() + 1)));
  if (name == piece::obstacle) return "Whatever blocks the way and has no tile";
  if (family == "marker") {
    const auto [kind, size] = block_named(name);
    return capitalized(kind) +
           (size == Point{1, 1} ? "" : fmt::format(" of {}×{}, by its top left tile", size.x, size.y));
  }
  if (family == "role") return capitalized(rest) + " floor";
  if (name == piece::secret_sign) return "Sign for a secret door";
  if (name == piece::one_way_sign) return "Arrow for a one-way door, pointing up";
  if (name == piece::secret_one_way_sign) return "Arrow for a secret one-way door, pointing up";
  if (name == "wall.0") return "Wall that stands alone";
  if (family == piece::face) return "Wall's face";
  const auto door = std::ranges::find(door_kinds, family, &DoorFacts::name);
  if (door == door_kinds.end() && family != piece::stairs_up)
    return capitalized(family) + (rest.empty() ? "" : ' ' + rest);
  return fmt::format("{}{}", door == door_kinds.end() ? "Stairs up" : door->label,
                     rest.empty()     ? ""
                     : rest == "down" ? " in a side wall"
                                      : " in a top or bottom wall");
}

std::string lacking_text(const std::vector<std::string>& names) {
  std::map<std::string, std::vector<std::string>> shapes;
  std::vector<std::string> parts;
  std::vector<std::string> furniture;
  for (const std::string& name : names) {
    const std::string family = name.substr(0, name.find('.'));
    const std::string rest = name.substr(std::min(name.size(), family.size() + 1));
    const bool both_ways = std::ranges::count(names, piece::door(family, rest != "down")) > 0;
    if (family != "marker" && parse_whole(rest)) {
      shapes[family].push_back(rest);
    } else if (family == "marker" && marker_facts(rest).furniture) {
      furniture.push_back(rest);
    } else if (!both_ways || rest != "down") {
      parts.push_back(lowercase(piece_title(both_ways ? family : name)));
    }
  }
  if (furniture.size() > 3) furniture = {fmt::format("{} kinds of furniture", furniture.size())};
  parts.insert(parts.end(), furniture.begin(), furniture.end());
  for (const auto& [family, numbers] : shapes) {
    parts.insert(parts.begin(),
                 numbers == std::vector<std::string>{"0"} ? fmt::format("a {} that stands alone", family)
                 : numbers.size() > 6 ? fmt::format("{} shapes of {}", numbers.size(), family)
                                      : fmt::format("{} {}", family, joined(numbers, " and ")));
  }
  const bool things = std::ranges::any_of(names, [](const std::string& name) {
    return !name.starts_with("wall.") && !name.starts_with("floor.");
  });
  return fmt::format("{}.{}{}", joined(parts), shapes.empty() ? "" : " The nearest shape stands in.",
                     things ? " Exports and games leave out what has no tile." : "");
}

std::string left_out_text(const TileLayers& tiles) {
  if (tiles.left_out.empty()) return "";
  return fmt::format(
      "The art of {} is not shown, since the level's tiles are {} × {} pixels and that art's are not.",
      joined(tiles.left_out), tiles.tile.x, tiles.tile.y);
}

}  // namespace warren
