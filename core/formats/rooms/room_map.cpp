#include "core/formats/rooms/room_map.hpp"

#include <algorithm>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/formats/art/art.hpp"
#include "core/formats/tiled/old_map.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/facing.hpp"
#include "core/model/plan.hpp"
#include "core/templates/templates.hpp"
#include "warren/painting.hpp"

namespace warren {
namespace {

/// A floor tile and a wall tile, each with a line at its top and left.
Image guide_image(Point tile) {
  Image image{2 * tile.x, tile.y};
  for_each_tile({0, 0, image.width, image.height}, [&](Point at) {
    const Color plain = at.x < tile.x ? rgb(0xD8D2C0) : rgb(0x4A4E5C);
    image.pixels.push_back(at.x % tile.x == 0 || at.y == 0 ? mixed(plain, rgb(0), 0.1F) : plain);
  });
  return image;
}

tiled::Property flag_property(std::string name, bool value) {
  return {std::move(name), "bool", value ? "true" : "false"};
}

void add_text_property(tiled::Element& element, std::string name, std::string_view text) {
  if (!text.empty()) element.add_property({std::move(name), "string", std::string(text)});
}

void add_own_properties(tiled::Element& element, const Details& details) {
  for (const Field& field : details.properties) {
    if (!element.property(field.name)) element.add_property(tiled::property_from(field));
  }
}

class RoomMapWriter {
 public:
  RoomMapWriter(const Template& room, const Path& file, Rect box, Point tile)
      : room_(room),
        folder_(full_path(file).parent_path()),
        box_(box),
        tile_(tile),
        map_(lowercase(path_text(file.extension())) == ".tmx" ? tiled::parse_xml("")
                                                              : tiled::parse_json("")) {
    map_->set("version", "1.8");
    map_->set("orientation", "orthogonal");
    map_->set("renderorder", "right-down");
    map_->set_pair("width", "height", {box.w, box.h});
    map_->set_pair("tilewidth", "tileheight", tile);
    map_->set("infinite", "0");
  }

  void add_settings(const std::string& walls_layer) {
    map_->add_property({"role", "string", joined(room_.roles)});
    map_->add_property(tiled::int_property("weight", room_.weight));
    map_->add_property(tiled::int_property("difficulty", room_.difficulty));
    map_->add_property(tiled::int_property("most", room_.most));
    map_->add_property(flag_property("turns", room_.turns));
    map_->add_property(flag_property("mirrors", room_.mirrors));
    add_text_property(*map_, "name", room_.room.name);
    add_text_property(*map_, "note", room_.room.note);
    add_text_property(*map_, "warren_walls", "layer:" + walls_layer);
    add_text_property(*map_, "warren_doors", "layer:Door spots");
    if (room_.shape != RoomShape::plain) add_text_property(*map_, "warren_shape", name_of(room_.shape));
    add_own_properties(*map_, room_.room);
  }

  void add_tileset(const PaintSheet& sheet) {
    const tiled::ElementPtr entry = map_->add("tileset");
    entry->set_number("firstgid", sheet.first);
    if (!sheet.source.empty()) return entry->set("source", path_from(folder_, path_from_utf8(sheet.source)));
    const Path image = path_from_utf8(sheet.image);
    entry->set("name", sheet.name);
    entry->set_pair("tilewidth", "tileheight", sheet.tile);
    entry->set_pair("margin", "spacing", {sheet.margin, sheet.spacing});
    entry->set_pair("tilecount", "columns", {sheet.count, sheet.columns});
    entry->set_picture({path_from(folder_, image), png_size(image), sheet.transparent});
  }

  tiled::ElementPtr add_tiles(const PaintedLayer& layer) {
    tiled::ElementPtr added = add_layer("layer", layer.name);
    added->set_pair("width", "height", {box_.w, box_.h});
    if (layer.opacity != 100) added->set_number("opacity", layer.opacity / 100.0);
    added->set_tiles({.gids = layer.cells}, box_.w);
    return added;
  }

  void add_spots() {
    const tiled::ElementPtr layer = add_layer("objectgroup", "Door spots");
    for (const Point spot : room_.spots) {
      const tiled::ElementPtr object = add_object(*layer, "door", tile_rect(spot), {}, false);
      const int place = place_with(room_.spot_rules, spot, &SpotRule::at);
      if (place < 0) continue;
      const SpotRule& rule = room_.spot_rules[place];
      if (rule.way != SpotWay::any) add_text_property(*object, "way", rule.way == SpotWay::in ? "in" : "out");
      add_text_property(*object, "socket", rule.type);
    }
  }

  void add_markers() {
    const tiled::ElementPtr layer = add_layer("objectgroup", "Markers");
    for (const Marker& marker : room_.markers) {
      const tiled::ElementPtr object =
          add_object(*layer, marker.kind, marker.footprint(), marker.offset, marker.size == Point{1, 1});
      object->set("name", marker.details.name);
      add_text_property(*object, "note", marker.details.note);
      add_text_property(*object, "gives", marker.gives);
      if (marker.facing != Facing::none)
        add_text_property(*object, "facing", facing_names[static_cast<std::size_t>(marker.facing)]);
      if (marker.blocks) object->add_property(flag_property("blocks", true));
      if (marker.visible) object->add_property(flag_property("visible", *marker.visible));
      add_own_properties(*object, marker.details);
    }
  }

  std::string text() {
    map_->set_pair("nextlayerid", "nextobjectid", {layers_ + 1, objects_ + 1});
    return map_->file_text();
  }

 private:
  tiled::ElementPtr add_layer(const std::string& tag, const std::string& name) {
    tiled::ElementPtr layer = map_->add(tag);
    layer->set_number("id", ++layers_);
    layer->set("name", name);
    return layer;
  }

  /// `offset` is in hundredths of a tile.
  tiled::ElementPtr add_object(tiled::Element& layer, const std::string& kind, Rect tiles, Point offset,
                               bool point) {
    tiled::ElementPtr object = layer.add("object");
    const Point hundredths =
        (corner(tiles) - corner(box_)) * 100 + offset + (point ? Point{50, 50} : Point{});
    object->set_number("id", ++objects_);
    object->set("type", kind);
    object->set_number("x", hundredths.x * tile_.x / 100.0);
    object->set_number("y", hundredths.y * tile_.y / 100.0);
    if (point) object->set_figure({"point"});
    if (!point) object->set_pair("width", "height", {tiles.w * tile_.x, tiles.h * tile_.y});
    return object;
  }

  const Template& room_;
  Path folder_;
  Rect box_;
  Point tile_;
  tiled::ElementPtr map_;
  int layers_ = 0;
  int objects_ = 0;
};

/// A layer with one tile on all of a floor, or else on all that is not floor.
PaintedLayer guide_layer(std::string name, const Template& room, Rect box, bool of_floor,
                         std::uint32_t tile) {
  Grid floor(box);
  for (const Rect part : room.rects) floor.fill(part, 1);
  PaintedLayer layer{std::move(name)};
  for_each_tile(box, [&](Point at) { layer.cells.push_back((floor[at] != 0) == of_floor ? tile : 0); });
  return layer;
}

/// A painting's layer over a box that holds the painting's.
PaintedLayer widened_to(const PaintedLayer& layer, Rect from, Rect box) {
  PaintedLayer wider{layer.name, {}, layer.opacity};
  for_each_tile(box, [&](Point at) {
    wider.cells.push_back(from.contains(at) ? layer.cells[(at.y - from.y) * from.w + at.x - from.x] : 0);
  });
  return wider;
}

}  // namespace

void write_room_map(const Template& room, const Path& file, const std::vector<Template>& others, Point tile) {
  const auto has_art = [](const Template& each) { return each.painting && !each.painting->layers.empty(); };
  const bool painted = has_art(room);
  const Template* model = painted ? &room : first_where(others, has_art);
  std::vector<PaintSheet> sheets = model != nullptr ? model->painting->sheets : std::vector<PaintSheet>();
  if (model != nullptr) tile = model->painting->tile;
  const Rect box = enclosing(inflated(bounds(room.rects), 1), painted ? room.painting->box : Rect{});

  const Path image = full_path(file).parent_path() / fmt::format("warren-guide-{}x{}.png", tile.x, tile.y);
  if (std::error_code ignored; !std::filesystem::exists(image, ignored))
    write_file(image, png_bytes(guide_image(tile)));
  const std::uint32_t floor_tile = sheets.empty() ? 1 : sheets.back().first + sheets.back().count;
  sheets.push_back({.name = "guide",
                    .image = path_text(image),
                    .tile = tile,
                    .columns = 2,
                    .count = 2,
                    .first = floor_tile});

  std::string walls = painted ? "Solid" : "Walls";
  while (painted && has_item(room.painting->layers, walls, &PaintedLayer::name)) walls += " tiles";
  RoomMapWriter writer(room, file, box, tile);
  writer.add_settings(walls);
  for (const PaintSheet& sheet : sheets) writer.add_tileset(sheet);
  if (painted) {
    for (const PaintedLayer& layer : room.painting->layers)
      writer.add_tiles(widened_to(layer, room.painting->box, box));
  } else {
    writer.add_tiles(guide_layer("Floor", room, box, true, floor_tile));
  }
  writer.add_tiles(guide_layer(walls, room, box, false, floor_tile + 1))->set("visible", painted ? "0" : "1");
  writer.add_spots();
  writer.add_markers();
  write_file(file, writer.text());
}

Template template_to_paint(const Layout& layout, const Room& room, std::string name) {
  if (const auto stamp = stamp_of(layout, room); stamp && stamp->of->painting) {
    Template same = *stamp->of;
    same.name = std::move(name);
    return same;
  }
  Template made = template_from(layout, room, std::move(name));
  // Art is seldom right upside down.
  made.turns = made.mirrors = false;
  return made;
}

}  // namespace warren
