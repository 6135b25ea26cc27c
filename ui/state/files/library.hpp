#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/system/system.hpp"
#include "ui/state/files/painting_pictures.hpp"
#include "ui/state/files/shared_file.hpp"
#include "ui/state/session/session.hpp"

namespace warren::ui {

/// The templates at hand: the built-in ones, the designer's own, which are kept in a file, and those of
/// the open recipe. The generator uses only the recipe's. Changes that fail leave a notice.
class Library {
 public:
  Library(Session& session, Path file);

  /// The designer's own templates come first. The recipe's copy of a template hides any namesake.
  [[nodiscard]] std::vector<const Template*> all() const;
  [[nodiscard]] const Template* named(const std::string& name) const;
  [[nodiscard]] bool in_use(const std::string& name) const;
  [[nodiscard]] bool is_own(const std::string& name) const;

  void set_in_use(const std::vector<Template>& templates, bool used);
  /// Puts these to use in place of all others.
  void use_only(const std::vector<Template>& templates);
  /// Adds a template to the designer's own, in place of any namesake. The level stays as it is.
  void add(const Template& added);
  struct Revision {
    Template old;
    Template changed;  ///< perhaps under a new name
  };
  /// Replaces templates in the library and in the level's rooms, as one entry in the history.
  void revise(const std::vector<Revision>& revisions);
  void duplicate(const Template& original);

  /// The library's template of a name if the level's copy differs from it; else null.
  [[nodiscard]] const Template* other_version(const std::string& name) const;
  /// The name of the first template that has an `other_version`; empty if none has.
  [[nodiscard]] std::string first_differing() const;
  enum class Winner { library, level, both };
  /// Makes the two versions of a template agree. With `both`, the library's is kept under another name.
  void choose_version(const std::string& name, Winner winner);
  /// The name, with a number after it if that is taken.
  [[nodiscard]] std::string unused_name(const std::string& name,
                                        const std::vector<Template>& others = {}) const;
  /// Previews a change of a template's settings, for as long as a slider is held.
  void change(const Template& changed, unsigned slider);
  void remove(const std::string& name);

  /// The designer's own patterns, for the slots of flows.
  [[nodiscard]] const std::vector<Flow>& patterns() const { return patterns_; }
  /// Keeps a pattern in place of any namesake, with those of `source` that it takes.
  void keep_pattern(const Flow& pattern, const std::vector<Flow>& source);
  void forget_pattern(const std::string& name);

  /// The designer's own purposes and themes.
  [[nodiscard]] const Furnishing& furnishing() const { return furnishing_; }
  /// `change` holds copies of what it needs, since it is made again to what the file has by then.
  /// False, with a notice, if the change is refused.
  bool change_furnishing(std::function<void(Furnishing&)> change);

  /// Adds a file's templates and puts them to use. A template that differs from its namesake is renamed.
  void load(const Path& file);
  /// Saves the templates in use, or else the designer's own.
  void save(const Path& file);
  /// Stores this editor's changes, and takes over those of other editors. Call when no slider is held.
  void keep_in_step();

  /// Why the designer's templates cannot be read or kept; empty if all is well, or once it has been seen.
  std::string trouble;
  PaintingPictures pictures;

 private:
  /// Returns the names that a file has other versions of, which stay out.
  std::vector<std::string> load_furnishing_of(const Path& file);
  void merge_with(const std::vector<Template>& theirs);

  Session& session_;
  Path file_;
  std::vector<Template> own_;
  std::vector<Template> stored_;  ///< as the file last had them
  std::vector<Flow> patterns_;
  /// Still to be made to the file's patterns, which another editor may have changed.
  std::vector<std::function<void(std::vector<Flow>&)>> pattern_changes_;
  Furnishing furnishing_;
  std::vector<std::function<void(Furnishing&)>> furnishing_changes_;  ///< likewise
  bool changed_ = false;
  ChangeWatch watch_;
};

}  // namespace warren::ui
