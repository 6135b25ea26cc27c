#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "warren/layout.hpp"

namespace warren::cli {

// Exit statuses.
inline constexpr int done = 0;
inline constexpr int found_errors = 1;
inline constexpr int failed = 2;

/// One line on standard error.
void complain(std::string_view message) noexcept;
/// Standard output. Throws Error if it cannot be written.
void print(std::string_view text);

/// Loads a layout, and passes on its warnings.
Layout load(const std::string& file);

struct RecipeOptions {
  std::string source;  ///< a generator's name or a layout file
  std::optional<std::string> preset;
  std::vector<std::string> settings;
  std::optional<std::string> keep;
};
Recipe resolve(const RecipeOptions& options);

struct GenerateOptions {
  RecipeOptions recipe;
  std::optional<std::string> seed;
  std::optional<std::string> seeds;
  std::optional<std::string> step;
  std::optional<std::string> output;
};
int run_generate(const GenerateOptions& options);

int run_describe(const std::optional<std::string>& generator, bool json);
int run_check(const std::string& file, bool json);

}  // namespace warren::cli
