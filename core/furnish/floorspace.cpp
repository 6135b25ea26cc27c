#include "core/furnish/floorspace.hpp"

#include <algorithm>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/honour.hpp"

namespace warren {
namespace {

/// A rect within an area of some size at (0,0), after the area has made quarter turns clockwise.
Rect after_turns(Rect r, Point size, int turns) {
  if (turns == 1) return {size.y - r.bottom(), r.x, r.h, r.w};
  if (turns == 2) return {size.x - r.right(), size.y - r.bottom(), r.w, r.h};
  if (turns == 3) return {r.y, size.x - r.right(), r.h, r.w};
  return r;
}

/// So many rows of floor inside a door.
Rect inside(const Threshold& door, int depth) {
  return ahead(ahead(door.tiles, door.side), opposite(door.side), depth);
}

}  // namespace

bool can_be_furnished(const Shape& floor) {
  const Rect box = bounds(floor);
  return std::max(box.w, box.h) <= limits::footprint;
}

[[gnu::flatten]] Floorspace::Floorspace(const Interior& room, int passage)
    : box_(bounds(room.floor)),
      far_side_(far_side(room)),
      passage_(passage),
      size_(far_side_ % 2 == 0 ? Point{box_.w, box_.h} : Point{box_.h, box_.w}),
      body_{0, 0, size_.x, size_.y} {
  for (const Rect r : room.floor) floor_.add(from_map(r));
  if (room.floor.size() > 1) {
    symmetric_ = paired(floor_).has_all(floor_);
    body_ = floor_.largest_rect(symmetric_);
  }
  vacant_ = open_ = floor_;
  for (const auto [at, blocks, goal, flat] : room.fixtures) {
    const Rect tile = from_map(tile_rect(at));
    vacant_.remove(goal && blocks ? inflated(tile, 1) : tile);
    if (blocks) open_.remove(tile);
  }
  note_doors(room);
  if (passage_ > 1) note_wide_ways(room);
  constexpr std::size_t usual_in_a_room = 20;
  pieces_.reserve(usual_in_a_room);
  offered_.reserve(usual_in_a_room);
}

void Floorspace::note_doors(const Interior& room) {
  doors_.reserve(room.thresholds.size());
  for (const auto& [tiles, side] : room.thresholds) {
    const Threshold& door = doors_.emplace_back(Threshold{from_map(tiles), (side + 4 - far_side_) % 4});
    vacant_.remove(inside(door, passage_));
    has_item(room.secret_thresholds, tiles) ? secret_doors_.add(door.tiles)
                                            : lanes_.add(inside(door, passage_ + 2));
  }
  if (doors_.empty()) return;
  const TileMask reached = open_.joined_to(corner(doors_[0].tiles));
  takes_blocks_ =
      std::ranges::all_of(doors_, [&](const Threshold& door) { return reached.has_all(door.tiles); });
  if (!takes_blocks_) return;
  open_ = reached;
  vacant_ &= reached;
}

void Floorspace::note_wide_ways(const Interior& room) {
  const TileMask places = open_.squares(passage_);
  for (const Threshold& door : doors_) {
    if (std::max(door.tiles.w, door.tiles.h) < passage_) continue;
    const Point place = corner(inside(door, passage_));
    takes_blocks_ = takes_blocks_ && places.has(place);
    wide_doors_.add(tile_rect(place));
  }
  for (const auto [at, blocks, goal, flat] : room.fixtures) {
    if (goal) wide_goals_.add(inflated(from_map(tile_rect(at)), blocks ? 1 : 0));
  }
  if (wide_doors_.count() > 0) wide_goals_ &= places.joined_to(wide_doors_.tile(0)).swept(passage_);
}

Rect Floorspace::from_map(Rect r) const {
  return after_turns(shifted(r, corner(box_) * -1), {box_.w, box_.h}, (4 - far_side_) % 4);
}

Piece Floorspace::on_map(Piece piece) const {
  piece.tiles = shifted(after_turns(piece.tiles, size_, far_side_), corner(box_));
  piece.front = (piece.front + far_side_) % 4;
  return piece;
}

Piece Floorspace::mirrored(Piece piece) const {
  piece.tiles.x = body_.x + body_.right() - piece.tiles.right();
  if (piece.front % 2 == 1) piece.front = opposite(piece.front);
  return piece;
}

TileMask Floorspace::paired(const TileMask& tiles) const {
  return tiles.paired(body_.x + body_.right() - 1);
}

bool Floorspace::keeps_ways(const TileMask& open) const {
  if (!takes_blocks_ || (doors_.empty() && open.count() == 0)) return false;
  if (!open.joined_to(doors_.empty() ? open.tile(0) : corner(doors_[0].tiles)).has_all(open)) return false;
  if (passage_ == 1 || wide_doors_.count() == 0) return true;
  const TileMask places = open.squares(passage_).joined_to(wide_doors_.tile(0));
  return places.has_all(wide_doors_) && places.swept(passage_).has_all(wide_goals_);
}

[[gnu::flatten]] bool Floorspace::put(std::span<const Piece> pieces) {
  if (std::ranges::any_of(pieces, &Piece::blocks)) {
    for (const Piece& piece : pieces) {
      if (piece.blocks) open_.remove(piece.tiles);
    }
    if (!keeps_ways(open_)) {
      // Vacant tiles are all open.
      for (const Piece& piece : pieces) open_.add(piece.tiles);
      return false;
    }
  }
  for (const Piece& piece : pieces) {
    vacant_.remove(piece.tiles);
    pieces_.push_back(piece);
  }
  return true;
}

[[gnu::flatten]] void Floorspace::keep_front_clear(const Piece& piece) {
  fronts_.add(ahead(piece.tiles, piece.front));
}

void Floorspace::clear() {
  for (const Piece& piece : pieces_) {
    vacant_.add(piece.tiles);
    open_.add(piece.tiles);
  }
  pieces_.clear();
  fronts_ = TileMask(size_);
}

}  // namespace warren
