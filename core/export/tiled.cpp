#include "core/export/tiled.hpp"

#include <algorithm>

#include "core/analyze/graph.hpp"
#include "core/export/symbols.hpp"
#include "core/io/json.hpp"
#include "core/looks/icons.hpp"
#include "core/model/fail.hpp"
#include "core/model/footing.hpp"
#include "core/model/limits.hpp"
#include "core/model/plan.hpp"
#include "core/model/shape.hpp"
#include "core/model/text.hpp"

namespace warren::tiled {
namespace {

namespace fs = std::filesystem;

constexpr int usual_tile = 16;
constexpr int own_tiles = static_cast<int>(Tile::earth);

Property number(const char* name, int value) {
  return {name, "int", std::to_string(value)};
}

Property typed(const Field& field) {
  const JsonTree tree(field.json);
  const Json value = tree.root();
  if (value.type() == JsonType::boolean) return {field.name, "bool", field.json};
  if (value.type() == JsonType::string) return {field.name, "string", value.string()};
  const auto real = value.type() == JsonType::number ? parse_number(value.text()) : std::nullopt;
  if (!real) return {field.name, "string", field.json};
  const bool whole = field.json.size() < 10 && field.json.find_first_of(".eE") == std::string::npos;
  return {field.name, whole ? "int" : "float", field.json};
}

Object object_for(std::string_view type, Rect pixels, std::vector<Property> properties,
                  const Details& details) {
  if (!details.note.empty()) properties.push_back({"note", "string", details.note});
  const auto own = std::ssize(properties);
  for (const Field& field : details.properties) {
    Property property = typed(field);
    if (std::ranges::count(properties.begin(), properties.begin() + own, property.name, &Property::name) > 0)
      property.name.insert(0, "custom_");
    properties.push_back(std::move(property));
  }
  return {details.name, std::string(type), pixels, {}, std::move(properties)};
}

class Objects {
 public:
  Objects(const Subject& subject, const Content& content)
      : subject_(subject), layout_(subject.layout), content_(content) {}

  [[nodiscard]] Layer rooms() const {
    const RoomGraph graph(layout_);
    const std::vector<int> away = graph.doors_away(graph.start());
    Layer layer{"Rooms"};
    for (int node = 0; node < graph.size(); ++node) {
      const Room& room = layout_.rooms[node];
      std::vector<Property> properties{number("id", room.id)};
      if (!room.role.empty()) properties.push_back({"role", "string", room.role});
      if (away[node] >= 0) properties.push_back(number("distance", away[node]));
      const Rect box = bounds(room.rects);
      Object object = object_for(name_of(room.kind), pixels(box), properties, room.details);
      const auto loops = room.rects.size() > 1 ? outlines(room.rects, subject_.terrain.owners(), room.id)
                                               : std::vector<Loop>();
      for (const Point at : loops.empty() ? Loop() : loops[0])
        object.polygon.push_back((at - corner(box)) * content_.tile);
      layer.objects.push_back(std::move(object));
    }
    return layer;
  }

  [[nodiscard]] Layer doors() const {
    Layer layer{"Doorways"};
    for (const Door& door : layout_.doors) {
      std::vector<Property> properties{number("id", door.id),
                                       {"kind", "string", std::string(name_of(door.kind))},
                                       number("room_a", door.rooms[0])};
      if (door.rooms[1] != 0) properties.push_back(number("room_b", door.rooms[1]));
      if (door.key != 0) properties.push_back(number("key", door.key));
      layer.objects.push_back(
          object_for("door", pixels(door_tiles(layout_, door)), properties, door.details));
    }
    return layer;
  }

  [[nodiscard]] Layer markers() const {
    Layer layer{"Markers"};
    for (const Marker& marker : layout_.markers) {
      const Point at = middle(pixels(tile_rect(marker.at)));
      layer.objects.push_back(object_for(marker.kind, {at.x, at.y, 0, 0},
                                         {number("id", marker.id),
                                          number("room", subject_.terrain.owners().room(marker.at)),
                                          {"blocks", "bool", json_value(blocks_way(marker))}},
                                         marker.details));
    }
    return layer;
  }

 private:
  [[nodiscard]] Rect pixels(Rect tiles) const {
    // A stray door or marker may lie far from the floor.
    const Point at =
        (clamped(corner(tiles), inflated(content_.box, limits::side)) - corner(content_.box)) * content_.tile;
    return {at.x, at.y, tiles.w * content_.tile, tiles.h * content_.tile};
  }

  const Subject& subject_;
  const Layout& layout_;
  const Content& content_;
};

std::vector<Layer> tile_layers(const Terrain& terrain, Rect box, const std::vector<int>& ids,
                               const Tileset& tileset) {
  std::vector<Layer> layers{{"Floor"}, {"Walls"}, {"Doors"}};
  const auto gid = [&](Tile tile) -> std::uint32_t {
    const auto kind = static_cast<std::size_t>(tile);
    if (tileset.count > 0 && ids[kind] >= tileset.count) {
      fail("The tileset has {}, so {} cannot be tile {}. Set tile-ids, or tile-size.",
           counted(tileset.count, "tile"), tile_names[kind], ids[kind]);
    }
    return ids[kind] < 0 ? 0 : tileset.first_gid + ids[kind];
  };
  for_each_tile(box, [&](Point p) {
    const Tile tile = terrain[p];
    layers[0].gids.push_back(tile == Tile::wall ? 0 : gid(is_door(tile) ? Tile::corridor : tile));
    layers[1].gids.push_back(tile == Tile::wall ? gid(tile) : 0);
    layers[2].gids.push_back(is_door(tile) ? gid(tile) : 0);
  });
  return layers;
}

/// In the order of Tile. Each has a colour of its own, and looks the same in any wall.
std::string own_tileset(int size) {
  const Palette& palette = palettes()[0];
  const std::array<Color, own_tiles> colors{palette.wall,  palette.floor, palette.corridor, palette.door,
                                            rgb(0xD6D3C8), secret_color,  key_color(1),     rgb(0x1FB5AD),
                                            rgb(0x8A909C), rgb(0x7A5E4E)};
  constexpr std::array<const char*, own_tiles> icons{
      "", "", "", "", "", icon::eye, icon::lock, icon::stairs, icon::grid, icon::close};
  return png_of({size * own_tiles, size}, [&](Pen& pen) {
    pen.within({}, size, [&] {
      for (int i = 0; i < own_tiles; ++i) {
        const double edge = size >= 8 ? 1.0 / size : 0;
        pen.rect({1.0 * i, 0, 1, 1}).fill(mixed(colors[i], rgb(0), 0.1F));
        pen.rect({i + edge, edge, 1 - edge, 1 - edge}).fill(colors[i]);
        pen.text({i + 0.5, 0.5}, icons[i], {0.66, white, Face::icons});
      }
    });
  });
}

Point png_size(const Path& file) {
  const std::string bytes = read_file(file);
  const auto word = [&](std::size_t at) {
    std::uint32_t value = 0;
    for (const char byte : bytes.substr(at, 4)) value = value << 8U | static_cast<unsigned char>(byte);
    return static_cast<int>(std::min<std::uint32_t>(value, 32'768));
  };
  if (bytes.size() < 24 || !bytes.starts_with("\x89PNG"))
    fail("The tileset {} is neither a PNG nor a .tsx or .tsj file.", path_text(file));
  return {word(16), word(20)};
}

Tileset choose_tileset(const ExportOptions& options, const Path& folder, Content& content) {
  std::error_code ignored;
  const int tile = content.tile;
  if (options.tileset.empty()) {
    const std::string name = fmt::format("warren-tiles-{}.png", tile);
    // One that is there may have been painted over.
    if (!fs::exists(folder / name, ignored)) content.beside.push_back({folder / name, own_tileset(tile)});
    return {.path = name, .count = own_tiles, .image_size = {tile * own_tiles, tile}, .own = true};
  }
  Path file = path_from_utf8(options.tileset);
  if (!fs::exists(file, ignored)) file = folder / file;
  if (!fs::is_regular_file(file, ignored)) fail("There is no tileset {}.", options.tileset);
  const std::u8string relative =
      fs::proximate(fs::absolute(file), fs::absolute(folder / ".")).generic_u8string();
  const std::string extension = lowercase(path_text(file.extension()));
  Tileset tileset{{relative.begin(), relative.end()},
                  extension == ".tsx" || extension == ".tsj" || extension == ".json"};
  if (tileset.external) return tileset;
  tileset.image_size = png_size(file);
  tileset.count = (tileset.image_size.x / tile) * (tileset.image_size.y / tile);
  if (tileset.count == 0)
    fail("The tileset {} is smaller than one tile of {} pixels.", options.tileset, tile);
  return tileset;
}

/// Keeps the numbers that the other layers use.
void number_tileset(Tileset& tileset, const Found& found, Content& content) {
  // A tileset in a file of its own does not say here how many tiles it has.
  constexpr std::uint32_t ample = 65'536;
  for (const Tileset& old : content.afresh ? std::vector<Tileset>() : found.tilesets) {
    if (old.path == tileset.path) {
      tileset.first_gid = old.first_gid;
      return;
    }
    tileset.first_gid = std::max(tileset.first_gid, old.first_gid + (old.count > 0 ? old.count : ample));
  }
  content.added = tileset;
}

void place(const Subject& subject, const Path& path, const Found& found, Content& content) {
  const int asked = subject.options.tile_size;
  const bool square = found.tile.x == found.tile.y && found.tile.x >= 1 && found.tile.x <= 1024;
  content.tile = asked > 0 ? asked : square ? found.tile.x : usual_tile;
  content.box = content.before = subject.terrain.box();
  content.afresh = found.tile != Point{content.tile, content.tile};
  if (!found.foreign_layers) return;
  if (!found.plain) refuse_existing(path, "it has layers of its own, and is infinite or not orthogonal");
  if (content.afresh)
    refuse_existing(path, fmt::format("it has layers of its own, for tiles of {} × {} pixels", found.tile.x,
                                      found.tile.y));
  // The map only ever grows, so that nothing that was painted is cut off.
  const Point origin = found.origin.value_or(corner(content.box));
  constexpr int most = 2 * limits::side;
  const auto too_large = [&] {
    refuse_existing(path,
                    fmt::format("with its own layers the map would be more than {} tiles across", most));
  };
  if (!Rect{0, 0, most, most}.contains(found.size) || !inflated(content.box, most).contains(origin))
    too_large();
  content.before = {origin.x, origin.y, found.size.x, found.size.y};
  content.box = enclosing(content.box, content.before);
  if (std::max(content.box.w, content.box.h) > most) too_large();
}

}  // namespace

std::optional<std::vector<std::uint32_t>> Content::regridded(const std::vector<std::uint32_t>& gids) const {
  if (gids.empty() || std::ssize(gids) != before.w * before.h) return std::nullopt;
  std::vector<std::uint32_t> moved;
  for_each_tile(box, [&](Point p) {
    moved.push_back(before.contains(p) ? gids[(p.y - before.y) * before.w + p.x - before.x] : 0);
  });
  return moved;
}

Content content_for(const Subject& subject, const Path& path, const Found& found) {
  Content content;
  place(subject, path, found, content);
  Tileset tileset = choose_tileset(subject.options, path.parent_path(), content);
  number_tileset(tileset, found, content);
  const Layout& layout = subject.layout;
  content.properties = {number(origin_x, content.box.x),
                        number(origin_y, content.box.y),
                        {"warren_name", "string", layout.name},
                        {"warren_note", "string", layout.note}};
  content.layers =
      tile_layers(subject.terrain, content.box, parse_tile_ids(subject.options.tile_ids), tileset);
  const Objects objects(subject, content);
  content.layers.push_back(objects.rooms());
  content.layers.push_back(objects.doors());
  content.layers.push_back(objects.markers());
  return content;
}

std::string existing_map(const Path& path) {
  std::error_code ignored;
  const std::string bytes = fs::is_regular_file(path, ignored) ? read_file(path) : "";
  return trimmed(bytes).empty() ? "" : bytes;
}

void refuse_existing(const Path& path, std::string_view cause) {
  fail("Cannot export into {}: {}. Choose another name, or remove that file.", path_text(path), cause);
}

std::string gid_rows(const std::vector<std::uint32_t>& gids, int width) {
  std::string text;
  for (std::size_t i = 0; i < gids.size(); ++i) {
    if (i > 0) text += i % width == 0 ? ",\n" : ",";
    text += std::to_string(gids[i]);
  }
  return text;
}

}  // namespace warren::tiled
