#include "core/floors/reach.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/lists.hpp"
#include "core/floors/project.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

bool is_plain_flight(const Layout& layout, const Door& stairs) {
  const bool in_start = find_item(layout.rooms, stairs.rooms[0])->role == role::start;
  return !is_lock(stairs) && !stairs.one_way &&
         (stairs.flight == Flight::down || (stairs.flight == Flight::up && in_start));
}

}  // namespace

std::vector<Range> floors_played_together(const Project& project) {
  if (project.size() == 1) return {{0, 0}};
  std::vector<int> tied_to(project.floors.size());  // the lowest floor that each has to be judged with
  const auto tie = [&](int a, int b) { tied_to[std::min(a, b)] = std::max({tied_to[std::min(a, b)], a, b}); };
  std::map<std::string_view, int> needed_on;
  for (int floor = 0; floor < project.size(); ++floor) {
    for (const Door& door : project[floor].doors) {
      for (const std::string& name : door.needs) tie(needed_on.try_emplace(name, floor).first->second, floor);
      const int other = door.to.floor.empty() ? -1 : floor_index(project, door.to.floor, floor);
      const int next = floor + (door.flight == Flight::up ? -1 : 1);
      if (other >= 0 && (other != next || !is_plain_flight(project[floor], door))) tie(floor, other);
    }
  }
  for (int floor = 0; floor < project.size() && !needed_on.empty(); ++floor) {
    for (const Marker& marker : project[floor].markers) {
      if (const auto lock = needed_on.find(marker.gives); lock != needed_on.end()) tie(floor, lock->second);
    }
  }
  std::vector<Range> together;
  for (int first = 0; first < project.size(); first = together.back().max + 1) {
    int last = first;
    for (int floor = first; floor <= last; ++floor) last = std::max(last, tied_to[floor]);
    together.insert(together.end(), last - first + 1, Range{first, last});
  }
  return together;
}

LevelPuzzle puzzle_of(const Project& project, Range floors) {
  std::vector<LevelPuzzle::Floor> parts;
  for (int floor = floors.min; floor <= floors.max; ++floor) {
    const Layout& layout = project[floor];
    parts.push_back({&layout, project.floors[floor].id, floor, layout.recipe ? &*layout.recipe : nullptr});
  }
  return puzzle_of(std::move(parts), descends(project[floors.max]));
}

std::vector<Problem> problems_within(int floor, std::vector<Problem> alone,
                                     const std::vector<FloorProblem>* together) {
  for (Problem& problem : alone) {
    for (PlayStep& step : problem.route) step.floor = floor;
  }
  if (together == nullptr) return alone;
  std::erase_if(alone, is_play_problem);
  for (const FloorProblem& each : *together) {
    if (each.floor == floor) alone.push_back(each.problem);
  }
  std::ranges::stable_sort(alone, {}, &Problem::severity);
  return alone;
}

Things used_up_in(const Project& project) {
  std::set<std::string> all;
  for (const Floor& floor : project.floors)
    all.insert(floor.layout->used_up.begin(), floor.layout->used_up.end());
  return {all.begin(), all.end()};
}

Things missing_used_up(const Layout& floor, const Things& used_up) {
  Things missing;
  if (used_up.empty()) return missing;
  for (const std::string& name : things_named(floor)) {
    if (std::ranges::binary_search(used_up, name) && !has_item(floor.used_up, name)) missing.push_back(name);
  }
  return missing;
}

void complete_used_up(Project& project) {
  const Things all = used_up_in(project);
  for (int floor = 0; floor < project.size(); ++floor) {
    for (const std::string& name : missing_used_up(project[floor], all))
      change_floor(project, floor, [&](Layout& layout) { set_listed(layout.used_up, name); });
  }
}

}  // namespace warren
