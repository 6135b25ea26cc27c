// A scene for Godot 4.3 and later.
#include <algorithm>
#include <fstream>
#include <map>
#include <numbers>
#include <set>
#include <sstream>

#include "core/base/fail.hpp"
#include "core/base/hash.hpp"
#include "core/base/lists.hpp"
#include "core/floors/tilesets.hpp"
#include "core/formats/art/art.hpp"
#include "core/formats/engines/art_level.hpp"
#include "core/formats/engines/base64.hpp"
#include "core/formats/writers.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/json.hpp"
#include "core/templates/placed.hpp"
#include "core/tiles/blocks.hpp"
#include "core/tiles/painted_rooms.hpp"
#include "core/tiles/pieces.hpp"

namespace warren {
namespace {

/// Godot loads nothing from outside its project. With no project.godot above, that is the scene's folder.
bool within_godot_project(const Path& file, const Path& scene_folder) {
  std::error_code ignored;
  Path root = scene_folder;
  while (root.has_relative_path() && !std::filesystem::exists(root / "project.godot", ignored))
    root = root.parent_path();
  return lies_within(root.has_relative_path() ? root : scene_folder, file);
}

/// Gives the texture's path from the scene, and adds a copy to the output if Godot needs one.
std::string place_texture(const Art& art, const Path& folder, Output& output) {
  if (art.tileset.image.empty()) {
    add_own_sheet(output, art, folder);
    return own_sheet_name(art.tileset);
  }
  const Path image = file_of(art.tileset, art.tileset.image);
  if (art.tileset.transparent.empty() && within_godot_project(image, full_path(folder)))
    return path_from(full_path(folder), image);
  std::string name = "warren-copy-of-" + path_text(image.filename());
  for (int count = 2; has_item(output.files, folder / path_from_utf8(name), &OutputFile::path); ++count)
    name = fmt::format("warren-copy-{}-of-{}", count, path_text(image.filename()));
  const Path copy = folder / path_from_utf8(name);
  // A paint program encodes an image otherwise than Warren does.
  output.files.push_back(side_file(copy, png_bytes(*art.sheet),
                                   [&](const std::string& old) { return old == png_bytes(load_png(copy)); }));
  return name;
}

/// The first lines of a scene, by which Warren knows a scene that nobody has edited. Godot drops the comment
/// when it saves.
std::string scene_heading(std::string_view rest) {
  return fmt::format(
      "[gd_scene format=4]\n; Written by Warren, {:016x}. "
      "Each export replaces this scene, so instance it in a scene of your own.\n",
      fnv1a(rest));
}

/// Adds a backup of the scene that is at `path`, unless that is as Warren wrote it. No backup is replaced.
void back_up_edited_scene(const Path& path, Output& output) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return;
  // A scene may be larger than `read_file` allows.
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  std::string old = std::move(content).str();
  const std::size_t heading = std::min(old.size(), scene_heading("").size());
  if (old.empty() || old.starts_with(scene_heading(std::string_view(old).substr(heading)))) return;
  Path backup = Path(path).concat(backup_extension);
  for (int count = 2; std::filesystem::exists(backup, ignored); ++count)
    backup = Path(path).concat(fmt::format(".{}{}", count, backup_extension));
  output.warnings.push_back(fmt::format(
      "{} may have been edited, so the old scene is kept as {}. Add your nodes to a scene that instances "
      "Warren's.",
      path_text(path.filename()), path_text(backup.filename())));
  output.files.push_back({backup, std::move(old)});
}

std::string vector2(double x, double y) {
  return fmt::format("Vector2({}, {})", x, y);
}

/// The designer's scene for a template; empty if there is none.
std::string scene_for(const std::map<std::string, std::string>& scenes, const std::string& name) {
  if (scenes.contains(name)) return scenes.at(name);
  std::string scene = scenes.contains("*") ? scenes.at("*") : "";
  if (const std::size_t star = scene.find('*'); star != std::string::npos) scene.replace(star, 1, name);
  return scene;
}

/// The corner between tiles where the origin of a template's scene comes to lie. As drawn, that is the top
/// left of its painting, or else of its floor.
Point scene_origin(const Layout& layout, const Room& room, Orientation placed) {
  const Template* original = template_of(layout, room);
  const Rect box = bounds(room.rects);
  const Point toward = oriented(Point{1, 1}, placed);
  const Point floor_corner{toward.x > 0 ? box.x : box.right(), toward.y > 0 ? box.y : box.bottom()};
  if (original == nullptr || !original->painting) return floor_corner;
  return floor_corner + oriented(corner(original->painting->box) - corner(bounds(original->rects)), placed);
}

class SceneWriter {
 public:
  SceneWriter(const ExportInput& input, const ArtLevel& level)
      : input_(input),
        level_(level),
        set_(level.art.tileset),
        box_(level.tiles.box),
        scenes_(parse_marker_scenes(input.options.marker_scenes)) {}

  /// `textures` has the path of the tileset's image, and then those of the painted rooms' sheets.
  std::string write(const std::vector<std::string>& textures) {
    for (std::size_t source = 0; source < textures.size(); ++source)
      external_ += fmt::format("[ext_resource type=\"Texture2D\" path={} id=\"sheet{}\"]\n",
                               json_string(textures[source]), id_ending(source));
    nodes_ += "\n[node name=\"Level\" type=\"Node2D\"]\ntexture_filter = 1\n";
    add_metadata({{"name", json_string(input_.layout.name)},
                  {"note", json_string(input_.layout.note)},
                  {"origin", fmt::format("Vector2i({}, {})", box_.x, box_.y)}});
    add_layers();
    add_group("Rooms");
    const std::vector<Item> rooms = room_items(input_);
    for (std::size_t i = 0; i < rooms.size(); ++i) add_area("Rooms", rooms[i], input_.layout.rooms[i].rects);
    add_group("Doorways");
    for (const Item& door : door_items(input_)) add_area("Doorways", door, {door.tiles});
    add_group("Markers");
    for (const Item& marker : marker_items(input_)) add_point("Markers", node_name(marker), marker);
    for (const Item& spawn : spawn_items(input_)) add_point(".", "Spawn", spawn);
    const std::string rest = fmt::format("\n{}{}{}{}", external_, tile_set(), shapes_, nodes_);
    return scene_heading(rest) + rest;
  }

 private:
  static std::string id_ending(std::size_t source) { return source == 0 ? "" : fmt::format("_{}", source); }

  void add_group(const char* name) {
    nodes_ += fmt::format("\n[node name=\"{}\" type=\"Node2D\" parent=\".\"]\n", name);
  }

  /// Godot reads JSON's values as they are.
  void add_metadata(const Fields& fields) {
    for (const Field& field : fields) nodes_ += fmt::format("metadata/{} = {}\n", field.name, field.json);
  }

  [[nodiscard]] std::string centre_of(Rect tiles, Point from) const {
    return vector2((tiles.x - from.x + tiles.w / 2.0) * set_.tile.x,
                   (tiles.y - from.y + tiles.h / 2.0) * set_.tile.y);
  }

  void add_layer(std::string_view name, const std::vector<Cell>& cells, const std::string& settings) {
    reach_step(input_.progress, "tiles");
    std::string data(2, '\0');
    for (int i = 0; i < std::ssize(cells); ++i) {
      const Cell cell = cells[i];
      if (cell == 0) continue;
      const int source = sheet_of(sheets_, cell) + 1;
      const int tile = tile_in(cell) - (source == 0 ? 0 : static_cast<int>(sheets_[source - 1].first) - 1);
      const int columns = source == 0 ? set_.columns : std::max(1, sheets_[source - 1].columns);
      used_[source].insert(tile);
      const int turns = ((cell & cell_mirrored_x) != 0 ? 4096 : 0) +
                        ((cell & cell_mirrored_y) != 0 ? 8192 : 0) +
                        ((cell & cell_transposed) != 0 ? 16384 : 0);
      for (const int word : {i % box_.w, i / box_.w, source, tile % columns, tile / columns, turns})
        data += {static_cast<char>(word % 256), static_cast<char>(word / 256)};
    }
    nodes_ += fmt::format(
        "\n[node name=\"{}\" type=\"TileMapLayer\" parent=\".\"]\n{}tile_map_data = "
        "PackedByteArray(\"{}\")\ntile_set = SubResource(\"tiles\")\n",
        name, settings, to_base64(data));
  }

  void add_layers() {
    TileLayers tiles = level_.tiles;
    const TileLayer& walls = own_layer_of(tiles, walls_layer);
    const auto place = [&](Point p) {
      return static_cast<std::size_t>(p.y - box_.y) * box_.w + p.x - box_.x;
    };
    // The designer's scene has a picture of its own.
    if (!scenes_.empty()) {
      Layout rest = input_.drawn;
      std::erase_if(rest.markers, [&](const Marker& marker) {
        return scenes_.contains(marker.kind) && marker.kind != piece::water && marker.kind != piece::pit;
      });
      const TileLayers without = tile_layers(rest, set_);
      for (const TileLayerPlace layer : {terrain_layer, things_layer})
        own_layer_of(tiles, layer) = own_layer_of(without, layer);
    }
    const Point half{set_.tile.x / 2, set_.tile.y / 2};
    for (const TileLayer& layer : tiles.layers) {
      std::string settings = &layer != &walls ? "collision_enabled = false\n" : "";
      if (layer.opacity < 100)
        settings += fmt::format("modulate = Color(1, 1, 1, {})\n", layer.opacity / 100.0);
      if (layer.shifted) settings += fmt::format("position = {}\n", vector2(-half.x, -half.y));
      if (layer.name == tile_layer_names[doors_layer]) add_template_scenes();
      add_layer(layer.name, layer.cells, settings);
    }
    // Of a corner set that is not whole, the walls' own shapes may have gaps. Painted walls have no shapes.
    const bool gaps =
        !sheets_.empty() ||
        (walls.shifted && std::ranges::any_of(level_.tiles.lacking, [](const std::string& name) {
           return name.starts_with(piece::wall);
         }));
    std::vector<Cell> solid(level_.tiles.solid.size());
    for_each_tile(box_, [&](Point p) {
      const Tile tile = input_.tile_grid[p];
      if (level_.tiles.solid[place(p)] != 0 && (is_hollow(tile) || (gaps && tile != Tile::earth)))
        solid[place(p)] = level_.solid_tile() + 1;
    });
    add_layer("Solid", solid, "visible = false\n");
  }

  void add_area(const char* parent, const Item& item, const Shape& shape) {
    const std::string name = node_name(item);
    nodes_ += fmt::format(
        "\n[node name=\"{}\" type=\"Area2D\" parent=\"{}\" groups=[\"{}\"]]\nposition = {}\n", name, parent,
        item.type, vector2((item.tiles.x - box_.x) * set_.tile.x, (item.tiles.y - box_.y) * set_.tile.y));
    add_metadata(item_fields(item));
    int count = 0;
    for (const Rect r : shape) {
      if (sizes_.emplace(r.w, r.h).second)
        shapes_ += fmt::format("\n[sub_resource type=\"RectangleShape2D\" id=\"box_{}_{}\"]\nsize = {}\n",
                               r.w, r.h, vector2(r.w * set_.tile.x, r.h * set_.tile.y));
      nodes_ += fmt::format(
          "\n[node name=\"Shape{}\" type=\"CollisionShape2D\" parent=\"{}/{}\"]\nposition = {}\nshape = "
          "SubResource(\"box_{}_{}\")\n",
          ++count, parent, name, centre_of(r, corner(item.tiles)), r.w, r.h);
    }
  }

  /// What a node's heading says to be an instance of a scene.
  std::string instance_of(const std::string& scene) {
    const auto [entry, fresh] = loaded_.try_emplace(scene, loaded_.size());
    if (fresh)
      external_ += fmt::format("[ext_resource type=\"PackedScene\" path={} id=\"scene_{}\"]\n",
                               json_string(scene), entry->second);
    return fmt::format("instance=ExtResource(\"scene_{}\")", entry->second);
  }

  /// Godot scales a node before it rotates it, just as a template is mirrored before it is turned.
  void add_template_scenes() {
    const auto scenes = parse_template_scenes(input_.options.template_scenes);
    if (scenes.empty()) return;
    add_group("Templates");
    for (const Room& room : input_.layout.rooms) {
      const std::optional<Orientation> placed = placement_of(input_.layout, room);
      const std::string scene = placed ? scene_for(scenes, room.made_from) : "";
      if (!placed || scene.empty()) continue;
      const Point at = scene_origin(input_.layout, room, *placed) - corner(box_);
      nodes_ += fmt::format(
          "\n[node name=\"room_{}\" parent=\"Templates\" {}]\nposition = {}\nrotation = {}\nscale = {}\n",
          room.id, instance_of(scene), vector2(at.x * set_.tile.x, at.y * set_.tile.y),
          placed->turns * std::numbers::pi / 2, vector2(placed->mirrored ? -1 : 1, 1));
      add_metadata({{"id", std::to_string(room.id)}});
    }
  }

  void add_point(const char* parent, const std::string& name, const Item& item) {
    const auto scene = scenes_.find(item.type);
    const std::string what = scene != scenes_.end() ? instance_of(scene->second) : "type=\"Marker2D\"";
    nodes_ += fmt::format("\n[node name=\"{}\" parent=\"{}\" groups=[{}] {}]\nposition = {}\n", name, parent,
                          json_string(item.type), what, centre_of(item.tiles, corner(box_)));
    add_metadata(item_fields(item));
  }

  /// Call this last. The tile set has every piece, so that the designer can paint with those that the level
  /// does not use.
  std::string tile_set() {
    for (const auto& [name, variants] : set_.pieces) {
      const Point size = name.starts_with("marker.") ? block_named(name).size : Point{1, 1};
      for (const TileVariant variant : variants) {
        const Rect block{variant.tile % set_.columns, variant.tile / set_.columns, size.x, size.y};
        for_each_tile(intersection(block, {0, 0, set_.columns, set_.rows}),
                      [&](Point p) { used_[0].insert(p.y * set_.columns + p.x); });
      }
    }
    std::string text = atlas(0, set_);
    std::string sources = "sources/0 = SubResource(\"atlas\")\n";
    for (std::size_t source = 1; source <= sheets_.size(); ++source) {
      text += atlas(source, as_tileset(sheets_[source - 1]));
      sources += fmt::format("sources/{} = SubResource(\"atlas{}\")\n", source, id_ending(source));
    }
    // Walls are silently not solid unless the physics layer comes before the sources.
    return text + fmt::format(
                      "\n[sub_resource type=\"TileSet\" id=\"tiles\"]\ntile_size = Vector2i({}, {})\n"
                      "physics_layer_0/collision_layer = 1\n{}",
                      set_.tile.x, set_.tile.y, sources);
  }

  [[nodiscard]] std::string atlas(std::size_t source, const Tileset& set) const {
    std::map<int, Shape> solid = solid_tiles(set);
    std::string text = fmt::format(
        "\n[sub_resource type=\"TileSetAtlasSource\" id=\"atlas{4}\"]\ntexture = "
        "ExtResource(\"sheet{4}\")\nmargins = Vector2i({0}, {0})\n"
        "separation = Vector2i({1}, {1})\ntexture_region_size = Vector2i({2}, {3})\n",
        set.margin, set.spacing, set.tile.x, set.tile.y, id_ending(source));
    for (const int tile : used_[source]) {
      const std::string key = fmt::format("{}:{}/0", tile % set.columns, tile / set.columns);
      text += key + " = 0\n";
      // Godot centres a large tile on its cell, and Tiled puts it at the bottom left.
      if (set.tile != set_.tile)
        text += fmt::format("{}/texture_origin = Vector2i({}, {})\n", key, (set_.tile.x - set.tile.x) / 2,
                            (set.tile.y - set_.tile.y) / 2);
      int count = 0;
      for (const Rect part : solid[tile]) {
        const auto x = [&](int half) { return (half - 1) * set.tile.x / 2.0; };
        const auto y = [&](int half) { return (half - 1) * set.tile.y / 2.0; };
        text += fmt::format(
            "{0}/physics_layer_0/polygon_{1}/points = PackedVector2Array({2}, {3}, {4}, {3}, {4}, {5}, {2}, "
            "{5})\n",
            key, count++, x(part.x), y(part.y), x(part.right()), y(part.bottom()));
      }
    }
    return text;
  }

  const ExportInput& input_;
  const ArtLevel& level_;
  const Tileset& set_;
  Rect box_;
  std::map<std::string, std::string> scenes_;
  std::map<std::string, std::size_t> loaded_;  ///< the id of each scene
  const std::vector<PaintSheet>& sheets_ = level_.tiles.sheets;
  std::vector<std::set<int>> used_{sheets_.size() + 1};  ///< the tiles of each source
  std::set<std::pair<int, int>> sizes_;
  std::string external_;
  std::string shapes_;
  std::string nodes_;
};

}  // namespace

Output godot_scene(const ExportInput& input, const Path& path) {
  const ArtLevel level(input);
  Output output{.files = {{path}}, .warnings = painting_warnings(level.tiles), .lacking = level.lacking()};
  std::vector<std::string> textures{place_texture(level.art, path.parent_path(), output)};
  for (const PaintSheet& sheet : level.tiles.sheets)
    textures.push_back(
        place_texture({as_tileset(sheet), level.art.painted.at(sheet.image)}, path.parent_path(), output));
  output.files[0].bytes = SceneWriter(input, level).write(textures);
  back_up_edited_scene(path, output);
  return output;
}

}  // namespace warren
