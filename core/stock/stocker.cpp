#include "core/stock/stocker.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/furnish/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/stock_markers.hpp"
#include "core/stock/cells.hpp"
#include "core/stock/room_space.hpp"
#include "core/stock/sharing.hpp"

namespace warren {
namespace {

/// What the `rooms` of a row can ask about a room.
struct RoomWords {
  std::string_view role;
  std::string_view purpose;
  bool dead_end;
  bool corridor;
  friend auto operator<=>(const RoomWords&, const RoomWords&) = default;
};

/// The start, shops and corridors get only the rows that name them.
std::optional<Candidate> candidate_for(const Offer& offer, int place, RoomWords room) {
  const auto has_word = [&](std::string_view word) { return !word.empty() && names_room(*offer.row, word); };
  if (room.corridor ? offer.in_corridors : has_word(room.role)) return Candidate{place, true};
  if (room.corridor || room.role == role::start) return std::nullopt;
  if (has_word(room.purpose)) return Candidate{place, true};
  const bool general = offer.in_any_room || (room.role.empty() && offer.in_plain_rooms) ||
                       (room.dead_end && offer.in_dead_ends);
  return general && room.role != role::shop ? std::optional(Candidate{place, false}) : std::nullopt;
}

Marker marker_for(const Offer& offer) {
  const StockRow& row = *offer.row;
  const MarkerFacts facts = marker_facts(row.kind);
  Marker marker{.kind = row.kind,
                .details = {row.name, row.note},
                .blocks = facts.blocks == MarkerFacts::usually,
                .rule = std::string(stock_rule)};
  Fields& properties = marker.details.properties;
  for (std::size_t i = 0; i < row.properties.size(); ++i) {
    if (!row.properties[i].empty())
      properties.push_back({offer.table->columns[i], property_json(row.properties[i])});
  }
  // Pictures, the key and games know a type of creature as an enemy.
  if (offer.of == StockClass::enemy &&
      (facts.name.empty() || row.kind == "monster" || row.kind == "creature")) {
    marker.kind = "enemy";
    properties.push_back(
        {has_item(properties, "type", &Field::name) ? "creature" : "type", property_json(row.kind)});
  }
  if (offer.cost > 0) properties.push_back({std::string(cost_property), amount_text(offer.cost)});
  return marker;
}

Marker in_slot(Marker marker, const Marker& slot) {
  marker.at = slot.at;
  marker.facing = slot.facing;
  // A slot may lie in a doorway, where blocking stock would cut the room off.
  marker.blocks = false;
  if (const Field* wave = property_named(slot, wave_property)) {
    std::erase_if(marker.details.properties, [](const Field& field) { return field.name == wave_property; });
    marker.details.properties.push_back({std::string(wave_property), wave->json});
  }
  return marker;
}

class Stocker {
 public:
  Stocker(const Plan& plan, const StockOrder& order, std::uint64_t seed)
      : plan_(plan),
        order_(order),
        seed_(Random(seed, "stock", order.variation).next()),
        graph_(plan),
        away_(graph_.rooms_away(graph_.start())),
        contents_(plan) {
    candidates_of_.reserve(plan.rooms.size());
    const std::vector<Candidate>* in_corridors = nullptr;
    for (int node = 0; node < graph_.size(); ++node) {
      if (graph_.is_room(node)) {
        candidates_of_.push_back(&candidates_for(words_of(node)));
        continue;
      }
      if (in_corridors == nullptr) in_corridors = &candidates_for({.corridor = true});
      candidates_of_.push_back(in_corridors);
    }
    for (const int away : away_) farthest_ = std::max(farthest_, away);
  }

  std::vector<std::vector<Marker>> stock(const std::vector<int>& nodes, Stocking how) {
    SharingTask task = task_around_present_stock();
    std::vector<std::size_t> places;  // of the sites among the nodes
    sites_.reserve(count_rooms(plan_));
    task.sites.reserve(sites_.capacity());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      if (!graph_.is_room(nodes[i]) && candidates_of_[nodes[i]]->empty() &&
          contents_.markers(nodes[i]).empty())
        continue;
      Site site{nodes[i]};
      StockSite asked = site_for(site);
      if (asked.candidates->empty() && asked.slots.empty() && !asked.takes_any) continue;
      places.push_back(i);
      sites_.push_back(std::move(site));
      task.sites.push_back(std::move(asked));
    }
    task.whole_floor = 2 * std::ranges::count_if(nodes, [&](int node) { return graph_.is_room(node); }) >=
                       count_rooms(plan_);
    task.most_to_share = task.whole_floor ? task.money : ample_share(nodes);
    // While only a few rooms are stocked again, a guaranteed row waits for the rooms that it names.
    if (task.whole_floor || how != Stocking::again) std::ranges::fill(task.waits, 0);
    task.only_owed = how == Stocking::guaranteed_only;
    auto groups = share_out(task, seed_);
    std::vector<std::vector<Marker>> markers(nodes.size());
    for (std::size_t site = 0; site < groups.size(); ++site)
      markers[places[site]] = laid_out(sites_[site], std::move(groups[site]));
    return markers;
  }

 private:
  struct Space {
    Space(Interior its, int passage) : interior(std::move(its)), tiles(interior, passage) {}
    Interior interior;
    RoomSpace tiles;
  };
  struct Site {
    int node;
    std::vector<const Marker*> slots;
    std::unique_ptr<Space> space;  ///< made on first use
  };

  RoomSpace& space_of(Site& site) {
    if (!site.space) site.space = std::make_unique<Space>(contents_.interior(site.node), order_.passage);
    return site.space->tiles;
  }

  SharingTask task_around_present_stock() {
    const auto capacity = [this](int site) {
      const RoomSpace& space = space_of(sites_[site]);
      return Capacity{space.clear_tiles(), space.usable_tiles()};
    };
    SharingTask task{order_, {}, capacity, order_.budget, std::vector<char>(order_.offers.size())};
    for (const Marker& marker : plan_.markers) {
      if (marker.rule == purpose_rule) continue;
      const std::optional<Charge> charge = order_.charge_for(marker);
      if (!charge) continue;
      task.money -= charge->cost;
      if (charge->thing >= 0) task.present[charge->thing] = 1;
    }
    task.money = std::max<Amount>(0, task.money);
    task.waits.resize(order_.offers.size());
    for (const auto& [room, candidates] : candidates_) {
      for (const Candidate each : candidates) task.waits[each.offer] = 1;
    }
    return task;
  }

  [[nodiscard]] RoomWords words_of(int node) const {
    const Room& room = plan_.rooms[node];
    // Rooms whose purposes no row names have the same candidates.
    const auto is_its_purpose = [&](std::string_view word) { return is_word_for(word, room.purpose); };
    const bool named = !room.purpose.empty() && std::ranges::any_of(order_.room_words, is_its_purpose);
    return {room.role, named ? std::string_view(room.purpose) : std::string_view(), graph_.dead_end(node),
            false};
  }

  const std::vector<Candidate>& candidates_for(RoomWords room) {
    const auto [entry, fresh] = candidates_.try_emplace(room);
    if (fresh) entry->second.reserve(order_.offers.size());
    for (int place = 0; fresh && place < std::ssize(order_.offers); ++place) {
      if (const auto candidate = candidate_for(order_.offers[place], place, room))
        entry->second.push_back(*candidate);
    }
    return entry->second;
  }

  /// By size, intensity and role. Without an intensity, the distance from the start stands for it.
  [[nodiscard]] int weight_of(int node) const {
    const Room& room = plan_.rooms[node];
    const int intensity = room.intensity.value_or(20 + 60 * std::max(0, away_[node]) / farthest_);
    const int size = 20 + static_cast<int>(std::min<std::int64_t>(area(room.rects), 160));
    const int tenths = room.role == role::boss       ? 25
                       : room.role == role::miniboss ? 16
                       : graph_.is_room(node)        ? 10
                                                     : 3;
    return size * (20 + intensity) * tenths / 100;
  }

  /// Twice some rooms' share of the budget, and enough for any common row.
  [[nodiscard]] Amount ample_share(const std::vector<int>& nodes) const {
    Amount all = 1;
    Amount own = 0;
    for (int node = 0; node < graph_.size(); ++node) all += graph_.is_room(node) ? weight_of(node) : 0;
    for (const int node : nodes) own += weight_of(node);
    Amount ample = 2 * order_.budget * std::min(own, all) / all;
    for (const Offer& offer : order_.offers) ample = std::max(ample, offer.in_any_room ? offer.price() : 0);
    return ample;
  }

  template <class Test>
  [[nodiscard]] bool holds(int node, Test test) const {
    return std::ranges::any_of(contents_.markers(node),
                               [&](int place) { return test(plan_.markers[place]); });
  }

  [[nodiscard]] int claim_of(int node) const {
    const std::string& its = plan_.rooms[node].role;
    const auto is_reward = [](const Marker& marker) {
      return !marker_facts(marker.kind).furniture && class_of(marker.kind) == StockClass::treasure &&
             marker.gives.empty();
    };
    const bool by_role = its == role::treasure || its == role::secret || its == role::boss;
    if (!graph_.is_room(node) || !(by_role || graph_.dead_end(node)) || holds(node, is_reward)) return 0;
    if (by_role) return 2;
    return holds(node, [](const Marker& marker) { return !marker.gives.empty(); }) ? 0 : 1;
  }

  /// Whether a marker is a drawn enemy with a name of its own, which no row and no other marker of the room
  /// has.
  [[nodiscard]] bool is_drawn_boss(int node, const Marker& marker, const Charge& charge) const {
    const auto is_namesake = [&](const Marker& other) {
      return &other != &marker && other.details.name == marker.details.name;
    };
    return !is_stock(marker) && charge.of == StockClass::enemy && charge.thing < 0 &&
           !marker.details.name.empty() && !holds(node, is_namesake);
  }

  StockSite site_for(Site& site) {
    const Room& room = plan_.rooms[site.node];
    StockSite asked{room.id,
                    candidates_of_[site.node],
                    weight_of(site.node),
                    room.role == role::boss || room.role == role::miniboss,
                    room.intensity == 0,
                    claim_of(site.node),
                    graph_.is_room(site.node) && room.role != role::start && room.role != role::shop};
    Random random(seed_, "slots", room.id);
    for (const int place : contents_.markers(site.node)) {
      const Marker* slot = &plan_.markers[place];
      if (slot->rule == purpose_rule && !slot->kind.ends_with(" slot")) continue;
      if (const auto charge = order_.charge_for(*slot); charge && is_danger(charge->of, charge->cost)) {
        asked.standing += charge->cost;
        asked.has_boss =
            asked.has_boss || charge->boss || (asked.great_fight && is_drawn_boss(site.node, *slot, *charge));
      }
      if (!is_slot(*slot) || !random.happens(chance_of_slot(*slot))) continue;
      const auto stands_there = [&](const Marker& other) {
        return other.footprint().contains(slot->at) && !marker_facts(other.kind).flat &&
               other.kind != water_marker;
      };
      if (holds(site.node, stands_there)) continue;
      site.slots.push_back(slot);
      asked.slots.push_back({class_of(slot->kind.substr(0, slot->kind.find(' '))), slot->details.name});
    }
    return asked;
  }

  /// Treasure has the first choice of the floor, and then the dearest.
  std::vector<Marker> laid_out(Site& site, std::vector<StockGroup> groups) {
    std::ranges::stable_sort(groups, std::greater(), [&](const StockGroup& group) {
      const Offer& offer = order_.offers[group.offer];
      return std::tuple(offer.of == StockClass::treasure, offer.of == StockClass::enemy, offer.cost);
    });
    const Room& room = plan_.rooms[site.node];
    Random random(seed_, "tiles", room.id);
    std::vector<Marker> markers;
    markers.reserve(
        std::transform_reduce(groups.begin(), groups.end(), 0, std::plus(), std::mem_fn(&StockGroup::count)));
    bool boss_to_come = room.role == role::boss;
    for (const StockGroup& group : groups) {
      const Offer& offer = order_.offers[group.offer];
      Marker marker = marker_for(offer);
      for (const int slot : group.slots) markers.push_back(in_slot(marker, *site.slots[slot]));
      if (offer.of == StockClass::enemy && std::exchange(boss_to_come, false))
        space_of(site).gather_at_honour();
      if (const int loose = group.count - static_cast<int>(group.slots.size()); loose > 0)
        space_of(site).put(std::move(marker), loose, random, markers);
    }
    return markers;
  }

  const Plan& plan_;
  const StockOrder& order_;
  std::uint64_t seed_;
  RoomGraph graph_;
  std::vector<int> away_;
  int farthest_ = 1;
  RoomContents contents_;
  std::map<RoomWords, std::vector<Candidate>> candidates_;
  std::vector<const std::vector<Candidate>*> candidates_of_;  ///< each room
  std::vector<Site> sites_;
};

}  // namespace

std::vector<std::vector<Marker>> new_stock(const Plan& plan, const std::vector<int>& nodes,
                                           const StockOrder& order, std::uint64_t seed, Stocking how) {
  if (order.offers.empty()) return std::vector<std::vector<Marker>>(nodes.size());
  return Stocker(plan, order, seed).stock(nodes, how);
}

bool reword_stock(Plan& plan, const StockOrder& had, const StockOrder& now) {
  const auto is_shared_alike = [](const Offer& a, const Offer& b) {
    const auto mechanics = [](const StockRow& row) {
      return std::tie(row.name, row.kind, row.weight, row.count, row.rooms, row.guaranteed, row.unique);
    };
    return mechanics(*a.row) == mechanics(*b.row) && a.cost == b.cost;
  };
  if (!std::ranges::equal(had.offers, now.offers, is_shared_alike)) return false;
  const std::vector<Marker> old = transformed(had.offers, marker_for);
  for (Marker& marker : plan.markers) {
    if (marker.rule != stock_rule) continue;
    const auto is_its_row = [&](const Marker& row) {
      return row.details.name == marker.details.name && row.details.note == marker.details.note &&
             std::ranges::is_permutation(in_slot(row, marker).details.properties, marker.details.properties);
    };
    const Marker* row = first_where(old, is_its_row);
    if (row == nullptr) continue;
    const Marker reworded = marker_for(now.offers[row - old.data()]);
    const bool wave_of_slot = row->details.properties != marker.details.properties;
    marker.details = wave_of_slot ? in_slot(reworded, marker).details : reworded.details;
  }
  return true;
}

Chance chance_of_slot(const Marker& slot) {
  const Field* property = property_named(slot, chance_property);
  if (property == nullptr) return {Chance::certain};
  std::string text = property->json;
  std::erase_if(text, [](char c) { return c == '"' || c == '%'; });
  const Amount thousandths = parse_amount(text).value_or(amount_of_one);
  const bool in_percent = thousandths > amount_of_one || has_item(property->json, '%');
  return {static_cast<int>(std::min<Amount>(thousandths * (in_percent ? 10 : 1000), Chance::certain))};
}

}  // namespace warren
