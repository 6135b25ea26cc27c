// One room while it is being furnished.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/furnish/tile_mask.hpp"
#include "core/model/walkable_floor.hpp"

namespace warren {

/// A thing in a room.
struct Piece {
  Rect tiles;
  int front = 2;  ///< a side
  std::string_view kind;
  bool blocks = false;
  int wave = 0;  ///< of a slot
};

/// Whether a floor is small enough to be furnished.
bool can_be_furnished(const Shape& floor);

/// The room is turned so that its far wall is at the top, and its tiles count from (0,0). It takes only
/// pieces that leave all floor within reach, and a way as wide as the passage to each door, key and chest.
class Floorspace {
 public:
  /// The floor `can_be_furnished`.
  Floorspace(const Interior& room, int passage);

  [[nodiscard]] const TileMask& floor() const { return floor_; }
  /// The largest rect of the floor, about whose middle things are mirrored.
  [[nodiscard]] Rect body() const { return body_; }
  /// Whether the whole floor is its own mirror image.
  [[nodiscard]] bool symmetric() const { return symmetric_; }
  [[nodiscard]] int passage() const { return passage_; }
  [[nodiscard]] const std::vector<Threshold>& doors() const { return doors_; }
  [[nodiscard]] bool is_secret(const Threshold& door) const { return secret_doors_.has_all(door.tiles); }
  [[nodiscard]] Piece mirrored(Piece piece) const;
  [[nodiscard]] TileMask paired(const TileMask& tiles) const;

  /// The tiles that hold nothing and are not just inside a door.
  [[nodiscard]] const TileMask& vacant() const { return vacant_; }
  /// The first steps into the room from each door that is not secret.
  [[nodiscard]] const TileMask& lanes() const { return lanes_; }
  /// The tiles from which pieces against a wall are used.
  [[nodiscard]] const TileMask& fronts() const { return fronts_; }
  [[nodiscard]] const std::vector<Piece>& pieces() const { return pieces_; }

  /// A list for the pieces that a rule has yet to `put`. It is empty between rules.
  std::vector<Piece>& offered() { return offered_; }
  /// Takes all of some pieces, which lie on vacant tiles, or none if they would be in the way.
  bool put(std::span<const Piece> pieces);
  void keep_front_clear(const Piece& piece);
  /// Takes all pieces out again.
  void clear();

  /// A piece as it lies on the map.
  [[nodiscard]] Piece on_map(Piece piece) const;

 private:
  [[nodiscard]] Rect from_map(Rect r) const;
  void note_doors(const Interior& room);
  void note_wide_ways(const Interior& room);
  [[nodiscard]] bool keeps_ways(const TileMask& open) const;

  Rect box_;
  int far_side_;
  int passage_;
  Point size_;
  TileMask floor_{size_};
  TileMask vacant_{size_};
  TileMask open_{size_};  ///< those tiles within reach that no piece blocks
  TileMask lanes_{size_};
  TileMask fronts_{size_};
  TileMask secret_doors_{size_};  ///< their thresholds
  TileMask wide_doors_{size_};    ///< the top left tile of a wide body just inside each door
  TileMask wide_goals_{size_};    ///< tiles that a wide body has to get onto
  Rect body_;
  bool symmetric_ = true;
  bool takes_blocks_ = true;  ///< false if the ways are too narrow or blocked to begin with
  std::vector<Threshold> doors_;
  std::vector<Piece> pieces_;
  std::vector<Piece> offered_;
};

}  // namespace warren
