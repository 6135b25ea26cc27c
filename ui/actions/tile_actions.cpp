// Choosing a tileset, and making one to paint over.
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/floors/tilesets.hpp"
#include "core/formats/art/art.hpp"
#include "core/sheets/sheet.hpp"
#include "core/tiles/pieces.hpp"
#include "ui/actions/groups.hpp"

namespace warren::ui {
namespace {

void save_sheet(Editor& e, const PaintedSheet& sheet) {
  const auto save = [&e, sheet](const Path& path) {
    use_tileset(e, "New tileset", [&] {
      write_file(path, png_bytes(sheet.image));
      Tileset tileset = sheet.tileset;
      tileset.image = path_text(path.filename());
      tileset.folder = path_text(full_path(path).parent_path());
      return tileset;
    });
  };
  e.files.browse({"Save a sheet to paint over", true, "tiles.png", save, {".png"}});
}

void new_sheet(Editor& e) {
  const auto with_order = [&e](const char* order) {
    const auto with_size = [&e, order](const std::string& typed) {
      e.session.notices.attempt([&] {
        const auto size = parse_whole(trimmed(typed));
        if (!size || std::abs(*size) > 9999)
          fail("A tile's size is a number of pixels, not {}.", in_quotes(typed));
        save_sheet(e, numbered_sheet(order_named(order), static_cast<int>(*size)));
      });
    };
    return [&e, with_size] {
      e.prompts.text = {"The size of a tile", "In pixels, from 8 to 256.", "Go on", with_size, "32"};
    };
  };
  e.prompts.question = {"How many tiles will the walls have?",
                        "47 give every shape. 16 by sides have no inner corners, and suit thin walls. 16 by "
                        "corners are drawn half a tile off the grid.",
                        {{"47", with_order("blob-12x4")},
                         {"16 by sides", with_order("edge-4x4")},
                         {"16 by corners", with_order("corner-4x4")}}};
}

void open_tileset(Editor& e) {
  const auto chosen = [&e](const Path& path) { import_tileset(e, path); };
  e.files.browse({"Open a tileset or a sheet", false, "", chosen, {".png", ".tsx", ".tsj"}});
}

void find_image(Editor& e) {
  const auto found = [&e](const Path& path) {
    use_tileset(e, "Change the tileset's image", [&] {
      Tileset tileset = tileset_of(e.session.layout());
      if (tileset.image.empty()) tileset.folder = path_text(full_path(path).parent_path());
      tileset.look.clear();
      tileset.image = path_from(full_path(path_from_utf8(tileset.folder)), full_path(path));
      return load_art(tileset).tileset;
    });
  };
  e.files.browse({"Choose the tileset's image", false, "", found, {".png"}});
}

}  // namespace

void use_tileset(Editor& editor, const std::string& label, const std::function<Tileset()>& make) {
  editor.session.set_tileset(label, make);
  editor.tab = Tab::map;
  editor.view.side_page = SidePage::tiles;
  editor.settings.tiles = true;
}

void import_tileset(Editor& editor, const Path& file) {
  use_tileset(editor, "Use " + path_text(file.filename()), [&] {
    const Tileset& old = tileset_of(editor.session.layout());
    const Tileset fresh = import_guessing(file);
    const bool same_image =
        !old.image.empty() && same_file(file_of(old, old.image), file_of(fresh, fresh.image));
    // The designer has already answered what the file leaves in doubt.
    if (same_image && !has_walls(fresh) && old.source.empty() == fresh.source.empty()) return old;
    return same_image ? with_choices_of(old, fresh) : fresh;
  });
}

void add_tile_actions(ActionTable& table) {
  table.add("tiles.open", "Open a tileset or a sheet…", {}, open_tileset);
  table.add("tiles.new", "New sheet to paint over…", {}, new_sheet);
  table.add("tiles.copy", "Copy Warren's art to paint over…", {}, [](Editor& e) {
    save_sheet(e, {own_tileset(), own_sheet(tileset_of(e.session.layout()).look)});
  });
  table.add("tiles.image", "Another image, same pieces…", {}, find_image);
  table.add("tiles.own", "Use Warren's own art", {},
            [](Editor& e) { use_tileset(e, "Use Warren's own art", own_tileset); });
}

}  // namespace warren::ui
