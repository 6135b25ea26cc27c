#include "tests/support/nudging.hpp"

#include <algorithm>
#include <sstream>

#include "core/base/lists.hpp"
#include "core/edit/flows.hpp"
#include "core/floors/remake.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/check.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

/// Takes the first side on which an edit is not refused, and leaves the level whole.
template <class Change>
void edit_toward_some_side(Layout& layout, Change change) {
  for (const Point step : directions) {
    try {
      Layout edited = change(step).layout;
      if (has_item(find_problems(edited), Severity::error, &Problem::severity)) continue;
      layout = std::move(edited);
      return;
    } catch (const Error&) {
      continue;
    }
  }
}

}  // namespace

Layout with_two_edited_rooms(std::string_view words, std::uint64_t seed, bool reshaped) {
  Layout layout = generate(recipe(words, seed));
  for (const Id room : some_rooms(layout, 2, seed)) {
    layout = set_details(layout, {{room}}, {.name = "Hall " + std::to_string(room)}).layout;
    if (!reshaped) continue;
    edit_toward_some_side(layout, [&](Point step) {
      const Rect box = bounds(find_item(layout.rooms, room)->rects);
      return resize_room(layout, room, intersection(box, shifted(box, step)));
    });
    edit_toward_some_side(layout, [&](Point step) { return move_items(layout, {{room}}, step); });
  }
  return layout;
}

Recipe with_settings(const Layout& layout, std::string_view settings) {
  Recipe changed = *layout.recipe;
  std::istringstream words{std::string(settings)};
  for (std::string word; words >> word;) {
    if (word == "leaf") {
      const auto parent = static_cast<int>(changed.seed.number() % changed.flow.nodes.size());
      connect_nodes(changed.flow, parent, add_node(changed.flow, {}));
    } else {
      set_param(changed, word.substr(0, word.find('=')), word.substr(word.find('=') + 1));
    }
  }
  return changed;
}

Layout after_setting(const Layout& layout, std::string_view settings) {
  return remade(layout, with_settings(layout, settings));
}

const std::vector<SmallChange>& small_changes() {
  static const std::vector<SmallChange> all{{"digger", "rooms=17"},
                                            {"digger", "rooms=15"},
                                            {"digger", "loops=4"},
                                            {"digger", "loops=2"},
                                            {"digger", "locks=1"},
                                            {"digger", "rules.boss.min_distance=3"},
                                            {"digger", "rules.treasure.count=2"},
                                            {"cave", "rooms=13"},
                                            {"cave", "rooms=11"},
                                            {"cave", "loops=3"},
                                            {"cave", "loops=1"},
                                            {"cave", "locks=1"},
                                            {"cave", "rules.boss.min_distance=3"},
                                            {"walk", "rooms=15"},
                                            {"walk", "rooms=13"},
                                            {"walk", "locks=1"},
                                            {"walk", "rules.boss.min_distance=3"},
                                            {"floorplan", "rooms=14"},
                                            {"floorplan", "rooms=12"},
                                            {"floorplan", "locks=1"},
                                            {"floorplan", "rules.shop.count=2"},
                                            {"deck target_rooms=20", "target_rooms=21"},
                                            {"deck target_rooms=20", "target_rooms=19"},
                                            {"deck", "locks=1"},
                                            {"deck", "rules.boss.min_distance=3"},
                                            {"flow", "leaf"},
                                            {"flow wings", "leaf"},
                                            {"flow rings", "leaf"},
                                            {"flow gauntlet", "leaf"},
                                            {"flow furnished", "leaf"}};
  return all;
}

void KeptRooms::add(const Plan& before, const Plan& after) {
  for (const Room& room : before.rooms) {
    if (room.kind != RoomKind::room || room.pinned) continue;
    ++all;
    kept += static_cast<int>(std::ranges::count_if(after.rooms, [&](const Room& other) {
      return other.rects == room.rects && other.number == room.number;
    }));
  }
}

}  // namespace warren::test
