#include "core/generate/passes/scatter.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/furnish/catalog.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/model/room_contents.hpp"
#include "core/model/stock_markers.hpp"
#include "core/params/values.hpp"
#include "core/stock/room_space.hpp"
#include "core/stock/tables.hpp"
#include "core/templates/templates.hpp"

namespace warren {
namespace {

/// A throne that the designer has moved is still the room's throne.
Purpose without_present_centrepieces(Purpose purpose, const Plan& plan, const Room& room) {
  for (FurnitureRule& rule : purpose.rules) {
    const auto is_present = [&](const Marker& marker) {
      return contains(room.rects, marker.at) && has_item(rule.things, marker.kind) &&
             !marker_facts(marker.kind).terrain;
    };
    if ((rule.anchor == Anchor::centre || rule.anchor == Anchor::far_wall) &&
        std::ranges::any_of(plan.markers, is_present))
      rule.chance = {};
  }
  return purpose;
}

/// Keys, chests, slots, enemies and traps are no furniture.
bool has_furniture(const Template& drawn) {
  return !std::ranges::all_of(drawn.markers, [](const Marker& own) {
    const StockClass of = class_of(own.kind);
    return is_goal(own) || is_slot(own) || of == StockClass::enemy || of == StockClass::trap;
  });
}

bool any_serves_a_purpose(const Draft& draft) {
  const Recipe& recipe = draft.context().recipe;
  return std::ranges::any_of(recipe.templates, [&](const Template& each) {
    return purpose_served(recipe.furnishing, each) != nullptr;
  });
}

void scatter_in_rooms(Draft& draft, const Scattering& scattering) {
  const Plan& plan = draft.plan();
  Scatter scatter(plan, draft.params(), scattering, draft.seed());
  constexpr std::size_t usual_markers = 16;  // of a room, its stock included
  if (scattering.theme != nullptr) draft.expect_markers(usual_markers * count_rooms(plan));
  std::vector<Marker> markers;
  if (scattering.theme != nullptr) markers.reserve(2 * usual_markers);
  const auto put_markers = [&] {
    draft.add_markers(markers);
    const auto count = std::ssize(markers);
    markers.clear();
    return count;
  };
  for (int node = 0; node < std::ssize(plan.rooms); ++node) {
    const Room& room = plan.rooms[node];
    if (room.kind != RoomKind::room || draft.kept(room.id)) continue;
    if (const Purpose* purpose = scatter.furnish(node, markers))
      draft.change_room(room.id, [&](Room& own) { own.purpose = purpose->name; });
    if (put_markers() > 0 || !room.purpose.empty()) {
      draft.report([&] {
        return step_at(room.rects, "Room {} is furnished: {}", draft.label(room.id), room.purpose);
      });
    }
    scatter.add_contents(node, markers);
    if (const auto count = put_markers(); count > 0) {
      draft.report([&] {
        return step_at(room.rects, "Room {} gets {} by the contents table", draft.label(room.id),
                       counted(count, "marker"));
      });
    }
  }
}

}  // namespace

Pass contents_pass(const Context& context) {
  const Furnishing& own = context.recipe.furnishing;
  require_valid(own);
  return {Stage::contents,
          [scattering = Scattering{contents_rules(context.params), own, theme_for(own, context.params),
                                   context.recipe.templates}](Draft& draft) {
            if (!scattering.rules.empty() || scattering.theme != nullptr || any_serves_a_purpose(draft))
              scatter_in_rooms(draft, scattering);
            return std::nullopt;
          }};
}

Scatter::Scatter(const Plan& plan, const Params& params, const Scattering& scattering, std::uint64_t seed)
    : plan_(plan),
      scattering_(scattering),
      seed_(Random(seed, "contents", value_or(params, contents_seed_key, 0)).next()),
      passage_(value_or(params, passage_key, 1)),
      graph_(plan),
      interiors_(plan.rooms.size()) {
  const RoomContents contents(plan);
  for (int node = 0; node < graph_.size(); ++node) {
    const Room& room = plan.rooms[node];
    if (graph_.is_room(node) || !room.purpose.empty() || !room.made_from.empty())
      interiors_[node] = contents.interior(node);
  }
  if (!scattering.rules.empty()) away_ = graph_.rooms_away(graph_.start());
  for (const int away : away_) farthest_ = std::max(farthest_, away);
  if (scattering.theme != nullptr) chooser_.emplace(scattering.own, scattering.choices, plan, graph_);
}

const Purpose* Scatter::furnish(int node, std::vector<Marker>& markers) {
  const Room& room = plan_.rooms[node];
  Interior& interior = interiors_[node];
  const Purpose* given = room.purpose.empty() ? nullptr : find_purpose(scattering_.own, room.purpose);
  const Template* original =
      room.made_from.empty() ? nullptr : find_named(scattering_.templates, room.made_from);
  const Template* made = room.keeps_purpose ? nullptr : original;
  const Purpose* served = made != nullptr ? purpose_served(scattering_.own, *made) : nullptr;
  if ((made != nullptr && has_furniture(*made)) || shows_art(plan_, room, original)) return served;
  if (served != nullptr) given = served;
  const bool chooses =
      chooser_ && given == nullptr && room.purpose.empty() && !room.keeps_purpose &&
      room.kind == RoomKind::room &&
      (made != nullptr || room.made_from.empty() || std::ranges::all_of(interior.fixtures, &Fixture::goal));
  if ((given == nullptr && !chooses) || !can_be_furnished(interior.floor)) return nullptr;
  Floorspace space(interior, passage_);
  const std::uint64_t seed = Random(seed_, purpose_rule, room.id).next();
  const Purpose* chosen = chooses ? chooser_->furnish_as_suits(node, space, seed) : nullptr;
  // The pieces refer to this copy's names.
  const Purpose followed = given != nullptr ? without_present_centrepieces(*given, plan_, room) : Purpose();
  follow_rules(space, followed, seed, Shortfall::goes_on);
  const std::size_t first = markers.size();
  add_furniture(space, markers);
  for (std::size_t i = first; !scattering_.rules.empty() && i < markers.size(); ++i)
    add_fixtures(interior.fixtures, markers[i]);
  return served != nullptr ? served : chosen;
}

int Scatter::count_for(const ContentsRule& rule, int node, Random& random) const {
  const Room& room = plan_.rooms[node];
  // In 256ths, so that a fraction of a marker is a chance of one.
  const std::int64_t more = std::int64_t{256} * (rule.far - rule.near);
  std::int64_t share = 256 * rule.near + (room.intensity ? more * *room.intensity / 100
                                                         : more * std::max(0, away_[node]) / farthest_);
  if (rule.area > 0) share = share * area(room.rects) / rule.area;
  return static_cast<int>(std::min<std::int64_t>((share + random.below(256)) / 256, most_markers));
}

void Scatter::add_contents(int node, std::vector<Marker>& markers) const {
  const Room& room = plan_.rooms[node];
  if (room.kind != RoomKind::room) return;
  std::optional<RoomSpace> space;
  for (const ContentsRule& rule : scattering_.rules) {
    if (!rule.applies_to(room.role) || (rule.dead_end && !graph_.dead_end(node))) continue;
    Random random(seed_, rule.name, room.id);
    const int count = count_for(rule, node, random);
    if (count == 0) continue;
    if (!space) space.emplace(interiors_[node], passage_);
    space->put({.kind = rule.kind, .blocks = rule.blocks, .rule = rule.name}, count, random, markers);
  }
}

}  // namespace warren
