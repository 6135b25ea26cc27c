#include "warren/generate.hpp"

#include <limits>

#include "app/cli/commands.hpp"
#include "authoring/edit/reroll.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/generate/steps.hpp"
#include "core/io/system.hpp"
#include "warren/check.hpp"
#include "warren/file.hpp"

namespace warren::cli {
namespace {

std::optional<int> parse_step(const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  const auto step = parse_whole(*text);
  if (!step || *step < 0) fail("--step takes a whole number from 0 up, not {}.", in_quotes(*text));
  return static_cast<int>(std::min<std::int64_t>(*step, std::numeric_limits<int>::max()));
}

/// `prefix` begins each warning.
Layout build(const ResolvedRecipe& from, std::optional<int> step, const std::string& prefix) {
  const auto warn = [&](const std::string& message) {
    complain(fmt::format("warning: {}{}", prefix, message));
  };
  if (step) {
    PartialLayout partial = generate_until(from.recipe, *step);
    if (partial.steps < *step) warn(fmt::format("The generation ends at step {}.", partial.steps));
    return with_generated(from.source, std::move(partial.layout));
  }
  Layout layout = with_generated(
      from.source, from.kept ? generate_around(*from.kept, from.recipe) : generate(from.recipe));
  if (const std::string notice = reroll_notice(layout); from.kept && !notice.empty()) warn(notice);
  for (const Problem& problem : find_problems(layout)) {
    if (problem.code != "no_boss") warn(problem.message);
  }
  return layout;
}

int generate_many(ResolvedRecipe from, const GenerateCommand& options, std::optional<int> step) {
  const auto [first, last] = parse_seeds(options.seeds.value_or(""));
  if (!options.output) fail("--seeds writes a file for each seed, so it needs -o DIR.");
  require_runnable(from.recipe);
  const Path folder = path_from_utf8(*options.output);
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) fail("Cannot make the folder {}: {}.", *options.output, error.message());
  int status = done;
  for (std::uint64_t seed = first;; ++seed) {
    from.recipe.seed = Seed(seed);
    const std::string prefix = fmt::format("seed {}: ", seed);
    std::optional<Layout> layout;
    try {
      layout = build(from, step, prefix);
    } catch (const Error& failure) {
      complain(prefix + failure.what());
      status = failed;
    }
    // A failed write would fail for every seed, so that ends the run.
    if (layout) save_layout(*layout, folder / fmt::format("{}.json", seed));
    if (seed == last) return status;
  }
}

}  // namespace

int run_generate(const GenerateCommand& options) {
  ResolvedRecipe from = resolve(options.recipe);
  const std::optional<int> step = parse_step(options.step);
  if (options.seeds) return generate_many(std::move(from), options, step);
  if (options.seed) from.recipe.seed = Seed::parse(*options.seed);
  const Layout layout = build(from, step, "");
  if (options.output && *options.output != "-") {
    save_layout(layout, path_from_utf8(*options.output));
  } else {
    print(format_layout(layout));
  }
  return done;
}

}  // namespace warren::cli
