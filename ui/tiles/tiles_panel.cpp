// The Tiles panel's layout, its settings of the tileset as a whole, and its choice of walls.
#include "ui/tiles/tiles_panel.hpp"

#include <algorithm>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/floors/tilesets.hpp"
#include "core/formats/art/art.hpp"
#include "core/looks/icons.hpp"
#include "core/sheets/find_order.hpp"
#include "core/sheets/sheet.hpp"
#include "core/tiles/pieces.hpp"
#include "ui/actions/actions.hpp"
#include "ui/kit/regions.hpp"

namespace warren::ui {
namespace {

int pixels_in(std::string_view typed, int least) {
  const auto number = parse_whole(trimmed(typed));
  if (!number || *number < least || *number > limits::tile_side)
    fail("That takes {} to {} pixels, not {}.", least, limits::tile_side, in_quotes(typed));
  return static_cast<int>(*number);
}

/// From `16` or `16x24`.
Point size_in(std::string_view typed) {
  const std::size_t by = typed.find_first_of("xX");
  return {pixels_in(typed.substr(0, by), 1),
          pixels_in(by == std::string_view::npos ? typed : typed.substr(by + 1), 1)};
}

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

void TilesPanel::choose_tileset() {
  constexpr std::array ids{"tiles.open", "tiles.new", "tiles.copy", "tiles.image", "tiles.own"};
  std::vector<std::string> labels = texts_of(ids, [](const char* id) { return action(id).label; });
  const Tileset& tileset = tileset_of(session_.layout());
  const std::string name =
      tileset.image.empty()
          ? "Warren's own art"
          : path_text(path_from_utf8(tileset.source.empty() ? tileset.image : tileset.source).filename());
  const float show = text_size("On the map").x + px(46);
  const auto chosen = dropdown("tileset", name, labels, space_left() - show);
  if (!tileset.image.empty()) tooltip("The image", path_text(file_of(tileset, tileset.image)));
  ImGui::SameLine(0, px(10));
  checkbox("On the map", panel_.settings.tiles);
  tooltip("Show the map in these tiles", {}, keys_text(action("view.tiles")));
  if (chosen) panel_.actions.run(ids[*chosen]);

  bool own = has_own_tileset(session_.layout());
  if (session_.project().size() == 1 || !checkbox("This floor has a tileset of its own", own)) return;
  std::optional<Tileset> next = own ? tileset_of(session_.layout()) : shared_tileset(session_.project());
  if (next) next->floors_own = own;
  session_.changes.amend(own ? "Give the floor its own tileset" : "Share the tileset",
                         [&](Layout& layout) { layout.tileset = next; });
}

void TilesPanel::terrain_rows(const Tileset& tileset) {
  const Path source = file_of(tileset, tileset.source);
  if (const bool saved = source_watch_.changed(source); std::exchange(source_, source) != source || saved) {
    try {
      terrains_ = terrains_in(source);
    } catch (const Error&) {
      terrains_.clear();  // Reading it again says why.
    }
  }
  const auto read = [&](const std::string& label, const std::string& wall, const std::string& floor) {
    session_.set_tileset(label, [&] { return with_choices_of(tileset, import_tiled(source, wall, floor)); });
  };
  const float half = std::floor((space_left() - px(112)) / 2);
  const auto menu = [&](const char* title, const std::string& now, std::vector<std::string> names) {
    ImGui::AlignTextToFramePadding();
    label(title, theme().dim);
    ImGui::SameLine(0, px(5));
    const auto chosen = dropdown(lowercase(title) + " terrain", now.empty() ? "Choose" : now, names, half);
    tooltip(fmt::format("{} terrain", title), "One of the terrains that the tileset has in Tiled.");
    ImGui::SameLine(0, px(6));
    return chosen ? names[*chosen] : "";
  };
  std::vector<std::string> floors = terrains_;
  floors.emplace_back(no_terrain);
  if (const std::string wall = menu("Wall", tileset.wall_terrain, terrains_); !wall.empty())
    read("Choose the wall's terrain", wall, "");
  if (const std::string floor = menu("Floor", tileset.floor_terrain, floors); !floor.empty())
    read("Choose the floor's terrain", floor == tileset.wall_terrain ? "" : tileset.wall_terrain, floor);
  if (icon_button(icon::redo, "read tileset again"))
    read("Read the tileset again", tileset.wall_terrain, tileset.floor_terrain);
  tooltip("Read the file again",
          "After its terrains were changed in Tiled. Pieces that it does not name stay as you chose them.");
}

void TilesPanel::sheet_rows(const Art& art) {
  const Tileset& set = art.tileset;
  const auto field = [&](const char* title, const std::string& now, const char* help, float width) {
    ImGui::AlignTextToFramePadding();
    label(title, theme().dim);
    ImGui::SameLine(0, px(5));
    auto typed = entry_field("tile " + lowercase(title), now, width);
    tooltip(title, help);
    return typed;
  };
  const auto size = field(
      "Size",
      set.tile.x == set.tile.y ? std::to_string(set.tile.x) : fmt::format("{}x{}", set.tile.x, set.tile.y),
      "Pixels a tile, as 16 or 16x24.", px(56));
  ImGui::SameLine(0, px(10));
  const auto margin = field("Margin", std::to_string(set.margin), "Pixels around all the tiles.", px(36));
  ImGui::SameLine(0, px(10));
  const auto spacing = field("Spacing", std::to_string(set.spacing), "Pixels between tiles.", px(36));
  if (size || margin || spacing) {
    session_.set_tileset("Cut the sheet", [&] {
      return cut_anew(set, size ? size_in(*size) : set.tile, margin ? pixels_in(*margin, 0) : set.margin,
                      spacing ? pixels_in(*spacing, 0) : set.spacing, {art.sheet->width, art.sheet->height});
    });
  }

  std::vector<std::string> labels;
  std::string now = has_walls(set) ? "Walls as chosen below" : "Choose how the walls are laid out";
  for (const SheetOrder& order : sheet_orders()) {
    labels.emplace_back(order.label);
    if (order.name == set.order) now = order.label;
  }
  const float place = set.order.empty() ? 0 : button_width("Move") + px(4);
  if (const auto chosen = dropdown("sheet order", now, labels, space_left() - place))
    session_.set_tileset("Choose the order of the walls",
                         [&] { return with_order_as_drawn(set, sheet_orders()[*chosen], *art.sheet); });
  tooltip("The order of the walls", "Warren tells it from the pixels when you open a sheet, or asks.");
  if (set.order.empty()) return;
  ImGui::SameLine(0, px(4));
  if (button("Move", placing_walls_ ? Look::chosen : Look::plain, 0, "move walls"))
    placing_walls_ = !placing_walls_;
  tooltip("Move the walls", "If they lie elsewhere on the sheet: click their top left tile next.");
}

void TilesPanel::setting_rows(const Art& art) {
  const Tileset& set = art.tileset;
  if (!set.source.empty()) terrain_rows(set);
  if (set.source.empty() && !set.image.empty()) sheet_rows(art);
  Tileset changed = set;
  if (set.image.empty()) {
    const auto titles = texts_of(own_looks, [](std::string_view look) {
      return look.empty() ? "Dungeon" : capitalized(std::string(look));
    });
    const auto now = static_cast<std::size_t>(std::ranges::find(own_looks, set.look) - own_looks.begin());
    if (const auto look = segments("look", titles, now, space_left())) changed.look = own_looks[*look];
  }
  checkbox("Earth is wall", changed.earth_is_wall);
  tooltip("Earth is wall", "Fills all between the rooms with wall. Otherwise walls are one tile thick.");
  if (bool turns = set.turns; !set.image.empty()) {
    ImGui::SameLine(0, px(14));
    if (checkbox("Tiles may turn", turns)) changed.turns = changed.mirrors_x = changed.mirrors_y = turns;
    tooltip("Tiles may turn",
            "Furniture turns to its facing, and a wall or door that the set lacks is made by turning or "
            "mirroring another.");
  }
  if (changed != set) session_.set_tileset("Change the tileset", [&] { return changed; });
}

void TilesPanel::draw(ImRect where) {
  const std::shared_ptr<const Art> art = session_.art();
  const ImRect lower = cut(where, ImGuiDir_Down, art ? std::round(where.GetHeight() * 0.4F) : 0);
  in_panel("tiles", where, theme().panel, {px(12), px(4)}, true, [&] {
    choose_tileset();
    if (!art) {
      paragraph(session_.arts.trouble(), theme().error);
      paragraph(
          "The level keeps its tileset, and can be saved. Put the image back, or choose where it is now.",
          theme().dim);
      return panel_.actions.button("tiles.image", Look::primary, 0, "Find the image…");
    }
    const TileLayers& tiles = session_.scene().in_art(art).layers();
    const std::vector<std::string> lacks = tiles.lacking;
    if (!session_.arts.trouble().empty()) paragraph(session_.arts.trouble(), theme().error);
    if (!tiles.left_out.empty()) paragraph(left_out_text(tiles), theme().warning);
    if (!tiles.sheets.empty() && art->tileset.image.empty())
      paragraph("Floors and walls follow the painted rooms. This tileset gives the doors and things.",
                theme().dim);
    setting_rows(*art);
    wall_choices(art);
    piece_grid(*art, lacks);
    variant_rows(*art);
    footnote(lacks.empty() ? "It has every piece that this level needs."
             : !has_walls(art->tileset)
                 ? "It has no walls yet. Choose them above, or click a tile for Walls > Wall."
                 : "For this level it lacks " + lacking_text(lacks),
             lacks.empty() ? theme().dim : theme().warning);
  });
  if (art) in_panel("sheet", lower, theme().bar, {px(12), px(6)}, false, [&] { sheet(*art); });
}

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
  const float side = std::floor((space_left() - (across - 1) * ImGui::GetStyle().ItemSpacing.x) / across) - 1;
  ImDrawList& list = draw_list();
  for (const WallChoice& choice : choices_) {
    if (&choice != choices_.data()) flow(side);
    ImGui::PushID(&choice);
    const bool clicked = click_area("walls " + choice.name, {side, side + px(18)});
    ImGui::PopID();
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
