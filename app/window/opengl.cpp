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
  ImDrawData* const frame = ImGui::GetDrawData();
  // From 1.92.8 the back end binds a linear sampler, which overrides each texture's own filter and blurs
  // pixel art. The frame's first command unbinds it.
  ImDrawCmd unbind;
  unbind.UserCallback = [](const ImDrawList*, const ImDrawCmd*) { glBindSampler(0, 0); };
  if (frame->CmdListsCount > 0) frame->CmdLists[0]->CmdBuffer.push_front(unbind);
  ImGui_ImplOpenGL3_RenderDrawData(frame);
}

void stop_renderer() {
  ImGui_ImplOpenGL3_Shutdown();
}

}  // namespace warren
