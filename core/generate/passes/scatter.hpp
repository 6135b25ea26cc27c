#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/analyze/graph.hpp"
#include "core/base/random.hpp"
#include "core/furnish/furnisher.hpp"
#include "core/model/contents.hpp"
#include "core/model/walkable_floor.hpp"
#include "core/params/param.hpp"

namespace warren {

/// What a recipe puts into rooms.
struct Scattering {
  std::vector<ContentsRule> rules;
  const Furnishing& own;
  const Theme* theme;  ///< null if no purposes are to be chosen
  const std::vector<Template>& templates;
  std::vector<PurposeChoice> choices = choices_in(own, theme);
};

/// Furnishes rooms, and then scatters markers in them by the contents table. Both add markers without ids,
/// which never block the way, for the room at a place in `Plan::rooms`.
class Scatter {
 public:
  /// The plan and `scattering` must outlive this object.
  Scatter(const Plan& plan, const Params& params, const Scattering& scattering, std::uint64_t seed);

  /// As the room's purpose, or else as one from the theme, which it then returns.
  const Purpose* furnish(int node, std::vector<Marker>& markers);
  /// A room's share depends on no other room's.
  void add_contents(int node, std::vector<Marker>& markers) const;

 private:
  [[nodiscard]] int count_for(const ContentsRule& rule, int node, Random& random) const;

  const Plan& plan_;
  const Scattering& scattering_;
  std::uint64_t seed_;
  int passage_;
  RoomGraph graph_;
  std::vector<int> away_;
  int farthest_ = 1;
  std::vector<Interior> interiors_;  ///< empty for plain corridors
  std::optional<PurposeChooser> chooser_;
};

}  // namespace warren
