#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "core/looks/icons.hpp"
#include "ui/deck/deck_tab.hpp"
#include "ui/kit/param_widgets.hpp"
#include "ui/kit/widgets.hpp"

namespace warren::ui {
namespace {

struct Series {
  std::string name;
  const Odds* odds;  ///< null while it is being worked out
  Color color;
  bool bars;
};

double chance_at(const Odds& odds, int size) {
  return size <= odds.cards() ? odds.pmf[size] : 0;
}

/// The first of 1, 2, 5, 10, 20 and so on that is at least `least`.
int round_step(double least) {
  for (int decade = 1;; decade *= 10) {
    for (const int step : {1, 2, 5}) {
      if (step * decade >= least) return step * decade;
    }
  }
}

/// Sizes from left to right, and then a slot for never closing.
class Chart {
 public:
  Chart(const std::vector<Series>& series, float height) : series_(series) {
    double tallest = 0.01;
    for (const Series& each : series) {
      if (each.odds == nullptr) continue;
      cards_ = std::max(cards_, each.odds->cards());
      tallest = std::max({tallest, each.odds->p_open, std::ranges::max(each.odds->pmf)});
    }
    step_ = round_step(100 * tallest / 5);
    top_ = std::min(1.0, std::ceil(100 * tallest / step_ - 1e-9) * step_ / 100);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float width = std::max(px(120), space_left());
    click_area("chart", {width, height});
    plot_ = {at + ImVec2(px(38), px(8)), at + ImVec2(width - px(44), height - px(36))};
  }

  void draw() const {
    axes();
    for (const Series& each : series_) {
      if (each.odds != nullptr) plot(each);
    }
    if (ImGui::IsItemHovered() && ImGui::GetMousePos().x >= plot_.Min.x) explain();
  }

 private:
  [[nodiscard]] float x(double size) const {
    return std::round(std::lerp(plot_.Min.x, plot_.Max.x, static_cast<float>(size / (cards_ + 1))));
  }
  [[nodiscard]] float y(double chance) const {
    return std::round(std::lerp(plot_.Max.y, plot_.Min.y, static_cast<float>(chance / top_)));
  }
  [[nodiscard]] float never() const { return plot_.Max.x + px(26); }

  void axes() const {
    for (int percent = 0; percent <= std::lround(100 * top_); percent += step_) {
      const float at = y(percent / 100.0);
      draw_list().AddLine({plot_.Min.x, at}, {never() + px(16), at}, theme().line);
      draw_right_aligned({plot_.Min.x - px(6), at - px(7)}, fmt::format("{}%", percent), theme().dim,
                         Font::small);
    }
    for (int size = 0, step = round_step(cards_ * px(32) / plot_.GetWidth()); size <= cards_; size += step) {
      draw_centred({x(size + 0.5), plot_.Max.y + px(11)}, std::to_string(size), theme().dim, Font::small);
    }
    draw_centred({never() + px(2), plot_.Max.y + px(11)}, "never", theme().dim, Font::small);
    draw_centred({plot_.GetCenter().x, plot_.Max.y + px(28)}, "Cards drawn when the dungeon closes",
                 theme().dim, Font::small);
  }

  void plot(const Series& series) const {
    ImDrawList& list = draw_list();
    const Odds& odds = *series.odds;
    const float gap = plot_.GetWidth() > px(4) * static_cast<float>(cards_) ? 1 : 0;
    const auto mark = [&](float left, float right, double chance) {
      if (chance <= 0) return;
      const float top = std::min(y(chance), plot_.Max.y - 1);
      list.AddRectFilled(
          {left, series.bars ? top : top - px(1)},
          {std::max(left + 1, right - (series.bars ? gap : 0)), series.bars ? plot_.Max.y : top + px(1)},
          series.color);
    };
    for (int size = 0; size <= odds.cards(); ++size) {
      mark(x(size), x(size + 1), odds.pmf[size]);
      if (series.bars) continue;
      for (const int edge : {size, size + 1}) {
        const double beside = edge == 0 ? 0 : chance_at(odds, edge == size ? size - 1 : size + 1);
        if (odds.pmf[size] > beside)
          list.AddRectFilled({x(edge) - px(1), y(odds.pmf[size]) - px(1)}, {x(edge) + px(1), y(beside)},
                             series.color);
      }
    }
    mark(never() - px(8), never() + px(12), odds.p_open);
  }

  void explain() const {
    const int size = static_cast<int>((ImGui::GetMousePos().x - plot_.Min.x) / plot_.GetWidth() *
                                      static_cast<float>(cards_ + 1));
    const bool open = size > cards_;
    draw_list().AddRectFilled({open ? never() - px(8) : x(size), plot_.Min.y},
                              {open ? never() + px(12) : x(size + 1), plot_.Max.y},
                              faded(theme().text, 0.12F));
    ImGui::BeginTooltip();
    label(open ? "The deck runs out first" : fmt::format("Closes on card {}", size), theme().text,
          Font::bold);
    for (const Series& each : series_) {
      if (each.odds != nullptr)
        label(each.name + ": " + percent_text(open ? each.odds->p_open : chance_at(*each.odds, size)),
              each.color);
    }
    ImGui::EndTooltip();
  }

  const std::vector<Series>& series_;
  int cards_ = 1;
  int step_ = 1;  ///< percent between grid lines
  double top_ = 1;
  ImRect plot_;
};

std::string range_text(Range sizes) {
  return sizes.min == sizes.max ? std::to_string(sizes.min) : fmt::format("{}–{}", sizes.min, sizes.max);
}

void figures(const std::vector<Series>& series, int early) {
  const float first = px(112);
  const float width = (space_left() - first) / static_cast<float>(series.size());
  const auto row = [&](const std::string& title, auto cell, bool heading = false) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    draw_text(at, title, theme().dim);
    float right = at.x + first;
    for (const Series& each : series) {
      const Font face = heading ? Font::bold : Font::normal;
      const std::string text = heading ? each.name : each.odds == nullptr ? "…" : cell(*each.odds);
      right += width;
      draw_right_aligned({right, at.y}, fitted(text, width, face), heading ? each.color : theme().text, face);
    }
    ImGui::Dummy({0, px(14)});
  };
  const auto mean = [](const Odds& odds) { return fmt::format("{:.1f}", odds.mean()); };
  row("", mean, true);
  row("Mean", mean);
  row("Range", [](const Odds& odds) { return range_text(odds.extremes()); });
  row("Median", [](const Odds& odds) { return std::to_string(odds.percentile(0.5)); });
  row("10% to 90%",
      [](const Odds& odds) { return range_text({odds.percentile(0.1), odds.percentile(0.9)}); });
  row(fmt::format("Closes before {}", early),
      [&](const Odds& odds) { return percent_text(odds.within({0, early - 1})); });
  row("Never closes", [](const Odds& odds) { return percent_text(odds.p_open); });
}

void verdict(Session& session, const Deck& deck) {
  const DeckShortfall lack = shortfall(deck);
  ImGui::AlignTextToFramePadding();
  label(lack.dead_ends == 0 ? icon::check : icon::warning,
        lack.dead_ends == 0 ? theme().good : theme().warning);
  ImGui::SameLine();
  label(lack.dead_ends == 0 ? "Always closes"
                            : counted(lack.dead_ends, "dead end") + " short of always closing",
        theme().text, Font::bold);
  if (lack.dead_ends == 0) return;
  const std::string text = fmt::format("Add to pile {}", lack.pile + 1);
  align_right(button_width(text) + px(4));
  if (!button(text, Look::primary, 0, "add dead ends")) return;
  Deck mended = deck;
  auto kind = std::ranges::find_if(
      mended.kinds, [](const CardKind& each) { return each.plain() && each.shape == CardShape::dead_end; });
  if (kind == mended.kinds.end()) {
    std::string name(card_shape_names[0]);
    while (std::ranges::count(mended.kinds, name, &CardKind::name) > 0) name += '+';
    kind = mended.kinds.insert(kind, {name});
  }
  kind->copies[lack.pile] += lack.dead_ends;
  use_deck(session, "Add " + counted(lack.dead_ends, "dead end"), mended);
}

}  // namespace

void DeckTab::odds_panel() {
  if (!unplayable_.empty()) return paragraph(unplayable_, theme().warning);
  verdict(panel_.session, deck_);

  // The last table figures stay on the chart, faded, until the new ones are in.
  const Odds* on_table = trials_.result() ? &trials_.result()->table : nullptr;
  std::vector<Series> series{
      {"Ideal", ideal_ ? &*ideal_ : nullptr, theme().accent, true},
      {"On table", on_table, faded(theme().warning, trials_.busy() ? 0.4F : 1), false}};
  if (held_) {
    series.push_back({"Held ideal", &held_->ideal, theme().dim, false});
    series.push_back({"Held table", &held_->table, theme().good, false});
  }
  Chart(series, std::clamp(ImGui::GetContentRegionAvail().y - px(272), px(150), px(460))).draw();
  if (trials() == nullptr) series[1].odds = nullptr;
  figures(series, early_);

  ImGui::Dummy({0, px(2)});
  number_setting("early", "Too early", "A dungeon that closes before this card is drawn counts as too small.",
                 {1, 500}, 50, 10, early_);
  ImGui::BeginDisabled(!ideal_ || trials() == nullptr);
  if (button("Hold to compare")) held_ = {deck_, *ideal_, trials()->table};
  ImGui::EndDisabled();
  tooltip("Hold to compare", "Keeps this deck's odds on the chart while you change it.");
  if (held_) {
    ImGui::SameLine();
    if (button("Go back to it")) use_deck(panel_.session, "Go back to the held deck", held_->deck);
    ImGui::SameLine();
    if (button("Let go")) held_.reset();
  }

  // Last, because it grows when the table's figures arrive, which would move a button from under the mouse.
  const std::string ideal =
      exact_ ? "Ideal odds ignore the table, and are exact."
             : "These blind piles can fall in too many ways to count, so the ideal odds are simulated too.";
  footnote(trials() == nullptr ? ideal + " Dealing on the table…"
                               : fmt::format("{} On the table: {} first deals; the mean is good to ±{:.2f}, "
                                             "each chance to ±{:.1f} points (95%).",
                                             ideal, trials()->deals, 1.96 * trials()->mean_error(),
                                             98 / std::sqrt(trials()->deals)));
  name_last_widget(exact_ ? "exact odds" : "simulated odds");
}

}  // namespace warren::ui
