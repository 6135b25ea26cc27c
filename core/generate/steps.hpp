#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/generate/pipeline.hpp"
#include "warren/layout.hpp"

namespace warren {

enum class Stage : std::uint8_t {
  pins,
  mission,
  grow,
  join,
  prune,
  roles,
  locks,
  loops,
  secrets,
  small_keys,
  checks,
  shapes,
  contents,
  numbers,
  nudges,
  edits
};
std::string_view name_of(Stage stage);

enum class StepKind : std::uint8_t {
  change,   ///< something was added, changed or removed
  failure,  ///< a try that did not fit
  move,     ///< the generator's point moved, and nothing else
  restart,  ///< the attempt is given up; the next step begins a new one
};

/// Where a deal of cards stands after a step.
struct DealState {
  unsigned doors = 0;         ///< of the card just drawn, as it lies, a bit a side from north; 0 for no card
  std::string card;           ///< its name, if it has one
  std::array<int, 5> left{};  ///< in the deck, by CardShape
  std::vector<Point> open_doors;
};

struct Step {
  StepKind kind = StepKind::change;
  std::string text;
  Shape area;       ///< what to highlight; for a failure, what was tried
  Id obstacle = 0;  ///< the room that a failure ran into
  Stage stage = Stage::grow;
  std::shared_ptr<const DealState> deal;
  std::shared_ptr<const Flow> graph;  ///< of a mission that is growing, and has no rooms yet

  /// Failures and moves can be hidden: the layout is the same before and after them.
  [[nodiscard]] bool idle() const { return kind == StepKind::failure || kind == StepKind::move; }
};

/// Every version of each room, door or marker, with the steps during which that version was current.
template <class Item>
class Versions {
 public:
  void put(const Item& item, int step) {
    remove(item.id, step);
    current_[item.id] = all_.size();
    all_.push_back({item, step});
  }
  void remove(Id id, int step) {
    if (const auto found = current_.find(id); found != current_.end()) {
      all_[found->second].until = step;
      current_.erase(found);
    }
  }
  void clear(int step) {
    for (const auto& [id, place] : current_) all_[place].until = step;
    current_.clear();
  }
  template <class Change>
  void change_since(int step, Change change) {
    for (auto version = all_.rbegin(); version != all_.rend() && version->from >= step; ++version)
      change(version->item);
  }
  [[nodiscard]] std::vector<Item> at(int step) const;
  /// The first step from `since` on in which an id appeared.
  [[nodiscard]] std::optional<int> first_put(Id id, int since) const;

 private:
  struct Version {
    Item item;
    int from = 0;
    int until = std::numeric_limits<int>::max();
  };
  std::vector<Version> all_;
  std::map<Id, std::size_t> current_;
};

/// The record of a generation. Steps are numbered from 1; position n is the layout after step n.
class Steps {
 public:
  /// Idle steps past this number are left out, as are the details of abandoned attempts.
  static constexpr int detail_limit = 200'000;

  [[nodiscard]] int size() const { return static_cast<int>(steps_.size()); }
  [[nodiscard]] const Step& operator[](int number) const { return steps_[number - 1]; }
  [[nodiscard]] Layout layout_at(int position) const;

  /// The step that made a room of the finished layout.
  [[nodiscard]] std::optional<int> step_that_made(Id room) const;

  /// Adds a step that leads on from `before`, which is the layout at the last step.
  void go_on(const Plan& before, const Plan& after, Step step);
  /// Makes the record end in this document: one last step, "Hand edits", if it differs from the result.
  void end_with(const Layout& document);

  // For the generator. Changes belong to the next step that is added.
  void begin_attempt();
  void set_surroundings(Layout layout) { surroundings_ = std::move(layout); }
  void put(const Room& room) { rooms_.put(room, size() + 1); }
  void put(const Door& door) { doors_.put(door, size() + 1); }
  void put(const Marker& marker) { markers_.put(marker, size() + 1); }
  void remove(const Room& room) { rooms_.remove(room.id, size() + 1); }
  void remove(const Door& door) { doors_.remove(door.id, size() + 1); }
  void remove(const Marker& marker) { markers_.remove(marker.id, size() + 1); }
  void add(Step step) { steps_.push_back(std::move(step)); }
  /// Stands in a step's text for a room's number, until `settle_numbers`.
  static std::string number_to_come(Id room);
  /// Gives each room, in every step of this attempt, the number that it has at the attempt's end. Rooms that
  /// have gone get higher ones.
  void settle_numbers(const Plan& end);
  /// Moves the whole record by some tiles.
  void move(Point by);

 private:
  std::vector<Step> steps_;
  Versions<Room> rooms_;
  Versions<Door> doors_;
  Versions<Marker> markers_;
  Layout surroundings_;  ///< all of a layout but its rooms, doors and markers
  std::optional<Layout> edited_;
  Point moved_;
  int last_attempt_ = 1;  ///< its first step
};

/// Generates a recipe and records how. Throws as `generate` does.
Steps record_steps(const Recipe& recipe, Progress* progress = nullptr);
/// The generation of a layout's first map, and then its story. The layout must have a recipe. The edits since
/// the last nudge are left for `Steps::end_with`.
Steps record_steps(const Layout& layout, Progress* progress = nullptr);

/// Generates a layout's first map again. A recipe of another revision gives none, nor does one that fails.
std::optional<Layout> first_map(const Layout& layout, GenerateOptions options);
/// The layout's map as its generation and its nudges alone would have left it. `first` is its first map, if
/// the caller has that. Throws as `generate` does.
Plan without_hand_edits(const Layout& layout, const Plan* first = nullptr, Progress* progress = nullptr);

}  // namespace warren
