#include "warren/generate.hpp"

#include <algorithm>
#include <limits>

#include "app/cli/commands.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/edit/losses.hpp"
#include "core/edit/reroll.hpp"
#include "core/floors/refresh.hpp"
#include "core/floors/settings.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/steps.hpp"
#include "core/system/system.hpp"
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

/// Says what became of a floor's map and edits, where that is not what the designer may expect.
std::string remark_on(const Losses::Map& saved, const Losses::Map& made, bool as_saved, Losses& losses) {
  if (saved->frozen) return as_saved ? "" : "The map is frozen, so it stays as it is.";
  if (!as_saved) return losses.on_floor(saved, made);
  if (!saved->recipe || has_broken_flow(*saved->recipe) || losses.edits_of(saved).empty()) return "";
  return "This is the saved map, which differs from what its recipe gives. "
         "To generate it anew, add --keep with the same file.";
}

/// `prefix` begins each warning.
Project build(const Source& from, const Seed& seed, const std::optional<int>& step, const std::string& prefix,
              Losses& losses) {
  Project level = generate_project(from.level, seed);
  const auto warn = [&](int floor, const std::string& message) {
    complain(fmt::format("warning: {}{}{}", prefix, floor_prefix(level, floor), message));
  };
  if (step) {
    if (is_from_another_revision(level[0]) && !level[0].story)
      fail("Another version of Warren made this map, so its steps cannot be shown. Give a new seed.");
    const Steps steps = record_steps(level[0]);
    if (steps.size() < *step) warn(0, fmt::format("The generation ends at step {}.", steps.size()));
    return with_generated(level[0], steps.layout_at(std::min(*step, steps.size())));
  }
  const bool as_saved = from.saved.recipe && from.saved.recipe->seed == seed &&
                        same_settings(*from.saved.recipe, *level.recipe) &&
                        level.size() == from.saved.size() && holds_level_for(from.level, seed);
  const std::vector<std::vector<Problem>> problems = project_problems(level);
  for (int floor = 0; floor < level.size(); ++floor) {
    const auto saved =
        floor < from.saved.size() ? from.saved.floors[floor].layout : std::make_shared<const Layout>();
    if (const std::string remark =
            remark_on(saved, level.floors[floor].layout, as_saved && !saved->rooms.empty(), losses);
        !remark.empty())
      warn(floor, remark);
    for (const Problem& problem : problems[floor]) {
      if (problem.code != "no_boss") warn(floor, problem.message);
    }
  }
  return level;
}

int generate_many(const Source& from, const GenerateCommand& options) {
  const SeedRange seeds = parse_seeds(options.seeds.value_or(""));
  if (!options.output) fail("--seeds writes a file for each seed, so it needs -o DIR.");
  const Path folder = path_from_utf8(*options.output);
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) fail("Cannot make the folder {}: {}.", *options.output, error.message());
  Losses losses;
  int status = done;
  for (std::uint64_t seed = seeds.first;; ++seed) {
    const std::string prefix = fmt::format("seed {}: ", seed);
    std::optional<Project> level;
    try {
      level = build(from, Seed(seed), parse_step(options.step), prefix, losses);
    } catch (const Error& failure) {
      complain(prefix + failure.what());
      status = failed;
    }
    // A failed write would fail for every seed, so that ends the run.
    if (level) save_project(*level, folder / fmt::format("{}.json", seed));
    if (seed == seeds.last) return status;
  }
}

}  // namespace

int run_generate(const GenerateCommand& options) {
  const Source from = resolve(options.recipe);
  const std::optional<int> step = parse_step(options.step);
  if (step && from.level.size() > 1)
    fail("--step is for one floor. `warren convert` with --floor gives one.");
  const Seed seed = options.seed ? Seed::parse(*options.seed) : from.level.recipe->seed;
  if (step && options.output &&
      same_file(path_from_utf8(*options.output), path_from_utf8(options.recipe.source)))
    fail("--step gives an unfinished level, without the edits made since. Write it to another file than {}.",
         *options.output);
  const auto is_unknown = [](const Floor& floor) {
    return !floor.layout->frozen && !can_generate(*floor.layout);
  };
  if (options.seeds || std::ranges::any_of(from.level.floors, is_unknown)) require_runnable(from.level);
  if (options.seeds) return generate_many(from, options);
  Losses losses;
  const Project level = build(from, seed, step, "", losses);
  if (options.output && *options.output != "-") {
    save_project(level, path_from_utf8(*options.output));
  } else {
    print(format_project(level));
  }
  return done;
}

}  // namespace warren::cli
