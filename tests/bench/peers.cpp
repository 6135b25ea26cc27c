#include <libtcod/bsp.hpp>
#include <libtcod/mersenne.hpp>

#include <algorithm>
#include <cstdio>
#include <deque>
#include <memory>
#include <sstream>

#include "core/base/fail.hpp"
#include "core/geometry/shape.hpp"
#include "tests/bench/bench.hpp"

namespace warren::bench {
namespace {

class BspMap {
 public:
  BspMap(int width, int height)
      : width_(width), height_(height), tiles_(static_cast<std::size_t>(width) * height) {}

  int make(std::uint64_t seed, int rooms) {
    TCODRandom random(static_cast<std::uint32_t>(seed), TCOD_RNG_CMWC);
    TCODBsp whole(0, 0, width_, height_);
    // It splits to a depth and not to a count, so it is asked for one split at a time.
    std::deque<TCODBsp*> unsplit{&whole};
    int leaves = 1;
    for (; leaves < rooms && !unsplit.empty(); unsplit.pop_front()) {
      TCODBsp& part = *unsplit.front();
      part.splitRecursive(&random, 1, least_side, least_side, 1.5F, 1.5F);
      if (part.isLeaf()) continue;
      unsplit.insert(unsplit.end(), {part.getLeft(), part.getRight()});
      ++leaves;
    }
    std::ranges::fill(tiles_, 0);
    furnish(whole, random);
    return leaves;
  }

 private:
  static constexpr int least_side = 5;

  void dig(Rect r) {
    for (int y = r.y; y < r.bottom(); ++y) std::fill_n(&tiles_[y * width_ + r.x], r.w, 1);
  }

  /// A room in each leaf, and a bent corridor between the halves of each split. Gives a tile of a room.
  Point furnish(const TCODBsp& part, TCODRandom& random) {
    if (!part.isLeaf()) {
      const Point from = furnish(*part.getLeft(), random);
      const Point to = furnish(*part.getRight(), random);
      dig(spanning(from, {to.x, from.y}));
      dig(spanning({to.x, from.y}, to));
      return from;
    }
    Rect walls{part.x, part.y, std::min(part.w, random.getInt(least_side, 10)),
               std::min(part.h, random.getInt(least_side, 10))};
    walls.x += random.getInt(0, part.w - walls.w);
    walls.y += random.getInt(0, part.h - walls.h);
    dig(inflated(walls, -1));
    return middle(walls);
  }

  int width_;
  int height_;
  std::vector<unsigned char> tiles_;
};

Contender node_script(const char* name, const std::string& arguments) {
  return [=](double seconds) {
    const std::string command =
        fmt::format("node '" WARREN_SOURCE "/tests/bench/{}' {} {}", name, arguments, seconds);
    const std::unique_ptr<FILE, int (*)(FILE*)> node(popen(command.c_str(), "r"), pclose);
    std::array<char, 100> line{};
    Cost cost;
    if (!node || std::fgets(line.data(), line.size(), node.get()) == nullptr ||
        !(std::istringstream(line.data()) >> cost.seconds >> cost.rooms))
      fail("rot.js did not run. scripts/bench installs it.");
    return cost;
  };
}

}  // namespace

Contender rot_digger(int width, int height, int rooms) {
  return node_script("rot_digger.js", fmt::format("{} {} {}", width, height, rooms));
}

Contender rot_cellular(int width, int height) {
  return node_script("rot_cellular.js", fmt::format("{} {}", width, height));
}

Contender tcod_bsp(int width, int height, int rooms) {
  return timed([rooms, map = std::make_shared<BspMap>(width, height)](std::uint64_t seed) {
    return map->make(seed, rooms);
  });
}

}  // namespace warren::bench
