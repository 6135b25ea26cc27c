// A level as C reads it. Each part is worked out when it is first asked for.
#include <algorithm>
#include <deque>
#include <optional>

#include "core/analyze/graph.hpp"
#include "core/analyze/metrics.hpp"
#include "core/bindings/c/handles.hpp"
#include "core/floors/settings.hpp"
#include "core/floors/stairs.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/json.hpp"
#include "core/model/facing.hpp"
#include "core/model/owner_grid.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"
#include "core/model/walkable_floor.hpp"
#include "core/templates/placed.hpp"
#include "warren/file.hpp"
#include "warren/tiles.hpp"

namespace warren::c {

warren_rect rect_of(Rect r) {
  return {r.x, r.y, r.w, r.h};
}

/// Names in Warren's tables are whole string literals.
class Items {
 public:
  Items(const Layout& layout, const std::vector<int>& door_floors) {
    const RoomGraph graph(layout);
    const std::vector<int> away = graph.doors_away(graph.start());
    for (const Room& room : layout.rooms) {
      std::vector<warren_rect>& rects = shapes_.emplace_back(room.rects.size());
      std::ranges::transform(room.rects, rects.begin(), rect_of);
      rooms.push_back({room.id, name_of(room.kind).data(), room.role.c_str(), room.made_from.c_str(),
                       room.node.c_str(), name_of(room.shape).data(), rects.data(), count_of(rects),
                       details_of(room.details, room.details.properties), room.intensity.value_or(-1),
                       room.purpose.c_str(), away[rooms.size()], placed_of(layout, room)});
    }
    const Givers givers = givers_of(layout);
    for (const Door& door : layout.doors) {
      std::vector<warren_need>& needs = needs_.emplace_back();
      for (const auto& [thing, count] : counts_of(door.needs))
        needs.push_back({keep(thing), count, std::ranges::binary_search(layout.used_up, thing) ? 1 : 0});
      doors.push_back(
          {door.id, name_of(basic_kind(door.kind)).data(), rect_of(door_tiles(layout, door)), door.rooms[0],
           door.rooms[1], sole_key(givers, door), is_one_way(door) ? 1 : 0, door_floors[doors.size()],
           door.arrival_only ? 0 : door.to.door, flight_names[static_cast<std::size_t>(door.flight)].data(),
           details_of(door.details, door.details.properties), variant_name(door.kind).data(), needs.data(),
           count_of(needs), door.shortcut ? door.rooms[0] : 0, is_secret(door) ? 1 : 0});
    }
    const OwnerGrid owners = layout.markers.empty() ? OwnerGrid() : OwnerGrid(layout);
    for (const Marker& marker : layout.markers) {
      markers.push_back({marker.id, marker.kind.c_str(), marker.at.x, marker.at.y, owners.room(marker.at),
                         blocks_way(marker) ? 1 : 0,
                         details_of(marker.details, properties_of(layout, marker)), marker.gives.c_str(),
                         marker.size.x, marker.size.y,
                         facing_names[static_cast<std::size_t>(marker.facing)].data()});
    }
  }

  std::vector<warren_room> rooms;
  std::vector<warren_door> doors;
  std::vector<warren_marker> markers;

 private:
  const char* keep(std::string_view text) { return texts_.emplace_back(text).c_str(); }

  const warren_placed* placed_of(const Layout& layout, const Room& room) {
    const std::optional<Orientation> placed = placement_of(layout, room);
    if (!placed) return nullptr;
    const Rect box = bounds(room.rects);
    return &placed_.emplace_back(warren_placed{box.x, box.y, placed->turns, placed->mirrored ? 1 : 0});
  }

  const warren_details* details_of(const Details& details, const Fields& fields) {
    std::vector<warren_property>& properties = properties_.emplace_back();
    for (const Field& field : fields) {
      const JsonTree tree(field.json);
      const JsonType type = tree.root().type();
      const bool text = type == JsonType::string;
      properties.push_back({keep(field.name),
                            text                        ? "string"
                            : type == JsonType::number  ? "number"
                            : type == JsonType::boolean ? "bool"
                                                        : "json",
                            keep(text ? tree.root().text() : field.json)});
    }
    return &details_.emplace_back(
        warren_details{details.name.c_str(), details.note.c_str(), properties.data(), count_of(properties)});
  }

  std::deque<std::string> texts_;
  std::deque<std::vector<warren_need>> needs_;
  std::deque<std::vector<warren_rect>> shapes_;
  std::deque<std::vector<warren_property>> properties_;
  std::deque<warren_details> details_;
  std::deque<warren_placed> placed_;
};

struct GridView {
  explicit GridView(const Layout& layout) : map(tile_map(layout)) {}

  TileMap map;
  warren_grid view{rect_of(map.box), reinterpret_cast<const uint8_t*>(map.tiles.data()), map.rooms.data()};
};

struct TilesView {
  explicit TilesView(const Layout& layout) : made(tile_layers(layout, tileset_of(layout))) {
    const Tileset& set = tileset_of(layout);
    for (const TileLayer& layer : made.layers)
      layers.push_back({layer.name.c_str(), layer.cells.data(), layer.shifted ? 1 : 0, layer.opacity});
    for (const PaintSheet& sheet : made.sheets)
      sheets.push_back({sheet.name.c_str(), sheet.image.c_str(), sheet.transparent.c_str(),
                        static_cast<int32_t>(sheet.first), sheet.count, sheet.tile.x, sheet.tile.y,
                        sheet.margin, sheet.spacing, sheet.columns});
    view = {rect_of(made.box), set.image.c_str(), set.tile.x,        set.tile.y,       set.margin,
            set.spacing,       set.columns,       made.solid.data(), count_of(layers), set.look.c_str(),
            sheets.data(),     count_of(sheets),  made.tile.x,       made.tile.y};
  }

  TileLayers made;
  std::vector<warren_layer> layers;
  std::vector<warren_sheet> sheets;
  warren_tiles view{};
};

template <class T, class... From>
const T& once(std::optional<T>& kept, const From&... from) {
  return kept ? *kept : kept.emplace(from...);
}

}  // namespace warren::c

using namespace warren;
using namespace warren::c;

struct warren_level {
  const Items& items() const { return once(kept_items, layout, door_floors); }

  Layout layout;
  std::vector<int> door_floors;
  bool has_other_floors = false;
  mutable std::mutex mutex;
  mutable std::optional<Items> kept_items;
  mutable std::optional<GridView> grid;
  mutable std::optional<TilesView> tiles;
  mutable std::optional<MetricValues> metrics;
  mutable std::optional<warren_rect> spawn;
  mutable std::string json;
};

warren_level* warren::c::new_level(Layout layout, const Project& project, int floor) {
  std::vector<int> door_floors(layout.doors.size());
  std::ranges::transform(layout.doors, door_floors.begin(), [&](const Door& door) {
    return door.to.door == 0 || door.arrival_only ? -1
           : door.to.floor.empty()                ? floor
                                                  : floor_index(project, door.to.floor, floor);
  });
  return new warren_level{std::move(layout), std::move(door_floors), project.size() > 1};
}

void warren_level_free(warren_level* level) {
  delete level;
}

const char* warren_level_json(const warren_level* level) {
  return with_handle(level, [](const warren_level& own) {
    if (own.json.empty())
      own.json = own.has_other_floors ? format_layout(detached(own.layout)) : format_layout(own.layout);
    return own.json.c_str();
  });
}

int32_t warren_room_count(const warren_level* level) {
  return level != nullptr ? count_of(level->layout.rooms) : 0;
}

const warren_room* warren_room_at(const warren_level* level, int32_t index) {
  return with_handle(level, [&](const warren_level& own) { return item_at(own.items().rooms, index); });
}

int32_t warren_door_count(const warren_level* level) {
  return level != nullptr ? count_of(level->layout.doors) : 0;
}

const warren_door* warren_door_at(const warren_level* level, int32_t index) {
  return with_handle(level, [&](const warren_level& own) { return item_at(own.items().doors, index); });
}

int32_t warren_marker_count(const warren_level* level) {
  return level != nullptr ? count_of(level->layout.markers) : 0;
}

const warren_marker* warren_marker_at(const warren_level* level, int32_t index) {
  return with_handle(level, [&](const warren_level& own) { return item_at(own.items().markers, index); });
}

const warren_rect* warren_level_spawn(const warren_level* level) {
  return with_handle(level, [](const warren_level& own) {
    if (const auto at = own.spawn ? std::nullopt : spawn_point(own.layout))
      own.spawn = rect_of(tile_rect(*at));
    return own.spawn ? &*own.spawn : nullptr;
  });
}

const warren_grid* warren_level_grid(const warren_level* level) {
  return with_handle(level, [](const warren_level& own) { return &once(own.grid, own.layout).view; });
}

const warren_tiles* warren_level_tiles(const warren_level* level) {
  return with_handle(level, [](const warren_level& own) { return &once(own.tiles, own.layout).view; });
}

const warren_layer* warren_layer_at(const warren_level* level, int32_t index) {
  return with_handle(
      level, [&](const warren_level& own) { return item_at(once(own.tiles, own.layout).layers, index); });
}

const char* warren_metric_name(int32_t index) {
  const MetricName* name = item_at(metric_names(), index);
  return name != nullptr ? name->key.data() : nullptr;
}

int32_t warren_level_metric(const warren_level* level, const char* name) {
  const std::optional<int> value = with_handle(level, [&](const warren_level& own) -> std::optional<int> {
    const auto found = std::ranges::find(metric_names(), name != nullptr ? name : "", &MetricName::key);
    if (found == metric_names().end()) return std::nullopt;
    if (!own.metrics) own.metrics = values_of(measure(own.layout));
    return (*own.metrics)[found - metric_names().begin()];
  });
  return value.value_or(-1);
}
