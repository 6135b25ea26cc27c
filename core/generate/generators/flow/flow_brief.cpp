#include "core/generate/generators/flow/flow_brief.hpp"

#include <algorithm>
#include <tuple>

#include "core/base/disjoint_sets.hpp"
#include "core/base/lists.hpp"
#include "core/generate/generators/flow/flow_layout.hpp"
#include "core/generate/passes/role_sizes.hpp"
#include "core/geometry/shape.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

using packing::Form;
using packing::Part;

/// Doors go only in the walls of the box around a floor.
template <class Allows>
std::vector<packing::Slot> slots_of(const Shape& floor, int width, Allows allows) {
  const Rect box = bounds(floor);
  std::vector<packing::Slot> slots;
  for (int side = 0; side < 4; ++side) {
    for (int offset = 0; offset + width <= (side % 2 == 0 ? box.w : box.h); ++offset) {
      const Rect door = wall_span(corner(ahead(box, side)) + along_wall(side) * offset, side, width);
      if (all_tiles(ahead(door, opposite(side), width), [&](Point p) { return contains(floor, p); }) &&
          allows(door, side))
        slots.push_back({side, offset});
    }
  }
  return slots;
}

class Briefer {
 public:
  Briefer(Draft& draft, const Flow& whole, const Unfolded& flow, bool plain)
      : draft_(draft),
        whole_(whole),
        flow_(flow),
        plain_(plain),
        width_(draft.passage()),
        doors_(flow.nodes.size()) {
    brief_.width = width_;
    for (const auto& [a, b] : flow.ends) {
      ++doors_[a];
      ++doors_[b];
    }
  }

  FlowBrief run() {
    const Plan& kept = draft_.pins();
    for (int node = 0; node < std::ssize(flow_.nodes); ++node) {
      const Room* room = kept_room_of(node);
      brief_.kept.push_back(room == nullptr ? 0 : room->id);
      brief_.parts.push_back(room == nullptr ? Part{} : pinned_part(*room));
    }
    brief_.templates = choose_templates(draft_, whole_, flow_, brief_.kept, plain_);
    const std::vector<int> ranks = ranks_of(flow_);
    for (int node = 0; node < std::ssize(flow_.nodes); ++node) {
      if (brief_.kept[node] == 0) brief_.parts[node] = new_part(node);
      brief_.parts[node].rank = ranks[node];
    }
    for (int node = 0; node < std::ssize(flow_.nodes); ++node) {
      if (has_hall(flow_.nodes[node]) && brief_.parts[node].forms.empty()) size_hall(brief_.parts[node]);
    }
    // This is the start in any usual flow, and unlike the start it does not change with a role.
    if (!draft_.keeps_rooms()) brief_.entrance = 0;
    add_links();
    brief_.obstacles = kept.no_build;
    for (const Room& room : kept.rooms) {
      if (!has_item(brief_.kept, room.id)) append_all(brief_.obstacles, room.rects);
    }
    for (const Door& door : kept.doors) {
      if (door.rooms[1] == 0) brief_.obstacles.push_back(ahead(door_tiles(kept, door), side_of(kept, door)));
    }
    brief_.centre = middle(floor_bounds(kept));
    return std::move(brief_);
  }

 private:
  /// The rooms of a drawn flow name their nodes. A flow that was grown for this seed names its kept rooms.
  [[nodiscard]] const Room* kept_room_of(int node) const {
    if (draft_.context().generator.has_drawn_flow) return room_of_node(draft_.pins(), flow_, node);
    return first_where(draft_.pins().rooms,
                       [&](const Room& room) { return node_id_for_kept(room.id) == flow_.nodes[node].id; });
  }

  Part pinned_part(const Room& room) {
    const Rect box = bounds(room.rects);
    const bool roomy = std::min(box.w, box.h) >= width_ + 2 && draft_.doorways(room.id) == nullptr;
    const auto allows = [&](Rect door, int side) {
      const Rect walled = with_side_walls(door, side);
      return draft_.takes_door(room.id, door) && draft_.tiles().vacant(walled) &&
             (!roomy || ahead(box, side).contains(walled));
    };
    std::vector<packing::Slot> slots = slots_of(room.rects, width_, allows);
    const Template* original = find_named(draft_.context().recipe.templates, room.made_from);
    if (const auto stamp = original != nullptr && !original->spot_rules.empty()
                               ? stamp_under(draft_.pins(), room, *original)
                               : std::nullopt) {
      for (packing::Slot& slot : slots) {
        const SpotWay way =
            rule_at(*stamp, corner(ahead(box, slot.side)) + along_wall(slot.side) * slot.offset).way;
        slot = {slot.side, slot.offset, way != SpotWay::out, way != SpotWay::in};
      }
    }
    return {
        .wish = {box.w, box.h}, .forms = {Form({box.w, box.h}, std::move(slots))}, .pinned_at = corner(box)};
  }

  Part new_part(int place) {
    const FlowNode& node = flow_.nodes[place];
    Random random = draft_.stream("size of " + node.id + '/' + std::to_string(flow_.places[place]));
    const bool junction = node.kind == RoomKind::corridor;
    Part part{.margin = junction ? 0 : 1};
    const auto side = [&](Range own, std::string_view key, Range& allowed) {
      const Range asked = own != Range{} ? own
                          : junction     ? Range{width_, width_ + 4}
                                         : value_of<Range>(draft_.params(), key);
      if (asked.max < width_ + 2) part.margin = 0;
      allowed.min = std::max({asked.min, width_ + 2 * part.margin,
                              node.shape != RoomShape::plain && own == Range{} && !junction ? 7 : 0});
      allowed.max = std::max(asked.max, allowed.min);
      const int spread = allowed.max - allowed.min;
      int wish = random.within({allowed.min + spread / 5, allowed.max - spread / 4});
      // A door fits the middle of a wall only if both are odd, or both even.
      if ((wish + width_) % 2 != 0 && spread > 0)
        wish += wish > allowed.min && (wish == allowed.max || random.below(2) == 0) ? -1 : 1;
      // A room with many doors needs long walls, for the rooms behind them.
      const int least = value_of<Range>(draft_.params(), key).min + width_ + 1;
      const int needed = doors_[place] > 4 ? (doors_[place] * least + 3) / 4 + 1 : 0;
      if (own == Range{}) allowed.max = std::max(allowed.max, 2 * needed);
      return std::max(wish, std::min(needed, allowed.max));
    };
    part.wish.x = side(node.width, "room_width", part.w);
    part.wish.y = side(node.height, "room_height", part.h);
    part.forms = std::move(brief_.templates[place].forms);
    if (!part.forms.empty()) part.wish = part.forms[0].size;
    return part;
  }

  /// Makes a part larger than any other can become, unless that other is meant to be huge.
  void size_hall(Part& hall) const {
    const int usual = value_of<Range>(draft_.params(), "room_width").max *
                      value_of<Range>(draft_.params(), "room_height").max;
    // A nudge lays out only a part of the flow.
    int largest = draft_.in_hand() != nullptr ? usual : 0;
    for (int node = 0; node < std::ssize(flow_.nodes); ++node) {
      const Part& other = brief_.parts[node];
      const int most = !other.forms.empty() ? other.wish.x * other.wish.y
                                            : std::min(other.w.max, other.wish.x + 4) *
                                                  std::min(other.h.max, other.wish.y + 4);
      if (!has_hall(flow_.nodes[node]) && most <= 2 * usual) largest = std::max(largest, most);
    }
    const int least = hall_area(largest);
    Point size{std::max(hall.w.min, hall.h.min), 0};
    while (size.x * (size.x + 2) < least) ++size.x;
    size.y = std::max(size.x, (least + size.x - 1) / size.x);
    if (hall.wish.x > hall.wish.y) std::swap(size.x, size.y);
    hall.w = {size.x, std::max(hall.w.max, size.x + 2)};
    hall.h = {size.y, std::max(hall.h.max, size.y + 2)};
    hall.wish = {std::max(hall.wish.x, size.x), std::max(hall.wish.y, size.y)};
  }

  void add_links() {
    Random random = draft_.stream("corridors");
    DisjointSets joined(flow_.nodes.size());
    for (std::size_t edge = 0; edge < flow_.edges.size(); ++edge) {
      const auto [a, b] = packing::Edge(std::minmax(flow_.ends[edge].first, flow_.ends[edge].second));
      const Passage passage = flow_.edges[edge].passage;
      const bool pins = brief_.kept[a] != 0 && brief_.kept[b] != 0;
      const bool laid = pins && !doors_between(draft_.pins(), brief_.kept[a], brief_.kept[b]).empty();
      const bool wished =
          random.below(Chance::certain) < value_of<Chance>(draft_.params(), "corridors").millionths && !pins;
      brief_.links_of_edges.push_back(laid ? -1 : static_cast<int>(brief_.links.size()));
      if (flow_.edges[edge].kind == DoorKind::exit && !laid) {
        add_stairs(a, b);
        add_stairs(b, a);
      } else if (flow_.edges[edge].kind != DoorKind::exit) {
        const bool corridor = !laid && (passage == Passage::corridor || (passage == Passage::any && wished));
        brief_.links.push_back({a, b,
                                corridor ? value_of<Range>(draft_.params(), "corridor_length") : Range{},
                                laid || passage == Passage::door, laid});
        joined.join(a, b);
      }
    }
    // What only stairs lead to lies against the room that they begin in.
    for (std::size_t edge = 0; edge < flow_.ends.size(); ++edge) {
      auto [a, b] = flow_.ends[edge];
      const bool pins = brief_.kept[a] != 0 && brief_.kept[b] != 0;
      if (!joined.join(a, b)) continue;
      // A template has no spot to spare for that, so the earth behind the two flights meets instead.
      if (const int link = brief_.links_of_edges[edge];
          brief_.templates[a].stamps != nullptr || brief_.templates[b].stamps != nullptr)
        std::tie(a, b) = std::pair(brief_.links[link].b, brief_.links[link + 1].b);
      brief_.links.push_back({a, b, {}, pins, pins});
    }
  }

  /// `far` is the node at their other end.
  void add_stairs(int node, int far) {
    brief_.links.push_back({node, static_cast<int>(brief_.parts.size()), {}, true});
    brief_.parts.push_back({.w = {width_, width_},
                            .h = {width_, width_},
                            .wish = {width_, width_},
                            .rank = brief_.parts[far].rank});
  }

  Draft& draft_;
  const Flow& whole_;
  const Unfolded& flow_;
  bool plain_;
  int width_;
  std::vector<int> doors_;
  FlowBrief brief_;
};

}  // namespace

FlowBrief brief_for(Draft& draft, const Flow& whole, const Unfolded& flow, bool plain) {
  return Briefer(draft, whole, flow, plain).run();
}

}  // namespace warren
