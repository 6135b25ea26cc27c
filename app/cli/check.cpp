#include "warren/check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/cli/commands.hpp"
#include "core/analyze/metrics.hpp"
#include "core/floors/settings.hpp"
#include "core/io/json.hpp"

namespace warren::cli {
namespace {

std::string_view name_of(Severity severity) {
  return severity == Severity::error ? "error" : "warning";
}

/// The problems of each floor.
using Problems = std::vector<std::vector<Problem>>;

std::string as_json(const Project& project, const Problems& problems) {
  const bool several = project.size() > 1;
  std::vector<std::string> lines;
  std::vector<std::string> floors;
  for (int floor = 0; floor < project.size(); ++floor) {
    for (const Problem& problem : problems[floor]) {
      std::vector<std::string> rooms(problem.rooms.size());
      std::ranges::transform(problem.rooms, rooms.begin(), [](Id id) { return std::to_string(id); });
      JsonLine line;
      line.string("code", problem.code)
          .string("severity", name_of(problem.severity))
          .string("message", problem.message)
          .raw("rooms", json_array(rooms));
      lines.push_back((several ? line.number("floor", floor + 1) : line).str());
    }
    if (several)
      floors.push_back(JsonLine()
                           .string("id", project.floors[floor].id)
                           .raw("metrics", metrics_json(values_of(measure(project[floor]))))
                           .str());
  }
  std::vector members{json_member("metrics", metrics_json(total_of(project))),
                      json_member("problems", json_block("[]", lines))};
  if (several) members.push_back(json_member("floors", json_block("[]", floors)));
  return json_block("{}", members) + '\n';
}

std::string as_text(const Project& project, const Problems& problems) {
  std::string text = project.size() > 1 ? fmt::format("{:<16} {:>7}\n", "floors", project.size()) : "";
  const MetricValues values = total_of(project);
  for (std::size_t i = 0; i < metric_count; ++i) {
    if (values[i]) text += fmt::format("{:<16} {:>7}\n", metric_names()[i].key, *values[i]);
  }
  std::string list;
  for (int floor = 0; floor < project.size(); ++floor) {
    const std::string place = floor_prefix(project, floor);
    for (const Problem& problem : problems[floor])
      list += fmt::format("{}: {}{} [{}]\n", name_of(problem.severity), place, problem.message, problem.code);
  }
  return text + '\n' + (list.empty() ? "No problems.\n" : list);
}

}  // namespace

int run_check(const std::string& file, bool json) {
  const Project project = load_floors(file);
  const Problems problems = project_problems(project);
  print((json ? as_json : as_text)(project, problems));
  const auto has_error = [](const std::vector<Problem>& own) {
    return std::ranges::count(own, Severity::error, &Problem::severity) > 0;
  };
  return std::ranges::any_of(problems, has_error) ? found_errors : done;
}

}  // namespace warren::cli
