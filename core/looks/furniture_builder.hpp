// The shapes that `furniture_drawings.cpp` makes furniture of.
#pragma once

#include <string_view>
#include <vector>

#include "core/base/random.hpp"
#include "core/looks/furniture.hpp"

namespace warren {

struct Heights {
  double bottom;
  double top;
};

/// Collects the parts of one thing. (0, 0) is the middle, and the front is toward positive y.
class FurnitureBuilder {
 public:
  FurnitureBuilder(PointF half, int variety) : x(half.x), y(half.y), dice_(variety, "furniture", 0) {}

  /// The corners may go either way round.
  FurniturePart& shape(Material material, Curve corners, Heights heights);
  FurniturePart& box(Material material, PointF from, PointF to, Heights heights);
  /// A box that keeps a margin from each side of the footprint.
  FurniturePart& slab(Material material, double margin, Heights heights);
  /// A box with its corners cut off.
  FurniturePart& pad(Material material, PointF from, PointF to, double cut, Heights heights);
  FurniturePart& oval(Material material, PointF centre, PointF radii, Heights heights);
  FurniturePart& disc(Material material, PointF centre, double radius, Heights heights);
  FurniturePart& rod(Material material, PointF from, PointF to, double width, Heights heights);
  /// An uneven stone.
  FurniturePart& lump(Material material, PointF centre, double radius, Heights heights);
  /// Its first tip points to the front.
  FurniturePart& star(Material material, PointF centre, double radius, int tips, Heights heights);
  /// A disc with a scalloped edge.
  FurniturePart& cloud(Material material, PointF centre, double radius, int lobes, Heights heights);

  /// A line that lies on the part before it.
  FurniturePart& line(Material material, Curve points);
  FurniturePart& ring(Material material, PointF centre, double radius);

  /// Four legs within the corners of a box, which only the 3D views show.
  void legs(Material material, PointF from, PointF to, double top);
  void fire(PointF centre, double radius, double bottom);
  void candle(PointF at, Heights heights);

  /// A number from `-most` to `most`.
  double jitter(double most) { return most * (dice_.below(201) - 100) / 100; }
  int below(int count) { return dice_.below(count); }
  /// The middle of each tile along the front.
  [[nodiscard]] std::vector<double> bays() const;

  double x;  ///< half the width
  double y;  ///< half the depth
  std::vector<FurniturePart> parts;

 private:
  Random dice_;
};

/// The point at a distance from a centre. A share of 0 is toward the front, and 1 is once round.
PointF toward(double share, double distance, PointF centre = {});

struct FurnitureDrawing {
  /// What becomes of a drawing in a larger footprint.
  enum Growth {
    fitted,    ///< it is told the size
    scaled,    ///< it is drawn for one tile, and enlarged
    repeated,  ///< it is drawn on each tile
  };
  std::string_view kind;
  Growth growth;
  void (*draw)(FurnitureBuilder&);
};
/// For an `upright` kind, takes the parts so far out of the pixels, and adds its picture from the front.
void add_portrait(FurnitureBuilder& builder, std::string_view kind);
/// Null for a kind that has none.
const FurnitureDrawing* find_drawing(std::string_view kind);

}  // namespace warren
