#include "core/formats/print/call_outs.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/geometry/grid.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

constexpr double call_out_letters = 9;
constexpr double call_out_leading = 10.5;
constexpr PointF call_out_padding{5, 3.5};
/// Boxes lie on a grid of this pitch.
constexpr double call_out_cell = 4;
constexpr double longest_leader = 150;

PointF nearest_in(RectF box, PointF to) {
  return {std::clamp(to.x, box.x, box.x + box.w), std::clamp(to.y, box.y, box.y + box.h)};
}

double length_between(PointF a, PointF b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/// Finds the free places of a page, one call-out after the other.
class CallOutPlacer {
 public:
  CallOutPlacer(const MapDrawing& map, double tile, RectF space)
      : input_(map.input()),
        extent_(map.extent()),
        covered_(input_.tile_grid.box()),
        tile_(tile),
        space_(space),
        columns_(static_cast<int>(space.w / call_out_cell)),
        rows_(static_cast<int>(space.h / call_out_cell)),
        taken_(static_cast<std::size_t>(columns_) * rows_) {
    const auto take_tiles = [&](RectF tiles, double margin) {
      take(on_page({tiles.x - margin, tiles.y - margin, tiles.w + 2 * margin, tiles.h + 2 * margin}),
           Use::rock);
    };
    // The margins are for the hatching.
    for (const Room& room : input_.layout.rooms) {
      for (const Rect r : room.rects) take_tiles(box_of(r), 1.1);
    }
    for (const Door& door : input_.layout.doors) take_tiles(box_of(door_tiles(input_.layout, door)), 1);
    for (const StairPlate& plate : stair_plates(input_.layout, &input_.signs, 0)) take_tiles(plate.box, 0.3);
    for (const OpenEntrance& entrance : open_entrances(input_)) take_tiles(box_of(entrance.approach()), 0.3);
    for (const MapCaption& caption : map.captions()) take_tiles(caption.box, 0.3);
    for (const Marker& marker : input_.layout.markers) {
      if (marker.kind != water_marker) covered_.fill(marker.footprint(), 1);
    }
    for (const MapCaption& caption : map.captions()) covered_.fill(ground_of(caption), 1);
    // The scale and the north arrow.
    take_tiles(box_of({extent_.x, extent_.bottom() - 2, extent_.w, 2}), 0);
  }

  std::optional<CallOut> place(const CallOutNote& note) {
    count_taken();
    const Room& room = *find_item(input_.layout.rooms, note.room);
    const RectF near = on_page(box_of(bounds(room.rects)));
    Best best;
    for (const CallOutShape& shape : note.shapes) {
      const RectF reach{near.x - longest_leader - shape.size.x, near.y - longest_leader - shape.size.y,
                        near.w + 2 * longest_leader + shape.size.x,
                        near.h + 2 * longest_leader + shape.size.y};
      for_each_tile(cells_under(reach),
                    [&](Point cell) { consider(room, near.centre(), shape, cell, best); });
    }
    if (best.shape == nullptr) return std::nullopt;
    CallOut placed{*best.shape, best.corner, best.from, best.to};
    const RectF box = placed.box();
    placed.to = bare_floor_near(room, placed.to);
    placed.from = nearest_in(box, placed.to);
    take({box.x - 5, box.y - 5, box.w + 10, box.h + 10}, Use::call_out);
    along(placed.from, placed.to, [&](PointF at) { take(box_around(at, 2), Use::call_out); });
    return placed;
  }

 private:
  enum class Use : char { free, rock, call_out };
  struct Best {
    double cost = 2 * longest_leader;
    const CallOutShape* shape = nullptr;
    PointF corner;
    PointF from;
    PointF to;
  };

  [[nodiscard]] RectF on_page(RectF tiles) const {
    return {(tiles.x - extent_.x) * tile_, (tiles.y - extent_.y) * tile_, tiles.w * tile_, tiles.h * tile_};
  }

  [[nodiscard]] Rect cells_under(RectF box) const {
    const auto cell = [](double length) { return static_cast<int>(std::floor(length / call_out_cell)); };
    const Point first{cell(box.x - space_.x), cell(box.y - space_.y)};
    return intersection({first.x, first.y, cell(box.x + box.w - space_.x) - first.x + 1,
                         cell(box.y + box.h - space_.y) - first.y + 1},
                        {0, 0, columns_, rows_});
  }

  [[nodiscard]] std::size_t place_of(Point cell) const {
    return static_cast<std::size_t>(cell.y) * columns_ + cell.x;
  }

  void take(RectF box, Use use) {
    for_each_tile(cells_under(box), [&](Point cell) { taken_[place_of(cell)] = use; });
  }

  [[nodiscard]] int sum_at(int x, int y) const {
    return x > 0 && y > 0 ? sums_[place_of({x - 1, y - 1})] : 0;
  }

  void count_taken() {
    sums_.resize(taken_.size());
    for_each_tile({0, 0, columns_, rows_}, [&](Point p) {
      sums_[place_of(p)] = (taken_[place_of(p)] == Use::free ? 0 : 1) + sum_at(p.x, p.y + 1) +
                           sum_at(p.x + 1, p.y) - sum_at(p.x, p.y);
    });
  }

  [[nodiscard]] bool is_free(Rect cells) const {
    return cells.right() <= columns_ && cells.bottom() <= rows_ &&
           sum_at(cells.right(), cells.bottom()) + sum_at(cells.x, cells.y) ==
               sum_at(cells.x, cells.bottom()) + sum_at(cells.right(), cells.y);
  }

  template <class Visit>
  static void along(PointF from, PointF to, Visit visit) {
    const int steps = static_cast<int>(length_between(from, to) / call_out_cell) + 1;
    for (int step = 1; step <= steps; ++step)
      visit(PointF{from.x + (to.x - from.x) * step / steps, from.y + (to.y - from.y) * step / steps});
  }

  /// The middle of the tile of a room that lies nearest to a spot.
  [[nodiscard]] PointF nearest_floor(const Room& room, PointF to) const {
    // The corners of a round room's tiles may lie outside its wall.
    const double inset = room.shape == RoomShape::plain ? 0.5 : 0.8;
    std::optional<PointF> best;
    for (const Rect r : room.rects) {
      const PointF in{std::min(inset, r.w / 2.0), std::min(inset, r.h / 2.0)};
      const PointF at = nearest_in(on_page({r.x + in.x, r.y + in.y, r.w - 2 * in.x, r.h - 2 * in.y}), to);
      if (!best || length_between(at, to) < length_between(*best, to)) best = at;
    }
    return best.value_or(to);
  }

  /// The middle of the nearest tile of a room on which nothing stands, or the spot itself if the room is
  /// full.
  [[nodiscard]] PointF bare_floor_near(const Room& room, PointF spot) const {
    std::optional<PointF> best;
    const auto consider_tile = [&](Point p) {
      const auto walls =
          std::ranges::count_if(directions, [&](Point way) { return !is_hollow(input_.tile_grid[p + way]); });
      if (covered_[p] != 0 || (room.shape != RoomShape::plain && walls > 1)) return;
      const PointF at = on_page(box_of(tile_rect(p))).centre();
      if (!best || length_between(at, spot) < length_between(*best, spot)) best = at;
    };
    for (const Rect r : room.rects) for_each_tile(r, consider_tile);
    return best.value_or(spot);
  }

  /// What a line costs by running over other rooms and call-outs.
  [[nodiscard]] double crossing_cost(Id room, PointF from, PointF to) const {
    double cost = 0;
    along(from, to, [&](PointF at) {
      const Point tile{extent_.x + static_cast<int>(std::floor(at.x / tile_)),
                       extent_.y + static_cast<int>(std::floor(at.y / tile_))};
      const Id under = input_.tile_grid.owners().room(tile);
      if (under != room && is_hollow(input_.tile_grid[tile])) cost += 1.5 * call_out_cell;
      if (const Rect cell = cells_under({at.x, at.y, 0, 0});
          !cell.empty() && taken_[place_of(corner(cell))] == Use::call_out)
        cost += 40;
    });
    return cost;
  }

  void consider(const Room& room, PointF middle, const CallOutShape& shape, Point cell, Best& best) const {
    if (!is_free({cell.x, cell.y, static_cast<int>(shape.size.x / call_out_cell) + 1,
                  static_cast<int>(shape.size.y / call_out_cell) + 1}))
      return;
    const RectF box{space_.x + cell.x * call_out_cell, space_.y + cell.y * call_out_cell, shape.size.x,
                    shape.size.y};
    const PointF to = nearest_floor(room, box.centre());
    const PointF from = nearest_in(box, to);
    // A box above or below the map takes height from the key.
    const double beyond_map = std::max({0.0, -box.y, box.y + box.h - extent_.h * tile_});
    double cost = length_between(from, to) + 0.25 * length_between(box.centre(), middle) + 0.5 * beyond_map +
                  3 * static_cast<double>(shape.lines.size());
    if (cost >= best.cost || length_between(from, to) > longest_leader) return;
    cost += crossing_cost(room.id, from, to);
    if (cost < best.cost) best = {cost, &shape, {box.x, box.y}, from, to};
  }

  const ExportInput& input_;
  Rect extent_;
  Grid covered_;  ///< 1 under furniture, stock and captions
  double tile_;
  RectF space_;
  int columns_;
  int rows_;
  std::vector<Use> taken_;
  std::vector<int> sums_;  ///< for each cell, how many are taken up to its row and column
};

CallOutShape call_out_shape(Pen& pen, const RichText& text, double measure) {
  CallOutShape shape{pen.wrap(text, call_out_letters, measure)};
  for (const RichText& line : shape.lines)
    shape.size.x = std::max(shape.size.x, pen.width(line, call_out_letters));
  shape.size = {shape.size.x + 2 * call_out_padding.x,
                call_out_leading * static_cast<double>(shape.lines.size()) + 2 * call_out_padding.y};
  return shape;
}

}  // namespace

std::vector<CallOutNote> call_out_notes(Pen& pen, const FloorKey& floor) {
  constexpr std::size_t longest_note = 200;
  constexpr std::size_t most_notes = 20;
  constexpr std::size_t most_rooms = 80;
  std::vector<CallOutNote> notes;
  if (floor.entries.size() > most_rooms) return notes;
  for (const KeyEntry& entry : floor.entries) {
    if (entry.note.size() > longest_note) continue;
    const std::vector<NoteParagraph> paragraphs = read_note(entry.note);
    if (paragraphs.size() != 1 || paragraphs[0].depth > 0) continue;
    if (notes.size() == most_notes) return {};
    const RichText text = RichText(entry.number + "  ", emphasis::bold).add(paragraphs[0].text);
    CallOutNote& note = notes.emplace_back(CallOutNote{entry.room});
    for (const double measure : {70, 95, 120, 150}) note.shapes.push_back(call_out_shape(pen, text, measure));
  }
  return notes;
}

std::optional<std::vector<CallOut>> place_call_outs(const std::vector<CallOutNote>& notes,
                                                    const MapDrawing& map, double tile, RectF space) {
  CallOutPlacer placer(map, tile, space);
  std::vector<CallOut> all;
  for (const CallOutNote& note : notes) {
    stop_if_cancelled(map.input().progress);
    std::optional<CallOut> placed = placer.place(note);
    if (!placed) return std::nullopt;
    all.push_back(std::move(*placed));
  }
  return all;
}

void draw_call_outs(Pen& pen, const std::vector<CallOut>& all) {
  for (const CallOut& each : all) {
    // A white edge sets the line off from the hatching.
    pen.line(each.from, each.to).stroke(white, 2.2);
    pen.line(each.from, each.to).stroke(black, 0.55);
    pen.circle(each.to, 1.7, {black, white, 0.5});
  }
  for (const CallOut& each : all) {
    pen.rect(each.box()).paint({white, black, 0.55});
    double y = each.corner.y + call_out_padding.y - call_out_leading / 2 - 0.4;
    for (const RichText& line : each.shape.lines)
      pen.text({each.corner.x + call_out_padding.x, y += call_out_leading}, line, call_out_letters, black, 0);
  }
}

}  // namespace warren
