#pragma once

#include <string>

namespace warren {

std::string to_base64(const std::string& bytes);
/// Passes over whatever is not base64, such as line breaks.
std::string from_base64(const std::string& text);

}  // namespace warren
