#pragma once

#include <string>

#include "authoring/looks/color.hpp"
#include "core/io/system.hpp"

namespace warren {

/// The pixels as the file has them, with no colour correction, as Tiled and engines take them. Throws Error.
Image load_png(const Path& file);
Point png_size(const Path& file);
std::string png_bytes(const Image& image);

}  // namespace warren
