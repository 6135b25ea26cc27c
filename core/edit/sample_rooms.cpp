#include "core/edit/sample_rooms.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/furnish/furnisher.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/room_contents.hpp"

namespace warren {
namespace {

struct SampleSketch {
  const char* title;
  Shape floor;
  std::vector<int> door_sides;
  RoomShape shape = RoomShape::plain;
};

std::vector<SampleSketch> sample_sketches() {
  return {{"Small", {{0, 0, 5, 5}}, {2}},
          {"Passage", {{0, 0, 9, 5}}, {3, 1}},
          {"Hall", {{2, 0, 5, 1}, {0, 1, 9, 10}}, {2}},
          {"Crossing", {{2, 0, 7, 9}, {0, 2, 11, 5}}, {2, 3, 1}},
          {"Round", ellipse_in({0, 0, 9, 9}), {2}, RoomShape::round},
          {"Cave",
           {{3, 0, 4, 1}, {1, 1, 8, 2}, {0, 3, 11, 3}, {1, 6, 9, 1}, {2, 7, 7, 1}, {3, 8, 5, 1}},
           {2, 1},
           RoomShape::cave}};
}

Layout bare_sample(const SampleSketch& sketch, int span) {
  Layout layout;
  layout.rooms.push_back({.id = 1, .rects = normalized(sketch.floor), .shape = sketch.shape});
  for (const int side : sketch.door_sides) {
    const Rect door = middle_door(bounds(sketch.floor), side, span);
    const auto corridor = static_cast<Id>(layout.rooms.size()) + 1;
    layout.rooms.push_back({corridor, RoomKind::corridor, {ahead(door, side)}});
    layout.doors.push_back({corridor - 1, DoorKind::door, corner(door), span, {1, corridor}});
  }
  return layout;
}

}  // namespace

std::vector<SampleRoom> sample_rooms(const Purpose& purpose, int passage, std::uint64_t seed) {
  std::vector<SampleRoom> samples;
  for (const SampleSketch& sketch : sample_sketches()) {
    const int span = std::min(passage, 3);
    SampleRoom& sample = samples.emplace_back(SampleRoom{sketch.title, bare_sample(sketch, span)});
    Layout& layout = sample.layout;
    Floorspace space(interiors(layout)[0], span);
    const FurnitureRule* unmet = follow_rules(space, purpose, seed + samples.size(), Shortfall::goes_on);
    add_furniture(space, layout.markers);
    for (Id id = 0; Marker & marker : layout.markers) marker.id = ++id;
    sample.snag = misfit(purpose, {space.floor().count(), sketch.shape, layout.doors.size() == 1});
    if (sample.snag.empty() && unmet != nullptr)
      sample.snag = fmt::format("too few of row {} fit", unmet - purpose.rules.data() + 1);
  }
  return samples;
}

}  // namespace warren
