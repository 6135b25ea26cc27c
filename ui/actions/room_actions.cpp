// Rooms from Tiled, and a room for Tiled.
#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/formats/rooms/room_map.hpp"
#include "core/model/plan.hpp"
#include "ui/actions/groups.hpp"
#include "warren/tiles.hpp"

namespace warren::ui {
namespace {

void browse_for_rooms(Editor& e) {
  e.files.browse({.title = "Add rooms from Tiled",
                  .run = [&e](const Path& path) { import_rooms(e, {path}); },
                  .extensions = {".tmx", ".tmj", ".json"},
                  .wanted = FilePrompt::Wanted::file_or_folder});
}

void write_room_for_tiled(Editor& e) {
  const auto layout = e.session.document().shared();
  const Room& room = *find_item(layout->rooms, e.session.selection.rooms[0]);
  const auto write = [&e, layout, &room](const Path& file) {
    e.session.notices.attempt([&] {
      write_room_map(template_to_paint(*layout, room, path_text(file.stem())), file,
                     layout->recipe ? layout->recipe->templates : std::vector<Template>(),
                     tileset_of(*layout).tile);
      e.session.notices.say(fmt::format("Wrote {}. Paint it in Tiled, and then drop it on this window.",
                                        path_text(file.filename())));
    });
  };
  e.files.browse({"Write the room as a Tiled map", true, "room.tmx", write, {".tmx", ".tmj"}});
}

}  // namespace

void import_rooms(Editor& editor, std::vector<Path> paths) {
  editor.session.changes.settle();
  editor.room_maps.begin(std::move(paths));
  editor.view.side_page = SidePage::library;
  editor.view.template_search.clear();
  editor.prompts.sheet = Sheet::rooms;
}

void add_room_actions(ActionTable& table) {
  table.scope = Scope::anywhere;
  table.add("rooms.add", "Add rooms from Tiled…", {}, browse_for_rooms)
      .help(
          "Maps that you have painted become templates, with their art. You can also drop maps or a folder "
          "on the window.");
  table
      .add(
          "rooms.again", "Read the Tiled maps again", {}, [](Editor& e) { e.room_maps.read_again(); },
          [](const Editor& e) { return e.room_maps.watches_files(); })
      .help("Updates the level's painted rooms from maps that were saved while it was closed.");
  table
      .add("rooms.write", "Write the room for Tiled…", {}, write_room_for_tiled,
           [](const Editor& e) { return !e.shows_template() && e.session.selection.rooms.size() == 1; })
      .help("The selected room becomes a map to paint, with its doors and markers.");
}

}  // namespace warren::ui
