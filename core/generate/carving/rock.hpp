#pragma once

#include <utility>

#include "core/base/random.hpp"
#include "core/generate/carving/bits.hpp"
#include "core/model/owner_grid.hpp"
#include "warren/geometry.hpp"

namespace warren::carving {

/// A small piece of ground in which one cave is dug. Whatever reaches outside it is cut off.
class Rock {
 public:
  explicit Rock(Rect box);

  [[nodiscard]] Rect box() const { return box_; }
  /// All of it is allowed at first.
  void forbid(Rect tiles) { fill(allowed_, tiles, false); }
  /// Forbids the tiles on and around doors and other rooms' floors.
  void forbid_near_others(const OwnerGrid& tiles, Id room);
  void allow(Rect tiles) { fill(allowed_, tiles, true); }
  [[nodiscard]] bool allows(Rect tiles) const;

  void dig(Rect tiles) { fill(open_, tiles, true); }
  void dig_ellipse(Rect box);
  /// These tiles end up open, whatever else happens. They must all be allowed, and in one piece.
  void keep_open(Rect tiles) { fill(kept_, tiles, true); }
  /// Chips at the walls, by so many in a hundred, and smooths them as a cellular automaton does.
  void weather(int roughness, Random& random);
  void smooth();
  /// Digs or fills along the walls until so many tiles are open, or no more can change.
  void resize(int tiles, Random& random);

  /// What is joined to the tiles that are kept open, without specks of rock or slivers narrower than `width`.
  Shape floor(int width) &&;

 private:
  [[nodiscard]] int place(Point p) const { return (p.y - box_.y + 1) * stride_ + p.x - box_.x + 1; }
  [[nodiscard]] Point tile_at(int at) const { return {box_.x + at % stride_ - 1, box_.y + at / stride_ - 1}; }
  void fill(Bits& bits, Rect tiles, bool value) const;
  /// Replaces the open tiles with the words that `make` gives. It sees them as they were before.
  template <class Make>
  void reopen(Make make) {
    spare_.assign(make);
    std::swap(open_, spare_);
  }
  /// Calls `change` with each place that `pick` gives, in order. Each pick sees the changes before it.
  template <class Pick, class Change>
  void sweep(Pick pick, Change change) {
    const int end = open_.size();
    for (int at = first_picked(0, end, pick); at < end; at = first_picked(at + 1, end, pick)) change(at);
  }
  void drop_slivers(int width);
  void fill_specks();
  void part_corners();
  void drop_islands();
  void drop_nubs();

  Rect box_;
  int stride_;
  // Each of these has a bit for each tile, row by row, and a clear border of one tile.
  Bits inside_;
  Bits allowed_;
  Bits kept_;
  Bits open_;
  Bits spare_;
};

}  // namespace warren::carving
