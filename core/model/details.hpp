#pragma once

#include <algorithm>

#include "warren/layout.hpp"

namespace warren {

/// For an item of another kind, as a node's for its room. Unknown fields stay where they are, since their
/// names may mean something there.
inline Details handed_on(const Details& from, const Details& to = {}) {
  return {from.name, from.note, from.properties, to.unknown};
}

/// Adds the fields of `more` whose names are not taken.
inline void add_missing(Fields& fields, const Fields& more) {
  for (const Field& field : more) {
    if (std::ranges::count(fields, field.name, &Field::name) == 0) fields.push_back(field);
  }
}

}  // namespace warren
