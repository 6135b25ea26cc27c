#include "core/tiles/painted_rooms.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/templates/placed.hpp"

namespace warren {
namespace {

constexpr Cell cell_flags = cell_mirrored_x | cell_mirrored_y | cell_transposed;
/// Tiled has a fourth flag, for hexagons.
/// Past so many, layers of different names are shared.
constexpr int ample_layers = 24;

bool has_art(const Template* original) {
  return original != nullptr && original->painting && !original->painting->layers.empty();
}

Cell oriented_flags(Cell cell, Orientation placed) {
  Cell flags = (cell & cell_flags) ^ (placed.mirrored ? cell_mirrored_x : 0);
  for (int turn = 0; turn < placed.turns; ++turn) {
    flags = (~flags & cell_transposed) | ((flags & cell_mirrored_y) == 0 ? cell_mirrored_x : 0) |
            ((flags & cell_mirrored_x) != 0 ? cell_mirrored_y : 0);
  }
  return flags;
}

int place_of_sheet(const std::vector<PaintSheet>& sheets, const PaintSheet& sheet) {
  const auto cut = [](const PaintSheet& of) {
    return std::tie(of.image, of.transparent, of.tile, of.margin, of.spacing, of.columns, of.count);
  };
  return place_with(sheets, cut(sheet), cut);
}

void add_sheets(std::vector<PaintSheet>& sheets, const Painting& painting) {
  for (const PaintSheet& sheet : painting.sheets) {
    if (!sheet.image.empty() && place_of_sheet(sheets, sheet) < 0) sheets.push_back(sheet);
  }
}

/// Engines find layers and sheets by name.
template <class Items>
void make_names_unique(Items& items) {
  std::set<std::string> taken;
  for (auto& item : items) {
    const std::string wanted = item.name;
    for (int count = 2; !taken.insert(item.name).second; ++count)
      item.name = fmt::format("{} {}", wanted, count);
  }
}

/// A name that none of Warren's own layers has, and that Godot accepts for a node.
std::string painted_layer_name(std::string name) {
  std::ranges::replace_if(
      name, [](char c) { return std::string_view(".:@/\"%\\\n").find(c) != std::string_view::npos; }, '_');
  return "Painted " + name;
}

/// The place among `layers` of each of a painting's layers, in rising order. Those that are lacking are
/// added.
std::vector<int> merge_layers(std::vector<TileLayer>& layers, const Painting& painting, bool by_name) {
  std::vector<int> places;
  for (const PaintedLayer& own : painting.layers) {
    const TileLayer wanted{.name = painted_layer_name(by_name ? own.name : "layer"), .opacity = own.opacity};
    const auto next = layers.begin() + (places.empty() ? 0 : places.back() + 1);
    auto found = std::find(next, layers.end(), wanted);
    if (found == layers.end()) found = layers.insert(next, wanted);
    places.push_back(static_cast<int>(found - layers.begin()));
  }
  return places;
}

class PaintingTurner {
 public:
  PaintingTurner(PaintedRooms& made, bool by_name) : made_(made), by_name_(by_name) {
    stack_place(CellStack(made.layers.size()));
  }

  LaidPainting lay(const Stamp& stamp) {
    const Painting& painting = *stamp.of->painting;
    const Point by = placed_tile(*stamp.of, stamp.placed, {});
    const Rect box = shifted(oriented(painting.box, stamp.placed), by);
    std::vector<CellStack> stacks(static_cast<std::size_t>(box.w) * box.h, made_.stacks[0]);
    const std::vector<int> sheets = transformed(
        painting.sheets, [&](const PaintSheet& own) { return place_of_sheet(made_.sheets, own); });
    const std::vector<int> layers = merge_layers(made_.layers, painting, by_name_);
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
      const std::vector<Cell>& cells = painting.layers[layer].cells;
      for (int i = 0; i < std::min(std::ssize(cells), std::ssize(stacks)); ++i) {
        const int own = sheet_of(painting.sheets, cells[i]);
        if (own < 0 || sheets[own] < 0) continue;
        const PaintSheet& sheet = made_.sheets[sheets[own]];
        const Cell tile = (cells[i] & cell_number) - painting.sheets[own].first;
        const Point from = corner(painting.box) + Point{i % painting.box.w, i / painting.box.w};
        const Rect lies = shifted(oriented(tiles_under(sheet, cells[i], from), stamp.placed), by);
        const Point to = Point{lies.x, lies.bottom() - 1} - corner(box);
        if (tile < static_cast<Cell>(sheet.count) && box.contains(to + corner(box)))
          stacks[to.y * box.w + to.x][layers[layer]] =
              (sheet.first + tile) | oriented_flags(cells[i], stamp.placed);
      }
    }
    LaidPainting laid{shifted(stamp, corner(bounds(stamp.floor)) * -1), Grid(box)};
    auto stack = stacks.begin();
    for_each_tile(box, [&](Point p) { laid.stacks.set(p, stack_place(*stack++)); });
    return laid;
  }

 private:
  /// A large tile is kept in the bottom left of the tiles that it covers.
  [[nodiscard]] Rect tiles_under(const PaintSheet& sheet, Cell cell, Point at) const {
    Point size{std::max(1, sheet.tile.x / made_.tile.x), std::max(1, sheet.tile.y / made_.tile.y)};
    if ((cell & cell_transposed) != 0) std::swap(size.x, size.y);
    return {at.x, at.y - size.y + 1, size.x, size.y};
  }

  int stack_place(const CellStack& stack) {
    const auto [entry, fresh] = places_.try_emplace(stack, static_cast<int>(made_.stacks.size()));
    if (fresh) made_.stacks.push_back(stack);
    return entry->second;
  }

  PaintedRooms& made_;
  bool by_name_;
  std::map<CellStack, int> places_;
};

using NodeStamps = std::vector<std::pair<int, Stamp>>;

NodeStamps painted_stamps(const Layout& layout) {
  NodeStamps stamps;
  if (!layout.recipe ||
      std::ranges::none_of(layout.recipe->templates, [](const Template& each) { return has_art(&each); }))
    return stamps;
  for (int node = 0; node < std::ssize(layout.rooms); ++node) {
    const Room& room = layout.rooms[node];
    if (auto stamp = has_art(template_of(layout, room)) ? stamp_of(layout, room) : std::nullopt)
      stamps.emplace_back(node, std::move(*stamp));
  }
  return stamps;
}

/// The size of tile that most of the rooms have.
Point commonest_tile(const NodeStamps& stamps) {
  std::map<std::pair<int, int>, int> counts;
  for (const auto& [node, stamp] : stamps) ++counts[{stamp.of->painting->tile.x, stamp.of->painting->tile.y}];
  const auto [x, y] =
      std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; })->first;
  return {x, y};
}

int tiles_stacked_at(const Painting& painting, Point tile) {
  if (!painting.box.contains(tile)) return 0;
  const std::size_t place =
      static_cast<std::size_t>(tile.y - painting.box.y) * painting.box.w + (tile.x - painting.box.x);
  return static_cast<int>(std::ranges::count_if(
      painting.layers, [&](const PaintedLayer& layer) { return layer.cells[place] != 0; }));
}

/// Whether a painting has more than its bare floor at a marker. A kind that Warren has no tile for counts
/// too.
bool paints_marker(const Template& painted, const Marker& marker) {
  const MarkerFacts facts = marker_facts(drawn_as(marker.kind));
  if (facts.name.empty() || !facts.needs_piece) return true;
  const int stacked = tiles_stacked_at(*painted.painting, marker.at);
  return std::ranges::any_of(painted.rects, [&](Rect floor) {
    return !all_tiles(floor, [&](Point p) { return tiles_stacked_at(*painted.painting, p) >= stacked; });
  });
}

/// The markers that the paintings show. A key or stock in the place of a template's marker is not among them.
std::set<Id> own_markers(const Layout& layout, const NodeStamps& stamps) {
  std::set<std::tuple<int, int, std::string_view>> drawn;
  for (const auto& [node, stamp] : stamps) {
    for (std::size_t i = 0; i < stamp.markers.size(); ++i) {
      const Marker& own = stamp.markers[i];
      if (paints_marker(*stamp.of, stamp.of->markers[i])) drawn.emplace(own.at.x, own.at.y, own.kind);
    }
  }
  std::set<Id> ids;
  for (const Marker& marker : layout.markers) {
    if (marker.rule.empty() && marker.gives.empty() && marker.kind != key_marker &&
        drawn.contains({marker.at.x, marker.at.y, marker.kind}))
      ids.insert(marker.id);
  }
  return ids;
}

}  // namespace

PaintedRooms painted_rooms(const Layout& layout, const Tileset& tileset) {
  PaintedRooms made{.tile = tileset.tile};
  NodeStamps stamps = painted_stamps(layout);
  if (stamps.empty() || !layout.recipe) return made;
  if (tileset.image.empty()) made.tile = commonest_tile(stamps);
  std::set<const Template*> used;
  for (const auto& [node, stamp] : stamps) used.insert(stamp.of);
  for (const Template& original : layout.recipe->templates) {
    if (!used.contains(&original)) continue;
    if (original.painting->tile == made.tile) {
      add_sheets(made.sheets, *original.painting);
      merge_layers(made.layers, *original.painting, true);
    } else {
      made.left_out.push_back(original.name);
    }
  }
  std::erase_if(stamps, [&](const auto& each) { return each.second.of->painting->tile != made.tile; });
  const bool by_name = std::ssize(made.layers) <= ample_layers;
  if (!by_name) {
    made.layers.clear();
    for (const auto& [node, stamp] : stamps) merge_layers(made.layers, *stamp.of->painting, false);
  }
  for (Cell next = tileset.columns * tileset.rows + 1; PaintSheet & sheet : made.sheets)
    sheet.first = std::exchange(next, next + sheet.count);

  PaintingTurner turner(made, by_name);
  std::map<std::tuple<const Template*, int, bool>, int> laid;
  for (const auto& [node, stamp] : stamps) {
    const auto [entry, fresh] = laid.try_emplace({stamp.of, stamp.placed.turns, stamp.placed.mirrored},
                                                 static_cast<int>(made.paintings.size()));
    if (fresh) made.paintings.push_back(turner.lay(stamp));
    const Point at = corner(bounds(stamp.floor));
    made.rooms.push_back({node, entry->second, at});
    made.box = enclosing(made.box, shifted(made.paintings[entry->second].stacks.box(), at));
  }
  make_names_unique(made.layers);
  make_names_unique(made.sheets);
  made.markers = own_markers(layout, stamps);
  return made;
}

int sheet_of(const std::vector<PaintSheet>& sheets, Cell cell) {
  return static_cast<int>(std::ranges::upper_bound(sheets, cell & cell_number, {}, &PaintSheet::first) -
                          sheets.begin()) -
         1;
}

std::vector<PaintSheet> painted_sheets(const Layout& layout) {
  std::vector<PaintSheet> sheets;
  if (!layout.recipe) return sheets;
  for (const Template& original : layout.recipe->templates) {
    if (original.painting) add_sheets(sheets, *original.painting);
  }
  return sheets;
}

Tileset as_tileset(const PaintSheet& sheet) {
  const int columns = std::max(1, sheet.columns);
  return {.image = sheet.image,
          .source = sheet.source,
          .transparent = sheet.transparent,
          .tile = sheet.tile,
          .margin = sheet.margin,
          .spacing = sheet.spacing,
          .columns = columns,
          .rows = (sheet.count + columns - 1) / columns};
}

Layout with_paintings_of(const Layout& whole, Layout shown) {
  const NodeStamps stamps = painted_stamps(whole);
  if (stamps.empty() || !whole.recipe) return shown;
  shown.recipe = Recipe{.seed = whole.recipe->seed, .templates = whole.recipe->templates};
  for (const auto& [node, stamp] : stamps) {
    Room* room = find_item(shown.rooms, whole.rooms[node].id);
    if (room == nullptr) continue;
    room->made_from = stamp.of->name;
    room->placed = stamp.placed;
  }
  return shown;
}

}  // namespace warren
