#pragma once

#include <map>
#include <string>
#include <vector>

#include "authoring/export/writers.hpp"

namespace warren {

/// What the key says of a room, after its heading.
std::map<Id, std::vector<std::string>> remarks_by_room(const ExportInput& input);

}  // namespace warren
