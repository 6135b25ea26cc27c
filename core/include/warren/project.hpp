#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "warren/check.hpp"
#include "warren/error.hpp"
#include "warren/layout.hpp"

namespace warren {

struct Floor {
  std::string id;                        ///< by which stairs name it
  std::shared_ptr<const Layout> layout;  ///< never null
  /// Where its recipe does not follow the project: keys of parameters, "generator", "flow" or "templates". In
  /// order.
  std::vector<std::string> own;

  friend bool operator==(const Floor& a, const Floor& b) {
    return a.id == b.id && a.own == b.own && (a.layout == b.layout || *a.layout == *b.layout);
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
  std::shared_ptr<const Recipe>
      recipe;  ///< the seed and settings that floors follow; null if there is one floor
  std::vector<Ramp> ramps;
  bool stairs_meet = true;    ///< each way down is on the tile of the next floor's way up
  bool down_at_exit = false;  ///< in the exit's room, even if that does not lie beyond the boss
  Fields unknown;

  Project(Layout only = {}) : floors{{"1", std::make_shared<const Layout>(std::move(only)), {}}} {}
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

/// Every floor for a seed, around its pins, with its stairs linked; for the saved seed, the saved floors. A
/// floor that is frozen or has no recipe stays, but for its place. Throws Error, which names the floor. Safe
/// to call from many threads.
Project generate_project(const Project& project, const Seed& seed);
/// One floor of that. It costs the floors above it too, which decide where it lies, and the next one.
Layout generate_floor(const Project& project, int floor, const Seed& seed);

/// For each floor, its own problems and those of its stairs to the others.
std::vector<std::vector<Problem>> project_problems(const Project& project);

}  // namespace warren
