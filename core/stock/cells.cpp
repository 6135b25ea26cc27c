#include "core/stock/cells.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/encoding.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/model/contents.hpp"
#include "core/model/marker_kinds.hpp"

namespace warren {
namespace {

constexpr std::string_view digits = "0123456789";

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of(digits) == std::string_view::npos;
}

/// Takes a word off the front of `text`, and the spaces after it.
bool take_word(std::string_view& text, std::string_view word) {
  if (!text.starts_with(word)) return false;
  text = trimmed(text.substr(word.size()));
  return true;
}

/// Also takes 2.0, as some programs write whole numbers.
std::optional<int> take_whole(std::string_view& text) {
  const std::string_view number = text.substr(0, text.find_first_not_of(digits));
  if (number.empty() || number.size() > 4) return std::nullopt;
  take_word(text, number);
  if (has_item(std::array{".0", ".00", ",0", ",00"}, text)) text = {};
  return static_cast<int>(parse_whole(number).value_or(0));
}

bool take_range_sign(std::string_view& text) {
  return std::ranges::any_of(std::array{"..", "…", "-", "–", "to"},
                             [&](std::string_view sign) { return take_word(text, sign); });
}

std::optional<Dice> parse_dice(std::string_view text) {
  const std::optional<int> first = take_whole(text);
  Dice dice{.plus = first.value_or(0)};
  if (take_word(text, "d")) {
    dice = {first.value_or(1), take_whole(text).value_or(0)};
    if (const int sign = take_word(text, "+") ? 1 : take_word(text, "-") ? -1 : 0; sign != 0) {
      const std::optional<int> plus = take_whole(text);
      if (!plus) return std::nullopt;
      dice.plus = sign * *plus;
    }
    if (dice.rolls == 0 || dice.sides == 0) return std::nullopt;
  } else if (!first) {
    return std::nullopt;
  } else if (take_range_sign(text)) {
    const int last = take_whole(text).value_or(-1);
    if (last < *first) return std::nullopt;
    if (last > *first) dice = {1, last - *first + 1, *first - 1};
  }
  return text.empty() ? std::optional(dice) : std::nullopt;
}

std::string dice_text(Dice dice) {
  if (dice.rolls == 0) return std::to_string(dice.plus);
  if (dice.rolls == 1 && dice.least() >= 0) return fmt::format("{}..{}", dice.least(), dice.most());
  return fmt::format("{}d{}{}", dice.rolls, dice.sides, dice.plus == 0 ? "" : fmt::format("{:+}", dice.plus));
}

std::optional<Range> parse_floor_range(std::string_view text) {
  if (text == "last") return Range{last_floor, last_floor};
  const std::optional<int> first = take_whole(text);
  Range floors{first.value_or(1), first.value_or(0)};
  if (take_range_sign(text) || take_word(text, "+")) {
    floors.max = take_whole(text).value_or(last_floor);
    if (floors.max == last_floor) take_word(text, "last");
  }
  const bool in_order = floors.max == last_floor || floors.max >= floors.min;
  return text.empty() && floors.min > 0 && floors.min <= limits::floors && in_order ? std::optional(floors)
                                                                                    : std::nullopt;
}

std::string floor_range_text(Range floors) {
  const auto end = [](int floor) { return floor == last_floor ? "last" : std::to_string(floor); };
  return floors.min == floors.max ? end(floors.min) : end(floors.min) + ".." + end(floors.max);
}

/// Spreadsheets turn 1-3 and 1/2 into dates.
[[noreturn]] void refuse_cell(std::string_view typed, std::string_view wanted) {
  const bool like_a_date = typed.find_first_of(digits) != std::string_view::npos &&
                           (std::ranges::count_if(typed, [](char c) { return c == '/' || c == '-'; }) > 1 ||
                            (typed.size() >= 5 && typed.find_first_of("-/") != std::string_view::npos));
  fail("{} is not {}.{}", in_quotes(typed), wanted,
       like_a_date ? " If a spreadsheet has made a date of it, type it as shown here." : "");
}

/// Also takes ¼, 1½ and 1 1/2.
std::optional<Amount> parse_typed_amount(std::string_view typed) {
  std::string text(typed);
  for (const auto& [sign, plain] : {std::pair<std::string_view, const char*>("½", " 1/2"),
                                    {"⅓", " 1/3"},
                                    {"⅔", " 2/3"},
                                    {"¼", " 1/4"},
                                    {"¾", " 3/4"},
                                    {"⅕", " 1/5"},
                                    {"⅙", " 1/6"},
                                    {"⅛", " 1/8"},
                                    {"⅜", " 3/8"},
                                    {"⅝", " 5/8"},
                                    {"⅞", " 7/8"},
                                    {"⅒", " 1/10"},
                                    {"⁄", "/"}}) {
    if (const std::size_t place = text.find(sign); place != std::string::npos)
      text.replace(place, sign.size(), plain);
  }
  std::string_view rest = trimmed(text);
  if (const std::optional<Amount> amount = parse_amount(rest)) return amount;
  const std::optional<int> whole = take_whole(rest);
  const std::optional<Amount> part = has_item(rest, '/') ? parse_amount(rest) : std::nullopt;
  if (!whole || !part || *part >= amount_of_one || !is_digits(rest.substr(0, 1))) return std::nullopt;
  return *whole * amount_of_one + *part;
}

Amount read_amount(std::string_view typed) {
  const std::optional<Amount> amount = parse_typed_amount(typed);
  if (!amount) refuse_cell(typed, "a number from 0 to 10000000, such as 3 or 0.5, and no finer than 0.001");
  return *amount;
}

Dice read_count(std::string_view typed) {
  const std::optional<Dice> dice = parse_dice(lowercase(typed));
  if (!dice) refuse_cell(typed, "a count such as 2, 1..3 or 2d4+1");
  if (dice->most() > most_markers || dice->rolls > most_markers)
    fail("{} can come to more than {}, which is the limit.", in_quotes(typed), most_markers);
  return *dice;
}

/// The parts of a list, in lower case. There are none for a word that means all.
std::vector<std::string> read_list(std::string_view typed) {
  std::string text = lowercase(typed);
  std::ranges::replace_if(text, [](char c) { return c == '|' || c == '\n'; }, ',');
  return text == "any" || text == "all" || text == "*" ? std::vector<std::string>() : comma_parts(text);
}

std::vector<Range> read_floors(std::string_view typed) {
  return transformed(read_list(typed), [&](const std::string& part) {
    const std::optional<Range> floors = parse_floor_range(part);
    if (!floors) refuse_cell(typed, "a choice of floors such as 2, 1..3, 4..last or last");
    return *floors;
  });
}

/// In lower case, and singular if it is the plural of a kind that Warren knows.
std::string read_marker_kind(std::string_view typed) {
  std::string kind = lowercase(typed);
  for (const auto& [plural, singular] :
       {std::pair<std::string_view, const char*>("ies", "y"), {"es", ""}, {"s", ""}}) {
    if (!kind.ends_with(plural) || !marker_facts(kind).name.empty()) continue;
    if (std::string one = kind.substr(0, kind.size() - plural.size()) + singular;
        !one.empty() && !marker_facts(one).name.empty())
      return one;
  }
  return kind;
}

bool read_switch(std::string_view typed) {
  const std::string word = lowercase(typed);
  if (has_item(std::array{"yes", "y", "true", "on", "1", "x", "✓"}, word)) return true;
  if (!has_item(std::array{"", "no", "n", "false", "off", "0"}, word)) refuse_cell(typed, "yes or no");
  return false;
}

}  // namespace

std::optional<StockColumn> stock_column_named(std::string_view heading) {
  const auto singular = [](std::string_view word) {
    return word.substr(0, word.size() - (word.ends_with('s') ? 1 : 0));
  };
  const std::string word = lowercase(trimmed(heading));
  const int place = place_with(stock_column_names, singular(word), singular);
  return place < 0 ? std::nullopt : std::optional(static_cast<StockColumn>(place));
}

std::string cell_text(const StockRow& row, StockColumn column) {
  switch (column) {
    case StockColumn::name:
      return row.name;
    case StockColumn::kind:
      return row.kind;
    case StockColumn::weight:
      return row.weight == amount_of_one ? "" : amount_text(row.weight);
    case StockColumn::cost:
      return row.cost ? amount_text(*row.cost) : "";
    case StockColumn::count:
      return row.count ? dice_text(*row.count) : "";
    case StockColumn::floors:
      return joined(transformed(row.floors, floor_range_text));
    case StockColumn::rooms:
      return joined(row.rooms);
    case StockColumn::guaranteed:
      return row.guaranteed ? "yes" : "";
    case StockColumn::unique:
      return row.unique ? "yes" : "";
    case StockColumn::note:
      break;
  }
  return row.note;
}

bool is_blank_cell(std::string_view typed) {
  return has_item(std::array{"", "-", "--", "–", "—", "−", "n/a", "n.a.", "#n/a"}, lowercase(trimmed(typed)));
}

void set_cell(StockRow& row, StockColumn column, std::string_view typed) {
  typed = trimmed(typed);
  const bool blank = is_blank_cell(typed);
  if (blank && column != StockColumn::note) typed = {};
  switch (column) {
    case StockColumn::name:
      if (blank) fail("A row needs a name.");
      row.name = typed;
      break;
    case StockColumn::kind:
      row.kind = blank ? StockRow().kind : read_marker_kind(typed);
      break;
    case StockColumn::weight:
      row.weight =
          blank ? amount_of_one : read_amount(typed.substr(0, typed.size() - (typed.ends_with('%') ? 1 : 0)));
      break;
    case StockColumn::cost:
      row.cost = blank ? std::nullopt : std::optional(read_amount(typed));
      break;
    case StockColumn::count:
      row.count = blank ? std::nullopt : std::optional(read_count(typed));
      break;
    case StockColumn::floors:
      row.floors = read_floors(typed);
      break;
    case StockColumn::rooms:
      row.rooms = read_list(typed);
      break;
    case StockColumn::guaranteed:
      row.guaranteed = read_switch(typed);
      break;
    case StockColumn::unique:
      row.unique = read_switch(typed);
      break;
    case StockColumn::note:
      row.note = typed;
      break;
  }
}

std::string amount_text(Amount amount) {
  if (amount % amount_of_one == 0) return std::to_string(amount / amount_of_one);
  std::string text = fmt::format("{}.{:03}", amount / amount_of_one, amount % amount_of_one);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::optional<Amount> parse_amount(std::string_view text) {
  std::string decimal(text);
  std::ranges::replace(decimal, ',', '.');
  const std::size_t slash = decimal.find('/');
  const std::optional<double> above = parse_number(trimmed(std::string_view(decimal).substr(0, slash)));
  const std::optional<double> below =
      slash == std::string::npos ? 1 : parse_number(trimmed(std::string_view(decimal).substr(slash + 1)));
  if (!above || !below || *above < 0 || *below <= 0 || *above / *below > largest_amount) return std::nullopt;
  const Amount amount = std::llround(*above / *below * amount_of_one);
  return amount == 0 && *above > 0 ? std::nullopt : std::optional(amount);
}

std::string property_json(std::string_view typed) {
  if (same_word(typed, "true") || same_word(typed, "false")) return lowercase(typed);
  const std::string_view unsigned_part = typed.substr(typed.starts_with('-') ? 1 : 0);
  const std::size_t point = unsigned_part.find('.');
  const std::string_view whole = unsigned_part.substr(0, point);
  // A code such as 007 stays text, and so does a number that a game would round.
  const bool is_number = is_digits(whole) && (whole.size() == 1 || whole[0] != '0') && typed.size() <= 15 &&
                         (point == std::string_view::npos || is_digits(unsigned_part.substr(point + 1)));
  return is_number ? std::string(typed) : json_string(typed);
}

}  // namespace warren
