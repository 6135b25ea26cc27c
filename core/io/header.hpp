// The fields that begin each of Warren's files: what it is, and what a reader must know.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/io/json.hpp"

namespace warren {

struct Header {
  JsonObject rest;
  int version;
};

/// Throws Error unless the file has that format, and this Warren can read it. `what` names it in messages.
Header read_header(Json root, std::string_view format, std::string_view what);
/// Why this Warren cannot read one of Warren's files, as the end of a sentence; empty if it can.
std::string too_new(JsonObject& file, std::string_view format);

std::vector<std::string_view> features_of(const std::vector<Template>& templates);
std::vector<std::string_view> features_of(const Layout& layout);
/// As members of an object.
std::vector<std::string> header_members(std::string_view format,
                                        const std::vector<std::string_view>& features);

/// Before these are written as version 2: the designer's own fields whose names mean something there get
/// `own_` before them.
std::vector<Template> for_version_2(std::vector<Template> templates);
Recipe for_version_2(Recipe recipe);
Layout for_version_2(Layout layout);

}  // namespace warren
