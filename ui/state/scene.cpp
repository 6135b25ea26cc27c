#include "ui/state/scene.hpp"

#include <algorithm>

#include "core/model/plan.hpp"
#include "core/model/shape.hpp"

namespace warren::ui {
namespace {

template <class T, class Make>
const T& once(std::optional<T>& kept, Make make) {
  if (!kept) kept.emplace(make());
  return *kept;
}

}  // namespace

Scene::Scene(std::shared_ptr<const Layout> layout)
    : layout_(std::move(layout)),
      graph_(*layout_),
      extent_(inflated(floor_bounds(*layout_), layout_->rooms.empty() ? 0 : 1)) {}

const TileMap& Scene::tiles() {
  return once(tiles_, [&] { return TileMap(layout()); });
}

const std::vector<int>& Scene::doors_away() {
  return once(doors_away_, [&] { return graph_.doors_away(graph_.start()); });
}

const std::vector<int>& Scene::rooms_away() {
  return once(rooms_away_, [&] { return graph_.rooms_away(graph_.start()); });
}

const Playthrough& Scene::play() {
  return once(play_, [&] { return play_through(layout(), graph_, marker_nodes(layout())); });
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

Selection Scene::item_at(Point tile) {
  const auto& markers = layout().markers;
  if (const auto marker = std::ranges::find(markers, tile, &Marker::at); marker != markers.end())
    return {.markers = {marker->id}};
  if (const Id door = tiles().door(tile)) return {.doors = {door}};
  if (const Id room = tiles().room(tile)) return {.rooms = {room}};
  return {};
}

}  // namespace warren::ui
