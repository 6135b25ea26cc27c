#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/progress.hpp"
#include "core/formats/options.hpp"
#include "core/looks/color.hpp"
#include "warren/layout.hpp"
#include "warren/project.hpp"

namespace warren {

struct OutputFile {
  Path path;
  std::string bytes;
  bool foreign = false;  ///< a file is there that Warren did not write, or that has been edited since
};
/// The names of the pieces that the level needs and a tileset has not, by what a message calls the tileset.
using Lacking = std::map<std::string, std::vector<std::string>>;
struct Output {
  std::vector<OutputFile> files;  ///< the file that was asked for, then any that go beside it
  std::vector<std::string> warnings;
  bool numbered = false;  ///< there is a file for each floor, and none has the name that was asked for
  Lacking lacking;        ///< `render_export` turns it into warnings
};

/// Writes nothing. A Tiled map that is already at `path` is read, for the layers to keep. Throws Error.
Output render_export(const Project& project, const ExportOptions& options, const Path& path,
                     Progress* progress = nullptr);

/// Takes the foreign files out, each with a warning.
void keep_foreign_files(Output& output);
/// Each file is replaced in one step. On a failure, those that were new are removed again.
/// `source` is the layout's own file, if it has one, which is never replaced.
void write_export(const Output& output, const Path& source = {});

struct Preview {
  Image image;
  std::string caption;  ///< the size of what would be written
  std::string warning;  ///< what the export would say
};
/// What an export would look like, within so many pixels. Throws the Error that the export would.
Preview preview_export(const Project& project, const ExportOptions& options, Point size,
                       Progress* progress = nullptr);

}  // namespace warren
