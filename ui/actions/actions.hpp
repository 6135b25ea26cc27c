#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "ui/kit/widgets.hpp"
#include "ui/state/editor.hpp"

namespace warren::ui {

struct Shortcut {
  Key key = key::none;
  Modifiers modifiers;
  friend bool operator==(Shortcut, Shortcut) = default;
};

/// Where an action can be run. A key may mean one thing while editing and another in a playtest.
enum class Scope { editing, playing, anywhere };

/// Something the designer can do. Menus, buttons, keys and the list of shortcuts all come from these.
struct Action {
  using Test = std::function<bool(const Editor&)>;

  std::string id;  ///< "group.name"
  std::string label;
  std::vector<Shortcut> keys;
  std::function<void(Editor&)> run;
  Test enabled;  ///< always, if empty
  Test checked;
  const char* icon = "";
  std::string help;
  bool repeats = false;    ///< while its key is held
  bool interrupts = true;  ///< ends a drag first
  Scope scope = Scope::editing;
};

const std::vector<Action>& actions();
const Action& action(std::string_view id);
std::string keys_text(const Action& action);

void run_action(Editor& editor, const Action& asked);
/// The action that a key stands for just now, or null.
const Action* action_for(const Editor& editor, Shortcut pressed, bool repeat);

/// Makes a DOT file, or the map in a layout file, the level's flow.
void import_flow(Editor& editor, const Path& file);
/// Reads a CSV file as a stock table, and shows that.
void import_stock(Editor& editor, const Path& file);
/// Shows what Warren finds in Tiled maps, or in folders of them.
void import_rooms(Editor& editor, std::vector<Path> paths);
/// Both also show the map in the tileset, and open the Tiles panel. `make` may throw Error.
void use_tileset(Editor& editor, const std::string& label, const std::function<Tileset()>& make);
void import_tileset(Editor& editor, const Path& file);

void move_floor_to(Session& session, int from, int to);

}  // namespace warren::ui
