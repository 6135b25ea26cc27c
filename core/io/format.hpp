#pragma once

#include <string_view>

namespace warren {

inline constexpr std::string_view format_name = "warren-layout";
inline constexpr int format_version = 1;

}  // namespace warren
