// The Tiles panel's pieces, and the sheet that they are chosen from.
#include <algorithm>
#include <set>
#include <utility>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/formats/art/art.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/icons.hpp"
#include "core/model/facing.hpp"
#include "core/model/stock_markers.hpp"
#include "core/sheets/sheet.hpp"
#include "core/tiles/blocks.hpp"
#include "core/tiles/pieces.hpp"
#include "ui/tiles/tiles_panel.hpp"

namespace warren::ui {
namespace {

enum Group { floors, walls, doors, markers };

struct Slot {
  std::string name;
  std::optional<int> shape;  ///< of a wall, or of a floor's border
};

/// The pieces that the level uses, and then the pieces that the tileset or Warren has art for.
std::vector<Slot> named_slots(std::string_view prefix, const Tileset& tileset,
                              const std::set<std::string>& used) {
  std::set<std::string> others;
  for (const Tileset* set : {&own_tileset(), &tileset}) {
    for (const auto& [name, variants] : set->pieces) others.insert(used.contains(name) ? "" : name);
  }
  std::vector<Slot> slots;
  for (const std::set<std::string>* names : {&used, &std::as_const(others)}) {
    for (const std::string& name : *names) {
      if (!name.starts_with(prefix)) continue;
      // Blocks are many, so only those of the level's own kinds are listed.
      const Block block = block_named(name);
      if (block.size == Point{1, 1} || used.contains(piece::marker(block.kind))) slots.push_back({name});
    }
  }

  return slots;
}

std::vector<Slot> slots_of(std::size_t group, const Tileset& tileset, const Inventory& level) {
  std::set<std::string> used;
  for (const std::string& role : level.roles) used.insert(piece::role(role));
  for (const auto& [kind, sample] : level.marker_kinds) {
    if (is_slot(*sample)) continue;
    used.insert(piece::marker(kind));
    if (!is_terrain(*sample)) used.insert(block_piece({kind, size_facing(sample->size, sample->facing)}));
  }
  if (group == markers) return named_slots("marker.", tileset, used);
  std::vector<Slot> slots;
  const auto add = [&](std::string_view name) { slots.push_back({std::string(name)}); };
  if (group == floors) {
    for (const std::string_view name : {piece::floor, piece::corridor, piece::water, piece::pit}) add(name);
    if (!tileset.earth_is_wall) add(piece::earth);
    std::ranges::copy(named_slots("role.", tileset, used), std::back_inserter(slots));
  } else if (group == doors) {
    for (const std::string_view kind : piece::doors()) {
      for (const bool down : {false, true}) add(piece::door(kind, down));
    }
    for (const std::string_view sign : piece::signs) add(sign);
  } else {
    add(piece::wall);
    add(piece::face);
    const std::string_view family = has_shapes(tileset, piece::floor) ? piece::floor : piece::wall;
    for (const int shape : shapes_of(tileset.matching)) {
      const std::string name = piece::shaped(family, shape, tileset.matching);
      if (name != family && (shape != 0 || tileset.matching != Matching::corner))
        slots.push_back({name, shape});
    }
  }
  return slots;
}

Point piece_size(std::string_view name) {
  return name.starts_with("marker.") ? block_named(name).size : Point{1, 1};
}

/// The pixels of a piece whose first tile is `tile`.
Rect piece_box(const Tileset& tileset, std::string_view name, int tile) {
  const Point size = piece_size(name);
  const int last =
      tile + (size.y - 1) * tileset.columns + std::min(size.x, tileset.columns - tile % tileset.columns) - 1;
  return enclosing(tile_box(tileset, tile), tile_box(tileset, last));
}

/// A word for a piece that is short enough to fit under its picture.
std::string piece_word(const std::string& name) {
  const std::string family = name.substr(0, name.find('.'));
  if (name.ends_with(".down") && family != "marker" && family != "role") return "at side";
  if (family == "sign")
    return name == piece::secret_sign ? "S sign" : name == piece::one_way_sign ? "Arrow" : "S arrow";
  if (name == "wall.0" || name == "floor.0") return "Alone";
  if (const Point size = piece_size(name); size != Point{1, 1}) return fmt::format("{}×{}", size.x, size.y);
  if (family == "role" || family == "marker") return capitalized(name.substr(family.size() + 1));
  return family == "exit" ? "Stairs" : family == piece::stairs_up ? "Way up" : capitalized(family);
}

void draw_tile(Gpu& gpu, const Art& art, std::string_view name, int tile, ImRect box, float opacity = 1) {
  const Rect from = piece_box(art.tileset, name, tile);
  const Point tiles = piece_size(name);
  box.Expand(box.GetSize() * (to_vec(tiles) / static_cast<float>(std::max(tiles.x, tiles.y)) - ImVec2(1, 1)) /
             2);
  const ImVec2 size = to_vec({art.sheet->width, art.sheet->height});
  draw_list().AddImage(gpu.texture(art.sheet), box.Min, box.Max, to_vec({from.x, from.y}) / size,
                       to_vec({from.right(), from.bottom()}) / size, faded(white, opacity));
}

/// For a piece that is lacking: its shape, or faintly what Warren's own set has there.
void draw_hint(Gpu& gpu, const Slot& slot, Matching matching, ImRect box) {
  static const Art own = load_art(own_tileset());
  constexpr int across = 6;
  const ImVec2 dot = box.GetSize() / across;
  for_each_tile(slot.shape ? Rect{0, 0, across, across} : Rect{}, [&](Point p) {
    const ImVec2 at = box.Min + dot * to_vec(p);
    if (shows_wall(*slot.shape, matching, p, across))
      draw_list().AddRectFilled(at, at + dot, faded(theme().dim, 0.4F));
  });
  const auto* like = find_piece(own.tileset, slot.name);
  if (!slot.shape && like != nullptr) draw_tile(gpu, own, slot.name, like->front().tile, box, 0.25F);
}

}  // namespace

void TilesPanel::piece_grid(const Art& art, const std::vector<std::string>& lacks) {
  const auto group = segments("pieces", {"Floors", "Walls", "Doors", "Markers"}, group_, space_left());
  group_ = group.value_or(group_);
  const std::vector<Slot> slots = slots_of(group_, art.tileset, session_.scene().inventory());
  if (std::ranges::count(slots, piece_, &Slot::name) == 0) piece_ = slots[0].name;

  ImDrawList& list = draw_list();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(4), px(4)});
  for (int i = 0; i < std::ssize(slots); ++i) {
    const Slot& slot = slots[i];
    const auto named = [](const Slot& each) { return each.shape.value_or(0) == 0; };
    const float side = px(named(slot) ? 32 : 22);
    const ImVec2 cell = named(slot) ? ImVec2(px(49), side + px(15)) : ImVec2(side + px(2), side + px(2));
    if (i > 0 && named(slot) == named(slots[i - 1])) flow(cell.x);
    ImGui::PushID(i);
    if (click_area("piece " + slot.name, cell)) piece_ = slot.name;
    ImGui::PopID();
    const ImVec2 at = ImFloor(last_rect().Min + ImVec2((cell.x - side) / 2, 0));
    const ImRect box(at, at + ImVec2(side, side));
    if (named(slot))
      draw_centred({box.GetCenter().x, box.Max.y + px(8)},
                   fitted(piece_word(slot.name), cell.x + px(3), Font::small), theme().dim, Font::small);
    const auto* variants = find_piece(art.tileset, slot.name);
    tooltip(piece_title(slot.name), variants == nullptr ? "It has no tile yet." : "");
    list.AddRectFilled(box.Min, box.Max, theme().field);
    variants != nullptr ? draw_tile(*panel_.platform.gpu, art, slot.name, variants->front().tile, box)
                        : draw_hint(*panel_.platform.gpu, slot, art.tileset.matching, box);
    if (std::ranges::count(lacks, slot.name) > 0)
      list.AddCircleFilled({box.Max.x - px(4), box.Min.y + px(4)}, px(3), theme().warning);
    if (slot.name == piece_)
      list.AddRect(box.Min - ImVec2(1, 1), box.Max + ImVec2(1, 1), theme().accent, 0, 0, px(2));
  }
  ImGui::PopStyleVar();
}

void TilesPanel::variant_rows(const Art& art) {
  constexpr int most_shown = 24;
  const auto* variants = find_piece(art.tileset, piece_);
  const auto count = variants != nullptr ? static_cast<int>(variants->size()) : 0;
  label(piece_title(piece_) + (count == 0   ? ": no tile"
                               : count == 1 ? ""
                                            : fmt::format(": {} variants, with weights", count)),
        theme().text, Font::bold);
  const float side = ImGui::GetFrameHeight();
  for (int i = 0; variants != nullptr && i < std::min(count, most_shown); ++i) {
    const TileVariant variant = (*variants)[i];
    if (i > 0) flow(side + px(46));
    ImGui::PushID(i);
    const bool removed = click_area(fmt::format("variant {}", variant.tile), {side, side});
    draw_tile(*panel_.platform.gpu, art, piece_, variant.tile, last_rect(),
              ImGui::IsItemHovered() ? 0.4F : 1);
    if (ImGui::IsItemHovered()) draw_centred(last_rect().GetCenter(), icon::close, theme().text);
    tooltip(fmt::format("Tile {}", variant.tile), "Click to take it away.");
    if (count > 1) ImGui::SameLine(0, px(2));
    const auto typed = count > 1 ? entry_field(fmt::format("weight of {}", variant.tile),
                                               std::to_string(variant.weight), px(44))
                                 : std::nullopt;
    ImGui::PopID();
    if (removed)
      session_.set_tileset("Take away a tile",
                           [&] { return toggle_variant(art.tileset, piece_, variant.tile); });
    if (!typed) continue;
    session_.set_tileset("Weigh a variant", [&] {
      const auto weight = parse_whole(trimmed(*typed));
      if (!weight || *weight < 0 || *weight > limits::tile_weight)
        fail("A weight is a whole number from 0 to {}, not {}.", limits::tile_weight, in_quotes(*typed));
      Tileset changed = art.tileset;
      changed.pieces[piece_][i].weight = static_cast<int>(*weight);
      return changed;
    });
  }
}

void TilesPanel::take_click(const Tileset& tileset, int tile) {
  if (std::exchange(placing_walls_, false))
    return session_.set_tileset("Move the walls",
                                [&] { return with_order(tileset, order_named(tileset.order), tile); });
  session_.set_tileset("Choose a tile for " + lowercase(piece_title(piece_)), [&] {
    Tileset changed = tileset;
    if (!ImGui::GetIO().KeyShift) changed.pieces.erase(piece_);
    return toggle_variant(std::move(changed), piece_, tile);
  });
}

void TilesPanel::sheet(const Art& art) {
  const Tileset& set = art.tileset;
  placing_walls_ = placing_walls_ && !set.order.empty();
  label(fitted(placing_walls_ ? "Click the top left tile of the walls."
                              : "Click the piece's tile. Shift+click adds a variant.",
               space_left(), Font::small),
        theme().dim, Font::small);
  const ImVec2 pixels = to_vec({art.sheet->width, art.sheet->height});
  const ImVec2 space = ImGui::GetContentRegionAvail();
  // Whole, unless its tiles would be too small to tell apart.
  const float scale = std::max(std::min(space.x / pixels.x, space.y / pixels.y),
                               px(18) / static_cast<float>(std::min(set.tile.x, set.tile.y)));
  ImGui::BeginChild("scroll", space, 0, ImGuiWindowFlags_HorizontalScrollbar);
  const bool clicked = click_area("sheet", ImFloor(pixels * scale));
  const ImRect box = last_rect();
  ImDrawList& list = draw_list();
  list.AddRectFilled(box.Min, box.Max, rgb(0x70747E));
  list.AddImage(panel_.platform.gpu->texture(art.sheet), box.Min, box.Max);
  for (int i = 1; i < std::max(set.columns, set.rows); ++i) {
    const Point step = set.tile + Point{set.spacing, set.spacing};
    const ImVec2 at = box.Min + to_vec(Point{set.margin, set.margin} + step * i) * scale;
    if (i < set.columns) list.AddRectFilled({at.x, box.Min.y}, {at.x + 1, box.Max.y}, faded(black, 0.45F));
    if (i < set.rows) list.AddRectFilled({box.Min.x, at.y}, {box.Max.x, at.y + 1}, faded(black, 0.45F));
  }
  const auto frame = [&](int tile, Color color) {
    const Rect r = piece_box(set, piece_, tile);
    const ImVec2 min = box.Min + to_vec({r.x, r.y}) * scale;
    const ImVec2 max = box.Min + to_vec({r.right(), r.bottom()}) * scale;
    list.AddRect(min, max, black, 0, 0, px(4));
    list.AddRect(min, max, color, 0, 0, px(2));
  };
  if (const auto* variants = find_piece(set, piece_)) {
    for (const TileVariant variant : *variants) frame(variant.tile, rgb(0xFFD23F));
  }
  if (ImGui::IsItemHovered()) {
    const ImVec2 at = (ImGui::GetMousePos() - box.Min) / scale;
    const Point place = clamped({(static_cast<int>(at.x) - set.margin) / (set.tile.x + set.spacing),
                                 (static_cast<int>(at.y) - set.margin) / (set.tile.y + set.spacing)},
                                {0, 0, set.columns, set.rows});
    frame(place.y * set.columns + place.x, white);
    if (clicked) take_click(set, place.y * set.columns + place.x);
  }
  ImGui::EndChild();
}

}  // namespace warren::ui
