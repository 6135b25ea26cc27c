#pragma once

#include <vector>

#include "core/base/random.hpp"
#include "warren/geometry.hpp"

namespace warren {

/// A small piece of ground in which one cave is dug. Whatever reaches outside it is cut off.
class Rock {
 public:
  explicit Rock(Rect box);

  [[nodiscard]] Rect box() const { return box_; }
  /// All of it is allowed at first.
  void forbid(Rect tiles);
  void allow(Rect tiles);
  [[nodiscard]] bool allows(Rect tiles) const;

  void dig(Rect tiles);
  void dig_ellipse(Rect box);
  /// Dug for good. These tiles must all be allowed, and in one piece.
  void keep_open(Rect tiles);
  /// Chips at the walls, by so many in a hundred, and smooths them as a cellular automaton does.
  void weather(int roughness, Random& random);

  /// What is joined to the tiles that are kept open, without specks of rock or slivers narrower than `width`.
  Shape floor(int width) &&;

 private:
  using Cell = char8_t;  ///< a byte that aliases nothing, which keeps the loops tight
  using Cells = std::vector<Cell>;

  [[nodiscard]] int place(Point p) const { return (p.y - box_.y + 1) * stride_ + p.x - box_.x + 1; }
  void fill(Cells& cells, Rect tiles, Cell value) const;
  void smooth();
  void drop_slivers(int width);
  void fill_specks();
  void part_corners();
  void drop_islands();
  void drop_nubs();

  Rect box_;
  int stride_;  ///< each of these has a border of one tile, which is 0
  Cells allowed_;
  Cells kept_;
  Cells open_;
};

}  // namespace warren
