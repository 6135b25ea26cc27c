#include <utility>
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/io/items.hpp"
#include "core/tiles/pieces.hpp"

namespace warren {
namespace {

constexpr std::array<std::pair<const char*, std::string Tileset::*>, 7> tileset_texts{
    {{"image", &Tileset::image},
     {"source", &Tileset::source},
     {"wall_terrain", &Tileset::wall_terrain},
     {"floor_terrain", &Tileset::floor_terrain},
     {"order", &Tileset::order},
     {"look", &Tileset::look},
     {"transparent", &Tileset::transparent}}};
constexpr std::array<std::pair<const char*, bool Tileset::*>, 4> tileset_flags{
    {{"earth_is_wall", &Tileset::earth_is_wall},
     {"mirrors_x", &Tileset::mirrors_x},
     {"mirrors_y", &Tileset::mirrors_y},
     {"turns", &Tileset::turns}}};

TileVariant read_variant(Json json, int tiles) {
  if (json.type() != JsonType::array) return {json.whole(0, tiles - 1)};
  const std::vector<Json> pair = json.items();
  if (pair.size() != 2) json.expected("a tile, or [tile, weight]");
  return {pair[0].whole(0, tiles - 1), pair[1].whole(0, limits::tile_weight)};
}

std::string variant_json(TileVariant variant) {
  return variant.weight == TileVariant{}.weight ? std::to_string(variant.tile)
                                                : fmt::format("[{}, {}]", variant.tile, variant.weight);
}

}  // namespace

std::optional<Tileset> read_tileset(std::optional<Json> json) {
  if (!json) return std::nullopt;
  JsonObject object(*json);
  Tileset tileset;
  for (const auto& [name, member] : tileset_texts) {
    if (const auto text = object.optional(name)) tileset.*member = text->string();
  }
  for (const auto& [name, member] : tileset_flags) {
    if (const auto flag = object.optional(name)) tileset.*member = flag->flag();
  }
  if (!has_item(own_looks, tileset.look)) json->find("look")->expected("\"crypt\", \"grove\" or \"keep\"");
  tileset.tile.x = object.required("tile_width").whole(1, limits::tile_side);
  tileset.tile.y = object.required("tile_height").whole(1, limits::tile_side);
  if (const auto margin = object.optional("margin")) tileset.margin = margin->whole(0, limits::tile_side);
  if (const auto spacing = object.optional("spacing")) tileset.spacing = spacing->whole(0, limits::tile_side);
  tileset.columns = object.required("columns").whole(1, limits::sheet_side);
  tileset.rows = object.required("rows").whole(1, limits::sheet_side);
  tileset.matching = read_kind<Matching>(object.optional("matching"), matching_names);
  for (const Json piece : object.required("pieces").members()) {
    for (const Json variant : piece.type() == JsonType::array ? piece.items() : std::vector{piece})
      tileset.pieces[std::string(piece.key())].push_back(
          read_variant(variant, tileset.columns * tileset.rows));
  }
  object.drop_rest();
  return with_new_own_pieces(std::move(tileset));
}

std::string tileset_json(const Tileset& tileset) {
  Members members;
  for (const auto& [name, member] : tileset_texts) {
    if (!(tileset.*member).empty()) add_member(members, name, json_string(tileset.*member));
  }
  for (const auto& [name, value] : {std::pair("tile_width", tileset.tile.x),
                                    {"tile_height", tileset.tile.y},
                                    {"margin", tileset.margin},
                                    {"spacing", tileset.spacing},
                                    {"columns", tileset.columns},
                                    {"rows", tileset.rows}}) {
    if (value != 0) add_member(members, name, std::to_string(value));
  }
  add_member(members, "matching", json_string(matching_names[static_cast<std::size_t>(tileset.matching)]));
  for (const auto& [name, member] : tileset_flags) {
    if (tileset.*member != Tileset{}.*member) add_member(members, name, json_value(tileset.*member));
  }
  add_member(members, "pieces", json_block("{}", transformed(tileset.pieces, [](const auto& piece) {
                                             return json_member(
                                                 piece.first,
                                                 json_array(transformed(piece.second, variant_json)));
                                           })));
  return json_block("{}", members);
}

}  // namespace warren
