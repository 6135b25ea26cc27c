#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "ui/kit/bar_chart.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

constexpr std::string_view marker_prefix = "markers.";

std::optional<int> charted_value(const FloorViews::Digest& digest, const std::string& key) {
  if (key.starts_with(marker_prefix)) {
    const auto found = digest.markers.find(key.substr(marker_prefix.size()));
    return found == digest.markers.end() ? 0 : found->second;
  }
  const auto metric = std::ranges::find(metric_names(), key, &MetricName::key);
  return metric == metric_names().end() ? std::nullopt : digest.metrics[metric - metric_names().begin()];
}

void choose_measure(std::string& charted, const std::set<std::string_view>& kinds) {
  std::vector<std::string> keys = texts_of(metric_names(), &MetricName::key);
  std::vector<std::string> titles = texts_of(metric_names(), &MetricName::label);
  for (const std::string_view kind : kinds) {
    keys.push_back(fmt::format("{}{}", marker_prefix, kind));
    titles.push_back(capitalized(fmt::format("{} markers", kind)));
  }
  const auto current = static_cast<std::size_t>(std::ranges::find(keys, charted) - keys.begin());
  const std::string shown = current < keys.size()
                                ? titles[current]
                                : capitalized(charted.substr(marker_prefix.size()) + " markers");
  if (const auto chosen = dropdown("charted", shown, titles, space_left())) charted = keys[*chosen];
}

}  // namespace

void floor_chart(const MapPanel& panel) {
  Session& session = panel.session;
  const int floors = session.project().size();
  std::vector<std::optional<int>> values(floors);
  std::set<std::string_view> kinds;
  for (int floor = 0; floor < floors; ++floor) {
    const FloorViews::Digest* digest = session.floors.digest(floor);
    if (digest == nullptr) continue;
    values[floor] = charted_value(*digest, panel.view.charted);
    for (const auto& [kind, count] : digest->markers) kinds.insert(kind);
  }
  choose_measure(panel.view.charted, kinds);

  std::vector<Bar> bars;
  for (const std::optional<int>& value : values) {
    const auto floor = std::ssize(bars);
    bars.push_back({static_cast<double>(value.value_or(0)), value ? std::to_string(*value) : "–",
                    std::to_string(floor + 1), floor == session.floor()});
  }
  const auto [pointed, clicked] = bar_chart("floor chart", bars, px(76));
  if (pointed < 0) return;
  tooltip(floor_title(session.project(), pointed), bars[pointed].above);
  if (clicked) session.go_to_floor(pointed);
}

}  // namespace warren::ui
