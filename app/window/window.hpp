#pragma once

#include <functional>
#include <string>
#include <vector>

namespace warren {
namespace ui {
class Workspace;
}

/// The seconds that a frame of the window waits for work, which then goes on in the background.
inline constexpr double frame_patience = 0.012;

/// Opens the editor, with the files that are named, and returns when it is closed.
/// Throws Error if a level does not open or there is no display.
void run_window(const std::vector<std::string>& files);

/// Opens a window for a workspace, and leaves it to `drive` when to draw. `draw` returns once the frame's
/// pixels are done, and waits for no vertical blank.
void drive_window(ui::Workspace& workspace,
                  const std::function<void(const std::function<void()>& draw)>& drive);

}  // namespace warren
