// How each kind of door looks. `core/model/door_kinds.hpp` has what each does.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/geometry/shape.hpp"
#include "core/looks/icons.hpp"
#include "core/looks/symbols.hpp"
#include "core/model/door_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"

namespace warren {
namespace {

constexpr double thin_line = inked(white).edge_width;

/// Draws a door as if its wall ran from left to right through the origin, with its first room below.
struct DoorSymbol {
  Surface& on;
  const Palette& palette;
  const Door& door;
  PointF centre;
  int side;
  double half = door.span / 2.0;
  double pixels = on.pixel() > 0 ? 1 / on.pixel() : 100;  ///< a tile

  void nothing() const {}

  void leaf() const { band(pixels >= 10 ? 0.3 : 0.5, palette.door); }
  void leaf_in_ink() const { framed_plank(white); }
  void barred_leaf_in_ink() const {
    framed_plank(white);
    on.line(at(0.1 - half, 0), at(half - 0.1, 0), black, 0.1);
  }

  void secret() const {
    band(0.5, mixed(palette.wall, secret_color, 0.8F));
    if (pixels >= 9) on.text(centre, "S", {0.85, white, Face::bold});
  }
  void secret_in_ink() const {
    on.line(at(-half, 0), at(half, 0), black, wall_line);
    on.circle(centre, 0.34, {white});
    on.text(centre, "S", {0.72, black, Face::bold});
  }

  void lock() const {
    band(0.5, lock_color(door.needs));
    if (pixels >= 5) on.badge(centre, door_badge(door), std::max(0.55, 8 * on.pixel()));
  }
  void lock_in_ink() const {
    framed_plank(black);
    on.circle(centre, 0.1, {white});
  }

  void secret_sign(bool ink) const {
    on.circle(centre, 0.36, {ink ? white : secret_color});
    on.text(centre, "S", {0.72, ink ? black : white, Face::bold});
  }
  void lock_sign(bool ink) const {
    on.badge(centre, {icon::lock, ink ? black : lock_color(door.needs)}, std::max(0.45, 8 * on.pixel()));
  }

  /// A flight between two rails, which runs from the wall onto the floor before it. Treads get shorter as
  /// they go down. A sample in a legend has no room, and so keeps to one tile.
  void steps() const {
    const int length = door.rooms[0] != 0 ? 2 : 1;
    const int treads = length * (on.pixel() < 0.04 ? 5 : 3);
    for (int step = 0; step < treads; ++step) {
      const double depth = (step + 0.5) / treads;
      const double reach = half * (0.95 - 0.65 * (door.flight == Flight::up ? 1 - depth : depth));
      const double across = length - 0.5 - (length - 0.08) * depth;
      on.line(at(-reach, across), at(reach, across), palette.ink, thin_line);
    }
    if (length == 1) return;
    for (const double end : {-half, half})
      on.line(at(end, 0.5), at(end, length - 0.5), palette.ink, 2 * thin_line);
  }

  void bars() const {
    for (int bar = 0; bar < 3 * door.span; ++bar)
      on.circle(at(-half + (bar + 0.5) / 3, 0), std::max(0.1, on.pixel()), {palette.ink});
  }

  void seal() const { band(0.2, mixed(palette.wall, palette.door, 0.45F)); }
  void seal_in_ink() const { plank(0.12, 0.5, rgb(0xA8A8AC)); }

  /// An arrowhead that points the way through.
  void arrow(Paint paint) const {
    const double size = std::max(1.0, 11 * on.pixel());
    on.polygon({at(0, -0.62 * size), at(0.42 * size, 0.3 * size), at(-0.42 * size, 0.3 * size)}, paint);
  }

  [[nodiscard]] PointF at(double along, double across) const {
    const Point right = directions[(side + 1) % 4];
    const Point down = turned(right);
    return {centre.x + along * right.x + across * down.x, centre.y + along * right.y + across * down.y};
  }
  void box(PointF a, PointF b, Color color) const {
    on.fill_box({std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x), std::abs(a.y - b.y)}, color);
  }
  void band(double reach, Color color) const { box(at(-half, -reach), at(half, reach), color); }
  void plank(double from, double to, Color color) const {
    const double end = half - 0.16;
    on.polygon({at(-end, from), at(end, from), at(end, to), at(-end, to)}, inked(color));
  }
  void framed_plank(Color color) const {
    for (const double end : {-1.0, 1.0}) box(at(end * half, -0.12), at(end * (half - 0.18), 0.12), black);
    plank(-0.19, 0.19, color);
  }
};

constexpr Color shortcut_color = rgb(0x5FD68A);

struct DoorLooks {
  Badge badge;
  void (DoorSymbol::*in_colour)() const;
  void (DoorSymbol::*in_ink)() const;
};

/// In the order of `door_kinds`.
constexpr auto door_looks = std::to_array<DoorLooks>({
    {{"", rgb(0xB4692F)}, &DoorSymbol::leaf, &DoorSymbol::leaf_in_ink},
    {{"", rgb(0xD6D3C8)}, &DoorSymbol::nothing, &DoorSymbol::nothing},
    {{icon::eye, secret_color}, &DoorSymbol::secret, &DoorSymbol::secret_in_ink},
    {{icon::lock, 0}, &DoorSymbol::lock, &DoorSymbol::lock_in_ink},
    {{icon::stairs, rgb(0x1FB5AD)}, &DoorSymbol::steps, &DoorSymbol::steps},
    {{icon::grid, rgb(0x8A909C)}, &DoorSymbol::bars, &DoorSymbol::bars},
    {{icon::close, rgb(0x7A5E4E)}, &DoorSymbol::seal, &DoorSymbol::seal_in_ink},
    {{"", rgb(0xB4692F)}, &DoorSymbol::leaf, &DoorSymbol::barred_leaf_in_ink},
});
static_assert(door_looks.size() == door_kinds.size());

}  // namespace

Badge door_badge(const Door& door) {
  return is_lock(door) ? Badge{icon::lock, lock_color(door.needs)}
                       : door_looks[static_cast<std::size_t>(door.kind)].badge;
}

Badge usual_door_badge(DoorKind kind) {
  return door_badge({.kind = kind, .needs = needs_key(kind) ? Things{key_name(0, "")} : Things()});
}

void draw_door_symbol(Surface& on, const Style& style, const Door& door, PointF centre, int side) {
  const DoorLooks& looks = door_looks[static_cast<std::size_t>(door.kind)];
  DoorSymbol symbol{on, style.palette, door, centre, side};
  (symbol.*(style.ink ? looks.in_ink : looks.in_colour))();
  // The door's own sign has the middle, so each further one stands a tile beyond the last.
  bool middle_taken = door.kind == DoorKind::exit || needs_key(door.kind) || hides(door.kind);
  const auto next_place = [&] {
    if (std::exchange(middle_taken, true))
      symbol.centre = symbol.at(0, door.rooms[1] == 0 && door.kind == DoorKind::exit ? 1 : -1);
  };
  if (door.secret) symbol.secret_sign(style.ink);
  if (is_lock(door) && !needs_key(door.kind)) {
    next_place();
    symbol.lock_sign(style.ink);
  }
  if (!door.one_way || on.pixel() >= 0.3) return;
  next_place();
  const Color arrow = style.ink ? (door.shortcut ? white : black) : door.shortcut ? shortcut_color : white;
  symbol.arrow(style.ink ? Paint{arrow, door.shortcut ? black : white, thin_line}
                         : Paint{arrow, black, 1.5 * thin_line});
}

}  // namespace warren
