#include "core/analyze/brief.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "core/analyze/graph.hpp"
#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

constexpr int lowest = std::numeric_limits<int>::min();
constexpr int highest = std::numeric_limits<int>::max();

constexpr std::string_view count_of_kind = "markers.";
constexpr std::string_view distance_to_role = "distance.";

/// With no range yet.
Condition condition_on(std::string_view name) {
  const std::string key = lowercase(name);
  const auto follows = [&](std::string_view prefix) {
    return key.starts_with(prefix) && key.size() > prefix.size();
  };
  if (key == "keys" || follows(count_of_kind) || follows(distance_to_role))
    return {.metric = metric_count, .of_play = key};
  std::vector<std::string> keys;
  for (const MetricName& metric : metric_names()) {
    if (metric.key == key) return {keys.size()};
    keys.emplace_back(metric.key);
  }
  keys.insert(keys.end(), {"keys", "markers.KIND", "distance.ROLE"});
  fail("There is no metric {}. {}", in_quotes(name), suggestion(name, keys));
}

/// The distance is in rooms, to the nearest that has the role.
std::optional<int> figure_of_play(const Layout& layout, std::string_view name) {
  const std::string_view word = name == "keys" ? key_marker : name.substr(name.find('.') + 1);
  if (!name.starts_with(distance_to_role))
    return static_cast<int>(std::ranges::count_if(
        layout.markers, [&](const Marker& marker) { return same_word(marker.kind, word); }));
  const RoomGraph graph(layout);
  const std::vector<int> away = graph.rooms_away(graph.start());
  std::optional<int> nearest;
  for (std::size_t node = 0; node < away.size(); ++node) {
    if (away[node] >= 0 && same_word(layout.rooms[node].role, word))
      nearest = std::min(away[node], nearest.value_or(highest));
  }
  return nearest;
}

}  // namespace

Figures figures_of(const Layout& layout, const std::vector<std::string>& of_play) {
  Figures figures{values_of(measure(layout))};
  for (const std::string& name : of_play) {
    if (const auto value = figure_of_play(layout, name)) figures.of_play[name] = *value;
  }
  return figures;
}

Figures figures_of(const Project& project, const std::vector<std::string>& of_play) {
  Figures figures{total_of(project)};
  for (const Floor& floor : project.floors) {
    for (const std::string& name : of_play) {
      if (const auto value = figure_of_play(*floor.layout, name)) figures.of_play[name] += *value;
    }
  }
  return figures;
}

std::string_view Condition::key() const {
  return metric < metric_count ? metric_names()[metric].key : of_play;
}

std::optional<int> Condition::value_in(const Figures& figures) const {
  if (metric < metric_count) return figures.metrics[metric];
  const auto found = figures.of_play.find(of_play);
  return found != figures.of_play.end() ? std::optional(found->second) : std::nullopt;
}

bool Condition::holds(const Figures& figures) const {
  const std::optional<int> value = value_in(figures);
  return value && (*value >= range.min && *value <= range.max) != outside;
}

std::string Condition::text() const {
  if (range.max == highest) return fmt::format("{}>={}", key(), range.min);
  if (range.min == lowest) return fmt::format("{}<={}", key(), range.max);
  return fmt::format("{}{}{}{}", key(), outside ? "!=" : "=", range.min,
                     range.min == range.max ? "" : fmt::format("..{}", range.max));
}

Condition parse_condition(std::string_view text) {
  const auto refuse = [&] {
    fail("A condition is a metric, a comparison and a number, as in loops>=2 or rooms=12..15; not {}.",
         in_quotes(text));
  };
  const auto first = text.find_first_of("<>=!");
  const auto rest = first == std::string_view::npos ? first : text.find_first_not_of("<>=!", first);
  if (rest == std::string_view::npos) refuse();
  const std::string_view comparison = text.substr(first, rest - first);
  const std::string_view operand = text.substr(rest);
  const auto dots = operand.find("..");
  const auto low = parse_number(operand.substr(0, dots));
  const auto high = dots == std::string_view::npos ? low : parse_number(operand.substr(dots + 2));
  const bool equality = comparison == "=" || comparison == "==" || comparison == "!=";
  if (!low || !high || *low > *high || (dots != std::string_view::npos && !equality)) refuse();

  // Every metric is a whole number, so every comparison is a range of them.
  const auto whole = [](double value) { return static_cast<int>(std::clamp(value, -2e9, 2e9)); };
  Condition condition = condition_on(trimmed(text.substr(0, first)));
  condition.range = {whole(std::ceil(*low)), whole(std::floor(*high))};
  condition.outside = comparison == "!=";
  if (comparison == ">=") {
    condition.range.max = highest;
  } else if (comparison == "<=") {
    condition.range.min = lowest;
  } else if (comparison == ">") {
    condition.range = {whole(std::floor(*low) + 1), highest};
  } else if (comparison == "<") {
    condition.range = {lowest, whole(std::ceil(*low) - 1)};
  } else if (!equality) {
    refuse();
  } else if (condition.range.min > condition.range.max) {
    fail("Every metric is a whole number, and {} has none.", in_quotes(text));
  }
  return condition;
}

std::vector<Condition> parse_brief(std::string_view text) {
  std::vector<Condition> conditions;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find_first_of(",;"));
    if (!trimmed(part).empty()) conditions.push_back(parse_condition(trimmed(part)));
    text.remove_prefix(std::min(text.size(), part.size() + 1));
  }
  return conditions;
}

std::string brief_text(const std::vector<Condition>& brief) {
  return joined(transformed(brief, &Condition::text));
}

std::vector<std::string> figures_of_play(const std::vector<Condition>& brief) {
  std::set<std::string> names;
  for (const Condition& condition : brief) {
    if (condition.metric == metric_count) names.insert(condition.of_play);
  }
  return {names.begin(), names.end()};
}

bool SeedSearch::add(const Figures& figures, bool failed) {
  ++seeds_;
  bool hit = !failed;
  failed_ += hit ? 0 : 1;
  for (std::size_t i = 0; i < conditions_.size(); ++i) {
    const bool holds = conditions_[i].holds(figures);
    held_[i] += holds ? 1 : 0;
    hit = hit && holds;
  }
  hits_ += hit ? 1 : 0;
  return hit;
}

std::string SeedSearch::why_no_hit() const {
  if (failed_ == seeds_ || conditions_.empty()) return fmt::format("None of {} seeds gave a layout.", seeds_);
  return fmt::format("None of {} seeds fits. {}", seeds_, rarest());
}

std::string SeedSearch::rarest() const {
  const auto least = std::ranges::min_element(held_);
  return fmt::format("The rarest condition is {}, which {} of them meet.",
                     conditions_[least - held_.begin()].text(),
                     *least == 0 ? "none" : std::to_string(*least));
}

}  // namespace warren
