#include "core/formats/players/players.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "core/base/disjoint_sets.hpp"
#include "core/floors/stairs.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/map_labels.hpp"
#include "core/model/owner_grid.hpp"
#include "core/model/plan.hpp"
#include "core/model/walkable_floor.hpp"

namespace warren {
namespace {

/// The rooms of all floors as one graph, whose nodes count from the top floor down.
class Discovery {
 public:
  explicit Discovery(const Project& project) : project_(project) {
    for (int floor = 0; floor < project.size(); ++floor) {
      first_.push_back(static_cast<int>(is_start_.size()));
      for (const Room& room : project[floor].rooms) is_start_.push_back(room.role == role::start);
    }
    links_.resize(is_start_.size());
    state_.resize(is_start_.size(), State::undecided);
    for (int floor = 0; floor < project.size(); ++floor) {
      for (const Door& door : project[floor].doors) add_links(floor, door);
    }
  }

  std::vector<std::set<Id>> run() {
    for (const int node : first_rooms()) {
      if (state_[node] == State::undecided) explore_from(node);
    }
    std::vector<std::set<Id>> hidden(first_.size());
    for (int floor = 0; floor < project_.size(); ++floor) {
      for (int node = first_[floor]; const Room& room : project_[floor].rooms) {
        if (state_[node++] == State::hidden) hidden[floor].insert(room.id);
      }
    }
    return hidden;
  }

 private:
  enum class State { undecided, known, hidden };
  struct Link {
    int node;
    bool secret = false;
    bool walkable = true;  ///< not bars, a sealed door, or a one-way door from behind
  };

  [[nodiscard]] int node_of(int floor, Id room) const {
    const int place = index_of(project_[floor].rooms, room);
    return place < 0 ? -1 : first_[floor] + place;
  }

  void add_links(int floor, const Door& door) {
    const int here = node_of(floor, door.rooms[0]);
    if (here < 0) return;
    if (const int there = node_of(floor, door.rooms[1]); there >= 0) {
      const bool secret = hides(door.kind);
      links_[here].push_back({there, secret, is_passage(door)});
      links_[there].push_back({here, secret, is_passage(door) && !door.one_way});
      return;
    }
    const FarEnd end =
        far_end(project_, floor, door).value_or(FarEnd{floor, other_end(project_[floor], door)});
    const int there = end.door != nullptr ? node_of(end.floor, end.door->rooms[0]) : -1;
    if (there >= 0) links_[here].push_back({there, door.secret, !door.arrival_only});
  }

  /// Every node, in the order in which to try it as the players' first room.
  [[nodiscard]] std::vector<int> first_rooms() const {
    DisjointSets stretches(links_.size());
    std::vector<int> nodes(links_.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    for (const int node : nodes) {
      for (const Link link : links_[node]) {
        if (!link.secret) stretches.join(node, link.node);
      }
    }
    std::vector<int> sizes(links_.size());
    for (const int node : nodes) ++sizes[stretches.of(node)];
    std::ranges::stable_sort(nodes, {}, [&](int node) {
      const auto floor = std::ranges::upper_bound(first_, node) - first_.begin();
      return std::tuple(floor, !is_start_[node], -sizes[stretches.of(node)]);
    });
    return nodes;
  }

  /// Gives a state to the undecided nodes that `follows` leads to from `found`, and adds them to `found`.
  template <class Follows>
  void spread(std::vector<int>& found, State state, Follows follows) {
    for (std::size_t i = 0; i < found.size(); ++i) {
      const int from = found[i];
      for (const Link link : links_[from]) {
        if (state_[link.node] != State::undecided || !follows(from, link)) continue;
        state_[link.node] = state;
        found.push_back(link.node);
      }
    }
  }

  /// Rooms that can be walked to come first. The others, such as a cell behind bars, are known if they adjoin
  /// a known room.
  void explore_from(int start) {
    std::vector<int> found{start};
    state_[start] = State::known;
    spread(found, State::known, [](int, Link link) { return link.walkable && !link.secret; });
    spread(found, State::hidden, [](int, Link link) { return link.walkable; });
    spread(found, State::known,
           [&](int from, Link link) { return state_[from] == State::known && !link.secret; });
    spread(found, State::hidden, [](int, Link) { return true; });
  }

  const Project& project_;
  std::vector<int> first_;  ///< the first node of each floor
  std::vector<bool> is_start_;
  std::vector<std::vector<Link>> links_;
  std::vector<State> state_;
};

bool covers(const Shape& floor, const Shape& tiles) {
  return subtracted(tiles, floor).empty();
}

/// A round room is an ellipse with a straight way to each door.
Shape ways_outside_ellipse(const Shape& floor, const Shape& disc, const std::vector<Threshold>& secret,
                           const std::vector<Threshold>& open) {
  const Rect box = bounds(floor);
  const Shape secret_ways = with_ways_in(disc, box, secret);
  Shape stubs;
  for (const Shape& piece : pieces(subtracted(floor, with_ways_in(disc, box, open)))) {
    if (covers(secret_ways, piece)) stubs = united(std::move(stubs), piece);
  }
  return stubs;
}

/// The dead end that is just as wide as a door, from the door to where the room widens or has another door.
/// One that is wider than deep is no stub, but a bulge such as any cave has.
Shape dead_end_at(const Shape& floor, const Threshold& door, const std::vector<Threshold>& open) {
  const Point aside = turned(directions[door.side]);
  Shape rows;
  for (Rect row = door.tiles; covers(floor, {row}); row = shifted(row, directions[opposite(door.side)])) {
    const Shape flanks = subtracted({shifted(row, aside), shifted(row, aside * -1)}, {row});
    if (std::ranges::any_of(flanks, [&](Rect flank) { return overlap(floor, flank); }) ||
        std::ranges::any_of(open, [&](const Threshold& other) { return overlap(other.tiles, row); }))
      return std::ssize(rows) >= area({row}) ? rows : Shape{};
    rows.push_back(row);
  }
  return {};
}

struct Entrances {
  std::vector<Threshold> secret;
  std::vector<Threshold> open;
};

/// The floor of a round room or a cave that only leads to its secret doors.
Shape secret_stubs(const Room& room, const Entrances& doors) {
  if (room.shape == RoomShape::plain || room.kind != RoomKind::room || doors.secret.empty()) return {};
  if (const Shape disc = ellipse_in(bounds(room.rects));
      room.shape == RoomShape::round && covers(room.rects, disc))
    return ways_outside_ellipse(room.rects, disc, doors.secret, doors.open);
  Shape stubs;
  for (const Threshold& door : doors.secret)
    stubs = united(std::move(stubs), dead_end_at(room.rects, door, doors.open));
  return stubs;
}

}  // namespace

std::vector<std::set<Id>> hidden_rooms(const Project& project) {
  return Discovery(project).run();
}

Layout without_secrets(Layout layout, const std::set<Id>& hidden) {
  const auto is_unknown = [&](const Door& door) {
    return is_secret(door) || hidden.contains(door.rooms[0]) || hidden.contains(door.rooms[1]);
  };
  std::map<Id, Entrances> entrances;
  for (const Door& door : layout.doors) {
    for (const Id room : door.rooms) {
      if (room != 0)
        (is_unknown(door) ? entrances[room].secret : entrances[room].open)
            .push_back(threshold_of(layout, door, room));
    }
  }
  std::erase_if(layout.labels, [&](const Label& label) {
    const Room* room = room_at(layout, label_tile(label));
    return room != nullptr && hidden.contains(room->id);
  });
  std::erase_if(layout.doors, is_unknown);
  std::erase_if(layout.rooms, [&](const Room& room) { return hidden.contains(room.id); });
  for (Room& room : layout.rooms) {
    if (const Shape stubs = secret_stubs(room, entrances[room.id]); !stubs.empty())
      room.rects = subtracted(room.rects, stubs);
  }
  const OwnerGrid tiles(layout);
  std::erase_if(layout.markers, [&](const Marker& marker) {
    return !all_tiles(marker.footprint(), [&](Point p) { return tiles.room(p) != 0; });
  });
  unlink_loose_stairs(layout);
  return layout;
}

}  // namespace warren
