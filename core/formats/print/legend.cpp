#include "core/formats/print/legend.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/formats/print/entrances.hpp"
#include "core/formats/print/map_drawing.hpp"
#include "core/formats/print/thing_tags.hpp"
#include "core/looks/print_marks.hpp"
#include "core/looks/symbols.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"

namespace warren {
namespace {

constexpr double legend_row = 2;
constexpr double legend_letters = 0.95;
constexpr double symbol_size = 1.5;
constexpr double symbol_to_label = 0.4;

}  // namespace

Legend::Legend(Pen& pen, const ExportInput& input, double width) {
  if (input.options.bare) return;
  const Style style = style_of(input.options);
  for (const Room& room : input.layout.rooms) {
    if (room.role.empty() || (style.ink && !input.options.role_signs)) continue;
    add(capitalized(room.role), [style, badge = input.badges.role(room.role)](Surface& on) {
      draw_role_symbol(on, style, badge, {}, 0.8);
    });
  }
  add_doors(input);
  add_markers(input);
  arrange(pen, width);
}

void Legend::add(const std::string& name, std::function<void(Surface&)> draw) {
  constexpr std::size_t most_symbols = 40;
  constexpr std::size_t longest_label = 56;
  RichText label(first_bytes(name, longest_label));
  if (name.size() > longest_label) label.add("…");
  if (symbols_.size() < most_symbols &&
      std::ranges::none_of(symbols_, [&](const Symbol& each) { return each.label.text() == label.text(); }))
    symbols_.push_back({std::move(label), std::move(draw)});
}

void Legend::add_doors(const ExportInput& input) {
  const Style style = style_of(input.options);
  // Steps that lead in from outside need no word, and the stairs to other floors have theirs beside them.
  const std::vector<OpenEntrance> open = style.ink ? open_entrances(input) : std::vector<OpenEntrance>();
  for (const Door& door : input.layout.doors) {
    if (door.one_way)
      add(door.shortcut ? "Shortcut" : "One-way door", [style, shortcut = door.shortcut](Surface& on) {
        draw_door_symbol(on, style, {.one_way = true, .shortcut = shortcut}, {}, 1);
      });
    const bool evident = door.kind == DoorKind::open || door.kind == DoorKind::door || is_entrance(door) ||
                         input.signs.contains(door.id) || has_item(open, door.id, &OpenEntrance::door);
    if (evident) continue;
    add(facts_of(door.kind).label + std::string(door.flight == Flight::up ? " up" : ""),
        [style, one = Door{.kind = door.kind,
                           .needs = needs_key(door.kind) ? door.needs : Things(),
                           .flight = door.flight}](Surface& on) { draw_door_symbol(on, style, one, {}, 0); });
  }
}

void Legend::add_marker(const ExportInput& input, const std::string& name, const Marker& marker) {
  // A kind with no drawing would write its name below itself.
  const Badge badge = input.badges.marker(marker);
  const bool unknown = std::string_view(badge.icon).size() == 1;
  add(name,
      [style = style_of(input.options), badge,
       sample = Marker{.kind = unknown ? "" : marker.kind, .details = marker.details, .rule = marker.rule}](
          Surface& on) { draw_marker_symbol(on, style, sample, badge, {}); });
}

void Legend::add_markers(const ExportInput& input) {
  constexpr std::size_t most_tokens = 24;
  constexpr std::size_t most_keys = 6;
  const Style style = style_of(input.options);
  std::map<std::string, const Marker*> tokens;
  std::map<std::string, const Marker*> keys;
  for (const Marker& marker : input.layout.markers) {
    const MarkerFacts facts = marker_facts(marker.kind);
    const bool looks_like_itself = is_furniture(marker.kind) || (facts.terrain && marker.kind != "pit");
    const bool disguised = is_stock_in_disguise(marker);
    if (is_slot(marker) || (looks_like_itself && !disguised)) continue;
    const std::string kind(drawn_as(marker.kind));
    if (disguised || is_token(marker, input.badges.marker(marker))) {
      tokens.try_emplace(marker.details.name, &marker);
    } else if (style.ink && !marker.gives.empty()) {
      keys.try_emplace(marker.gives, &marker);
    } else {
      add_marker(input, kind == "chest" ? "Treasure" : capitalized(kind), marker);
    }
  }
  const ThingTags tags(input.layout, input.carried);
  for (const auto& [name, marker] : keys) {
    if (keys.size() > most_keys) {
      add_marker(input, capitalized(marker->kind), *marker);
      continue;
    }
    add(name, [style, key = *marker, badge = input.badges.marker(*marker), tag = tags.of(name)](Surface& on) {
      draw_marker_symbol(on, style, key, badge, {});
      draw_thing_tag(on, key, {}, tag);
    });
  }
  for (const auto& [name, marker] : tokens) {
    add(tokens.size() > most_tokens ? capitalized(marker->kind) + ", by its first letters" : name,
        [style, badge = input.badges.marker(*marker), tag = tags.of(name)](Surface& on) {
          draw_token(on, style, badge, {}, tag);
        });
  }
}

void Legend::arrange(Pen& pen, double width) {
  constexpr double gap = 1.8;
  const auto widths = transformed(symbols_, [&](const Symbol& symbol) {
    return symbol_size + symbol_to_label + pen.width(symbol.label, legend_letters) + gap;
  });
  double total = 0;
  for (const double each : widths) total += each;
  // Several rows are about as long as each other.
  const double even = total / std::max(1.0, std::ceil(total / (width + gap)));
  double y = legend_row / 2;
  for (std::size_t first = 0, end = 0; first < symbols_.size(); first = end, y += legend_row) {
    double row = widths[end++];
    while (end < symbols_.size() && row < even && row + widths[end] <= width + gap) row += widths[end++];
    double x = (width + gap - row) / 2;
    for (std::size_t i = first; i < end; x += widths[i++]) symbols_[i].at = {x, y};
  }
}

double Legend::height() const {
  return symbols_.empty() ? 0 : symbols_.back().at.y + legend_row / 2;
}

void Legend::draw(Pen& pen) const {
  for (const Symbol& symbol : symbols_) {
    pen.within({symbol.at.x + symbol_size / 2, symbol.at.y}, symbol_size, [&] { symbol.draw(pen); });
    pen.text({symbol.at.x + symbol_size + symbol_to_label, symbol.at.y}, symbol.label, legend_letters, black,
             0);
  }
}

}  // namespace warren
