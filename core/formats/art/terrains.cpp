// Pieces from the terrain sets of Tiled's .tsx and .tsj files.
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <tuple>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/formats/art/art.hpp"
#include "core/formats/tiled/tileset.hpp"
#include "core/sheets/sheet.hpp"
#include "core/tiles/pieces.hpp"

namespace warren {
namespace {

using tiled::Element;
using tiled::ElementPtr;

struct Terrain {
  ElementPtr set;
  int color = 0;  ///< from 1; 0 is what is unmarked
  std::string own_name;
  std::string name;
};

/// What is unmarked in a terrain's set.
Terrain unmarked_beside(const Terrain& terrain) {
  return {terrain.set, 0, no_terrain, no_terrain};
}

struct TerrainTile {
  int tile;
  std::array<int, 8> colors;
};

std::vector<Terrain> terrains_of(const Element& tileset) {
  if (!tileset.children("terrain").empty())
    fail("its terrains are of Tiled before 1.5. Open it in a newer Tiled, and save it");
  std::vector<Terrain> all;
  for (const ElementPtr& set : tileset.children("wangset")) {
    if (set->children("wangcolor").empty() && !set->children("wangtile").empty())
      fail(
          "its terrain set {} has no colours, or is of Tiled before 1.5. Open it in a newer Tiled, and save "
          "it",
          in_quotes(set->text("name")));
    int color = 0;
    for (const ElementPtr& each : set->children("wangcolor")) {
      const std::string name = each->text("name");
      ++color;
      all.push_back({set, color, name.empty() ? std::to_string(color) : name});
    }
  }
  std::map<std::string, int> uses;
  for (const Terrain& each : all) ++uses[lowercase(each.own_name)];
  std::map<std::string, int> taken;
  for (Terrain& each : all) {
    each.name =
        uses[lowercase(each.own_name)] > 1 ? each.set->text("name") + '/' + each.own_name : each.own_name;
    // Sets may share their names too.
    if (const int count = ++taken[lowercase(each.name)]; count > 1) each.name += fmt::format(" {}", count);
  }
  return all;
}

/// Throws Error if several terrains fit.
Terrain the_only(const std::vector<Terrain>& fitting) {
  if (fitting.size() == 1) return fitting[0];
  const auto names = transformed(fitting, [](const Terrain& each) { return in_quotes(each.name); });
  fail("it has several terrains named {}. Say which as SET/NAME: {}", in_quotes(fitting[0].own_name),
       joined(names, " or "));
}

/// Of several terrains, keeps those that share a set with one of `others`, if any does.
void keep_those_beside(std::vector<Terrain>& terrains, const std::vector<Terrain>& others) {
  const auto apart = [&](const Terrain& each) {
    return std::ranges::count(others, each.set, &Terrain::set) == 0;
  };
  if (!std::ranges::all_of(terrains, apart)) std::erase_if(terrains, apart);
}

std::vector<TerrainTile> tiles_of(const Element& set) {
  std::vector<TerrainTile> tiles;
  for (const ElementPtr& each : set.children("wangtile")) {
    const std::string text = each->text("wangid");
    TerrainTile& tile = tiles.emplace_back(TerrainTile{each->whole("tileid"), {}});
    std::string_view rest = text;
    for (int& color : tile.colors) {
      const auto number = parse_whole(trimmed(rest.substr(0, rest.find(','))));
      if (!number || *number < 0 || *number > 255 || std::ranges::count(text, ',') != 7)
        fail("the wangid of tile {} is {}, and not eight colours", tile.tile, in_quotes(text));
      color = static_cast<int>(*number);
      rest.remove_prefix(rest.find(',') + 1);
    }
  }
  return tiles;
}

/// Judges a set by the marks on its tiles, since a set that is called mixed may use only corners or only
/// sides.
Matching matching_in(const Element& set, const std::vector<TerrainTile>& tiles) {
  if (set.text("type") == "corner") return Matching::corner;
  if (set.text("type") == "edge") return Matching::edge;
  const auto uses = [&](int first) {
    return std::ranges::any_of(tiles, [&](const TerrainTile& tile) {
      return tile.colors[first] + tile.colors[first + 2] + tile.colors[first + 4] + tile.colors[first + 6] >
             0;
    });
  };
  return !uses(0) ? Matching::corner : !uses(1) ? Matching::edge : Matching::blob;
}

/// The shape of `color` on a tile. Nothing unless the rest of the tile is `other` and the shape is valid.
std::optional<int> shape_in(const TerrainTile& tile, int color, int other, Matching matching) {
  int mask = 0;
  for (int place = 0; place < 8; ++place) {
    if (!has_neighbour(shape_of(all_around, matching), place)) continue;
    if (tile.colors[place] != color && tile.colors[place] != other) return std::nullopt;
    mask |= tile.colors[place] == color ? 1 << place : 0;
  }
  return shape_of(mask, matching) == mask ? std::optional(mask) : std::nullopt;
}

class TerrainReader {
 public:
  TerrainReader(const Element& file, Tileset& tileset) : terrains_(terrains_of(file)), tileset_(tileset) {
    for (const ElementPtr& tile : file.children("tile")) {
      const double chance = tile->find("probability") ? tile->number("probability") : 1;
      weights_[tile->whole("id")] =
          static_cast<int>(chance <= 0 ? 0
                                       : std::clamp(std::round(chance * TileVariant{}.weight), 1.0,
                                                    1.0 * limits::tile_weight));
    }
  }

  void read(const std::string& wall_name, const std::string& floor_name) {
    if (terrains_.empty() && wall_name.empty() && floor_name.empty()) return;
    const auto [wall, chosen_floor] = choose(wall_name, floor_name);
    Terrain floor = chosen_floor;
    tileset_.wall_terrain = wall.name;
    tileset_.floor_terrain = floor.name;
    // A floor from another set gives only its plain tiles.
    if (floor.set != wall.set) {
      add_plain(floor, piece::floor);
      floor = partner_of(wall);
    }
    const std::vector<TerrainTile> tiles = tiles_of(*wall.set);
    const Matching matching = tileset_.matching = matching_in(*wall.set, tiles);
    tileset_.earth_is_wall = matching != Matching::edge;
    // In a blob set one terrain lies on the other, and has the shapes.
    const bool floor_on_top =
        matching == Matching::blob && count_shapes(tiles, floor, wall) > count_shapes(tiles, wall, floor);
    const Terrain& top = floor_on_top ? floor : wall;
    const std::string_view top_name = floor_on_top ? piece::floor : piece::wall;
    const std::string_view under_name = floor_on_top ? piece::wall : piece::floor;
    const bool has_ground = tileset_.pieces.contains(under_name);
    for (const TerrainTile& tile : tiles) {
      const auto shape = shape_in(tile, top.color, (floor_on_top ? wall : floor).color, matching);
      if (!shape || (*shape == 0 && has_ground)) continue;
      add(*shape == 0 ? std::string(under_name) : piece::shaped(top_name, *shape, matching), tile.tile);
    }
    for (const std::string_view kind : {piece::water, piece::pit}) {
      if (const auto pool = terrain_for(kind, wall, chosen_floor)) add_banked(*pool, chosen_floor, kind);
    }
  }

  void add(const std::string& piece, int tile) {
    if (tile < 0 || tile >= tileset_.columns * tileset_.rows)
      fail("it describes tile {}, and its image has {}", tile,
           counted(tileset_.columns * tileset_.rows, "tile"));
    const auto weight = weights_.find(tile);
    std::vector<TileVariant>& variants = tileset_.pieces[piece];
    if (std::ranges::count(variants, tile, &TileVariant::tile) == 0)
      variants.push_back(weight == weights_.end() ? TileVariant{tile} : TileVariant{tile, weight->second});
  }

  /// The first terrain that sounds like a wall, or else the first. If sets share its name, those of them that
  /// have the most shapes.
  [[nodiscard]] std::vector<Terrain> likeliest_walls() const {
    if (terrains_.empty()) return {};
    const auto found = std::ranges::find_if(terrains_, [](const Terrain& each) {
      return lowercase(each.own_name).find(piece::wall) != std::string::npos;
    });
    const std::string& name = (found != terrains_.end() ? *found : terrains_.front()).own_name;
    std::map<std::size_t, std::vector<Terrain>> by_shapes;
    for (const Terrain& each : terrains_) {
      if (!same_word(each.own_name, name)) continue;
      const std::vector<TerrainTile> tiles = tiles_of(*each.set);
      const Matching matching = matching_in(*each.set, tiles);
      const int partner = partner_of(each).color;
      std::set<int> shapes;
      for (const TerrainTile& tile : tiles) {
        if (const auto shape = shape_in(tile, each.color, partner, matching)) shapes.insert(*shape);
      }
      by_shapes[shapes.size()].push_back(each);
    }
    return by_shapes.rbegin()->second;
  }

 private:
  static std::ptrdiff_t count_shapes(const std::vector<TerrainTile>& tiles, const Terrain& top,
                                     const Terrain& under) {
    std::array<bool, all_around + 1> found{};
    for (const TerrainTile& tile : tiles)
      found[shape_in(tile, top.color, under.color, Matching::blob).value_or(0)] = true;
    return std::count(found.begin() + 1, found.end() - 1, true);
  }

  void add_plain(const Terrain& terrain, std::string_view piece) {
    const std::vector<TerrainTile> tiles = tiles_of(*terrain.set);
    const Matching matching = matching_in(*terrain.set, tiles);
    for (const TerrainTile& tile : tiles) {
      if (shape_in(tile, terrain.color, terrain.color, matching)) add(std::string(piece), tile.tile);
    }
  }

  /// The terrain named water or pit. Of several, the one that meets the floor, or else one in the wall's set.
  [[nodiscard]] std::optional<Terrain> terrain_for(std::string_view kind, const Terrain& wall,
                                                   const Terrain& floor) const {
    const std::vector<Terrain> fitting = filtered(terrains_, [&](const Terrain& each) {
      return same_word(each.own_name, kind) && each.name != wall.name && each.name != floor.name;
    });
    if (fitting.empty()) return std::nullopt;
    return std::ranges::max(fitting, {}, [&](const Terrain& each) {
      return std::tuple(each.set == floor.set, same_word(partner_of(each).own_name, floor.own_name),
                        each.set == wall.set);
    });
  }

  /// The plain tiles of water or a pit, and its banks: those toward the floor if there are any.
  void add_banked(const Terrain& pool, const Terrain& floor, std::string_view kind) {
    add_plain(pool, kind);
    std::vector<TerrainTile> tiles = tiles_of(*pool.set);
    std::erase_if(tiles,
                  [&](const TerrainTile& tile) { return std::ranges::count(tile.colors, pool.color) == 0; });
    const Matching matching = matching_in(*pool.set, tiles);
    const auto is_bank = [&](const TerrainTile& tile, const Terrain& shore) {
      const int shape = shape_in(tile, pool.color, shore.color, matching).value_or(0);
      return shape != 0 && shape != shape_of(all_around, matching);
    };
    const bool meets_floor =
        floor.set == pool.set &&
        std::ranges::any_of(tiles, [&](const TerrainTile& tile) { return is_bank(tile, floor); });
    const Terrain shore = meets_floor ? floor : partner_of(pool);
    // Banks toward the wall would draw walls in a room, and a shore that has the shapes lies on the floor's
    // tiles.
    if (shore.name == tileset_.wall_terrain ||
        (matching == Matching::blob && count_shapes(tiles, shore, pool) > count_shapes(tiles, pool, shore)))
      return;
    for (const TerrainTile& tile : tiles) {
      if (is_bank(tile, shore))
        add(piece::shaped(kind, shape_in(tile, pool.color, shore.color, matching).value_or(0), matching),
            tile.tile);
    }
  }

  /// The terrain that most often lies beside this terrain.
  [[nodiscard]] Terrain partner_of(const Terrain& terrain) const {
    const std::vector<TerrainTile> tiles = tiles_of(*terrain.set);
    const Matching matching = matching_in(*terrain.set, tiles);
    const auto meetings = [&](const Terrain& other) {
      return std::ranges::count_if(tiles, [&](const TerrainTile& tile) {
        return shape_in(tile, terrain.color, other.color, matching) ||
               shape_in(tile, other.color, terrain.color, matching);
      });
    };
    Terrain best = unmarked_beside(terrain);
    for (const Terrain& other : terrains_) {
      if (other.set == terrain.set && other.color != terrain.color && meetings(other) > meetings(best))
        best = other;
    }
    return best;
  }

  /// The terrains that a name can mean: at least one. The name of a set stands for its first colour.
  [[nodiscard]] std::vector<Terrain> named(const std::string& name) const {
    const std::array<std::function<bool(const Terrain&)>, 4> readings{
        [&](const Terrain& each) { return same_word(each.name, name); },
        [&](const Terrain& each) { return same_word(each.own_name, name); },
        [&](const Terrain& each) { return same_word(each.set->text("name") + '/' + each.own_name, name); },
        [&](const Terrain& each) { return each.color == 1 && same_word(each.set->text("name"), name); }};
    for (const auto& fits : readings) {
      if (std::vector<Terrain> fitting = filtered(terrains_, fits); !fitting.empty()) return fitting;
    }
    if (terrains_.empty()) fail("it has no terrain sets, so there is no {}", in_quotes(name));
    if (!same_word(name, no_terrain))
      fail("it has no terrain {}. {}", in_quotes(name), suggestion(name, names_of(terrains_)));
    return transformed(filtered(terrains_, [](const Terrain& each) { return each.color == 1; }),
                       unmarked_beside);
  }

  /// A name that several sets share means the wall in the floor's set, or the floor in the wall's set.
  [[nodiscard]] std::pair<Terrain, Terrain> choose(const std::string& wall_name,
                                                   const std::string& floor_name) const {
    std::vector<Terrain> floors = floor_name.empty() ? std::vector<Terrain>() : named(floor_name);
    const bool from_floor = !floors.empty() && floors[0].color != 0;
    std::vector<Terrain> walls = !wall_name.empty() ? named(wall_name)
                                 : from_floor       ? std::vector{partner_of(the_only(floors))}
                                                    : likeliest_walls();
    keep_those_beside(walls, floors);
    keep_those_beside(floors, walls);
    if (walls[0].color == 0 && !floors.empty()) floors = {the_only(floors)};
    const Terrain wall = the_only(walls);
    const Terrain floor = floors.empty() ? partner_of(wall) : the_only(floors);
    if (floor.set == wall.set && floor.color == wall.color)
      fail("{} cannot be both the wall and the floor", in_quotes(wall.name));
    return {wall, floor};
  }

  std::vector<Terrain> terrains_;
  Tileset& tileset_;
  std::map<int, int> weights_;
};

/// A tile's class may be a piece's name, or a kind of door or marker. Empty for any other.
std::string piece_of_class(const std::string& text) {
  std::string name = lowercase(trimmed(text));
  if (own_tileset().pieces.contains(name) || name == piece::earth || name.starts_with("role.") ||
      name.starts_with("marker."))
    return name;
  if (std::ranges::count(piece::doors(), name) > 0) return piece::door(name, false);
  return own_tileset().pieces.contains(piece::marker(name)) ? piece::marker(name) : "";
}

}  // namespace

std::vector<std::string> terrains_in(const Path& file) {
  const tiled::Source source = tiled::read_tileset(full_path(file));
  return tiled::in_tileset(file, [&] { return names_of(terrains_of(*source.element)); });
}

std::vector<Tileset> wall_guesses(const Path& file) {
  const tiled::Source source = tiled::read_tileset(full_path(file));
  Tileset unread;
  const std::vector<Terrain> walls =
      tiled::in_tileset(file, [&] { return TerrainReader(*source.element, unread).likeliest_walls(); });
  if (walls.empty()) return {import_tiled(file)};
  return transformed(walls, [&](const Terrain& each) { return import_tiled(file, each.name); });
}

Tileset import_tiled(const Path& file, const std::string& wall, const std::string& floor) {
  const tiled::Source source = tiled::read_tileset(full_path(file));
  const Element& root = *source.element;
  return tiled::in_tileset(file, [&] {
    if (source.image.empty()) fail("it is a collection of images, and Warren needs one sheet");
    const Rect usual{0, 0, limits::tile_side + 1, limits::tile_side + 1};
    if (!usual.contains(source.tile) || !usual.contains(Point{source.margin, source.spacing}))
      fail("its tiles, margin and spacing may have up to {} pixels", limits::tile_side);
    Tileset tileset = cut_sheet(source.image, source.tile, source.margin, source.spacing);

    if (const int columns = root.whole("columns"); columns > 0 && columns != tileset.columns)
      fail("it is for an image of {} columns, and {} has {}. Open it in Tiled, which adjusts it, and save it",
           columns, tileset.image, tileset.columns);
    tileset.folder = path_text(source.file.parent_path());
    tileset.source = path_text(source.file.filename());
    tileset.image = path_from(source.file.parent_path(), source.image);
    tileset.transparent = root.picture().transparent;
    for (const ElementPtr& may : root.children("transformations")) {
      tileset.mirrors_x = may->whole("hflip") != 0;
      tileset.mirrors_y = may->whole("vflip") != 0;
      tileset.turns = may->whole("rotate") != 0;
    }
    TerrainReader reader(root, tileset);
    reader.read(wall, floor);
    const auto from_terrains = tileset.pieces;
    for (const ElementPtr& tile : root.children("tile")) {
      const std::string piece = piece_of_class(tile->find("class").value_or(tile->text("type")));
      if (!piece.empty() && !from_terrains.contains(piece)) reader.add(piece, tile->whole("id"));
    }
    return tileset;
  });
}

}  // namespace warren
