#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/formats/options.hpp"
#include "core/system/system.hpp"
#include "ui/state/files/shared_file.hpp"
#include "warren/layout.hpp"

namespace warren::ui {

/// What the editor remembers while it is closed. Lengths are at a scale of 100%.
struct Settings {
  int window_width = 1440;
  int window_height = 900;
  bool maximized = false;
  int scale_percent = 0;  ///< 0 follows the monitor
  int left_width = 264;
  int right_width = 264;
  int tiles_width = 340;       ///< of the right panel while it shows the tileset
  int inspector_percent = 62;  ///< of the right panel's height
  bool left_panel = true;      ///< off while it is folded away, as is the next
  bool right_panel = true;
  bool more_settings = false;  ///< whether the recipe shows all its settings
  bool light_theme = false;
  int palette = 0;
  bool grid = true;
  bool tiles = false;  ///< whether the map is shown in its tileset
  bool numbers = true;
  bool legend = true;
  bool failed_tries = true;
  bool snap = true;
  ExportOptions exports = default_options();
  std::vector<Path> recent;
  std::vector<Path> recent_folders;  ///< in which any file was chosen

  friend bool operator==(const Settings&, const Settings&) = default;
  /// A level's file, as the most recent.
  void remember(const Path& file);
  void remember_folder(const Path& folder);
};

/// A missing or broken file gives the defaults, and a broken value gives its own default.
Settings load_settings(const Path& file);
/// Writes what differs from `before`, and leaves the rest as other editors have stored it. A broken file is
/// put aside, with `.unreadable` after its name.
void save_settings(const Settings& settings, const Settings& before, const Path& file);

/// The designer's own presets. Each is a layout file with a recipe and no rooms, at GENERATOR/NAME.json.
class OwnPresets {
 public:
  struct Entry {
    std::string name;
    Recipe recipe;
  };

  explicit OwnPresets(Path folder);

  [[nodiscard]] const std::vector<Entry>& all() const { return entries_; }
  [[nodiscard]] std::vector<Recipe> recipes() const;
  [[nodiscard]] bool has(const std::string& generator, const std::string& name) const;
  /// These throw Error.
  void save(const std::string& name, const Recipe& recipe);
  void remove(const Entry& entry);
  /// Takes over what other editors have saved or removed.
  void keep_in_step();

  /// Why a preset cannot be read; empty if all can, or once the designer has seen the message.
  std::string trouble;

 private:
  void read();
  [[nodiscard]] Path file(const std::string& generator, const std::string& name) const;

  Path folder_;
  std::vector<Entry> entries_;
  std::map<std::string, ChangeWatch> watches_;  ///< by generator
};

}  // namespace warren::ui
