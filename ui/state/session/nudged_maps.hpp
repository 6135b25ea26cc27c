#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "core/floors/refresh.hpp"

namespace warren::ui {

/// The maps that sliders have changed, or that another release made, by seed. A seed alone does not give such
/// a map, so a return to the seed takes it from here.
class NudgedMaps {
 public:
  void follow(const Project& project);
  /// `remake`, except that a seed gets its nudged map back if the settings and the pins are still that map's.
  [[nodiscard]] Remake or_else(Remake remake) const;

 private:
  std::map<std::uint64_t, std::shared_ptr<const Layout>> maps_;
};

}  // namespace warren::ui
