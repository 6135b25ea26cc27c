#include "authoring/looks/looks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "authoring/looks/icons.hpp"
#include "core/base/hash.hpp"
#include "core/base/text.hpp"
#include "core/model/plan.hpp"
#include "core/model/rules.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

constexpr std::array all_palettes{
    Palette{"Slate", rgb(0x15171C), rgb(0x4B5468), rgb(0xEAE6DA), rgb(0xC2C0B8), rgb(0xB4692F),
            rgb(0x2A2D36)},
    Palette{"Earth", rgb(0x5B4130), rgb(0x9A4630), rgb(0xFFFFFF), rgb(0xE9E3DB), rgb(0x2E9E4B),
            rgb(0x33261D)},
    Palette{"Paper", rgb(0xE7E1D2), rgb(0x3B3A38), rgb(0xFFFEFA), rgb(0xF0ECE0), rgb(0xB4692F),
            rgb(0x2B2A28)},
    Palette{"Blueprint", rgb(0x15386B), rgb(0x5A8FD6), rgb(0xF0F6FF), rgb(0xC6DAF5), rgb(0xE0892B),
            rgb(0x15386B)},
};

template <class T>
using Named = std::pair<std::string_view, T>;

constexpr std::array<Named<Color>, 9> colors{{{"red", rgb(0xE5484D)},
                                              {"orange", rgb(0xF0842E)},
                                              {"yellow", rgb(0xEBB915)},
                                              {"green", rgb(0x36B368)},
                                              {"teal", rgb(0x1FB5AD)},
                                              {"blue", rgb(0x4690F0)},
                                              {"purple", rgb(0xA06CE8)},
                                              {"pink", rgb(0xE96BB4)},
                                              {"grey", rgb(0x8A909C)}}};

constexpr std::array<Named<const char*>, 16> icons{{{"flag", icon::flag},
                                                    {"bolt", icon::bolt},
                                                    {"gem", icon::gem},
                                                    {"basket", icon::basket},
                                                    {"eye", icon::eye},
                                                    {"stairs", icon::stairs},
                                                    {"star", icon::star},
                                                    {"heart", icon::heart},
                                                    {"book", icon::book},
                                                    {"flask", icon::flask},
                                                    {"fire", icon::fire},
                                                    {"shield", icon::shield},
                                                    {"paw", icon::paw},
                                                    {"puzzle", icon::puzzle},
                                                    {"bed", icon::bed},
                                                    {"leaf", icon::leaf}}};

template <class Table, class T>
T look_up(const Table& table, std::string_view name, T fallback) {
  const auto found = std::ranges::find(table, name, &Table::value_type::first);
  return found == table.end() ? fallback : found->second;
}

Badge badge(const char* icon, std::string_view color) {
  return {icon, look_up(colors, color, Color{})};
}

Badge own_badge(const char* icon, std::string_view name) {
  constexpr std::array spare{"orange", "pink", "teal"};
  return badge(icon, spare[fnv1a(name) % spare.size()]);
}

}  // namespace

std::span<const Palette> palettes() {
  return all_palettes;
}

const Palette& palette_at(int index) {
  return all_palettes[static_cast<std::size_t>(index) % all_palettes.size()];
}

Badge role_badge(const Params* params, std::string_view role) {
  static const std::array<Named<Badge>, 6> built_in{{{role::start, badge(icon::flag, "green")},
                                                     {role::boss, badge(icon::bolt, "red")},
                                                     {role::exit, badge(icon::stairs, "teal")},
                                                     {role::treasure, badge(icon::gem, "yellow")},
                                                     {role::shop, badge(icon::basket, "blue")},
                                                     {role::secret, badge(icon::eye, "purple")}}};
  const Badge usual = look_up(built_in, role, own_badge(icon::star, role));
  if (params == nullptr) return usual;
  const std::string row = row_named(*params, rules_key, role);
  const auto chosen = [&](const char* column) {
    return value_or(*params, cell_key(rules_key, row, column), std::string());
  };
  return {look_up(icons, chosen("icon"), usual.icon), look_up(colors, chosen("color"), usual.color)};
}

Badge role_badge(const Layout& layout, std::string_view role) {
  return role_badge(layout.recipe ? &layout.recipe->params : nullptr, role);
}

Badge marker_badge(const Marker& marker) {
  static const std::array<Named<Badge>, 8> built_in{{{"rock", {icon::cube, rgb(0x7D7668)}},
                                                     {"pit", {icon::block, rgb(0x33363F)}},
                                                     {"water", {icon::drop, rgb(0x6FB4E8)}},
                                                     {"pillar", {icon::dot, rgb(0x646E85)}},
                                                     {"chest", badge(icon::chest, "orange")},
                                                     {"enemy", badge(icon::bug, "red")},
                                                     {"light", badge(icon::bulb, "yellow")},
                                                     {"note", badge(icon::note, "blue")}}};
  if (marker.kind == key_marker) return {icon::key, key_color(marker.id)};
  return look_up(built_in, marker.kind, own_badge(icon::marker, marker.kind));
}

Color floor_color(const Layout& layout, const Room& room, const Palette& palette) {
  const Color plain = room.kind == RoomKind::room ? palette.floor : palette.corridor;
  return room.role.empty() ? plain : mixed(plain, role_badge(layout, room.role).color, 0.42F);
}

Color key_color(Id key) {
  constexpr std::array hues{rgb(0xE09A12), rgb(0x3D86E8), rgb(0xD9539F), rgb(0x17A398),
                            rgb(0x8F5FE0), rgb(0x6BA524), rgb(0xE2622B)};
  return key == 0 ? rgb(0x8A909C) : hues[static_cast<std::size_t>(key - 1) % hues.size()];
}

Color distance_color(float share) {
  constexpr std::array stops{rgb(0xFDF2B3), rgb(0xF9C16B), rgb(0xEF8A62), rgb(0xD0629B), rgb(0x9772D6)};
  const float place = std::clamp(share, 0.0F, 1.0F) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return mixed(stops[below], stops[below + 1], place - static_cast<float>(below));
}

const char* door_title(DoorKind kind) {
  constexpr std::array titles{"Door",   "Opening", "Secret door", "Locked door",
                              "Stairs", "Bars",    "Sealed door"};
  return titles[static_cast<std::size_t>(kind)];
}

std::string marker_title(const Marker& marker) {
  return marker.details.name.empty() ? fmt::format("{} {}", capitalized(marker.kind), marker.id)
                                     : marker.details.name;
}

}  // namespace warren
