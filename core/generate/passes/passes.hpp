// The passes that generators share, in the order in which they run.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/generate/carving/carve.hpp"
#include "core/generate/draft/draft.hpp"
#include "core/generate/generator.hpp"
#include "core/routing/route.hpp"
#include "warren/params.hpp"

namespace warren {

// A generator lists the ones that it wants after its own growth.

/// Digs corridors from the start's part of the level to the parts that growth has not reached.
Pass join_pass();
/// Fills in the corridors that lead nowhere, except for a share of them.
Pass prune_pass(Chance kept_share);

/// Which of the rooms that fit the boss's rule becomes the boss.
enum class BossChoice { farthest, last, last_fitting };
/// Gives out the roles of the room rules. Throws Error if no level of `most_rooms` can meet the rules.
/// `rooms_name` is what that message calls the setting behind `most_rooms`.
Pass roles_pass(const Context& context, int most_rooms, const std::string& rooms_name,
                BossChoice boss = BossChoice::farthest);

/// Locks doors for `locks` and for locked rules, and lays a key for every lock that lacks one.
Pass locks_pass();
/// Digs `locked_loops` second ways past locks, and lets `small_keys` of the locks take small keys. It comes
/// after the loops, which never lead round a lock.
Pass lock_variety_pass(Range corridor_lengths = {1, 1});
/// Whether a marker is a key as those passes lay them, with nothing added by the designer.
bool is_generated_key(const Marker& marker);

struct LoopSettings {
  int count = 0;
  Range lengths;               ///< of a loop's corridor
  int width = 1;               ///< of a straight corridor, if that is more than the passage width
  bool prefers_short = false;  ///< since a long straight way would look built
};
/// Digs shortcuts between nearby rooms: straight ones first, and then ones that bend.
Pass loops_pass(LoopSettings settings);

/// A door alone, or a corridor within some lengths that stays near its two rooms and may bend.
std::optional<Leg> short_route(Draft& draft, Id from, Id to, Range lengths);

/// Gives up an attempt that breaks a rule in a way that no other pass sees, or that has a way too narrow or
/// round a kept lock.
Pass verify_pass();
/// The part of `verify_pass` that looks for a way too narrow.
std::optional<Setback> verify_widths(Draft& draft);

struct ShapeSettings {
  Chance round;  ///< the share of rooms that become round
  Chance caves;
  RockFace face;
  Chance shaped;  ///< the share that get a `built_shape`
};
/// Carves those shares of the rooms, and each new room that has been given a shape.
Pass shapes_pass(ShapeSettings settings);
/// Whether a box is large enough to be round, is not long and thin, and has no door in a corner.
bool can_be_round(Rect box, const std::vector<Threshold>& thresholds, int passage);
/// Adds `shaped_room_chance`, `round_room_chance` and `cave_room_chance` to the group Rooms.
std::vector<Param> with_shape_params(std::vector<Param> params, int shaped_percent);
/// Reads those three parameters.
ShapeSettings shape_settings(const Params& params);

// The pipeline ends every attempt with these.

/// Lays the markers of templates. On a lattice, it first chooses a template for each cell.
Pass templates_pass();
/// Builds the stairs of the recipe's `place`. They avoid the templates' markers, and contents avoid them.
Pass stairs_pass();
/// Moves the keys of new rooms to their places of honour.
Pass honour_pass();
/// With wide passages, moves each key and chest that a wide body cannot get to. Kept markers stay where they
/// are.
Pass within_reach_pass();
/// Furnishes the rooms by the theme, and scatters markers by the table `contents`.
Pass contents_pass(const Context& context);
/// Spends the budget on the rooms, from the stock tables.
Pass stock_pass(const Context& context);
/// Numbers the new rooms outward from the start.
Pass numbers_pass();
/// Gives up an attempt in which a player could get stuck, or that the solver cannot prove.
Pass proof_pass();

/// Whether a generator's rules leave room for a door that closes a loop.
enum class Loops { may_be_dug, never };
/// Adds the parameters of passages, roles, locks, contents and attempts. `rules` are the cells of a new
/// recipe.
std::vector<Param> with_shared_params(std::vector<Param> own, std::vector<std::string> rules,
                                      Loops loops = Loops::may_be_dug);
/// The default recipe with a theme, a contents table and some settings.
Preset furnished_preset(int budget, std::vector<std::string> settings);
/// The default recipe with the built-in templates, a contents table and some settings.
Preset templates_preset(int budget, std::vector<std::string> settings);

}  // namespace warren
