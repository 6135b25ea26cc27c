#include "ui/state/views/flow_editor.hpp"

#include <algorithm>

#include "core/flow/flow.hpp"
#include "core/flow/unfold.hpp"
#include "core/generate/in_place.hpp"
#include "core/generate/presets.hpp"
#include "core/model/plan.hpp"

namespace warren::ui {
const Flow* FlowEditor::flow() const {
  const Recipe* recipe = session_.recipe();
  return recipe != nullptr && follows_a_flow(*recipe) ? &recipe->flow : nullptr;
}

void FlowEditor::preview(const Gesture& gesture, const std::function<void(Flow&)>& change) {
  if (flow() == nullptr) return;
  if (session_.layout().frozen) return session_.notices.warn(frozen_message);
  Recipe changed = *session_.recipe();
  if (!session_.notices.attempt([&] { change(changed.flow); }) || changed.flow == *flow()) return;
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

void FlowEditor::show_remark() {
  if (remark_.empty() || session_.changes.generating() != nullptr || session_.changes.landing()) return;
  Notice& notice = session_.notices.current;
  if (notice.level == Notice::Level::info) notice = {"", Notice::Level::warning};
  notice.text += (notice.text.empty() ? "" : "\n") + std::exchange(remark_, "");
}

void FlowEditor::keep_in_step() {
  show_remark();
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
