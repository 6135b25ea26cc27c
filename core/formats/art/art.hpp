// A designer's tilesets, from their files.
#pragma once

#include <string>
#include <vector>

#include "core/looks/color.hpp"
#include "core/sheets/tile_painter.hpp"
#include "core/system/system.hpp"

namespace warren {

/// The name of Warren's own sheet in a tileset's look and size of tile, where an export writes it.
std::string own_sheet_name(const Tileset& tileset);

/// Reads a tileset's image. Throws Error, which names the file.
std::shared_ptr<const Image> load_sheet(const Tileset& tileset);
Art load_art(const Tileset& tileset);
/// The same for an image of painted rooms.
std::shared_ptr<const Image> load_painted_sheet(const PaintSheet& sheet);

/// Whether a file's name says that it is one of Tiled's tilesets.
bool is_tiled_tileset(const Path& file);
/// Cuts an image into a tileset with no pieces. For a `tile` of 0, the size is guessed from the image's.
/// Throws Error.
Tileset cut_sheet(const Path& image, Point tile = {}, int margin = 0, int spacing = 0);
/// Like `cut_sheet`, but with walls if the pixels show their order. The pixels then also decide the measures
/// that are not given.
Tileset import_sheet(const Path& image, Point tile = {}, int margin = 0, int spacing = 0);
/// Whether a sheet has just the columns and rows of some order, and so surely holds walls.
bool has_size_of_an_order(const Tileset& sheet);

/// What can be a wall or a floor in one of Tiled's tilesets: each colour of each terrain set, as `Stone`, or
/// as `Set/Stone` if two have that name. Throws Error.
std::vector<std::string> terrains_in(const Path& file);
/// Takes walls and floors from the named terrains, and tiles whose class names a piece. An empty name is
/// guessed; `none` stands for what is unmarked. Throws Error, also if a name leaves a choice between sets.
Tileset import_tiled(const Path& file, const std::string& wall = "", const std::string& floor = "");
inline constexpr const char* no_terrain = "none";
/// The tileset with each terrain that would be guessed for the wall: several if sets share its name. Throws
/// Error.
std::vector<Tileset> wall_guesses(const Path& file);
/// Reads a PNG or a Tiled tileset. The result has no walls if the file leaves them in doubt.
Tileset import_guessing(const Path& file);

/// The pixels as the file has them, with no colour correction, as Tiled and engines take them. Throws Error.
Image load_png(const Path& file);
Point png_size(const Path& file);
std::string png_bytes(const Image& image);

}  // namespace warren
