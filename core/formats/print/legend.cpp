#include "core/formats/print/legend.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/formats/print/map_drawing.hpp"
#include "core/looks/symbols.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"

namespace warren {
namespace {

constexpr double legend_row = 2;
constexpr double legend_letters = 0.95;
constexpr double symbol_size = 1.5;
constexpr double symbol_to_label = 0.4;

/// With `plain_stairs`, the stairs down share their entry with stairs that are no main flight.
std::string legend_label(const Door& door, bool plain_stairs) {
  const std::string way = door.flight == Flight::up                      ? " up"
                          : door.flight == Flight::down && !plain_stairs ? " down"
                                                                         : "";
  return facts_of(door.kind).label + way;
}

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
  RichText label(first_bytes(name, 40));
  if (symbols_.size() < most_symbols &&
      std::ranges::none_of(symbols_, [&](const Symbol& each) { return each.label.text() == label.text(); }))
    symbols_.push_back({std::move(label), std::move(draw)});
}

void Legend::add_doors(const ExportInput& input) {
  const Style style = style_of(input.options);
  const bool plain_stairs = std::ranges::any_of(input.layout.doors, [](const Door& door) {
    return door.kind == DoorKind::exit && door.flight == Flight::none;
  });
  for (const Door& door : input.layout.doors) {
    if (door.one_way)
      add(door.shortcut ? "Shortcut" : "One-way door", [style, shortcut = door.shortcut](Surface& on) {
        draw_door_symbol(on, style, {.one_way = true, .shortcut = shortcut}, {}, 1);
      });
    // The entrance and the stairs to other floors have words beside them.
    const bool labelled = is_entrance(door) || input.signs.contains(door.id);
    if (door.kind == DoorKind::open || door.kind == DoorKind::door || labelled) continue;
    add(legend_label(door, plain_stairs),
        [style, one = Door{.kind = door.kind,
                           .needs = needs_key(door.kind) ? door.needs : Things(),
                           .flight = door.flight}](Surface& on) { draw_door_symbol(on, style, one, {}, 0); });
  }
}

void Legend::add_markers(const ExportInput& input) {
  const Style style = style_of(input.options);
  for (const Marker& marker : input.layout.markers) {
    const MarkerFacts facts = marker_facts(marker.kind);
    const bool looks_like_itself = is_furniture(marker.kind) || (facts.terrain && marker.kind != "pit");
    if (is_slot(marker) || looks_like_itself) continue;
    const std::string kind(drawn_as(marker.kind));
    add(kind == "chest" ? "Treasure" : capitalized(kind),
        [style, kind, badge = input.badges.marker(marker)](Surface& on) {
          draw_marker_sample(on, style, kind, badge, {});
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
