#include "ui/canvas/map.hpp"

#include <algorithm>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/map_painter.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"
#include "core/tiles/pieces.hpp"

namespace warren::ui {

Color zone_floor(Scene& scene, int zone, Color plain) {
  return mixed(plain, scene.zones().colors[zone], 0.55F);
}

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
    return away == 0 ? plain : zone_floor(scene, away - 1, plain);
  };
  return looks;
}

Preparer scene_preparer(const MapPanel& panel) {
  return [palette = panel.settings.palette, overlay = panel.view.overlay,
          art = panel.view.of_template ? nullptr : art_on_show(panel, panel.view.overlay),
          seen = panel.view.camera.visible(), zoom = panel.view.camera.zoom()](Scene& scene) {
    if (art) scene.in_art(art).part(seen, zoom, palette_at(palette).earth);
    const int looks = palette * 16 + static_cast<int>(overlay);
    if (!is_large(scene.layout()) || scene.picture.looks == looks) return;
    scene.picture = {std::make_shared<const Image>(
                         tile_picture(scene.layout(), canvas_looks(scene, palette_at(palette), overlay))),
                     looks};
    scene.landmarks();
    scene.within({});
  };
}

std::shared_ptr<const Art> art_on_show(const Panel& panel, Overlay overlay) {
  const bool colours_floors = overlay == Overlay::distance || overlay == Overlay::zones;
  const std::shared_ptr<const Art> art =
      panel.settings.tiles && !colours_floors ? panel.session.art() : nullptr;
  return art && has_walls(art->tileset) ? art : nullptr;
}

void draw_in_art(TileView& view, Brush& brush, Gpu& gpu, Color background, const std::vector<Point>& gone) {
  const auto& [image, tiles] = view.part(brush.camera().visible(), brush.zoom(), background, gone);
  const ImRect box = brush.camera().to_screen(tiles);
  if (image) brush.list().AddImage(gpu.texture(image), box.Min, box.Max);
}

void keep_those_without_art(Places& places, const Layout& layout, const TileView& view) {
  std::erase_if(places.doors, [&](int place) {
    const Door& door = layout.doors[place];
    return !door.one_way && !is_secret(door) && (door.kind != DoorKind::exit || !is_lock(door)) &&
           view.has_tile(doors_layer, door.at);
  });
  std::erase_if(places.markers, [&](int place) {
    const Marker& marker = layout.markers[place];
    if (is_slot(marker)) return false;
    if (view.is_painted(marker)) return true;
    const bool ground = marker.kind == piece::water || marker.kind == piece::pit;
    // Where the tileset lacks a piece of furniture, its drawing says more than a stand-in.
    if (is_furniture(marker.kind))
      return !stands_out(marker) && !has_item(view.layers().lacking, piece::marker(marker.kind));
    return view.has_tile(ground ? terrain_layer : things_layer,
                         marker.at + Point{(marker.size.x - 1) / 2, (marker.size.y - 1) / 2});
  });
}

}  // namespace warren::ui
