#include <cerrno>
#include <charconv>
#include <cstdio>
#include <system_error>
#include <tuple>

#include "app/cli/commands.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/io/json.hpp"
#include "core/system/system.hpp"
#include "warren/file.hpp"

namespace warren::cli {

void complain(std::string_view message) noexcept {
  std::ignore = std::fprintf(stderr, "warren: %.*s\n", static_cast<int>(message.size()), message.data());
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    fail("Cannot write to standard output: {}.", std::generic_category().message(errno));
  }
}

void pass_on(const std::string& file, const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) complain(fmt::format("warning: {}: {}", file, warning));
}

Project load_floors(const std::string& file) {
  std::vector<std::string> warnings;
  Project project = load_project(path_from_utf8(file), &warnings);
  pass_on(file, warnings);
  return project;
}

Layout load(const std::string& file) {
  const Project project = load_floors(file);
  if (project.size() > 1)
    fail("{} has {} floors, and one layout is needed here. `warren convert` with --floor gives one.", file,
         project.size());
  return project[0];
}

std::int64_t positive(const char* option, const std::optional<std::string>& text, std::int64_t most,
                      std::int64_t fallback) {
  const auto value = text ? parse_whole(*text) : fallback;
  if (text && (!value || *value < 1 || *value > most))
    fail("{} takes a whole number from 1 to {}, not {}.", option, most, in_quotes(*text));
  return *value;
}

SeedRange parse_seeds(std::string_view text) {
  const auto number = [&](std::string_view part) {
    std::uint64_t value = 0;
    const char* const last = part.data() + part.size();
    if (const auto [end, error] = std::from_chars(part.data(), last, value);
        error != std::errc{} || end != last) {
      fail("--seeds takes a range of whole numbers, as in 1..100, not {}.", in_quotes(text));
    }
    return value;
  };
  const auto dots = text.find("..");
  const std::uint64_t first = number(text.substr(0, dots));
  const std::uint64_t last = dots == std::string_view::npos ? first : number(text.substr(dots + 2));
  if (first > last) fail("--seeds {} runs backward; write the lower seed first.", text);
  return {first, last};
}

std::string metrics_json(const MetricValues& values) {
  JsonLine line;
  for (std::size_t i = 0; i < metric_count; ++i) {
    if (values[i]) line.number(metric_names()[i].key, *values[i]);
  }
  return line.str();
}

}  // namespace warren::cli
