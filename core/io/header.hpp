// The fields that begin each of Warren's files: its format and its version.
#pragma once

#include <string>
#include <vector>

#include "core/io/format.hpp"
#include "core/io/json.hpp"

namespace warren {

/// Null unless `file` is an object that names one of Warren's formats.
const FileFormat* file_format_of(Json file);
int version_of(Json file);
/// Why this Warren cannot read the file, as the end of a sentence. It is empty if the version is not too new.
std::string too_new(Json file, const FileFormat& format);

/// Gives the file's other fields. Throws Error unless the file has that format, in a version that is not too
/// new.
JsonObject read_header(Json file, const FileFormat& format);
std::vector<std::string> header_members(const FileFormat& format);

/// Changes a layout, project or library of an older version into what the readers expect today. Any other
/// JSON stays as it is, and so does the field `version`. Throws Error for some of the faults that the readers
/// refuse.
void upgrade(JsonTree& file);

}  // namespace warren
