#include "core/edit/citations.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/analyze/numbers.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/model/stock_markers.hpp"

namespace warren {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::size_t most_floors_in_a_note = 10;

/// A number of a note that may be a room's. In "3-7" it is 7, and `before_dash` is 3.
struct Reference {
  std::int64_t number;
  std::int64_t before_dash = 0;
};

std::string last_word(std::string_view text) {
  text = trimmed(text);
  return lowercase(text.substr(text.find_last_of(" \n(") + 1));
}

/// Takes the first word off a text, in lower case. There is none unless the text begins with a space.
std::string take_word(std::string_view& text) {
  if (!text.starts_with(' ')) return "";
  const std::string_view word = text.substr(1, text.find_first_of(" .,;:!?)\n", 1) - 1);
  text.remove_prefix(1 + word.size());
  return lowercase(word);
}

/// Whether the number between two pieces of text is an amount, as in "3 skulls", "10 ft" and "DC 12". In
/// doubt it is not.
bool is_amount(std::string_view before, std::string_view after) {
  const std::string last = last_word(before);
  if (has_item(std::array{"dc", "ac", "hp", "cr", "xp"}, last)) return true;
  if (has_item(std::array{"room", "rm", "rm.", "area", "chamber", "no.", "#"}, last)) return false;
  const std::string next = take_word(after);
  if (has_item(std::array{"ft", "feet", "foot", "m", "gp", "sp", "cp", "gold", "hp", "xp", "damage"}, next))
    return true;
  // A verb ends in s too.
  const bool is_verb = has_item(std::array{"in", "to", "from", "of"}, last) ||
                       has_item(std::array{"lies", "leads", "holds", "contains"}, next) ||
                       has_item(std::array{"the", "a", "an"}, take_word(after));
  return next.size() > 3 && next.ends_with('s') && !is_verb;
}

/// Adds a text's numbers, other than amounts and dice such as 2d6+3.
void add_references(std::string_view text, std::vector<Reference>& found) {
  const auto comes_before_digit = [&](std::size_t at, std::string_view mark) {
    return same_word(text.substr(at, mark.size()), mark) &&
           text.find_first_of(digits, at) == at + mark.size();
  };
  const auto take_number = [&](std::size_t& at) {
    const std::size_t first = std::exchange(at, std::min(text.find_first_not_of(digits, at), text.size()));
    return parse_whole(text.substr(first, at - first)).value_or(0);
  };
  const std::size_t earlier = found.size();
  std::set<std::int64_t> floors;
  for (std::size_t at = 0; (at = text.find_first_of(digits, at)) != std::string_view::npos;) {
    const std::size_t first = at;
    Reference reference{take_number(at)};
    if (comes_before_digit(at, "d") || (first > 0 && comes_before_digit(first - 1, "d"))) {
      at = text.find_first_not_of("0123456789dD+-", at);
      continue;
    }
    if (comes_before_digit(at, "-") || comes_before_digit(at, "–")) {
      at = text.find_first_of(digits, at);
      reference.before_dash = std::exchange(reference.number, take_number(at));
    }
    const std::string last = last_word(text.substr(0, first));
    // "Rooms 4-9" may be a run of this floor's rooms.
    if (last == "rooms" && reference.before_dash > 0)
      append_all(found, {{reference.before_dash}, {reference.number}});
    if (has_item(std::array{"floor", "level"}, last)) {
      if (floors.size() < most_floors_in_a_note) floors.insert(reference.number);
    } else if (!is_amount(text.substr(0, first), text.substr(at))) {
      found.push_back(reference);
    }
  }
  // A room of a note that names floors may be on any of them.
  for (std::size_t i = earlier, end = found.size(); i < end; ++i) {
    for (const std::int64_t floor : floors) found.push_back({found[i].number, floor});
  }
}

std::vector<Reference> references_in(const Layout& layout) {
  std::vector<Reference> found;
  add_references(layout.note, found);
  for (const Room& room : layout.rooms) add_references(room.details.note, found);
  for (const Door& door : layout.doors) add_references(door.details.note, found);
  for (const Marker& marker : layout.markers) {
    // A table's row is for any room, so it names none.
    if (marker.rule != stock_rule) add_references(marker.details.note, found);
  }
  return found;
}

/// With one floor, "3-7" is a run of rooms.
std::set<std::int64_t> on_one_floor(const std::vector<Reference>& references) {
  std::set<std::int64_t> cited;
  for (const Reference each : references) cited.insert({each.number, each.before_dash});
  cited.erase(0);
  return cited;
}

}  // namespace

std::set<std::int64_t> cited_numbers(const Project& project, int floor) {
  std::vector<Reference> own = references_in(project[floor]);
  std::vector<Reference> others;
  add_references(project.introduction, project.size() == 1 ? own : others);
  if (project.size() == 1) return on_one_floor(own);
  for (int other = 0; other < project.size(); ++other) append_all(others, references_in(project[other]));
  std::set<std::int64_t> cited;
  for (const Reference each : own) {
    if (each.before_dash == 0) cited.insert(each.number);
  }
  for (const Reference each : others) {
    if (each.before_dash == floor + 1) cited.insert(each.number);
  }
  return cited;
}

std::string outdated_citations(const Layout& before, const Layout& after,
                               const std::set<std::int64_t>& cited) {
  const RoomNumbers old(before);
  const RoomNumbers now(after);
  std::map<int, std::string> changes;
  for (const Room& room : before.rooms) {
    const int was = old[room.id];
    if (room.kind == RoomKind::room && cited.contains(was) && was != now[room.id])
      changes[was] = fmt::format("{} is now {}", was, now[room.id]);
  }
  if (changes.empty()) return "";
  const auto lines = transformed(changes, [](const auto& change) { return change.second; });
  return fmt::format("Rooms have new numbers. A note that names a room still has its old one: {}.",
                     joined(lines, ", "));
}

}  // namespace warren
