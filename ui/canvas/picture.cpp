#include "ui/canvas/picture.hpp"

#include <algorithm>

#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren::ui {
namespace {

Color door_pixel(const Door& door, const Palette& palette) {
  if (door.kind == DoorKind::door) return palette.door;
  if (door.kind == DoorKind::locked) return key_color(door.key);
  if (door.kind == DoorKind::secret) return secret_color;
  return door.kind == DoorKind::sealed ? palette.wall : palette.corridor;
}

Image paint(Scene& scene, const Palette& palette, Overlay overlay) {
  const Layout& layout = scene.layout();
  const Rect box = scene.extent();
  const Tints tints(scene, palette, overlay);
  Image image{box.w, box.h, std::vector(static_cast<std::size_t>(box.w) * box.h, faded(palette.earth, 0))};
  const auto fill = [&](Rect r, Color color) {
    r = shifted(intersection(r, box), corner(box) * -1);
    for (int y = r.y; y < r.bottom() && r.w > 0; ++y) std::fill_n(&image.pixels[y * box.w + r.x], r.w, color);
  };
  for (const bool pinned : {false, true}) {
    const Color color = tints.wall(pinned);
    for (const Room& room : layout.rooms) {
      for (const Rect r : room.rects) fill(room.pinned == pinned ? inflated(r, 1) : Rect{}, color);
    }
  }
  for (int node = 0; node < scene.graph().size(); ++node) {
    const Color color = tints.floor(node);
    for (const Rect r : layout.rooms[node].rects) fill(r, color);
  }
  for (const Door& door : layout.doors) fill(door_tiles(layout, door), door_pixel(door, palette));
  return image;
}

}  // namespace

Tints::Tints(Scene& scene, const Palette& palette, Overlay overlay)
    : scene_(scene), palette_(palette), overlay_(overlay) {
  if (overlay == Overlay::distance) farthest_ = std::max(1, scene.farthest());
}

Color Tints::wall(bool pinned) const {
  return pinned ? mixed(palette_.wall, pin_color, 0.55F) : palette_.wall;
}

Color Tints::floor(int node) const {
  const Layout& layout = scene_.layout();
  const Room& room = layout.rooms[node];
  const Color plain = room.kind == RoomKind::room ? palette_.floor : palette_.corridor;
  const auto unreached = [&] { return mixed(plain, palette_.wall, 0.6F); };
  if (overlay_ == Overlay::distance) {
    const int away = scene_.rooms_away()[node];
    return away < 0 ? unreached() : distance_color(static_cast<float>(away) / static_cast<float>(farthest_));
  }
  if (overlay_ == Overlay::zones) {
    const int wave = scene_.unlock_order().wave[node];
    if (wave <= 0) return wave < 0 ? unreached() : plain;
    return mixed(plain, key_color(layout.doors[scene_.unlock_order().opened[wave - 1]].key), 0.5F);
  }
  return floor_color(layout, room, palette_);
}

bool is_large(const Plan& plan) {
  return plan.rooms.size() > 1000;
}

Painter map_painter(const MapPanel& panel) {
  return [palette = panel.settings.palette, overlay = panel.view.overlay](Scene& scene) {
    const int looks = palette * 16 + static_cast<int>(overlay);
    if (!is_large(scene.layout()) || scene.picture.looks == looks) return;
    scene.picture = {std::make_shared<const Image>(paint(scene, palette_at(palette), overlay)), looks};
    scene.landmarks();
    scene.within({});
  };
}

}  // namespace warren::ui
