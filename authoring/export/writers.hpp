#pragma once

#include "authoring/export/export.hpp"
#include "core/model/tile_grid.hpp"

// A function for each format. `export.cpp` chooses among them.

namespace warren {

/// A layout on its way out, with the secrets gone if it is for players.
struct Subject {
  const Layout& layout;
  const Terrain& terrain;
  const ExportOptions& options;
};

/// Without secret doors, what lies only behind them, markers, notes and the recipe.
Layout for_players(const Layout& layout);

/// With ids from 1 up by distance from the start: first the rooms that players see, so that their map has the
/// same numbers and no telling gap; then the secret ones; then the corridors.
Layout renumbered(Layout layout);

/// `is_own` is asked whether the bytes that are at the path are Warren's, unchanged.
OutputFile side_file(Path path, std::string bytes, const std::function<bool(const std::string&)>& is_own);

std::string text_grid(const Subject& subject);
std::string csv_grid(const Subject& subject);

std::string png_picture(const Subject& subject);
std::string svg_picture(const Subject& subject);
Preview picture_preview(const Subject& subject, Point size);

Output universal_vtt(const Subject& subject, const Path& path);
Preview vtt_preview(const Subject& subject, Point size);

Output tiled_map(const Subject& subject, const Path& path);

Output obj_mesh(const Subject& subject, const Path& path);

}  // namespace warren
