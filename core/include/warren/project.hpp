#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "warren/check.hpp"
#include "warren/error.hpp"
#include "warren/layout.hpp"

namespace warren {

/// The settings in which a floor does not follow its project.
struct Overrides {
  /// With one, the floor starts from that generator's defaults. It then follows the project only in ramps,
  /// templates, the passage width, the locks and the contents table.
  std::optional<std::string> generator;
  /// A key with no value is a cell of a table's row that the floor does without.
  std::map<std::string, std::optional<Value>, std::less<>> params;
  Fields unknown_params;
  std::optional<Flow> flow;
  std::optional<std::vector<Template>> templates;

  friend bool operator==(const Overrides&, const Overrides&) = default;
};

struct Floor {
  std::string id;                        ///< by which stairs name it
  std::shared_ptr<const Layout> layout;  ///< never null; its recipe records what the map was made from
  Overrides overrides;

  friend bool operator==(const Floor& a, const Floor& b) {
    return a.id == b.id && a.overrides == b.overrides && (a.layout == b.layout || *a.layout == *b.layout);
  }
};

/// A number, range or chance that goes evenly from the first floor to the last.
struct Ramp {
  std::string key;
  Value first;
  Value last;
  friend bool operator==(const Ramp&, const Ramp&) = default;
};

/// The floors of a level, from the top. There is at least one. A copy shares their layouts.
struct Project {
  std::vector<Floor> floors;
  /// The seed and settings that floors follow. Null for a level that has only ever been drawn by hand.
  std::shared_ptr<const Recipe> recipe;
  std::vector<Ramp> ramps;
  bool stairs_meet = true;    ///< each way down is on the tile of the next floor's way up
  bool down_at_exit = false;  ///< in the exit's room, even if that does not lie beyond the boss
  Fields unknown;
  std::string title;         ///< of the whole adventure
  std::string introduction;  ///< in Markdown, as notes are

  /// A project of one floor, with that floor's settings.
  Project(Layout only = {});
  friend bool operator==(const Project& a, const Project& b);

  /// Floors count from 0 here, and from 1 in messages and on the command line.
  [[nodiscard]] const Layout& operator[](int floor) const {
    return *floors[static_cast<std::size_t>(floor)].layout;
  }
  [[nodiscard]] int size() const { return static_cast<int>(floors.size()); }
};

/// These take a layout file too, as a project of one floor, and write such a project as one. See
/// `parse_layout`.
Project parse_project(std::string_view text, std::vector<std::string>* warnings = nullptr);
std::string format_project(const Project& project);
Project load_project(const std::filesystem::path& path, std::vector<std::string>* warnings = nullptr);
void save_project(const Project& project, const std::filesystem::path& path);

/// Generates every floor for a seed, around its pins, and links the stairs. The saved seed gives the saved
/// floors. A floor that is frozen or has no recipe is at most moved. Throws Error, which names the floor.
/// Safe to call from many threads.
Project generate_project(const Project& project, const Seed& seed);
/// One floor of `generate_project`. Generating floor N also generates floors 0 to N+1.
Layout generate_floor(const Project& project, int floor, const Seed& seed);

/// For each floor, its own problems and those of its stairs to the others.
std::vector<std::vector<Problem>> project_problems(const Project& project);

}  // namespace warren
