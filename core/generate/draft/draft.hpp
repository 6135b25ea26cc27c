#pragma once

#include <fmt/format.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/analyze/numbers.hpp"
#include "core/base/random.hpp"
#include "core/generate/draft/context.hpp"
#include "core/generate/generator.hpp"
#include "core/generate/pipeline.hpp"
#include "core/generate/steps.hpp"
#include "core/model/owner_grid.hpp"
#include "core/model/plan.hpp"
#include "core/model/rules.hpp"
#include "core/routing/route.hpp"
#include "core/templates/templates.hpp"

namespace warren {

/// A template as it lies in a room.
struct Laid {
  const Stamp* stamp;  ///< one of the context's
  Point by;
  std::vector<Doorway> spots;  ///< where they are now
};

/// A step that highlights an area.
template <class... Args>
Step step_at(Shape area, fmt::format_string<Args...> format, Args&&... args) {
  Step step{.text = fmt::format(format, std::forward<Args>(args)...)};
  step.area = std::move(area);
  return step;
}

/// One generation from a context.
struct Generation {
  const Context& context;
  const Seed& seed;
  Progress* progress = nullptr;
};

/// The layout of one attempt while it is being made. All changes go through here, and so reach the record.
class Draft {
 public:
  /// `steps` may be null.
  Draft(const Generation& generation, int attempt, Steps* steps);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] const Params& params() const { return context_.params; }
  [[nodiscard]] const Pins& pins() const { return keep_; }
  [[nodiscard]] bool keeps_rooms() const { return !keep_.rooms.empty(); }
  [[nodiscard]] int passage() const { return context_.passage; }
  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] int attempt() const { return attempt_; }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  /// A room's number as the map shows it at this step.
  [[nodiscard]] int number(Id room) const { return numbers_[room]; }
  /// A room's number, for a sentence. In a step it becomes the number that the room ends up with.
  [[nodiscard]] std::string label(Id room) const;
  [[nodiscard]] std::string mention(Id room) const;
  [[nodiscard]] Random stream(std::string_view pass) const { return {seed_ + variation_, pass, attempt_}; }
  /// Null unless a nudge is running passes on a finished map.
  [[nodiscard]] const InHand* in_hand() const { return context_.in_hand; }

  /// Whether the recipe has no pins, no-build areas or patch.
  [[nodiscard]] bool starts_empty() const {
    return in_hand() == nullptr && !pins().patch && static_cast<const Plan&>(pins()) == Plan{};
  }
  [[nodiscard]] bool kept(Id room) const { return index_of(pins().rooms, room) >= 0; }
  /// Whether a room may break its rule: it is pinned, and enough attempts have tried to honour both.
  [[nodiscard]] bool outranks_rules(Id room) const;
  [[nodiscard]] bool reserved(Id room) const;
  /// Each room's zone. Rooms with no lock between them have the same zone.
  [[nodiscard]] std::vector<int> zones(bool cut_at_secret_doors = false) const;
  /// How many rooms growth has to add for the level to have `asked`.
  [[nodiscard]] int rooms_to_grow(int asked) const;
  /// Whether floor may be laid here, as far as no-build areas and the patch go.
  [[nodiscard]] bool permits(Rect floor) const;
  /// Built on first use, and kept up to date from then on.
  const OwnerGrid& tiles() { return tiles_ ? *tiles_ : tiles_.emplace(plan_); }

  /// The only places where a room takes doors; null if it takes them anywhere.
  [[nodiscard]] const std::vector<Doorway>* doorways(Id room) const;
  [[nodiscard]] bool takes_door(Id room, Rect tiles) const;
  /// Null for a plain or a kept room.
  [[nodiscard]] const Laid* stamp_of(Id room) const;
  [[nodiscard]] int uses(const Template& of) const { return uses_[&of - context_.recipe.templates.data()]; }
  /// Gives a room a template's floor and door spots. `templates_pass` lays its markers.
  void stamp(Id room, const Stamp& stamp, Point by);

  void expect(int rooms);
  void expect_markers(std::size_t more) { plan_.markers.reserve(plan_.markers.size() + more); }
  Id add_room(RoomKind kind, Shape rects, std::string_view role = {});
  Id add_door(DoorKind kind, Rect tiles, Id from, Id to);
  /// Digs a door, or a corridor with a door at each end. A plain door between two corridors becomes an
  /// opening, and so does the last door of a short corridor in a planned level. Returns the corridor's id, or
  /// 0.
  Id add_leg(const Leg& leg, DoorKind first_door = DoorKind::door);
  Id new_room_id();
  Id new_marker_id();
  void put(Room room);
  /// Adds these rooms and doors, or replaces those with their ids.
  void put_all(const std::vector<Room>& rooms, const std::vector<Door>& doors);
  /// Becomes a changed copy of the whole plan, which has all its rooms and doors, with the same floors.
  void adopt(const Plan& changed);
  void put(Marker marker);
  /// Gives each marker a new id, and moves it into the plan.
  void add_markers(std::vector<Marker>& markers);
  void put(Door door);  ///< replaces the door with that id, and still covers its tiles
  /// Calls `change` with the room. Its floor is for `set_floor` to change.
  template <class Change>
  void change_room(Id room, Change change) {
    Room& changed = *find_item(plan_.rooms, room);
    change(changed);
    note(changed);
  }
  void set_floor(Id room, Shape rects);
  void remove_rooms(const std::vector<Id>& rooms);  ///< in order; their doors go too
  void remove_doors(const std::vector<Id>& doors);  ///< in order

  [[nodiscard]] bool recording() const { return steps_ != nullptr; }
  void begin(Stage stage) { stage_ = stage; }
  /// Throws Cancelled if the generation has been called off. `report` does too.
  void check_progress() const {
    if (progress_ != nullptr) show_progress();
  }

  /// A measure of the work done, in rooms built, with searches counted as so many rooms.
  [[nodiscard]] std::size_t effort() const { return plan_.rooms.size() + searching_; }
  void add_effort(std::size_t rooms) { searching_ += rooms; }

  /// Set by growth that ends far short of its rooms. If a later pass fails, this is reported in its place.
  std::optional<Setback> shortfall;

  /// Ends a step. `describe` returns the Step, and is called only if someone is listening.
  template <class Describe>
  void report(Describe describe) {
    check_progress();
    if (steps_ != nullptr) record_from(describe);
  }
  /// `report` for a failure or a move. A long record leaves these out.
  template <class Describe>
  void report_idle(Describe describe) {
    if (steps_ != nullptr && steps_->size() < Steps::detail_limit) record_from(describe);
  }

  Plan finish() && { return std::move(plan_); }

 private:
  void count_use(const std::string& template_name, int by);
  template <class Item>
  void put_changed(std::vector<Item>& items, const std::vector<Item>& from);
  template <class Item, class Test>
  void remove_where(std::vector<Item>& items, Test goes);
  void record(Step step);
  template <class Describe>
  void record_from(Describe describe) {
    describing_ = true;
    Step step = describe();
    describing_ = false;
    record(std::move(step));
  }
  void show_progress() const;
  void note(const Room& room) {
    if (steps_ != nullptr)
      steps_->put(kept(room.id) ? *find_item(context_.recipe.keep.rooms, room.id) : room);
  }
  template <class Item>
  void note(const Item& item) {
    if (steps_ != nullptr) steps_->put(item);
  }

  const Context& context_;
  const Pins& keep_;
  std::uint64_t seed_;
  int variation_ = keep_.patch ? keep_.patch->variation : 0;
  Progress* progress_;
  int attempt_;
  Steps* steps_;
  bool describing_ = false;
  Stage stage_ = Stage::pins;
  Plan plan_;
  RoomNumbers numbers_{plan_};
  std::optional<OwnerGrid> tiles_;
  std::map<Id, Laid> stamps_;
  std::vector<int> uses_;  ///< of each of the recipe's templates
  std::size_t searching_ = 0;
  Id last_room_ = 0;
  Id last_door_ = 0;
  Id last_marker_ = 0;
};

/// A plan with the lattice and bounds that it was made in, and unless `bare`, the recipe.
Layout with_surroundings(Plan plan, const Context& context, bool bare = false);

}  // namespace warren
