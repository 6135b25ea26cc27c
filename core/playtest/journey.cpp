#include "core/playtest/journey.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/floors/reach.hpp"
#include "core/floors/stairs.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {

namespace {

/// Why a player who begins in a room cannot get to the level's goal; empty if they might.
std::string lock_in_the_way(const Project& project, int floor, int node) {
  LevelPuzzle puzzle = puzzle_of(project, {0, project.size() - 1});
  puzzle.start = puzzle.floors[floor].first_place + node;
  const std::vector<bool> reached = unlock_order(puzzle).reached();
  if (puzzle.goals.empty() || std::ranges::any_of(puzzle.goals, [&](int goal) { return reached[goal]; }))
    return "";
  const std::string lock = first_shut_lock(puzzle, reached);
  return fmt::format("The {} cannot be reached{}", puzzle.room_of(puzzle.goals[0]).role,
                     lock.empty() ? ": no doors that can be passed lead there." : ". " + lock);
}

}  // namespace

Journey::Journey(Project project, int floor, Id room) : project_(std::move(project)), legs_{{floor, 0, 0}} {
  const std::shared_ptr<const Level> level = level_of(floor);
  const Point start = level->entry(room);
  std::string obstacle = level->obstacle_from(start);
  if (obstacle.empty()) obstacle = lock_in_the_way(project_, floor, level->room(start));
  visits_.emplace(floor, Visit{Playthrough(level, start), std::move(obstacle)});
  take_happenings();
}

std::shared_ptr<const Level> Journey::level_of(int floor) const {
  std::optional<Id> way_on;
  if (floor + 1 < project_.size()) way_on = 0;
  for (const Door& door : project_[floor].doors) {
    const std::optional<FarEnd> far = far_end(project_, floor, door);
    if (far && far->floor > floor && (way_on == 0 || door.flight == Flight::down)) way_on = door.id;
  }
  return std::make_shared<const Level>(project_.floors[floor].layout, way_on);
}

const Playthrough* Journey::playthrough_on(int floor) const {
  const auto found = visits_.find(floor);
  return found == visits_.end() ? nullptr : &found->second.play;
}

void Journey::take_happenings() {
  const Leg& leg = legs_.back();
  Visit& visit = visits_.at(leg.floor);
  for (const std::vector<Happening>& all = visit.play.happenings(); visit.told < all.size(); ++visit.told)
    happenings_.push_back({leg.begins + all[visit.told].move - leg.first, all[visit.told].text});
}

bool Journey::catch_up() {
  take_happenings();
  const int from = legs_.back().floor;
  const Level& level = playthrough().level();
  const std::optional<FarEnd> far =
      level.leaves_floor(playthrough().position())
          ? far_end(project_, from, project_[from].doors[level.door(playthrough().position())])
          : std::nullopt;
  if (!far) return false;
  const Layout& layout = project_[far->floor];
  const Point foot = middle(ahead(door_tiles(layout, *far->door), opposite(side_of(layout, *far->door))));
  const Playthrough* known = playthrough_on(far->floor);
  const std::shared_ptr<const Level> there = known != nullptr ? known->shared_level() : level_of(far->floor);
  if (there->room(foot) < 0) return false;

  const int begins = last() + 1;
  const Summary before = summary(last());
  const Things held = playthrough().held(playthrough().last());
  if (known != nullptr) {
    visits_.at(far->floor).play.return_to(foot, held);
  } else {
    visits_.emplace(far->floor, Visit{Playthrough(there, foot, held), there->obstacle_from(foot)});
  }
  const Playthrough& now = *playthrough_on(far->floor);
  legs_.push_back({far->floor, now.last(), begins, before.steps - now.route().back().steps,
                   before.backtracked - now.route().back().backtracked});
  happenings_.push_back(
      {begins, fmt::format("Went {} to floor {}", far->floor > from ? "down" : "up", far->floor + 1)});
  take_happenings();
  return true;
}

const Journey::Leg& Journey::leg_at(int move) const {
  return std::ranges::upper_bound(legs_, std::max(move, 0), {}, &Leg::begins)[-1];
}

Journey::Moment Journey::at(int move) const {
  const Leg& leg = leg_at(move);
  return {leg.floor, leg.first + move - leg.begins};
}

int Journey::steps(int move) const {
  const auto [floor, own] = at(move);
  return leg_at(move).earlier_steps + playthrough_on(floor)->route()[own].steps;
}

Summary Journey::summary(int move) const {
  const auto [floor, own] = at(move);
  Summary sum = playthrough_on(floor)->summary(own);
  sum.steps += leg_at(move).earlier_steps;
  sum.backtracked += leg_at(move).earlier_backtracked;
  return sum;
}

}  // namespace warren
