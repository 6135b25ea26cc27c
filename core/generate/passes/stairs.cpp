#include <fmt/format.h>

#include "core/generate/passes/flights.hpp"
#include "core/generate/passes/passes.hpp"

namespace warren {
namespace {

std::optional<Setback> build_flights(Draft& draft) {
  const FloorPlace& place = draft.context().recipe.place;
  if (!place.up && !place.down) return std::nullopt;
  const auto spots = [&](const Room& room) {
    std::vector<Point> tiles;
    const Laid* stamp = draft.stamp_of(room.id);
    const Approach* approach = approach_to(draft.keep(), room.id);
    for (const Doorway spot : stamp != nullptr ? stamp->spots : std::vector<Doorway>())
      tiles.push_back(spot.at);
    return approach != nullptr ? approach->spots : tiles;
  };
  Plan plan = draft.plan();
  if (!add_flights(plan, place,
                   {draft.passage(), spots, [&](const Room& room) { return !draft.kept(room.id); }}))
    return Setback{Cause::growth_stopped, "there was no wall for the stairs between floors"};
  for (const Flight flight : {Flight::up, Flight::down}) {
    const Door* door = flight_of(plan, flight);
    if (door == nullptr) continue;
    draft.adopt({{*find_item(plan.rooms, door->rooms[0])}, {*door}});
    draft.report([&] {
      return step_at({door_tiles(plan, *door)}, "The stairs {} go in {}",
                     flight_names[static_cast<std::size_t>(flight)], draft.mention(door->rooms[0]));
    });
  }
  return std::nullopt;
}

}  // namespace

Pass stairs_pass() {
  return {Stage::contents, build_flights};
}

}  // namespace warren
