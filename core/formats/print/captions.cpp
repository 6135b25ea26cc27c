#include "core/formats/print/captions.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/formats/key/room_ways.hpp"
#include "core/geometry/grid.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/labels.hpp"
#include "core/model/map_labels.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

constexpr double caption_leading = 1.1;

RectF centred_box(PointF centre, PointF size) {
  return {centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
}

RectF with_margin(RectF box, double margin) {
  return centred_box(box.centre(), {box.w + 2 * margin, box.h + 2 * margin});
}

double book_width(Pen& ruler, std::string_view text, Lettering lettering) {
  double width = 0;
  ruler.in_book_face([&] { width = ruler.width(text, lettering); });
  return width;
}

Rect tiles_under(RectF box) {
  // A box that ends on the edge of a tile does not lie on that tile.
  constexpr double slack = 0.01;
  const auto tile = [](double at) { return static_cast<int>(std::floor(at)); };
  return spanning({tile(box.x + slack), tile(box.y + slack)},
                  {tile(box.x + box.w - slack), tile(box.y + box.h - slack)});
}

/// Finds places on a map for boxes of text, and remembers the places that are taken.
class CaptionSpace {
 public:
  explicit CaptionSpace(const ExportInput& input) : tile_grid_(input.tile_grid), use_(tile_grid_.box()) {
    for (const Marker& marker : input.layout.markers) {
      const MarkerFacts facts = marker_facts(marker.kind);
      const Use use = marker.kind == water_marker ? wet : facts.flat ? poor : taken;
      for_each_tile(tiles_under(with_margin(marker_box(marker, marker_centre(marker)), -0.15)),
                    [&](Point p) { use_.set(p, std::max<int>(use_[p], use)); });
    }
    for (const Room& room : input.layout.rooms) {
      for (const Rect r : room.shape == RoomShape::plain ? Shape() : room.rects) mark_cut_corners(r);
    }
    // Stairs run onto the floor before them, and the signs of locks and one-way doors reach there.
    for (const Door& door : input.layout.doors) {
      if (door.kind != DoorKind::exit && !is_lock(door) && !door.one_way) continue;
      const Point out = directions[side_of(input.layout, door)];
      use_.fill(shifted(door_tiles(input.layout, door), out * -1), taken);
      if (door.one_way && door.rooms[1] != 0) use_.fill(shifted(door_tiles(input.layout, door), out), taken);
    }
  }

  void take(RectF box) { use_.fill(tiles_under(box), taken); }

  /// On a room's floor, near a wish, and if `cramped` even on a rug. Water is covered only if no bare floor
  /// is near.
  [[nodiscard]] std::optional<RectF> on_floor(Id room, PointF wish, PointF size, bool cramped = false) const {
    const auto worst_under = [&](RectF box) {
      int worst = bare;
      all_tiles(tiles_under(box), [&](Point p) {
        worst = std::max(worst, tile_grid_.owners().room(p) == room ? use_[p] : taken);
        return worst != taken;
      });
      return worst;
    };
    return cheapest(wish, size, 1, [&](RectF box) {
      const int worst = worst_under(box);
      if (worst >= (cramped ? taken : poor)) return never;
      return (worst == bare ? 0 : 3) + (worst_under(with_margin(box, 0.3)) > worst ? 1.1 : 0);
    });
  }

  /// On rock, at most `reach` from some tiles, and outside the hatching if there is space.
  [[nodiscard]] std::optional<RectF> on_rock(Rect beside, PointF wish, PointF size, double reach) const {
    const RectF near = box_of(beside);
    const auto is_rock = [&](RectF box) {
      return all_tiles(tiles_under(box), [&](Point p) { return !is_hollow(tile_grid_[p]); });
    };
    return cheapest(wish, size, 0.6, [&](RectF box) {
      const double gap = std::hypot(std::max({0.0, near.x - box.x - box.w, box.x - near.x - near.w}),
                                    std::max({0.0, near.y - box.y - box.h, box.y - near.y - near.h}));
      const bool free = gap <= reach && is_rock(with_margin(box, 0.25)) &&
                        all_tiles(tiles_under(box), [&](Point p) { return use_[p] == bare; });
      return free ? gap + (is_rock(with_margin(box, 0.85)) ? 0 : 2.2) : never;
    });
  }

 private:
  enum Use { bare, wet, poor, taken };  // a rug is poor ground, and so is a corner that a curve cuts
  static constexpr double never = 1e9;

  /// A curved wall cuts across the tiles in its corners.
  void mark_cut_corners(Rect floor) {
    for_each_tile(floor, [&](Point p) {
      const auto is_corner = [&](Point way) {
        return !is_hollow(tile_grid_[p + way]) && !is_hollow(tile_grid_[p + turned(way)]);
      };
      if (use_[p] < poor && std::ranges::any_of(directions, is_corner)) use_.set(p, poor);
    });
  }

  /// By half tiles, each with its length. The shortest come first.
  static const std::vector<std::pair<double, PointF>>& moves() {
    static const auto all = [] {
      std::vector<std::pair<double, PointF>> list;
      for_each_tile({-18, -18, 37, 37}, [&](Point p) {
        list.emplace_back(std::sqrt(p.x * p.x + p.y * p.y) / 2, PointF{p.x / 2.0, p.y / 2.0});
      });
      std::ranges::stable_sort(list, {}, &std::pair<double, PointF>::first);
      return list;
    }();
    return all;
  }

  /// `pull` is the cost of each tile away from the wish.
  template <class Cost>
  static std::optional<RectF> cheapest(PointF wish, PointF size, double pull, Cost cost_of) {
    wish = {std::round(2 * wish.x) / 2, std::round(2 * wish.y) / 2};
    std::optional<RectF> best;
    double least = never;
    for (const auto& [length, move] : moves()) {
      if (pull * length >= least) break;
      const RectF box = centred_box({wish.x + move.x, wish.y + move.y}, size);
      const double cost = pull * length + cost_of(box);
      if (cost >= least) continue;
      least = cost;
      best = box;
    }
    return best;
  }

  const TileGrid& tile_grid_;
  Grid use_;
};

class CaptionSetter {
 public:
  CaptionSetter(const ExportInput& input, const Style& style, const std::vector<OpenEntrance>& entrances)
      : captions(label_captions(input, style)),
        input_(input),
        style_(style),
        entrances_(entrances),
        space_(input),
        // A larger map is printed smaller, so its words take more tiles.
        word_size_(std::clamp(std::max(input.tile_grid.box().w, input.tile_grid.box().h) / 80.0, 0.55, 0.9)) {
    for (const MapCaption& label : captions) space_.take(label.box);
    for (const OpenEntrance& each : entrances) space_.take(box_of(shifted(each.tiles, each.out)));
    for (const Marker& marker : input.layout.markers)
      markers_[input.tile_grid.owners().room(marker.at)].push_back(&marker);
  }

  void add_stair_sign(const StairPlate& plate) {
    const Door& door = *find_item(input_.layout.doors, plate.door);
    const Point out = directions[side_of(input_.layout, door)];
    Rect tiles = door_tiles(input_.layout, door);
    if (has_item(entrances_, door.id, &OpenEntrance::door)) tiles = shifted(tiles, out);
    const Words words = set({plate.text}, word_size_ * 1.1);
    const PointF middle = box_of(tiles).centre();
    const PointF behind{middle.x + out.x * (1 + words.size.x / 2), middle.y + out.y * (1 + words.size.y / 2)};
    if (const auto box = space_.on_rock(tiles, behind, words.size, 1.6)) return add(words, *box, false);
    const auto box = space_.on_floor(door.rooms[0], middle, words.size);
    add(words, box.value_or(centred_box(plate.box.centre(), words.size)), box.has_value());
  }

  void add_start(const Room& room) {
    const Words words = set({"Start"}, word_size_ * 1.1);
    const Rect box = bounds(room.rects);
    const PointF middle = box_of(box).centre();
    if (const auto place = space_.on_floor(room.id, {middle.x, middle.y + 1}, words.size))
      return add(words, *place, true);
    if (const auto place = space_.on_rock(box, middle, words.size, 2.5)) add(words, *place, false);
  }

  void add_room(const Room& room) {
    const PointF wish = label_box(room.rects, markers_[room.id]).centre();
    const std::string name = !input_.options.room_names  ? ""
                             : room.details.name.empty() ? capitalized(room.purpose)
                                                         : room.details.name;
    const std::vector<Words> forms = forms_of(name);
    const MapCaption number = number_of(room, number_size(room), true);
    for (const Words& words : forms) {
      const PointF size{std::max(words.size.x, number.box.w), words.size.y + number.box.h};
      const auto box = space_.on_floor(room.id, wish, size);
      if (!box) continue;
      add(number, {box->centre().x, box->y + number.box.h / 2}, true);
      return add(words, {box->x, box->y + number.box.h, box->w, words.size.y}, true);
    }
    add_number(room, wish);
    if (!forms.empty()) unnamed_.emplace_back(&room, name);
  }

  /// A name that has no space under its number goes elsewhere in its room, or with the number beside it.
  void add_remaining_names() {
    for (const auto& [room, name] : unnamed_) {
      stop_if_cancelled(input_.progress);
      const Rect box = bounds(room->rects);
      const auto fits = [&, id = room->id](const Words& words, bool inside) {
        const auto place = inside ? space_.on_floor(id, box_of(box).centre(), words.size)
                                  : space_.on_rock(box, box_of(box).centre(), words.size, 2.5);
        if (place) add(words, *place, inside);
        return place.has_value();
      };
      if (std::ranges::any_of(forms_of(name), [&](const Words& words) { return fits(words, true); }))
        continue;
      for (const Words& words : forms_of(input_.numbers.label(room->id) + ".\u00A0" + name)) {
        if (fits(words, false)) break;
      }
    }
  }

  std::vector<MapCaption> captions;

 private:
  struct Words {
    std::vector<std::string> lines;
    Lettering lettering;
    PointF size;
  };

  Words set(std::vector<std::string> lines, double size) {
    if (!ruler_) ruler_.emplace();
    Words words{std::move(lines), {size, style_.palette.ink, Face::italic}, {}};
    for (const std::string& line : words.lines) {
      words.size = {std::max(words.size.x, book_width(*ruler_, line, words.lettering) + 0.15),
                    words.size.y + size * caption_leading};
    }
    return words;
  }

  /// The ways to set a name, best first: on one line or broken at its middle, and then the same but smaller.
  std::vector<Words> forms_of(std::string_view whole) {
    constexpr std::size_t longest = 60;
    const std::string name =
        std::string(trimmed(first_bytes(whole, longest))) + (whole.size() > longest ? "…" : "");
    std::vector<Words> forms;
    if (name.empty()) return forms;
    const std::size_t half = name.size() / 2;
    const std::size_t before = name.rfind(' ', half);
    const std::size_t after = name.find(' ', half);
    const std::size_t gap = before != std::string::npos && half - before <= after - half ? before : after;
    for (const double size : {word_size_, word_size_ * 0.82}) {
      forms.push_back(set({name}, size));
      if (gap != std::string::npos) forms.push_back(set({name.substr(0, gap), name.substr(gap + 1)}, size));
    }
    return forms;
  }

  [[nodiscard]] double number_size(const Room& room) const {
    return room.kind == RoomKind::room ? 0.33 + word_size_ : 1.1 * word_size_;
  }

  /// Its box lies at the origin. Digits are of one width, so thousands of numbers need not be measured.
  [[nodiscard]] MapCaption number_of(const Room& room, double size, bool with_role) const {
    MapCaption number{.text = input_.numbers.label(room.id),
                      .lettering = {size, style_.palette.ink, Face::bold}};
    if (with_role && !room.role.empty() && (!style_.ink || input_.options.role_signs))
      number.role = input_.badges.role(room.role);
    number.box = {0, 0, size * (0.55 * static_cast<double>(number.text.size()) + (number.role ? 1.15 : 0)),
                  size};
    return number;
  }

  void add_number(const Room& room, PointF wish) {
    const double largest = number_size(room);
    for (const auto& [size, with_role] : {std::pair(largest, true),
                                          {std::min(largest, 0.88), true},
                                          {0.55, true},
                                          {0.62, false},
                                          {0.45, false}}) {
      const MapCaption number = number_of(room, size, with_role);
      if (const auto box = space_.on_floor(room.id, wish, {number.box.w, number.box.h}))
        return add(number, box->centre(), true);
    }
    const MapCaption number = number_of(room, 0.8, false);
    if (const auto box = space_.on_floor(room.id, wish, {number.box.w, number.box.h}, true))
      return add(number, box->centre(), true);
    // The room is full.
    const auto box = space_.on_rock(bounds(room.rects), wish, {number.box.w, 0.45}, 1.5);
    add(number, box ? box->centre() : wish, false);
  }

  void add(MapCaption caption, PointF centre, bool on_floor) {
    caption.box = centred_box(centre, {caption.box.w, caption.box.h});
    caption.on_floor = on_floor;
    space_.take(caption.box);
    captions.push_back(std::move(caption));
  }

  void add(const Words& words, RectF box, bool on_floor) {
    const double line_height = words.lettering.size * caption_leading;
    for (double y = box.y + line_height / 2; const std::string& line : words.lines) {
      add({{0, 0, book_width(*ruler_, line, words.lettering), line_height}, line, words.lettering},
          {box.centre().x, y}, on_floor);
      y += line_height;
    }
  }

  const ExportInput& input_;
  const Style& style_;
  const std::vector<OpenEntrance>& entrances_;
  CaptionSpace space_;
  double word_size_;
  std::optional<Pen> ruler_;
  std::map<Id, std::vector<const Marker*>> markers_;  ///< by room
  std::vector<std::pair<const Room*, std::string>> unnamed_;
};

/// The room in which players begin, if no stairs, entrance or flag shows it. Else null.
const Room* unmarked_start(const ExportInput& input) {
  const ExportOptions& options = input.options;
  const bool shown = options.role_signs || std::ranges::any_of(input.layout.doors, [](const Door& door) {
                       return door.flight == Flight::up || is_way_in(door);
                     });
  return shown || options.bare || options.player ? nullptr : room_with_role(input.layout, role::start);
}

}  // namespace

Rect ground_of(const MapCaption& caption) {
  return tiles_under(with_margin(caption.box, 0.4 * caption.lettering.size));
}

std::vector<MapCaption> label_captions(const ExportInput& input, const Style& style) {
  std::vector<MapCaption> captions;
  if (input.layout.labels.empty()) return captions;
  Pen ruler;
  for (const Label& label : input.layout.labels) {
    if (!is_near_map(label, input.tile_grid.box())) continue;
    const Lettering lettering{label.size / 100.0, style.palette.ink, Face::italic};
    const PointF size{book_width(ruler, label.text, lettering), lettering.size * caption_leading};
    captions.push_back({centred_box({label.at.x / 100.0, label.at.y / 100.0}, size), label.text, lettering});
  }
  return captions;
}

std::vector<MapCaption> map_captions(const ExportInput& input, const Style& style,
                                     const std::vector<OpenEntrance>& entrances,
                                     const std::function<bool(const Room&)>& numbered) {
  CaptionSetter setter(input, style, entrances);
  for (int done = 0; const Room& room : input.layout.rooms) {
    reach_step(input.progress, "rooms", done++, std::ssize(input.layout.rooms));
    if (!input.options.bare && numbered(room)) setter.add_room(room);
  }
  // In colours, stairs have the editor's plates.
  if (style.ink && !input.options.table) {
    for (const StairPlate& plate : stair_plates(input.layout, &input.signs, 0)) setter.add_stair_sign(plate);
    if (const Room* start = unmarked_start(input)) setter.add_start(*start);
  }
  setter.add_remaining_names();
  return std::move(setter.captions);
}

void draw_map_caption(Pen& pen, const Style& style, const MapCaption& caption) {
  const RectF box = caption.box;
  const double size = caption.lettering.size;
  // A plate with round ends hides the grid, or whatever else lies behind the words.
  if (style.ink || !caption.on_floor) {
    const double inset = std::min(box.w / 2, size * (caption.on_floor ? 0.35 : 0.15));
    pen.line({box.x + inset, box.centre().y}, {box.x + box.w - inset, box.centre().y})
        .stroke(faded(style.palette.floor, caption.on_floor ? 1 : 0.9F), box.h * 0.95, true);
  }
  if (caption.role)
    draw_role_symbol(pen, style, *caption.role, {box.x + size / 2, box.centre().y}, size * 0.85);
  pen.text({box.centre().x + (caption.role ? size * 0.575 : 0), box.centre().y}, caption.text,
           caption.lettering);
}

}  // namespace warren
