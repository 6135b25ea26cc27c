#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/edit/edit.hpp"
#include "core/generate/generator.hpp"
#include "core/system/system.hpp"
#include "warren/error.hpp"
#include "warren/project.hpp"

namespace warren::test {

/// From words such as "digger classic rooms=5": a generator, perhaps a preset, and settings.
Recipe recipe(std::string_view words, std::uint64_t seed = 1);

/// What generating it throws. Fails the test if it gives a layout.
Error refusal_of(const Recipe& refused);
/// "digger default", "digger classic", and so on.
std::vector<std::string> every_preset();

/// A layout from a picture whose top left is (0, 0). Digits are the floor of the room with that id, and
/// letters from `a` that of corridors 11 and up. Room 1 is the start. Doors: `+` plain, `S` secret, `L`
/// locked.
Layout drawn(const std::vector<std::string>& rows);

/// The ids of rooms, not corridors, drawn by lot. In order.
std::vector<Id> some_rooms(const Layout& layout, std::size_t count, std::uint64_t seed);
/// With another seed, around its pins.
Layout rerolled(const Layout& layout, std::uint64_t seed);

/// So many floors of `recipe(words, seed)`.
Project project_of(std::string_view words, int floors, std::uint64_t seed = 1);
/// A floor of each generator.
Project mixed_project();
/// Two floors. On the first, stairs lead down from room 3, which is behind a secret door. They are the only
/// way to room 2 of the second floor, the "Vault". Room 2 of the first floor has stairs to the second's
/// start.
Project vault_below();
/// A wall tile of the room with a role, with only earth behind it.
Point wall_with_earth(const Layout& layout, std::string_view role);

/// The usual number, unless WARREN_SEEDS asks for a longer run.
int seeds_to_try(int usual);

/// Those that have room rules and locks, which is all but `flow` and `mission`.
std::vector<const Generator*> growing_generators();

Edit add_marker(Layout layout, Point tile, std::string_view kind);
Marker key_at(Id id, Point tile, const std::string& gives);
/// The first marker that gives the first thing that a lock needs. Fails the test if there is none.
const Marker& marker_for(const Plan& plan, const Door& lock);

/// The codes of a layout's problems, with spaces between them. A missing boss is left out.
std::string problem_codes(const Layout& layout);

/// A folder that is removed with the object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path operator/(std::string_view name) const { return path_in(path_, name); }
  /// The names in it, in order, with spaces between them.
  [[nodiscard]] std::string listing() const;

 private:
  std::filesystem::path path_;
};

}  // namespace warren::test
