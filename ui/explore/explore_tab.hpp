#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ui/explore/exploration.hpp"
#include "ui/explore/thumbnails.hpp"
#include "ui/panel.hpp"

namespace warren::ui {

/// What the document's recipe makes across seeds: a gallery, histograms, and a brief that filters both.
class ExploreTab : public TabView {
 public:
  explicit ExploreTab(const Panel& panel);
  void draw(ImRect where) override;
  void hide() override { exploration_.suspend(); }
  [[nodiscard]] bool busy() const override { return busy_; }
  [[nodiscard]] const Exploration& exploration() const { return exploration_; }
  /// Whether every seed in view has its picture.
  [[nodiscard]] bool filled() const { return !exploration_.gallery().empty() && !thumbnails_.pending(); }

 private:
  void controls();
  void status();
  void gallery();
  void picture(const Seed& seed, const std::string& caption, float size);

  void histograms();
  void density_plot();

  const Panel& panel_;
  Exploration exploration_;
  std::uint64_t seeds_ = 10'000;
  bool favourites_only_ = false;
  bool busy_ = false;
  bool stale_click_ = false;
  std::string brief_fault_;  ///< why what is being typed does not filter yet
  std::optional<Survey> held_;
  std::array<std::size_t, 2> plotted_;
  int drag_from_ = 0;

  bool pictures_first_ = false;
  Thumbnails thumbnails_;
};

/// The labels of the metrics, for a list to choose from.
std::vector<std::string> metric_labels();

}  // namespace warren::ui
