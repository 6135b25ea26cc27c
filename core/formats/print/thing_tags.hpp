#pragma once

#include <map>
#include <string>

#include "core/formats/print/pen.hpp"
#include "core/looks/map_painter.hpp"
#include "warren/project.hpp"

namespace warren {

/// Ink has no colours to match a key with its lock, so both bear a tag: G for the Gold key. A creature's
/// token bears one too.
class ThingTags {
 public:
  /// A thing that is carried between the floors of `project` has the same tag on all of them.
  explicit ThingTags(const Layout& layout, const Project* project = nullptr);

  /// A letter or two that no other thing or creature of the floor has. Empty for an unknown thing.
  [[nodiscard]] std::string of(const std::string& thing) const;
  /// Draws the tags of keys and locks.
  void draw(Pen& pen, const Places& shown) const;

 private:
  const Layout& layout_;
  std::map<std::string, std::string> tags_;
};

/// The tag of a key, a lever or an item, whose marker has its middle at `centre`.
void draw_thing_tag(Surface& on, const Marker& marker, PointF centre, const std::string& tag);

}  // namespace warren
