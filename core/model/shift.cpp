#include "core/model/shift.hpp"

#include "core/geometry/shape.hpp"
#include "core/model/story.hpp"

namespace warren {
namespace {

void shift_points(std::vector<Point>& points, Point by) {
  for (Point& point : points) point = point + by;
}

}  // namespace

void shift(Plan& plan, Point by) {
  for (Room& room : plan.rooms) {
    room.rects = shifted(std::move(room.rects), by);
    shift_points(room.spots, by);
  }
  for (Door& door : plan.doors) door.at = door.at + by;
  for (Marker& marker : plan.markers) marker.at = marker.at + by;
  plan.no_build = shifted(std::move(plan.no_build), by);
}

void shift(Recipe& recipe, Point by) {
  Pins& keep = recipe.keep;
  shift(keep, by);
  if (keep.patch) keep.patch->area = shifted(keep.patch->area, by);
  for (PinAccess& access : keep.reach) shift_points(access.spots, by);
  recipe.place.origin = recipe.place.origin + by;
}

void shift(Layout& layout, Point by) {
  shift(static_cast<Plan&>(layout), by);
  if (layout.recipe) shift(*layout.recipe, by);
  if (layout.lattice) layout.lattice->origin = layout.lattice->origin + by;
  layout.origin = layout.origin + by;
  if (layout.bounds) layout.bounds = shifted(*layout.bounds, by);
  for (Label& label : layout.labels) label.at = label.at + by * 100;
  if (!layout.story) return;
  Story story = *layout.story;
  if (story.first) shift(*story.first, by);
  for (Chapter& chapter : story.chapters) shift(chapter.undo.put, by);
  shift(story.latest, by);
  set_story(layout, std::move(story));
}

}  // namespace warren
