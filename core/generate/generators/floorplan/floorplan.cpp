#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <ranges>

#include "core/analyze/graph.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/generate/draft/draft.hpp"
#include "core/generate/lattice/cell_trails.hpp"
#include "core/generate/lattice/cells.hpp"
#include "core/generate/nudges/regrowth.hpp"
#include "core/generate/nudges/work.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/generate/pins/pins.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

/// Up to this many rooms, growth that dies out means a new attempt. Above it, that would hardly ever succeed.
constexpr int small_floor = 16;

Rect grid_cells(const Params& params, const Pins& keep = {}) {
  const int width = value_of<int>(params, "grid_width");
  const int height = value_of<int>(params, "grid_height");
  const Rect grid{-(width / 2), -(height / 2), width, height};
  return keep.rooms.empty() ? grid : ground_for(grid, cells_under(lattice_of(params), floor_bounds(keep)), 1);
}

/// The cells of the context's ground.
Rect ground_cells(const Context& context) {
  return cells_under(context.lattice.value_or(Lattice{}), inflated(context.bounds.value_or(Rect{}), -1));
}

/// Secret rooms aside. The same in every attempt, or the count that succeeds more easily would be the
/// commoner.
int rooms_asked(const Params& params, std::uint64_t seed) {
  const bool extra = Random(seed, "extra room", 0).happens(value_or(params, "extra_room_chance", Chance{}));
  return value_or(params, "rooms", 0) + (extra ? 1 : 0);
}

class Floorplan {
 public:
  explicit Floorplan(Draft& draft)
      : draft_(draft),
        random_(draft.stream("grow")),
        cells_(draft, ground_cells(draft.context())),
        big_(value_of<Chance>(draft.params(), "big_room_chance")) {}

  std::optional<Setback> run() {
    const int rooms = rooms_after_growth();
    draft_.expect(rooms);
    const auto start = cells_.begin(rooms, 105);
    if (!start) return no_cell_for_start();
    if (auto setback = lay_trails(draft_, cells_, rooms, 40)) return setback;
    wanted_ = rooms - count_rooms(draft_.plan());
    gather_sources(*start);

    const bool persistent = rooms > small_floor || !draft_.starts_empty();
    queue_.assign(sources_.begin(), sources_.end());
    while (wanted_ > 0) {
      if (queue_.empty() && !(persistent && (queue_again() || plant()))) {
        return Setback{Cause::growth_stopped,
                       fmt::format("growth stopped at {} of {} rooms", rooms - wanted_, rooms)};
      }
      const Point cell = queue_.front();
      queue_.pop_front();
      for (const int side : {3, 1, 0, 2}) try_neighbour(cell, side);
    }
    cells_.bridge_gaps();
    return std::nullopt;
  }

 private:
  /// Secret rooms come on top of the count, so growth leaves the missing ones to their pass.
  [[nodiscard]] int rooms_after_growth() const {
    if (draft_.in_hand() != nullptr) return count_rooms(draft_.pins()) + draft_.in_hand()->more;
    const int secret = value_of<int>(draft_.params(), "secret_rooms");
    const auto kept_secret = std::ranges::count(draft_.pins().rooms, role::secret, &Room::role);
    return count_rooms(draft_.pins()) +
           draft_.rooms_to_grow(rooms_asked(draft_.params(), draft_.seed()) + secret) -
           std::max(0, secret - static_cast<int>(kept_secret));
  }

  /// Pins and no-build areas can shut growth in. It then goes on elsewhere, and is joined afterwards.
  bool plant() {
    if (draft_.starts_empty() || draft_.in_hand() != nullptr) return false;
    auto cell = cells_.nearest_free(1);
    if (!cell) cell = cells_.nearest_free();
    if (!cell) return false;
    const Id id = cells_.add_room({*cell});
    queue_.push_back(*cell);
    sources_.push_back(*cell);
    --wanted_;
    const Rect floor = cells_.floor(*cell);
    draft_.report(
        [&] { return step_at({floor}, "Growth is shut in, and goes on from room {}", draft_.label(id)); });
    return true;
  }

  void gather_sources(Point start) {
    sources_.push_back(start);
    if (!draft_.keeps_rooms()) return;
    for_each_tile(inflated(cells_.range(), 1), [&](Point cell) {
      if (cell != start && cells_.room(cell) != 0 && !draft_.reserved(cells_.room(cell)))
        sources_.push_back(cell);
    });
    random_.shuffle(sources_);
  }

  [[nodiscard]] bool has_space(Point cell) const { return cells_.free(cell) && cells_.neighbours(cell) <= 1; }

  /// Queues the start again, and after it every other room that can still grow.
  bool queue_again() {
    std::erase_if(sources_, [&](Point cell) {
      return std::ranges::none_of(std::array{0, 1, 2, 3}, [&](int side) {
        return has_space(cell + directions[side]) && cells_.may_grow(cell + directions[side], opposite(side));
      });
    });
    if (sources_.empty()) return false;
    queue_.assign(sources_.begin(), sources_.end());
    draft_.report_idle([&] {
      return Step{StepKind::move,
                  "Growth has died out, so the rooms with space beside them are queued again"};
    });
    return true;
  }

  void try_neighbour(Point from, int side) {
    const Point cell = from + directions[side];
    if (wanted_ == 0 || !cells_.free(cell) || !cells_.may_grow(cell, opposite(side))) return;
    const auto place = [&] {
      return fmt::format("{} of {}", direction_names[side], draft_.mention(cells_.room(from)));
    };
    const bool crowded = !has_space(cell);
    if (crowded || random_.below(2) == 0) {
      draft_.report_idle([&] {
        return Step{StepKind::failure,
                    fmt::format("Cell {}: {}", place(),
                                crowded ? "touches more than one room" : "skipped on a coin flip"),
                    {cells_.floor(cell)}};
      });
      return;
    }
    const std::vector<Point> own = random_.happens(big_) ? big_room(cell) : std::vector{cell};
    const Id id = cells_.add_room(own);
    for (const Point part : own) {
      for (int toward = 0; toward < 4; ++toward) cells_.connect(part, toward);
      queue_.push_back(part);
      sources_.push_back(part);
    }
    --wanted_;
    draft_.report([&] {
      return step_at(find_item(draft_.plan().rooms, id)->rects, "Room {}{} {}", draft_.label(id),
                     own.size() > 1 ? fmt::format(", of {} cells,", own.size()) : "", place());
    });
  }

  /// Two cells, an L or a square that includes the entry cell; just that cell if the shape never fits.
  std::vector<Point> big_room(Point entry) {
    const int form = random_.below(4);
    const int first_turn = random_.below(4);
    for (int turn = first_turn; turn < first_turn + 4; ++turn) {
      const Point a = directions[turn % 4];
      const Point b = turned(a);
      std::vector<Point> own{entry, entry + a};
      if (form >= 2) own.push_back(entry + a + b);
      if (form == 3) own.push_back(entry + b);
      if (cells_.can_merge(own)) return own;
    }
    return {entry};
  }

  Draft& draft_;
  Random random_;
  Cells cells_;
  Chance big_;
  int wanted_ = 0;
  std::vector<Point> sources_;
  std::deque<Point> queue_;
};

struct SecretCell {
  Point cell;
  std::vector<int> sides;  ///< that get a secret door
  int score = 0;
};

/// The best is a cell that touches three rooms or more and no dead end; the score loosens that by degrees.
int secret_score(int rooms, bool beside_dead_end) {
  return rooms == 0 ? 0 : 2 * std::min(3, rooms) + (beside_dead_end ? 0 : 3);
}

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
        stays_hidden(draft.pins(), room) || room.role == role::boss || (rule != nullptr && rule->dead_end);
    if (closed || has_item(joined, node) || !cells.can_connect(cell, side)) continue;
    if (!joined.empty() && zone[node] != zone[joined[0]]) continue;
    joined.push_back(node);
    secret.sides.push_back(side);
  }
  secret.score = secret_score(static_cast<int>(joined.size()), beside_dead_end);
  return secret;
}

/// Adds `secret_rooms` rooms behind secret doors, in free cells that touch as many rooms as possible.
std::optional<Setback> hide_secret_rooms(Draft& draft) {
  const auto kept = static_cast<int>(std::ranges::count(draft.pins().rooms, role::secret, &Room::role));
  const int wanted = draft.in_hand() != nullptr ? kept + draft.in_hand()->more
                                                : value_of<int>(draft.params(), "secret_rooms");
  if (wanted <= kept) return std::nullopt;
  Random random = draft.stream("secrets");
  Cells cells(draft, ground_cells(draft.context()));
  const Rect near = inflated(cells_under(cells.lattice(), floor_bounds(draft.plan())), 1);

  for (int have = kept; have < wanted; ++have) {
    const RoomGraph graph(draft.plan());
    const std::vector<int> zone = draft.zones();
    std::vector<SecretCell> best;
    for_each_tile(near, [&](Point cell) {
      if (!cells.free(cell) ||
          secret_score(cells.neighbours(cell), false) < (best.empty() ? 1 : best[0].score))
        return;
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
      return step_at({cells.floor(chosen.cell)}, "Secret room {} is hidden beside {}", draft.label(id),
                     counted(std::ssize(chosen.sides), "room"));
    });
    cells.bridge_gaps();
  }
  return std::nullopt;
}

bool nudge_floor_rooms(Nudge& nudge) {
  change_room_count(nudge, rooms_asked(nudge.had(), nudge.seed()), rooms_asked(nudge.wanted(), nudge.seed()),
                    false);
  return true;
}

bool nudge_secret_rooms(Nudge& nudge) {
  const auto count = [](const Plan& plan) {
    return static_cast<int>(std::ranges::count(plan.rooms, role::secret, &Room::role));
  };
  const int wanted = nudge.wanted<int>("secret_rooms");
  const int change = count_change(count(nudge.before()), nudge.had<int>("secret_rooms"), wanted);
  const int owed = count_owed(nudge, wanted - count(nudge.before()) - change, count,
                              [](const Params& params) { return value_or(params, "secret_rooms", 0); });
  const int target = count(nudge.before()) + change + owed;
  if (const int missing = std::min(target, wanted) - count(nudge.map()); missing > 0) {
    nudge.hold_all();
    if (std::optional<Plan> hidden = nudge.run({Stage::secrets, Stage::contents, Stage::numbers}, missing))
      nudge.set_map(std::move(*hidden));
    if (count(nudge.map()) < std::min(target - owed, wanted)) {
      nudge.remark("No free cell is left for a secret room.");
    } else if (missing > change + owed) {
      nudge.remark("A secret room had to go, so another is hidden elsewhere.");
    }
  }
  for (const Room& room : std::views::reverse(nudge.before().rooms)) {
    if (change >= 0 || room.role != role::secret || room.pinned || count(nudge.map()) <= target) continue;
    Plan plan = nudge.map();
    remove_parts(plan, {room.id});
    if (nudge.is_no_worse(plan)) nudge.set_map(std::move(plan));
  }
  return true;
}

Passes prepare_floorplan(Context& context) {
  const Params& params = context.params;
  const Lattice lattice = checked_lattice(context);
  const Rect cells = grid_cells(params);
  const Rect bounds = walled_extent(lattice, cells);
  if (std::max(bounds.w, bounds.h) > limits::side) {
    fail_with(
        code::impossible_recipe,
        "The grid spans {} by {} tiles; the limit is {} a side. Lower {}, {}, the cell size or the gaps.",
        bounds.w, bounds.h, limits::side, key_of("grid_width"), key_of("grid_height"));
  }

  const int rooms = value_of<int>(params, "rooms");
  if (rooms > cells.w * cells.h) {
    fail_with(code::impossible_recipe,
              "{} is {}, but a grid of {} by {} has only {} cells. Lower it, or raise {} and {}.",
              key_of("rooms"), rooms, cells.w, cells.h, cells.w * cells.h, key_of("grid_width"),
              key_of("grid_height"));
  }

  const auto in_dead_end = [](std::string_view role, int min_distance, bool required) {
    return Rule{
        .role = std::string(role), .min_distance = min_distance, .dead_end = true, .required = required};
  };
  context.lattice = lattice;
  context.bounds = walled_extent(lattice, grid_cells(params, context.keep));
  context.add_default_rule(in_dead_end(role::boss, 2, rooms > 2));
  context.add_default_rule(in_dead_end(role::treasure, 0, false));
  context.add_default_rule(in_dead_end(role::shop, 0, false));
  const int most = rooms + (value_of<Chance>(params, "extra_room_chance").millionths > 0 ? 1 : 0);
  return {{Stage::grow, [](Draft& draft) { return Floorplan(draft).run(); }},
          join_pass(),
          roles_pass(context, most, key_of("rooms"), BossChoice::last_fitting),
          locks_pass(),
          {Stage::secrets, hide_secret_rooms},
          lock_variety_pass(),
          verify_pass()};
}

std::vector<Param> declare_floorplan() {
  const auto grid = [](const char* key, const char* label, int initial) {
    return number_param(key, label, "The size of the floor in cells. The start is near its middle.", initial,
                        {.limits = {1, 256}, .slider_max = 32});
  };
  std::vector<Param> params;
  add_group(
      params, "Rooms",
      {nudging(number_param("rooms", "Rooms", "How many rooms the floor has, secret rooms aside.", 13,
                            {.limits = {1, limits::lattice_rooms}, .slider_max = 40})),
       nudging(chance_param("extra_room_chance", "Chance of one more",
                            "The chance that the floor has one room more than asked for.", 0)),
       chance_param("big_room_chance", "Big rooms",
                    "The chance that a room takes two cells, an L of three or a square of four. These "
                    "can close loops.",
                    12),
       nudging(number_param("secret_rooms", "Secret rooms",
                            "Rooms behind secret doors, in free cells that touch as many rooms as possible.",
                            1, {.limits = {0, 100}, .slider_max = 5}))});
  add_group(params, "Grid", {grid("grid_width", "Grid columns", 9), grid("grid_height", "Grid rows", 8)});
  add_group(params, "Cells", lattice_params(13, 7));
  return with_shared_params(
      std::move(params),
      {"boss.min_distance=2", "boss.dead_end=on", "treasure.dead_end=on", "shop.dead_end=on"}, Loops::never);
}

std::vector<Preset> presets() {
  std::vector<Preset> all{
      {"default", "A floor with a boss, a treasure room, a shop and a secret room, some rooms of them big."},
      {"classic",
       "Eight rooms of one cell each, and a secret room.",
       {"rooms=8", "big_room_chance=0", "rules=none"}}};
  for (int level = 1; level <= 6; ++level) {
    const int rooms = 5 + 26 * level / 10;
    all.push_back({fmt::format("level-{}", level),
                   fmt::format("{} or {} rooms of one cell each.", rooms, rooms + 1),
                   {fmt::format("rooms={}", rooms), "extra_room_chance=0.5", "big_room_chance=0"}});
  }
  all.push_back(furnished_preset(25, {"cell_width=9"}));
  all.push_back(templates_preset(55, {"cell_width=9", "big_room_chance=0"}));
  return all;
}

}  // namespace

const Generator& floorplan_generator() {
  static const Generator generator{
      "floorplan",
      "Floor plan",
      "Floors in the manner of The Binding of Isaac, grown breadth first on a grid.",
      declare_floorplan(),
      presets(),
      prepare_floorplan,
      // Locks come last, to lay again any key whose room has gone.
      {nudge_floor_rooms, nudge_rules, nudge_secret_rooms, nudge_locks},
      {"rooms", "secret_rooms", "locks", "big_room_chance", "cell_width", "cell_height"}};
  return generator;
}

}  // namespace warren
