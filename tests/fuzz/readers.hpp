#pragma once

#include <string_view>

// As tests/support/hard_input.hpp, for the readers that are not part of the C++ library.

namespace warren::test {

void use_dot(std::string_view text);
void use_stock(std::string_view text);
/// A .tsx or .tsj, beside which lies `set.png`.
void use_tileset(std::string_view text);
/// A Tiled map, beside which lies `set.png`.
void use_room(std::string_view text);
/// Generates from a file's text through the C library, for a moment at most.
void use_c_library(std::string_view text);

}  // namespace warren::test
