#pragma once

#include <cstdint>
#include <vector>

#include "core/base/random.hpp"
#include "core/packing/brief.hpp"

namespace warren::packing {

/// One end of a link: twice the link's number for the end at its `a`, and one more for that at its `b`.
using End = int;
constexpr End other_end(End end) {
  return end ^ 1;
}

/// A brief as `assemble` needs it: forms for every part, and the order of the links round each.
class Kit {
 public:
  explicit Kit(const Brief& brief);

  /// Draws another way for the graph to lie flat.
  void lay_flat(Random& random);

  [[nodiscard]] const Brief& brief() const { return brief_; }
  [[nodiscard]] int parts() const { return static_cast<int>(brief_.parts.size()); }
  [[nodiscard]] const Link& link_of(End end) const { return brief_.links[end / 2]; }
  [[nodiscard]] int part_at(End end) const { return end % 2 == 0 ? link_of(end).a : link_of(end).b; }
  [[nodiscard]] const std::vector<Form>& forms(int part) const {
    return brief_.parts[part].forms.empty() ? plain_forms_[part] : brief_.parts[part].forms;
  }
  /// The tiles across a part, its wall included.
  [[nodiscard]] int size(int part) const { return (forms(part)[0].size.x + forms(part)[0].size.y) / 2 + 1; }
  /// Whether a slot leads the right way for an end, and the part at the other end has a slot of its type.
  [[nodiscard]] bool suits(const Slot& slot, End end) const {
    return (leads_out(end) ? slot.leads_out : slot.leads_in) &&
           (types_[other_end(end)] >> slot.type & 1U) != 0;
  }

  /// The ends at a part, clockwise.
  [[nodiscard]] const std::vector<End>& around(int part) const { return around_[part]; }
  /// Whether the order of a part's ends is free, since it lies on no loop and between none.
  [[nodiscard]] bool is_in_a_branch(int part) const { return inner_faces_.empty() || depth_[part] > 0; }
  /// The parts that hang on the link of an end, or 2 if it lies in the trunk.
  [[nodiscard]] int weight_beyond(End end) const {
    const int far = part_at(other_end(end));
    return depth_[far] > depth_[part_at(end)] ? weight_[far] : 2;
  }
  /// For each face but the outside, the ends by which a clockwise walk round it leaves its parts.
  [[nodiscard]] const std::vector<std::vector<End>>& inner_faces() const { return inner_faces_; }
  /// Whether the link of an end has the same face on both sides.
  [[nodiscard]] bool is_bridge(End end) const { return face_of_[end] == face_of_[other_end(end)]; }
  [[nodiscard]] bool is_in_trunk(int part) const { return depth_[part] == 0; }

 private:
  [[nodiscard]] bool leads_out(End end) const {
    return brief_.parts[part_at(end)].rank < brief_.parts[part_at(other_end(end))].rank;
  }
  std::vector<std::vector<End>> walk_faces();

  const Brief& brief_;
  std::vector<std::vector<Form>> plain_forms_;
  std::vector<std::uint64_t> types_;    ///< for each end, a bit for each type of slot that it could take
  std::vector<std::vector<End>> ends_;  ///< at each part, in the order of the links
  std::vector<int> depth_;              ///< in the branches, as is the next
  std::vector<int> weight_;
  std::vector<std::vector<End>> around_;
  std::vector<std::vector<End>> inner_faces_;
  std::vector<int> face_of_;  ///< for each end, the face to the right on leaving by it
};

}  // namespace warren::packing
