#include "core/analyze/play_text.hpp"

#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

constexpr std::ptrdiff_t most_told = 3;

/// "room 2, room 3 and room 5", or "room 2, room 3 and 4 more".
std::string places_text(std::vector<std::string> places) {
  if (const std::ptrdiff_t count = std::ssize(places); count > most_told + 1) {
    places.resize(most_told);
    places.push_back(fmt::format("{} more", count - most_told));
  }
  if (places.size() == 1) return places[0];
  return fmt::format("{} and {}", joined({places.begin(), places.end() - 1}), places.back());
}

/// Follows a walk, and says what each step does.
class Narrator {
 public:
  Narrator(const Puzzle& puzzle, const PlaceNamer& name_of) : puzzle_(puzzle), name_of_(name_of) {
    for (const int thing : puzzle.brought) receive(thing);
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
      std::vector<Puzzle::Need> spent;
      std::vector<Puzzle::Need> lasting;
      for (const Puzzle::Need need : way.needs)
        (puzzle_.used_up[need.thing] ? spent : lasting).push_back(need);
      for (const Puzzle::Need need : spent) {
        for (int i = 0; i < need.count; ++i) remove_thing(held, puzzle_.names[need.thing]);
        tallies_[need.thing].spent += need.count;
        tallies_[need.thing].behind_locks.push_back(place);
      }
      const std::string used = things_text(things_of(puzzle_, lasting));
      if (spent.empty()) return fmt::format("open the {}{} to {} with {}", kind, noun, place, used);
      return fmt::format("{}spend {} on the {}{} to {}", lasting.empty() ? "" : "use " + used + " and ",
                         things_text(things_of(puzzle_, spent)), kind, noun, place);
    }
    if (is_new && way.shortcut) return "open the shortcut to " + place;
    return *kind != 0 ? fmt::format("take the one-way {} into {}", noun, place) : "";
  }

  /// A sentence, after a space, for each thing that has been used up so far.
  [[nodiscard]] std::string spending() const {
    std::string text;
    for (const auto& [thing, tally] : tallies_) {
      if (tally.spent == 0) continue;
      text += fmt::format(" The player had {} × {}, spent {} on the {} to {}, and has {} left.", tally.had,
                          puzzle_.names[thing], tally.spent,
                          tally.behind_locks.size() == 1 ? "lock" : "locks", places_text(tally.behind_locks),
                          tally.had == tally.spent ? "none" : std::to_string(tally.had - tally.spent));
    }
    return text;
  }

  Things held;

 private:
  struct Tally {
    int had = 0;
    int spent = 0;
    std::vector<std::string> behind_locks;  ///< the place behind each lock that took some
  };

  void receive(int thing) {
    add_thing(held, puzzle_.names[thing]);
    ++tallies_[thing].had;
  }

  std::string take(int place) {
    Things found;
    for (const Puzzle::Gift gift : puzzle_.gifts) {
      if (gift.place != place) continue;
      add_thing(found, puzzle_.names[gift.thing]);
      receive(gift.thing);
    }
    return fmt::format("get {} in {}", things_text(found), name_of_(place));
  }

  const Puzzle& puzzle_;
  const PlaceNamer& name_of_;
  std::set<int> opened_;
  std::map<int, Tally> tallies_;  ///< by thing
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
  told.message =
      fmt::format("A player can get stuck: {}. {}{}", joined(events, ", then "), end, narrator.spending());
  return told;
}

}  // namespace warren
