#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/analyze/rule_tester.hpp"
#include "core/base/text.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

constexpr Range usual_lengths{1, 12};  ///< of a shortcut's corridor
constexpr int compared = 12;           ///< shortcuts among which each loop is chosen
constexpr int farthest_measured = 12;  ///< rooms; any way round that is longer counts as this

/// A straight way through the earth, its doors included.
struct Shortcut {
  Id from;
  Id to;
  int side;
  Rect way;
  int saves = 0;  ///< rooms entered on the way round
};

class LoopDigger {
 public:
  explicit LoopDigger(Draft& draft)
      : draft_(draft),
        random_(draft.stream("loops")),
        graph_(draft.plan()),
        width_(value_or(draft.params(), "corridor_width", 1)),
        lengths_(value_or(draft.params(), "loops_obey_length", false)
                     ? value_of<Range>(draft.params(), "corridor_length")
                     : usual_lengths) {
    for (const Room& room : plan().rooms) {
      if (takes_loop(room)) unsurveyed_.push_back(room.id);
    }
    random_.shuffle(unsurveyed_);
  }

  void run(int loops) {
    const std::size_t broken = broken_rules(plan(), graph_, draft_.context().rules).size();
    for (int dug = 0; dug < loops; ++dug, graph_ = RoomGraph(plan())) {
      zone_ = graph_.parts(true);
      std::erase_if(found_, [&](Shortcut& shortcut) { return !clear(shortcut) || !measure(shortcut); });
      for (;;) {
        survey();
        if (found_.empty()) return;
        const auto best = std::ranges::max_element(found_, {}, &Shortcut::saves);
        const Shortcut shortcut = *best;
        found_.erase(best);
        const RoomGraph tried(plan(), std::pair(node(shortcut.from), node(shortcut.to)));
        if (broken_rules(plan(), tried, draft_.context().rules).size() <= broken) {
          dig(shortcut);
          break;
        }
        draft_.report_idle([&] {
          return Step{
              StepKind::failure, "Shortcut " + ends(shortcut) + ": would break a room rule", {shortcut.way}};
        });
      }
    }
  }

 private:
  [[nodiscard]] const Plan& plan() const { return draft_.plan(); }
  [[nodiscard]] int node(Id room) const { return index_of(plan().rooms, room); }
  [[nodiscard]] std::string ends(const Shortcut& shortcut) const {
    return fmt::format("from {} to {}", draft_.mention(shortcut.from), draft_.mention(shortcut.to));
  }

  [[nodiscard]] bool takes_loop(const Room& room) const {
    if (room.role.empty()) return true;
    const Rule* rule = rule_for(draft_.context().rules, room.role);
    return room.role != role::secret && (rule == nullptr || !rule->dead_end);
  }

  static Rect floor_of(const Shortcut& shortcut) {
    const Point step = directions[shortcut.side];
    return intersection(shifted(shortcut.way, step), shifted(shortcut.way, step * -1));
  }

  bool clear(const Shortcut& shortcut) {
    const Point aside = turned(directions[shortcut.side]);
    const Rect floor = floor_of(shortcut);
    return draft_.tiles().vacant(
               enclosing(shifted(shortcut.way, aside), shifted(shortcut.way, aside * -1))) &&
           draft_.permits(floor.empty() ? shortcut.way : floor);
  }

  /// Sets how long the way round is. False if the shortcut would save nothing, or pass a lock or a secret
  /// door.
  bool measure(Shortcut& shortcut) {
    const int goal = node(shortcut.to);
    if (zone_[node(shortcut.from)] != zone_[goal]) return false;
    seen_.resize(graph_.size());
    std::vector<int> ring{node(shortcut.from)};
    seen_[ring[0]] = ++search_;
    for (shortcut.saves = 0; shortcut.saves < farthest_measured; ++shortcut.saves) {
      std::vector<int> next;
      for (std::size_t i = 0; i < ring.size(); ++i) {
        if (ring[i] == goal) return shortcut.saves >= 2;
        for (const RoomGraph::Link link : graph_.links(ring[i])) {
          if (link.kind == DoorKind::secret || std::exchange(seen_[link.node], search_) == search_) continue;
          (graph_.is_room(link.node) ? next : ring).push_back(link.node);
        }
      }
      if (next.empty()) return false;
      ring = std::move(next);
    }
    return true;
  }

  std::optional<Shortcut> look(Id from, int side, Rect mouth) {
    const OwnerGrid& tiles = draft_.tiles();
    const Point step = directions[side];
    int length = 0;
    while (length < lengths_.max + 2 && tiles.vacant(shifted(mouth, step * (length + 1)))) ++length;
    const Rect landing = shifted(mouth, step * (length + 1));
    const Room* to = find_item(plan().rooms, tiles.room(corner(landing)));
    // It is one door, or a corridor with a door at each end.
    if ((length != 1 && length < lengths_.min + 2) || to == nullptr || to->id == from || !takes_loop(*to))
      return std::nullopt;
    bool flush = true;
    for_each_tile(landing, [&](Point p) { flush = flush && tiles.room(p) == to->id; });
    const Shortcut shortcut{from, to->id, side,
                            enclosing(shifted(mouth, step), shifted(mouth, step * length))};
    const bool at_spots = draft_.takes_door(from, edge(shortcut.way, opposite(side))) &&
                          draft_.takes_door(to->id, edge(shortcut.way, side));
    return flush && at_spots && clear(shortcut) ? std::optional(shortcut) : std::nullopt;
  }

  /// Looks out of the walls of more rooms, until there are enough shortcuts to choose from.
  void survey() {
    for (; found_.size() < compared && !unsurveyed_.empty(); unsurveyed_.pop_back()) {
      const Room& room = *find_item(plan().rooms, unsurveyed_.back());
      for (const Rect r : room.rects) {
        for (int side = 0; side < 4; ++side) survey_wall(room.id, side, edge(r, side));
      }
    }
  }

  /// From the middle of the wall outward; one shortcut to each room that it faces.
  void survey_wall(Id from, int side, Rect wall) {
    const int spots = std::max(wall.w, wall.h) - width_ + 1;
    std::vector<Id> faced;
    for (int i = 0; i < spots; ++i) {
      const int offset = spots / 2 + (i % 2 == 0 ? i / 2 : -(i + 1) / 2);
      const Rect mouth =
          side % 2 == 0 ? Rect{wall.x + offset, wall.y, width_, 1} : Rect{wall.x, wall.y + offset, 1, width_};
      if (!wall.contains(mouth)) continue;
      auto shortcut = look(from, side, mouth);
      if (!shortcut || std::ranges::count(faced, shortcut->to) > 0) continue;
      faced.push_back(shortcut->to);
      if (measure(*shortcut)) found_.push_back(*shortcut);
    }
  }

  void dig(const Shortcut& shortcut) {
    const auto door = [&](int side, Id a, Id b) {
      const bool corridors = plan().rooms[node(a)].kind == RoomKind::corridor &&
                             plan().rooms[node(b)].kind == RoomKind::corridor;
      draft_.add_door(corridors ? DoorKind::open : DoorKind::door, edge(shortcut.way, side), a, b);
    };
    Id near = shortcut.from;
    if (const Rect floor = floor_of(shortcut); !floor.empty()) {
      near = draft_.add_room(RoomKind::corridor, {floor});
      door(opposite(shortcut.side), shortcut.from, near);
    }
    door(shortcut.side, near, shortcut.to);
    draft_.report([&] {
      return Step{.text = fmt::format("A shortcut {} saves a way round of {}{}", ends(shortcut),
                                      counted(shortcut.saves, "room"),
                                      shortcut.saves == farthest_measured ? " or more" : ""),
                  .area = {shortcut.way}};
    });
  }

  Draft& draft_;
  Random random_;
  RoomGraph graph_;
  int width_;
  Range lengths_;
  std::vector<Id> unsurveyed_;
  std::vector<Shortcut> found_;
  std::vector<int> zone_;
  std::vector<int> seen_;  ///< the last search that reached each node
  int search_ = 0;
};

std::optional<Setback> dig_loops(Draft& draft) {
  int loops = value_or(draft.params(), "loops", 0);
  if (loops > 0 && !draft.keep().rooms.empty()) loops -= measure(Layout{draft.plan()}).loops;
  if (loops > 0) LoopDigger(draft).run(loops);
  return std::nullopt;
}

}  // namespace

const Pass loops_pass{Stage::loops, dig_loops};

}  // namespace warren
