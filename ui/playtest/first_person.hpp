#pragma once

#include <map>
#include <memory>
#include <optional>

#include "authoring/playtest/mesh.hpp"
#include "ui/panel.hpp"

namespace warren::ui {

/// The playtest through the walker's eyes. Only what is near is built and drawn, whatever the map's size.
class FirstPerson {
 public:
  /// Throws Error if the graphics driver cannot.
  void draw(const PlayPanel& panel, ImRect where);

 private:
  void gather(const PlayPanel& panel, View3d& view);

  std::shared_ptr<const Level> level_;
  std::optional<MeshBuilder> builder_;
  std::map<int, std::vector<Vertex>> rooms_;  ///< by their place in the layout
};

}  // namespace warren::ui
