// The rock is cut into patches like an uneven honeycomb. A patch near a wall is filled with parallel strokes,
// which end where the next patch begins and run another way than its neighbours' do.
#include "core/formats/print/hatching.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/base/random.hpp"
#include "core/geometry/grid.hpp"
#include "core/geometry/shape.hpp"

namespace warren {
namespace {

class Hatcher {
 public:
  Hatcher(const TileGrid& tile_grid, Rect area)
      : tile_grid_(tile_grid),
        shown_(patches_in(box_of(area), 0.5)),
        chosen_(inflated(shown_, pocket_side + 2)),
        known_(inflated(chosen_, 8)),
        nearness_(known_),
        on_floor_(known_),
        states_(known_) {}

  void measure_from(PointF a, PointF b) {
    const PointF way{b.x - a.x, b.y - a.y};
    const double squared = way.x * way.x + way.y * way.y;
    if (squared == 0) return;
    const RectF box{std::min(a.x, b.x), std::min(a.y, b.y), std::abs(way.x), std::abs(way.y)};
    for_each_tile(intersection(patches_in(box, open_rock), known_), [&](Point patch) {
      const PointF at = middle_of(patch);
      const PointF from{at.x - a.x, at.y - a.y};
      const double share = std::clamp((from.x * way.x + from.y * way.y) / squared, 0.0, 1.0);
      const PointF gap{from.x - way.x * share, from.y - way.y * share};
      const auto near = static_cast<int>(1000 * (open_rock - std::sqrt(gap.x * gap.x + gap.y * gap.y)));
      if (near <= nearness_[patch]) return;
      nearness_.set(patch, near);
      on_floor_.set(patch, way.x * from.y - way.y * from.x > 0 ? 1 : 0);
    });
  }

  /// Call once all walls have been measured.
  void choose_patches(const std::vector<RectF>& clearings) {
    for_each_tile(chosen_, [&](Point patch) { states_.set(patch, wants_strokes(patch) ? hatched : unseen); });
    for (const RectF box : clearings) {
      for_each_tile(intersection(patches_in(box, 0.2), chosen_), [&](Point patch) {
        if (shared_area(box, box_around(middle_of(patch), 0.12)) > 0) states_.set(patch, cleared);
      });
    }
    for_each_tile(chosen_, [&](Point patch) {
      if (states_[patch] == unseen && !on_hollow_tile(patch)) fill_if_pocket(patch);
    });
  }

  void draw(Pen& pen, Progress* progress) const {
    for (int row = shown_.y; row < shown_.bottom(); ++row) {
      reach_step(progress, "hatching", row - shown_.y, shown_.h);
      for_each_tile({shown_.x, row, shown_.w, 1}, [&](Point patch) {
        const auto is_hatched = [&](Point other) { return states_[other] == hatched; };
        // A patch that hangs on by one or two sides would look like a stray tuft.
        if (is_hatched(patch) && std::ranges::count_if(neighbours_of(patch), is_hatched) > 2)
          add_strokes(pen, patch);
      });
      pen.stroke(black, 0.032);
    }
  }

 private:
  enum State { unseen, hatched, blank, cleared };

  static constexpr int pocket_side = 20;  ///< in patches, as is the area
  static constexpr int pocket_area = 170;
  // In tiles.
  static constexpr PointF pitch{0.54, 0.468};  ///< from one patch to the next
  static constexpr double band = 0.82;         ///< a patch whose middle is so near a wall is hatched
  static constexpr double open_rock = 1.75;    ///< rock that nowhere gets so far from walls is all hatched
  static constexpr double stroke_gap = 0.135;

  static Rect patches_in(RectF box, double margin) {
    const auto place = [](double at, double step) { return static_cast<int>(std::floor(at / step)); };
    return spanning({place(box.x - margin, pitch.x) - 1, place(box.y - margin, pitch.y)},
                    {place(box.x + box.w + margin, pitch.x) + 1, place(box.y + box.h + margin, pitch.y) + 1});
  }

  /// Odd rows lie half a patch to the right.
  static int stagger(Point patch) { return patch.y % 2 == 0 ? 0 : 1; }

  static double wobble(Random& dice, double most) { return most * (dice.below(201) - 100) / 100; }

  static PointF middle_of(Point patch) {
    Random dice = tile_dice(patch);
    const double x = (patch.x + stagger(patch) / 2.0) * pitch.x + wobble(dice, 0.11);
    return {x, patch.y * pitch.y + wobble(dice, 0.11)};
  }

  static std::array<Point, 6> neighbours_of(Point patch) {
    const int left = patch.x - 1 + stagger(patch);
    return {{{patch.x - 1, patch.y},
             {patch.x + 1, patch.y},
             {left, patch.y - 1},
             {left + 1, patch.y - 1},
             {left, patch.y + 1},
             {left + 1, patch.y + 1}}};
  }

  [[nodiscard]] bool on_hollow_tile(Point patch) const {
    const PointF at = middle_of(patch);
    return is_hollow(tile_grid_[{static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))}]);
  }

  [[nodiscard]] bool wants_strokes(Point patch) const {
    if (nearness_[patch] == 0) return false;
    const double distance = open_rock - nearness_[patch] / 1000.0;
    if (on_floor_[patch] != 0 && on_hollow_tile(patch)) return distance < 0.4;
    if (distance < band) return true;
    // Beyond the band, a patch is left white only as the edge of open rock.
    const PointF at = middle_of(patch);
    const double reach = open_rock - distance + 1.3 * pitch.x;
    return all_tiles(intersection(patches_in(box_around(at, 0), reach), known_), [&](Point other) {
      if (nearness_[other] != 0) return true;
      const PointF there = middle_of(other);
      return std::hypot(there.x - at.x, there.y - at.y) > reach || on_hollow_tile(other);
    });
  }

  /// A small white pocket in the hatching would look like a bald patch, or like a room.
  void fill_if_pocket(Point first) {
    std::vector<Point> pocket{first};
    states_.set(first, blank);
    Rect box = tile_rect(first);
    bool open = false;
    for (std::size_t i = 0; i < pocket.size(); ++i) {
      for (const Point next : neighbours_of(pocket[i])) {
        open = open || !chosen_.contains(next) || states_[next] == cleared;
        if (!chosen_.contains(next) || states_[next] != unseen || on_hollow_tile(next)) continue;
        states_.set(next, blank);
        pocket.push_back(next);
        box = enclosing(box, tile_rect(next));
      }
    }
    if (open || std::ssize(pocket) > pocket_area || std::max(box.w, box.h) > pocket_side) return;
    for (const Point patch : pocket) states_.set(patch, hatched);
  }

  static void add_strokes(Pen& pen, Point patch) {
    Random dice = tile_dice(patch, 0x9A7C4ED);
    // No two neighbours have the same third of a half turn.
    const int third = (patch.x + 2 * stagger(patch)) % 3;
    const double angle = third * std::numbers::pi / 3 + 0.26 + wobble(dice, 0.36);
    const PointF along{std::cos(angle), std::sin(angle)};
    const PointF middle = middle_of(patch);
    std::array<PointF, 6> others;
    std::ranges::transform(neighbours_of(patch), others.begin(), middle_of);
    for (const double place : {-2.5, -1.5, -0.5, 0.5, 1.5, 2.5}) {
      const double aside = place * stroke_gap + wobble(dice, 0.01);
      const PointF offset{-along.y * aside, along.x * aside};
      double from = -0.45;
      double to = 0.45;
      for (const PointF other : others) {
        // The stroke ends halfway to the other patch's middle.
        const PointF way{other.x - middle.x, other.y - middle.y};
        const double left = (way.x * way.x + way.y * way.y) / 2 - offset.x * way.x - offset.y * way.y;
        const double speed = along.x * way.x + along.y * way.y;
        if (speed > 0) to = std::min(to, left / speed);
        if (speed < 0) from = std::max(from, left / speed);
      }
      if (to - from < 0.13) continue;
      const auto at = [&](double length) {
        return PointF{middle.x + offset.x + along.x * length, middle.y + offset.y + along.y * length};
      };
      pen.line(at(from - 0.02), at(to + 0.02));
    }
  }

  const TileGrid& tile_grid_;
  Rect shown_;  ///< in patches, as are the places in the grids
  Rect chosen_;
  Rect known_;
  Grid nearness_;  ///< thousandths of a tile by which the nearest wall is nearer than `open_rock`
  Grid on_floor_;  ///< whether the patch lies on the floor's side of that wall
  Grid states_;
};

}  // namespace

void draw_hatching(Pen& pen, const TileGrid& tile_grid, const std::vector<Curve>& walls, Rect area,
                   const std::vector<RectF>& clearings, Progress* progress) {
  Hatcher hatcher(tile_grid, area);
  for (const Curve& wall : walls) {
    stop_if_cancelled(progress);
    for (std::size_t i = 0; i < wall.size(); ++i) hatcher.measure_from(wall[i], wall[(i + 1) % wall.size()]);
  }
  hatcher.choose_patches(clearings);
  hatcher.draw(pen, progress);
}

}  // namespace warren
