#include "core/analyze/play_problems.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include <fmt/format.h>

#include "core/analyze/numbers.hpp"
#include "core/analyze/play_text.hpp"
#include "core/analyze/shut_locks.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

class PlayChecker {
 public:
  explicit PlayChecker(const LevelPuzzle& puzzle) : puzzle_(puzzle), supply_(held_at_start(puzzle)) {
    for (const LevelPuzzle::Floor& floor : puzzle.floors) numbers_.emplace_back(*floor.plan);
    for (const Puzzle::Gift gift : puzzle.gifts) ++supply_[gift.thing];
  }

  std::vector<FloorProblem> run() {
    const std::optional<std::vector<bool>> exact = places_in_reach(puzzle_);
    const std::vector<bool> reached = exact ? *exact : unlock_order(puzzle_).reached();
    const std::vector<ShutLock> blamed = locks_to_blame(puzzle_, reached);
    for (const LevelPuzzle::Floor& floor : puzzle_.floors) check_reach(floor, reached, blamed);
    for (const ShutLock& lock : blamed) {
      const Puzzle::Way& way = puzzle_.ways[lock.way];
      report_lock(never_given(way).empty() ? "key_behind_lock" : "lock_without_key", way, fault_of(lock));
    }
    const WalkedRound walked_round = locks_walked_round(puzzle_);
    for (int number = 0; number < std::ssize(puzzle_.ways); ++number) {
      const Puzzle::Way& way = puzzle_.ways[number];
      if (way.needs.empty() || stays_shut(way, reached)) continue;
      if (!never_given(way).empty()) {
        report_lock("lock_without_key", way, fault_of({number}));
      } else if (std::ranges::binary_search(walked_round.locks, number)) {
        report_lock("lock_bypassed", way,
                    "can be walked round without " + things_text(things_of(puzzle_, way.needs)));
      }
    }
    check_kept_keys();
    const Verdict verdict = judge(puzzle_);
    if (verdict == Verdict::strands) report_trap(puzzle_, "trap", Severity::error);
    const Verdict way_out = verdict == Verdict::safe ? check_way_out() : verdict;
    if (!exact || !walked_round.complete || way_out == Verdict::unknown) {
      problems_.push_back(
          {puzzle_.floors[0].number,
           {"not_proved", Severity::warning,
            "The level is not proved: it has too many orders of play to try, so a player might get "
            "stuck. Use fewer locks that use things up, or fewer one-way doors."}});
    }
    return std::move(problems_);
  }

  [[nodiscard]] std::string fault_of(const ShutLock& shut) const {
    const Puzzle::Way& lock = puzzle_.ways[shut.way];
    const Things lacking = never_given(lock);
    if (has_item(lacking, "")) return "has no key tied to it";
    if (!lacking.empty()) {
      const bool some = supply_[place_with(puzzle_.names, lacking[0])] > 0;
      return fmt::format("needs {}{}, which nothing gives", things_text(lacking), some ? " more" : "");
    }
    if (shut.behind)
      return fmt::format("cannot be opened: the {} lies behind this same lock, in {}",
                         puzzle_.names[shut.behind->thing], name_of(shut.behind->place, lock.from));
    return fmt::format("cannot be opened: no player can get there with {}",
                       things_text(things_of(puzzle_, lock.needs)));
  }

  [[nodiscard]] std::string lock_sentence(const Puzzle::Way& lock, const std::string& fault) const {
    return lock.stairs ? fmt::format("The lock on the stairs in {} {}.", name_of(lock.from, lock.from), fault)
                       : fmt::format("The lock between {} and {} {}.", name_of(lock.from, lock.from),
                                     name_of(lock.to, lock.from), fault);
  }

 private:
  /// It names the floor too, if that is not the floor of `seen_from`.
  [[nodiscard]] std::string name_of(int place, int seen_from) const {
    const LevelPuzzle::Floor& floor = puzzle_.floor_of(place);
    const std::string room = numbers_[&floor - puzzle_.floors.data()].mention(puzzle_.room_of(place).id);
    return &floor == &puzzle_.floor_of(seen_from) ? room
                                                  : fmt::format("{} of floor {}", room, floor.number + 1);
  }

  [[nodiscard]] Things never_given(const Puzzle::Way& lock) const {
    return things_of(puzzle_, transformed(lock.needs, [&](Puzzle::Need need) {
                       return Puzzle::Need{need.thing, need.count - supply_[need.thing]};
                     }));
  }

  void check_reach(const LevelPuzzle::Floor& floor, const std::vector<bool>& reached,
                   const std::vector<ShutLock>& blamed) {
    std::vector<Id> cut_off;
    std::vector<int> rooms;
    std::vector<int> corridors;
    for (int place = floor.first_place; const Room& room : floor.plan->rooms) {
      if (!reached[place]) {
        cut_off.push_back(room.id);
        (room.kind == RoomKind::room || has_item(puzzle_.goals, place) ? rooms : corridors).push_back(place);
      }
      ++place;
    }
    if (cut_off.empty()) return;
    // Corridors count only if no room is cut off.
    const std::vector<int>& told = rooms.empty() ? corridors : rooms;
    const auto found = std::ranges::find_first_of(told, puzzle_.goals);
    const int first = found != told.end() ? *found : told[0];
    const bool lost = has_item(puzzle_.goals, first) &&
                      std::ranges::none_of(puzzle_.goals, [&](int goal) { return reached[goal]; });
    const ShutLock* own = first_where(blamed, [&](const ShutLock& lock) {
      return lock.behind && &puzzle_.floor_of(lock.behind->place) == &floor;
    });
    const std::string cause = own != nullptr && own->behind ? fmt::format("The {} lies behind its own lock. ",
                                                                          puzzle_.names[own->behind->thing])
                                                            : "";
    const std::string message =
        fmt::format("{}{}{} cannot be reached from the start{}.", cause, capitalized(name_of(first, first)),
                    told.size() == 1 ? "" : fmt::format(" and {} more", told.size() - 1),
                    lost ? ", so the level cannot be won" : "");
    problems_.push_back({floor.number, {"unreachable", Severity::error, message, std::move(cut_off)}});
  }

  /// A pin keeps a key through a reroll that takes the key's lock away.
  void check_kept_keys() {
    std::vector<int> spare = spare_things(puzzle_);
    for (const LevelPuzzle::Floor& floor : puzzle_.floors) {
      if (floor.recipe == nullptr) continue;
      for (const Marker& kept : floor.recipe->keep.markers) {
        if (kept.gives.empty() ||
            (kept.kind != key_marker && kept.kind != lever_marker && kept.kind != item_marker))
          continue;
        const Marker* key = find_item(floor.plan->markers, kept.id);
        const Room* home =
            key != nullptr && key->gives == kept.gives ? room_at(*floor.plan, key->at) : nullptr;
        if (home == nullptr || spare[place_with(puzzle_.names, key->gives)]-- <= 0) continue;
        const int place = floor.first_place + index_of(floor.plan->rooms, home->id);
        const std::string message =
            fmt::format("The {} that was kept in {} has no lock left to open. Give it a lock, or delete it.",
                        key->gives, name_of(place, place));
        problems_.push_back(
            {floor.number, {"key_without_lock", Severity::warning, message, {home->id}, key->at}});
      }
    }
  }

  void report_lock(const char* code, const Puzzle::Way& lock, const std::string& fault) {
    const Door& door = puzzle_.door_of(lock);
    std::vector<Id> rooms{door.rooms[0]};
    if (door.rooms[1] != 0) rooms.push_back(door.rooms[1]);
    problems_.push_back({puzzle_.floor_of(lock.from).number,
                         {code, Severity::warning, lock_sentence(lock, fault), rooms, door.at}});
  }

  /// `puzzle` is the level's, perhaps with other goals.
  void report_trap(const Puzzle& puzzle, const char* code, Severity severity) {
    const Stranding stranded = stranding(puzzle);
    const int last = stranded.walk.empty() ? puzzle.start : stranded.walk.back().place;
    const std::string goal =
        !puzzle_.goal_ends_play ? "the way down" : "the " + puzzle_.room_of(puzzle.goals[0]).role;
    auto [message, steps] =
        tell_stranding(puzzle, stranded, [&](int place) { return name_of(place, last); }, goal);
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const WalkStep step = i == 0 ? WalkStep{puzzle.start} : stranded.walk[i - 1];
      steps[i].floor = puzzle_.floor_of(step.place).number;
      steps[i].room = puzzle_.room_of(step.place).id;
      steps[i].node = puzzle_.room_of(step.place).node;
      if (step.way < 0) continue;
      const Puzzle::Way& way = puzzle.ways[step.way];
      steps[i].door =
          way.stairs && way.from == step.place ? puzzle_.door_of(way).to.door : puzzle_.door_of(way).id;
    }
    problems_.push_back({puzzle_.floor_of(last).number,
                         {code, severity, message, {puzzle_.room_of(last).id}, std::nullopt, steps}});
  }

  /// Play ends at the boss, but a player who has won should be able to leave.
  Verdict check_way_out() {
    if (puzzle_.goals.empty() || !puzzle_.goal_ends_play ||
        puzzle_.room_of(puzzle_.goals[0]).role != role::boss)
      return Verdict::safe;
    std::vector<int> exits;
    for (int place = puzzle_.floors.back().first_place; place < puzzle_.places; ++place) {
      if (puzzle_.room_of(place).role == role::exit) exits.push_back(place);
    }
    if (exits.empty()) return Verdict::safe;
    Puzzle leaving = static_cast<const Puzzle&>(puzzle_);
    leaving.goals = exits;
    leaving.goal_ends_play = false;
    const Verdict verdict = judge(leaving);
    if (verdict == Verdict::strands) report_trap(leaving, "no_way_out", Severity::warning);
    return verdict;
  }

  const LevelPuzzle& puzzle_;
  std::vector<int> supply_;  ///< how many there are of each thing
  std::deque<RoomNumbers> numbers_;
  std::vector<FloorProblem> problems_;
};

}  // namespace

std::vector<FloorProblem> play_problems(const LevelPuzzle& puzzle) {
  return puzzle.start < 0 ? std::vector<FloorProblem>() : PlayChecker(puzzle).run();
}

bool is_play_problem(const Problem& problem) {
  constexpr auto codes = std::to_array<std::string_view>(
      {"unreachable", "lock_without_key", "key_without_lock", "key_behind_lock", "lock_bypassed", "trap",
       "no_way_out", "not_proved"});
  return has_item(codes, problem.code);
}

std::string first_shut_lock(const LevelPuzzle& puzzle, const std::vector<bool>& reached) {
  const std::vector<ShutLock> blamed = locks_to_blame(puzzle, reached);
  if (blamed.empty()) return "";
  const PlayChecker checker(puzzle);
  return checker.lock_sentence(puzzle.ways[blamed[0].way], checker.fault_of(blamed[0]));
}

}  // namespace warren
