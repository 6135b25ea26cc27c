#include "core/edit/citations.hpp"

#include <algorithm>
#include <string_view>

#include "core/base/text.hpp"
#include "core/model/stock_markers.hpp"

namespace warren {
namespace {

/// Whether a text has one of some numbers, other than in dice such as d6 or 2d6+3.
bool mentions(std::string_view text, const std::set<std::int64_t>& numbers) {
  constexpr std::string_view digits = "0123456789";
  const auto begins_die = [&](std::size_t at) {
    return same_word(text.substr(at, 1), "d") && text.find_first_of(digits, at) == at + 1;
  };
  for (std::size_t at = 0; (at = text.find_first_of(digits, at)) != std::string_view::npos;) {
    const std::size_t end = std::min(text.find_first_not_of(digits, at), text.size());
    const bool dice = begins_die(end) || (at > 0 && begins_die(at - 1));
    if (!dice && numbers.contains(parse_whole(text.substr(at, end - at)).value_or(0))) return true;
    at = dice ? text.find_first_not_of("0123456789dD+-", end) : end;
  }
  return false;
}

}  // namespace

bool notes_cite(const Layout& layout, const std::set<std::int64_t>& numbers) {
  const auto cites = [&](const auto& item) { return mentions(item.details.note, numbers); };
  // A table's row is for any room, so it names none.
  const auto marker_cites = [&](const Marker& marker) { return marker.rule != stock_rule && cites(marker); };
  return mentions(layout.note, numbers) || std::ranges::any_of(layout.rooms, cites) ||
         std::ranges::any_of(layout.doors, cites) || std::ranges::any_of(layout.markers, marker_cites);
}

}  // namespace warren
