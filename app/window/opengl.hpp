#pragma once

// OpenGL and ImGui's back end for it. With opengl.cpp, this is the one place that knows how their versions
// differ.

#ifdef WARREN_GLAD_1
#include <glad/glad.h>
#else
#include <glad/gl.h>
#endif
// After glad, which takes the place of the system's OpenGL header.
#include <GLFW/glfw3.h>

namespace warren {

/// Loads OpenGL's functions for the current context.
bool load_opengl();
/// Before a window is made: the name by which a desktop finds its entry and icon.
void hint_app_id(const char* id);

void start_renderer();
void begin_render(bool new_fonts);
void render_interface();
void stop_renderer();

}  // namespace warren
