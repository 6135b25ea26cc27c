#pragma once

#include <string>
#include <vector>

#include "core/looks/icons.hpp"
#include "core/looks/labels.hpp"
#include "core/looks/stair_signs.hpp"
#include "ui/canvas/brush.hpp"
#include "ui/state/session/scene.hpp"

namespace warren::ui {

inline constexpr Badge usual_pin{icon::pin, pin_color};
/// For a room in `Inventory::pinned_by_words`.
inline constexpr Badge words_pin{icon::note, rgb(0x4C9AF0)};

/// What is written on a room. Any part may be missing.
struct Caption {
  std::string number;
  std::string name;
  Badge role{};
  Color ink = 0;
  Color plate = 0;
  bool always_on_plate = false;
  bool in_corner = false;  ///< and small, to leave a tileset's art in sight
};

/// Draws rooms' captions and pins clear of markers, doors, the plates of stairs and each other. `node` is a
/// room's place in the layout.
class Captions {
 public:
  Captions(Scene& scene, Brush& brush, const StairSigns* signs);

  /// A name is shown whole, or left out until the view is near enough.
  void draw(int node, const Caption& caption) const;
  /// Does nothing for a room that shows no pin.
  void draw_pin(int node) const;

 private:
  [[nodiscard]] std::vector<LabelObstacle> obstacles_in(Rect area) const;
  [[nodiscard]] bool shows_pin(const Room& room) const;
  [[nodiscard]] PointF pin_centre(const Room& room) const;
  [[nodiscard]] LabelSite site_of(int node, bool in_corner) const;

  Scene& scene_;
  Brush& brush_;
  std::vector<StairPlate> plates_;
};

}  // namespace warren::ui
