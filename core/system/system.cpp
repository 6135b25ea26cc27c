#include "core/system/system.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <utility>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/system/system_parts.hpp"

namespace warren {
namespace {

/// mingw-w64's `generic_string` would drop one of the two slashes that begin a network path.
std::string with_slashes(const Path& path) {
  std::string text = path_text(path);
  std::ranges::replace(text, static_cast<char>(Path::preferred_separator), '/');
  return text;
}

}  // namespace

void fail_to(std::string_view verb, const Path& path, std::error_code cause) {
  std::string message = cause.message();
  // Windows ends its messages with a full stop and a line break.
  message.erase(message.find_last_not_of(". \r\n") + 1);
  fail_with(verb == "read" ? code::cannot_read : code::cannot_write, "Cannot {} {}: {}.", verb,
            path_text(path), message);
}

void fail_to(std::string_view verb, const Path& path, int cause) {
  fail_to(verb, path, std::error_code(cause, std::generic_category()));
}

Path link_target(const Path& path) {
  constexpr int most_links = 40;
  Path target = path;
  for (int links = 0; links < most_links; ++links) {
    std::error_code not_a_link;
    const Path next = std::filesystem::read_symlink(target, not_a_link);
    if (not_a_link) return target;
    target = target.parent_path() / next;
  }
  fail_to("write", path, ELOOP);
}

Path path_from_utf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

std::string path_text(const Path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::string read_file(const Path& path) {
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) fail_to("read", path, EISDIR);
  std::ifstream file(path, std::ios::binary);
  if (!file) fail_to("read", path);
  std::string bytes;
  for (std::array<char, 65536> block; !file.eof();) {
    if (file.read(block.data(), block.size()).bad()) fail_to("read", path);
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    if (bytes.size() > limits::file_bytes) {
      fail_with(code::cannot_read, "Cannot read {}: it is larger than {} MB, which is the limit.",
                path_text(path), limits::file_bytes >> 20U);
    }
  }
  return bytes;
}

Path path_in(const Path& folder, std::string_view given) {
  const Path path = path_from_utf8(given);
  return volume_of(path).empty() ? folder / path : path;
}

bool same_file(const Path& a, const Path& b) {
  std::error_code ignored;
  return !a.empty() && !b.empty() && (a == b || std::filesystem::equivalent(a, b, ignored));
}

std::string path_from(const Path& folder, const Path& file) {
  if (volume_of(folder) != volume_of(file)) return with_slashes(file);
  std::error_code ignored;
  const Path relative = file.lexically_proximate(folder);
  const bool misleads = std::filesystem::exists(file, ignored) && std::filesystem::exists(folder, ignored) &&
                        !same_file(folder / relative, file);
  return with_slashes(misleads ? std::filesystem::proximate(file, folder, ignored) : relative);
}

bool lies_within(const Path& folder, const Path& file) {
  return volume_of(folder) == volume_of(file) && !(path_from(folder, file) + '/').starts_with("../");
}

}  // namespace warren
