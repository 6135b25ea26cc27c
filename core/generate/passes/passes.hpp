#pragma once

#include "core/generate/draft/draft.hpp"
#include "core/generate/generator.hpp"

// The passes that generators can list after their own growth.

namespace warren {

/// Connects whatever growth has not reached to the start.
extern const Pass join_pass;
/// `dead_end_corridors`
extern const Pass prune_pass;
/// `rules`
extern const Pass roles_pass;
/// `locks`, rules that ask for a lock, and kept locks whose key was not kept.
extern const Pass locks_pass;
/// `loops`
extern const Pass loops_pass;
/// `secret_rooms`
extern const Pass secrets_pass;
/// Gives up an attempt in which pins, cards or secret rooms break a rule in a way that no other pass sees, or
/// that has a way too narrow or round a kept lock.
extern const Pass verify_pass;
/// Only for a way that is too narrow.
extern const Pass widths_pass;
/// `round_room_chance`, `cave_room_chance`, the shapes of a flow's nodes, and a cave's water.
extern const Pass shapes_pass;
/// Adds those two to the group Rooms.
std::vector<Param> with_shape_params(std::vector<Param> params);
/// The recipe's templates, and `contents`.
extern const Pass furnish_pass;
/// The stairs of the recipe's `place`. It is part of furnishing.
std::optional<Setback> build_flights(Draft& draft);

/// Adds the parameters of roles, locks and furnishing. `rules` are the cells of a new recipe.
std::vector<Param> with_shared_params(std::vector<Param> own, std::vector<std::string> rules);
/// The default recipe with some settings, the built-in templates and a contents table.
Preset furnished_preset(std::vector<std::string> settings);

}  // namespace warren
