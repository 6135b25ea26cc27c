#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/analyze/metrics.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/icons.hpp"
#include "core/model/plan.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

constexpr std::size_t most_problems = 100;

void metrics_grid(const Metrics& metrics, std::size_t from, std::size_t to) {
  const MetricValues values = values_of(metrics);
  const float gap = px(10);
  const float width = std::floor((space_left() - gap) / 2);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, px(3)});
  for (std::size_t i = from; i < to; ++i) {
    const MetricName& metric = metric_names()[i];
    if (i % 2 == 1) ImGui::SameLine();
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const std::string value = values[i] ? std::to_string(*values[i]) : "–";
    const float value_width = text_size(value, Font::bold).x;
    draw_text(at + ImVec2(0, px(1)), fitted(metric.label, width - value_width - px(4), Font::small),
              theme().dim, Font::small);
    draw_text(at + ImVec2(width - value_width, 0), value, theme().text, Font::bold);
    ImGui::Dummy({width, ImGui::GetFontSize()});
    tooltip(metric.label, metric.help);
  }
  ImGui::PopStyleVar();
  ImGui::Dummy({0, 0});
}

void go_to(const MapPanel& panel, const Problem& problem) {
  Session& session = panel.session;
  session.show_route(problem.route);
  if (session.route) {
    session.selection = {};
    return panel.view.camera.fit();
  }
  Selection rooms{problem.rooms};
  std::ranges::sort(rooms.rooms);
  rooms.rooms.erase(std::unique(rooms.rooms.begin(), rooms.rooms.end()), rooms.rooms.end());
  const Selection there = problem.at ? session.scene().item_at(*problem.at) : Selection{};
  session.selection = there.empty() || !there.rooms.empty() ? rooms : there;
  const Rect focus =
      enclosing(selection_bounds(session.layout(), rooms), problem.at ? tile_rect(*problem.at) : Rect{});
  panel.view.camera.look_at(focus);
  if (focus.empty()) panel.view.camera.fit();
}

/// -1 if there is none.
int first_floor_with_errors(Session& session) {
  for (int floor = 0; floor < session.project().size(); ++floor) {
    const FloorViews::Digest* digest = session.floors.digest(floor);
    if (digest != nullptr && digest->errors > 0) return floor;
  }
  return -1;
}

void problem_list(const MapPanel& panel, bool several) {
  const std::vector<Problem> problems = panel.session.floors.own_problems();
  const std::vector<FloorProblem> between = panel.session.floors.problems();
  const std::size_t count = problems.size() + between.size();
  section_title("Problems", count == 0 ? "" : std::to_string(count));
  const int troubled = count == 0 && several ? first_floor_with_errors(panel.session) : -1;
  if (troubled >= 0) {
    const Problem elsewhere{"", Severity::error,
                            fmt::format("None on this floor, but floor {} has some.", troubled + 1)};
    if (problem_row(0, elsewhere)) panel.session.go_to_floor(troubled);
  } else if (count == 0) {
    label(icon::check, theme().good);
    ImGui::SameLine();
    const bool has_locks = std::ranges::any_of(panel.session.layout().doors, is_lock<Door>);
    label(has_locks ? "None. No player can get stuck." : "None", theme().dim);
    tooltip("No problems", "Every room can be reached, and every order of play can still win.");
  }
  for (std::size_t i = 0; i < std::min(problems.size(), most_problems); ++i) {
    if (problem_row(i, problems[i])) go_to(panel, problems[i]);
  }
  if (problems.size() > most_problems)
    label(fmt::format("and {} more", problems.size() - most_problems), theme().dim);
  for (std::size_t row = problems.size(); auto [floor, problem] : between) {
    if (several) problem.message = fmt::format("Floor {}: {}", floor + 1, problem.message);
    if (!problem_row(row++, problem)) continue;
    panel.session.go_to_floor(floor);
    go_to(panel, problem);
  }
  if (several && !between.empty()) panel.actions.button("floor.join");
}

}  // namespace

bool problem_row(std::size_t row, const Problem& problem) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float wrap = space_left() - px(22);
  const ImVec2 size(0, text_size(problem.message, Font::normal, wrap).y);
  const bool clicked = ImGui::Selectable(fmt::format("##problem {}", row).c_str(), false, 0, size);
  name_last_widget("problem " + problem.code);
  if (!problem.route.empty()) tooltip("Show how", "Click to see the route, and to step through it.");
  const bool error = problem.severity == Severity::error;
  draw_text(at, error ? icon::error : icon::warning, error ? theme().error : theme().warning);
  draw_text(at + ImVec2(px(22), 0), problem.message, theme().text, Font::normal, wrap);
  return clicked;
}

void report_panel(const MapPanel& panel, bool problems_only) {
  const bool several = panel.session.project().size() > 1;
  problem_list(panel, several);
  if (problems_only) return;
  if (several && section("By floor")) floor_chart(panel);
  const Metrics& metrics = panel.session.scene().metrics();
  if (several) {
    if (section("This floor's metrics", {}, false)) metrics_grid(metrics, 0, metric_count);
    return;
  }
  section_title("Metrics");
  metrics_grid(metrics, 0, main_metrics);
  if (section("More metrics", {}, false)) metrics_grid(metrics, main_metrics, metric_count);
}

}  // namespace warren::ui
