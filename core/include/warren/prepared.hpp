#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "warren/project.hpp"

namespace warren {

struct Progress;

/// Calls off generations, from any thread. They throw an Error with the code `cancelled`. Copies are one.
class Cancel {
 public:
  Cancel();
  void request() const;

 private:
  friend class Prepared;
  std::shared_ptr<Progress> progress_;
};

/// A designer's file, or a recipe, ready for any number of seeds and threads. It never changes, and a copy is
/// cheap.
class Prepared {
 public:
  explicit Prepared(Project project);
  explicit Prepared(Recipe recipe);

  [[nodiscard]] const Project& project() const;
  /// The settings that the floors follow, with the saved seed. Null for a map that was drawn by hand.
  [[nodiscard]] const Recipe* recipe() const;
  /// See `set_param`. A floor that has its own value keeps it, and a ramp of that parameter ends.
  [[nodiscard]] Prepared with_param(std::string_view key, std::string_view value) const;
  /// A number, range or chance that goes evenly from the first floor to the last. Throws Error.
  [[nodiscard]] Prepared with_ramp(std::string_view key, std::string_view first, std::string_view last) const;

  /// The floor as the editor shows it for that seed, with its tileset. Floors count from 0. Throws Error.
  [[nodiscard]] Layout generate(const Seed& seed, int floor = 0, const Cancel* cancel = nullptr) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace warren
