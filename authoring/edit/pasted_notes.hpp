// Rows of a spreadsheet as the names and notes of rooms.
#pragma once

#include <string_view>
#include <vector>

#include "authoring/edit/edit.hpp"

namespace warren {

enum class NotesColumn { name, note };

/// Gives each row of tab-separated text to a room. A row that begins with a room's number goes to that room;
/// without numbers, the rows go to `rooms` in order. A header may name the columns. Otherwise they are the
/// name and the note, and a single one is `column`. Further cells are added to the note, and an empty cell
/// changes nothing.
/// `floor` counts from 1. Rows for other floors, like all that find no room, are counted in the caveat.
Edit paste_notes(Layout layout, std::string_view text, const std::vector<Id>& rooms, NotesColumn column,
                 int floor);

}  // namespace warren
