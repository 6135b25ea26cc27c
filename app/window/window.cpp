#include "app/window/window.hpp"

#include <algorithm>
#include <cfloat>
#include <map>
#include <memory>
#include <utility>

#include "app/window/desktop.hpp"
#include "app/window/gl_gpu.hpp"
#include "app/window/keyboard.hpp"
#include "app/window/opengl.hpp"
#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/document/host.hpp"
#include "ui/actions/dropped_files.hpp"
#include "ui/kit/regions.hpp"
#include "ui/workspace.hpp"

namespace warren {
namespace {

constexpr const char* without_window =
    "These work without one: warren generate, check, convert, survey, search, describe and deck. See warren "
    "--help.";

std::string glfw_trouble() {
  const char* text = nullptr;
  glfwGetError(&text);
  return text != nullptr ? text : "no reason given";
}

struct Glfw {
  Glfw() {
#ifdef __linux__
    // Wayland's library would add a complaint of its own.
    if (!environment("DISPLAY") && !environment("WAYLAND_DISPLAY"))
      fail("There is no display to open the window on. {}", without_window);
#endif
    // Relative paths must go on meaning what they did.
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
    if (glfwInit() == GLFW_FALSE)
      fail("There is no display to open the window on ({}). {}", glfw_trouble(), without_window);
  }
  Glfw(const Glfw&) = delete;
  Glfw& operator=(const Glfw&) = delete;
  ~Glfw() { glfwTerminate(); }
};

class Window {
 public:
  explicit Window(ui::Workspace& workspace) : workspace_(workspace), editor_(workspace.editor()) {
    open();
    listen();
    editor_.platform.clipboard.set = [](const std::string& text) {
      glfwSetClipboardString(nullptr, text.c_str());
    };
    editor_.platform.clipboard.get = [] {
      const char* text = glfwGetClipboardString(nullptr);
      return std::string(text != nullptr ? text : "");
    };
    editor_.files.use_system_dialog(system_dialog(window_));
    place_input_method_at_caret(window_);
    start_renderer();
  }
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window() { stop_renderer(); }

  void run() {
    // Without a vertical blank to wait for, as under software rendering, this sets the pace.
    constexpr double shortest_frame = 1.0 / 144;
    for (double last = glfwGetTime(); !editor_.files.quitting();) {
      const double now = glfwGetTime();
      draw(now - std::exchange(last, now));
      const auto sleep = workspace_.longest_sleep();
      if (editor_.files.quitting()) return;
      if (!sleep) {
        glfwWaitEvents();
      } else if (const double wait = std::max(*sleep, now + shortest_frame - glfwGetTime()); wait > 0) {
        glfwWaitEventsTimeout(wait);
      } else {
        glfwPollEvents();
      }
    }
  }

  void draw_at_once() {
    glfwSwapInterval(0);
    glfwPollEvents();
    draw(1.0 / 60);
    glFinish();
  }

 private:
  static Window& of(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

  [[nodiscard]] float monitor_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return scale;
  }

  /// Pixels for each unit of window size: more than 1 on a Mac or under Wayland.
  [[nodiscard]] float density() const {
    int pixels = 0;
    int units = 0;
    glfwGetFramebufferSize(window_, &pixels, nullptr);
    glfwGetWindowSize(window_, &units, nullptr);
    return pixels > 0 && units > 0 ? static_cast<float>(pixels) / static_cast<float>(units) : 1;
  }

  /// Gives the window its remembered size, as far as that fits on the screen with the title bar and borders.
  void fit_to_screen() {
    Rect space{0, 0, 1 << 14, 1 << 14};
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
      glfwGetMonitorWorkarea(monitor, &space.x, &space.y, &space.w, &space.h);
    Point before;
    Point after;
    glfwGetWindowFrameSize(window_, &before.x, &before.y, &after.x, &after.y);
    space = {space.x + before.x, space.y + before.y, std::max(320, space.w - before.x - after.x),
             std::max(320, space.h - before.y - after.y)};
    const auto fitted = [&](Point wanted, float scale) {
      return Point{std::min(static_cast<int>(static_cast<float>(wanted.x) * scale), space.w),
                   std::min(static_cast<int>(static_cast<float>(wanted.y) * scale), space.h)};
    };
    const Point least = fitted(ui::needed_window, ui::least_percent / 100.0F);
    const Point size =
        fitted({editor_.settings.window_width, editor_.settings.window_height}, monitor_scale() / density());
    glfwSetWindowSizeLimits(window_, least.x, least.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSetWindowSize(window_, size.x, size.y);
#ifndef __linux__
    // On Linux the window manager finds a place. Elsewhere a large window would hang off the screen.
    glfwSetWindowPos(window_, space.x + (space.w - size.x) / 2, space.y + (space.h - size.y) / 2);
#endif
  }

  void open() {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Warren");
    hint_app_id("warren");
    const ui::Settings& settings = editor_.settings;
    window_ = glfwCreateWindow(settings.window_width, settings.window_height, "Warren", nullptr, nullptr);
    if (window_ == nullptr)
      fail("Cannot open a window with OpenGL 3.3 ({}). {}", glfw_trouble(), without_window);
    glfwMakeContextCurrent(window_);
    if (!load_opengl()) fail("Cannot load OpenGL for the window. {}", without_window);
    glfwSwapInterval(1);
    fit_to_screen();
    if (settings.maximized) glfwMaximizeWindow(window_);
    glfwShowWindow(window_);
  }

  void listen() {
    glfwSetWindowUserPointer(window_, this);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* w, double x, double y) {
      const float density = of(w).density_;
      of(w).workspace_.push(ui::MouseMoved{static_cast<float>(x) * density, static_cast<float>(y) * density});
    });
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* w, int entered) {
      const bool dragging = glfwGetMouseButton(w, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS ||
                            glfwGetMouseButton(w, GLFW_MOUSE_BUTTON_MIDDLE) == GLFW_PRESS;
      if (entered == GLFW_FALSE && !dragging) of(w).workspace_.push(ui::MouseMoved{-FLT_MAX, -FLT_MAX});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* w, int button, int action, int modifiers) {
      if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
      of(w).workspace_.push(
          ui::MouseButton{static_cast<ui::Button>(button), action == GLFW_PRESS, modifiers_from(modifiers)});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* w, double x, double y) {
      of(w).workspace_.push(ui::Wheel{static_cast<float>(x), static_cast<float>(y)});
    });
    glfwSetWindowFocusCallback(window_, [](GLFWwindow* w, int focused) {
      if (focused == GLFW_TRUE) return of(w).read_keyboard();
      // GLFW is about to let go of all keys. This event keeps Alt+Tab from passing for a tap of Alt.
      of(w).workspace_.push(ui::KeyChange{ui::key::none, false, {}});
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* w, int key, int scancode, int action, int modifiers) {
      of(w).read_keyboard();
      of(w).workspace_.push(key_change_from(key, scancode, action, modifiers));
    });
    glfwSetCharCallback(
        window_, [](GLFWwindow* w, unsigned character) { of(w).workspace_.push(ui::Typed{character}); });
    glfwSetDropCallback(window_, [](GLFWwindow* w, int count, const char** paths) {
      std::vector<Path> files(count);
      std::transform(paths, paths + count, files.begin(), path_from_utf8);
      of(w).workspace_.drop(files);
    });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* w) {
      glfwSetWindowShouldClose(w, GLFW_FALSE);
      of(w).workspace_.close();
    });
  }

  /// Only once there is a keyboard: under Wayland, GLFW crashes if it is asked before.
  void read_keyboard() { editor_.platform.walking_keys = caps_at("WASD"); }

  void remember_size() {
    ui::Settings& settings = editor_.settings;
    settings.maximized = glfwGetWindowAttrib(window_, GLFW_MAXIMIZED) == GLFW_TRUE;
    if (settings.maximized) return;
    settings.window_width = static_cast<int>(size_.x / monitor_scale());
    settings.window_height = static_cast<int>(size_.y / monitor_scale());
  }

  void show_cursor() {
    static const std::map<ImGuiMouseCursor, int> shapes{{ImGuiMouseCursor_TextInput, GLFW_IBEAM_CURSOR},
                                                        {ImGuiMouseCursor_ResizeEW, GLFW_HRESIZE_CURSOR},
                                                        {ImGuiMouseCursor_ResizeNS, GLFW_VRESIZE_CURSOR},
                                                        {ImGuiMouseCursor_ResizeNESW, GLFW_CROSSHAIR_CURSOR},
                                                        {ImGuiMouseCursor_ResizeNWSE, GLFW_CROSSHAIR_CURSOR},
                                                        {ImGuiMouseCursor_Hand, GLFW_HAND_CURSOR}};
    if (const bool held = editor_.playtest.mouse_look; std::exchange(mouse_held_, held) != held)
      glfwSetInputMode(window_, GLFW_CURSOR, held ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    const ImGuiMouseCursor wanted = ImGui::GetMouseCursor();
    if (std::exchange(cursor_, wanted) == wanted) return;
    if (!cursors_.contains(wanted))
      cursors_[wanted] = shapes.contains(wanted) ? glfwCreateStandardCursor(shapes.at(wanted)) : nullptr;
    glfwSetCursor(window_, cursors_[wanted]);
  }

  void draw(double seconds) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window_, &width, &height);
    // A minimised window has no size, and keeps its last one here.
    if (const ImVec2 size(static_cast<float>(width), static_cast<float>(height));
        width > 0 && height > 0 && (size.x != size_.x || size.y != size_.y)) {
      size_ = size;
      density_ = density();
      remember_size();
    }
    begin_render(workspace_.prepare(size_, monitor_scale()));
    gpu_.sweep();
    workspace_.frame(seconds, gpu_);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT);
    render_interface();
    glfwSwapBuffers(window_);
    show_cursor();
    if (std::string title = editor_.files.window_title(); title != title_) {
      title_ = std::move(title);
      glfwSetWindowTitle(window_, title_.c_str());
    }
  }

  ui::Workspace& workspace_;
  ui::Editor& editor_;
  Glfw glfw_;  // ends the window and the cursors too
  GLFWwindow* window_ = nullptr;
  GlGpu gpu_;
  ImVec2 size_;
  float density_ = 1;
  std::string title_;
  bool mouse_held_ = false;
  ImGuiMouseCursor cursor_ = ImGuiMouseCursor_Arrow;
  std::map<ImGuiMouseCursor, GLFWcursor*> cursors_;
};

}  // namespace

void run_window(const std::vector<std::string>& files) {
  ui::Workspace workspace({settings_folder(), state_folder(), documents_folder()}, frame_patience);
  ui::start_with(workspace.editor(), transformed(files, path_from_utf8));
  Window window(workspace);
  if (!workspace.editor().prompts.any()) workspace.editor().files.offer_recovery();
  window.run();
}

void drive_window(ui::Workspace& workspace,
                  const std::function<void(const std::function<void()>& draw)>& drive) {
  Window window(workspace);
  drive([&] { window.draw_at_once(); });
}

}  // namespace warren
