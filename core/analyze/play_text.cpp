#include "core/analyze/play_text.hpp"

#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

/// Follows a walk, and says what each step does.
class Narrator {
 public:
  Narrator(const Puzzle& puzzle, const PlaceNamer& name_of) : puzzle_(puzzle), name_of_(name_of) {
    for (const int thing : puzzle.brought) add_thing(held, puzzle.names[thing]);
  }

  /// Empty for a step through a way that is open and leads back too.
  std::string event(WalkStep step) {
    if (step.way < 0) return take(step.place);
    const Puzzle::Way& way = puzzle_.ways[step.way];
    const std::string place = name_of_(step.place);
    const char* const noun = way.stairs ? "stairs" : way.needs.empty() ? "door" : "lock";
    const char* const kind =
        way.one_way && !way.shortcut && !(way.stairs && !way.needs.empty()) ? "one-way " : "";
    const bool is_new = opened_.insert(step.way).second;
    if (is_new && !way.needs.empty()) {
      const Things needs = things_of(puzzle_, way.needs);
      for (const Puzzle::Need need : way.needs) {
        for (int i = 0; puzzle_.used_up[need.thing] && i < need.count; ++i)
          remove_thing(held, puzzle_.names[need.thing]);
      }
      return puzzle_.spends(way)
                 ? fmt::format("spend {} on the {}{} to {}", things_text(needs), kind, noun, place)
                 : fmt::format("open the {}{} to {} with {}", kind, noun, place, things_text(needs));
    }
    if (is_new && way.shortcut) return "open the shortcut to " + place;
    return *kind != 0 ? fmt::format("take the one-way {} into {}", noun, place) : "";
  }

  Things held;

 private:
  std::string take(int place) {
    Things found;
    for (const Puzzle::Gift gift : puzzle_.gifts) {
      if (gift.place != place) continue;
      add_thing(found, puzzle_.names[gift.thing]);
      add_thing(held, puzzle_.names[gift.thing]);
    }
    return fmt::format("get {} in {}", things_text(found), name_of_(place));
  }

  const Puzzle& puzzle_;
  const PlaceNamer& name_of_;
  std::set<int> opened_;
};

}  // namespace

Things things_of(const Puzzle& puzzle, const std::vector<Puzzle::Need>& needs) {
  Things things;
  for (const Puzzle::Need need : needs) {
    for (int i = 0; i < need.count; ++i) add_thing(things, puzzle.names[need.thing]);
  }
  return things;
}

ToldStranding tell_stranding(const Puzzle& puzzle, const Stranding& stranded, const PlaceNamer& name_of,
                             std::string_view goal) {
  constexpr std::ptrdiff_t most_told = 3;
  if (stranded.walk.empty()) return {fmt::format("Some order of play puts {} out of reach.", goal)};
  Narrator narrator(puzzle, name_of);
  ToldStranding told{
      .steps = {{.text = fmt::format("Begin in {}.", name_of(puzzle.start)), .held = narrator.held}}};
  std::vector<std::string> events;
  for (const WalkStep step : stranded.walk) {
    const std::string event = narrator.event(step);
    if (!event.empty()) events.push_back(event);
    const char* const go = step.way >= 0 && puzzle.ways[step.way].stairs ? "Take the stairs to " : "Go to ";
    told.steps.push_back({.text = (event.empty() ? go + name_of(step.place) : capitalized(event)) + '.',
                          .held = narrator.held});
  }
  std::vector<std::string> missed;
  missed.reserve(stranded.missed.size());
  for (const Puzzle::Gift gift : stranded.missed)
    missed.push_back(fmt::format("the {} in {}", puzzle.names[gift.thing], name_of(gift.place)));
  if (std::ssize(missed) > most_told) {
    missed.resize(most_told);
    missed.back() = "more";
  }
  const std::string end =
      missed.empty() ? fmt::format("Now {} is out of reach.", goal)
                     : fmt::format("Without {}, {} is now out of reach.", joined(missed, " and "), goal);
  told.steps.back().text += ' ' + end;
  if (const std::ptrdiff_t earlier = std::ssize(events) - most_told; earlier > 1) {
    events.erase(events.begin(), events.begin() + earlier);
    events[0] = "later on, " + events[0];
  }
  told.message = fmt::format("A player can get stuck: {}. {}", joined(events, ", then "), end);
  return told;
}

}  // namespace warren
