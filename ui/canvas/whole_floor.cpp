#include "ui/canvas/whole_floor.hpp"

#include "core/geometry/shape.hpp"
#include "core/looks/map_painter.hpp"
#include "core/model/plan.hpp"

namespace warren::ui {

void paint_whole_floor(const Panel& panel, const Layout& layout, Brush& brush) {
  const Places all = places_in(layout, inflated(floor_bounds(layout), 1));
  const OwnerGrid tiles(layout);
  const Outlines outlines(layout, tiles);
  const Badges badges(layout);
  MapPainter(layout, all,
             {.style = {false, palette_at(panel.settings.palette)}, .badges = badges, .outlines = &outlines},
             brush)
      .paint();
}

}  // namespace warren::ui
