// Rooms that were drawn in Tiled, as templates.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/system/system.hpp"
#include "warren/layout.hpp"
#include "warren/painting.hpp"

namespace warren {

/// What one map came to.
struct FoundRoom {
  Path file;
  std::optional<Template> room;     ///< nothing if the map cannot be used
  std::string refusal;              ///< why not, as a clause
  SharedPainting art;               ///< of a refused map, if it could be read that far
  std::string walls;                ///< what told the walls, such as "collision shapes"
  std::string doors;                ///< likewise the door spots
  std::vector<std::string> notes;   ///< sentences on what was left out of the room
  std::vector<std::string> layers;  ///< the names of the map's layers
  bool guessed = false;             ///< neither a name nor a shape told the walls
  bool closed = false;              ///< it is refused only for having no door spot
};

/// A template with the settings that a map has unless it says otherwise: it neither turns nor mirrors.
inline Template unturned() {
  return {.turns = false, .mirrors = false};
}

/// Whether a path is a folder, or a Tiled map by its name. A `.json` file is looked into.
bool names_rooms(const Path& path);

/// Reads one map. The template has the name and the settings of `like`, unless the map's properties give
/// others. If `like` has no name, the file's name gives that, and perhaps a role.
FoundRoom read_room(const Path& file, const RoomReading& reading = {}, const Template& like = unturned());
/// The same for a map's text, as if `file` held it.
FoundRoom parse_room(std::string_view text, const Path& file, const RoomReading& reading = {},
                     const Template& like = unturned());
/// Reads maps, and those in folders and their subfolders, in order of path. Each template gets a name of its
/// own. Throws Error if there is no map, or there are more than a library holds.
std::vector<FoundRoom> read_rooms(const std::vector<Path>& paths, const RoomReading& reading = {},
                                  const Template& like = unturned());

std::vector<Template> usable_rooms(const std::vector<FoundRoom>& found);
/// A sentence that names the file.
std::string refusal_text(const FoundRoom& refused);
/// Each refusal, and each note once, with the maps that it is about.
std::vector<std::string> remarks_on(const std::vector<FoundRoom>& found);

}  // namespace warren
