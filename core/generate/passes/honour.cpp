#include <algorithm>

#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/walkable_floor.hpp"

namespace warren {
namespace {

/// Once doors and shapes are final, each new room's keys go to its place of honour. A template says itself
/// where they lie.
std::optional<Setback> honour_keys(Draft& draft) {
  const Plan& plan = draft.plan();
  if (std::ranges::all_of(plan.markers, &std::string::empty, &Marker::gives)) return std::nullopt;
  const std::vector<int> homes = marker_nodes(plan);
  std::vector<Interior> rooms = interiors(plan);
  for (std::size_t i = 0; i < homes.size(); ++i) {
    if (homes[i] < 0 || plan.markers[i].gives.empty()) continue;
    const Room& home = plan.rooms[homes[i]];
    if (draft.kept(home.id) || !home.made_from.empty()) continue;
    Marker key = plan.markers[i];
    Interior& room = rooms[homes[i]];
    std::erase_if(room.fixtures, [&](Fixture each) { return each.goal && each.at == key.at; });
    key.at = key_tile(room);
    add_fixtures(room.fixtures, key);
    if (key.at == plan.markers[i].at) continue;
    draft.put(key);
    draft.report([&] { return step_at({tile_rect(key.at)}, "A {} moves to the place of honour", key.kind); });
  }
  return std::nullopt;
}

}  // namespace

Pass honour_pass() {
  return {Stage::contents, honour_keys};
}

}  // namespace warren
