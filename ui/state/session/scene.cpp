#include "ui/state/session/scene.hpp"

#include <algorithm>
#include <functional>

#include "core/analyze/level_puzzle.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/own_words.hpp"
#include "core/looks/looks.hpp"
#include "core/looks/symbols.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/templates/spots.hpp"

namespace warren::ui {
namespace {

template <class T, class Make>
const T& once(std::optional<T>& kept, Make make) {
  if (!kept) kept.emplace(make());
  return *kept;
}

template <class Item, class Box>
Bins bins_of(const std::vector<Item>& items, Box box) {
  std::vector<Rect> boxes(items.size());
  std::ranges::transform(items, boxes.begin(), box);
  return Bins(std::move(boxes));
}

std::vector<Id> rooms_pinned_by_words(const Layout& layout) {
  const auto has_loose_pin = [](const Room& room) { return room.pinned && !room.keeps_contents; };
  if (std::ranges::none_of(layout.rooms, has_loose_pin)) return {};
  std::vector<Id> rooms = rooms_with_own_words(layout);
  std::erase_if(rooms, [&](Id id) {
    const Room* room = find_item(layout.rooms, id);
    return room == nullptr || !has_loose_pin(*room);
  });
  return rooms;
}

template <class Item, class Test>
std::vector<int> first_few(const std::vector<Item>& items, Test test) {
  constexpr std::size_t most = 300;
  std::vector<int> places;
  for (int place = 0; place < std::ssize(items) && places.size() < most; ++place) {
    if (test(items[place])) places.push_back(place);
  }
  return places;
}

}  // namespace

Scene::Scene(std::shared_ptr<const Layout> layout)
    : layout_(std::move(layout)),
      graph_(*layout_),
      extent_(inflated(floor_bounds(*layout_), layout_->rooms.empty() ? 0 : 1)) {}

const OwnerGrid& Scene::tiles() {
  return once(tiles_, [&] { return OwnerGrid(layout()); });
}

const Outlines& Scene::outlines() {
  return once(outlines_, [&] { return Outlines(layout(), tiles()); });
}

const std::vector<int>& Scene::doors_away() {
  return once(doors_away_, [&] { return graph_.doors_away(graph_.start()); });
}

const std::vector<int>& Scene::rooms_away() {
  return once(rooms_away_, [&] { return graph_.rooms_away(graph_.start()); });
}

int Scene::farthest() {
  return once(farthest_,
              [&] { return rooms_away().empty() ? 0 : std::max(0, std::ranges::max(rooms_away())); });
}

const UnlockOrder& Scene::unlock_order() {
  return once(unlock_order_, [&] {
    const LevelPuzzle puzzle = floor_puzzle(layout());
    UnlockOrder order = warren::unlock_order(puzzle);
    for (int& way : order.opened) way = puzzle.ways[way].source;
    return order;
  });
}

const Zones& Scene::zones() {
  return once(zones_, [&] { return zones_of(layout(), unlock_order()); });
}

const std::vector<int>& Scene::way() {
  return once(way_, [&] { return way_to_boss(layout(), graph_); });
}

const Metrics& Scene::metrics() {
  return once(metrics_, [&] { return measure(layout()); });
}

const std::vector<Problem>& Scene::problems() {
  return once(problems_, [&] { return find_problems(layout()); });
}

const Inventory& Scene::inventory() {
  return once(inventory_, [&] {
    Inventory has;
    for (const Room& room : layout().rooms) {
      if (!room.role.empty()) has.roles.insert(room.role);
      if (room.pinned) ++has.pins;
    }
    has.pinned_by_words = rooms_pinned_by_words(layout());
    for (const Door& door : layout().doors) has.door_kinds.insert(door.kind);
    has.shapes = has_shaped_rooms(layout());
    has.one_ways = std::ranges::any_of(layout().doors, is_one_way<Door>);
    has.shortcuts = std::ranges::any_of(layout().doors, &Door::shortcut);
    for (const Marker& marker : layout().markers) has.marker_kinds.try_emplace(marker.kind, &marker);
    return has;
  });
}

const Badges& Scene::badges() {
  return once(badges_, [&] { return Badges(layout()); });
}

RectF Scene::label_box(int node) {
  const auto [box, fresh] = label_boxes_.try_emplace(node);
  if (!fresh) return box->second;
  const Shape& floor = layout().rooms[node].rects;
  std::vector<const Marker*> markers;
  for (const int place : within(bounds(floor)).markers) markers.push_back(&layout().markers[place]);
  return box->second = warren::label_box(floor, markers);
}

const std::vector<Point>& Scene::spots(int node) {
  const auto [spots, fresh] = spots_.try_emplace(node);
  if (fresh) spots->second = door_spots(layout(), layout().rooms[node]);
  return spots->second;
}

TileView& Scene::in_art(const std::shared_ptr<const Art>& art) {
  if (!in_art_ || in_art_->art() != art) in_art_.emplace(layout(), art);
  return *in_art_;
}

Places Scene::within(Rect area) {
  const auto& [rooms, doors, markers] = once(bins_, [&] {
    return std::array{bins_of(layout().rooms, [](const Room& room) { return bounds(room.rects); }),
                      bins_of(layout().doors, [&](const Door& door) { return door_tiles(layout(), door); }),
                      bins_of(layout().markers, [](const Marker& marker) { return marker.footprint(); })};
  });
  return {rooms.overlapping(area), doors.overlapping(area), markers.overlapping(area)};
}

const Places& Scene::landmarks() {
  return once(landmarks_, [&] {
    return Places{first_few(layout().rooms, [](const Room& room) { return !room.role.empty(); }),
                  first_few(layout().doors, is_lock<Door>), first_few(layout().markers, stands_out)};
  });
}

Selection Scene::item_at(Point tile, const Selection& selected) {
  // What stands on top comes first: a key before the altar that it lies on, and that before the rug.
  std::vector<int> places = within(tile_rect(tile)).markers;
  std::ranges::stable_sort(places, std::greater(),
                           [&](int place) { return stacking_order(layout().markers[place].kind); });
  for (const int place : places) {
    const Marker& marker = layout().markers[place];
    if (marker.kind != water_marker || marker.details != Details{} ||
        std::ranges::binary_search(selected.markers, marker.id))
      return {.markers = {marker.id}};
  }
  if (const Id door = tiles().door(tile)) return {.doors = {door}};
  if (const Id room = tiles().room(tile)) return {.rooms = {room}};
  return {};
}

std::shared_ptr<Scene> prepared_scene(std::shared_ptr<const Layout> layout, const Preparer& paint) {
  auto scene = std::make_shared<Scene>(std::move(layout));
  scene->tiles();
  scene->metrics();
  scene->problems();
  scene->inventory();
  scene->badges();
  if (paint) paint(*scene);
  return scene;
}

bool is_large(const Plan& plan) {
  return plan.rooms.size() > 1000;
}

Scene& SceneCache::of(const Document& document) {
  if (!document.previewing() && preview_ && preview_->shared() == document.shared())
    committed_ = std::move(preview_);
  std::shared_ptr<Scene>& kept = document.previewing() ? preview_ : committed_;
  if (!kept || kept->shared() != document.shared()) kept = std::make_shared<Scene>(document.shared());
  return *kept;
}

}  // namespace warren::ui
