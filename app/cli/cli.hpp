#pragma once

namespace warren::cli {

/// Parses the command line and does what it says. Gives the exit status, or throws.
int run(int argc, char** argv);

}  // namespace warren::cli
