// What a new map has lost of the designer's work.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/base/progress.hpp"
#include "warren/project.hpp"

namespace warren {

/// Finding a map's hand edits takes a generation, so this remembers what it has found. Use it on one thread.
class Losses {
 public:
  using Map = std::shared_ptr<const Layout>;

  Losses() = default;
  /// A map from another revision of its generator cannot be generated again, so it is compared with itself as
  /// opened, less what no generator makes.
  explicit Losses(const Project& opened);

  /// A sentence on what became of a floor, where the designer may not expect that. Mostly empty.
  std::string on_floor(const Map& before, const Map& after, Progress* progress = nullptr);
  /// The first floor's sentence that is not empty, with the floor's number.
  std::string in_project(const Project& before, const Project& after, Progress* progress = nullptr);
  /// The remembered result of `unpinned_edits`.
  const std::string& edits_of(const Map& map, Progress* progress = nullptr);

  /// A fresh memory, for when a template's new version has gone into a project's rooms. That is no edit by
  /// hand, although the recipes may now give other maps. Another thread may call this.
  [[nodiscard]] Losses after_template_change(const Project& before, const Project& after) const;

 private:
  std::string lost(const Map& before, const Map& after, Progress* progress);

  std::vector<Map> as_opened_;
  std::map<std::weak_ptr<const Layout>, std::string, std::owner_less<>> edits_;
  Map last_generated_;
  std::vector<std::pair<Map, Map>> template_changes_;  ///< floors before and after, oldest first
};

/// Names the floors that have changed because they moved along the ramps. Mostly empty.
std::string ramp_notice(const Project& before, const Project& after);

}  // namespace warren
