#include "core/packing/kit.hpp"

#include <algorithm>
#include <set>

#include "core/base/lists.hpp"
#include "core/packing/boxes.hpp"
#include "core/packing/sketch.hpp"

namespace warren::packing {
namespace {

/// Its wished size, with a door in the middle of each wall or an even number of tiles from there.
Form plain_form(const Part& part, int width) {
  std::vector<Slot> slots;
  for (int side = 0; side < 4; ++side) {
    const int spare = (side % 2 == 0 ? part.wish.x : part.wish.y) - width;
    for (int offset = part.margin; offset <= spare - part.margin; ++offset) {
      if ((offset - spare / 2) % 2 == 0) slots.push_back({side, offset});
    }
  }
  return {part.wish, std::move(slots)};
}

}  // namespace

Kit::Kit(const Brief& brief)
    : brief_(brief),
      plain_forms_(brief.parts.size()),
      types_(2 * brief.links.size()),
      ends_(brief.parts.size()) {
  for (int part = 0; part < parts(); ++part) {
    if (brief.parts[part].forms.empty())
      plain_forms_[part].push_back(plain_form(brief.parts[part], brief.width));
  }
  for (End end = 0; end < std::ssize(types_); ++end) {
    ends_[part_at(end)].push_back(end);
    for (const Slot& slot : forms(part_at(end))[0].slots) {
      if (leads_out(end) ? slot.leads_out : slot.leads_in) types_[end] |= std::uint64_t{1} << slot.type;
    }
  }
  Brief unpinned{std::vector<Part>(brief.parts.size())};
  const Branches branches(
      unpinned,
      graph_of(parts(), transformed(brief.links, [](const Link& link) { return Edge(link.a, link.b); })));
  depth_ = branches.depth;
  weight_ = branches.weight;
}

std::vector<std::vector<End>> Kit::walk_faces() {
  std::vector<std::vector<End>> faces;
  face_of_.assign(types_.size(), -1);
  for (const std::vector<End>& ends : around_) {
    for (End end : ends) {
      if (face_of_[end] < 0) faces.emplace_back();
      while (face_of_[end] < 0) {
        face_of_[end] = static_cast<int>(faces.size()) - 1;
        faces.back().push_back(end);
        const std::vector<End>& next = around_[part_at(other_end(end))];
        end = next[(place_with(next, other_end(end)) + next.size() - 1) % next.size()];
      }
    }
  }
  return faces;
}

void Kit::lay_flat(Random& random) {
  around_ = ends_;
  inner_faces_.clear();
  if (std::ssize(brief_.links) < parts()) return void(walk_faces());

  // The trunk lies flat by itself, with as much as possible of what hangs on it on the outside.
  std::vector<int> trunk;
  std::vector<int> place(parts());
  for (int part = 0; part < parts(); ++part) {
    around_[part].clear();
    place[part] = static_cast<int>(trunk.size());
    if (is_in_trunk(part)) trunk.push_back(part);
  }
  const auto far = [&](End end) { return part_at(other_end(end)); };
  Graph graph(trunk.size());
  for (const int part : trunk) {
    for (const End end : ends_[part]) {
      if (is_in_trunk(far(end))) graph[place[part]].push_back(place[far(end)]);
    }
  }
  const std::vector<int> worth =
      transformed(trunk, [&](int part) { return weight_[part] + (part == brief_.entrance ? 2 : 0); });
  const Graph flat = lay_flat_by(graph, worth, random).around;
  const bool mirrored = random.below(2) == 0;
  for (const int part : trunk) {
    for (const int next : flat[place[part]])
      around_[part].push_back(ends_[part][place_with(ends_[part], trunk[next], far)]);
    if (mirrored) std::ranges::reverse(around_[part]);
  }
  const std::vector<std::vector<End>> faces = walk_faces();
  std::vector<int> space = transformed(faces, [&](const std::vector<End>& walk) {
    int sum = 0;
    const std::vector<int> met = transformed(walk, [&](End end) { return part_at(end); });
    for (const int part : std::set(met.begin(), met.end())) sum += 1 + worth[place[part]];
    return sum;
  });
  const End on_the_outside = faces[std::ranges::max_element(space) - space.begin()][0];

  // Each branch goes into the roomiest face at its part, which is the outside if the part touches that.
  ++space[face_of_[on_the_outside]];
  for (int part = 0; part < parts(); ++part) {
    std::vector<End>& ends = around_[part];
    std::vector<End> hanging = filtered(ends_[part], [&](End end) { return !has_item(ends, end); });
    random.shuffle(hanging);
    const auto roomiest = std::ranges::max_element(ends, {}, [&](End end) { return space[face_of_[end]]; });
    ends.insert(ends.empty() ? roomiest : roomiest + 1, hanging.begin(), hanging.end());
  }
  inner_faces_ = walk_faces();
  inner_faces_.erase(inner_faces_.begin() + face_of_[on_the_outside]);
}

}  // namespace warren::packing
