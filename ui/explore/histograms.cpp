#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ui/explore/explore_tab.hpp"
#include "ui/kit/widgets.hpp"

namespace warren::ui {
namespace {

/// Whole values in bins of equal width.
struct Bins {
  int first = 0;
  int width = 1;
  int count = 1;

  Bins(Range values, int most)
      : first(values.min),
        width((values.max - values.min) / most + 1),
        count((values.max - values.min) / width + 1) {}
  [[nodiscard]] int of(int value) const { return std::clamp((value - first) / width, 0, count - 1); }
  [[nodiscard]] Range values(int from, int to) const {
    return {first + from * width, first + (to + 1) * width - 1};
  }

  [[nodiscard]] std::vector<float> shares(const Histogram& histogram) const {
    std::vector<float> bins(count);
    for (const auto& [value, times] : histogram.counts)
      bins[of(value)] += static_cast<float>(times) / static_cast<float>(histogram.total);
    return bins;
  }
};

Range both(const Histogram& own, const Histogram* held) {
  const Range range = own.extremes();
  return held == nullptr
             ? range
             : Range{std::min(range.min, held->extremes().min), std::max(range.max, held->extremes().max)};
}

bool lets_through(const std::vector<Condition>& wanted, std::size_t metric, Range values) {
  return std::ranges::all_of(wanted, [&](const Condition& c) {
    return c.metric != metric || (c.outside ? values.min < c.range.min || values.max > c.range.max
                                            : values.max >= c.range.min && values.min <= c.range.max);
  });
}

void draw_bars(ImRect plot, const Bins& bins, std::size_t metric, const Histogram& own, const Histogram* held,
               const std::vector<Condition>& wanted) {
  const std::vector<float> shares = bins.shares(own);
  const std::vector<float> others = held != nullptr ? bins.shares(*held) : std::vector<float>(shares.size());
  const float tallest = std::max(std::ranges::max(shares), std::ranges::max(others));
  const float step = plot.GetWidth() / static_cast<float>(bins.count);
  ImDrawList& list = draw_list();
  for (int bin = 0; bin < bins.count; ++bin) {
    const float left = std::round(plot.Min.x + step * static_cast<float>(bin));
    const float right = std::round(plot.Min.x + step * static_cast<float>(bin + 1)) - 1;
    const auto top = [&](float share) {
      return std::floor(plot.Max.y - std::max(1.0F, plot.GetHeight() * share / tallest));
    };
    const Color color = lets_through(wanted, metric, bins.values(bin, bin)) ? theme().accent : theme().hover;
    if (shares[bin] > 0) list.AddRectFilled({left, top(shares[bin])}, {right, plot.Max.y}, color);
    if (others[bin] > 0)
      list.AddRectFilled({left, top(others[bin]) - px(1)}, {right + 1, top(others[bin]) + px(1)},
                         theme().warning);
  }
  draw_text({plot.Min.x, plot.Max.y + px(1)}, std::to_string(bins.first), theme().dim, Font::small);
  draw_right_aligned(plot.Max + ImVec2(0, px(1)), std::to_string(both(own, held).max), theme().dim,
                     Font::small);
}

}  // namespace

void ExploreTab::density_plot() {
  constexpr std::size_t most_rows = 20'000;
  const std::vector<std::string> labels = metric_labels();
  const float half = std::floor((space_left() - px(6)) / 2);
  plotted_[0] = dropdown("plot across", "→ " + labels[plotted_[0]], labels, half).value_or(plotted_[0]);
  ImGui::SameLine();
  plotted_[1] = dropdown("plot up", "↑ " + labels[plotted_[1]], labels, half).value_or(plotted_[1]);
  const Histogram& across = exploration_.survey().metrics[plotted_[0]];
  const Histogram& up = exploration_.survey().metrics[plotted_[1]];
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImRect plot(at + ImVec2(px(36), 0), at + ImVec2(space_left(), px(120)));
  ImGui::Dummy({1, px(136)});
  ImDrawList& list = draw_list();
  list.AddRectFilled(plot.Min, plot.Max, theme().bar);
  if (across.total == 0 || up.total == 0)
    return draw_centred(plot.GetCenter(), "No layout has both", theme().dim);

  const Bins x(across.extremes(), 36);
  const Bins y(up.extremes(), 20);
  std::vector<int> cells(static_cast<std::size_t>(x.count) * y.count);
  for (std::size_t i = 0; i < std::min(exploration_.rows().size(), most_rows); ++i) {
    const MetricValues& values = exploration_.rows()[i].figures.metrics;
    if (values[plotted_[0]] && values[plotted_[1]])
      ++cells[y.of(*values[plotted_[1]]) * x.count + x.of(*values[plotted_[0]])];
  }
  const auto most = static_cast<float>(std::ranges::max(cells));
  const auto place = [&](int column, int row) {
    return ImFloor(ImLerp(plot.Min, plot.Max,
                          ImVec2(static_cast<float>(column) / static_cast<float>(x.count),
                                 1 - static_cast<float>(row) / static_cast<float>(y.count))));
  };
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    if (cells[cell] == 0) continue;
    list.AddRectFilled(place(cell % x.count, cell / x.count + 1), place(cell % x.count + 1, cell / x.count),
                       mixed(theme().bar, theme().accent,
                             0.12F + 0.88F * std::sqrt(static_cast<float>(cells[cell]) / most)));
  }
  const auto mark = [&](int value, ImVec2 right_top) {
    draw_right_aligned(right_top, std::to_string(value), theme().dim, Font::small);
  };
  mark(up.extremes().max, plot.Min - ImVec2(px(4), 0));
  mark(up.extremes().min, {plot.Min.x - px(4), plot.Max.y - px(14)});
  mark(across.extremes().max, plot.Max);
  draw_text({plot.Min.x, plot.Max.y}, std::to_string(across.extremes().min), theme().dim, Font::small);
}

void ExploreTab::histograms() {
  const Survey& survey = exploration_.survey();
  if (button(held_ ? "Let go of the held recipe" : "Hold to compare", Look::plain, space_left(),
             "hold recipe")) {
    held_ = held_ ? std::nullopt : std::optional(survey);
  }
  tooltip("Hold to compare", "Keeps these histograms as amber lines while you change the recipe.");
  density_plot();

  for (std::size_t metric = 0; metric < metric_count; ++metric) {
    const Histogram& own = survey.metrics[metric];
    if (own.total == 0) continue;
    const MetricName& name = metric_names()[metric];
    const Histogram* held = held_ && held_->metrics[metric].total > 0 ? &held_->metrics[metric] : nullptr;
    const Bins bins(both(own, held), 40);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float width = std::max(1.0F, space_left());
    const std::string mean =
        fmt::format("{}{:.{}f}{}", bins.count == 1 ? "always " : "mean ", own.mean(),
                    bins.count == 1 || own.mean() >= 100 ? 0 : 1,
                    held != nullptr && bins.count > 1 ? fmt::format(", held {:.1f}", held->mean()) : "");
    label(name.label);
    tooltip(name.label, name.help, name.key);
    draw_right_aligned(at + ImVec2(width, px(1)), mean, theme().dim, Font::small);
    if (bins.count == 1) continue;

    click_area(fmt::format("histogram {}", name.key), {width, px(50)});
    tooltip("Drag over the bars to filter", "Right-click to stop filtering by this.");
    const ImRect plot(ImGui::GetItemRectMin(), ImGui::GetItemRectMax() - ImVec2(0, px(15)));
    const int under =
        std::clamp(static_cast<int>(std::clamp((ImGui::GetMousePos().x - plot.Min.x) / width, 0.0F, 1.0F) *
                                    static_cast<float>(bins.count)),
                   0, bins.count - 1);
    if (ImGui::IsItemActivated()) drag_from_ = under;
    if (ImGui::IsItemActive() || ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
      std::vector<Condition> wanted = exploration_.search().conditions();
      std::erase_if(wanted, [&](const Condition& condition) { return condition.metric == metric; });
      if (ImGui::IsItemActive())
        wanted.push_back({metric, bins.values(std::min(drag_from_, under), std::max(drag_from_, under))});
      if (wanted != exploration_.search().conditions()) exploration_.set_conditions(wanted);
    }
    draw_bars(plot, bins, metric, own, held, exploration_.search().conditions());
  }
}

}  // namespace warren::ui
