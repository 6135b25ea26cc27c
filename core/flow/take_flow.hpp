// The flow of a map.
#pragma once

#include <string>

#include "warren/layout.hpp"

namespace warren {

/// The structure of a layout. Its rooms get the ids of their nodes.
Flow take_flow(Layout& layout);
/// Whether stairs lead into a map from outside. A recipe holds those beside its flow.
bool has_way_in(const Plan& plan);
/// Sentences on what a map has and its flow cannot hold. Empty if there is nothing.
std::string lost_in_flow(const Layout& layout);

}  // namespace warren
