#include "core/io/layout_file.hpp"

#include "core/base/fail.hpp"
#include "core/base/hash.hpp"
#include "core/base/text.hpp"
#include "core/floors/tilesets.hpp"
#include "core/io/format.hpp"
#include "core/io/header.hpp"
#include "core/io/json.hpp"
#include "warren/file.hpp"

namespace warren {
namespace {

/// `too_new` for the file at a path. The result is empty if that is not one of Warren's files.
std::string too_new_at(const Path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return "";
  try {
    const JsonTree tree(read_file(path));
    const FileFormat* format = file_format_of(tree.root());
    return format != nullptr ? too_new(tree.root(), *format) : "";
  } catch (const Error&) {
    return "";
  }
}

/// Calls `parse`, and puts the file's name before the message of any Error.
template <class Parse>
auto naming(const Path& path, Parse parse) {
  try {
    return parse();
  } catch (const Error& error) {
    throw prefixed(path_text(path) + ": ", error, code::bad_file);
  }
}

}  // namespace

void write_unless_newer(const Path& path, std::string_view bytes) {
  if (const std::string fault = too_new_at(path); !fault.empty())
    fail_with(code::cannot_write, "Cannot write {}: it is from a newer Warren. It {}.", path_text(path),
              fault);
  write_file(path, bytes);
}

Project LayoutFile::load(std::vector<std::string>* warnings, Twins twins) {
  const std::string bytes = read_file(path_);
  Opened opened = naming(path_, [&] { return parse_any_project(bytes, warnings, twins); });
  content_ = fnv1a(bytes);
  imported_ = opened.imported;
  return read_from(std::move(opened.project), path_);
}

void LayoutFile::save(const Project& project) {
  const std::string bytes = format_project(bound_for(project, path_));
  write_unless_newer(path_, bytes);
  content_ = fnv1a(bytes);
}

bool LayoutFile::would_overwrite_other_work() const {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path_, ignored)) return false;
  try {
    return fnv1a(read_file(path_)) != content_;
  } catch (const Error&) {
    return true;
  }
}

Layout load_layout(const std::filesystem::path& path, std::vector<std::string>* warnings) {
  const std::string bytes = read_file(path);
  return read_from(naming(path, [&] { return parse_layout(bytes, warnings); }), path)[0];
}

void save_layout(const Layout& layout, const std::filesystem::path& path) {
  write_unless_newer(path, format_project(bound_for(layout, path)));
}

Project load_project(const std::filesystem::path& path, std::vector<std::string>* warnings) {
  return LayoutFile(path).load(warnings);
}

void save_project(const Project& project, const std::filesystem::path& path) {
  LayoutFile(path).save(project);
}

std::vector<Template> load_library(const std::filesystem::path& path, std::vector<std::string>* warnings) {
  const std::string bytes = read_file(path);
  return read_from(naming(path, [&] { return parse_library(bytes, nullptr, warnings); }), path);
}

Furnishing load_furnishing(const Path& library) {
  const std::string bytes = read_file(library);
  Fields unknown;
  naming(library, [&] { return parse_library(bytes, &unknown); });
  return read_from(furnishing_in(unknown), library);
}

void save_library(const std::vector<Template>& templates, const Furnishing& own, const Path& path) {
  Fields unknown;
  put_furnishing_in(unknown, bound_for(own, path));
  write_unless_newer(path, format_library(bound_for(templates, path), unknown));
}

void save_library(const std::vector<Template>& templates, const std::filesystem::path& path) {
  save_library(templates, {}, path);
}

}  // namespace warren
