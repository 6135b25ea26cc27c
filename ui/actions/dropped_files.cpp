#include "ui/actions/dropped_files.hpp"

#include <algorithm>
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/formats/dot/dot.hpp"
#include "ui/actions/actions.hpp"

namespace warren::ui {
namespace {

using Importer = void (*)(Editor&, const Path&);

/// Null for a file that is taken to be a level.
Importer importer_for(const Path& file) {
  const std::string extension = lowercase(path_text(file.extension()));
  if (extension == ".png" || extension == ".tsx" || extension == ".tsj") return import_tileset;
  if (extension == ".csv" || extension == ".tsv" || extension == ".xlsx" || extension == ".ods")
    return import_stock;
  return has_dot_extension(file) ? import_flow : nullptr;
}

}  // namespace

void take_dropped(Editor& editor, const std::vector<Path>& files) {
  const std::vector<Path> maps = filtered(files, names_rooms);
  // Maps may come with their tilesets and images, which they find for themselves.
  const auto art = std::ranges::count(files, &import_tileset, importer_for);
  if (!maps.empty() && std::ssize(maps) + art >= std::ssize(files)) {
    import_rooms(editor, maps);
  } else if (files.size() > 1) {
    editor.session.notices.complain("Drop one file at a time. Only Tiled maps come in together.");
  } else if (!files.empty()) {
    const Importer importer = importer_for(files[0]);
    importer != nullptr ? importer(editor, files[0]) : editor.files.open(files[0]);
  }
}

void start_with(Editor& editor, const std::vector<Path>& files) {
  for (const Path& file : files) {
    std::error_code ignored;
    const bool is_level = files.size() == 1 && !names_rooms(file) && importer_for(file) == nullptr;
    if (is_level || !std::filesystem::exists(file, ignored)) return editor.files.load(file);
  }
  editor.open_showcase();
  take_dropped(editor, files);
}

}  // namespace warren::ui
