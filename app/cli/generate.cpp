#include "warren/generate.hpp"

#include <limits>

#include "app/cli/commands.hpp"
#include "authoring/edit/reroll.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/floors/run.hpp"
#include "core/floors/stairs.hpp"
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

/// `from.recipe` has the seed.
Project build_floors(const ResolvedRecipe& from, const GenerateCommand& options, const std::string& prefix) {
  const Project& source = *from.project;
  const bool repeats =
      from.source.recipe && from.source.rooms.empty() && source.recipe->seed == from.recipe.seed;
  Project project = refreshed(source, {.seed = repeats ? std::nullopt : std::optional(from.recipe.seed),
                                       .entrance = options.recipe.entrance || has_entrance(source),
                                       .repeat = true});
  const std::vector<std::vector<Problem>> problems = project_problems(project);
  for (int floor = 0; floor < project.size(); ++floor) {
    for (const Problem& problem : problems[floor]) {
      if (problem.code != "no_boss")
        complain(fmt::format("warning: {}floor {}: {}", prefix, floor + 1, problem.message));
    }
  }
  return project;
}

/// `prefix` begins each warning.
Project build(const ResolvedRecipe& from, const GenerateCommand& options, const std::string& prefix) {
  if (from.project) return build_floors(from, options, prefix);
  const std::optional<int> step = parse_step(options.step);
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

int generate_many(ResolvedRecipe from, const GenerateCommand& options) {
  const auto [first, last] = parse_seeds(options.seeds.value_or(""));
  if (!options.output) fail("--seeds writes a file for each seed, so it needs -o DIR.");
  if (!from.project) require_runnable(from.recipe);
  const Path folder = path_from_utf8(*options.output);
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) fail("Cannot make the folder {}: {}.", *options.output, error.message());
  int status = done;
  for (std::uint64_t seed = first;; ++seed) {
    from.recipe.seed = Seed(seed);
    const std::string prefix = fmt::format("seed {}: ", seed);
    std::optional<Project> level;
    try {
      level = build(from, options, prefix);
    } catch (const Error& failure) {
      complain(prefix + failure.what());
      status = failed;
    }
    // A failed write would fail for every seed, so that ends the run.
    if (level) save_project(*level, folder / fmt::format("{}.json", seed));
    if (seed == last) return status;
  }
}

}  // namespace

int run_generate(const GenerateCommand& options) {
  ResolvedRecipe from = resolve(options.recipe);
  if (parse_step(options.step) && from.project)
    fail("--step is for one floor. `warren convert` with --floor gives one.");
  if (options.seeds) return generate_many(std::move(from), options);
  if (options.seed) from.recipe.seed = Seed::parse(*options.seed);
  const Project level = build(from, options, "");
  if (options.output && *options.output != "-") {
    save_project(level, path_from_utf8(*options.output));
  } else {
    print(format_project(level));
  }
  return done;
}

}  // namespace warren::cli
