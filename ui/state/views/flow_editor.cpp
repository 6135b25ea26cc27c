#include "ui/state/views/flow_editor.hpp"

#include <algorithm>

#include "core/edit/patterns.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/patterns.hpp"
#include "core/flow/take_flow.hpp"
#include "core/flow/unfold.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/in_place.hpp"
#include "core/generate/presets.hpp"
#include "core/model/plan.hpp"
#include "warren/error.hpp"

namespace warren::ui {

const Flow* FlowEditor::drawn() const {
  const Recipe* recipe = session_.recipe();
  return recipe != nullptr && follows_a_flow(*recipe) ? &recipe->flow : nullptr;
}

bool FlowEditor::shows_seed() const {
  const Recipe* recipe = session_.recipe();
  return drawn() != nullptr ? shows_seed_
                            : recipe != nullptr && recipe->generator == mission_generator().name;
}

std::string FlowEditor::pattern() const {
  const Flow* own = drawn() != nullptr && !shows_seed_ ? pattern_named(drawn()->patterns, pattern_) : nullptr;
  return own != nullptr ? own->name : "";
}

const Flow* FlowEditor::flow() const {
  if (!shows_seed()) return pattern().empty() ? drawn() : pattern_named(drawn()->patterns, pattern_);
  if (std::exchange(seeds_level_, session_.document().shared()) != seeds_level_) {
    Layout copy = *seeds_level_;
    try {
      of_seed_ = take_flow(copy);
    } catch (const Error&) {
      of_seed_ = {};  // a map that no flow can describe, such as one with no rooms
    }
  }
  return &of_seed_;
}

void FlowEditor::show_seed(bool shown) {
  show_pattern("");
  shows_seed_ = shown;
}

void FlowEditor::show_pattern(std::string name) {
  pattern_ = std::move(name);
  shows_seed_ = false;
  select_anew({});
  session_.selection = {};
  wants_fit = true;
}

Flow& FlowEditor::shown_part(Flow& whole) const {
  return pattern().empty() ? whole : *pattern_named(whole.patterns, pattern_);
}

void FlowEditor::preview(const Gesture& gesture, const std::function<void(Flow&)>& change) {
  if (!shows_seed())
    return preview_whole(gesture, [&](Flow& whole) {
      change(shown_part(whole));
      // Nodes that are pasted into a pattern bring the patterns of their slots, which belong to the whole
      // flow.
      for (const Flow& brought :
           pattern().empty() ? std::vector<Flow>() : std::exchange(shown_part(whole).patterns, {})) {
        if (pattern_named(whole.patterns, brought.name) == nullptr) put_pattern(whole.patterns, brought, {});
      }
    });
  session_.notices.warn(drawn() != nullptr
                            ? "This is what the seed made of your flow. Choose Drawn to change it."
                            : "This is the seed's mission. To change it, make it a drawn flow.");
}

void FlowEditor::edit_whole(const std::string& label, const std::function<void(Flow&)>& change) {
  session_.changes.finish();
  preview_whole(label, change);
  session_.changes.finish();
}

void FlowEditor::preview_whole(const Gesture& gesture, const std::function<void(Flow&)>& change) {
  if (drawn() == nullptr) return;
  if (session_.layout().frozen) return session_.notices.warn(frozen_message);
  Recipe changed = *session_.recipe();
  if (!session_.notices.attempt([&] { change(changed.flow); }) || changed.flow == *drawn()) return;
  ids_.clear();
  session_.recipes.preview(gesture, std::move(changed));
}

void FlowEditor::edit(const std::string& label, const std::function<void(Flow&)>& change) {
  session_.changes.finish();
  preview(label, change);
  session_.changes.finish();
}

void FlowEditor::add_node(Point at, int joined_to, NodePlace place) {
  edit("Add a node", [&](Flow& changed) {
    selection = {{warren::add_node(changed, at)}};
    if (joined_to >= 0) connect_nodes(changed, joined_to, selection.nodes[0]);
    move_clear(changed, selection.nodes, place);
  });
}

void FlowEditor::select_anew(FlowSelection items) {
  ids_.clear();
  selection = std::move(items);
}

Selection FlowEditor::on_map(const Flow& shown) const {
  Selection items;
  for (const Room& room : session_.layout().rooms) {
    if (std::ranges::any_of(selection.nodes, [&](int node) { return shown.nodes[node].id == room.node; }))
      items.rooms.push_back(room.id);
  }
  for (const int edge : selection.edges)
    std::ranges::copy(doors_of(session_.layout(), shown.edges[edge]), std::back_inserter(items.doors));
  std::ranges::sort(items.doors);
  return items;
}

FlowSelection FlowEditor::in_flow(const Flow& shown) const {
  const Selection& items = session_.selection;
  const Plan rooms = excerpt(session_.layout(), items.rooms);
  FlowSelection found;
  for (int node = 0; node < std::ssize(shown.nodes); ++node) {
    if (std::ranges::count(rooms.rooms, shown.nodes[node].id, &Room::node) > 0) found.nodes.push_back(node);
  }
  for (int edge = 0; edge < std::ssize(shown.edges) && !items.doors.empty(); ++edge) {
    const std::vector<Id> doors = doors_of(session_.layout(), shown.edges[edge]);
    if (std::ranges::find_first_of(doors, items.doors) != doors.end()) found.edges.push_back(edge);
  }
  return found;
}

void FlowEditor::keep_in_step() {
  const Flow* shown = flow();
  if (shown == nullptr) return;
  // After an undo or a preset, the places in the lists may mean other things.
  if (!ids_.empty() && !std::ranges::equal(ids_, shown->nodes, {}, {}, &FlowNode::id)) {
    selection = {};
    wants_fit = wants_fit || std::abs(std::ssize(ids_) - std::ssize(shown->nodes)) != 1;
  }
  ids_.resize(shown->nodes.size());
  std::ranges::transform(shown->nodes, ids_.begin(), &FlowNode::id);
  std::erase_if(selection.nodes, [&](int node) { return node >= std::ssize(shown->nodes); });
  std::erase_if(selection.edges, [&](int edge) { return edge >= std::ssize(shown->edges); });

  if (!pattern().empty()) return;
  const bool generated = std::exchange(generation_, session_.changes.generation()) != generation_;
  if (selection != last_selection_ ||
      (selection.size() > 0 && (generated || session_.selection.empty()) && !map.drag)) {
    session_.selection = on_map(*shown);
  } else if (session_.selection != last_on_map_) {
    selection = in_flow(*shown);
  }
  last_selection_ = selection;
  last_on_map_ = session_.selection;
}

void replacing_flow(const Session& session, Prompts& prompts, const OwnPresets& presets,
                    const std::string& title, const std::string& text, const std::function<void()>& replace) {
  if (session.recipe() == nullptr || !is_drawn(session.recipe()->flow, presets.recipes())) return replace();
  prompts.question = {title, text, {{"Keep my flow"}, {"Replace my flow", replace}}};
}

}  // namespace warren::ui
