#pragma once

#include "warren/layout.hpp"

namespace warren {

/// For an item of another kind, as a node's for its room. Unknown fields stay where they are, since their
/// names may mean something there.
inline Details handed_on(const Details& from, const Details& to = {}) {
  return {from.name, from.note, from.properties, to.unknown};
}

}  // namespace warren
