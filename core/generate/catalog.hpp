#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/generate/generator.hpp"
#include "warren/generate.hpp"

namespace warren {

const std::vector<const Generator*>& generators();

/// Ignores letter case. Null if there is no such generator.
const Generator* find_generator(std::string_view name);
/// Throws Error, with the nearest name, if there is no such generator.
const Generator& generator_named(std::string_view name);

/// Whether another revision of its generator made the map. Its recipe then need not give that map again.
bool is_from_another_revision(const Layout& layout);
bool is_from_another_revision(const Recipe& recipe);

}  // namespace warren
