#pragma once

#include <cerrno>
#include <system_error>

#include "core/system/system.hpp"

// What the POSIX and the Windows side of `system.hpp` share.

namespace warren {

[[noreturn]] void fail_to(std::string_view verb, const Path& path, std::error_code cause);
[[noreturn]] void fail_to(std::string_view verb, const Path& path, int cause = errno);

/// The drive or network share that a path begins with, as `C:` or `\\host\share`, in one letter case. Empty
/// if there is none, and always outside Windows.
std::string volume_of(const Path& path);

/// Unlike `canonical`, this follows a link to a file that is not there yet.
Path link_target(const Path& path);

}  // namespace warren
