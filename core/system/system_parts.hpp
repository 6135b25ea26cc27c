#pragma once

#include <cerrno>
#include <system_error>

#include "core/system/system.hpp"

// What the POSIX and the Windows side of `system.hpp` share.

namespace warren {

[[noreturn]] void fail_to(std::string_view verb, const Path& path, std::error_code cause);
[[noreturn]] void fail_to(std::string_view verb, const Path& path, int cause = errno);

/// Unlike `canonical`, this follows a link to a file that is not there yet.
Path link_target(const Path& path);

}  // namespace warren
