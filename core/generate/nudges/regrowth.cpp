#include "core/generate/nudges/regrowth.hpp"

#include <algorithm>
#include <ranges>
#include <utility>
#include <vector>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/model/plan.hpp"
#include "core/model/story.hpp"

namespace warren {
namespace {

bool grows(const Nudge& nudge) {
  return count_rooms(nudge.map()) > count_rooms(nudge.before());
}

/// Calls `visit(before, after)` with the maps around each nudge, the newest first.
template <class Visit>
void for_each_earlier_nudge(const Story& story, Visit visit) {
  Plan after = story.latest;
  for (const Chapter& chapter : std::views::reverse(story.chapters)) {
    Plan before = applied(after, chapter.undo);
    if (!chapter.by_hand()) visit(before, after);
    after = std::move(before);
  }
}

Id id_of_boss(const Plan& plan) {
  const Room* boss = room_with_role(plan, role::boss);
  return boss != nullptr ? boss->id : 0;
}

}  // namespace

int count_owed(const Nudge& nudge, int lacking, const std::function<int(const Plan&)>& count,
               const std::function<int(const Params&)>& asked) {
  if (lacking <= 0 || !grows(nudge)) return 0;
  const Story* story = nudge.story();
  const Layout* generated = nudge.generated();
  const bool knows_first = generated != nullptr || (story != nullptr && story->first);
  // What never fitted is owed, and what went because the settings asked for less is not. With no first recipe
  // to tell how much that was, only the nudges that changed the number of rooms count.
  int owed = 0;
  if (knows_first)
    owed = asked(nudge.had()) - (generated != nullptr ? count(*generated) : asked(story->first->params));
  if (story != nullptr) {
    for_each_earlier_nudge(*story, [&](const Plan& before, const Plan& after) {
      if (knows_first || count_rooms(before) != count_rooms(after)) owed += count(before) - count(after);
    });
  }
  return std::clamp(owed, 0, lacking);
}

int boss_rooms_away(const Plan& plan) {
  const RoomGraph graph(plan);
  const std::vector<int> away = graph.rooms_away(graph.start());
  const int boss = graph.nearest_boss(away);
  return boss < 0 ? 0 : std::max(0, away[boss]);
}

bool has_outgrown_its_boss(const Nudge& nudge) {
  const auto changed_a_boss = [](const Chapter& chapter) {
    return has_item(chapter.undo.put.rooms, role::boss, &Room::role);
  };
  if (nudge.story() == nullptr || !grows(nudge) ||
      std::ranges::none_of(nudge.story()->chapters, changed_a_boss))
    return false;
  int fewest_rooms = count_rooms(nudge.before());  // since the boss last moved
  bool has_moved = false;
  int was_away = 0;
  for_each_earlier_nudge(*nudge.story(), [&](const Plan& before, const Plan& after) {
    if (!has_moved) fewest_rooms = std::min(fewest_rooms, count_rooms(after));
    if (id_of_boss(before) == id_of_boss(after)) return;
    has_moved = true;
    if (count_rooms(after) < count_rooms(before)) was_away = std::max(was_away, boss_rooms_away(before));
  });
  return was_away > boss_rooms_away(nudge.map()) && 2 * count_rooms(nudge.map()) >= 3 * fewest_rooms;
}

}  // namespace warren
