// Packing finds the places, and this file turns them into rooms, doors and steps.
#include "core/generate/generators/flow/flow_layout.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/generate/generators/flow/flow_brief.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/rules.hpp"
#include "core/packing/arrange.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

using packing::Watcher;

/// Each attempt holds many tries of its own. The last attempt gives templates only to nodes that name them.
constexpr int flow_attempts = 3;

class FlowBuilder {
 public:
  FlowBuilder(Draft& draft, const Flow& whole)
      : draft_(draft),
        flow_(draft.in_hand() != nullptr ? *draft.in_hand()->flow
                                         : unfold(whole, draft.seed(), draft.context().recipe.keep,
                                                  draft.context().recipe.place.mark)),
        brief_(brief_for(draft, whole, flow_,
                         draft.attempt() == draft.context().attempts && draft.attempt() > 1)),
        ids_(brief_.kept) {
    for (Id& id : ids_) id = id != 0 ? id : draft.new_room_id();
  }

  std::optional<Setback> run() {
    for (std::size_t node = 0; node < ids_.size(); ++node) {
      if (flow_.nodes[node].templates.empty() || brief_.kept[node] != 0 ||
          brief_.templates[node].stamps != nullptr)
        continue;
      return Setback{Cause::template_does_not_fit,
                     fmt::format("no template of the node {} had enough door spots that can be used",
                                 in_quotes(node_title(flow_.nodes[node])))};
    }
    Random random = draft_.stream("grow");
    if (draft_.in_hand() != nullptr) {
      // A nudge would rather dig a corridor than move a room, and has other things to try if that fails.
      brief_.tries = 6;
      brief_.spare_corridor = 12;
    }
    // The next attempt brings another flow, which may suit the pins better.
    if (!draft_.context().generator.has_drawn_flow && draft_.keeps_rooms())
      brief_.tries = 1 + draft_.attempt();
    Watcher watcher{.check = [this] { draft_.check_progress(); }};
    if (draft_.recording())
      watcher.see = [this](Watcher::Event event, const Shape& floors, int part) {
        show(event, floors, part);
      };
    std::optional<packing::Arrangement> found = pack(random, watcher);
    const bool is_last_flow =
        draft_.context().generator.has_drawn_flow || draft_.attempt() == draft_.context().attempts;
    const bool stacked = !found && is_last_flow && unconstrained();
    if (stacked) found = packing::stack_up(brief_);
    if (!found) {
      draft_.add_effort(100'000);
      return Setback{
          Cause::growth_stopped,
          "the flow's rooms did not fit together with its pins, templates and edges that insist on a door"};
    }
    place(found->floors);
    for (std::size_t node = 0; node < ids_.size(); ++node) {
      const ChosenTemplate& own = brief_.templates[node];
      const int form = found->forms[node];
      if (own.stamps != nullptr)
        draft_.stamp(ids_[node], (*own.stamps)[form], corner(found->floors[node]) - corner(own.boxes[form]));
    }
    draft_.report([&] {
      return Step{.text = stacked ? "No compact layout was found, so the rooms are stretched until all fit"
                                  : "The level is pressed together, and its rooms fill the gaps"};
    });
    for (std::size_t edge = 0; edge < flow_.edges.size(); ++edge) connect(edge, *found);
    give_roles();
    return std::nullopt;
  }

 private:
  /// Rooms that can stretch are best pressed together, and rooms of fixed forms are best assembled. Forms
  /// that take doors nearly anywhere can be pressed together too, if the flow is not too tight.
  std::optional<packing::Arrangement> pack(Random& random, const Watcher& watcher) {
    constexpr std::ptrdiff_t many_slots = 12;
    std::ptrdiff_t fixed = 0;
    std::ptrdiff_t slots = 0;
    for (std::size_t node = 0; node < ids_.size(); ++node) {
      if (brief_.templates[node].stamps == nullptr) continue;
      ++fixed;
      slots += std::ssize(brief_.parts[node].forms[0].slots);
    }
    const bool mostly_fixed = 3 * fixed > std::ssize(ids_);
    std::optional<packing::Arrangement> found;
    brief_.hasty = mostly_fixed;
    if (!mostly_fixed || slots >= many_slots * fixed) found = packing::arrange(brief_, random, watcher);
    if (!found && fixed > 0) found = packing::assemble(brief_, random, watcher);
    brief_.hasty = false;
    return found || !mostly_fixed ? found : packing::arrange(brief_, random, watcher);
  }

  /// Where packing has put a door of a node, or the spot of its template that lies behind that.
  [[nodiscard]] Rect door_of(int node, Rect packed, const packing::Arrangement& found) const {
    if (brief_.templates[node].stamps == nullptr) return packed;
    return door_in_floor(find_item(draft_.plan().rooms, ids_[node])->rects, found.floors[node], packed);
  }

  /// A link's way, with the leads from its templates' spots.
  [[nodiscard]] packing::Way whole_way(int link, const packing::Arrangement& found) const {
    const packing::Way& packed = found.ways[link];
    const packing::Way doors{door_of(brief_.links[link].a, packed.first_door, found),
                             door_of(brief_.links[link].b, packed.last_door, found)};
    if (doors.first_door == packed.first_door && doors.last_door == packed.last_door) return packed;
    Shape floor = packed.floor;
    floor.insert(floor.end(), {enclosing(doors.first_door, packed.first_door),
                               enclosing(doors.last_door, packed.last_door)});
    return {doors.first_door, doors.last_door, subtracted(floor, {doors.first_door, doors.last_door})};
  }

  [[nodiscard]] bool unconstrained() const {
    const auto insists = [](const FlowEdge& edge) { return edge.passage == Passage::door; };
    return std::ranges::all_of(brief_.parts, [](const packing::Part& part) { return part.forms.empty(); }) &&
           std::ranges::none_of(flow_.edges, insists);
  }

  /// A flow that was taken from a map has the rooms' numbers as ids, and notes may cite them.
  [[nodiscard]] int number_of(std::size_t node) const {
    const auto number = parse_whole(flow_.nodes[node].id).value_or(0);
    const bool usable = number >= 1 && number <= limits::flow_rooms &&
                        flow_.nodes[node].kind == RoomKind::room && flow_.places[node] == 0 &&
                        !has_item(draft_.pins().rooms, number, &Room::number);
    return usable ? static_cast<int>(number) : 0;
  }

  void place(const Shape& floors) {
    for (std::size_t node = 0; node < ids_.size(); ++node) {
      const Room* old = find_item(draft_.plan().rooms, ids_[node]);
      if (brief_.kept[node] != 0 || floors[node].empty() || (old != nullptr && old->rects[0] == floors[node]))
        continue;
      const FlowNode& own = flow_.nodes[node];
      draft_.put(Room{.id = ids_[node],
                      .kind = own.kind,
                      .rects = {floors[node]},
                      .number = number_of(node),
                      .node = own.id,
                      .node_place = flow_.places[node],
                      .shape = own.shape});
    }
  }

  /// A large flow takes rooms back when a branch has no space left.
  void remove_taken_back(const Shape& floors) {
    std::vector<Id> gone;
    for (std::size_t node = 0; node < ids_.size(); ++node) {
      if (floors[node].empty() && brief_.kept[node] == 0 &&
          find_item(draft_.plan().rooms, ids_[node]) != nullptr)
        gone.push_back(ids_[node]);
    }
    if (!gone.empty()) draft_.remove_rooms(gone);
  }

  void show(Watcher::Event event, const Shape& floors, int part) {
    using enum Watcher::Event;
    if (event == placed || event == assembled || event == sketched || event == closed) {
      if (part >= std::ssize(ids_)) return;
      if (event == placed) remove_taken_back(floors);
      place(floors);
      const char* text = event == sketched
                             ? "The loops are sketched first, and their rooms may still overlap"
                             : "The rooms shift and stretch until each has a wall for every door";
      return draft_.report([&] {
        return part < 0 ? Step{.text = text}
                        : Step{.text = fmt::format(
                                   "A room for {} is added {}", in_quotes(node_title(flow_.nodes[part])),
                                   event == placed ? "to its branch" : "at a door of its neighbour"),
                               .area = {floors[part]}};
      });
    }
    Shape ghosts(floors.begin(), floors.begin() + std::ssize(ids_));
    std::erase(ghosts, Rect{});
    draft_.report_idle([&] {
      return Step{
          StepKind::failure,
          event == loosened    ? "The rooms do not meet like this, so the tightest edge gets some corridor"
          : event == blemished ? "This layout is a long strip, or its start lies badly, so another is tried"
                               : "This try would take too much corridor, and is given up",
          ghosts};
    });
    if (event == loosened) return;
    draft_.remove_rooms(filtered(ids_, [&](Id id) { return !draft_.kept(id); }));
  }

  void connect(std::size_t edge, const packing::Arrangement& found) {
    const int link = brief_.links_of_edges[edge];
    if (link < 0) return;
    const Id a = ids_[std::min(flow_.ends[edge].first, flow_.ends[edge].second)];
    const Id b = ids_[std::max(flow_.ends[edge].first, flow_.ends[edge].second)];
    const bool stairs = flow_.edges[edge].kind == DoorKind::exit;
    const auto stairs_at = [&](int end) {
      return door_of(brief_.links[end].a, found.ways[end].first_door, found);
    };
    const packing::Way way =
        stairs ? packing::Way{stairs_at(link), stairs_at(link + 1)} : whole_way(link, found);
    if (stairs) {
      const Id first = draft_.add_door(DoorKind::exit, way.first_door, a, 0);
      const Id second = draft_.add_door(DoorKind::exit, way.last_door, b, 0);
      for (const Id end : {first, second}) {
        Door door = *find_item(draft_.plan().doors, end);
        door.to.door = first + second - end;
        draft_.put(std::move(door));
      }
    } else if (way.floor.empty()) {
      draft_.add_door(DoorKind::door, way.first_door, a, b);
    } else {
      const Id corridor = draft_.add_room(RoomKind::corridor, way.floor);
      // A short corridor's one door is where the edge begins, as its lock would be.
      const DoorKind far = is_short_corridor(way.floor, draft_.passage()) ? DoorKind::open : DoorKind::door;
      const bool from_a = ids_[flow_.ends[edge].first] == a;
      draft_.add_door(from_a ? DoorKind::door : far, way.first_door, a, corridor);
      draft_.add_door(from_a ? far : DoorKind::door, way.last_door, corridor, b);
    }
    draft_.report([&] {
      return step_at(united(stairs ? Shape{way.last_door} : way.floor, {way.first_door}), "{} {} and {}",
                     stairs              ? "Stairs join"
                     : way.floor.empty() ? "A door joins"
                                         : "A corridor joins",
                     draft_.mention(a), draft_.mention(b));
    });
  }

  void give_roles() {
    draft_.begin(Stage::roles);
    Plan plan = draft_.plan();
    // A kept room may stand for another node than it names, and stays as it is all the same.
    for (const Room& kept : draft_.pins().rooms) {
      const int node = place_with(ids_, kept.id);
      Room& room = *find_item(plan.rooms, kept.id);
      if (node >= 0 || !room.node.empty())
        room.node = node >= 0 ? flow_.nodes[node].id : node_id_for_kept(kept.id);
      room.node_place = node >= 0 ? flow_.places[node] : 0;
    }
    apply_flow(plan, bare(flow_), flow_, draft_.pins(), draft_.passage());
    for (const Room& kept : draft_.pins().rooms)
      put_item(plan.rooms, *find_item(draft_.plan().rooms, kept.id));
    draft_.adopt(plan);
    require_within_limits(plan);
    draft_.report(
        [] { return Step{.text = "The rooms and doors get the flow's roles, names, locks and keys"}; });
  }

  Draft& draft_;
  Unfolded flow_;
  FlowBrief brief_;
  std::vector<Id> ids_;
};

}  // namespace

Passes flow_layout_passes(Context& context, FlowSource source) {
  context.attempts = std::min(context.attempts, flow_attempts);
  context.planned = true;
  const auto build = [source = std::move(source)](Draft& draft) {
    return FlowBuilder(draft, source(draft)).run();
  };
  return {{Stage::grow, build},
          join_pass(),
          {Stage::checks, verify_widths},
          shapes_pass(shape_settings(context.params))};
}

std::vector<Param> flow_layout_params() {
  const auto side = [](const char* key, const char* label, Range initial) {
    return number_param(key, label,
                        "The least and greatest size of a room's floor, unless its node says otherwise. A "
                        "room with five doors or more may be larger, and the boss's hall is.",
                        initial,
                        {.limits = {1, limits::flow_room_side}, .slider_max = 24, .floor_size = true});
  };
  std::vector<Param> params;
  add_group(params, "Rooms",
            {side("room_width", "Room width", {5, 11}), side("room_height", "Room height", {5, 11})});
  add_group(params, "Corridors",
            {chance_param("corridors", "Joined by corridors",
                          "The share of edges that get a corridor even where a door would do.", 0),
             number_param("corridor_length", "Corridor length",
                          "The length of the corridors that are asked for, in tiles.", Range{2, 6},
                          {.limits = {1, limits::flow_room_side}, .slider_max = 24})});
  params = with_shared_params(std::move(params), {});
  // The flow itself says where roles and locks go.
  std::erase_if(params,
                [](const Param& param) { return param.group == "Locks and keys" || param.key == rules_key; });
  return with_shape_params(std::move(params), 65);
}

}  // namespace warren
