#include "core/formats/rooms/walls.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/formats/rooms/words.hpp"
#include "core/geometry/shape.hpp"

namespace warren::rooms {
namespace {

using Layers = std::vector<const DrawnLayer*>;

template <class Test>
Layers layers_where(const DrawnMap& map, Test test) {
  Layers found;
  for (const DrawnLayer& layer : map.layers) {
    if (test(layer)) found.push_back(&layer);
  }
  return found;
}

Layers layers_for(const DrawnMap& map, LayerUse use) {
  return layers_where(map, [&](const DrawnLayer& layer) { return use_of(layer) == use; });
}

/// The tile layers that show, but for sketches and doors.
Layers art_layers(const DrawnMap& map) {
  return layers_where(map, [](const DrawnLayer& layer) {
    return layer.visible && !layer.cells.box().empty() && use_of(layer) != LayerUse::sketch &&
           use_of(layer) != LayerUse::doors;
  });
}

/// Without those that other layers hide nearly all of, as the art hides a sketch.
Layers uncovered(const Layers& layers) {
  Layers kept;
  for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
    int tiles = 0;
    int showing = 0;
    for_each_tile((*layer)->cells.box(), [&](Point at) {
      if ((*layer)->cells[at] == 0) return;
      ++tiles;
      if (std::none_of(layer + 1, layers.end(),
                       [&](const DrawnLayer* above) { return above->cells[at] != 0; }))
        ++showing;
    });
    if (showing * 10 > tiles) kept.push_back(*layer);
  }
  return kept;
}

/// Adds every tile of the layers, and every shape on them.
Grid with_layers(Grid solid, const Layers& layers) {
  for (const DrawnLayer* layer : layers) {
    for_each_tile(layer->cells.box(), [&](Point at) {
      if (layer->cells[at] != 0) solid.set(at, 1);
    });
    for (const DrawnObject& object : layer->objects) {
      if (is_part_of_wall(object, *layer) && !is_boundary(object) &&
          !names_a_door(object.kind + ' ' + object.name))
        mark_tiles(object, solid);
    }
  }
  return solid;
}

/// The tiles with collision shapes over at least `cover` percent of them, and the objects that are solid.
Grid shaped_tiles(const DrawnMap& map, const Layers& layers, int cover, bool top_decides = false) {
  Grid solid(map.box);
  for (const DrawnLayer* layer : layers) {
    for_each_tile(layer->cells.box(), [&](Point at) {
      if (layer->cells[at] == 0) return;
      const TileFacts* facts = map.facts_of(layer->cells[at]);
      const bool blocks = facts != nullptr && facts->cover >= cover;
      if (blocks || top_decides) solid.set(at, blocks ? 1 : 0);
    });
  }
  for (const DrawnLayer& layer : map.layers) {
    for (const DrawnObject& object : layer.objects) {
      if (is_solid(object)) mark_tiles(object, solid);
    }
  }
  return solid;
}

/// `bare`: tiles that no layer paints are solid too.
Grid all_but(const DrawnMap& map, const Layers& floors, bool bare) {
  const Grid floor = with_layers(Grid(map.box), floors);
  Grid solid = painted_tiles(map);
  for_each_tile(map.box,
                [&](Point at) { solid.set(at, floor[at] == 0 && (bare || solid[at] != 0) ? 1 : 0); });
  return solid;
}

/// The tiles that are commoner around the rim of the art than within it.
Grid border_tiles(const DrawnMap& map) {
  Grid top(map.box);
  for (const DrawnLayer* layer : art_layers(map)) {
    for_each_tile(layer->cells.box(), [&](Point at) {
      if (layer->cells[at] != 0) top.set(at, static_cast<int>(tile_number(layer->cells[at])));
    });
  }
  struct Counts {
    std::int64_t rim = 0;
    std::int64_t within = 0;
  };
  std::map<int, Counts> by_tile;
  Counts all;
  for_each_tile(map.box, [&](Point at) {
    if (top[at] == 0) return;
    const bool on_rim = std::ranges::any_of(directions, [&](Point step) { return top[at + step] == 0; });
    for (Counts* counts : {&all, &by_tile[top[at]]}) ++(on_rim ? counts->rim : counts->within);
  });
  Grid solid(map.box);
  for_each_tile(map.box, [&](Point at) {
    const Counts own = by_tile[top[at]];
    solid.set(at, 2 * own.rim * all.within > 3 * own.within * all.rim ? 1 : 0);
  });
  return solid;
}

std::string layers_title(const Layers& layers) {
  const auto names = transformed(layers, [](const DrawnLayer* layer) { return in_quotes(layer->name); });
  return (layers.size() == 1 ? "the layer " : "the layers ") + joined(names);
}

bool has_shapes(const DrawnMap& map) {
  return std::ranges::any_of(map.tilesets, [](const DrawnTileset& tileset) {
    return std::ranges::any_of(tileset.tiles, [](const auto& tile) { return tile.second.cover > 0; });
  });
}

/// Collision shapes, read in each way that games read them, together with some layers of walls.
void add_shapes(std::vector<WallSource>& sources, const DrawnMap& map, const Layers& walls) {
  std::string title = "collision shapes";
  if (!walls.empty()) title = (has_shapes(map) ? title + " and " : "") + layers_title(walls);
  const auto add = [&](const Layers& layers, int cover, bool top_decides) {
    sources.push_back(
        {title, [=, &map] { return with_layers(shaped_tiles(map, layers, cover, top_decides), walls); }});
  };
  const Layers art = art_layers(map);
  add(uncovered(art), 1, false);
  if (!has_shapes(map)) return;
  add(art, 1, false);
  add(art, 51, false);
  add(art, 1, true);
  add(layers_where(map, [](const DrawnLayer& layer) { return use_of(layer) != LayerUse::sketch; }), 1, false);
}

WallSource walls_in(const DrawnMap& map, const Layers& layers, bool guessed) {
  return {layers_title(layers), [=, &map] { return with_layers(Grid(map.box), layers); }, guessed, false,
          layers[0]};
}

void add_floors(std::vector<WallSource>& sources, const DrawnMap& map, const Layers& floors, bool guessed) {
  for (const bool bare : {false, true})
    sources.push_back(
        {"all but " + layers_title(floors), [=, &map] { return all_but(map, floors, bare); }, guessed});
}

WallSource border_source(const DrawnMap& map, bool guessed) {
  return {"the tiles of the border", [&map] { return border_tiles(map); }, guessed};
}

WallSource no_walls(const DrawnMap& map, bool guessed) {
  return {"the edge of the art", [&map] { return Grid(map.box); }, guessed, true};
}

void add_guesses(std::vector<WallSource>& sources, const DrawnMap& map) {
  const Layers floors = layers_for(map, LayerUse::floor);
  Layers unnamed = layers_where(map, [](const DrawnLayer& layer) {
    return use_of(layer) == LayerUse::unknown || (use_of(layer) == LayerUse::floor && layer.of_objects);
  });
  // The art comes before any sketch that lies under it or is hidden.
  std::ranges::reverse(unnamed);
  std::ranges::stable_partition(unnamed, [](const DrawnLayer* layer) { return layer->visible; });
  for (const DrawnLayer* layer : unnamed) sources.push_back(walls_in(map, {layer}, true));
  const Layers art = art_layers(map);
  if (art.size() > 2) sources.push_back(walls_in(map, {art.begin() + 1, art.end()}, true));
  if (!floors.empty()) add_floors(sources, map, floors, true);
  for (const DrawnLayer* layer : art) add_floors(sources, map, {layer}, true);
  if (!has_shapes(map)) sources.push_back(border_source(map, true));
  const auto outlined = [](const DrawnLayer& layer) {
    return std::ranges::any_of(layer.objects, is_boundary);
  };
  if (std::ranges::any_of(map.layers, outlined)) sources.push_back(no_walls(map, true));
}

Layers layers_named(const DrawnMap& map, const std::string& name) {
  Layers found = layers_where(map, [&](const DrawnLayer& layer) { return same_word(layer.name, name); });
  if (found.empty()) fail("it has no layer {}", in_quotes(name));
  return found;
}

}  // namespace

Grid painted_tiles(const DrawnMap& map) {
  return with_layers(Grid(map.box), layers_where(map, [](const DrawnLayer& layer) {
                       return layer.visible && !layer.of_objects;
                     }));
}

std::optional<std::string> layer_chosen(const std::string& choice, std::string_view prefix) {
  return choice.starts_with(prefix) ? std::optional(choice.substr(prefix.size())) : std::nullopt;
}

std::vector<WallSource> wall_sources(const DrawnMap& map, const std::string& choice) {
  if (choice == "border") return {border_source(map, false)};
  if (choice == "none") return {no_walls(map, false)};
  if (const auto name = layer_chosen(choice, "layer:"))
    return {walls_in(map, layers_named(map, *name), false)};
  std::vector<WallSource> sources;
  if (const auto name = layer_chosen(choice, "floor:")) {
    add_floors(sources, map, layers_named(map, *name), false);
  } else if (choice == "shapes") {
    add_shapes(sources, map, {});
  } else if (choice.empty()) {
    Layers named = layers_for(map, LayerUse::collision);
    Layers walls = layers_for(map, LayerUse::walls);
    // Beside walls that show, hidden ones are an earlier draft.
    if (has_item(walls, true, &DrawnLayer::visible))
      walls = filtered(walls, [](const DrawnLayer* layer) { return layer->visible; });
    add_shapes(sources, map, named);
    append_all(named, walls);
    if (!walls.empty()) add_shapes(sources, map, named);
    add_guesses(sources, map);
  } else {
    fail("its walls are to come from {}, which is none of shapes, border, none, layer:NAME and floor:NAME",
         in_quotes(choice));
  }
  return sources;
}

}  // namespace warren::rooms
