#pragma once

#include "core/io/json.hpp"
#include "core/looks/color.hpp"
#include "tests/cli/process.hpp"

// For tests that hand exports to other programs, and look at what comes back.

namespace warren::test {

/// Throws if it is no PNG.
Image read_png(const std::filesystem::path& file);
inline Color pixel(const Image& image, int x, int y) {
  return image.pixels.at(static_cast<std::size_t>(y) * image.width + x);
}

/// Runs a program that must succeed, and gives its output.
std::string output_of(const Scratch& folder, const Words& command);

/// The map as Tiled itself understands it.
JsonTree as_tiled_reads(const Scratch& folder, const std::string& map);
/// The item of a list that has this `name`. Throws if there is none.
Json named(Json list, std::string_view name);

inline Json field(Json object, std::string_view name) {
  return JsonObject(object).required(name);
}

/// Text that means something in XML, pango, CSV, a format string or a shell.
inline constexpr std::string_view hostile_text = R"(=<b>&amp; "q" 'r' %s {} ñ)";

/// Every kind of door, an L-shaped room, a corridor, a secret room, a key, and hostile names and notes.
Layout showpiece();

}  // namespace warren::test
