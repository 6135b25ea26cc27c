#pragma once

// What the window takes from the desktop beyond GLFW.

#include "ui/state/files/files.hpp"

struct GLFWwindow;

namespace warren {

/// The designer's Documents folder, in any language and wherever it has been moved to. Empty if there is
/// none.
Path documents_folder();

/// The file dialog of Windows or macOS. Empty on other systems.
ui::SystemDialog system_dialog(GLFWwindow* parent);

/// On Windows, has the input method's window follow the caret of the current ImGui context.
void place_input_method_at_caret(GLFWwindow* window);

}  // namespace warren
