// The tool for water, pits, rubble and pillars.
#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/edit/terrain.hpp"
#include "core/geometry/shape.hpp"
#include "ui/canvas/tools.hpp"

namespace warren::ui {
namespace {

/// A round brush at each of some tiles.
Shape brushed(const std::vector<Point>& stroke, int width) {
  const Rect box{-width / 2, -width / 2, width, width};
  const Shape dab = width > 3 ? ellipse_in(box) : Shape{box};
  Shape tiles;
  for (const Point tile : stroke) append_all(tiles, shifted(dab, tile));
  return tiles;
}

}  // namespace

Proposal propose_terrain(const MapPanel& panel, const Drag& drag) {
  const TerrainOptions& options = panel.view.options.terrain;
  const bool erasing = options.erases != drag.from.modifiers.shift;
  Proposal proposal{erasing ? "Erase terrain" : "Paint " + lowercase(terrain_title(options.kind))};
  Shape tiles;
  if (options.stroke == Stroke::brush) {
    proposal.ghost = brushed({drag.to.tile}, options.width);
    tiles = brushed(drag.stroke, options.width);
  } else if (options.stroke == Stroke::rectangle) {
    proposal.ghost = tiles = {spanning(drag.from.tile, drag.to.tile)};
    proposal.caption = fmt::format("{}×{}", tiles[0].w, tiles[0].h);
  } else {
    tiles = fill_area(panel.session.document().committed(), drag.to.tile);
    proposal.ghost = tiles.empty() ? Shape{tile_rect(drag.to.tile)} : tiles;
  }
  proposal.edit = erasing ? edit_by(erase_terrain, std::move(tiles), options.kind)
                          : edit_by(paint_terrain, std::move(tiles), options.kind, options.blocks);
  return proposal;
}

}  // namespace warren::ui
