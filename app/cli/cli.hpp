#pragma once

#include <string>
#include <vector>

namespace warren::cli {

/// Parses the command line and does what it says. Gives the exit status, or throws.
int run(const std::vector<std::string>& arguments);

}  // namespace warren::cli
