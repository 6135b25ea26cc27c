#include "core/solver/puzzle.hpp"
#include "core/base/lists.hpp"

#include <algorithm>
#include <utility>

namespace warren {

int Puzzle::thing(const std::string& name) {
  const auto [entry, is_new] = numbers_.try_emplace(name, static_cast<int>(names.size()));
  if (is_new) {
    names.push_back(name);
    used_up.push_back(false);
  }
  return entry->second;
}

std::vector<Puzzle::Need> Puzzle::needs(const Things& things, bool is_lock) {
  if (things.empty()) return is_lock ? std::vector<Need>{{thing(""), 1}} : std::vector<Need>();
  std::map<int, int> counts;
  for (const std::string& name : things) ++counts[thing(name)];
  std::vector<Need> all;
  all.reserve(counts.size());
  for (const auto& [number, count] : counts) all.push_back({number, count});
  return all;
}

void Puzzle::add_stairs(Way there, const Way* back) {
  there.stairs = true;
  there.one_way = back == nullptr || !there.needs.empty() || !back->needs.empty();
  there.secret = there.secret || (!there.one_way && back->secret);
  const bool apart = back != nullptr && there.one_way;
  ways.push_back(std::move(there));
  if (apart) add_stairs(*back, nullptr);
}

bool Puzzle::spends(const Way& way) const {
  return std::ranges::any_of(way.needs, [&](Need need) { return used_up[need.thing]; });
}

std::vector<std::vector<Arc>> arcs_of(const Puzzle& puzzle) {
  std::vector<std::vector<Arc>> arcs(puzzle.places);
  for (int number = 0; number < std::ssize(puzzle.ways); ++number) {
    const Puzzle::Way& way = puzzle.ways[number];
    arcs[way.from].push_back({number, way.to, false});
    if (!way.one_way || way.shortcut) arcs[way.to].push_back({number, way.from, true});
  }
  return arcs;
}

bool order_matters(const Puzzle& puzzle) {
  return std::ranges::any_of(puzzle.ways, [&](const Puzzle::Way& way) {
    return (way.one_way && !way.shortcut) || puzzle.spends(way);
  });
}

bool stays_shut(const Puzzle::Way& way, const std::vector<bool>& reached) {
  return !way.needs.empty() && reached[way.from] != reached[way.to] && (reached[way.from] || !way.one_way);
}

bool meets(const std::vector<int>& held, const std::vector<Puzzle::Need>& needs) {
  return std::ranges::all_of(needs, [&](Puzzle::Need need) { return held[need.thing] >= need.count; });
}

std::vector<int> held_at_start(const Puzzle& puzzle) {
  std::vector<int> held(puzzle.names.size());
  for (const int thing : puzzle.brought) ++held[thing];
  return held;
}

std::vector<bool> UnlockOrder::reached() const {
  return transformed(wave, [](int number) { return number != never; });
}

UnlockOrder unlock_order(const Puzzle& puzzle) {
  UnlockOrder order{std::vector<int>(puzzle.places, UnlockOrder::never), {}};
  if (puzzle.start < 0) return order;
  const std::vector<std::vector<Arc>> arcs = arcs_of(puzzle);
  std::multimap<int, int> gifts;
  for (const Puzzle::Gift gift : puzzle.gifts) gifts.emplace(gift.place, gift.thing);
  std::vector<int> held = held_at_start(puzzle);
  std::vector<std::vector<Arc>> waiting(held.size());  // locks, by a thing that they lack
  std::vector<Arc> ready{{-1, puzzle.start, false}};
  const auto try_lock = [&](Arc lock) {
    for (const Puzzle::Need need : puzzle.ways[lock.way].needs) {
      if (held[need.thing] < need.count) return waiting[need.thing].push_back(lock);
    }
    ready.push_back(lock);
  };
  std::vector<int> stack;
  const auto reach = [&](int place) {
    order.wave[place] = static_cast<int>(order.opened.size());
    stack.push_back(place);
    for (auto [gift, end] = gifts.equal_range(place); gift != end; ++gift) {
      ++held[gift->second];
      std::ranges::for_each(std::exchange(waiting[gift->second], {}), try_lock);
    }
  };
  for (std::size_t next = 0; next < ready.size();) {
    const Arc entrance = ready[next++];
    if (order.wave[entrance.to] >= 0) continue;
    if (entrance.way >= 0) order.opened.push_back(entrance.way);
    for (reach(entrance.to); !stack.empty();) {
      const int place = stack.back();
      stack.pop_back();
      for (const Arc arc : arcs[place]) {
        const Puzzle::Way& way = puzzle.ways[arc.way];
        if (order.wave[arc.to] >= 0 || (arc.backward && way.one_way)) continue;
        way.needs.empty() ? reach(arc.to) : try_lock(arc);
      }
    }
  }
  return order;
}

}  // namespace warren
