#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/looks/color.hpp"
#include "ui/explore/exploration.hpp"
#include "ui/kit/worker.hpp"
#include "ui/panel.hpp"
#include "warren/layout.hpp"

namespace warren::ui {

/// Small pictures of a recipe's seeds, made in the background.
class Thumbnails {
 public:
  /// All that the pictures depend on but their seeds.
  struct Kind {
    int round = 0;  ///< stands for the recipe
    int palette = 0;
    Point size;
    friend bool operator==(const Kind&, const Kind&) = default;
  };

  /// In each frame: `begin`, then `of` for each seed in view, then `fetch`.
  void begin(Kind kind);
  /// Null until the picture is made, and for a seed that gives no layout.
  std::shared_ptr<const Image> of(const Seed& seed);
  void fetch(const Recipe& recipe);
  /// Whether this frame asked for a picture that is not made yet.
  [[nodiscard]] bool pending() const { return !missing_.empty(); }

 private:
  Kind kind_;
  std::map<std::string, std::shared_ptr<const Image>> made_;
  std::vector<Seed> missing_;
  std::set<std::string> ordered_;
  Worker worker_{0};  // last, so that the thread ends before what it uses
};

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
  /// Filters by the recipe's brief whenever that changes.
  void follow_brief();
  void brief_row();
  void status();
  void gallery();
  void picture(const Seed& seed, const std::string& caption, float size);

  void histograms();
  void density_plot();

  const Panel& panel_;
  Exploration exploration_;
  std::uint64_t seeds_ = 10'000;
  bool favourites_only_ = false;
  bool all_floors_ = false;
  std::string bound_;  ///< the recipe's brief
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
