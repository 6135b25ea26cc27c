#include <fmt/format.h>

#include <algorithm>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/removal.hpp"

namespace warren {
namespace {

std::optional<Setback> prune_corridors(Draft& draft, Chance kept_share) {
  if (kept_share.millionths == Chance::certain) return std::nullopt;
  const Plan& plan = draft.plan();
  const RoomGraph graph(plan);
  Random random = draft.stream("prune");
  const auto removable = [&](int node) { return !graph.is_room(node) && !draft.kept(plan.rooms[node].id); };

  enum class Fate : char { stays, spared, goes };
  std::vector<Fate> fate(graph.size(), Fate::stays);
  std::vector<RoomGraph::Link> left;
  const auto remaining = [&](int node) -> const std::vector<RoomGraph::Link>& {
    left.clear();
    std::ranges::copy_if(graph.links(node), std::back_inserter(left),
                         [&](RoomGraph::Link link) { return fate[link.node] != Fate::goes; });
    return left;
  };

  std::vector<Id> doomed;
  Shape filled;
  for (int tip = 0; tip < graph.size(); ++tip) {
    if (!removable(tip) || graph.links(tip).size() != 1) continue;
    if (random.happens(kept_share)) {
      fate[tip] = Fate::spared;
      continue;
    }
    // Corridors that led only to this one go with it.
    for (int node = tip; removable(node) && fate[node] == Fate::stays;) {
      const auto& links = remaining(node);
      if (links.size() != 1) break;
      fate[node] = Fate::goes;
      doomed.push_back(plan.rooms[node].id);
      if (draft.recording()) append_all(filled, plan.rooms[node].rects);
      node = links[0].node;
    }
  }

  int shortened = 0;
  for (int node = 0; node < graph.size(); ++node) {
    const Room& room = plan.rooms[node];
    if (!removable(node) || fate[node] != Fate::stays || room.rects.size() != 1) continue;
    Rect used;
    for (const RoomGraph::Link link : remaining(node))
      used = enclosing(used, door_tiles(plan, plan.doors[link.door]));
    const Rect floor = trimmed_corridor(room.rects[0], used);
    if (floor == room.rects[0]) continue;
    if (draft.recording()) append_all(filled, subtracted(room.rects, {floor}));
    draft.set_floor(room.id, {floor});
    ++shortened;
  }
  if (doomed.empty() && shortened == 0) return std::nullopt;
  std::ranges::sort(doomed);
  draft.remove_rooms(doomed);
  draft.report([&] {
    return step_at(filled, "Filled in {} that led nowhere{}", counted(std::ssize(doomed), "corridor"),
                   shortened > 0 ? fmt::format(", and shortened {}", shortened) : "");
  });
  return std::nullopt;
}

}  // namespace

Pass prune_pass(Chance kept_share) {
  return {Stage::prune, [=](Draft& draft) { return prune_corridors(draft, kept_share); }};
}

}  // namespace warren
