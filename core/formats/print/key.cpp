#include "core/formats/print/key.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/formats/print/map_drawing.hpp"
#include "core/formats/print/pen.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/symbols.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

constexpr Lettering title_letters{2.1, black, Face::bold};
constexpr Lettering story_letters{1.05, rgb(0x44444A), Face::italic};
constexpr Lettering plain_letters{1, black};
constexpr Lettering bold_letters{1, black, Face::bold};
constexpr double leading = 1.4;
constexpr double entry_gap = 0.5;
constexpr double legend_row = 2.2;
constexpr double symbol_size = 1.6;
constexpr double indent = 3;
constexpr double gutter = 1.5;
constexpr std::size_t most_text = 1'000'000;

std::string with_note(const std::string& what, const std::string& note) {
  return note.empty() ? what : what + ": " + note;
}

/// Whether the key tells of a door under its second room: the first is a bare corridor, or a secret.
bool told_from_second(const Layout& layout, const Door& door) {
  const Room* first = find_item(layout.rooms, door.rooms[0]);
  return door.rooms[1] != 0 && first != nullptr &&
         (first->role == role::secret ||
          (first->kind == RoomKind::corridor && first->details.name.empty() && first->details.note.empty()));
}

std::string marker_remark(const ExportInput& input, const Marker& marker) {
  const bool has_title =
      !marker.details.name.empty() || (gives_by_kind(marker.kind) && !marker.gives.empty());
  const std::string title = has_title ? marker_title(marker) : capitalized(marker.kind);
  return title + (marker.gives.empty() || marker.gives.starts_with(title) ? "" : ", with " + marker.gives) +
         (has_item(input.layout.used_up, marker.gives) ? " (opens one lock)" : "");
}

/// The first of a room's name, purpose and role, with the others in brackets.
std::string room_heading(const Room& room) {
  std::vector<std::string> words;
  for (const std::string& word : {room.details.name, room.purpose, room.role}) {
    const bool repeats = same_word(word, room.purpose) && !words.empty() && same_word(words.back(), word);
    if (!word.empty() && !repeats) words.push_back(word);
  }
  if (words.empty()) return "";
  const std::string first = room.details.name.empty() ? capitalized(words[0]) : words[0];
  words.erase(words.begin());
  return words.empty() ? first : fmt::format("{} ({})", first, joined(words, ", "));
}

/// As in "opened by the lever in 2-4 and Gold key in 7".
std::string needs_remark(const ExportInput& input, const Things& needs) {
  constexpr std::size_t most_places = 3;
  std::vector<std::string> parts;
  for (const auto& [thing, count] : counts_of(needs)) {
    const bool known = input.things != nullptr && input.things->contains(thing);
    const std::vector<ThingPlace> places = known ? input.things->at(thing) : std::vector<ThingPlace>();
    const bool one_lever = places.size() == 1 && places[0].kind == lever_marker;
    std::string& text = parts.emplace_back(one_lever ? "the lever" : things_text(Things(count, thing)));
    const auto rooms = transformed(places, [&](const ThingPlace& place) {
      const bool here = input.floor == 0 || place.floor + 1 == input.floor;
      return here ? place.room : fmt::format("{}-{}", place.floor + 1, place.room);
    });
    if (!rooms.empty() && rooms.size() <= most_places)
      text += " in " + joined(rooms, std::cmp_less(count, rooms.size()) ? " or " : " and ");
  }
  return "opened by " + joined(parts, ", and ");
}

/// Empty for a plain door.
std::string door_remark(const ExportInput& input, const Door& door, bool from_second) {
  const Layout& layout = input.layout;
  const Door* far_stairs = other_end(layout, door);
  const bool plain = !is_lock(door) && !is_secret(door) && variant_name(door.kind).empty() && !door.one_way &&
                     far_stairs == nullptr && !input.signs.contains(door.id) && !is_entrance(door);
  if (plain && door.details.name.empty() && door.details.note.empty()) return "";
  const int side = side_of(layout, door);
  const std::string title = is_entrance(door) ? "Entrance" : facts_of(door.kind).label;
  std::string what = fmt::format("{}, {}", door.details.name.empty() ? title : door.details.name,
                                 direction_names[from_second ? opposite(side) : side]);
  if (door.secret) what += ", secret";
  if (!door.needs.empty()) what += ", " + needs_remark(input, door.needs);
  if (door.shortcut)
    what += from_second ? ", a shortcut that opens from the other side"
                        : ", a shortcut that opens from this side";
  if (is_one_way(door)) what += from_second ? ", one-way into this room" : ", one-way out";
  if (door.arrival_only) what += ", no way back";
  if (far_stairs != nullptr) what += ", to " + input.numbers.label(far_stairs->rooms[0]);
  if (input.signs.contains(door.id)) what += ", " + input.signs.at(door.id).text();
  return with_note(what, door.details.note);
}

/// With `plain_stairs`, the stairs down share their entry with stairs that are no main flight.
std::string legend_label(const Door& door, bool plain_stairs) {
  const std::string way = door.flight == Flight::up                      ? " up"
                          : door.flight == Flight::down && !plain_stairs ? " down"
                                                                         : "";
  return facts_of(door.kind).label + way;
}

}  // namespace

Key::Key(const ExportInput& input, double width)
    : width_(width), columns_(std::max(1, static_cast<int>(width / 24))) {
  if (input.options.bare) return;
  Pen pen;
  list_notes(pen, input);
  list_symbols(pen, input);
}

void Key::list_symbols(Pen& pen, const ExportInput& input) {
  constexpr std::size_t most_symbols = 90;
  const Style style = style_of(input.options);
  const Layout& layout = input.layout;
  std::set<std::string> listed;
  PointF next;
  const auto add = [&](const std::string& name, const std::function<void(Surface&)>& draw) {
    if (listed.size() == most_symbols || !listed.insert(name).second) return;
    const std::vector<std::string> lines = pen.wrap(first_bytes(name, 200), plain_letters, 14);
    const std::string label = lines.empty() ? "" : lines[0];
    const double wide = symbol_size + 0.5 + pen.width(label, plain_letters);
    if (next.x > 0 && next.x + wide > width_) next = {0, next.y + legend_row};
    symbols_.push_back({label, draw, next});
    next.x += wide + 1.6;
  };
  for (const Room& room : layout.rooms) {
    if (room.role.empty()) continue;
    add(capitalized(room.role), [style, badge = input.badges.role(room.role)](Surface& own) {
      draw_role_symbol(own, style, badge, {}, 0.8);
    });
  }
  // Stairs that are no main flight have the symbol of the stairs down, so the two share an entry.
  const bool plain_stairs = std::ranges::any_of(layout.doors, [](const Door& door) {
    return door.kind == DoorKind::exit && door.flight == Flight::none;
  });
  for (const Door& door : layout.doors) {
    if (door.one_way)
      add(door.shortcut ? "Shortcut" : "One-way door", [style, shortcut = door.shortcut](Surface& own) {
        draw_door_symbol(own, style, {.one_way = true, .shortcut = shortcut}, {}, 1);
      });
    if (door.kind == DoorKind::open) continue;
    add(legend_label(door, plain_stairs),
        [style, one = Door{.kind = door.kind,
                           .needs = needs_key(door.kind) ? door.needs : Things(),
                           .flight = door.flight}](Surface& own) {
          draw_door_symbol(own, style, one, {}, 0);
        });
  }
  // Furniture comes last and by the alphabet, since there may be dozens of kinds.
  std::map<std::string, const Marker*> furniture;
  const auto add_marker = [&](const Marker& marker) {
    const Badge badge = input.badges.marker(is_furniture(marker.kind) ? Marker{.kind = marker.kind} : marker);
    add(capitalized(marker.kind),
        [style, &marker, badge](Surface& own) { draw_marker_sample(own, style, marker.kind, badge, {}); });
  };
  for (const Marker& marker : layout.markers) {
    if (is_furniture(marker.kind)) {
      furniture.try_emplace(marker.kind, &marker);
    } else {
      add_marker(marker);
    }
  }
  for (const auto& [kind, marker] : furniture) add_marker(*marker);
}

void Key::list_notes(Pen& pen, const ExportInput& input) {
  std::size_t bytes = 0;
  const auto wrap = [&](const std::string& text, Lettering lettering, double width) {
    stop_if_cancelled(input.progress);
    bytes += text.size();
    if (bytes > most_text)
      fail(
          "The names and notes come to more than a million characters, too many for a key. Export the map "
          "only (bare).");
    return pen.wrap(text, lettering, width);
  };
  constexpr std::size_t longest_title = 1000;
  title_ = wrap(std::string(first_bytes(input.layout.name, longest_title)), title_letters, width_);
  story_ = wrap(input.layout.note, story_letters, width_);
  const double room_for_text = width_ / columns_ - indent - gutter;
  const auto add_lines = [&](const std::string& text, bool bold = false) {
    for (std::string& line : wrap(text, bold ? bold_letters : plain_letters, room_for_text))
      lines_.push_back({"", std::move(line), bold});
  };
  // A long story would push the map off its page, so it goes on among the notes.
  if (story_.size() > 6 || title_.size() > 2) {
    if (title_.size() > 2) title_[1] += "…";
    title_.resize(std::min<std::size_t>(title_.size(), 2));
    story_.clear();
    add_lines(input.layout.note);
  }
  auto remarks = remarks_by_room(input);
  std::vector<Room> rooms = input.layout.rooms;
  std::ranges::stable_sort(rooms, {},
                           [&](const Room& room) { return std::pair(room.kind, input.numbers[room.id]); });
  for (const Room& room : rooms) {
    const std::string heading = room_heading(room);
    if (heading.empty() && !remarks.contains(room.id)) continue;
    const std::size_t first = lines_.size();
    add_lines(heading, true);
    for (const std::string& remark : remarks[room.id]) add_lines(remark);
    lines_[first].number = input.numbers.label(room.id);
    lines_[first].opens = true;
  }
}

double Key::heading_height() const {
  const double text = leading * (title_letters.size * static_cast<double>(title_.size()) +
                                 story_letters.size * static_cast<double>(story_.size()));
  return text > 0 ? text + 0.8 : 0;
}

void Key::draw_heading(Pen& pen) const {
  double y = 0;
  for (const auto& [lines, lettering] :
       {std::pair(&title_, title_letters), std::pair(&story_, story_letters)}) {
    for (const std::string& line : *lines) {
      pen.text({0, y + lettering.size * leading / 2}, line, lettering, 0);
      y += lettering.size * leading;
    }
  }
}

double Key::legend_height() const {
  return symbols_.empty() ? 0 : symbols_.back().at.y + legend_row + 1.6;
}

void Key::draw_legend(Pen& pen) const {
  for (const Symbol& symbol : symbols_) {
    const double y = symbol.at.y + 0.6 + legend_row / 2;
    pen.within({symbol.at.x + symbol_size / 2, y}, symbol_size, [&] { symbol.draw(pen); });
    pen.text({symbol.at.x + symbol_size + 0.5, y}, symbol.label, plain_letters, 0);
  }
  const double rule = legend_height() - 0.6;
  if (!symbols_.empty() && !lines_.empty())
    pen.line({0, rule}, {width_, rule}).stroke(faded(black, 0.35F), 0.05);
}

double Key::notes_height(int first) const {
  double height = leading * (lines() - first) / columns_;
  while (draw_notes(nullptr, first, height) < lines()) height += leading / 2 + height / 100;
  return height;
}

int Key::draw_notes(Pen* pen, int first, double height) const {
  constexpr int kept_together = 5;
  int next = first;
  for (int column = 0; column < columns_; ++column) {
    const double x = width_ / columns_ * column + indent;
    for (double y = 0; next < lines(); ++next) {
      const Line& line = lines_[next];
      int together = 1;
      if (line.opens && y > 0) {
        y += entry_gap;
        while (together < kept_together && next + together < lines() && !lines_[next + together].opens)
          ++together;
      }
      if (y + leading * together > height) break;
      if (pen != nullptr) {
        pen->text({x - 0.7, y + leading / 2}, line.number, bold_letters, 1);
        pen->text({x, y + leading / 2}, line.text, line.bold ? bold_letters : plain_letters, 0);
      }
      y += leading;
    }
  }
  return next;
}

std::map<Id, std::vector<std::string>> remarks_by_room(const ExportInput& input) {
  const Layout& layout = input.layout;
  std::map<Id, std::vector<std::string>> remarks;
  for (const Room& room : layout.rooms) {
    if (!room.details.note.empty()) remarks[room.id].push_back(room.details.note);
  }
  for (const Marker& marker : layout.markers) {
    // Scattered contents are named by the dozen.
    const bool named = !marker.details.name.empty() && marker.rule.empty();
    if (named || stands_out(marker) || !marker.details.note.empty())
      remarks[input.tile_grid.owners().room(marker.at)].push_back(
          with_note(marker_remark(input, marker), marker.details.note));
  }
  for (const Door& door : layout.doors) {
    const bool from_second = told_from_second(layout, door);
    if (std::string remark = door_remark(input, door, from_second); !remark.empty())
      remarks[door.rooms[from_second ? 1 : 0]].push_back(std::move(remark));
  }
  return remarks;
}

}  // namespace warren
