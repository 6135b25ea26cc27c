#include "warren/check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/cli/commands.hpp"
#include "core/analyze/metrics.hpp"
#include "core/io/json.hpp"

namespace warren::cli {
namespace {

std::string_view name_of(Severity severity) {
  return severity == Severity::error ? "error" : "warning";
}

std::string as_json(const Metrics& metrics, const std::vector<Problem>& problems) {
  std::vector<std::string> lines;
  for (const Problem& problem : problems) {
    std::vector<std::string> rooms(problem.rooms.size());
    std::ranges::transform(problem.rooms, rooms.begin(), [](Id id) { return std::to_string(id); });
    lines.push_back(JsonLine()
                        .string("code", problem.code)
                        .string("severity", name_of(problem.severity))
                        .string("message", problem.message)
                        .raw("rooms", json_array(rooms))
                        .str());
  }
  return json_block("{}", {json_member("metrics", metrics_json(values_of(metrics))),
                           json_member("problems", json_block("[]", lines))}) +
         '\n';
}

std::string as_text(const Metrics& metrics, const std::vector<Problem>& problems) {
  std::string text;
  const MetricValues values = values_of(metrics);
  for (std::size_t i = 0; i < metric_count; ++i) {
    if (values[i]) text += fmt::format("{:<16} {:>7}\n", metric_names()[i].key, *values[i]);
  }
  text += problems.empty() ? "\nNo problems.\n" : "\n";
  for (const Problem& problem : problems) {
    text += fmt::format("{}: {} [{}]\n", name_of(problem.severity), problem.message, problem.code);
  }
  return text;
}

}  // namespace

int run_check(const std::string& file, bool json) {
  const Layout layout = load(file);
  const std::vector<Problem> problems = find_problems(layout);
  print((json ? as_json : as_text)(measure(layout), problems));
  return std::ranges::count(problems, Severity::error, &Problem::severity) > 0 ? found_errors : done;
}

}  // namespace warren::cli
