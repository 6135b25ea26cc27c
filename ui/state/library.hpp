#pragma once

#include <string>
#include <vector>

#include "core/io/system.hpp"
#include "ui/state/session.hpp"
#include "ui/state/shared_file.hpp"

namespace warren::ui {

/// The templates at hand: the built-in ones, the designer's own, which are kept between runs, and those of
/// the open recipe. Only the last are used by the generator. Changes that fail leave a notice.
class Library {
 public:
  Library(Session& session, Path file);

  /// The designer's own first. Where the recipe has one of a name, that is the one.
  [[nodiscard]] std::vector<const Template*> all() const;
  [[nodiscard]] const Template* named(const std::string& name) const;
  [[nodiscard]] bool in_use(const std::string& name) const;
  [[nodiscard]] bool is_own(const std::string& name) const;

  void set_in_use(const std::vector<Template>& templates, bool used);
  /// Adds them to the designer's own, in place of any of their names, and puts them to use.
  void add(const std::vector<Template>& templates);
  /// A preview, for as long as a slider is held.
  void change(const Template& changed, unsigned slider);
  void remove(const std::string& name);

  /// Adds a file's templates and puts them to use. One that differs from its namesake here gets another name.
  void load(const Path& file);
  /// Those in use, or else the designer's own.
  void save(const Path& file);
  /// Stores this editor's changes, and takes over those of others. Call when no slider is held.
  void keep_in_step();

  /// Why the designer's templates cannot be read or kept; empty if all is well, or once it has been seen.
  std::string trouble;

 private:
  [[nodiscard]] std::string unused_name(const std::string& name, const std::vector<Template>& others) const;
  void merge_with(const std::vector<Template>& theirs);

  Session& session_;
  Path file_;
  std::vector<Template> own_;
  std::vector<Template> stored_;  ///< as the file last had them
  bool changed_ = false;
  ChangeWatch watch_;
};

}  // namespace warren::ui
