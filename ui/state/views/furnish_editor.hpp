#pragma once

#include <functional>
#include <optional>
#include <string>

#include "ui/state/files/library.hpp"

namespace warren::ui {

/// What the Furnish tab has open, and its changes to the level's purposes and themes. Each change is one
/// entry of the history, and one that is refused leaves a notice.
class FurnishEditor {
 public:
  FurnishEditor(Session& session, Library& library) : session_(session), library_(library) {}

  /// The level's own purposes and themes, and those of the library whose names are new to it.
  [[nodiscard]] Furnishing at_hand() const;
  /// The name of the theme that the recipe's panel shows; empty for none.
  [[nodiscard]] std::string theme_name() const;

  /// These bring what they name into the level, if only the library has it.
  void furnish_rooms(const std::vector<Id>& rooms, const std::optional<std::string>& name);
  void choose_theme(const std::string& name);

  void change(const std::string& label, const Purpose& changed);
  void change(const std::string& label, const warren::Theme& changed);
  /// Adds a copy under a name that is not in use, and opens it. A new purpose joins the theme in hand.
  void add(Purpose added);
  void add(warren::Theme added);
  /// An empty name removes the level's version, which leaves any built-in one.
  void rename_purpose(const std::string& old, const std::string& name);
  void rename_theme(const std::string& old, const std::string& name);
  void give_tileset_to_theme();
  /// Puts the library's version of a purpose or a theme in the place of the level's.
  void take_purpose_from_library(const std::string& name);
  void take_theme_from_library(const std::string& name);

  std::string purpose = "library";  ///< the name of the one that is open
  std::uint64_t sample_seed = 1;

 private:
  bool change_level(const std::string& label, const std::function<Project(Project)>& change);
  bool change_own(const std::string& label, const std::function<void(Furnishing&)>& change);
  /// Copies the purposes of a theme that the level lacks.
  void bring_purposes(Furnishing& own, const warren::Theme& theme) const;

  Session& session_;
  Library& library_;
};

}  // namespace warren::ui
