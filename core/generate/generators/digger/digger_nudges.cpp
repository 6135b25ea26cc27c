// The nudge that only the digger has.
#include <algorithm>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/generate/generators/digger/dig_site.hpp"
#include "core/generate/nudges/work.hpp"
#include "core/model/removal.hpp"

namespace warren {
namespace {

/// Digs corridors that lead nowhere.
std::optional<Setback> dig_dead_ends(Draft& draft) {
  constexpr int tries_each = 50;
  DigSettings settings = digger_settings(draft.params());
  settings.corridor_after_room = settings.corridor_after_corridor = percent(100);
  digging::DigSite site(draft, settings);
  const std::vector<digging::Source> sources = site.sources();
  Random random = draft.stream("dead ends");
  int left = sources.empty() ? 0 : draft.rooms_to_grow(0);
  for (int tries = tries_each * left; left > 0 && tries > 0; --tries) {
    const digging::Source& source = random.pick(sources);
    const std::uint64_t draw = random.next();
    const digging::Spot spot = site.pick_spot(source, Digits(draw));
    if (!site.vacant(spot.behind())) continue;
    if (const digging::Try attempt = site.propose(source, spot, Random(draw)); site.fits(attempt)) {
      site.build(source, attempt);
      --left;
    }
  }
  return std::nullopt;
}

}  // namespace

bool nudge_dead_ends(Nudge& nudge) {
  const std::int64_t had = nudge.had<Chance>("dead_end_corridors").millionths;
  const std::int64_t wanted = nudge.wanted<Chance>("dead_end_corridors").millionths;
  if (wanted > had) {
    // Digging leaves about one such corridor for each room.
    const std::int64_t rooms = count_rooms(nudge.map());
    const auto more = static_cast<int>(rooms * wanted / Chance::certain - rooms * had / Chance::certain);
    nudge.hold_all();
    if (std::optional<Plan> dug = nudge.run({Stage::grow, dig_dead_ends}, more))
      nudge.set_map(std::move(*dug));
  }
  if (wanted >= had) return true;
  Plan plan = nudge.map();
  const RoomGraph graph(plan);
  const std::vector<Id> bare = bare_corridors(plan);
  std::vector<Id> doors;
  for (int node = 0; node < graph.size(); ++node) {
    if (graph.is_room(node) || graph.links(node).size() != 1) continue;
    const Door& door = plan.doors[graph.links(node)[0].door];
    if (nudge.may_undo(door) && std::ranges::binary_search(bare, plan.rooms[node].id))
      doors.push_back(door.id);
  }
  doors.erase(doors.begin(), doors.begin() + (std::ssize(doors) * wanted + had / 2) / had);
  std::ranges::sort(doors);
  remove_parts(plan, {}, doors);
  nudge.set_map(std::move(plan));
  return true;
}

}  // namespace warren
