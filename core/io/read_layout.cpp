// Reads the top-level fields of a layout file, which are also those of a floor in a project.
#include "core/base/limits.hpp"
#include "core/io/items.hpp"
#include "core/io/own_words.hpp"
#include "core/model/plan.hpp"
#include "core/model/story.hpp"
#include "core/templates/placed.hpp"

namespace warren {
namespace {

Lattice read_lattice(Json json) {
  JsonObject object(json);
  Lattice lattice{object.required("cell_width").whole(1, limits::side),
                  object.required("cell_height").whole(1, limits::side)};
  if (const auto gap = object.optional("gap_x")) lattice.gap_x = gap->whole(0, limits::side);
  if (const auto gap = object.optional("gap_y")) lattice.gap_y = gap->whole(0, limits::side);
  lattice.unknown = object.rest();
  return lattice;
}

/// A name or a note that a script or a text editor put into the file protects its room, as in the window.
void pin_own_words(Layout& layout, Json rooms) {
  const std::vector<Id> pinned = rooms_with_own_words(layout);
  if (pinned.empty()) return;
  std::set<Id> decided;
  for (const Json room : rooms.items()) {
    if (JsonObject fields(room); fields.optional("pinned")) decided.insert(read_id(fields.required("id")));
  }
  for (const Id id : pinned) {
    if (!decided.contains(id)) find_item(layout.rooms, id)->pinned = true;
  }
}

}  // namespace

std::vector<MarkerKind> read_marker_kinds(Json list) {
  std::vector<MarkerKind> kinds;
  for (const Json item : list.items()) {
    JsonObject object(item);
    MarkerKind& kind =
        kinds.emplace_back(MarkerKind{canonical_marker_kind(object.required("name").string())});
    if (const auto color = object.optional("color")) kind.color = color->string();
    if (const auto icon = object.optional("icon")) kind.icon = icon->string();
    if (const auto properties = object.optional("properties"))
      kind.properties = JsonObject(*properties).rest();
    kind.unknown = object.rest();
  }
  return kinds;
}

Layout read_layout(JsonObject& object, Twins twins, std::string_view mark, const Recipe* shared) {
  const Json rooms = object.required("rooms");
  Layout layout{read_plan(object, rooms, twins, mark)};
  if (const auto recipe = object.optional("recipe")) layout.recipe = read_recipe(*recipe, twins, mark);
  if (layout.recipe && shared != nullptr) {
    if (!shared->furnishing.stock.empty()) layout.recipe->furnishing.stock = shared->furnishing.stock;
    if (!shared->templates.empty()) layout.recipe->templates = shared->templates;
  }
  pin_own_words(layout, rooms);
  for (Room& room : layout.rooms) room.placed = placement_of(layout, room);
  if (const auto lattice = object.optional("lattice")) layout.lattice = read_lattice(*lattice);
  if (const auto bounds = object.optional("bounds")) layout.bounds = read_rect(*bounds);
  if (const auto origin = object.optional("floor_origin")) layout.origin = read_xy(*origin);
  if (layout.lattice) layout.lattice->origin = layout.origin;
  if (const auto frozen = object.optional("frozen")) layout.frozen = frozen->flag();
  for (const Json seed : items_of(object.optional("favourites")))
    layout.favourites.push_back(read_seed(seed));
  if (const auto name = object.optional("name")) layout.name = name->string();
  if (const auto note = object.optional("note")) layout.note = note->string();
  if (const auto kinds = object.optional("marker_kinds")) layout.marker_kinds = read_marker_kinds(*kinds);
  if (const auto labels = object.optional("labels")) layout.labels = read_labels(*labels);
  layout.tileset = read_tileset(object.optional("tileset"));
  layout.furnishing = read_furnishing(object.optional("furnishing"));
  if (const auto story = object.optional("story")) set_story(layout, read_story(*story, layout));
  layout.unknown = object.rest();
  return layout;
}

}  // namespace warren
