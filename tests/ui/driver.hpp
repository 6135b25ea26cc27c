#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/fixtures.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/workspace.hpp"

namespace warren::test {

inline constexpr ui::Modifiers with_ctrl{.ctrl = true};
inline constexpr ui::Modifiers with_shift{.shift = true};

/// The real interface with no window, worked by mouse and keyboard alone.
class Driver {
 public:
  /// With the usual patience, all work lands in the frame that asks for it.
  explicit Driver(double patience = ui::for_ever);
  /// With a layout opened from `folder / "map.json"`.
  explicit Driver(const Layout& layout);
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  ~Driver();

  /// Ends the editor as a crash would, and starts another with the same folders.
  void restart();

  ui::Editor& editor() { return workspace_->editor(); }
  ui::Workspace& workspace() { return *workspace_; }
  ui::Session& session() { return editor().session; }
  const Layout& layout() { return session().layout(); }
  const Room& room(Id id);
  int undo_entries() { return session().document().position(); }
  std::string notice() { return session().notices.current.text; }

  /// Runs frames until the events are used up and the view is still.
  void settle();
  void wait(double seconds);
  /// Runs frames until the background work has landed too.
  void await();
  /// The same for the work of the open tab or dialog.
  void await_view();

  [[nodiscard]] bool shows(std::string_view widget) const { return widgets_.contains(widget); }
  [[nodiscard]] const ui::WidgetMap& widgets() const { return widgets_; }
  [[nodiscard]] const std::vector<ui::DrawnText>& texts() const { return texts_; }
  /// Whether some text on the screen holds these words.
  [[nodiscard]] bool says(std::string_view words) const;
  /// A place in a widget, which is unfolded and scrolled into view; `across` runs from 0 to 1.
  ImVec2 at(std::string_view widget, float across = 0.5F);
  ImVec2 at(Point tile);

  void move(ImVec2 to);
  void press(ImVec2 where, ui::Modifiers held = {}, ui::Button button = ui::Button::left);
  void release(ui::Button button = ui::Button::left);
  void click(ImVec2 where, ui::Modifiers held = {}, ui::Button button = ui::Button::left);
  void click(std::string_view widget) { click(at(widget)); }
  void click_tile(Point tile, ui::Modifiers held = {}) { click(at(tile), held); }
  void drag(ImVec2 from, ImVec2 to, ui::Modifiers held = {});
  void drag_tiles(Point from, Point to, ui::Modifiers held = {}) { drag(at(from), at(to), held); }
  void send(ui::Event event);

  void key(ui::Key key, ui::Modifiers held = {});
  void type(std::string_view text);
  /// Replaces a field's text and presses Enter.
  void fill(std::string_view field, std::string_view text);
  void choose(std::string_view dropdown, std::string_view option);
  /// Picks an action from a menu of the menu bar.
  void run(const std::string& menu, const std::string& action);
  /// Clicks a card or a button of the chooser, on one of its pages or else on the one that it opens at.
  void pick(std::string_view widget, const std::string& page = {});
  void use_generator(const std::string& name);

  Scratch folder;
  ImVec2 size{1280, 720};

 private:
  void frame();
  void unfold(std::string_view widget);

  double patience_;
  ui::Gpu gpu_;
  ui::WidgetMap widgets_;
  std::vector<ui::DrawnText> texts_;
  std::optional<ui::Workspace> workspace_;
  ui::Modifiers held_;
};

}  // namespace warren::test
