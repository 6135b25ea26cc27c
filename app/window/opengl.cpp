#include "app/window/opengl.hpp"

#include "ui/kit/imgui.hpp"
// After the interface, which sets ImGui up before its header is first read.
#if __has_include(<imgui_impl_opengl3.h>)
#include <imgui_impl_opengl3.h>
#else
#include <backends/imgui_impl_opengl3.h>
#endif

namespace warren {

bool load_opengl() {
#ifdef WARREN_GLAD_1
  return gladLoadGLLoader(reinterpret_cast<GLADloadproc>(glfwGetProcAddress)) != 0;
#else
  return gladLoadGL(glfwGetProcAddress) != 0;
#endif
}

void hint_app_id(const char* id) {
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, id);
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, id);
#endif
}

void start_renderer() {
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

void begin_render([[maybe_unused]] bool new_fonts) {
  ImGui_ImplOpenGL3_NewFrame();
#ifndef IMGUI_HAS_TEXTURES
  if (new_fonts) {
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
  }
#endif
}

void render_interface() {
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void stop_renderer() {
  ImGui_ImplOpenGL3_Shutdown();
}

}  // namespace warren
