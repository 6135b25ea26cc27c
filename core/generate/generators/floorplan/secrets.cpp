#include "core/generate/generators/floorplan/secrets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/generate/lattice/cells.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

struct SecretCell {
  Point cell;
  std::vector<int> sides;  ///< that get a secret door
  int score = 0;
};

/// The best is a cell that touches three rooms or more and no dead end; the score loosens that by degrees.
SecretCell rate(Draft& draft, Cells& cells, const RoomGraph& graph, const std::vector<int>& zone,
                Point cell) {
  SecretCell secret{cell};
  std::vector<int> joined;
  bool beside_dead_end = false;
  for (int side = 0; side < 4; ++side) {
    const int node = index_of(draft.plan().rooms, cells.room(cell + directions[side]));
    if (node < 0) continue;
    const Room& room = draft.plan().rooms[node];
    beside_dead_end = beside_dead_end || graph.dead_end(node);
    const Rule* rule = rule_for(draft.context().rules, room.role);
    const bool closed =
        stays_hidden(draft.keep(), room) || room.role == role::boss || (rule != nullptr && rule->dead_end);
    if (closed || has_item(joined, node) || !cells.can_connect(cell, side)) continue;
    if (!joined.empty() && zone[node] != zone[joined[0]]) continue;
    joined.push_back(node);
    secret.sides.push_back(side);
  }
  if (!joined.empty())
    secret.score = 2 * std::min(3, static_cast<int>(joined.size())) + (beside_dead_end ? 0 : 3);
  return secret;
}

}  // namespace

std::optional<Setback> hide_secret_rooms(Draft& draft) {
  const int wanted = value_of<int>(draft.params(), "secret_rooms");
  const auto& lattice = draft.context().lattice;
  const auto& bounds = draft.context().bounds;
  if (wanted == 0 || !lattice || !bounds) return std::nullopt;
  Random random = draft.stream("secrets");
  Cells cells(draft, cells_under(*lattice, inflated(*bounds, -1)));
  const Rect near = inflated(cells_under(*lattice, floor_bounds(draft.plan())), 1);

  for (auto have = std::ranges::count(draft.keep().rooms, role::secret, &Room::role); have < wanted; ++have) {
    const RoomGraph graph(draft.plan());
    const std::vector<int> zone = draft.zones();
    std::vector<SecretCell> best;
    for_each_tile(near, [&](Point cell) {
      if (!cells.free(cell) || cells.neighbours(cell) == 0) return;
      SecretCell secret = rate(draft, cells, graph, zone, cell);
      if (!best.empty() && secret.score > best[0].score) best.clear();
      if (secret.score > 0 && (best.empty() || secret.score == best[0].score))
        best.push_back(std::move(secret));
    });
    if (best.empty()) {
      return Setback{Cause::no_cell_for_secret,
                     fmt::format("only {} of {} secret rooms found a free cell", have, wanted)};
    }
    const SecretCell& chosen = random.pick(best);
    const Id id = cells.add_room({chosen.cell}, role::secret);
    for (const int side : chosen.sides) cells.connect(chosen.cell, side, DoorKind::secret);
    draft.report([&] {
      return step_at({cells.floor(chosen.cell)}, "Secret room {} is hidden beside {}", draft.number(id),
                     counted(std::ssize(chosen.sides), "room"));
    });
    cells.bridge_gaps();
  }
  return std::nullopt;
}

}  // namespace warren
