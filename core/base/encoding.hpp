// Text as files and JSON hold it.
#pragma once

#include <string>
#include <string_view>

namespace warren {

/// A file's bytes after any byte-order mark. UTF-16 is converted, and the result then lies in `converted`.
/// Throws Error if it is broken.
std::string_view without_byte_order_mark(std::string_view bytes, std::string& converted);

/// Text as a JSON string, quotes included.
std::string json_string(std::string_view text);

}  // namespace warren
