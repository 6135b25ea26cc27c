#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "warren/error.hpp"

namespace warren {

/// Values of `Error::code`. A failed generation has the code of its `Cause`.
namespace code {
inline constexpr std::string_view refused = "refused";
inline constexpr std::string_view bad_parameter = "bad_parameter";
inline constexpr std::string_view impossible_recipe = "impossible_recipe";
inline constexpr std::string_view bad_pins = "bad_pins";
inline constexpr std::string_view bad_file = "bad_file";
inline constexpr std::string_view duplicate_id = "duplicate_id";
inline constexpr std::string_view cannot_read = "cannot_read";
inline constexpr std::string_view cannot_write = "cannot_write";
inline constexpr std::string_view cancelled = "cancelled";
}  // namespace code

/// A parameter's key for use in the message of `fail`, marked so that it becomes one of `Error::params`.
std::string key_of(std::string_view key);
/// Removes the marks of `key_of`, from text that is shown outside an Error.
std::string without_marks(std::string_view text);

[[noreturn]] void throw_error(std::string_view code, fmt::string_view format, fmt::format_args args);

template <class... Args>
[[noreturn]] void fail_with(std::string_view code, fmt::format_string<const Args&...> format,
                            const Args&... args) {
#if FMT_VERSION >= 100000
  throw_error(code, format.get(), fmt::make_format_args(args...));
#else
  throw_error(code, format, fmt::make_format_args(args...));
#endif
}

template <class... Args>
[[noreturn]] void fail(fmt::format_string<const Args&...> format, const Args&... args) {
  fail_with(code::refused, format, args...);
}

/// The same error with some text before its message. `code` replaces only the general code `refused`.
Error prefixed(std::string_view text, const Error& error, std::string_view code = code::refused);

}  // namespace warren
