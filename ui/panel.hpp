#pragma once

#include <initializer_list>
#include <string_view>

#include "ui/kit/gpu.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/state/files/settings.hpp"
#include "ui/state/prompts.hpp"
#include "ui/state/session/session.hpp"
#include "ui/state/views/map_view.hpp"
#include "ui/state/views/playtest.hpp"

// What the code that draws is handed. Anything more that one panel needs is a parameter of its own.

namespace warren::ui {

struct Editor;

/// Offers the actions by their ids.
class ActionWidgets {
 public:
  explicit ActionWidgets(Editor& editor) : editor_(editor) {}

  void run(std::string_view id) const;
  [[nodiscard]] bool enabled(std::string_view id) const;
  [[nodiscard]] bool checked(std::string_view id) const;
  /// Menu items, with a line between one group and the next.
  void menu_items(std::initializer_list<std::initializer_list<const char*>> groups) const;
  /// Its icon alone, with a tooltip.
  void icon(std::string_view id, float size = 0, Look look = Look::flat) const;
  /// With text in place of its label, if that is given.
  void button(std::string_view id, Look look = Look::plain, float width = 0,
              std::string_view text = {}) const;

 private:
  Editor& editor_;
};

/// Shows what is under way and what has gone wrong.
class Banners {
 public:
  explicit Banners(Editor& editor) : editor_(editor) {}

  /// Across the top or the bottom of an area, which loses the height that they take.
  void draw(ImRect& area, bool at_bottom = false) const;
  /// Shows work that is under way. It comes and goes too often for the map to make way, so it takes the
  /// status bar's place. Returns false if there is none.
  [[nodiscard]] bool draw_progress(ImRect bar) const;

 private:
  Editor& editor_;
};

struct Panel {
  Session& session;
  Prompts& prompts;
  Settings& settings;
  Platform& platform;
  ActionWidgets actions;
  Banners banners;
};

struct MapPanel : Panel {
  MapView& view;
  const Playtest& playtest;

  [[nodiscard]] const Lattice* snap_lattice() const { return session.snap_lattice(settings.snap); }
  /// The last playtest, if it was of this map or of one that it has been edited from.
  [[nodiscard]] const Playthrough* last_playthrough() const {
    const Playthrough* play = playtest.document == session.documents() && playtest.journey() != nullptr
                                  ? playtest.journey()->playthrough_on(session.floor())
                                  : nullptr;
    return play != nullptr && play->level().layout().recipe == session.layout().recipe ? play : nullptr;
  }
};

struct PlayPanel : Panel {
  Playtest& playtest;
};

/// The edit `function(layout, arguments...)`. It holds copies of the arguments, so another thread may run it.
template <class Function, class... Arguments>
EditFunction edit_by(Function function, Arguments... arguments) {
  return [function, ... copies = std::move(arguments)](Layout layout) {
    return function(std::move(layout), copies...);
  };
}

/// What fills the window while one tab is chosen.
class TabView {
 public:
  TabView() = default;
  TabView(const TabView&) = delete;
  TabView& operator=(const TabView&) = delete;
  virtual ~TabView() = default;

  virtual void draw(ImRect where) = 0;
  /// In each frame in which another tab is shown.
  virtual void hide() {}
  /// Whether something moves, so that frames must follow each other.
  [[nodiscard]] virtual bool moving() const { return false; }
  /// Whether it waits for work in the background.
  [[nodiscard]] virtual bool busy() const { return false; }
};

}  // namespace warren::ui
