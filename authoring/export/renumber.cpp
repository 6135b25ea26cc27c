#include <algorithm>
#include <numeric>
#include <tuple>

#include "authoring/export/writers.hpp"
#include "core/analyze/graph.hpp"
#include "core/model/plan.hpp"

namespace warren {

Layout renumbered(Layout layout) {
  const RoomGraph graph(layout);
  const std::vector<int> away = graph.rooms_away(graph.start());
  const Layout known = for_players(layout);
  std::vector<int> order(layout.rooms.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int node) {
    return std::tuple(!graph.is_room(node), index_of(known.rooms, layout.rooms[node].id) < 0, away[node] < 0,
                      away[node]);
  });
  std::vector<Id> ids(order.size());
  for (int place = 0; place < std::ssize(order); ++place) ids[order[place]] = place + 1;
  for (Door& door : layout.doors) {
    for (Id& room : door.rooms) room = room == 0 ? 0 : ids[index_of(layout.rooms, room)];
  }
  for (std::size_t node = 0; node < ids.size(); ++node) layout.rooms[node].id = ids[node];
  std::ranges::sort(layout.rooms, {}, &Room::id);
  return layout;
}

}  // namespace warren
