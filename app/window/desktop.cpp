#include "app/window/desktop.hpp"

#include <glib.h>

#include "ui/kit/imgui.hpp"

#ifdef WARREN_SYSTEM_DIALOGS
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <nfd.h>

#include <memory>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#endif

#ifdef _WIN32
// Last, since windows.h comes with it and makes macros of ordinary words.
#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3native.h>
#endif

namespace warren {

Path documents_folder() {
  const char* folder = g_get_user_special_dir(G_USER_DIRECTORY_DOCUMENTS);
  return folder != nullptr ? path_from_utf8(folder) : Path();
}

void place_input_method_at_caret([[maybe_unused]] GLFWwindow* window) {
#ifdef _WIN32
  ui::set_native_window(glfwGetWin32Window(window));
#endif
}

#ifdef WARREN_SYSTEM_DIALOGS

namespace {

/// On macOS the dialog belongs to the whole program, and needs no parent.
nfdwindowhandle_t handle_of([[maybe_unused]] GLFWwindow* window) {
#ifdef _WIN32
  return {NFD_WINDOW_HANDLE_TYPE_WINDOWS, glfwGetWin32Window(window)};
#else
  return {};
#endif
}

nfdresult_t show_dialog(const ui::FilePrompt& prompt, nfdwindowhandle_t parent, nfdu8char_t** chosen) {
  const std::string folder = path_text(prompt.folder);
  if (prompt.wanted == ui::FilePrompt::Wanted::folder) {
    const nfdpickfolderu8args_t picking{folder.c_str(), parent};
    return NFD_PickFolderU8_With(chosen, &picking);
  }
  const std::string endings =
      joined(transformed(prompt.extensions, [](const std::string& each) { return each.substr(1); }), ",");
  const std::string name = joined(prompt.extensions, " ") + " files";
  const nfdu8filteritem_t filter{name.c_str(), endings.c_str()};
  if (prompt.saving) {
    const nfdsavedialogu8args_t saving{&filter, 1, folder.c_str(), prompt.name.c_str(), parent};
    return NFD_SaveDialogU8_With(chosen, &saving);
  }
  const nfdopendialogu8args_t opening{&filter, 1, folder.c_str(), parent};
  return NFD_OpenDialogU8_With(chosen, &opening);
}

}  // namespace

ui::SystemDialog system_dialog(GLFWwindow* parent) {
  return [parent](const ui::FilePrompt& prompt) {
    nfdu8char_t* chosen = nullptr;
    nfdresult_t result = NFD_Init();
    if (result == NFD_OKAY) {
      result = show_dialog(prompt, handle_of(parent), &chosen);
      NFD_Quit();
    }
    if (result == NFD_ERROR) fail("The system's file dialog did not open: {}", NFD_GetError());
    const std::unique_ptr<nfdu8char_t, decltype(&NFD_FreePathU8)> owner(chosen, NFD_FreePathU8);
    return result == NFD_OKAY ? path_from_utf8(chosen) : Path();
  };
}

#else

ui::SystemDialog system_dialog(GLFWwindow* /*parent*/) {
  return {};
}

#endif

}  // namespace warren
