#include "ui/state/session/zones.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string_view>
#include <tuple>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/looks.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/things.hpp"

namespace warren::ui {
namespace {

bool look_alike(Color a, Color b) {
  return std::hypot(channel(a, 0) - channel(b, 0), channel(a, 1) - channel(b, 1),
                    channel(a, 2) - channel(b, 2)) < 0.25F;
}

std::vector<Color> zone_colors(const Layout& layout, const UnlockOrder& order) {
  std::vector<Color> colors =
      transformed(order.opened, [&](int door) { return lock_color(layout.doors[door].needs); });
  std::map<Color, int> uses;
  for (const Color color : colors) ++uses[color];
  std::vector<Color> spare{rgb(0xF2CE1B), rgb(0x3FB457), rgb(0xEE5A52), rgb(0x4F6FF0),
                           rgb(0x19C2B0), rgb(0xF58A1F), rgb(0xEE6FC0), rgb(0x9A62E0)};
  std::ranges::stable_partition(spare, [&](Color color) {
    return std::ranges::none_of(
        uses, [&](const auto& use) { return use.second == 1 && look_alike(use.first, color); });
  });
  std::size_t next = 0;
  for (Color& color : colors) {
    if (uses[color] > 1) color = spare[next++ % spare.size()];
  }
  return colors;
}

std::vector<KeyLine> key_lines(const Layout& layout, const UnlockOrder& order) {
  constexpr std::size_t most_lines = 400;
  const std::vector<int> homes = marker_nodes(layout);
  std::map<std::string_view, std::vector<int>> givers;
  for (int marker = 0; marker < std::ssize(layout.markers); ++marker) {
    if (!layout.markers[marker].gives.empty()) givers[layout.markers[marker].gives].push_back(marker);
  }
  // The locks that open no new zone come last.
  std::vector<int> locks = order.opened;
  const std::set<int> opened(locks.begin(), locks.end());
  for (int door = 0; door < std::ssize(layout.doors); ++door) {
    if (!layout.doors[door].needs.empty() && !opened.contains(door)) locks.push_back(door);
  }

  std::vector<KeyLine> lines;
  std::set<int> spent;
  for (int turn = 0; turn < std::ssize(locks) && lines.size() < most_lines; ++turn) {
    const Door& lock = layout.doors[locks[turn]];
    const auto drawbacks = [&](int marker) {
      const int wave = homes[marker] < 0 ? UnlockOrder::never : order.wave[homes[marker]];
      return std::tuple(wave < 0 || wave > turn, spent.contains(marker),
                        manhattan(layout.markers[marker].at, lock.at));
    };
    for (const auto& [thing, count] : counts_of(lock.needs)) {
      const auto found = givers.find(thing);
      if (found == givers.end()) continue;
      std::vector<int> left = found->second;
      for (int taken = 0; taken < count && !left.empty(); ++taken) {
        const int best = std::ranges::min(left, {}, drawbacks);
        std::erase(left, best);
        lines.push_back({best, locks[turn]});
        if (has_item(layout.used_up, thing)) spent.insert(best);
      }
    }
  }
  return lines;
}

}  // namespace

Zones zones_of(const Layout& layout, const UnlockOrder& order) {
  return {zone_colors(layout, order), key_lines(layout, order)};
}

}  // namespace warren::ui
