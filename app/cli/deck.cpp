#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/cli/commands.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/io/json.hpp"
#include "core/odds/design.hpp"
#include "warren/generate.hpp"

namespace warren::cli {
namespace {

/// Sums of many terms are good to about 14 digits, and the rest would only show as 0.9999999999999999.
std::string number(double value) {
  return fmt::format("{:.13g}", value);
}

Params classic_table(const std::string& start_doors, const std::vector<std::string>& settings) {
  RecipeOptions options{"deck", "classic", settings};
  options.settings.insert(options.settings.begin(), "start_doors=" + start_doors);
  const Source table = resolve(options);
  return table.level.recipe->params;
}

std::string histogram(const Odds& odds) {
  constexpr int most_rows = 30;
  constexpr int widest_bar = 48;
  const Range sizes = odds.extremes();
  const int step = (sizes.max - sizes.min) / most_rows + 1;
  std::vector<std::pair<std::string, double>> rows;
  for (int first = sizes.min; first <= sizes.max; first += step) {
    const int last = std::min(sizes.max, first + step - 1);
    rows.emplace_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last),
                      odds.within({first, last}));
  }
  if (odds.p_open > 0) rows.emplace_back("open", odds.p_open);
  const double tallest = std::ranges::max(rows, {}, [](const auto& row) { return row.second; }).second;
  std::string text = "  cards  chance\n";
  for (const auto& [name, chance] : rows) {
    const std::string bar(static_cast<std::size_t>(std::lround(widest_bar * chance / tallest)), '#');
    text += fmt::format("{:>7} {:6.2f}%{}{}\n", name, 100 * chance, bar.empty() ? "" : " ", bar);
  }
  return text;
}

std::string odds_text(const Deck& deck, const Odds& odds) {
  const DeckShortfall lack = shortfall(deck);
  const std::string verdict =
      lack.dead_ends == 0
          ? "It always closes."
          : fmt::format("It stays open {:.3g}% of the time. To always close it needs {} more in pile {}.",
                        100 * odds.p_open, counted(lack.dead_ends, "dead end"), lack.pile + 1);
  return fmt::format(
      "{} in {}, with {}. {}\n\n   mean  {:.2f} cards drawn\n  range  {} to {}\n    10%  {}\n median  {}\n   "
      " 90%  {}\n\n{}",
      counted(deck.size(), "card"), counted(deck.piles(), "pile"), counted(deck.start_doors, "start door"),
      verdict, odds.mean(), odds.extremes().min, odds.extremes().max, odds.percentile(0.1),
      odds.percentile(0.5), odds.percentile(0.9), histogram(odds));
}

JsonLine& add_hits(JsonLine& line, const Odds& odds, const DeckGoal& goal) {
  return line.raw("mean", number(odds.mean())).raw("p_within", number(odds.within(goal.wanted())));
}

std::string designs_json(const std::vector<DeckDesign>& designs, const DeckGoal& goal) {
  std::vector<std::string> lines;
  for (const DeckDesign& design : designs) {
    std::vector<std::string> piles;
    piles.reserve(design.piles.size());
    for (const auto& [a, b, c, d] : design.piles)
      piles.push_back(fmt::format("[{}, {}, {}, {}]", a, b, c, d));
    JsonLine line;
    JsonLine ideal;
    JsonLine table;
    add_hits(line.raw("piles", json_array(piles)), design.aimed(goal), goal)
        .number("never_drawn", cards_never_drawn(design))
        .raw("ideal", add_hits(ideal, design.ideal, goal).str())
        .raw("table", add_hits(table, design.trials.table, goal).number("deals", design.trials.deals).str());
    lines.push_back(line.str());
  }
  return json_block("{}", {json_member("decks", json_block("[]", lines))}) + '\n';
}

std::string designs_text(const std::vector<DeckDesign>& designs, const DeckGoal& goal) {
  const std::string hits = fmt::format("{} to {}", std::max(0, goal.wanted().min), goal.wanted().max);
  std::string text =
      fmt::format("{:^18}  {:^18}\n{:>7} {:>10}  {:>7} {:>10}  piles, top first: cards with 1,2,3,4 doors\n",
                  "ideally", "on the table", "mean", hits, "mean", hits);
  for (const DeckDesign& design : designs) {
    text += fmt::format("{:7.2f} {:9.1f}%  {:7.2f} {:9.1f}%  {}\n", design.ideal.mean(),
                        100 * design.ideal.within(goal.wanted()), design.trials.table.mean(),
                        100 * design.trials.table.within(goal.wanted()), piles_text(design.piles));
  }
  if (const int padding = cards_never_drawn(designs[0]); padding > 0)
    text += fmt::format("\nThe first has to be padded with {} that can never be drawn.\n",
                        counted(padding, "card"));
  return text + fmt::format(
                    "\nTable figures are from {} deals each. The first deck, {}:\n\n{}\nTo deal it: warren "
                    "generate deck --set cards={}{}\n",
                    designs[0].trials.deals, goal.on_table ? "on the table" : "ideally",
                    histogram(designs[0].aimed(goal)), piles_text(designs[0].piles),
                    goal.start_doors == Deck{}.start_doors
                        ? ""
                        : fmt::format(" --set start_doors={}", goal.start_doors));
}

int whole(const char* option, const std::string& text) {
  const auto value = parse_whole(text);
  if (!value || std::abs(*value) > 1'000'000)
    fail("{} takes a whole number of no more than a few hundred, not {}.", option, in_quotes(text));
  return static_cast<int>(*value);
}

}  // namespace

int run_deck_odds(const DeckOptions& options, bool json) {
  const std::vector<CardCounts> piles = parse_piles(joined(options.cards, "/"));
  const Deck deck = plain_deck(piles, deck_of(classic_table(options.start_doors, {})).start_doors);
  require_playable(deck);
  const Odds odds = ideal_odds(piles, deck.start_doors);
  std::vector<std::string> pmf(odds.pmf.size());
  std::ranges::transform(odds.pmf, pmf.begin(), number);
  print(!json ? odds_text(deck, odds)
              : json_block("{}",
                           {json_member("always_closes", json_value(shortfall(deck).dead_ends == 0)),
                            json_member("p_open", number(odds.p_open)),
                            json_member("mean", number(odds.mean())), json_member("pmf", json_array(pmf))}) +
                    '\n');
  return done;
}

int run_deck_design(const DeckOptions& options, bool json) {
  const Params params = classic_table(options.start_doors, options.settings);
  DeckGoal goal{.size = whole("--size", options.size),
                .target = whole("--target", options.target),
                .tolerance = whole("--tolerance", options.tolerance),
                .top_dead_ends = whole("--top-dead-ends", options.top_dead_ends),
                .start_doors = deck_of(params).start_doors,
                .on_table = options.on_table};
  goal.piles = options.piles ? whole("--piles", *options.piles) : std::clamp(goal.size, 1, goal.piles);
  if (options.min_branching) goal.min_branching = whole("--min-branching", *options.min_branching);
  const std::vector<DeckDesign> designs = design_decks(goal, table_rules(params));
  if (const double mean = designs[0].aimed(goal).mean(); std::abs(mean - goal.target) > 0.5) {
    complain(
        fmt::format("warning: No deck was found with a mean within half a card of {}; the best has {:.1f}.",
                    goal.target, mean));
  }
  print((json ? designs_json : designs_text)(designs, goal));
  return done;
}

}  // namespace warren::cli
