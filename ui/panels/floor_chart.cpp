#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "core/base/text.hpp"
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

  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size(std::max(1.0F, space_left()), px(76));
  const bool clicked = click_area("floor chart", size);
  const float pitch = std::min(px(48), size.x / static_cast<float>(floors));
  const float base = at.y + size.y - px(15);
  const auto most = static_cast<float>(std::max(1, std::ranges::max(values).value_or(1)));
  const int pointed = ImGui::IsItemHovered() ? static_cast<int>((ImGui::GetMousePos().x - at.x) / pitch) : -1;
  const bool labelled = pitch >= px(20);
  for (int floor = 0; floor < floors; ++floor) {
    const float left = at.x + pitch * static_cast<float>(floor);
    const float top =
        base - std::max(1.0F, std::round(px(45) * static_cast<float>(values[floor].value_or(0)) / most));
    const float gap = pitch > px(6) ? std::round(pitch / 8) : 0;
    const bool lit = floor == session.floor() || floor == pointed;
    draw_list().AddRectFilled({left + gap, top}, {left + pitch - gap, base},
                              lit ? theme().accent : mixed(theme().field, theme().accent, 0.4F));
    if (!labelled && floor != session.floor()) continue;
    const float middle = std::clamp(left + pitch / 2, at.x + px(10), at.x + size.x - px(10));
    draw_centred({middle, (labelled ? top : base - px(45)) - px(8)},
                 values[floor] ? std::to_string(*values[floor]) : "–", theme().text, Font::small);
    draw_centred({middle, base + px(8)}, std::to_string(floor + 1), theme().dim, Font::small);
  }
  if (pointed < 0 || pointed >= floors) return;
  tooltip(floor_title(session.project(), pointed),
          values[pointed] ? std::to_string(*values[pointed]) : "None");
  if (clicked) session.go_to_floor(pointed);
}

}  // namespace warren::ui
