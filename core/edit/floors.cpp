#include "core/edit/floors.hpp"

#include <algorithm>

#include "core/analyze/graph.hpp"
#include "core/analyze/numbers.hpp"
#include "core/base/text.hpp"
#include "core/edit/parts.hpp"
#include "core/edit/reroll.hpp"
#include "core/floors/reach.hpp"
#include "core/floors/remake.hpp"
#include "core/floors/settings.hpp"
#include "core/floors/stairs.hpp"
#include "core/floors/tilesets.hpp"
#include "core/generate/passes/flights.hpp"
#include "core/generate/restock.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/story.hpp"
#include "core/templates/templates.hpp"

namespace warren {
namespace {

/// Moves the last floors up to a place.
Project settled_at(Project project, int at, int count, bool entrance, const Remake& remake) {
  std::rotate(project.floors.begin() + at, project.floors.end() - count, project.floors.end());
  return refreshed(std::move(project), {.remake = remake, .entrance = entrance});
}

void share_kinds(Project& project, const std::vector<MarkerKind>& kinds) {
  for (int floor = 0; floor < project.size(); ++floor) {
    if (project[floor].marker_kinds != kinds)
      change_floor(project, floor, [&](Layout& layout) { layout.marker_kinds = kinds; });
  }
}

Id add_stairs_near(Layout& layout, Point tile, Id in_room) {
  const OwnerGrid tiles(layout);
  std::optional<Door> best;
  for (const Room& room : layout.rooms) {
    if (room.kind != RoomKind::room || (in_room != 0 && room.id != in_room) ||
        (best && gap_between(bounds(room.rects), tile_rect(tile)) > manhattan(best->at, tile)))
      continue;
    const auto door =
        nearest_place(layout, tiles,
                      {next_id(layout.doors), DoorKind::exit, {}, passage_width(layout), {room.id, 0}}, tile);
    if (door && (!best || manhattan(door->at, tile) < manhattan(best->at, tile))) best = door;
  }
  if (!best) fail("That {} has no wall for stairs.", in_room != 0 ? "room" : "floor");
  return layout.doors.emplace_back(*best).id;
}

/// A reroll moves a floor until its main stairs meet, unless their rooms are pinned.
void hold_in_place(Project& project, int upper, int lower) {
  for (int floor = upper; floor <= lower; ++floor) {
    change_floor(project, floor, [&](Layout& layout) {
      for (const auto& [flight, between] :
           {std::pair(Flight::up, floor > upper), {Flight::down, floor < lower}}) {
        if (const Door* door = between ? flight_of(layout, flight) : nullptr) pin_rooms_of(layout, *door);
      }
    });
  }
}

}  // namespace

Layout awaiting_flow(const Layout& old, Recipe recipe) {
  Layout waiting = set_pinned(old, pins_of_removed_nodes(old, recipe), false).layout;
  if (old.recipe && !old.rooms.empty()) {
    // Once the flow is mended, the map follows the difference from its last flow, if only the flow has
    // changed.
    Story story = story_of(old);
    if (!story.followed && !has_broken_flow(*old.recipe)) story.followed = old.recipe->flow;
    if (old.recipe->params != recipe.params || !keeps_the_map(*old.recipe, recipe)) story.followed.reset();
    set_story(waiting, std::move(story));
  }
  waiting.recipe = std::move(recipe);
  return waiting;
}

Remake sparing_remake(const GenerateOptions& options) {
  return [options](const Layout& old, Recipe recipe) {
    return has_broken_flow(recipe) ? awaiting_flow(old, std::move(recipe))
                                   : remade(old, std::move(recipe), options);
  };
}

Project add_floors(Project project, int at, int count, const Remake& remake) {
  const int floors = project.size() + count;
  const bool entrance = has_entrance(project);
  return settled_at(with_floors(std::move(project), floors), at, count, entrance, remake);
}

Project insert_floors(Project project, int at, const std::vector<Layout>& layouts, const Remake& remake) {
  const bool entrance = has_entrance(project);
  const auto count = static_cast<int>(layouts.size());
  const int floors = project.size() + count;
  project = with_floors(std::move(project), floors);
  std::rotate(project.floors.begin() + at, project.floors.end() - count, project.floors.end());
  const std::vector<MarkerKind> kinds = project[at == 0 ? count : 0].marker_kinds;
  const std::optional<Tileset> tileset = shared_tileset(project);
  for (int i = 0; i < count; ++i) {
    Layout inserted = detached(layouts[i]);
    if (inserted.tileset && inserted.tileset != tileset) inserted.tileset->floors_own = true;
    // Where both describe a kind of marker, the project's description holds.
    std::erase_if(inserted.marker_kinds, [&](const MarkerKind& kind) {
      return std::ranges::count(kinds, kind.name, &MarkerKind::name) > 0;
    });
    if (inserted.recipe) override_settings(project, at + i, *inserted.recipe);
    project.floors[at + i].layout = std::make_shared<const Layout>(std::move(inserted));
  }
  complete_kinds(project);
  share_tileset(project, tileset);
  return refreshed(std::move(project), {.remake = remake, .entrance = entrance});
}

Project duplicate_floor(Project project, int floor, const Remake& remake) {
  const bool entrance = has_entrance(project);
  const int floors = project.size() + 1;
  project = with_floors(std::move(project), floors);
  Layout copy = detached(project[floor]);
  copy.tileset = project[floor].tileset;
  project.floors.back().layout = std::make_shared<const Layout>(std::move(copy));
  project.floors.back().overrides = project.floors[floor].overrides;
  return settled_at(std::move(project), floor + 1, 1, entrance, remake);
}

Project move_floor(Project project, int from, int to, const Remake& remake) {
  const bool entrance = has_entrance(project);
  std::rotate(project.floors.begin() + from, project.floors.begin() + from + 1, project.floors.end());
  return settled_at(std::move(project), to, 1, entrance, remake);
}

Project remove_floor(Project project, int floor, const Remake& remake) {
  if (project.size() == 1) fail("A level has at least one floor.");
  const bool entrance = has_entrance(project);
  const Layout removed = project[floor];
  for (const Door& door : removed.doors) unlink_far_end(project, floor, door.id);
  project.floors.erase(project.floors.begin() + floor);
  if (project.size() == 1) {
    Layout only = detached(project[0]);
    // The floor that is left becomes the first and the last, which other rows may be for.
    if (can_generate(only) && std::exchange(only.recipe->stock_place, {}) != StockPlace{})
      only = restocked(std::move(only));
    project = as_one_floor(project, std::move(only));
  }
  return refreshed(std::move(project), {.remake = remake, .entrance = entrance});
}

void replace_floor(Project& project, int floor, std::shared_ptr<const Layout> layout) {
  const std::shared_ptr<const Layout> old = std::exchange(project.floors[floor].layout, std::move(layout));
  const Layout& now = project[floor];
  if (now.recipe &&
      !(old->recipe && old->recipe->seed == now.recipe->seed && same_settings(*old->recipe, *now.recipe)))
    override_settings(project, floor, *now.recipe);
  if (now.marker_kinds != old->marker_kinds) share_kinds(project, now.marker_kinds);
  if (now.tileset != old->tileset && !has_own_tileset(now)) share_tileset(project, now.tileset);
  if (project.size() > 1) complete_used_up(project);
}

TemplateUpdate update_template_everywhere(Project project, const Template& old, const Template& changed) {
  std::string caveat;
  std::vector<std::string> other_floors;
  const auto is_old = [&](const Template& each) { return each.name == old.name; };
  if (project.recipe && find_named(project.recipe->templates, old.name) != nullptr) {
    Recipe settings = *project.recipe;
    std::ranges::replace_if(settings.templates, is_old, changed);
    set_settings(project, std::move(settings));
  }
  for (int floor = 0; floor < project.size(); ++floor) {
    if (project[floor].frozen) continue;
    if (auto& own = project.floors[floor].overrides.templates) std::ranges::replace_if(*own, is_old, changed);
    Edit made = update_template(project[floor], old, changed);
    if (!caveat.empty() && !made.caveat.empty()) other_floors.push_back(std::to_string(floor + 1));
    if (caveat.empty() && !made.caveat.empty()) caveat = floor_prefix(project, floor) + made.caveat;
    project.floors[floor].layout = std::make_shared<const Layout>(std::move(made.layout));
  }
  link_flights(project);
  if (!other_floors.empty())
    caveat += fmt::format(" Nor does it fit every room on floor{} {}.", other_floors.size() > 1 ? "s" : "",
                          joined(other_floors));
  return {std::move(project), caveat};
}

bool is_free_stairs(const Door& door) {
  return door.kind == DoorKind::exit && door.rooms[1] == 0 && door.flight == Flight::none &&
         door.to.door == 0;
}

void unlink_far_end(Project& project, int floor, Id stairs) {
  const Door* door = find_item(project[floor].doors, stairs);
  const std::optional<FarEnd> far = door != nullptr ? far_end(project, floor, *door) : std::nullopt;
  if (!far) return;
  change_floor(project, far->floor, [id = far->door->id](Layout& layout) {
    find_item(layout.doors, id)->to = {};
    if (Door* kept = layout.recipe ? find_item(layout.recipe->keep.doors, id) : nullptr) kept->to = {};
  });
}

Project link_floors(Project project, int floor, Id stairs, int other_floor, Id other_stairs, Id other_room) {
  const Door* linked = find_item(project[floor].doors, stairs);
  if (const auto old = linked != nullptr ? far_end(project, floor, *linked) : std::nullopt;
      old && other_room != 0 && old->door->flight == Flight::none)
    change_floor(project, old->floor, [id = old->door->id](Layout& layout) {
      std::erase_if(layout.doors, [&](const Door& door) { return door.id == id; });
    });
  unlink_far_end(project, floor, stairs);
  Layout here = link_stairs(project[floor], stairs, 0).layout;
  Layout there = project[other_floor];
  Door& near = item_or_fail(here.doors, stairs);
  Door& far = item_or_fail(there.doors,
                           other_stairs != 0 ? other_stairs : add_stairs_near(there, near.at, other_room));
  if (!is_free_stairs(far)) fail("Those stairs lead somewhere already.");
  near.to = {far.id, project.floors[other_floor].id};
  far.to = {near.id, project.floors[floor].id};
  pin_rooms_of(there, far);
  const bool meet = project.stairs_meet && near.at == far.at;
  project.floors[floor].layout = std::make_shared<const Layout>(std::move(here));
  project.floors[other_floor].layout = std::make_shared<const Layout>(std::move(there));
  if (meet) hold_in_place(project, std::min(floor, other_floor), std::max(floor, other_floor));
  return project;
}

std::string shortcut_warning(const Project& project, int floor, Id stairs) {
  const Door* near = find_item(project[floor].doors, stairs);
  const auto far = near != nullptr ? far_end(project, floor, *near) : std::nullopt;
  if (!far) return "";
  const Layout& there = project[far->floor];
  const RoomGraph graph(there);
  const int node = index_of(there.rooms, far->door->rooms[0]);
  const std::vector<int> zones = graph.parts(true);
  const bool locked = graph.start() >= 0 && zones[node] != zones[graph.start()];
  if (!locked && there.rooms[node].role != role::boss) return "";
  return fmt::format("These stairs end in {} of floor {}, {}. Lead to offers the other rooms.",
                     mention(there, far->door->rooms[0]), far->floor + 1,
                     locked ? "behind a lock" : "the boss's");
}

}  // namespace warren
