#pragma once

#include <optional>
#include <string>

#include "ui/kit/gpu.hpp"
#include "ui/state/files/exporter.hpp"
#include "ui/state/files/files.hpp"
#include "ui/state/files/library.hpp"
#include "ui/state/files/room_maps.hpp"
#include "ui/state/views/camera.hpp"
#include "ui/state/views/flow_editor.hpp"
#include "ui/state/views/furnish_editor.hpp"
#include "ui/state/views/map_view.hpp"
#include "ui/state/views/playtest.hpp"
#include "ui/state/views/stock_editor.hpp"
#include "ui/state/views/stray_typing.hpp"
#include "ui/state/views/tabs.hpp"
#include "ui/state/views/template_editor.hpp"

namespace warren::ui {

/// Where the editor keeps things while it is closed, and where the designer does.
struct Folders {
  Path settings;
  Path state;
  Path documents;  ///< empty if the system has no such folder
};

/// The parts of the editor. The workspace, the actions, the banners and the dialogs see them all; a panel is
/// handed a `Panel`.
struct Editor {
  /// `patience`: the seconds that a frame waits for work, which then goes on in the background.
  Editor(const Folders& folders, double patience);
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;

  /// The level that the window opens on when it is given no file.
  void open_showcase();
  /// Ends whatever the mouse is in the middle of: a drag on the map is dropped, a slider's is kept.
  void interrupt();
  /// Shows the level's notices, such as that of a failed save, over an open template.
  void pass_on_notices();
  /// Begins in a room, or in the start room if `room` is 0.
  void begin_playtest(Id room);
  [[nodiscard]] bool busy() const { return session.busy() || files.busy(); }
  /// Whether an edit is about to show, or a file is being opened or saved.
  [[nodiscard]] bool landing() const { return session.changes.landing() || files.busy(); }
  /// What the editing actions work on: the level, or a template that is open in its place.
  [[nodiscard]] bool shows_template() const { return tab == Tab::map && templates.is_open(); }
  Session& active() { return shows_template() ? templates.session : session; }
  [[nodiscard]] const Session& active() const { return shows_template() ? templates.session : session; }
  MapView& active_view() { return shows_template() ? templates.view : tab == Tab::flow ? flows.map : view; }
  [[nodiscard]] const MapView& active_view() const {
    return shows_template() ? templates.view : tab == Tab::flow ? flows.map : view;
  }

  Settings settings;
  OwnPresets presets;
  Session session;
  Prompts prompts;
  Files files;
  Library library;
  RoomMaps room_maps{session, library};
  TemplateEditor templates{session, library};
  FlowEditor flows{session};
  FurnishEditor furnishing{session, library};
  StockEditor stock{session};
  Exporter exporter;
  Playtest playtest;

  Platform platform;
  Tab tab = Tab::map;
  Tab tab_before_playtest = Tab::map;
  MapView view;
  StrayTyping stray_typing;
};

}  // namespace warren::ui
