#pragma once

#include <map>
#include <string>

#include "core/formats/print/pen.hpp"
#include "core/looks/map_painter.hpp"
#include "warren/project.hpp"

namespace warren {

/// By the name of the thing.
using Tags = std::map<std::string, std::string>;

/// For the things that some lock needs from another floor.
Tags carried_tags(const Project& project);

/// Ink has no colours to match a key with its lock, so both bear a tag: G for the Gold key. A creature's
/// token bears one too.
class ThingTags {
 public:
  /// The `carried` things keep their tags, which are thus the same on all floors.
  explicit ThingTags(const Layout& layout, const Tags* carried = nullptr);

  /// A letter or two that no other thing or creature of the floor has. Empty for an unknown thing.
  [[nodiscard]] std::string of(const std::string& thing) const;
  /// Draws the tags of keys and locks.
  void draw(Pen& pen, const Places& shown) const;

 private:
  const Layout& layout_;
  Tags tags_;
};

/// Named stock that is drawn as furniture or terrain, and would pass for scenery without a token.
bool is_stock_in_disguise(const Marker& marker);

/// The tag of a key, a lever or an item, whose marker has its middle at `centre`.
void draw_thing_tag(Surface& on, const Marker& marker, PointF centre, const std::string& tag);

}  // namespace warren
