#include "ui/flow/flow_tab.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/edit/patterns.hpp"
#include "core/flow/patterns.hpp"
#include "core/flow/vary.hpp"
#include "core/generate/catalog.hpp"
#include "core/looks/icons.hpp"
#include "core/model/plan.hpp"
#include "ui/actions/actions.hpp"
#include "ui/kit/regions.hpp"
#include "ui/kit/text_fields.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {

void FlowTab::invitation() const {
  label("Flows", theme().text, Font::large);
  paragraph(
      "Draw what the level must be: its rooms, and the doors, locks and loops between them. Every seed then "
      "lays out exactly that.",
      theme().dim);
  const float width = std::min(px(300), space_left());
  panel_.actions.button("flow.new", Look::primary, width);
  if (button("Begin with an example", Look::plain, width)) {
    panel_.session.recipes.set_generator(flow_generator().name);
    editor_.wants_fit = true;
  }
  for (const char* id : {"flow.take", "flow.import"}) panel_.actions.button(id, Look::plain, width);
}

void FlowTab::view_switch() const {
  if (bool seed = editor_.shows_seed(); choose_segment("flow view", {"Drawn", "This seed"}, seed, px(160)))
    editor_.show_seed(seed);
}

void FlowTab::seed_buttons() const {
  panel_.actions.button("flow.take", Look::plain, 0, "Make this a drawn flow");
  for (const char* id : {"view.fit", "seed.reroll", "playtest.start"}) {
    ImGui::SameLine();
    panel_.actions.icon(id);
  }
  const bool is_drawn = editor_.drawn() != nullptr;
  if (is_drawn) {
    view_switch();
    ImGui::SameLine(0, px(8));
  }
  ImGui::AlignTextToFramePadding();
  label(fitted(is_drawn ? "What this seed made of the flow."
                        : "This seed's mission. Click a node to find its room.",
               space_left(), Font::small),
        theme().dim, Font::small);
}

void FlowTab::pattern_buttons() const {
  const std::string name = editor_.pattern();
  if (button(fmt::format("{}  Flow", icon::back), Look::plain, 0, "back to the flow"))
    editor_.show_pattern("");
  tooltip("Back to the flow");
  ImGui::SameLine();
  if (const auto typed = text_entry("pattern's name", name, std::max(px(60), space_left() - px(170)));
      typed && *typed != name) {
    const std::string wanted(trimmed(*typed));
    editor_.edit_whole("Rename a pattern", [&](Flow& flow) { rename_pattern(flow, name, wanted); });
    if (editor_.pattern().empty()) editor_.show_pattern(wanted);
  }
  if (editor_.pattern().empty()) return;
  ImGui::SameLine();
  const Flow* kept = pattern_named(library_.patterns(), editor_.pattern());
  const bool same = kept != nullptr && *kept == *editor_.flow();
  if (button(same ? "In your library" : "Keep in library", same ? Look::chosen : Look::plain, px(130),
             "keep pattern"))
    change_library(panel_.prompts, kept != nullptr, same ? "Remove" : "Replace", editor_.pattern(),
                   [&library = library_, same, pattern = *editor_.flow(), source = editor_.drawn()->patterns,
                    name] { same ? library.forget_pattern(name) : library.keep_pattern(pattern, source); });
  tooltip("Your library",
          "The slots of all your levels offer its patterns. Click again to take this one out.");
  ImGui::SameLine();
  if (icon_button(icon::trash, "delete pattern"))
    editor_.edit_whole("Delete a pattern", [&](Flow& flow) { remove_pattern(flow, name); });
  tooltip("Delete the pattern from this flow");
}

void FlowTab::buttons() const {
  panel_.actions.button("flow.add", Look::plain, 0, fmt::format("{}  Node", icon::plus));
  ImGui::SameLine();
  panel_.actions.button("flow.tidy", Look::plain, 0, "Tidy");
  for (const char* id : {"edit.undo", "edit.redo", "view.fit", "seed.reroll", "playtest.start"}) {
    ImGui::SameLine();
    panel_.actions.icon(id);
  }
  constexpr std::array ids{"flow.new", "flow.take", "flow.import", "flow.export"};
  std::vector<std::string> titles = texts_of(ids, [](const char* id) { return action(id).label; });
  align_right(px(76));
  if (const auto chosen = dropdown("flow menu", "More", titles, px(76))) panel_.actions.run(ids[*chosen]);
  if (!editor_.pattern().empty()) return pattern_buttons();
  view_switch();
  ImGui::SameLine(0, px(8));
  ImGui::AlignTextToFramePadding();
  label(fitted("Drag a node's + to another node, or to empty space.", space_left(), Font::small), theme().dim,
        Font::small);
}

void FlowTab::find_problems() {
  Session& session = panel_.session;
  const Flow& flow = *editor_.flow();
  if (flow == checked_ && session.document().shared() == checked_level_) return;
  checked_ = flow;
  checked_level_ = session.document().shared();
  const std::vector<Template>& templates = session.recipe()->templates;
  if (!editor_.pattern().empty()) {
    problems_ = pattern_errors(flow, *editor_.drawn(), templates);
    return;
  }
  problems_ = flow_problems(flow, templates);
  if (has_item(problems_, Severity::error, &FlowProblem::severity)) return;
  for (const Problem& problem : session.floors.own_problems()) {
    // The map's own route can be shown in both pictures.
    if (!problem.route.empty() && !problems_.empty() && !problems_[0].route.empty() &&
        problem.code == "trap") {
      problems_[0].route = problem.route;
    } else if (!problem.route.empty()) {
      problems_.push_back({Severity::warning, problem.message, {}, {}, problem.route});
    }
    if (problem.code == "lock_bypassed") problems_.push_back({Severity::warning, problem.message});
    if (problem.code != "flow_not_planar") continue;
    const auto node = [&](int end) { return find_item(checked_level_->rooms, problem.rooms[end])->node; };
    const auto edge = std::ranges::find_if(
        flow.edges, [&](const FlowEdge& each) { return each.from == node(0) && each.to == node(1); });
    if (edge != flow.edges.end())
      problems_.push_back(
          {Severity::warning, problem.message, {}, {static_cast<int>(edge - flow.edges.begin())}});
  }
}

/// The strip keeps its height, so that the graph does not shift while it is being drawn.
void FlowTab::list_problems(ImRect& space) {
  in_panel("flow's problems", cut(space, ImGuiDir_Down, px(72)), theme().panel, {px(10), px(8)}, true, [&] {
    if (panel_.session.route) return route_bar(panel_);
    if (problems_.empty() && !editor_.pattern().empty()) {
      paragraph("A pattern takes the place of a slot: its start and its goal become the slot's two nodes.",
                theme().dim);
    } else if (problems_.empty()) {
      label(fmt::format("{}  {} can be won, in any order of play.", icon::check,
                        has_choices(checked_) ? "Each seed that was tried" : "This flow"),
            theme().good);
    }
    for (std::size_t i = 0; i < std::min<std::size_t>(problems_.size(), 50); ++i) {
      const FlowProblem& problem = problems_[i];
      if (!problem_row(i, {"flow", problem.severity, problem.message, {}, {}, problem.route})) continue;
      editor_.selection = {problem.nodes, problem.edges};
      panel_.session.show_route(problem.route);
    }
  });
}

void FlowTab::draw(ImRect space) {
  if (focus_pending()) panel_.settings.left_panel = true;
  // The list of floors comes first, since a click there brings another flow.
  const std::optional<ImRect> side = left_panel(panel_, space);
  editor_.keep_in_step();
  const Color back = theme().panel;
  const bool inspecting = editor_.flow() != nullptr && editor_.selection.size() > 0 && !editor_.shows_seed();
  if (side) {
    in_panel(inspecting ? "flow's inspector" : "recipe", *side, back, {px(12), px(10)}, inspecting, [&] {
      inspecting ? flow_inspector(panel_, editor_, library_) : recipe_panel(panel_, presets_);
    });
  }
  const float width = std::max(1.0F, space.GetWidth());
  ImRect left = cut(space, ImGuiDir_Left, std::round(width * static_cast<float>(graph_percent_) / 100));
  graph_percent_ = std::clamp(
      graph_percent_ +
          static_cast<int>(100 * splitter("flow splitter", cut(space, ImGuiDir_Left, px(4)), true) / width),
      30, 85);
  if (editor_.flow() == nullptr) {
    in_panel("invitation", left, theme().bar, {px(32), px(32)}, false, [&] { invitation(); });
  } else {
    in_panel("flow's buttons", cut(left, ImGuiDir_Up, px(72)), back, {px(10), px(7)}, false, [&] {
      ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(4), px(6)});
      editor_.shows_seed() ? seed_buttons() : buttons();
      ImGui::PopStyleVar();
    });
  }
  if (editor_.flow() != nullptr) {
    find_problems();
    list_problems(left);
  }
  // A step of a route may have led to another floor.
  if (editor_.flow() != nullptr) {
    find_problems();
    graph_.draw(at_least_a_pixel(left), problems_);
  }
  canvas_.draw(panel_, at_least_a_pixel(space));
  // A click on bare earth there selects nothing in the graph either.
  if (panel_.view.drag && panel_.session.selection.empty()) editor_.selection = {};
}

}  // namespace warren::ui
