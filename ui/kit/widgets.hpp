#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ui/kit/fonts.hpp"
#include "ui/kit/imgui.hpp"
#include "ui/kit/text_fields.hpp"
#include "ui/kit/theme.hpp"

// Labels here are drawn as they are: `##` and `%` in a designer's text mean nothing to them.

namespace warren::ui {

/// Where each named widget was in the last frame, for tests that point and click. Null turns it off.
using WidgetMap = std::map<std::string, ImRect, std::less<>>;
void record_widgets(WidgetMap* map);
void name_last_widget(std::string_view name);

/// A text that was drawn, for tests that look for clipped and overlapping ones.
struct DrawnText {
  std::string text;
  ImRect box;
  ImRect visible;               ///< the part of its panel that can be seen
  bool scrolls = false;         ///< whether that panel can be scrolled up and down
  bool shortened = false;       ///< `fitted` has cut it
  const void* layer = nullptr;  ///< the window or pop-up that it lies in
};
/// The texts of the last frame. Null turns it off.
void record_texts(std::vector<DrawnText>* texts);

/// Call once a frame, after it has begun.
void begin_widgets();

ImVec2 text_size(std::string_view text, Font which = Font::normal, float wrap = 0);
void draw_text(ImVec2 at, std::string_view text, Color color, Font which = Font::normal, float wrap = 0);
void draw_centred(ImVec2 centre, std::string_view text, Color color, Font which = Font::normal);
void draw_right_aligned(ImVec2 top_right, std::string_view text, Color color, Font which = Font::normal);
/// Shortened with an ellipsis to fit a width, and to its first line.
std::string fitted(std::string_view text, float width, Font which = Font::normal);

void label(std::string_view text, Color color = theme().text, Font which = Font::normal);
void paragraph(std::string_view text, Color color = theme().text, Font which = Font::normal);
/// A paragraph in small print.
void footnote(std::string_view text, Color color = theme().dim);
/// Dim text on the line of a field, which the caller then adds; it starts at a common column.
void field_label(std::string_view text, std::string_view help = {});
/// Moves on along the line, so that what follows ends at the right edge.
void align_right(float width);
/// Stays on the line if a widget of this width fits there.
void flow(float width);

bool mouse_resting();
/// Shows help for the last widget, once the mouse rests on that widget.
void tooltip(std::string_view title, std::string_view body = {}, std::string_view keys = {});

/// An invisible button that the caller draws over. True if it was clicked.
bool click_area(std::string_view name, ImVec2 size);

enum class Look { plain, flat, primary, chosen };
float button_width(std::string_view text);
bool button(std::string_view text, Look look = Look::plain, float width = 0, std::string_view name = {});
bool icon_button(const char* icon, std::string_view name, Look look = Look::flat, float size = 0);
/// A switch. With `labelled` off, the text only names it.
bool checkbox(std::string_view text, bool& value, bool labelled = true);
/// A row of a list or a menu, with dim text at its right.
bool list_row(std::string_view text, bool selected = false, std::string_view aside = {},
              Color color = theme().text);

/// Calls `row` for those of `count` rows of equal height that are in view.
void visible_rows(int count, const std::function<void(int)>& row);
/// A heading that folds what follows it. True while it is open.
bool section(std::string_view title, std::string_view aside = {}, bool open_at_first = true);
/// The same, for one whose state the caller keeps.
bool section(std::string_view title, std::string_view aside, bool* open);
void open_section(std::string_view title);
/// A heading that does not fold.
void section_title(std::string_view title, std::string_view aside = {});

/// The text of each item, such as for the options of a list.
template <class Items, class Text>
std::vector<std::string> texts_of(const Items& items, Text text) {
  std::vector<std::string> texts;
  texts.reserve(std::size(items));
  for (const auto& item : items) texts.emplace_back(std::invoke(text, item));
  return texts;
}

/// A few options side by side. Gives the option that was clicked.
std::optional<std::size_t> segments(std::string_view name, const std::vector<std::string>& options,
                                    std::size_t current, float width);
/// The same for an enum or a bool, with an option for each value. True if an option was clicked.
template <class T>
bool choose_segment(std::string_view name, const std::vector<std::string>& options, T& value, float width) {
  const auto chosen = segments(name, options, static_cast<std::size_t>(value), width);
  if (chosen) value = static_cast<T>(*chosen);
  return chosen.has_value();
}
/// A button that drops down a pop-up of about `size`. While that is open, fill it and call `EndPopup`.
bool begin_dropdown(std::string_view name, std::string_view shown, float width, ImVec2 size,
                    Look look = Look::plain);
/// A list of options that drops down. Gives the option that was clicked.
std::optional<std::size_t> dropdown(std::string_view name, std::string_view shown,
                                    const std::vector<std::string>& options, float width,
                                    Look look = Look::plain);

/// A bar between two panels. Gives how far it was dragged.
float splitter(const char* name, ImRect where, bool vertical);

/// A child window with its own padding. Always end it.
void begin_panel(const char* name, ImRect where, Color background, ImVec2 padding, bool scrolls = false);
void end_panel();

}  // namespace warren::ui
