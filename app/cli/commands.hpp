#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/explore/seeds.hpp"

namespace warren::cli {

// Exit statuses.
inline constexpr int done = 0;
inline constexpr int found_errors = 1;
inline constexpr int failed = 2;

/// One line on standard error.
void complain(std::string_view message) noexcept;
/// Standard output. Throws Error if it cannot be written.
void print(std::string_view text);

/// Complains of each warning that reading a file gave.
void pass_on(const std::string& file, const std::vector<std::string>& warnings);
/// Loads a layout, and passes on its warnings.
Layout load(const std::string& file);
Project load_floors(const std::string& file);
/// A whole number from 1 up; `fallback` if there is no text.
std::int64_t positive(const char* option, const std::optional<std::string>& text, std::int64_t most,
                      std::int64_t fallback);

SeedRange parse_seeds(std::string_view text);
std::string metrics_json(const MetricValues& values);

struct RecipeOptions {
  std::string source;  ///< a generator's name, or a layout or project file
  std::optional<std::string> preset;
  std::vector<std::string> settings;
  std::vector<std::string> brief;
  std::optional<std::string> keep;
  std::optional<std::string> library;
  std::vector<std::string> stock;
  std::optional<std::string> flow;
  std::optional<std::string> floors;
  std::vector<std::string> ramps;
  bool entrance = false;
  bool stairs_apart = false;
  bool down_at_exit = false;
};
/// What a recipe's options come to.
struct Source {
  Project saved;  ///< as the file has it; empty for a generator's name
  Project level;  ///< with the settings that were asked for, which its floors follow at the next refresh
};
Source resolve(const RecipeOptions& options);

struct GenerateCommand {
  RecipeOptions recipe;
  std::optional<std::string> seed;
  std::optional<std::string> seeds;
  std::optional<std::string> step;
  std::optional<std::string> output;
};
int run_generate(const GenerateCommand& options);

/// Numbers are text until they are used, so that every wrong one gets the same kind of message.
struct DeckOptions {
  std::vector<std::string> cards;
  std::string start_doors = "3";
  std::string size;
  std::string target;
  std::string tolerance = "3";
  std::optional<std::string> piles;
  std::optional<std::string> min_branching;
  std::string top_dead_ends = "0";
  bool on_table = false;
  std::vector<std::string> settings;
};
int run_deck_odds(const DeckOptions& options, bool json);
int run_deck_design(const DeckOptions& options, bool json);

struct ExploreOptions {
  RecipeOptions recipe;
  std::string seeds;
  std::optional<std::string> threads;
  bool csv = false;
  std::vector<std::string> conditions;
  std::optional<std::string> limit;
  std::optional<std::string> floor;
};
int run_survey(const ExploreOptions& options, bool json);
int run_search(const ExploreOptions& options, bool json);

struct ConvertOptions {
  std::string input;
  std::string output;
  std::optional<std::string> to;
  std::optional<std::string> floor;
  std::map<std::string, std::string> given;  ///< by the key of an ExportOption
};
int run_convert(const ConvertOptions& convert);

int run_describe(const std::optional<std::string>& generator, bool json);
int run_check(const std::string& file, bool json);

struct SheetOptions {
  std::string order;
  std::string output;
  std::optional<std::string> tile_size;
};
int run_sheet(const SheetOptions& options);

}  // namespace warren::cli
