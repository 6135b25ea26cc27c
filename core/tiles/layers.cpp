// A layout in the tiles of a tileset.
#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "core/base/lists.hpp"
#include "core/base/random.hpp"
#include "core/furnish/catalog.hpp"
#include "core/geometry/grid.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"
#include "core/model/tile_grid.hpp"
#include "core/model/walkable_floor.hpp"
#include "core/tiles/blocks.hpp"
#include "core/tiles/painted_layers.hpp"
#include "core/tiles/pieces.hpp"

namespace warren {
namespace {

/// Which tiles of a box are of some kind. It has a rim, so that each has all its neighbours.
class Region {
 public:
  Region(Rect box, bool everywhere)
      : box_(inflated(box, 1)), inside_(static_cast<std::size_t>(box_.w) * box_.h, everywhere ? 1 : 0) {}

  bool operator[](Point p) const { return inside_[place(p)] != 0; }
  void set(Point p, bool inside) { inside_[place(p)] = inside ? 1 : 0; }

  [[nodiscard]] int mask(Point p) const {
    int bits = 0;
    for (int i = 0; i < 8; ++i) bits |= inside_[place(p + mask_neighbours[i])] << i;
    return bits;
  }
  /// Of the four tiles that meet at a tile's top left corner.
  [[nodiscard]] int corner_mask(Point p) const {
    return inside_[place(p - Point{0, 1})] << 1 | inside_[place(p)] << 3 |
           inside_[place(p - Point{1, 0})] << 5 | inside_[place(p - Point{1, 1})] << 7;
  }

 private:
  [[nodiscard]] std::size_t place(Point p) const {
    return static_cast<std::size_t>(p.y - box_.y) * box_.w + (p.x - box_.x);
  }

  Rect box_;
  std::vector<std::uint8_t> inside_;
};

/// The shapes of walls, floors, water or pits, each looked up when it is first needed.
struct Family {
  Family(const Tileset& tileset, std::string_view family)
      : name(family), matching(matching_of(tileset, family)), shaped(has_shapes(tileset, family)) {}

  std::string_view name;
  Matching matching;
  bool shaped;
  std::array<std::optional<Placed>, all_around + 1> by_mask;
};

class Tiler {
 public:
  Tiler(const Layout& layout, const Tileset& tileset, const PaintedRooms& painted)
      : layout_(layout),
        tileset_(tileset),
        painted_(painted),
        grid_(layout),
        on_corners_(tileset.matching == Matching::corner),
        box_(enclosing(painted.box, {grid_.box().x, grid_.box().y, grid_.box().w + (on_corners_ ? 1 : 0),
                                     grid_.box().h + (on_corners_ ? 1 : 0)})),
        salt_(Random(layout.recipe ? layout.recipe->seed.number() : 0, "tiles", 0).next()) {}

  TileLayers paint() {
    const auto count = static_cast<std::size_t>(box_.w) * box_.h;
    made_ = {box_, {}, std::vector<std::uint8_t>(count)};
    made_.tile = painted_.tile;
    made_.left_out = painted_.left_out;
    for (const std::string_view name : tile_layer_names)
      made_.layers.push_back({std::string(name), std::vector<Cell>(count)});
    made_.layers[walls_layer].shifted = on_corners_;
    survey();
    paint_floor();
    paint_walls();
    for (const Door& door : layout_.doors) paint_door(door);
    made_.layers[terrain_layer].shifted =
        water_.matching == Matching::corner || pits_.matching == Matching::corner;
    paint_terrain(water_);
    paint_terrain(pits_);
    if (!layout_.markers.empty()) orders_ = Grid(box_);
    for (const Marker& marker : layout_.markers) paint_marker(marker);
    made_.lacking.assign(lacking_.begin(), lacking_.end());
    add_painted_layers(made_, layout_, grid_, painted_, tileset_.image.empty());
    return std::move(made_);
  }

 private:
  [[nodiscard]] std::size_t place(Point p) const {
    return static_cast<std::size_t>(p.y - box_.y) * box_.w + (p.x - box_.x);
  }

  void put(TileLayerPlace layer, Point p, Placed piece) {
    if (piece.variants == nullptr) return;
    const std::vector<TileVariant>& variants = *piece.variants;
    const int tile = variants.size() > 1 ? chosen_variant(variants, dice_at(layer, p)) : variants[0].tile;
    made_.layers[layer].cells[place(p)] = static_cast<Cell>(tile + 1) | piece.flags;
  }

  [[nodiscard]] std::uint64_t dice_at(TileLayerPlace layer, Point p) const {
    return tile_dice(p - layout_.origin, salt_ + layer).next();
  }

  Placed needed(std::string_view name) {
    const Placed found{find_piece(tileset_, name)};
    if (found.variants == nullptr) lacking_.emplace(name);
    return found;
  }

  Placed piece_for(Family& family, int mask) {
    std::optional<Placed>& known = family.by_mask[mask];
    if (known) return *known;
    known = family.shaped ? shaped_piece(tileset_, family.name, shape_of(mask, family.matching))
                          : needed(family.name);
    if (family.shaped && !known->exact) lacking_.insert(piece::shaped(family.name, mask, family.matching));
    return *known;
  }

  /// The walls beside a secret door join it, so that they do not give it away. Those of a corner set would
  /// cover it for good.
  void survey() {
    for_each_tile(box_, [&](Point p) {
      const Tile tile = grid_[p];
      const bool hidden = tile == Tile::secret && !on_corners_;
      wall_.set(p, tile == Tile::earth ? tileset_.earth_is_wall : !is_hollow(tile) || hidden);
      hollow_.set(p, is_hollow(tile) && !hidden);
      made_.solid[place(p)] = !is_hollow(tile) || tile == Tile::barred ? 1 : 0;
    });
  }

  void paint_floor() {
    const Placed plain = needed(piece::floor);
    const auto or_plain = [&](std::string_view name) {
      const auto* own = find_piece(tileset_, name);
      return own != nullptr ? Placed{own} : plain;
    };
    const Placed corridor = or_plain(piece::corridor);
    const Placed earth{tileset_.earth_is_wall ? nullptr : find_piece(tileset_, piece::earth)};
    // Floor shows through the gaps in a wall's art, unless it has borders of its own.
    const Placed under_walls = floors_.shaped ? Placed{} : plain;
    for_each_tile(box_, [&](Point p) {
      const Tile tile = grid_[p];
      if (!is_floor(tile))
        put(floor_layer, p, tile == Tile::earth ? earth : is_hollow(tile) ? corridor : under_walls);
    });
    for (const Room& room : layout_.rooms) {
      const auto* own = room.role.empty() ? nullptr : find_piece(tileset_, piece::role(room.role));
      const Placed chosen = own != nullptr ? Placed{own} : room.kind == RoomKind::room ? plain : corridor;
      for (const Rect r : room.rects) for_each_tile(r, [&](Point p) { put(floor_layer, p, chosen); });
    }
    const int whole = shape_of(all_around, floors_.matching);
    for_each_tile(floors_.shaped ? box_ : Rect{}, [&](Point p) {
      if (hollow_[p] && shape_of(hollow_.mask(p), floors_.matching) != whole)
        put(floor_layer, p, piece_for(floors_, hollow_.mask(p)));
    });
  }

  void paint_walls() {
    const Placed face{find_piece(tileset_, piece::face)};
    for_each_tile(box_, [&](Point p) {
      const Point above = p - Point{0, 1};
      if (hollow_[p] && (wall_[above] || grid_[above] == Tile::secret)) put(faces_layer, p, face);
      if (on_corners_) {
        if (const int mask = wall_.corner_mask(p); mask != 0) put(walls_layer, p, piece_for(walls_, mask));
      } else if (wall_[p] && grid_[p] != Tile::secret) {
        put(walls_layer, p, piece_for(walls_, wall_.mask(p)));
      }
    });
  }

  void paint_door(const Door& door) {
    if (door.secret) return paint_door({door.id, DoorKind::secret, door.at, door.span, door.rooms});
    const bool down = runs_down(layout_, door);
    const Placed piece = door_piece(tileset_, door, down);
    if (!piece.exact && needs_piece(door.kind)) lacking_.insert(piece::door(name_of(door.kind), down));
    const bool as_wall = piece.variants == nullptr && hides(door.kind);
    for_each_tile(intersection(door_tiles(layout_, door), box_), [&](Point p) {
      if (grid_.owners().door(p) != door.id) return;
      put(doors_layer, p, as_wall ? piece_for(walls_, on_corners_ ? all_around : wall_.mask(p)) : piece);
    });
  }

  void paint_terrain(Family& family) {
    const std::string_view kind = family.name;
    std::vector<Point> tiles;
    for (const Marker& marker : layout_.markers) {
      for_each_tile(
          marker.kind == kind && !painted_.markers.contains(marker.id) ? marker.footprint() : Rect{},
          [&](Point p) {
            if (is_floor(grid_[p])) tiles.push_back(p);
          });
    }
    for (const Door& door : layout_.doors) {
      if (kind == piece::water && has_flag(door.details, kind))
        for_each_tile(intersection(door_tiles(layout_, door), box_), [&](Point p) { tiles.push_back(p); });
    }
    if (tiles.empty()) return;
    Region region(box_, false);
    for (const Point p : tiles) region.set(p, true);
    if (family.matching == Matching::corner) {
      for_each_tile(box_, [&](Point p) {
        if (const int mask = region.corner_mask(p); mask != 0) put(terrain_layer, p, piece_for(family, mask));
      });
      return;
    }
    // Tiles that lie on the grid cannot share a layer with banks that are drawn half a tile off it.
    const TileLayerPlace layer = made_.layers[terrain_layer].shifted ? floor_layer : terrain_layer;
    for (const Point p : tiles) {
      const Placed piece = piece_for(family, region.mask(p));
      put(layer, p, piece);
      // A pit with no art is a hole in the floor.
      if (piece.variants == nullptr && kind == piece::pit) made_.layers[floor_layer].cells[place(p)] = 0;
    }
  }

  std::vector<std::pair<Point, Cell>> cells_as(const Marker& marker, const std::string& kind) {
    return art_.try_emplace(kind, tileset_, kind)
        .first->second.cells(marker, dice_at(things_layer, marker.at));
  }

  std::vector<std::pair<Point, Cell>> cells_of(const Marker& marker) {
    auto cells = cells_as(marker, marker.kind);
    const std::string kind(drawn_as(marker.kind));
    if (cells.empty() && kind != marker.kind) cells = cells_as(marker, kind);
    if (!cells.empty()) return cells;
    const MarkerFacts facts = marker_facts(kind);
    if (facts.needs_piece) lacking_.insert(piece::marker(kind));
    if (!blocks_way(marker)) return cells;
    Marker plain = marker;
    plain.facing = Facing::none;
    cells = cells_as(plain, block_named(piece::obstacle).kind);
    // Furniture had better be left out than look like rock.
    if (!cells.empty() || facts.furniture) return cells;
    cells = cells_as(plain, "rock");
    if (!cells.empty()) return cells;
    const Placed wall = piece_for(walls_, on_corners_ ? all_around : 0);
    for_each_tile(wall.variants != nullptr ? marker.footprint() : Rect{}, [&](Point p) {
      cells.emplace_back(
          p, static_cast<Cell>(chosen_variant(*wall.variants, dice_at(things_layer, p)) + 1) | wall.flags);
    });
    return cells;
  }

  void paint_marker(const Marker& marker) {
    if (!is_floor(grid_[marker.at]) || is_slot(marker)) return;
    for_each_tile(blocks_way(marker) ? marker.footprint() : Rect{}, [&](Point p) {
      if (is_floor(grid_[p])) made_.solid[place(p)] = 1;
    });
    if (marker.kind == piece::water || marker.kind == piece::pit || painted_.markers.contains(marker.id))
      return;
    const int order =
        marker.kind == key_marker || !marker.gives.empty() ? topmost : stacking_order(marker.kind);
    TileLayer& terrain = made_.layers[terrain_layer];
    for (const auto& [p, cell] : cells_of(marker)) {
      if (!is_floor(grid_[p])) continue;
      Cell& top = made_.layers[things_layer].cells[place(p)];
      const bool above = top == 0 || order > orders_[p];
      // Of two things on a tile, the lower goes down into the Terrain layer, if that has space.
      if (top != 0 && order != orders_[p] && std::min(order, orders_[p]) < stacking_order(key_marker) &&
          !terrain.shifted && terrain.cells[place(p)] == 0)
        terrain.cells[place(p)] = above ? top : cell;
      if (!above) continue;
      top = cell;
      orders_.set(p, order);
    }
  }

  static constexpr int topmost = 4;  ///< beyond any `stacking_order`

  const Layout& layout_;
  const Tileset& tileset_;
  const PaintedRooms& painted_;
  TileGrid grid_;
  bool on_corners_;
  Rect box_;
  std::uint64_t salt_;
  Region wall_{box_, tileset_.earth_is_wall};
  Region hollow_{box_, false};
  Family walls_{tileset_, piece::wall};
  Family floors_{tileset_, piece::floor};
  Family water_{tileset_, piece::water};
  Family pits_{tileset_, piece::pit};
  std::map<std::string, MarkerArt> art_;
  Grid orders_;  ///< the stacking order of what the Things layer shows
  std::set<std::string> lacking_;
  TileLayers made_;
};

}  // namespace

const Tileset& tileset_of(const Layout& layout) {
  if (layout.tileset) return *layout.tileset;
  const Theme* theme = theme_of(layout);
  if (theme == nullptr || !theme->tileset) return own_tileset();
  if (!is_only_a_look(*theme->tileset)) return *theme->tileset;
  static const std::vector<Tileset> in_looks = transformed(own_looks, own_tileset_in);
  return in_looks[std::max(0, place_with(own_looks, theme->tileset->look))];
}

TileLayers tile_layers(const Layout& layout, const Tileset& tileset) {
  return Tiler(layout, tileset, painted_rooms(layout, tileset)).paint();
}

TileLayers unpainted_layers(const Layout& layout, const Tileset& tileset) {
  return Tiler(layout, tileset, {.tile = tileset.tile}).paint();
}

std::size_t painted_layer_count(const TileLayers& tiles) {
  return std::max(0, place_with(tiles.layers, tile_layer_names[floor_layer], &TileLayer::name));
}

}  // namespace warren
