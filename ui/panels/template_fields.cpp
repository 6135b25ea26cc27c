#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/edit/furnishing.hpp"
#include "core/furnish/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/rules.hpp"
#include "core/params/values.hpp"
#include "core/templates/templates.hpp"
#include "ui/kit/param_widgets.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

void role_switches(const Session& level, Template& changed) {
  std::set<std::string> own(changed.roles.begin(), changed.roles.end());
  for (const Room& room : level.layout().rooms) own.insert(room.role);
  own.emplace(role::miniboss);
  for (const FlowNode& node :
       level.recipe() != nullptr ? level.recipe()->flow.nodes : std::vector<FlowNode>())
    own.insert(node.role);
  if (!changed.roles.empty()) own.emplace(plain_rooms);
  own.erase("");
  const std::vector<std::string> roles = roles_on_offer(std::move(own), level.recipe());
  label(changed.roles.empty() ? "Serves rooms with no role" : "Serves these roles and purposes", theme().dim);
  for (const std::string& role : roles) {
    if (&role != roles.data()) flow(button_width(capitalized(role)));
    if (!button(capitalized(role), serves(changed, role) ? Look::chosen : Look::plain, 0, "serves " + role))
      continue;
    if (std::erase(changed.roles, role) == 0) changed.roles.push_back(role);
  }
  const auto serve = [&](const std::string& word) {
    if (!word.empty() && !serves(changed, word)) changed.roles.push_back(word);
  };
  const float half = std::floor((space_left() - px(4)) / 2);
  const std::vector<std::string> purposes =
      transformed(all_purposes(furnishing_of(level.project())), &Purpose::name);
  if (const auto chosen = dropdown("served purpose", "A purpose", texts_of(purposes, capitalized), half))
    serve(purposes[*chosen]);
  tooltip("A purpose", "Rooms with no role can then take the template, and get that purpose.");
  ImGui::SameLine(0, px(4));
  if (const auto typed = entry_field("served role", "", half, "Another role")) serve(canonical_role(*typed));
}

}  // namespace

void spot_rule_fields(const Room& drawn, Point by, std::vector<SpotRule>& rules) {
  if (drawn.spots.empty() || !section("Door spots", rules.empty() ? "" : "have rules", !rules.empty()))
    return;
  // Spots that lie side by side are one opening, and have one rule.
  std::vector<Shape> openings = pieces(transformed(drawn.spots, tile_rect));
  const auto side = [&](const Shape& opening) {
    return side_of(drawn.rects, corner(opening[0])).value_or(0);
  };
  std::ranges::stable_sort(openings, {}, side);
  for (std::size_t place = 0; place < openings.size(); ++place) {
    const Rect tiles = bounds(openings[place]);
    const int known = place_with(rules, corner(openings[place][0]) + by, &SpotRule::at);
    const SpotRule had = known >= 0 ? rules[known] : SpotRule{};
    SpotRule rule = had;
    const std::string name = fmt::format("spot {}", place + 1);
    label(fmt::format("{} wall, at {}, {}", capitalized(std::string(direction_names[side(openings[place])])),
                      tiles.x, tiles.y),
          theme().dim, Font::small);
    choose_segment(name + " way", {"Any", "In", "Out"}, rule.way, px(132));
    tooltip("Way", "Whether a player who comes from the start enters or leaves the room here.");
    ImGui::SameLine(0, px(4));
    if (const auto typed = entry_field(name + " type", rule.type, space_left(), "Type"))
      rule.type = trimmed(*typed);
    tooltip("Type",
            "In a flow or a mission, a spot with a type joins only a spot of that type. Other generators "
            "leave it unused.");
    if (rule == had) continue;
    std::erase_if(rules, [&](const SpotRule& old) { return contains(openings[place], old.at - by); });
    for (const Point spot : drawn.spots) {
      if (contains(openings[place], spot) && (rule.way != SpotWay::any || !rule.type.empty()))
        rules.push_back({spot + by, rule.way, rule.type});
    }
  }
}

bool template_fields(const Session& level, Template& changed) {
  const Template before = changed;
  role_switches(level, changed);
  number_setting("weight", "Weight", "How often it is chosen, compared with others. 0 is never.",
                 template_weights, 40, 10, changed.weight);
  number_setting("difficulty", "Difficulty", "1 is likeliest near the start, and 5 farthest from it.",
                 template_difficulties, 0, 1, changed.difficulty);
  number_setting("most", "Most per level", "0 is no limit.", {0, 1000}, 10, 0, changed.most);
  checkbox("May be turned", changed.turns);
  ImGui::SameLine(0, px(12));
  checkbox("Mirrored", changed.mirrors);
  return changed != before;
}

}  // namespace warren::ui
