// Asking, with a picture of each answer, how a tileset has its walls.
#include <algorithm>

#include "authoring/art/art.hpp"
#include "authoring/tiles/edits.hpp"
#include "authoring/tiles/find_order.hpp"
#include "core/tiles/pieces.hpp"
#include "core/tiles/sharing.hpp"
#include "ui/tiles/tiles_panel.hpp"

namespace warren::ui {
namespace {

/// Each order that fits a plain sheet, or each of Tiled's terrains that may be the wall.
std::vector<Tileset> readings_of(const Art& art) try {
  const Tileset& tileset = art.tileset;
  if (tileset.source.empty()) return orders_that_fit(tileset, *art.sheet);
  std::vector<Tileset> all = wall_guesses(file_of(tileset, tileset.source));
  std::erase_if(all, [](const Tileset& each) { return !has_walls(each); });
  for (Tileset& each : all) each = with_choices_of(tileset, each);
  return all;
} catch (const Error&) {
  return {};  // Reading the file again says why.
}

/// A small room whose walls have straight parts, both kinds of corner, and an end.
Image sample_room(const Art& art) {
  Layout sample;
  sample.rooms = {{1, RoomKind::room, {{0, 0, 2, 5}, {2, 2, 1, 3}, {3, 0, 2, 3}}}};
  const TileLayers tiles = tile_layers(sample, art.tileset);
  constexpr int largest = 32;
  const int side = std::min(largest, art.tileset.tile.x);
  return TilePainter(art, {side, side}).paint(tiles, {-1, -1, 7, 7}, rgb(0x70747E));
}

}  // namespace

void TilesPanel::wall_choices(const std::shared_ptr<const Art>& art) {
  if (std::exchange(choices_for_, art) != art) {
    choices_.clear();
    for (const Tileset& each : has_walls(art->tileset) ? std::vector<Tileset>() : readings_of(*art)) {
      const bool plain = each.source.empty();
      choices_.push_back({plain ? each.order : each.wall_terrain,
                          plain ? std::string(order_named(each.order).label) : each.wall_terrain, each,
                          std::make_shared<const Image>(sample_room({each, art->sheet}))});
    }
  }
  if (choices_.empty()) return;
  label("Which of these rooms looks right?", theme().text, Font::bold);
  constexpr float across = 3;
  const float side =
      std::floor((ImGui::GetContentRegionAvail().x - (across - 1) * ImGui::GetStyle().ItemSpacing.x) /
                 across) -
      1;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const WallChoice& choice : choices_) {
    if (&choice != choices_.data()) flow(side);
    ImGui::PushID(&choice);
    const bool clicked = ImGui::InvisibleButton("walls", {side, side + px(18)});
    ImGui::PopID();
    name_last_widget("walls " + choice.name);
    const ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMin() + ImVec2(side, side));
    list.AddImage(panel_.platform.gpu->texture(choice.picture), box.Min, box.Max);
    if (ImGui::IsItemHovered()) list.AddRect(box.Min, box.Max, theme().accent, 0, 0, px(2));
    draw_centred({box.GetCenter().x, box.Max.y + px(9)}, fitted(choice.name, side, Font::small), theme().dim,
                 Font::small);
    tooltip(choice.title, "Click to use these walls.");
    if (clicked) session_.set_tileset("Choose the walls", [&] { return choice.tileset; });
  }
}

}  // namespace warren::ui
