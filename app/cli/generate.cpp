#include "warren/generate.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "app/cli/commands.hpp"
#include "authoring/edit/reroll.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/floors/refresh.hpp"
#include "core/floors/settings.hpp"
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

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code missing;
  return std::filesystem::equivalent(path_from_utf8(a), path_from_utf8(b), missing);
}

/// The `unpinned_edits` of each saved floor. Finding them takes a generation, so all seeds share the result.
class SavedEdits {
 public:
  const std::string& of(const Layout& saved) {
    const auto known = edits_.find(&saved);
    return known != edits_.end() ? known->second
                                 : edits_.emplace(&saved, unpinned_edits(saved)).first->second;
  }

 private:
  std::map<const Layout*, std::string> edits_;
};

/// Says what became of a floor's map and edits, where that is not what the designer may expect.
std::string remark_on(const Layout& saved, const Layout& made, bool as_saved, SavedEdits& saved_edits) {
  if (saved.frozen) return as_saved ? "" : "The map is frozen, so it stays as it is.";
  if (!made.recipe) return "";
  const bool same_map = has_same_rooms(saved, made);
  const bool comparable = saved.recipe && !saved.rooms.empty() && !has_broken_flow(*saved.recipe);
  if (std::string notice = as_saved ? "" : reroll_notice(made); !notice.empty()) return notice;
  if (const auto lost = pins_of_removed_nodes(saved, *made.recipe); !lost.empty())
    return fmt::format("The new flow has no node for {}, which the new layout drops.",
                       counted(std::ssize(lost), "pinned room"));
  const std::string edits = comparable && (as_saved || !same_map) ? saved_edits.of(saved) : "";
  if (edits.empty()) return "";
  return same_map ? "This is the saved map, which differs from what its recipe gives. To generate it anew, "
                    "add --keep with the same file."
                  : fmt::format("The new layout drops {}. Only pinned rooms keep their edits.", edits);
}

/// `prefix` begins each warning.
Project build(const Source& from, const Seed& seed, const std::optional<int>& step, const std::string& prefix,
              SavedEdits& saved_edits) {
  Project level = generate_project(from.level, seed);
  const auto warn = [&](int floor, const std::string& message) {
    complain(fmt::format("warning: {}{}{}", prefix, floor_prefix(level, floor), message));
  };
  if (step) {
    PartialLayout partial = generate_until(*level[0].recipe, *step);
    if (partial.steps < *step) warn(0, fmt::format("The generation ends at step {}.", partial.steps));
    return with_generated(level[0], std::move(partial.layout));
  }
  const bool as_saved = settings_in(from.saved) != nullptr && settings_in(from.saved)->seed == seed &&
                        same_settings(*settings_in(from.saved), *settings_in(level)) &&
                        level.size() == from.saved.size() && holds_level_for(from.level, seed);
  const std::vector<std::vector<Problem>> problems = project_problems(level);
  for (int floor = 0; floor < level.size(); ++floor) {
    const Layout none;
    const Layout& saved = floor < from.saved.size() ? from.saved[floor] : none;
    if (const std::string remark =
            remark_on(saved, level[floor], as_saved && !saved.rooms.empty(), saved_edits);
        !remark.empty())
      warn(floor, remark);
    for (const Problem& problem : problems[floor]) {
      if (problem.code != "no_boss") warn(floor, problem.message);
    }
  }
  return level;
}

int generate_many(const Source& from, const GenerateCommand& options) {
  const auto [first, last] = parse_seeds(options.seeds.value_or(""));
  if (!options.output) fail("--seeds writes a file for each seed, so it needs -o DIR.");
  const Path folder = path_from_utf8(*options.output);
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) fail("Cannot make the folder {}: {}.", *options.output, error.message());
  SavedEdits saved_edits;
  int status = done;
  for (std::uint64_t seed = first;; ++seed) {
    const std::string prefix = fmt::format("seed {}: ", seed);
    std::optional<Project> level;
    try {
      level = build(from, Seed(seed), parse_step(options.step), prefix, saved_edits);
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
  const Source from = resolve(options.recipe);
  const std::optional<int> step = parse_step(options.step);
  if (step && from.level.size() > 1)
    fail("--step is for one floor. `warren convert` with --floor gives one.");
  const Seed seed = options.seed ? Seed::parse(*options.seed) : settings_in(from.level)->seed;
  if (step && options.output && is_same_file(*options.output, options.recipe.source))
    fail("--step gives an unfinished level, without the edits made since. Write it to another file than {}.",
         *options.output);
  const auto is_unknown = [](const Floor& floor) {
    return !floor.layout->frozen && !can_generate(*floor.layout);
  };
  if (options.seeds || std::ranges::any_of(from.level.floors, is_unknown)) require_runnable(from.level);
  if (options.seeds) return generate_many(from, options);
  SavedEdits saved_edits;
  const Project level = build(from, seed, step, "", saved_edits);
  if (options.output && *options.output != "-") {
    save_project(level, path_from_utf8(*options.output));
  } else {
    print(format_project(level));
  }
  return done;
}

}  // namespace warren::cli
