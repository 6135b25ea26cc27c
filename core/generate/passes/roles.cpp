#include <fmt/format.h>

#include <algorithm>

#include "core/analyze/rule_tester.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/generate/passes/role_sizes.hpp"
#include "core/generate/passes/templates.hpp"
#include "core/generate/refusals/refusals.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

class RoleAssigner {
 public:
  RoleAssigner(Draft& draft, BossChoice boss)
      : draft_(draft), boss_(boss), graph_(draft.plan()), tester_(graph_) {}

  std::optional<Setback> run() {
    std::vector<std::pair<std::size_t, const Rule*>> waiting;
    for (const Rule& rule : draft_.context().rules) {
      if (rule.count_for(draft_.seed()) == 0) continue;
      if (rule.role != role::boss) {
        waiting.emplace_back(candidates(rule).size(), &rule);
      } else if (std::optional<Setback> setback = assign_role(rule)) {
        return setback;
      }
    }
    // Rules with few candidates go first, so that a role that could go anywhere does not take their only
    // room.
    std::ranges::stable_sort(
        waiting, {}, [](const auto& entry) { return std::pair(!entry.second->required, entry.first); });
    for (const auto& [choices, rule] : waiting) {
      if (std::optional<Setback> setback = assign_role(*rule)) return setback;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] const Room& room(int node) const { return draft_.plan().rooms[node]; }
  [[nodiscard]] bool is_new_room(int node) const {
    return graph_.is_room(node) && !draft_.kept(room(node).id);
  }

  [[nodiscard]] std::vector<int> candidates(const Rule& rule) const {
    // A room on the way to the boss has a way on, so its lock goes on the way in.
    const bool passed_through = rule.path == BossPath::on && rule.role != role::boss;
    const bool one_door = rule.role == role::secret || (rule.locked && !passed_through);
    std::vector<int> nodes;
    for (int node = 0; node < graph_.size(); ++node) {
      if (!is_new_room(node) || !room(node).role.empty() || !tester_.fits(rule, node)) continue;
      if (one_door && graph_.links(node).size() != 1) continue;
      if (rule.role != role::secret || may_hide(way_in(node))) nodes.push_back(node);
    }
    return nodes;
  }

  /// Templates have their own sizes, and a nudge moves no wall for a role.
  [[nodiscard]] bool sizes_rooms() const {
    return draft_.context().planned && draft_.in_hand() == nullptr && draft_.context().stamps.empty();
  }
  /// Null if a room has several doors.
  [[nodiscard]] const Door* only_door(int node) const {
    const auto links = graph_.links(node);
    return links.size() == 1 ? find_item(draft_.plan().doors, door_ids_[links[0].door]) : nullptr;
  }

  /// Makes a hall of one of the farthest candidates, and moves it to the front. Returns false if none has the
  /// space and the attempt should be given up. After a few attempts, the boss does without a hall.
  bool bring_hall_first(std::vector<int>& nodes) {
    constexpr int most_restarts = 6;
    const std::vector<int>& away = tester_.rooms_away();
    for (auto node = nodes.begin(); node != nodes.end() && away[*node] + 1 >= away[nodes[0]]; ++node) {
      const Door* door = only_door(*node);
      if (door == nullptr || !make_hall(draft_, room(*node).id, *door)) continue;
      std::rotate(nodes.begin(), node, node + 1);
      return true;
    }
    return draft_.shortfall || draft_.pins().patch ||
           draft_.attempt() > std::min(most_restarts, draft_.context().attempts / 2);
  }

  /// Puts the candidates in order of preference.
  void rank(const Rule& rule, std::vector<int>& nodes) const {
    if (rule.role != role::boss) {
      draft_.stream("role " + rule.role).shuffle(nodes);
      if (sizes_rooms() && is_closet_role(rule.role))
        std::ranges::stable_sort(nodes, {}, [&](int node) { return area(room(node).rects); });
      return;
    }
    std::ranges::reverse(nodes);
    if (boss_ == BossChoice::farthest) {
      std::ranges::stable_sort(nodes, std::greater{}, [&](int node) { return tester_.rooms_away()[node]; });
    } else if (boss_ == BossChoice::last && !nodes.empty()) {
      for (int later = nodes[0] + 1; later < graph_.size(); ++later) {
        if (is_new_room(later)) return nodes.clear();
      }
    }
  }

  /// Reshapes the best rooms that the role's templates fit, and moves them to the front. Returns false if no
  /// template fits and the attempt should be given up. After enough attempts, the room stays plain instead.
  bool bring_templates_first(const Rule& rule, std::vector<int>& nodes, int wanted) {
    constexpr int most_restarts = 50;
    if (draft_.in_hand() != nullptr || !has_templates_for(draft_, rule.role)) return true;
    auto front = nodes.begin();
    for (auto node = nodes.begin(); node != nodes.end() && front - nodes.begin() < wanted; ++node) {
      if (reshape_for_role(draft_, room(*node).id, rule.role)) std::rotate(front++, node, node + 1);
    }
    return front != nodes.begin() || !rule.required ||
           draft_.attempt() >= std::min(most_restarts, draft_.context().attempts / 2);
  }

  std::optional<Setback> assign_role(const Rule& rule) {
    int missing =
        rule.count - static_cast<int>(std::ranges::count_if(
                         draft_.plan().rooms, [&](const Room& each) { return rule.names(each.role); }));
    std::vector<int> nodes = candidates(rule);
    rank(rule, nodes);
    if (missing > 0 && !nodes.empty() && !bring_templates_first(rule, nodes, missing)) {
      return Setback{Cause::template_does_not_fit,
                     fmt::format("no room had the doors and the space for a {} template", rule.role),
                     rule.role};
    }
    if (missing > 0 && !nodes.empty() && rule.role == role::boss && sizes_rooms() && !bring_hall_first(nodes))
      return Setback{Cause::too_few_rooms_fit, "no far room had the space for the boss's hall", rule.role};
    int nearest = -1;
    for (const int node : nodes) {
      if (missing <= 0) break;
      if (rule.role == role::exit && !add_stairs(room(node))) continue;
      give(rule, node, std::ssize(nodes));
      --missing;
      const auto& away = tester_.rooms_away();
      if (nearest < 0 || std::pair(away[node], node) < std::pair(away[nearest], nearest)) nearest = node;
    }
    if (rule.role == role::boss && nearest >= 0 && graph_.bosses().empty()) tester_.set_boss(nearest);
    if (missing <= 0 || !rule.required) return std::nullopt;
    if (rule.path == BossPath::on && rule.role != role::boss &&
        room_with_role(draft_.plan(), role::boss) == nullptr) {
      return Setback{
          Cause::no_boss_for_path,
          fmt::format("{} asks for the path to the boss, and the level has no boss", rule_key(rule)),
          rule.role};
    }
    const std::string place = rule.restricts_place() ? " (" + place_text(rule) + ")" : "";
    const bool last_only = rule.role == role::boss && boss_ == BossChoice::last;
    return Setback{Cause::too_few_rooms_fit,
                   fmt::format("{} {}{}", last_only ? "the last room did not fit" : "too few rooms fit",
                               rule_key(rule), place),
                   rule.role};
  }

  [[nodiscard]] std::string reason(const Rule& rule, std::ptrdiff_t choices) const {
    if (choices == 1) return "it is the only one that fits the rule";
    const char* how = sizes_rooms() && is_closet_role(rule.role) ? "the smallest of"
                      : rule.role != role::boss                  ? "drawn by lot from"
                      : sizes_rooms()                            ? "among the farthest of"
                      : boss_ == BossChoice::farthest            ? "the farthest of"
                                                                 : "the last made of";
    return fmt::format("{} the {} that fit the rule", how, choices);
  }

  void give(const Rule& rule, int node, std::ptrdiff_t choices) {
    draft_.change_room(room(node).id, [&](Room& chosen) { chosen.role = rule.role; });
    if (rule.role == role::secret) hide(node);
    if (const Door* door = sizes_rooms() && is_closet_role(rule.role) ? only_door(node) : nullptr)
      make_closet(draft_, room(node).id, *door);
    draft_.report([&] {
      return step_at(room(node).rects, "Room {}, {} from the start, gets the role {}: {}",
                     draft_.label(room(node).id), counted(tester_.rooms_away()[node], "room"), rule.role,
                     reason(rule, choices));
    });
  }

  /// The door into a dead end, at the far end of any corridor that leads only there.
  [[nodiscard]] const Door& way_in(int node) const {
    RoomGraph::Link way = graph_.links(node)[0];
    while (!graph_.is_room(way.node) && graph_.links(way.node).size() == 2 &&
           !draft_.kept(room(way.node).id)) {
      const auto links = graph_.links(way.node);
      way = links[0].door == way.door ? links[1] : links[0];
    }
    return *find_item(draft_.plan().doors, door_ids_[way.door]);
  }

  static bool may_hide(const Door& door) { return !needs_key(door.kind) && door.kind != DoorKind::exit; }

  void hide(int node) {
    Door door = way_in(node);
    door.kind = DoorKind::secret;
    draft_.put(std::move(door));
  }

  /// Puts the exit's stairs in the middle of a wall that has only earth behind it.
  bool add_stairs(const Room& room) {
    const auto* spots = draft_.doorways(room.id);
    const int width = draft_.passage();
    std::vector<std::pair<Rect, int>> places;  // each with its side
    const auto add_walls = [&](Rect floor) {
      for (int side = 0; side < 4; ++side) places.emplace_back(middle_door(floor, side, width), side);
    };
    if (spots == nullptr) {
      add_walls(largest_rect(room.rects));
    } else {
      for (const Doorway spot : *spots) places.emplace_back(door_on(*spots, spot, width), spot.side);
    }
    draft_.stream("stairs").shuffle(places);
    // On a finished map the room may be carved already, and have no long straight wall.
    for (const Rect part : spots == nullptr && draft_.in_hand() != nullptr ? room.rects : Shape()) {
      if (std::min(part.w, part.h) >= width) add_walls(part);
    }
    for (const auto& [door, side] : places) {
      if (!draft_.tiles().vacant(inflated(ahead(door, side), 1))) continue;
      draft_.add_door(DoorKind::exit, door, room.id, 0);

      return true;
    }
    return false;
  }

  Draft& draft_;
  BossChoice boss_;
  RoomGraph graph_;
  RuleTester tester_;
  /// The doors that the graph was built from, before any stairs were added.
  std::vector<Id> door_ids_ = transformed(draft_.plan().doors, &Door::id);
};

}  // namespace

Pass roles_pass(const Context& context, int most_rooms, const std::string& rooms_name, BossChoice boss) {
  require_possible_rules(context, most_rooms, rooms_name);
  return {Stage::roles, [=](Draft& draft) {
            return draft.context().rules.empty() ? std::nullopt : RoleAssigner(draft, boss).run();
          }};
}

}  // namespace warren
