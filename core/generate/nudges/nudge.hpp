// A nudge carries out a change of the recipe on the map in hand, and disturbs only what it must.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/generate/draft/context.hpp"
#include "core/generate/pipeline.hpp"
#include "core/generate/refurnish.hpp"
#include "core/generate/steps.hpp"
#include "core/params/values.hpp"

namespace warren {

/// The layout under a recipe that differs from its own only in the flow and in parameters whose effect is not
/// `layout`. Its story gains a chapter. Returns nothing if the map cannot follow. Throws Error for a recipe
/// that no seed can meet.
std::optional<Layout> nudged(const Layout& layout, const Recipe& recipe, Progress* progress = nullptr);

/// How far a count on the map moves when the recipe's count goes from `had` to `wanted`. It moves by the same
/// amount, so that what the designer added or deleted stays so, but never past `wanted`.
int count_change(int on_map, int had, int wanted);

/// One nudge under way: what a generator's `nudges` work on.
class Nudge {
 public:
  Nudge(const Layout& layout, const Recipe& recipe, Progress* progress);
  Nudge(const Nudge&) = delete;
  Nudge& operator=(const Nudge&) = delete;

  /// Both lie about (0,0), and `before` has the same room numbers.
  [[nodiscard]] const Plan& before() const { return before_; }
  [[nodiscard]] const Layout& map() const { return map_; }
  void set_map(Plan plan);

  /// Null before a map's first nudge.
  [[nodiscard]] const Story* story() const { return layout_.story.get(); }
  /// The map as it was first generated, which costs this nudge one generation. Null if that cannot be
  /// repeated.
  [[nodiscard]] const Layout* generated() const;
  [[nodiscard]] const Recipe& old_recipe() const { return *layout_.recipe; }
  /// The flow that the map follows, which is the old recipe's unless that has a fault.
  [[nodiscard]] const Flow& old_flow() const;
  [[nodiscard]] const Params& had() const { return old_recipe().params; }
  [[nodiscard]] const Params& wanted() const { return context_.params; }
  template <class T>
  [[nodiscard]] T had(std::string_view key) const {
    return value_or(had(), key, wanted<T>(key));
  }
  template <class T>
  [[nodiscard]] T wanted(std::string_view key) const {
    return value_of<T>(wanted(), key);
  }
  [[nodiscard]] bool changes(std::string_view key) const;
  /// The room rules as `had` gives them. The context has the wanted ones.
  [[nodiscard]] const std::vector<Rule>& old_rules() const { return old_rules_; }
  [[nodiscard]] std::uint64_t seed() const { return working_seed(*map_.recipe).number(); }
  Context& context() { return context_; }
  InHand& in_hand() { return in_hand_; }

  // What the passes must leave alone. Call one of these after each change of the map.
  void hold_all();  ///< for passes that add rooms or ways
  void hold_pins();
  void hold_all_but(const std::vector<Id>& rooms);  ///< in order
  void hold_nothing();

  /// Runs the generator's passes of some stages on a copy of the map. Those that add rooms or roles may fall
  /// short. Returns nothing if any other gives up.
  std::optional<Plan> run(std::initializer_list<Stage> stages, int more, int attempt = 1);
  std::optional<Plan> run(const Pass& pass, int more, int attempt = 1);

  /// Whether a plan has no more unreachable or hidden rooms, traps, ways round locks or broken rules than the
  /// map has.
  [[nodiscard]] bool is_no_worse(const Plan& plan);
  /// Whether a nudge may remove or unlock a door. Pins hold the others, unless an earlier nudge made them.
  [[nodiscard]] bool may_undo(const Door& door) const;
  /// Whether an earlier nudge laid a marker, so that it may go even from a pinned room.
  [[nodiscard]] bool may_undo(const Marker& marker) const;

  /// Has the contents table stock a room anew. That is done anyway for a room whose floor or role changes.
  void restock(Id room) { stale_.push_back(room); }
  /// Tells the designer where the nudge did more or less than was asked.
  void remark(const std::string& sentence);
  [[nodiscard]] std::string mention(Id room) const;

  Layout finish() &&;

 private:
  struct Faults {
    std::ptrdiff_t unreachable = 0;
    std::ptrdiff_t hidden = 0;
    std::ptrdiff_t traps = 0;
    std::ptrdiff_t ways_round = 0;
    int broken_rules = 0;
  };
  [[nodiscard]] Faults faults_of(const Plan& plan) const;
  void hold(Pins pins);
  void pass_over_ids_of(const Plan& plan);
  /// Keeps new rooms and loops from taking the place of those that the designer has deleted. It takes a
  /// generation to find them.
  void spare_deletions();
  void rescatter_changed_rooms();

  const Layout& layout_;
  Progress* progress_;
  Layout map_;
  Plan before_;
  StoredFurniture furniture_;  ///< so that it keeps no new door from a wall
  Id stand_in_start_ = 0;      ///< the room that growth spreads from while the map has no start
  std::string stand_ins_role_;
  InHand in_hand_;
  Context context_;
  Passes passes_;
  std::vector<Rule> old_rules_;
  std::optional<Faults> faults_;
  mutable std::optional<Layout> generated_;
  bool knows_deletions_ = false;
  std::vector<Id> stale_;
  std::string caveat_;
};

}  // namespace warren
