#include "core/model/map_labels.hpp"

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"

namespace warren {

std::string label_fault(const Label& label) {
  int characters = 0;
  for (std::string_view rest = label.text; !rest.empty(); take_character(rest)) ++characters;
  if (characters > limits::label_characters)
    return fmt::format("A label has {} characters, and the limit is {}.", characters,
                       limits::label_characters);
  if (label.size < limits::label_size.min || label.size > limits::label_size.max)
    return fmt::format("A label's size must be from {} to {} tiles.", limits::label_size.min / 100.0,
                       limits::label_size.max / 100);
  if (!inflated(tile_rect({}), limits::coordinate).contains(label_tile(label)))
    return fmt::format("A label must lie within {} tiles of the origin.", limits::coordinate);
  return "";
}

Point label_tile(const Label& label) {
  return {floor_div(label.at.x, 100), floor_div(label.at.y, 100)};
}

bool is_near_map(const Label& label, Rect map) {
  return inflated(map, limits::label_reach).contains(label_tile(label));
}

}  // namespace warren
