#include "core/edit/citations.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/model/stock_markers.hpp"

namespace warren {
namespace {

constexpr std::string_view digits = "0123456789";

/// Whether the number between two pieces of text is an amount, as in "3 skulls" and "DC 12".
bool is_amount(std::string_view before, std::string_view after) {
  before = trimmed(before);
  const std::string_view word = before.substr(before.find_last_of(" \n(") + 1);
  if (has_item(std::array{"dc", "ac", "hp", "cr", "xp"}, lowercase(word))) return true;
  // Any other word before it may mean "room", in any language.
  const bool begins = word.empty() || word.find_last_of(".!?:") == word.size() - 1;
  const bool counts = begins || has_item(std::array{"are", "has", "have", "holds", "hold", "contains", "with",
                                                    "worth", "deals", "takes", "by", "the"},
                                         lowercase(word));
  const std::string_view rest = after.substr(std::min<std::size_t>(1, after.size()));
  const std::string_view next = rest.substr(0, rest.find_first_of(" .,;\n"));
  return counts && after.starts_with(' ') && !next.empty() &&
         !has_item(std::array{"is", "has", "and", "or", "holds", "lies", "leads"}, lowercase(next));
}

/// Calls `visit` with each number of a text and the text before and after it, except in dice such as 2d6+3.
template <class Visit>
void for_each_number(std::string_view text, Visit visit) {
  const auto begins_die = [&](std::size_t at) {
    return same_word(text.substr(at, 1), "d") && text.find_first_of(digits, at) == at + 1;
  };
  for (std::size_t at = 0; (at = text.find_first_of(digits, at)) != std::string_view::npos;) {
    const std::size_t end = std::min(text.find_first_not_of(digits, at), text.size());
    const bool dice = begins_die(end) || (at > 0 && begins_die(at - 1));
    if (!dice)
      visit(parse_whole(text.substr(at, end - at)).value_or(0), text.substr(0, at), text.substr(end));
    at = dice ? text.find_first_not_of("0123456789dD+-", end) : end;
  }
}

template <class Visit>
void for_each_number(const Layout& layout, Visit visit) {
  for_each_number(layout.note, visit);
  for (const Room& room : layout.rooms) for_each_number(room.details.note, visit);
  for (const Door& door : layout.doors) for_each_number(door.details.note, visit);
  for (const Marker& marker : layout.markers) {
    // A table's row is for any room, so it names none.
    if (marker.rule != stock_rule) for_each_number(marker.details.note, visit);
  }
}

}  // namespace

std::set<std::int64_t> cited_numbers(const Layout& layout) {
  std::set<std::int64_t> cited;
  for_each_number(layout, [&](std::int64_t number, std::string_view before, std::string_view after) {
    if (!is_amount(before, after)) cited.insert(number);
  });
  return cited;
}

std::set<std::int64_t> cited_numbers(const Project& project, int floor) {
  std::set<std::int64_t> cited = cited_numbers(project[floor]);
  const std::string own = std::to_string(floor + 1) + '-';
  const auto add = [&](std::int64_t number, std::string_view before, std::string_view) {
    if (before.ends_with(own) || project.size() == 1) cited.insert(number);
  };
  for_each_number(project.introduction,
                  [&](std::int64_t number, std::string_view before, std::string_view after) {
                    if (!is_amount(before, after)) add(number, before, after);
                  });
  for (int other = 0; other < project.size(); ++other) {
    if (other != floor) for_each_number(project[other], add);
  }
  return cited;
}

}  // namespace warren
