#include "core/furnish/furnisher.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/base/hash.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/furnish/arrange.hpp"
#include "core/furnish/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/facing.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/stock_markers.hpp"

namespace warren {
namespace {

bool serves_role(const Purpose& purpose, std::string_view role) {
  return std::ranges::any_of(purpose.roles, [&](const std::string& each) { return same_word(each, role); });
}

/// An exponentially distributed number from random bits: their negative logarithm, in 65,536ths of a halving.
/// Between two halvings it is a straight line.
std::int64_t waiting_time(std::uint64_t bits) {
  const int halvings = std::countl_zero(bits | 1U);
  return std::int64_t{halvings + 2} * 65'536 - static_cast<std::int64_t>(bits << halvings >> 47U);
}

[[gnu::noinline]] void set_wave(Marker& marker, int wave) {
  if (is_slot(marker))
    marker.details.properties.push_back({std::string(wave_property), std::to_string(wave)});
}

}  // namespace

std::string_view misfit(const Purpose& purpose, RoomTraits room) {
  if (purpose.ground != Ground::any && (purpose.ground == Ground::cave) != (room.shape == RoomShape::cave))
    return purpose.ground == Ground::cave ? "not a cave" : "not a built room";
  if (purpose.ways != Ways::any && (purpose.ways == Ways::dead_end) != room.dead_end)
    return room.dead_end ? "not a passage" : "not a dead end";
  if (room.tiles < purpose.area.min) return "too small";
  return purpose.area.max > 0 && room.tiles > purpose.area.max ? "too large" : "";
}

const FurnitureRule* follow_rules(Floorspace& room, const Purpose& purpose, std::uint64_t seed,
                                  Shortfall then) {
  const FurnitureRule* unmet = nullptr;
  Random seeds(seed);
  for (const FurnitureRule& rule : purpose.rules) {
    // Each rule has its own dice, so a change of one rule leaves the others' choices.
    Random random(seeds.next());
    const bool applies = random.below(Chance::certain) < rule.chance.millionths;
    if (!applies || arrange(room, rule, random) >= rule.least) continue;
    if (unmet == nullptr) unmet = &rule;
    if (then == Shortfall::stops) break;
    // The room has to have this purpose, and a chapel is none without its altar.
    if (rule.anchor == Anchor::far_wall) arrange_at_another_wall(room, rule, random);
  }
  return unmet;
}

[[gnu::flatten]] void add_furniture(const Floorspace& room, std::vector<Marker>& markers) {
  MarkerFacts facts;
  for (const Piece& laid : room.pieces()) {
    const Piece piece = room.on_map(laid);
    if (facts.name != piece.kind) facts = marker_facts(piece.kind);
    // Terrain has a marker for each tile.
    for_each_tile(facts.terrain ? piece.tiles : tile_rect(corner(piece.tiles)), [&](Point at) {
      Marker& marker = markers.emplace_back();
      marker.kind += piece.kind;
      marker.rule += purpose_rule;
      marker.at = at;
      marker.blocks = piece.blocks && facts.blocks != MarkerFacts::always;
      if (facts.terrain) return;
      marker.size = {piece.tiles.w, piece.tiles.h};
      marker.facing = facing_to(piece.front);
      if (piece.wave > 0) set_wave(marker, piece.wave);
      // Players would not see a kind that Warren does not know.
      if (facts.name.empty()) marker.visible = true;
    });
  }
}

std::vector<PurposeChoice> choices_in(const Furnishing& own, const Theme* theme) {
  if (theme == nullptr) return {};
  return transformed(theme->parts, [&](const ThemePart& part) {
    const Purpose* purpose = part.purpose.empty() ? nullptr : find_purpose(own, part.purpose);
    return PurposeChoice{purpose, fnv1a(part.purpose), part.weight,
                         purpose == nullptr || serves_role(*purpose, plain_rooms)};
  });
}

PurposeChooser::PurposeChooser(const Furnishing& own, std::vector<PurposeChoice> choices, const Plan& plan,
                               const RoomGraph& graph)
    : own_(own),
      plan_(plan),
      graph_(graph),
      choices_(std::move(choices)),
      chosen_(plan.rooms.size(), -1),
      weights_(choices_.size()) {
  for (std::size_t node = 0; node < chosen_.size(); ++node) {
    const Room& room = plan.rooms[node];
    if (room.kind != RoomKind::room && room.purpose.empty()) continue;
    const Purpose* named =
        room.purpose.empty() && !room.keeps_purpose ? purpose_named_by(own, room) : nullptr;
    const std::string& name = named != nullptr ? named->name : room.purpose;
    for (int place = 0; !name.empty() && place < std::ssize(choices_); ++place) {
      if (choices_[place].purpose == nullptr || !same_word(choices_[place].purpose->name, name)) continue;
      chosen_[node] = place;
      ++choices_[place].uses;
    }
  }
}

[[gnu::flatten]] void PurposeChooser::weigh(int node, RoomTraits traits, std::string_view role) {
  const int fewest_uses = static_cast<int>(plan_.rooms.size() / (2 * choices_.size()));
  const bool plain = role == plain_rooms;
  for (std::size_t place = 0; place < choices_.size(); ++place) {
    const auto& [purpose, name_hash, weight, for_plain_rooms, uses] = choices_[place];
    if (purpose == nullptr) {
      weights_[place] = plain ? weight * 64 : 0;
      continue;
    }
    const bool fits = (plain ? for_plain_rooms : serves_role(*purpose, role)) &&
                      (purpose->most == 0 || uses < purpose->most) && misfit(*purpose, traits).empty();
    // Each use beyond a large floor's share makes a purpose a quarter as likely.
    weights_[place] = fits ? weight * 64 >> 2 * std::clamp(uses - fewest_uses, 0, 3) : 0;
  }
  rule_out_neighbours(node);
}

void PurposeChooser::rule_out_neighbours(int node) {
  constexpr std::size_t most_corridors = 32;
  near_.assign(1, node);
  for (std::size_t i = 0; i < near_.size() && i < most_corridors; ++i) {
    for (const RoomGraph::Link link : graph_.links(near_[i])) {
      if (chosen_[link.node] >= 0) weights_[chosen_[link.node]] = 0;
      if (!graph_.is_room(link.node) && !has_item(near_, link.node)) near_.push_back(link.node);
    }
  }
}

int PurposeChooser::draw(std::uint64_t seed) const {
  int best = -1;
  std::int64_t best_time = 0;
  for (int place = 0; place < std::ssize(weights_); ++place) {
    if (weights_[place] == 0) continue;
    const std::int64_t time = waiting_time(Random(seed ^ choices_[place].name_hash).next());
    if (best >= 0 && time * weights_[best] >= best_time * weights_[place]) continue;
    best = place;
    best_time = time;
  }
  return best;
}

const Purpose* PurposeChooser::furnish_as_suits(int node, Floorspace& room, std::uint64_t seed) {
  if (const Purpose* named = purpose_named_by(own_, plan_.rooms[node])) {
    follow_rules(room, *named, seed, Shortfall::goes_on);
    return named;
  }
  if (choices_.empty()) return nullptr;
  const auto take = [&](int place) {
    chosen_[node] = place;
    ++choices_[place].uses;
    return choices_[place].purpose;
  };
  for (int place = 0; !plan_.rooms[node].role.empty() && place < std::ssize(choices_); ++place) {
    const Purpose* namesake = choices_[place].purpose;
    if (namesake == nullptr || !same_word(namesake->name, plan_.rooms[node].role)) continue;
    follow_rules(room, *namesake, seed, Shortfall::goes_on);
    return take(place);
  }
  const RoomTraits traits{room.floor().count(), plan_.rooms[node].shape, graph_.dead_end(node)};
  for (const std::string_view role : {std::string_view(plan_.rooms[node].role), plain_rooms}) {
    if (role.empty()) continue;
    weigh(node, traits, role);
    for (int place = draw(seed); place >= 0; place = draw(seed)) {
      const Purpose* purpose = choices_[place].purpose;
      if (purpose == nullptr || follow_rules(room, *purpose, seed, Shortfall::stops) == nullptr)
        return take(place);
      room.clear();
      weights_[place] = 0;
    }
  }
  return nullptr;
}

}  // namespace warren
