#include "core/stock/thinning.hpp"

#include <algorithm>
#include <map>
#include <queue>
#include <set>
#include <utility>
#include <vector>

#include "core/model/plan.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/stock_markers.hpp"
#include "core/params/values.hpp"
#include "core/stock/spending.hpp"

namespace warren {
namespace {

/// The markers of one room that may be taken out, by `Offer::thing`.
using Groups = std::map<int, std::vector<Id>>;

Groups spare_dangers(const Layout& layout, std::span<const int> markers, const StockOrder& order) {
  Groups groups;
  for (const int place : markers) {
    const Marker& marker = layout.markers[place];
    const auto charge = marker.rule == stock_rule ? order.charge_for(marker) : std::nullopt;
    if (!charge || charge->thing < 0 || charge->boss) continue;
    const Offer& offer = order.offers[charge->thing];
    if (offer.danger && offer.cost > 0 && !offer.row->guaranteed) groups[charge->thing].push_back(marker.id);
  }
  return groups;
}

}  // namespace

bool is_too_quiet(const Layout& layout, const StockOrder& order) {
  const std::vector<Spending> spent = spending_by_room(layout);
  std::int64_t rooms = 0;
  std::int64_t quiet = 0;
  for (std::size_t node = 0; node < spent.size(); ++node) {
    const Room& room = layout.rooms[node];
    if (room.kind != RoomKind::room || room.role == role::start || room.role == role::shop) continue;
    ++rooms;
    quiet += spent[node].danger == 0 ? 1 : 0;
  }
  return quiet * Chance::certain > rooms * (order.quiet.millionths + percent(15).millionths);
}

void thin_stock(Layout& layout, const StockOrder& order) {
  const RoomContents contents(layout);
  const std::vector<Spending> spent = spending_by_room(layout);
  std::vector<Groups> groups(spent.size());
  std::priority_queue<std::pair<Amount, int>> by_danger;
  for (int node = 0; node < std::ssize(spent); ++node) {
    const Room& room = layout.rooms[node];
    const bool great_fight = room.role == role::boss || room.role == role::miniboss;
    if (!room.pinned && !room.keeps_contents && !great_fight)
      groups[node] = spare_dangers(layout, contents.markers(node), order);
    if (!groups[node].empty()) by_danger.emplace(spent[node].danger, node);
  }
  std::set<Id> taken;
  for (Amount excess = spending_of(layout).all() - order.budget; excess > 0 && !by_danger.empty();) {
    const auto [danger, node] = by_danger.top();
    by_danger.pop();
    const auto surplus = [&](const auto& group) {
      return std::ssize(group.second) - order.offers[group.first].count.min;
    };
    const auto largest = std::ranges::max_element(groups[node], {}, surplus);
    std::vector<Id>& members = largest->second;
    const std::ptrdiff_t going = surplus(*largest) > 0 ? 1 : std::ssize(members);
    const Amount freed = going * order.offers[largest->first].cost;
    taken.insert(members.end() - going, members.end());
    members.erase(members.end() - going, members.end());
    if (members.empty()) groups[node].erase(largest);
    excess -= freed;
    if (!groups[node].empty()) by_danger.emplace(danger - freed, node);
  }
  std::erase_if(layout.markers, [&](const Marker& marker) { return taken.contains(marker.id); });
}

}  // namespace warren
