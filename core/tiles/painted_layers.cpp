#include "core/tiles/painted_layers.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/base/random.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/tiles/manner.hpp"
#include "core/tiles/pieces.hpp"

namespace warren {
namespace {

class RoomPainter {
 public:
  RoomPainter(TileLayers& tiles, const Layout& layout, const TileGrid& grid, const PaintedRooms& painted,
              bool everywhere)
      : tiles_(tiles), layout_(layout), grid_(grid), painted_(painted), everywhere_(everywhere) {
    manners_.reserve(painted.paintings.size());
    for (const LaidPainting& painting : painted.paintings) manners_.emplace_back(painting, painted.stacks);
    for (Manner& manner : manners_) {
      for (const Manner& other : manners_) {
        if (&other != &manner) manner.learn_from(other);
      }
    }
    hand_manners_on();
    survey();
  }

  void paint() {
    std::vector<TileLayer> layers = painted_.layers;
    for (TileLayer& layer : layers) layer.cells.resize(tiles_.solid.size());
    const std::optional<int> rock = everywhere_ ? std::optional(common_rock()) : std::nullopt;
    Grid covered(tiles_.box);
    for_each_tile(tiles_.box, [&](Point p) {
      const std::optional<int> chosen = is_floor(grid_[p]) ? floor_stack(p) : wall_stack(p, rock);
      if (!chosen) return;
      covered.set(p, 1);
      const CellStack& stack = painted_.stacks[*chosen];
      for (std::size_t layer = 0; layer < layers.size(); ++layer)
        layers[layer].cells[place(p)] = stack[layer];
      if (grid_[p] == Tile::secret) make_door_of_wall(layers, p);
    });
    clear_own_tiles(covered);
    tiles_.layers.insert(tiles_.layers.begin(), std::make_move_iterator(layers.begin()),
                         std::make_move_iterator(layers.end()));
  }

 private:
  /// How a room of the layout is drawn.
  struct RoomArt {
    const PaintedRoom* painted = nullptr;
    Manner* manner = nullptr;  ///< null leaves the room to the tileset
  };

  [[nodiscard]] std::size_t place(Point p) const {
    return static_cast<std::size_t>(p.y - tiles_.box.y) * tiles_.box.w + (p.x - tiles_.box.x);
  }

  [[nodiscard]] const Grid& stacks_of(const PaintedRoom& room) const {
    return painted_.paintings[room.painting].stacks;
  }

  /// A corridor or a plain room takes the manner of the painted room that is the fewest doors away.
  void hand_manners_on() {
    std::vector<int> found;
    for (const PaintedRoom& room : painted_.rooms) {
      arts_[room.node] = {&room, &manners_[room.painting]};
      found.push_back(room.node);
    }
    if (!everywhere_) return;
    const RoomGraph graph(layout_);
    // Secret doors come last, or a room's look would hint at what lies behind one.
    for (const bool through_secrets : {false, true}) {
      for (std::size_t i = 0; i < found.size(); ++i) {
        for (const RoomGraph::Link link : graph.links(found[i])) {
          if (arts_[link.node].manner != nullptr || (link.kind == DoorKind::secret && !through_secrets))
            continue;
          arts_[link.node].manner = arts_[found[i]].manner;
          found.push_back(link.node);
        }
      }
    }
    for (RoomArt& art : arts_) {
      if (art.manner == nullptr) art.manner = manners_.data();
    }
  }

  void survey() {
    for_each_tile(grid_.box(),
                  [&](Point p) { open_.set(p, is_hollow(grid_[p]) && grid_[p] != Tile::secret ? 1 : 0); });
    for (int node = 0; node < std::ssize(layout_.rooms); ++node) {
      for (const Rect r : layout_.rooms[node].rects) {
        nodes_.fill(r, node + 1);
        near_floor_.fill(intersection(inflated(r, 2), tiles_.box), 1);
      }
    }
    for (const PaintedRoom& room : painted_.rooms) {
      const Grid& stacks = stacks_of(room);
      for_each_tile(stacks.box(), [&](Point p) {
        if (stacks[p] != 0 && claims_[p + room.at] == 0) claims_.set(p + room.at, room.node + 1);
      });
    }
  }

  /// The stack that fills the ground between the rooms: their rock if they all have the same, and else the
  /// empty one.
  int common_rock() {
    const auto unturned = [&](int stack) { return transformed(painted_.stacks[stack], tile_in); };
    std::optional<int> common;
    for (Manner& manner : manners_) {
      const std::optional<int> own = manner.rock();
      if (own && common && unturned(*own) != unturned(*common)) return 0;
      if (!common) common = own;
    }
    return common.value_or(0);
  }

  /// The room with the nearest floor within two tiles, a painted one before others. Null if there is none.
  [[nodiscard]] const RoomArt* nearest_room(Point p) const {
    std::optional<std::tuple<int, bool, int, int>> best;
    for_each_tile(near_floor_[p] != 0 ? inflated(tile_rect({}), 2) : Rect{}, [&](Point step) {
      const int node = nodes_[p + step] - 1;
      if (node < 0) return;
      const std::tuple rank(std::max(std::abs(step.x), std::abs(step.y)), arts_[node].painted == nullptr,
                            manhattan(step, {}), node);
      if (!best || rank < *best) best = rank;
    });
    return best ? &arts_[std::get<3>(*best)] : nullptr;
  }

  int learnt_floor(Manner& manner, Point p) const {
    return manner.floor_for(surroundings_of(open_, p), tile_dice(p - layout_.origin).next());
  }

  /// This and the next give nothing for a tile that the tileset is to draw.
  std::optional<int> floor_stack(Point p) {
    const RoomArt& art = arts_[nodes_[p] - 1];
    if (art.painted != nullptr && stacks_of(*art.painted).box().contains(p - art.painted->at))
      return stacks_of(*art.painted)[p - art.painted->at];
    return art.manner != nullptr ? std::optional(learnt_floor(*art.manner, p)) : std::nullopt;
  }

  /// For a wall, a door or earth.
  std::optional<int> wall_stack(Point p, std::optional<int> rock) {
    const RoomArt* near = nearest_room(p);
    if (near == nullptr && claims_[p] == 0) return rock;
    const Surroundings around = surroundings_of(open_, p);
    const bool buried = grid_[p] == Tile::earth && is_buried(around);
    if (near != nullptr && near->manner == nullptr && !buried) return std::nullopt;
    const RoomArt* own = claims_[p] != 0 ? &arts_[claims_[p] - 1] : nullptr;
    if (near != nullptr && near->painted != nullptr) {
      const Grid& stacks = stacks_of(*near->painted);
      const Point local = p - near->painted->at;
      if (stacks.box().contains(local) && (!buried || stacks[local] != 0)) own = near;
      // A room's wall is in its own manner, also where its painting does not reach.
      else if (!buried)
        own = nullptr;
    }
    if (own != nullptr) return mended(*own, p, around);
    if (near == nullptr || near->manner == nullptr || (buried && !everywhere_)) return rock;
    if (open_[p] != 0) return learnt_floor(*near->manner, p);
    const std::optional<int> learnt = near->manner->wall_for(around);
    return learnt == 0 ? rock : learnt;
  }

  /// A tile of a painting that is not its room's floor, as the level needs it.
  std::optional<int> mended(const RoomArt& art, Point p, Surroundings around) {
    const Point local = p - art.painted->at;
    if (open_[p] == 0) return art.manner->wall_at(local, around);
    return art.manner->is_open(local) ? stacks_of(*art.painted)[local] : learnt_floor(*art.manner, p);
  }

  /// Lifts a secret door's top tile into Doors, so that a game can take it away, and lays floor if that
  /// leaves nothing.
  void make_door_of_wall(std::vector<TileLayer>& layers, Point p) {
    const auto has_tile = [&](const TileLayer& layer) { return layer.cells[place(p)] != 0; };
    const auto top = std::find_if(layers.rbegin(), layers.rend(), has_tile);
    tiles_.layers[doors_layer].cells[place(p)] =
        top != layers.rend() && top->opacity == 100 ? std::exchange(top->cells[place(p)], 0) : 0;
    const RoomArt* near = nearest_room(p);
    if (near == nullptr || near->manner == nullptr || std::ranges::any_of(layers, has_tile)) return;
    const CellStack& floor = painted_.stacks[learnt_floor(*near->manner, p)];
    for (std::size_t layer = 0; layer < layers.size(); ++layer) layers[layer].cells[place(p)] = floor[layer];
  }

  /// A wall of a corner set lies on four tiles, and stays unless all are painted.
  void clear_own_tiles(const Grid& covered) {
    const auto is_covered = [&](Point p) { return covered[p] != 0 || !tiles_.box.contains(p); };
    for_each_tile(tiles_.box, [&](Point p) {
      if (covered[p] == 0) return;
      for (const TileLayerPlace layer : {floor_layer, faces_layer, walls_layer}) {
        if (!tiles_.layers[layer].shifted || all_tiles({p.x - 1, p.y - 1, 2, 2}, is_covered))
          tiles_.layers[layer].cells[place(p)] = 0;
      }
    });
  }

  TileLayers& tiles_;
  const Layout& layout_;
  const TileGrid& grid_;
  const PaintedRooms& painted_;
  bool everywhere_;
  std::vector<Manner> manners_;  ///< one for each painting
  std::vector<RoomArt> arts_{layout_.rooms.size()};
  Grid open_{tiles_.box};
  Grid near_floor_{tiles_.box};
  // These two hold a room's place plus 1.
  Grid nodes_{tiles_.box};   ///< whose floor a tile is
  Grid claims_{tiles_.box};  ///< whose painting has something there
};

}  // namespace

void add_painted_layers(TileLayers& tiles, const Layout& layout, const TileGrid& grid,
                        const PaintedRooms& painted, bool everywhere) {
  if (painted.rooms.empty()) return;
  RoomPainter(tiles, layout, grid, painted, everywhere).paint();
  tiles.sheets = painted.sheets;
}

}  // namespace warren
