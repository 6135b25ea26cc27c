#include "core/io/header.hpp"

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace warren {

const FileFormat* file_format_of(Json file) {
  const auto name = file.find("format");
  for (const FileFormat* format : {&layout_format, &library_format, &project_format}) {
    if (name && same_word(trimmed(name->text()), format->name)) return format;
  }
  return nullptr;
}

int version_of(Json file) {
  return JsonObject(file).required("version").whole(1, limits::id);
}

std::string too_new(Json file, const FileFormat& format) {
  if (version_of(file) <= format.version) return "";
  return fmt::format("has format version {}, and this Warren reads up to {}", version_of(file),
                     format.version);
}

JsonObject read_header(Json file, const FileFormat& format) {
  if (file.type() != JsonType::object)
    fail_with(code::bad_file, "This is not a Warren {}: it is not a JSON object.", format.noun);
  const FileFormat* found = file_format_of(file);
  if (found != nullptr && found != &format)
    fail_with(code::bad_file, "This is a Warren {}, not a {}.", found->noun, format.noun);
  if (found == nullptr)
    fail_with(code::bad_file, R"(This is not a Warren {}: it lacks "format": "{}".)", format.noun,
              format.name);
  if (const std::string fault = too_new(file, format); !fault.empty())
    fail_with(code::bad_file, "This {} {}. Use a newer Warren.", format.noun, fault);
  JsonObject object(file);
  object.required("format");
  object.required("version");
  return object;
}

std::vector<std::string> header_members(const FileFormat& format) {
  return {json_member("format", json_string(format.name)),
          json_member("version", std::to_string(format.version))};
}

}  // namespace warren
