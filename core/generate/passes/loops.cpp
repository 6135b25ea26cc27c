
#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/analyze/rule_tester.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/bins.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/routing/route.hpp"

namespace warren {
namespace {

constexpr int bends_tried = 40;        ///< pairs of rooms, for each loop
constexpr int compared = 12;           ///< shortcuts among which each loop is chosen
constexpr int farthest_measured = 12;  ///< rooms; any way round that is longer counts as this

/// A straight way through the earth, its doors included.
struct Shortcut {
  Id from;
  Id to;
  int side;
  Rect way;
  int saves = 0;  ///< rooms entered on the way round
  int looks = 0;  ///< counts as so many more rooms saved

  [[nodiscard]] int worth() const { return saves + looks; }
};

class LoopDigger {
 public:
  LoopDigger(Draft& draft, const LoopSettings& settings)
      : draft_(draft),
        random_(draft.stream("loops")),
        graph_(draft.plan()),
        width_(std::max(draft.passage(), settings.width)),
        lengths_(settings.lengths),
        prefers_short_(settings.prefers_short) {
    unsurveyed_.reserve(plan().rooms.size());
    for (const Room& room : plan().rooms) {
      if (takes_loop(room)) unsurveyed_.push_back(room.id);
    }
    random_.shuffle(unsurveyed_);
    for (const Rule& rule : draft.context().rules) {
      near_ = std::max(near_, rule.min_distance);
      simple_ = simple_ && rule.path == BossPath::any;
    }
    simple_ = simple_ && !draft.keeps_rooms() && std::ranges::none_of(plan().doors, [](const Door& door) {
                return door.kind == DoorKind::secret || door.one_way;
              });
    const RuleTester tester(graph_);
    broken_ = count_broken_rules(plan(), tester, draft.context().rules);
    take_stock(tester.rooms_away());
  }

  void run(int loops) {
    for (int dug = 0; dug < loops; ++dug) {
      std::erase_if(found_, [&](Shortcut& shortcut) { return !clear(shortcut) || !measure(shortcut); });
      for (;;) {
        survey();
        if (found_.empty()) {
          if (dig_bent()) break;
          return;
        }
        const auto best = std::ranges::max_element(found_, {}, &Shortcut::worth);
        const Shortcut shortcut = *best;
        found_.erase(best);
        if (keeps_rules(shortcut)) {
          lay(shortcut, straight_leg(shortcut.from, shortcut.to, shortcut.way, shortcut.side));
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
  [[nodiscard]] int node(Id room) const { return places_[room]; }
  [[nodiscard]] std::string ends(const Shortcut& shortcut) const {
    return fmt::format("from {} to {}", draft_.mention(shortcut.from), draft_.mention(shortcut.to));
  }

  [[nodiscard]] bool takes_loop(const Room& room) const {
    if (stays_hidden(draft_.pins(), room)) return false;
    if (room.role.empty()) return true;
    const Rule* rule = rule_for(draft_.context().rules, room.role);
    return rule == nullptr || !rule->dead_end;
  }

  void take_stock(std::vector<int> away) {
    zone_ = draft_.zones();
    away_ = std::move(away);
    added_.clear();
    last_added_.assign(plan().rooms.size(), -1);
  }

  /// Whether a shortcut lies too far from the start to affect any rule. Such a shortcut needs no test of the
  /// rules, which keeps large levels with many loops quick.
  [[nodiscard]] bool is_remote(const Shortcut& shortcut) const {
    return simple_ && std::min(away_[node(shortcut.from)], away_[node(shortcut.to)]) >= near_;
  }

  bool keeps_rules(const Shortcut& shortcut) {
    if (is_remote(shortcut)) return true;
    const RoomGraph tried(plan(), std::pair(node(shortcut.from), node(shortcut.to)));
    const RuleTester tester(tried);
    away_if_dug_ = tester.rooms_away();
    return count_broken_rules(plan(), tester, draft_.context().rules) <= broken_;
  }

  bool clear(const Shortcut& shortcut) {
    const Rect floor = between_doors(shortcut.way, shortcut.side);
    return draft_.tiles().vacant(with_side_walls(shortcut.way, shortcut.side)) &&
           draft_.permits(floor.empty() ? shortcut.way : floor);
  }

  /// Sets how long the way round is. False if the shortcut would save nothing, or pass a lock or a secret
  /// door.
  bool measure(Shortcut& shortcut) {
    const int goal = node(shortcut.to);
    const InHand* in_hand = draft_.in_hand();
    if (zone_[node(shortcut.from)] != zone_[goal] ||
        (in_hand != nullptr && in_hand->parted.contains(std::minmax(shortcut.from, shortcut.to))))
      return false;
    if (searched_from_ != node(shortcut.from)) begin_search(node(shortcut.from));
    while (seen_[goal].search != search_ && rings_ < farthest_measured) {
      if (!search_on()) return false;
    }
    shortcut.saves = seen_[goal].search == search_ ? seen_[goal].rooms : farthest_measured;
    return shortcut.saves >= 2;
  }

  void begin_search(int from) {
    searched_from_ = from;
    seen_.resize(plan().rooms.size());
    seen_[from] = {++search_, 0};
    ring_.assign(1, from);
    rings_ = 0;
  }

  /// Reaches the nodes that lie one room farther. False if the search had already reached all that it can.
  bool search_on() {
    next_ring_.clear();
    for (std::size_t done = 0; done < ring_.size();) {  // corridors join the ring on the way
      const int from = ring_[done++];
      const auto enter = [&](int to) {
        if (seen_[to].search == search_) return;
        const bool is_room = to < graph_.size() && graph_.is_room(to);
        seen_[to] = {search_, rings_ + (is_room ? 1 : 0)};
        (is_room ? next_ring_ : ring_).push_back(to);
      };
      for (const RoomGraph::Link link :
           from < graph_.size() ? graph_.links(from) : std::span<const RoomGraph::Link>()) {
        if (link.kind != DoorKind::secret) enter(link.node);
      }
      for (int link = last_added_[from]; link >= 0; link = added_[link].earlier) enter(added_[link].node);
    }
    if (ring_.empty()) return false;
    ring_.swap(next_ring_);
    if (!ring_.empty()) ++rings_;
    return true;
  }

  /// Whether a shortcut from a mouth can be dug. If so, this sets its `looks`.
  bool can_dig(Shortcut& shortcut, Rect mouth, int length) {
    const OwnerGrid& tiles = draft_.tiles();
    const auto [from, to, side] = std::tuple(shortcut.from, shortcut.to, shortcut.side);
    const Point step = directions[side];
    const Rect landing = shifted(mouth, step * (length + 1));
    const auto lies_in = [&](Id room, Rect floor) {
      return all_tiles(floor, [&](Point p) { return tiles.room(p) == room; });
    };
    if (prefers_short_) shortcut.looks -= length / 2;
    for (const auto& [id, threshold] : {std::pair(to, landing), {from, mouth}}) {
      const Room& room = plan().rooms[node(id)];
      if (!draft_.context().planned || room.kind == RoomKind::corridor || draft_.doorways(id) != nullptr)
        continue;
      if (!lies_in(id, with_side_walls(threshold, side))) return false;
      const Point off = middle(threshold) - middle(bounds(room.rects));
      shortcut.looks += (side % 2 == 0 ? off.x : off.y) == 0 ? 3 : 1;
    }
    const int more = draft_.passage() - 1;
    return lies_in(to, enclosing(landing, shifted(landing, step * more))) &&
           (more == 0 || lies_in(from, ahead(mouth, opposite(side), more))) && clear(shortcut) &&
           draft_.takes_door(from, edge(shortcut.way, opposite(side))) &&
           draft_.takes_door(to, edge(shortcut.way, side));
  }

  /// Looks out of the walls of more rooms, until there are enough shortcuts to choose from.
  void survey() {
    const std::size_t enough = draft_.context().planned ? compared / 2 : compared;
    for (; found_.size() < enough && !unsurveyed_.empty(); unsurveyed_.pop_back()) {
      const Room& room = plan().rooms[node(unsurveyed_.back())];
      const bool spares_corners =
          draft_.context().planned && draft_.doorways(room.id) == nullptr && room.kind == RoomKind::room;
      for (const Rect r : room.rects) {
        for (int side = 0; side < 4; ++side) survey_wall(room.id, side, edge(r, side), spares_corners);
      }
    }
  }

  /// From the middle of the wall outward; one shortcut to each room that it faces.
  void survey_wall(Id from, int side, Rect wall, bool spares_corners) {
    const OwnerGrid& tiles = draft_.tiles();
    const Point step = directions[side];
    const int spots = std::max(wall.w, wall.h) - width_ + 1;
    faced_.assign({0, from});
    for (int i = 0; i < (spares_corners && spots > 2 ? spots - 2 : spots); ++i) {
      const Point at = corner(wall) + along_wall(side) * (spots / 2 + (i % 2 == 0 ? i / 2 : -(i + 1) / 2));
      const int length = tiles.steps_to_first(at, side, lengths_.max + 3) - 1;
      // It is one door, or a corridor with a door at each end.
      if (length != 1 && length < lengths_.min + 2) continue;
      const Id to = tiles.room(at + step * (length + 1));
      if (has_item(faced_, to)) continue;
      const Rect mouth = wall_span(at, side, width_);
      Shortcut shortcut{from, to, side, ahead(mouth, side, length)};
      const bool useful = takes_loop(plan().rooms[node(to)]) && measure(shortcut);
      if (useful && !can_dig(shortcut, mouth, length)) continue;
      faced_.push_back(to);
      if (useful) found_.push_back(shortcut);
    }
  }

  /// Digs one shortcut that bends. Near rooms with a long way round between them are tried first.
  bool dig_bent() {
    const Shape boxes = transformed(plan().rooms, [](const Room& room) { return bounds(room.rects); });
    const Bins bins(boxes);
    std::vector<std::pair<int, Shortcut>> pairs;
    for (std::size_t a = 0; a < boxes.size() && pairs.size() < 50 * bends_tried; ++a) {
      for (const int b : bins.overlapping(inflated(boxes[a], lengths_.max + 3))) {
        Shortcut shortcut{plan().rooms[a].id, plan().rooms[b].id};
        if (shortcut.from < shortcut.to && takes_loop(plan().rooms[a]) && takes_loop(plan().rooms[b]) &&
            measure(shortcut))
          pairs.emplace_back(gap_between(boxes[a], boxes[b]) - 2 * shortcut.saves, shortcut);
      }
    }
    std::ranges::stable_sort(pairs, {}, [](const auto& pair) { return pair.first; });
    pairs.resize(std::min<std::size_t>(pairs.size(), bends_tried));
    return std::ranges::any_of(pairs, [&](const auto& pair) {
      const Shortcut& shortcut = pair.second;
      const auto leg =
          keeps_rules(shortcut) ? short_route(draft_, shortcut.from, shortcut.to, lengths_) : std::nullopt;
      if (leg) lay(shortcut, *leg);
      return leg.has_value();
    });
  }

  /// Records a new shortcut without rebuilding `graph_`. Its corridor, if any, is the last node.
  void add_links(const Leg& leg, bool corridor) {
    const auto link = [&](int a, int b) {
      for (const auto& [from, to] : {std::pair(a, b), {b, a}})
        added_.push_back({to, std::exchange(last_added_[from], static_cast<int>(added_.size()))});
    };
    const int from = node(leg.from);
    const int to = node(leg.to);
    if (!corridor) return link(from, to);
    const int middle = static_cast<int>(zone_.size());
    const int zone = zone_[from];
    zone_.push_back(zone);
    away_.push_back(std::min(away_[from], away_[to]));
    last_added_.push_back(-1);
    link(from, middle);
    link(middle, to);
  }

  void lay(const Shortcut& shortcut, const Leg& leg) {
    const Id corridor = draft_.add_leg(leg);
    searched_from_ = -1;
    if (corridor == 0 || corridor == plan().rooms.back().id) {
      if (!is_remote(shortcut)) away_.swap(away_if_dug_);
      add_links(leg, corridor != 0);
    } else {
      // The corridor's id lies below a pin's, so the nodes after it have moved up.
      graph_ = RoomGraph(plan());
      places_ = RoomPlaces(plan().rooms);
      take_stock(graph_.rooms_away(graph_.start()));
    }
    draft_.report([&] {
      return step_at(united(leg.floor, {leg.first_door, leg.last_door}),
                     "A shortcut {} saves a way round of {}{}", ends(shortcut),
                     counted(shortcut.saves, "room"), shortcut.saves == farthest_measured ? " or more" : "");
    });
  }

  Draft& draft_;
  Random random_;
  RoomGraph graph_;
  RoomPlaces places_{plan().rooms};
  int broken_ = 0;
  int width_;
  Range lengths_;
  bool prefers_short_;
  std::vector<Id> unsurveyed_;
  std::vector<Shortcut> found_;
  std::vector<Id> faced_;  ///< by the wall that is being surveyed
  int near_ = 0;           ///< the greatest of the rules' least distances
  bool simple_ = true;     ///< no pins, special doors, or rules about paths
  /// The links that `graph_` lacks. Those of one node are chained, from `last_added_`.
  struct AddedLink {
    int node;
    int earlier;
  };
  std::vector<AddedLink> added_;
  // By node.
  std::vector<int> last_added_;
  std::vector<int> zone_;
  std::vector<int> away_;         ///< exact below `near_`
  std::vector<int> away_if_dug_;  ///< with the shortcut that was last tested against the rules

  // The search for ways round. It goes on where it stopped while shortcuts begin in the same room.
  struct Seen {
    int search = 0;  ///< the last one that reached the node
    int rooms = 0;   ///< entered on the way there
  };
  std::vector<Seen> seen_;
  int search_ = 0;
  int searched_from_ = -1;
  int rings_ = 0;  ///< rooms entered on the way to `ring_`
  std::vector<int> ring_;
  std::vector<int> next_ring_;
};

}  // namespace

std::optional<Leg> short_route(Draft& draft, Id from, Id to, Range lengths) {
  const Plan& plan = draft.plan();
  const Rect goal = bounds(find_item(plan.rooms, to)->rects);
  const int width = draft.passage();
  Rect within = inflated(enclosing(goal, bounds(find_item(plan.rooms, from)->rects)), 2 + width);
  if (const auto& ground = draft.context().bounds) within = intersection(within, inflated(*ground, -1));
  if (const auto& patch = draft.pins().patch) within = intersection(within, patch->area);
  const std::vector<Leg> legs =
      find_route(plan, draft.tiles(),
                 {.from = {from},
                  .ends_at = [&](Id room) { return room == to; },
                  .goal = goal,
                  .within = within,
                  .takes_door = [&](Id room, Rect door) { return draft.takes_door(room, door); },
                  .width = width,
                  .longest = lengths.max});
  if (legs.empty()) return std::nullopt;
  const auto length = area(legs[0].floor) / width;
  return length <= lengths.max && (length == 0 || length >= lengths.min) ? std::optional(legs[0])
                                                                         : std::nullopt;
}

Pass loops_pass(LoopSettings settings) {
  return {Stage::loops, [=](Draft& draft) {
            int loops = settings.count;
            if (draft.in_hand() != nullptr) {
              loops = draft.in_hand()->more;
            } else if (loops > 0 && draft.keeps_rooms()) {
              loops -= RoomGraph(draft.plan()).loops();
            }
            if (loops > 0) LoopDigger(draft, settings).run(loops);
            return std::nullopt;
          }};
}

}  // namespace warren
