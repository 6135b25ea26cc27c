#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/odds/design.hpp"
#include "ui/kit/job.hpp"
#include "ui/panel.hpp"

namespace warren::ui {

/// The cards and piles of the document's recipe, their odds, and two ways of finding other decks.
class DeckTab : public TabView {
 public:
  explicit DeckTab(const Panel& panel);
  void draw(ImRect where) override;
  [[nodiscard]] bool busy() const override { return busy_; }

  /// The ideal odds on the chart; nothing while they are being simulated.
  [[nodiscard]] const std::optional<Odds>& ideal() const { return ideal_; }
  /// Null until the present deck has been dealt on the table.
  [[nodiscard]] const Trials* trials() const {
    return trials_.busy() || !trials_.result() ? nullptr : &*trials_.result();
  }

 private:
  enum class Page { cards, design, ratio };
  struct Held {
    Deck deck;
    Odds ideal;
    Odds table;
  };

  void follow(const Params& params);
  void cards_page();
  void design_page();
  void ratio_page();
  void odds_panel();

  const Panel& panel_;
  bool busy_ = false;
  Page page_ = Page::cards;
  Deck deck_;
  TableRules table_;
  std::string unplayable_;
  std::optional<Odds> ideal_;
  bool exact_ = false;
  bool stale_ = true;
  Job<std::pair<Deck, TableRules>, Trials> trials_;
  std::optional<Held> held_;
  int early_ = 10;

  int piles_shown_ = 1;
  int history_entry_ = 0;
  bool pool_shown_ = false;

  DeckGoal goal_{.min_branching = 5, .on_table = true};
  Job<std::pair<DeckGoal, TableRules>, std::vector<DeckDesign>> designs_;

  struct RatioSettings {
    int size = 40;
    int ratio = 2;
    int start_doors = 0;
    bool close_start = true;
    friend bool operator==(const RatioSettings&, const RatioSettings&) = default;
  };
  RatioSettings ratio_;
  std::vector<RatioRow> ratio_rows_;
};

/// Puts a deck into the recipe, as a preview.
void use_deck(Session& session, const Gesture& gesture, const Deck& deck);

/// "Dead end", "T junction"; or the designer's name for it.
std::string card_title(const CardKind& kind);
std::string percent_text(double share);

}  // namespace warren::ui
