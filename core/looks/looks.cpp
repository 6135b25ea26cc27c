#include "core/looks/looks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <utility>

#include "core/base/hash.hpp"
#include "core/base/text.hpp"
#include "core/looks/icons.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/model/rules.hpp"
#include "core/model/stock_markers.hpp"
#include "core/model/things.hpp"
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

constexpr std::array<Named<Color>, 12> colors{{{"red", rgb(0xE5484D)},
                                               {"orange", rgb(0xF0842E)},
                                               {"yellow", rgb(0xEBB915)},
                                               {"green", rgb(0x36B368)},
                                               {"teal", rgb(0x1FB5AD)},
                                               {"blue", rgb(0x4690F0)},
                                               {"purple", rgb(0xA06CE8)},
                                               {"pink", rgb(0xE96BB4)},
                                               {"grey", rgb(0x8A909C)},
                                               {"brown", rgb(0x9A6B43)},
                                               {"lime", rgb(0x9BBE2A)},
                                               {"navy", rgb(0x4A55C4)}}};

constexpr std::array<Named<const char*>, 28> icons{
    {{"flag", icon::flag},   {"bolt", icon::bolt},     {"gem", icon::gem},       {"basket", icon::basket},
     {"eye", icon::eye},     {"stairs", icon::stairs}, {"star", icon::star},     {"heart", icon::heart},
     {"book", icon::book},   {"flask", icon::flask},   {"fire", icon::fire},     {"shield", icon::shield},
     {"paw", icon::paw},     {"puzzle", icon::puzzle}, {"bed", icon::bed},       {"leaf", icon::leaf},
     {"chest", icon::chest}, {"bug", icon::bug},       {"bulb", icon::bulb},     {"note", icon::note},
     {"cube", icon::cube},   {"drop", icon::drop},     {"person", icon::walker}, {"place", icon::marker},
     {"skull", icon::skull}, {"crown", icon::crown},   {"torch", icon::torch},   {"trap", icon::trap}}};

template <class Table, class T>
T look_up(const Table& table, std::string_view name, T fallback) {
  const auto found = std::ranges::find(table, name, &Table::value_type::first);
  return found == table.end() ? fallback : found->second;
}

Badge badge(const char* icon, std::string_view color) {
  return {icon, look_up(colors, color, Color{})};
}

using BadgeMap = std::map<std::string, Badge, std::less<>>;

/// A name's first letter, or a dot if that is not one from A to Z.
const char* initial_icon(std::string_view name) {
  static constexpr auto letters = [] {
    std::array<std::array<char, 2>, 26> all{};
    for (std::size_t i = 0; i < all.size(); ++i) all[i][0] = static_cast<char>('A' + i);
    return all;
  }();
  const char first = lowercase(name.substr(0, 1))[0];
  return first >= 'a' && first <= 'z' ? letters[first - 'a'].data() : icon::dot;
}

/// Gives each name without looks a colour of its own, and one of `spare_icons` or else its initial, until the
/// spare ones are used up. A hash of the name chooses them, so adding a name seldom changes another's looks.
void give_own_badges(BadgeMap& badges, std::span<const char* const> spare_colors,
                     std::span<const char* const> spare_icons = {}) {
  std::set<std::size_t> colors_used;
  std::set<std::size_t> icons_used;
  const auto unused = [](std::set<std::size_t>& used, std::size_t wish, std::size_t count) {
    if (used.size() == count) used.clear();
    while (!used.insert(wish % count).second) ++wish;
    return wish % count;
  };
  for (auto& [name, looks] : badges) {
    if (looks.icon != nullptr) continue;
    const std::uint64_t hash = fnv1a(lowercase(name)) >> 16U;
    looks = badge(spare_icons.empty() ? initial_icon(name)
                                      : spare_icons[unused(icons_used, hash % 1009, spare_icons.size())],
                  spare_colors[unused(colors_used, hash % 1013, spare_colors.size())]);
  }
}

Badge usual_role_badge(std::string_view role) {
  static const std::array<Named<Badge>, 6> built_in{{{role::start, badge(icon::flag, "green")},
                                                     {role::boss, badge(icon::crown, "red")},
                                                     {role::exit, badge(icon::stairs, "teal")},
                                                     {role::treasure, badge(icon::gem, "yellow")},
                                                     {role::shop, badge(icon::scales, "blue")},
                                                     {role::secret, badge(icon::eye, "purple")}}};
  return look_up(built_in, role, Badge{});
}

void choose(Badge& looks, std::string_view icon, std::string_view color) {
  looks = {look_up(icons, icon, looks.icon), look_up(colors, color, looks.color)};
}

}  // namespace

std::span<const Palette> palettes() {
  return all_palettes;
}

const Palette& palette_at(int index) {
  return all_palettes[static_cast<std::size_t>(index) % all_palettes.size()];
}

std::span<const Named<Color>> badge_colors() {
  return colors;
}

std::span<const Named<const char*>> badge_icons() {
  return icons;
}

Badges::Badges(const Layout& layout) {
  const Params none;
  const Params& params = layout.recipe ? layout.recipe->params : none;
  const auto add = [](BadgeMap& badges, const std::string& name, auto usual) {
    if (!name.empty() && !badges.contains(name)) badges.emplace(name, usual(name));
  };
  for (const Room& room : layout.rooms) add(roles_, room.role, usual_role_badge);
  for (const std::string& row : table_rows(params, rules_key)) add(roles_, row, usual_role_badge);
  for (const Marker& marker : layout.markers) add(markers_, marker.kind, usual_marker_badge);
  for (const MarkerKind& kind : layout.marker_kinds) add(markers_, kind.name, usual_marker_badge);
  // A role gets a plain shape, since an initial would read as a part of the room's number.
  give_own_badges(roles_, std::array{"orange", "pink", "brown", "lime", "navy", "grey"},
                  std::array{icon::star, icon::dot, icon::block, icon::asterisk, icon::rosette, icon::target,
                             icon::half_disc});
  give_own_badges(markers_, std::array{"green", "pink", "teal", "purple", "brown", "lime", "navy"});
  for (auto& [name, looks] : roles_) {
    const std::string row = row_named(params, rules_key, name);
    const auto chosen = [&](const char* column) {
      return value_or(params, cell_key(rules_key, row, column), std::string());
    };
    choose(looks, chosen("icon"), chosen("color"));
  }
  for (auto& [name, looks] : markers_) {
    if (const MarkerKind* kind = find_kind(layout, name)) choose(looks, kind->icon, kind->color);
  }
}

Badge Badges::role(std::string_view name) const {
  const auto found = roles_.find(name);
  const Badge looks = found != roles_.end() ? found->second : usual_role_badge(name);
  return looks.icon != nullptr ? looks : badge(icon::star, "orange");
}

Badge Badges::marker(const Marker& marker) const {
  const auto found = markers_.find(marker.kind);
  const Badge looks = found != markers_.end() ? found->second : usual_marker_badge(marker.kind);
  if (marker.kind == key_marker || (!marker.gives.empty() && looks.icon != nullptr))
    return {*looks.icon != 0 ? looks.icon : icon::gem, key_color(marker.gives)};
  return looks.icon != nullptr ? looks : badge(initial_icon(marker.kind), "teal");
}

Color Badges::floor(const Room& room, const Palette& palette) const {
  const Color plain =
      room.kind == RoomKind::room || room.shape == RoomShape::cave ? palette.floor : palette.corridor;
  return room.role.empty() ? plain : mixed(plain, role(room.role).color, 0.42F);
}

bool stands_out(const Marker& marker) {
  return marker.kind == key_marker || !marker.gives.empty();
}

bool is_terrain(const Marker& marker) {
  return marker_facts(marker.kind).terrain;
}

bool is_furniture(std::string_view kind) {
  return marker_facts(lowercase(kind)).furniture;
}

bool players_see(const Marker& marker) {
  return marker.visible.value_or(!is_stock(marker) && marker_facts(lowercase(marker.kind)).visible);
}

PointF marker_centre(const Marker& marker) {
  return {marker.at.x + marker.size.x / 2.0 + marker.offset.x / 100.0,
          marker.at.y + marker.size.y / 2.0 + marker.offset.y / 100.0};
}

Color key_color(std::string_view thing) {
  constexpr Color gold = rgb(0xE09A12);
  constexpr Color blue = rgb(0x3D86E8);
  constexpr Color green = rgb(0x6BA524);
  constexpr Color steel = rgb(0x5F7C96);
  constexpr Color red = rgb(0xD8404A);
  // In the order of `key_materials`.
  constexpr std::array hues{gold, blue, rgb(0xD9539F), rgb(0x17A398), rgb(0x8F5FE0), green, rgb(0xE2622B)};
  // For any other name, so that it is not taken for one of those.
  constexpr std::array others{rgb(0x1CA3D1), rgb(0x5558D9), rgb(0xA8703A),
                              rgb(0x2E7D4B), rgb(0x9C3A6B), rgb(0x8A8F1F)};
  if (thing.empty()) return rgb(0x8A909C);
  if (const int number = key_number(thing); number >= 0) return hues[number % key_materials.size()];
  const std::string first_word = lowercase(thing.substr(0, thing.find(' ')));
  for (const auto& [word, color] : {std::pair("small", steel),
                                    {"iron", steel},
                                    {"silver", steel},
                                    {"boss", rgb(0xB84FD1)},
                                    {"gold", gold},
                                    {"yellow", gold},
                                    {"brass", gold},
                                    {"sun", gold},
                                    {"blue", blue},
                                    {"green", green},
                                    {"red", red}}) {
    if (first_word == word) return color;
  }
  // Names that differ only in a last digit get different colours.
  return others[std::accumulate(thing.begin(), thing.end(), 0U,
                                [](unsigned sum, unsigned char c) { return sum * 31 + c; }) %
                others.size()];
}

Color lock_color(const Things& needs) {
  return key_color(needs.empty() ? "" : needs[0]);
}

Color distance_color(float share) {
  constexpr std::array stops{rgb(0xFDF2B3), rgb(0xF9C16B), rgb(0xEF8A62), rgb(0xD0629B), rgb(0x9772D6)};
  const float place = std::clamp(share, 0.0F, 1.0F) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return mixed(stops[below], stops[below + 1], place - static_cast<float>(below));
}

std::string marker_title(const Marker& marker) {
  if (marker.details.name.empty() && gives_by_kind(marker.kind) && !marker.gives.empty()) return marker.gives;
  return marker.details.name.empty() ? fmt::format("{} {}", capitalized(marker.kind), marker.id)
                                     : marker.details.name;
}

}  // namespace warren
