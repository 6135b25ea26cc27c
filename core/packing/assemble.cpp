// Loops come first, one face of the flat graph after another, and then the branches. Each face is tried
// several times, and the try with the least corridor stays.
#include <algorithm>
#include <limits>
#include <set>

#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/packing/arrange.hpp"
#include "core/packing/assembly.hpp"

namespace warren::packing {
namespace {

/// Where the middles of a chain's parts should lie: on three sides of a rect to the left of the line from its
/// first part to its last, which are placed. `steps` has the tiles from each part to the next.
std::vector<Point> places_along(Point from, Point to, const std::vector<int>& steps, Random& random) {
  constexpr int unit = 256;
  int length = 0;
  for (const int step : steps) length += step;
  const int apart = manhattan(from, to);
  const Point ahead = apart == 0 ? directions[random.below(4)] * unit
                                 : Point{(to.x - from.x) * unit / apart, (to.y - from.y) * unit / apart};
  const Point left = turned(ahead) * -1;
  const int across = std::max(apart, (length + apart) / 4);
  const int out = std::max(0, (length + apart) / 2 - across);
  const int back = (across - apart) * random.below(3) / 2;
  const std::array<std::pair<Point, int>, 5> legs{{{ahead * -1, back},
                                                   {left, out},
                                                   {ahead, across},
                                                   {left * -1, out},
                                                   {ahead * -1, across - apart - back}}};
  const int whole = 2 * (out + across) - apart;
  std::vector<Point> places;
  int walked = 0;
  for (const int step : steps) {
    walked += step;
    Point place;
    auto to_go = static_cast<int>(std::int64_t{walked} * whole / std::max(1, length));
    for (const auto& [heading, tiles] : legs) {
      place = place + heading * std::min(tiles, to_go);
      to_go -= std::min(tiles, to_go);
    }
    places.push_back(from + Point{place.x / unit, place.y / unit});
  }
  return places;
}

class Assembler {
 public:
  explicit Assembler(Workshop& shop) : shop_(shop), kit_(shop.kit), made_(shop) {}

  bool run() {
    if (!made_.begin_with(first_part())) return false;
    std::vector<const std::vector<End>*> faces =
        transformed(kit_.inner_faces(), [](const auto& face) { return &face; });
    shop_.random.shuffle(faces);
    while (!faces.empty()) {
      const auto next =
          std::ranges::min_element(faces, {}, [&](const auto* face) { return parts_to_close(*face); });
      if (parts_to_close(**next) == never) {
        if (!attach_toward_a_loop()) return false;
        continue;
      }
      if (!close_face(**next)) return false;
      faces.erase(next);
    }
    while (!made_.open_ends().empty()) {
      // All of a part's branches begin before any of them goes on, or the last would find no space.
      const auto weight = [&](End end) { return kit_.weight_beyond(end); };
      const int host = kit_.part_at(std::ranges::max(made_.open_ends(), {}, weight));
      std::vector<End> ends = filtered(kit_.around(host), [&](End end) { return !made_.is_joined(end); });
      std::ranges::stable_sort(ends, std::greater(), weight);
      if (!std::ranges::all_of(ends, [&](End end) { return made_.attach(end); })) return false;
    }
    return true;
  }

  [[nodiscard]] const Assembly& made() const { return made_; }

 private:
  static constexpr int never = std::numeric_limits<int>::max();

  [[nodiscard]] int far_part(End end) const { return kit_.part_at(other_end(end)); }

  /// Most likely a part that lies on many loops, so that later parts wrap round it.
  int first_part() {
    std::vector<int> weights(kit_.parts());
    for (int part = 0; part < kit_.parts(); ++part) {
      const auto links = static_cast<int>(
          std::ranges::count_if(kit_.around(part), [&](End end) { return !kit_.is_bridge(end); }));
      weights[part] = kit_.is_in_trunk(part) ? 1 + std::min(1000, links * links * links * links) : 0;
    }
    return shop_.random.weighted(weights);
  }

  /// How many parts a face lacks, if it touches the assembly and one more link than parts would close it.
  [[nodiscard]] int parts_to_close(const std::vector<End>& face) const {
    std::vector<int> lacking;
    int halves_of_links = 0;
    for (const End end : face) {
      if (!made_.is_placed(kit_.part_at(end))) lacking.push_back(kit_.part_at(end));
      if (!made_.is_joined(end)) halves_of_links += kit_.is_bridge(end) ? 1 : 2;
    }
    if (lacking.size() == face.size()) return never;
    std::ranges::sort(lacking);
    const auto parts = static_cast<int>(std::ranges::unique(lacking).begin() - lacking.begin());
    return halves_of_links == 2 * (parts + 1) ? parts : never;
  }

  bool attach_toward_a_loop() {
    const auto onward = filtered(made_.open_ends(), [&](End end) {
      return !made_.is_placed(far_part(end)) && kit_.is_in_trunk(far_part(end));
    });
    if (onward.empty()) return false;
    const End* bridge = first_where(onward, [&](End end) { return kit_.is_bridge(end); });
    return made_.attach(bridge != nullptr ? *bridge : onward[0]);
  }

  bool close_face(std::vector<End> walk) {
    // It begins where the walk comes back to the assembly, so that the closing link is its last.
    const auto closes = [&](End end) {
      return !made_.is_joined(end) && !kit_.is_bridge(end) && made_.is_placed(far_part(end));
    };
    const auto last = std::ranges::find_if(walk, closes);
    if (last == walk.end()) return false;
    std::ranges::rotate(walk, last + 1);
    const auto to_place = std::ranges::count_if(walk, [&](End end) { return !made_.is_joined(end); }) - 1;
    const int enough = to_place == 0 ? 1 : 10;
    std::optional<Assembly> best;
    const auto cost = [&](const Assembly& one) {
      return 3 * one.awkwardness() + one.extent().w + one.extent().h;
    };
    for (int tries = 0; tries < (best ? enough : 3 * enough) && !(best && best->detours() == made_.detours());
         ++tries) {
      Assembly next = made_;
      if (walk_round(walk, next) && (!best || cost(next) < cost(*best))) best = std::move(next);
    }
    if (best) made_ = std::move(*best);
    return best.has_value();
  }

  /// Places the chain of parts that the face lacks, with the branches that lie inside it.
  bool walk_round(const std::vector<End>& walk, Assembly& assembly) {
    const std::vector<End> chain =
        filtered(walk, [&](End end) { return !assembly.is_joined(end) && !kit_.is_bridge(end); });
    const std::vector<int> steps = transformed(chain, [&](End end) {
      return (kit_.size(kit_.part_at(end)) + kit_.size(far_part(end))) / 2 + kit_.link_of(end).corridor.min +
             shop_.gap - 1;
    });
    const std::vector<Point> places =
        places_along(middle(assembly.floor_of(kit_.part_at(chain.front()))),
                     middle(assembly.floor_of(far_part(chain.back()))), steps, shop_.random);
    for (const End end : walk) {
      if (assembly.is_placed(far_part(end))) continue;
      const int place = place_with(chain, end);
      const Aim aim =
          place < 0 ? Aim{} : Aim{places[place], place + 2 == std::ssize(chain) ? chain.back() : -1};
      if (!assembly.attach(end, aim)) return false;
    }
    return assembly.close(chain.back());
  }

  Workshop& shop_;
  const Kit& kit_;
  Assembly made_;
};

/// Puts a pinned part where it belongs, or else the whole clear of the obstacles.
Point shift_for(const Brief& brief, const Assembly& made) {
  for (int part = 0; part < std::ssize(brief.parts); ++part) {
    if (const std::optional<Point> pin = brief.parts[part].pinned_at)
      return *pin - corner(made.floor_of(part));
  }
  const Point centred = brief.centre - middle(made.extent());
  if (!overlap(brief.obstacles, inflated(shifted(made.extent(), centred), 1))) return centred;
  return {bounds(brief.obstacles).right() + 1 - made.extent().x, centred.y};
}

bool can_assemble(const Brief& brief) {
  const auto pins =
      std::ranges::count_if(brief.parts, [](const Part& part) { return part.pinned_at.has_value(); });
  std::set<Edge> edges;
  const auto is_new = [&](const Link& link) { return edges.insert(std::minmax(link.a, link.b)).second; };
  return pins <= (brief.obstacles.empty() ? 1 : 0) && std::ranges::all_of(brief.links, is_new);
}

/// Tells of the parts in the order in which they were placed.
void show_assembly(const Brief& brief, const Assembly& made, bool stays, const Watcher& watcher) {
  if (!watcher.see) return;
  const Point shift = shift_for(brief, made);
  Shape floors(brief.parts.size());
  for (const int part : made.order()) {
    floors[part] = shifted(made.floor_of(part), shift);
    if (stays) watcher.see(Watcher::Event::assembled, floors, part);
  }
  if (!stays) watcher.see(Watcher::Event::given_up, floors, -1);
}

}  // namespace

std::optional<Arrangement> assemble(const Brief& brief, Random& random, const Watcher& watcher) {
  constexpr int most_tries = 80;
  constexpr int tries_between_changes = 4;
  if (!can_assemble(brief)) return std::nullopt;
  Kit kit(brief);
  Workshop shop{kit, random};
  // The search for a better layout goes on longer where there are more loops to get right.
  const std::int64_t loops = std::ssize(brief.links) + 1 - kit.parts();
  const std::int64_t patience =
      3500 + 30 * std::int64_t{kit.parts()} + std::min<std::int64_t>(90 * loops * loops * loops, 90'000);
  std::optional<Assembly> best;
  int least = std::numeric_limits<int>::max();
  for (int tries = 0; tries < most_tries && !(best && shop.effort > patience); ++tries) {
    if (watcher.check) watcher.check();
    if (tries % tries_between_changes == 0) kit.lay_flat(random);
    if (!best) {
      shop.stub = std::min(tries / 3, 4);
      shop.gap = tries < 24 ? 1 : (brief.width + 1) * (tries / 8) + shop.stub;
    }
    Assembler assembler(shop);
    const bool done = assembler.run();
    const Assembly& made = assembler.made();
    for (const int part : made.hemmed_in())
      shop.slack[part] = std::min(shop.slack[part] + kit.size(part) / 3, kit.size(part));
    const int blemished =
        done && brief.entrance ? blemishes(made.arrangement({}).floors, *brief.entrance) : 0;
    const int cost = 2 * made.awkwardness() + made.extent().w + made.extent().h + 2 * blemished * kit.size(0);
    if (!done || cost >= least) {
      show_assembly(brief, made, false, watcher);
      continue;
    }
    least = cost;
    best = made;
    if (made.detours() == 0 && blemished == 0) break;
  }
  if (!best) return std::nullopt;
  show_assembly(brief, *best, true, watcher);
  return best->arrangement(shift_for(brief, *best));
}

}  // namespace warren::packing
