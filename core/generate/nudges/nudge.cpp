#include "core/generate/nudges/nudge.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "core/analyze/brief.hpp"
#include "core/analyze/geometry.hpp"
#include "core/analyze/keys.hpp"
#include "core/analyze/level_puzzle.hpp"
#include "core/analyze/numbers.hpp"
#include "core/analyze/rule_tester.hpp"
#include "core/base/lists.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/in_place.hpp"
#include "core/generate/nudges/chapter_text.hpp"
#include "core/generate/nudges/stocking.hpp"
#include "core/generate/passes/flights.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/generate/pins/pins.hpp"
#include "core/generate/pins/trails.hpp"
#include "core/generate/regenerate.hpp"
#include "core/generate/restock.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/contents.hpp"
#include "core/model/shift.hpp"
#include "core/model/story.hpp"
#include "core/model/things.hpp"
#include "core/solver/solver.hpp"
#include "core/stock/order.hpp"
#include "warren/generate.hpp"

namespace warren {
namespace {

/// A copy about (0,0), with fixed room numbers, the wanted settings and no story.
Layout working_copy(const Layout& layout, const Recipe& wanted) {
  const std::vector<Param>& declared = generator_named(wanted.generator).params;
  require_allowed(declared, wanted.params);
  Layout map = layout;
  map.story = {};
  Params& params = map.recipe->params;
  for (const std::string_view key : differing_keys(layout.recipe->params, wanted.params)) {
    params.erase(std::string(key));
    if (const auto value = wanted.params.find(key); value != wanted.params.end()) params.insert(*value);
  }
  if (!is_complete(declared, params)) complete(declared, params);
  map.recipe->flow = wanted.flow;
  if (map.origin != Point{}) shift(map, map.origin * -1);
  fix_numbers(map);
  return map;
}

/// The ground that the map was given, made as large as the recipe now asks.
Rect ground_in_hand(const Layout& map, Rect asked) {
  if (!map.bounds) return ground_for(asked, inflated(floor_bounds(map), 1), 40);
  const Rect had = *map.bounds;
  const Point more{std::max(0, asked.w - had.w), std::max(0, asked.h - had.h)};
  return {had.x - more.x / 2, had.y - more.y / 2, had.w + more.x, had.h + more.y};
}

/// Whether an earlier nudge made a door or a marker as it is. Ids are used again, so the last change decides.
template <class Item>
bool is_of_a_nudge(const Layout& layout, Id id, std::vector<Item> Plan::* items,
                   std::vector<Id> Difference::* gone) {
  const Item* saved = find_item(layout.*items, id);
  const Item* told = layout.story ? find_item(layout.story->latest.*items, id) : nullptr;
  if (saved == nullptr || told == nullptr || *saved != *told) return false;
  for (const Chapter& chapter : std::views::reverse(layout.story->chapters)) {
    if (std::ranges::binary_search(chapter.undo.*gone, id) || index_of(chapter.undo.put.*items, id) >= 0)
      return !chapter.by_hand();
  }
  return false;
}

/// Whether a map shows any sign that the designer has deleted a room or a door.
bool may_have_deletions(const Layout& layout) {
  if (const Story* story = layout.story.get()) {
    const Difference edits = difference(story->latest, layout);
    if (!edits.rooms_gone.empty() || !edits.doors_gone.empty()) return true;
    for (const Chapter& chapter : story->chapters) {
      const auto is_gone = [&](const Door& door) { return index_of(layout.doors, door.id) < 0; };
      if (chapter.by_hand() && std::ranges::any_of(chapter.undo.put.doors, is_gone)) return true;
    }
  }
  // On a lattice, a generation numbers its doors with no gap.
  const Params& params = layout.recipe->params;
  const int rooms = value_or(params, "rooms", 0) + value_or(params, "secret_rooms", 0) +
                    value_or(params, "target_rooms", 0);
  return count_rooms(layout) < rooms ||
         (params.contains("loops") && RoomGraph(layout).loops() < value_or(params, "loops", 0)) ||
         (layout.lattice && next_id(layout.doors) - 1 != std::ssize(layout.doors));
}

/// The rooms at the ends of a door, or of the corridors that it opens into.
std::vector<Id> rooms_reached(const Plan& plan, const RoomGraph& graph, const Door& door) {
  std::vector<int> nodes{index_of(plan.rooms, door.rooms[0]), index_of(plan.rooms, door.rooms[1])};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (graph.is_room(nodes[i])) continue;
    for (const RoomGraph::Link link : graph.links(nodes[i])) {
      if (!has_item(nodes, link.node)) nodes.push_back(link.node);
    }
  }
  return transformed(nodes, [&](int node) { return plan.rooms[node].id; });
}

/// Furnishes those rooms again in which a wide body can no longer get to every key and chest.
Layout with_ways_to_goals(const Plan& before, Layout map) {
  const int width = passage_width(map);
  if (width == 1) return map;
  const std::vector<Problem> now = goals_out_of_reach(map, width);
  if (now.empty()) return map;
  const std::vector<Problem> had = goals_out_of_reach(before, width);
  std::set<Id> rooms;
  for (const Problem& problem : now) {
    if (has_item(had, problem.at, &Problem::at)) continue;
    for (const Id room : problem.rooms) {
      if (!find_item(map.rooms, room)->keeps_contents) rooms.insert(room);
    }
  }
  return refurnished(std::move(map), {rooms.begin(), rooms.end()});
}

}  // namespace

int count_change(int on_map, int had, int wanted) {
  return wanted >= had ? std::clamp(wanted - on_map, 0, wanted - had)
                       : std::clamp(wanted - on_map, wanted - had, 0);
}

std::optional<Layout> nudged(const Layout& layout, const Recipe& recipe, Progress* progress) {
  Nudge nudge(layout, recipe, progress);
  for (const NudgeWork work : nudge.context().generator.nudges) {
    if (!work(nudge)) return std::nullopt;
  }
  const bool new_brief =
      value_or(nudge.had(), brief_key, std::string()) != nudge.wanted<std::string>(brief_key);
  const std::vector<Condition> brief =
      new_brief ? parse_brief(nudge.wanted<std::string>(brief_key)) : std::vector<Condition>();
  Layout made = std::move(nudge).finish();
  if (!brief.empty() && !SeedSearch(brief).add(figures_of(made, figures_of_play(brief)), false))
    return std::nullopt;
  return made;
}

Nudge::Nudge(const Layout& layout, const Recipe& recipe, Progress* progress)
    : layout_(layout),
      progress_(progress),
      map_(working_copy(layout, recipe)),
      before_(map_),
      furniture_(map_),
      in_hand_{map_, had()},
      context_(context_for(generator_named(map_.recipe->generator), *map_.recipe, map_.recipe->params)),
      old_rules_(table_differs(had(), wanted(), rules_key) ? rules_of(had()) : context_.rules) {
  const std::vector<std::string> own_rules = transformed(context_.rules, &Rule::role);
  context_.in_hand = &in_hand_;
  pass_over_ids_of(before_);
  passes_ = context_.generator.prepare(context_);
  passes_.insert(passes_.end(), {templates_pass(), honour_pass(), within_reach_pass(),
                                 contents_pass(context_), numbers_pass()});
  if (context_.bounds) context_.bounds = ground_in_hand(map_, *context_.bounds);

  // The generator has added its plain rules for the roles that the table lacks.
  drop_needless_exit(old_rules_, map_.recipe->place);
  for (const Rule& rule : context_.rules) {
    if (!has_item(own_rules, rule.role) && rule_for(old_rules_, rule.role) == nullptr)
      old_rules_.push_back(rule);
  }

  if (room_with_role(map_, role::start) == nullptr) {
    stand_in_start_ = map_.rooms[0].id;
    stand_ins_role_ = std::exchange(map_.rooms[0].role, role::start);
  }
  const RoomGraph graph(map_);
  const std::vector<int> away = graph.doors_away(graph.start());
  for (int node = 0; node < graph.size(); ++node) {
    if (away[node] == RoomGraph::unreached) in_hand_.cut_off.push_back(map_.rooms[node].id);
  }
}

void Nudge::pass_over_ids_of(const Plan& plan) {
  in_hand_.last_room = std::max(in_hand_.last_room, next_id(plan.rooms) - 1);
  in_hand_.last_door = std::max(in_hand_.last_door, next_id(plan.doors) - 1);
  in_hand_.last_marker = std::max(in_hand_.last_marker, next_id(plan.markers) - 1);
  in_hand_.last_number = std::max(in_hand_.last_number, highest_number(plan));
}

void Nudge::set_map(Plan plan) {
  static_cast<Plan&>(map_) = std::move(plan);
  faults_.reset();
}

const Layout* Nudge::generated() const {
  if (!generated_) generated_ = first_map(layout_, {.progress = progress_}).value_or(Layout());
  return generated_->rooms.empty() ? nullptr : &*generated_;
}

const Flow& Nudge::old_flow() const {
  return layout_.story && layout_.story->followed ? *layout_.story->followed : old_recipe().flow;
}

bool Nudge::changes(std::string_view key) const {
  const auto old = had().find(key);
  return old != had().end() && old->second != wanted().find(key)->second;
}

void Nudge::hold(Pins pins) {
  pins.no_build = map_.no_build;
  pins.brought = things_lacking(before_.doors, before_);
  context_.hold(std::move(pins));
  context_.reserved.clear();
}

void Nudge::hold_all() {
  if (!std::exchange(knows_deletions_, true) && may_have_deletions(layout_)) spare_deletions();
  hold(reaching({map_}, map_));
  context_.reserved = reserved_rooms(context_.keep, context_.rules);
  append_all(context_.reserved, in_hand_.cut_off);
  std::ranges::sort(context_.reserved);
}

void Nudge::hold_pins() {
  hold({excerpt(map_, pinned_rooms(map_))});
}

void Nudge::hold_all_but(const std::vector<Id>& rooms) {
  hold({excerpt(map_,
                filtered(all_rooms(map_), [&](Id id) { return !std::ranges::binary_search(rooms, id); }))});
}

void Nudge::hold_nothing() {
  hold({});
}

std::optional<Plan> Nudge::run(std::initializer_list<Stage> stages, int more, int attempt) {
  const auto chosen_passes = [&](Draft& draft) -> std::optional<Setback> {
    for (const Pass& pass : passes_) {
      if (!has_item(stages, pass.stage)) continue;
      std::optional<Setback> setback = pass.run(draft);
      const bool may_fall_short =
          pass.stage == Stage::grow || pass.stage == Stage::secrets || pass.stage == Stage::roles;
      if (setback && !may_fall_short) return setback;
    }
    return verify_widths(draft);
  };
  return run({Stage::nudges, chosen_passes}, more, attempt);
}

std::optional<Plan> Nudge::run(const Pass& pass, int more, int attempt) {
  stop_if_cancelled(progress_);
  in_hand_.more = more;
  const Seed seed = working_seed(*map_.recipe);
  Draft draft({context_, seed, progress_}, attempt, nullptr);
  if (pass.run(draft)) return std::nullopt;
  return std::move(draft).finish();
}

Nudge::Faults Nudge::faults_of(const Plan& plan) const {
  const RoomGraph graph(plan);
  const RuleTester tester(graph);
  Faults faults{.broken_rules = count_broken_rules(plan, tester, context_.rules)};
  faults.unreachable = std::ranges::count(tester.rooms_away(), RoomGraph::unreached);
  if (std::ranges::any_of(plan.doors, [](const Door& door) { return is_lock(door) || door.one_way; })) {
    LevelPuzzle puzzle = floor_puzzle(plan);
    // A lock that names no key is the designer's to finish.
    puzzle.brought.push_back(puzzle.thing(""));
    faults.unreachable = std::ranges::count(unlock_order(puzzle).wave, UnlockOrder::never);
    faults.ways_round = ways_round_locks(plan);
    faults.traps = order_matters(puzzle) && judge(puzzle) != Verdict::safe ? 1 : 0;
  }
  if (std::ranges::any_of(plan.doors, is_secret<Door>)) {
    const std::vector<bool> known = known_rooms(plan);
    faults.hidden = std::count(known.begin(), known.end(), false);
  }
  return faults;
}

bool Nudge::is_no_worse(const Plan& plan) {
  const Faults now = faults_of(plan);
  if (now.unreachable + now.hidden + now.traps + now.ways_round + now.broken_rules == 0) return true;
  if (!faults_) faults_ = faults_of(map_);
  return now.unreachable <= faults_->unreachable && now.hidden <= faults_->hidden &&
         now.traps <= faults_->traps && now.ways_round <= faults_->ways_round &&
         now.broken_rules <= faults_->broken_rules;
}

void Nudge::spare_deletions() {
  Plan whole;
  try {
    whole = without_hand_edits(layout_, nullptr, progress_);
  } catch (const Error&) {
    return;
  }
  shift(whole, layout_.origin * -1);
  pass_over_ids_of(whole);
  for (const Room& room : whole.rooms) {
    if (index_of(before_.rooms, room.id) < 0) append_all(map_.no_build, room.rects);
  }
  const RoomGraph graph(whole);
  for (const Door& door : whole.doors) {
    if (!is_passage(door) || index_of(before_.doors, door.id) >= 0) continue;
    const std::vector<Id> ends = rooms_reached(whole, graph, door);
    for (const Id a : ends) {
      for (const Id b : ends) in_hand_.parted.insert(std::minmax(a, b));
    }
  }
}

bool Nudge::may_undo(const Door& door) const {
  if (door.details != Details{} || door.one_way) return false;
  const Room* a = find_item(map_.rooms, door.rooms[0]);
  const Room* b = find_item(map_.rooms, door.rooms[1]);
  if (b == nullptr) return false;
  const auto pinned_corridor = [](const Room* room) {
    return room->pinned && room->kind == RoomKind::corridor;
  };
  if (!(a->pinned && b->pinned) && !pinned_corridor(a) && !pinned_corridor(b)) return true;
  return is_of_a_nudge(layout_, door.id, &Plan::doors, &Difference::doors_gone);
}

bool Nudge::may_undo(const Marker& marker) const {
  return is_of_a_nudge(layout_, marker.id, &Plan::markers, &Difference::markers_gone);
}

void Nudge::remark(const std::string& sentence) {
  caveat_ += (caveat_.empty() ? "" : " ") + sentence;
}

std::string Nudge::mention(Id room) const {
  return warren::mention(map_, room);
}

void Nudge::rescatter_changed_rooms() {
  if (contents_of(had()).empty() && contents_of(wanted()).empty() && stock_settings_of(wanted()).empty())
    return;
  const bool all = contents_of(had()) != contents_of(wanted());
  for (const Room& room : map_.rooms) {
    const Room* old = find_item(before_.rooms, room.id);
    if (all || (old == nullptr ? !room.role.empty() : old->role != room.role || old->rects != room.rects))
      stale_.push_back(room.id);
  }
  std::ranges::sort(stale_);
  stale_.erase(std::ranges::unique(stale_).begin(), stale_.end());
  const std::uint64_t from = seed();
  if (!stale_.empty()) map_ = rescatter(std::move(map_), stale_, from);
}

Layout Nudge::finish() && {
  if (Room* room = find_item(map_.rooms, stand_in_start_)) room->role = stand_ins_role_;
  map_.no_build = before_.no_build;
  if (context_.bounds && map_.rooms.size() > before_.rooms.size()) map_.bounds = context_.bounds;
  map_ = with_ways_to_goals(before_, std::move(furniture_).put_back(before_, std::move(map_)));
  rescatter_changed_rooms();
  const bool other_stock =
      stock_settings_of(had()) != stock_settings_of(wanted()) || contents_of(had()) != contents_of(wanted());
  map_ = other_stock ? restocked(std::move(map_)) : with_stock_after_nudge(before_, std::move(map_));
  // Stock that is back in its old places may be in the way too.
  map_ = with_ways_to_goals(before_, std::move(map_));
  std::string text = chapter_text(old_recipe(), *map_.recipe, before_, map_);
  if (layout_.origin != Point{}) {
    shift(before_, layout_.origin);
    shift(map_, layout_.origin);
  }
  require_within_limits(map_);
  Story story = layout_.story ? *layout_.story : Story{.first = layout_.recipe, .latest = before_};
  // An imported map has no fixed numbers before its first nudge, and fixing them is no edit by hand.
  fix_numbers(story.latest);
  story.followed.reset();
  add_chapter(story, before_, map_, std::move(text), std::move(caveat_));
  set_story(map_, std::move(story));
  return std::move(map_);
}

}  // namespace warren
