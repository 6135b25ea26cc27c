#pragma once

#include <vector>
#include "ui/actions/actions.hpp"
#include "ui/deck/deck_tab.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/explore/explore_tab.hpp"
#include "ui/flow/flow_tab.hpp"
#include "ui/furnish/furnish_tab.hpp"
#include "ui/kit/event_queue.hpp"
#include "ui/kit/input.hpp"
#include "ui/map_tab.hpp"
#include "ui/playtest/playtest_tab.hpp"
#include "ui/state/editor.hpp"
#include "ui/stock/stock_tab.hpp"
#include "ui/template_tab.hpp"

namespace warren::ui {

/// The whole interface, with its own ImGui context and no window: events go in, and draw data comes out.
class Workspace {
 public:
  /// See Editor for `patience`.
  Workspace(const Folders& folders, double patience);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  Editor& editor() { return editor_; }
  [[nodiscard]] const MapPanel& map_panel() const { return map_panel_; }
  [[nodiscard]] const FlowTab& flow_tab() const { return flow_; }
  [[nodiscard]] const DeckTab& deck_tab() const { return deck_; }
  [[nodiscard]] const ExploreTab& explore_tab() const { return explore_; }
  void push(Event event) { events_.push(event); }
  [[nodiscard]] bool has_input() const {
    return !events_.empty() || frames_to_wait_ > 0 || after_frame_ || editor_.stray_typing.key_waits();
  }
  /// Whether the open tab or dialog has results still to come.
  [[nodiscard]] bool view_is_busy() const { return dialogs_.busy() || shown_tab().busy(); }
  /// Files were dropped on the window.
  void drop(const std::vector<Path>& files);
  /// The window's close button was pressed.
  void close();

  /// Before each frame, with the window's size in pixels. True if the font atlas is new, and its texture has
  /// to be uploaded.
  bool prepare(ImVec2 size, float monitor_scale);
  /// `seconds` are those since the last frame.
  void frame(double seconds, Gpu& gpu);

  /// How long the window may sleep if no input comes: 0 while anything moves, nothing for as long as it
  /// likes.
  [[nodiscard]] std::optional<double> longest_sleep() const;

 private:
  void take_events();
  /// Runs work now, or if a field is being typed in, once that has handed over its text.
  void after_typing(std::function<void()> work);
  void press(Shortcut pressed, bool repeat);
  void take_key(const KeyChange& change);
  void run_keys(const std::vector<KeyChange>& keys);
  /// Follows this frame's click, which may have missed a text field.
  void watch_for_stray_typing();
  /// True if the event was for the playtest alone.
  bool steer(const Event& event);
  void lay_out(ImVec2 size);
  [[nodiscard]] TabView& shown_tab() const {
    return *tab_views_[editor_.shows_template() ? tabs.size() : static_cast<std::size_t>(editor_.tab)];
  }

  /// Lets the level follow its Tiled maps, their images and its stock tables.
  void watch_files();
  void store_settings();

  ImGuiContext* context_;
  Path settings_file_;
  Editor editor_;
  Settings stored_;
  MapPanel map_panel_;
  PlayPanel play_panel_;
  MapPanel template_panel_{{editor_.templates.session, editor_.prompts, editor_.settings, editor_.platform,
                            map_panel_.actions, map_panel_.banners},
                           editor_.templates.view,
                           editor_.playtest};
  MapTab map_{map_panel_, editor_.library, editor_.templates, editor_.furnishing};
  TemplateTab template_{template_panel_, editor_.templates, editor_.session};
  ExploreTab explore_{map_panel_};
  DeckTab deck_{map_panel_};
  MapPanel flow_panel_{map_panel_, editor_.flows.map, editor_.playtest};
  FlowTab flow_{flow_panel_, editor_.flows, editor_.presets, editor_.library};
  FurnishTab furnish_{map_panel_, editor_.furnishing, editor_.library};
  StockTab stock_{map_panel_, editor_.stock};
  PlaytestTab play_{play_panel_};
  std::array<TabView*, tabs.size() + 1> tab_views_{&map_,  &explore_, &deck_,  &play_,
                                                   &flow_, &furnish_, &stock_, &template_};
  Dialogs dialogs_{editor_};

  EventQueue events_;
  DialogKeys dialog_keys_;
  std::function<void()> after_frame_;
  std::optional<ImVec2> looking_from_;

  std::optional<ImGuiID> gesture_owner_;
  int frames_to_wait_ = 0;
  double since_input_ = 0;
  double next_look_at_files_ = 0;
};

}  // namespace warren::ui
