#include "core/analyze/problems.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/analyze/numbers.hpp"
#include "core/analyze/own_size.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/contents.hpp"
#include "core/model/plan.hpp"
#include "core/model/rules.hpp"
#include "core/params/values.hpp"
#include "core/templates/templates.hpp"

namespace warren {
namespace {

/// The template that would fit a room, as the end of a sentence.
std::string lacking(const Layout& layout, const Room& room, unsigned door_sides) {
  const std::string rooms = room.role.empty() ? "rooms with no role" : fmt::format("the role {}", room.role);
  const auto& templates = layout.recipe->templates;
  const bool served = std::ranges::any_of(templates, [&](const Template& each) {
    return serves(each, room.role) || (!room.node.empty() && serves(each, ""));
  });
  if (!room.node.empty() && served)
    return "a template that has uses left, and whose spots suit the neighbours and pins, for " + rooms;
  if (!layout.lattice)
    return served ? "a smaller template, or one with more door spots or uses left, for " + rooms
                  : "a template for " + rooms;
  const Rect box = bounds(room.rects);
  std::vector<std::string> sides;
  for (std::size_t side = 0; served && side < 4; ++side) {
    if ((door_sides >> side & 1U) != 0) sides.emplace_back(direction_names[side]);
  }
  return fmt::format("a template of {}×{} for {}{}", box.w, box.h, rooms,
                     sides.empty() ? "" : ", with door spots to the " + joined(sides));
}

/// How many doors a template's spots have space for, with a wall between them.
int most_doors(const Template& drawn, int width) {
  const Stamp stamp = stamps_of(drawn)[0];
  std::vector<Doorway> spots = stamp.spots;
  std::ranges::sort(spots, {}, [](Doorway spot) { return std::pair(spot.at.y, spot.at.x); });
  std::vector<Doorway> doors;
  for (const Doorway spot : spots) {
    if (std::ranges::none_of(doors, [&](Doorway door) {
          return door.side == spot.side && manhattan(door.at, spot.at) <= width;
        }))
      doors.push_back(spot);
  }
  return static_cast<int>(doors.size());
}

/// Names each plain room of a flow that too few door spots keep from a template. Returns the other plain
/// ones.
std::vector<Id> check_nodes(const Layout& layout, Problems& problems) {
  const Recipe& recipe = *layout.recipe;
  const bool painted = std::ranges::any_of(
      recipe.templates, [](const Template& each) { return static_cast<bool>(each.painting); });
  std::vector<Id> others;
  for (const Room& room : layout.rooms) {
    if (room.kind != RoomKind::room || !room.made_from.empty() || room.pinned || room.node.empty()) continue;
    const int place = place_with(recipe.flow.nodes, room.node, &FlowNode::id);
    const FlowNode node = place >= 0 ? recipe.flow.nodes[place] : FlowNode{room.node};
    if (is_plain_for_its_size(node, painted)) continue;
    int most = 0;
    for (const Template& each : recipe.templates) {
      if (serves(each, room.role) || serves(each, ""))
        most = std::max(most, most_doors(each, passage_width(layout)));
    }
    const auto doors = std::ranges::count_if(layout.doors, [&](const Door& door) {
      return touches(door, room.id) && door.flight == Flight::none;
    });
    if (most == 0 || doors <= most) {
      others.push_back(room.id);
      continue;
    }
    add_warning(problems, "template_lacking", {{room.id}},
                "Room {}, the node {}, stays plain: it needs {} doors, and no template for it has spots for "
                "more than {}.",
                RoomNumbers(layout)[room.id],
                in_quotes(node.details.name.empty() ? node.id : node.details.name), doors, most);
  }
  return others;
}

void check_templates(const Layout& layout, Problems& problems) {
  const int width = passage_width(layout);
  for (const Template& each : layout.recipe->templates) {
    const Stamp stamp = stamps_of(each)[0];
    if (const Template* built_in = find_named(built_in_templates(), each.name);
        (built_in == nullptr || *built_in != each) &&
        widened({stamp.floor, fixtures_of(stamp.markers)}, stamp.spots, width).empty()) {
      add_warning(problems, "template_too_narrow", {},
                  "The template {} is not used: none of its door spots has a way {} tiles wide.",
                  in_quotes(each.name), width);
    }
    if (WalkableFloor(interior_of(stamp)).unblocked()) continue;
    add_warning(problems, "template_blocked", {},
                "The template {} is not used: a door spot or a chest in it cannot be walked to.",
                in_quotes(each.name));
  }
  std::map<Id, unsigned> door_sides;
  for (const Door& door : layout.doors) {
    for (const Id id : door.rooms) {
      const Room* room = find_item(layout.rooms, id);
      for (std::size_t side = 0; room != nullptr && side < 4; ++side) {
        if (contains(room->rects, door.at - directions[side])) door_sides[id] |= 1U << side;
      }
    }
  }
  const std::vector<Id> of_nodes = check_nodes(layout, problems);
  std::map<std::string, std::vector<Id>> plain;
  for (const Room& room : layout.rooms) {
    if (room.kind == RoomKind::room && room.made_from.empty() && !room.pinned &&
        (room.node.empty() || std::ranges::binary_search(of_nodes, room.id)))
      plain[lacking(layout, room, door_sides[room.id])].push_back(room.id);
  }
  for (auto& [need, rooms] : plain) {
    const std::string which = rooms.size() == 1 ? fmt::format("Room {} stays", RoomNumbers(layout)[rooms[0]])
                                                : fmt::format("{} rooms stay", rooms.size());
    add_warning(problems, "template_lacking", {std::move(rooms)}, "{} plain, for lack of {}.", which, need);
  }
}

void check_art(const Layout& layout, Problems& problems) {
  for (const Room& room : layout.rooms) {
    const Template* original = find_named(layout.recipe->templates, room.made_from);
    if (original == nullptr || !original->painting || stamp_under(layout, room, *original)) continue;
    add_warning(problems, "art_lost", {{room.id}},
                "{} shows no art, since its floor is no longer that of {}.",
                capitalized(mention(layout, room.id)), in_quotes(original->name));
  }
}

void check_roles(const Layout& layout, std::vector<std::string> other_words, Problems& problems) {
  other_words.insert(other_words.end(), {std::string(role::miniboss), "hub", "plain"});
  std::optional<std::vector<std::string>> given;
  const auto check = [&](std::string_view role, const std::string& outcome) {
    if (!given) given = roles_given(layout);
    if (std::ranges::any_of(*given, [&](const std::string& each) { return same_word(each, role); })) return;
    const bool known = has_item(role::built_in, role) || given->empty();
    add_warning(problems, "role_not_given", {}, "{}, because no rule, card or room has the role {}. {}",
                outcome, in_quotes(role),
                known ? "Add a room rule for that role." : suggestion(role, *given));
  };
  for (const ContentsRule& rule : contents_rules(layout.recipe->params)) {
    if (!rule.role().empty())
      check(rule.role(), fmt::format("No {} was scattered in {} rooms", rule.kind, rule.role()));
  }
  // A library has templates for the built-in roles whether or not one recipe uses them all.
  for (const Template& each : layout.recipe->templates) {
    for (const std::string& role : each.roles) {
      if (!has_item(role::built_in, role) && !has_item(other_words, role))
        check(role, fmt::format("The template {} furnishes no {} room", in_quotes(each.name), role));
    }
  }
}

}  // namespace

std::vector<std::string> roles_given(const Layout& layout) {
  std::set<std::string> roles;
  for (const Room& room : layout.rooms) roles.insert(room.role);
  for (const Rule& rule : rules_of(layout.recipe->params)) {
    if (rule.count > 0 && rule.chance.millionths > 0) roles.insert(rule.role);
  }
  for (const auto& [key, value] : layout.recipe->params) {
    if (split_key(key).column == "role" && value != Value("none")) roles.insert(value_text(value));
  }
  for (const FlowNode& node : layout.recipe->flow.nodes) roles.insert(node.role);
  for (const Flow& pattern : layout.recipe->flow.patterns) {
    for (const FlowNode& node : pattern.nodes) roles.insert(node.role);
  }
  // A mission's patterns give these on some seeds.
  if (layout.recipe->generator == "mission")
    roles.insert({std::string(role::treasure), std::string(role::secret), std::string(role::miniboss)});
  roles.erase("");
  return {roles.begin(), roles.end()};
}

std::vector<Problem> furnishing_problems(const Layout& layout, const std::vector<std::string>& purposes) {
  std::vector<Problem> problems;
  if (!layout.recipe->templates.empty()) check_templates(layout, problems);
  check_art(layout, problems);
  check_roles(layout, purposes, problems);
  return problems;
}

}  // namespace warren
