#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Every call that the library makes into the operating system is behind this header.

namespace warren {

using Path = std::filesystem::path;

Path path_from_utf8(std::string_view text);
std::string path_text(const Path& path);

/// Throws Error, which names the file, if it cannot be read or is larger than a layout file may be.
std::string read_file(const Path& path);

/// Writes beside the file and then swaps, so that the old file stays whole whatever happens.
/// Follows symbolic links and keeps POSIX permissions. Throws Error, which names the file.
void write_file(const Path& path, std::string_view bytes);

/// Absolute, and without `..` where that changes nothing. An empty path is the working folder. On Windows the
/// letter case is that on the disk, so that one file has one full path.
Path full_path(const Path& path);
/// Where a path leads that a file or a designer gives: from `folder`, unless it is absolute.
Path path_in(const Path& folder, std::string_view given);
bool same_file(const Path& a, const Path& b);
/// The path from a folder to a file, both given as full paths, with `/` on every system. Symbolic links are
/// left unresolved as long as the result still leads to the file. A file on another drive or network share
/// keeps its full path.
std::string path_from(const Path& folder, const Path& file);
/// Whether a file is in a folder or its subfolders, both given as full paths.
bool lies_within(const Path& folder, const Path& file);

}  // namespace warren
