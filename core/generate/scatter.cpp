#include "core/generate/scatter.hpp"

#include <algorithm>

#include "core/analyze/keys.hpp"
#include "core/generate/random.hpp"
#include "core/model/plan.hpp"
#include "core/model/shape.hpp"
#include "core/model/values.hpp"

namespace warren {
namespace {

/// Of one rule in one room, however large that is.
constexpr int most_markers = 500;

Param column(const char* key, const char* label, const char* help, ParamType type, const Value& value) {
  return {.key = key,
          .label = label,
          .help = help,
          .type = type,
          .limits = {0, most_markers},
          .slider_max = 12,
          .initial = value,
          .omitted = value};
}

Param word_column(const char* key, const char* label, const char* help, std::vector<std::string> choices) {
  Param param = column(key, label, help, ParamType::choice, choices[0]);
  param.choices = std::move(choices);
  param.any_word = true;
  return param;
}

/// Tiles that are reached and hold nothing, away from the doors.
std::vector<Point> vacant_tiles(const Interior& interior, const Footing& footing) {
  Grid taken;
  for (const Marker& marker : interior.markers) taken.fill(tile_rect(marker.at), 1);
  for (const Shape& threshold : interior.thresholds) taken.fill(threshold[0], 1);
  std::vector<Point> tiles;
  for_each_tile(bounds(interior.floor), [&](Point p) {
    if (footing.reached(p) && taken[p] == 0) tiles.push_back(p);
  });
  return tiles;
}

}  // namespace

std::vector<Param> contents_params() {
  std::vector<std::string> kinds(built_in_markers.begin() + 1, built_in_markers.end());
  std::vector<std::string> rooms{"plain", "any"};
  rooms.insert(rooms.end(), role::built_in.begin(), role::built_in.end());
  Param area = column("area", "Per tiles",
                      "The counts are for this many tiles of floor, so that large rooms get more. With 0 "
                      "they are for a room.",
                      ParamType::integer, 0);
  area.slider_max = 200;
  return {
      {.key = std::string(contents_key),
       .label = "Contents",
       .group = "Contents",
       .help = "Markers that are scattered in rooms, by role, distance from the start and floor area. They "
               "never move a room or block its way.",
       .type = ParamType::table,
       .columns = {word_column("kind", "Marker", "What is scattered.", std::move(kinds)),
                   word_column("rooms", "In rooms",
                               "plain: those with no role. any: all of them. Or one role.", std::move(rooms)),
                   column("dead_end", "Dead ends only", "Only rooms with one way in get any.",
                          ParamType::toggle, false),
                   column("near", "Near the start", "How many a room at the start gets.", ParamType::integer,
                          1),
                   column("far", "Farthest away",
                          "How many the farthest room gets. Those between get a number between.",
                          ParamType::integer, 1),
                   std::move(area),
                   column("blocks", "Blocks the way",
                          "Whether they cannot be walked over. Rocks and pits never can.", ParamType::toggle,
                          false)}},
      {.key = std::string(contents_seed_key),
       .label = "Variation",
       .group = "Contents",
       .help = "Another number scatters the contents anew in the same rooms.",
       .limits = {0, 999'999},
       .slider_max = 50,
       .initial = 0,
       .omitted = 0}};
}

std::vector<ContentsRule> contents_rules(const Params& params) {
  std::vector<ContentsRule> rules;
  for (const std::string& row : table_rows(params, contents_key)) {
    const auto cell = [&](std::string_view name, const auto& fallback) {
      return value_or(params, cell_key(contents_key, row, name), fallback);
    };
    rules.push_back({row, canonical_marker_kind(cell("kind", std::string())), cell("rooms", std::string()),
                     cell("dead_end", false), cell("near", 0), cell("far", 0), cell("area", 0),
                     cell("blocks", false)});
  }
  return rules;
}

Scatter::Scatter(const Plan& plan, const Params& params, std::uint64_t seed)
    : rules_(contents_rules(params)),
      seed_(Random(seed, "contents", value_or(params, contents_seed_key, 0)).next()),
      graph_(plan),
      away_(graph_.rooms_away(graph_.start())),
      interiors_(interiors(plan, marker_nodes(plan))) {
  for (const int away : away_) farthest_ = std::max(farthest_, away);
}

std::vector<Marker> Scatter::for_room(const Room& room, int node) const {
  std::vector<Marker> placed;
  if (room.kind != RoomKind::room || rules_.empty()) return placed;
  const Interior& interior = interiors_[node];
  Footing footing(interior);
  std::vector<Point> tiles = vacant_tiles(interior, footing);
  // The tiles from which a chest that blocks the way is used.
  Grid needed;
  const auto keep_clear = [&](const Marker& marker) {
    if (is_goal(marker) && blocks_way(marker)) needed.fill(inflated(tile_rect(marker.at), 1), 1);
  };
  std::ranges::for_each(interior.markers, keep_clear);

  for (const ContentsRule& rule : rules_) {
    const bool in_role = rule.rooms == "any" || room.role == (rule.rooms == "plain" ? "" : rule.rooms);
    if (!in_role || (rule.dead_end && !graph_.dead_end(node))) continue;
    Random random(seed_, rule.name, room.id);
    // In 256ths, so that a fraction of a marker is a chance of one.
    std::int64_t share =
        256 * rule.near + std::int64_t{256} * (rule.far - rule.near) * std::max(0, away_[node]) / farthest_;
    if (rule.area > 0) share = share * area(room.rects) / rule.area;
    auto count = std::min<std::int64_t>((share + random.below(256)) / 256, most_markers);
    for (std::size_t untried = tiles.size(); count > 0 && untried > 0;) {
      std::swap(tiles[random.below(static_cast<int>(untried))], tiles[untried - 1]);
      const Marker marker{
          .kind = rule.kind, .at = tiles[--untried], .blocks = rule.blocks, .rule = rule.name};
      if (blocks_way(marker) && (needed[marker.at] != 0 || !footing.can_spare(marker.at))) continue;
      if (blocks_way(marker)) footing.block(marker.at);
      keep_clear(marker);
      placed.push_back(marker);
      tiles[untried] = tiles.back();
      tiles.pop_back();
      --count;
    }
  }
  return placed;
}

}  // namespace warren
