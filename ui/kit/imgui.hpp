#pragma once

// Dear ImGui. With imgui.cpp, this is the one place that knows how its versions differ.

#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui.h>
// The operators on ImVec2 are here before version 1.89.
#include <imgui_internal.h>

#include <string>
#include <vector>

#include "ui/kit/input.hpp"
#include "warren/geometry.hpp"

namespace warren::ui {

/// Call once, on a new context.
void set_up_input(Clipboard& clipboard);
void feed(const Event& event);

/// A face, as one of those that make up a font.
struct FontPart {
  std::string* bytes;  ///< must outlive the font
  int index;
  float size;
  const ImWchar* ranges;    ///< the characters to load, where ImGui loads them beforehand
  const ImWchar* excluded;  ///< the characters to leave to later parts, where it loads on demand
  int oversampling = 1;
};
/// A character comes from the first part that has it. A first part with no bytes means ImGui's own font.
ImFont* add_font(const std::vector<FontPart>& parts);
/// Call once all fonts are added.
void finish_fonts();
/// The size at which a font was added.
float size_of(const ImFont* font);
bool has_glyph(ImFont* font, ImWchar character);

inline ImVec2 to_vec(Point point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}
inline ImDrawList& draw_list() {
  return *ImGui::GetWindowDrawList();
}
/// The width from the cursor to the panel's right edge.
inline float space_left() {
  return ImGui::GetContentRegionAvail().x;
}
/// The box of the widget that was drawn last.
inline ImRect last_rect() {
  return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

void begin_padded_child(const char* name, ImVec2 size, ImGuiWindowFlags flags);
/// Call before a window or group ends, if the cursor may have been moved since its last widget.
void accept_cursor();
/// ImGui's last complaint about how it is used; empty if there is none. Old versions never complain.
const std::string& last_misuse();

/// The widget that is held or being typed in; 0 for none.
ImGuiID active_widget();
/// An id for a `Gesture`. A name gives the same id each time it is asked for in the same panel.
inline ImGuiID control_id(const std::string& name) {
  return ImGui::GetID(name.c_str());
}
void let_go_of_widget();
bool enabled_widget_hovered();
bool typing();
/// Call before a text field, which would otherwise take Escape to mean "put the old text back".
void leave_on_escape(const char* field);
/// Call before the text field of that name: whether the field is going to take the clipboard in this frame.
bool about_to_paste(const std::string& name);
/// Nothing is hovered for the rest of this frame.
void ignore_mouse();
bool any_popup_open();
/// Closes the topmost menu or popup.
void close_popup();
/// The system's handle of the window, by which Dear ImGui places an input method at the caret.
void set_native_window(void* handle);

}  // namespace warren::ui
