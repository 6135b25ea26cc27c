#include <cerrno>
#include <charconv>
#include <cstdio>
#include <system_error>
#include <tuple>

#include "app/cli/commands.hpp"
#include "authoring/edit/reroll.hpp"
#include "authoring/flow/dot.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/floors/run.hpp"
#include "core/floors/settings.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/take_flow.hpp"
#include "core/generate/catalog.hpp"
#include "core/io/json.hpp"
#include "core/io/system.hpp"
#include "warren/file.hpp"

namespace warren::cli {
namespace {

bool names_a_file(const std::string& source) {
  for (const Generator* generator : generators()) {
    if (same_word(generator->name, source)) return false;
  }
  std::error_code ignored;
  return source.find_first_of("./\\") != std::string::npos ||
         std::filesystem::exists(path_from_utf8(source), ignored);
}

/// `source` is the project that was loaded, or the one level.
Project with_floor_options(Project source, const Recipe& recipe, const RecipeOptions& options) {
  const auto floors = static_cast<int>(positive("--floors", options.floors, limits::floors, source.size()));
  if (floors < source.size())
    fail("{} has {} floors, and --floors only adds some.", options.source, source.size());
  if (options.keep && source.size() > 1)
    fail("--keep is for one level. A project's floors keep their own pins.");
  if (floors > 1) set_settings(source, recipe);
  Project project = with_floors(std::move(source), floors);
  for (const std::string& ramp : options.ramps) {
    const auto equals = ramp.find('=');
    if (equals == std::string::npos)
      fail("--ramp takes KEY=FIRST..LAST, as in rooms=10..20, not {}.", in_quotes(ramp));
    set_ramp(project, ramp.substr(0, equals), ramp.substr(equals + 1));
  }
  project.stairs_meet = project.stairs_meet && !options.stairs_apart;
  project.down_at_exit = project.down_at_exit || options.down_at_exit;
  return project;
}

/// A level that is to be the first floor: it has its recipe and its pins, and is not generated yet.
Layout first_floor(const ResolvedRecipe& from) {
  Layout floor = with_generated(from.source, {from.recipe.keep, from.recipe});
  for (Room& room : floor.rooms) room.pinned = true;

  return floor;
}

}  // namespace

void complain(std::string_view message) noexcept {
  std::ignore = std::fprintf(stderr, "warren: %.*s\n", static_cast<int>(message.size()), message.data());
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    fail("Cannot write to standard output: {}.", std::generic_category().message(errno));
  }
}

Project load_floors(const std::string& file) {
  std::vector<std::string> warnings;
  Project project = load_project(path_from_utf8(file), &warnings);
  for (const std::string& warning : warnings) complain(fmt::format("warning: {}: {}", file, warning));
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

ResolvedRecipe resolve(const RecipeOptions& options) {
  ResolvedRecipe resolved;
  auto& [recipe, layout, kept, project] = resolved;
  if (names_a_file(options.source)) {
    if (Project loaded = load_floors(options.source); loaded.size() > 1) {
      layout.recipe = *project.emplace(std::move(loaded)).recipe;
    } else {
      layout = loaded[0];
    }
    if (!layout.recipe)
      fail("{} has no recipe. Name a generator, with --keep for this file's pins.", options.source);
    recipe = *layout.recipe;
    if (options.preset) {
      Recipe preset = make_recipe(recipe.generator, *options.preset);
      recipe.params = std::move(preset.params);
      recipe.templates = std::move(preset.templates);
      recipe.flow = std::move(preset.flow);
      if (!recipe.place.up) recipe.place.up = preset.place.up;
      recipe.unknown_params.clear();
    }
  } else {
    recipe = make_recipe(options.source, options.preset.value_or("default"));
  }
  for (const std::string& setting : options.settings) {
    const auto equals = setting.find('=');
    if (equals == std::string::npos)
      fail("--set takes KEY=VALUE, as in rooms=30, not {}.", in_quotes(setting));
    set_param(recipe, setting.substr(0, equals), setting.substr(equals + 1));
  }
  if (options.library) recipe.templates = load_library(path_from_utf8(*options.library));
  if (options.flow) {
    if (recipe.generator != flow_generator_name)
      fail("--flow is for the generator flow, not {}.", in_quotes(recipe.generator));
    std::vector<std::string> warnings;
    FlowFile file = load_flow(path_from_utf8(*options.flow), warnings);
    recipe.flow = std::move(file.flow);
    if (file.entrance && !recipe.place.up) recipe.place.up.emplace();
    for (const std::string& warning : warnings)
      complain(fmt::format("warning: {}: {}", *options.flow, warning));
  }
  if (options.keep) {
    kept = load(*options.keep);
    // The same rooms stand for the same nodes.
    if (options.flow == options.keep) take_flow(*kept);
    replace_keep(recipe, take_pins(*kept));
    if (recipe.keep.rooms.empty() && recipe.keep.no_build.empty())
      complain(fmt::format("warning: {} has no pinned rooms to keep.", *options.keep));
  }
  if (options.entrance && !project) recipe.place.up.emplace();
  if (project || options.floors || !options.ramps.empty())
    project = with_floor_options(project ? std::move(*project) : first_floor(resolved), recipe, options);
  if (project && project->size() == 1) project.reset();
  return resolved;
}

}  // namespace warren::cli
