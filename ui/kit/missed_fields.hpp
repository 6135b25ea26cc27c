#pragma once

// Tells whether a click was meant for a text field, and missed it.

namespace warren::ui {

enum class Miss { none, perhaps, likely };

/// Call after drawing a field. A field that is not `for_words` holds a number, and often lies beside a
/// slider.
void note_field(bool for_words);

/// Call once a frame, when all is drawn. A click on no widget is a likely miss if it is about level with a
/// field of its panel. Elsewhere it is perhaps one, as is a click on a widget at the edge of a field for
/// words.
Miss missed_field();

}  // namespace warren::ui
