// A level in the art of a tileset, for the exports that hold tiles.
#pragma once

#include "core/formats/writers.hpp"
#include "core/sheets/tile_painter.hpp"

namespace warren {

/// The file that `--tileset` names: a path from the working folder, or else from the export's. Throws Error.
Path find_tileset(const std::string& given, const Path& export_folder);
/// If the options describe a tileset with pieces, moves it from the options to every floor. Gives a warning
/// if something was guessed.
std::string adopt_tileset(Project& project, ExportOptions& options, const Path& export_folder);
/// Whether an export uses the art of the Tiles panel. A Tiled map may use plain tiles instead.
bool uses_art(const ExportInput& input);

/// Throws Error if the image cannot be read, or there is no wall.
Art usable_art(const ExportInput& input);

/// Gives the art the images of the painted rooms in `tiles`, and scales Warren's own to their size. Throws
/// Error.
void fit_to_paintings(Art& art, const TileLayers& tiles);
/// About painted rooms whose art is not shown; mostly empty.
std::vector<std::string> painting_warnings(const TileLayers& tiles);

std::vector<std::string> warnings_of(const Lacking& lacking);

struct ArtLevel {
  /// Warren's own art is scaled to the tile size of the options, or else to `map_tile` if that is not 0.
  /// Painted rooms fix the size.
  explicit ArtLevel(const ExportInput& input, int map_tile = 0);

  [[nodiscard]] Lacking lacking() const;
  /// A tile that is all wall.
  [[nodiscard]] int solid_tile() const;

  Art art;
  TileLayers tiles;
  int floor;
};

/// For an export in Warren's own art: adds its sheet to the files. A sheet that is in the folder already may
/// have been painted over, so it only gets the rows that it lacks. Throws Error if its width is wrong.
void add_own_sheet(Output& output, const Art& art, const Path& folder);

Output art_picture(const ExportInput& input, const Path& path);
/// The preview of a map or a scene also shows the spawn point.
Preview art_preview(const ExportInput& input, Point size);

}  // namespace warren
