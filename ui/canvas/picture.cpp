#include "ui/canvas/picture.hpp"

#include <algorithm>

#include "authoring/looks/pictures.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren::ui {
MapLooks canvas_looks(Scene& scene, const Palette& palette, Overlay overlay) {
  MapLooks looks{{false, palette}, scene.badges(), true};
  if (overlay != Overlay::distance && overlay != Overlay::zones) return looks;
  looks.floor = [&scene, &palette, overlay](int node) {
    const Layout& layout = scene.layout();
    const Color plain = layout.rooms[node].kind == RoomKind::room ? palette.floor : palette.corridor;
    const int away = (overlay == Overlay::distance ? scene.rooms_away() : scene.unlock_order().wave)[node];
    if (away < 0) return mixed(plain, palette.wall, 0.6F);
    if (overlay == Overlay::distance)
      return distance_color(static_cast<float>(away) / static_cast<float>(std::max(1, scene.farthest())));
    return away == 0 ? plain
                     : mixed(plain, key_color(layout.doors[scene.unlock_order().opened[away - 1]].key), 0.5F);
  };
  return looks;
}

bool is_large(const Plan& plan) {
  return plan.rooms.size() > 1000;
}

Preparer scene_preparer(const MapPanel& panel) {
  return [palette = panel.settings.palette, overlay = panel.view.overlay](Scene& scene) {
    const int looks = palette * 16 + static_cast<int>(overlay);
    if (!is_large(scene.layout()) || scene.picture.looks == looks) return;
    scene.picture = {std::make_shared<const Image>(
                         tile_picture(scene.layout(), canvas_looks(scene, palette_at(palette), overlay))),
                     looks};
    scene.landmarks();
    scene.within({});
  };
}

}  // namespace warren::ui
