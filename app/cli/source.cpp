// From a generator's name or a file, and options, to the level that is asked for.
#include <algorithm>

#include "app/cli/commands.hpp"
#include "core/analyze/brief.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/edit/proportions.hpp"
#include "core/edit/recipe_changes.hpp"
#include "core/edit/reroll.hpp"
#include "core/edit/stock.hpp"
#include "core/floors/ramps.hpp"
#include "core/floors/refresh.hpp"
#include "core/floors/remake.hpp"
#include "core/floors/settings.hpp"
#include "core/floors/stairs.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/take_flow.hpp"
#include "core/formats/csv/stock_csv.hpp"
#include "core/formats/dot/dot.hpp"
#include "core/formats/rooms/tiled_rooms.hpp"
#include "core/furnish/catalog.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/in_place.hpp"
#include "core/generate/pipeline.hpp"
#include "core/generate/presets.hpp"
#include "core/generate/restock.hpp"
#include "core/io/layout_file.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "core/stock/order.hpp"
#include "core/system/system.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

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

/// Warns if it is.
bool is_frozen_against(const Layout& floor, std::string_view option) {
  if (floor.frozen) complain(fmt::format("warning: The map is frozen, so it gets no {}.", option));
  return floor.frozen;
}

void give_entrance(Project& level) {
  if (has_entrance(level) || is_frozen_against(level[0], "entrance")) return;
  FloorPlace place = place_for(level, 0, true);
  change_floor(level, 0, [&](Layout& first) {
    if (first.rooms.empty() && first.recipe) {
      first.recipe->place = place;
    } else {
      first = with_flights(std::move(first), place);
    }
  });
}

/// The level is to be generated anew, around another layout's pins and its own.
void keep_pins_of(Project& level, Layout other, const RecipeOptions& options) {
  if (level.size() > 1) fail("--keep is for one level. A project's floors keep their own pins.");
  if (take_pins(other) == Pins{} && options.keep != options.source)
    complain(fmt::format("warning: {} has no pinned rooms to keep.", *options.keep));
  if (is_frozen_against(level[0], "other pins")) return;
  // The same rooms stand for the same nodes.
  if (options.flow == options.keep) take_flow(other);
  const Recipe settings = *level.recipe;
  change_floor(level, 0, [&](Layout& only) {
    const Pins others = take_pins(with_pins_restocked(other, settings));
    replace_pins(*only.recipe, joined_pins(others, with_pins_restocked(only, settings)));
    static_cast<Plan&>(only) = {};
  });
}

void apply_preset(Project& level, const std::string& name, bool to_a_file, int kept) {
  const Recipe& present = *level.recipe;
  const Recipe preset = make_recipe(present.generator, name);
  Recipe settings = to_a_file ? with_preset(present, preset) : preset;
  if (brings_a_flow(preset) && settings.flow != preset.flow)
    complain(
        "warning: The level keeps the flow that was drawn for it. For the preset's flow, name the generator "
        "flow in place of the file.");
  leave_space_to_grow(settings, kept);
  set_settings(level, std::move(settings));
  if (preset.place.up) give_entrance(level);
}

/// Names each map that cannot be used, and passes on what was left out of the others.
std::vector<Template> rooms_from_tiled(const std::string& path) {
  const std::vector<FoundRoom> found = read_rooms({path_from_utf8(path)});
  std::vector<Template> templates = usable_rooms(found);
  if (templates.empty() && found.size() == 1) fail_with(code::bad_file, "{}", refusal_text(found[0]));
  for (const std::string& remark : remarks_on(found)) complain("warning: " + remark);
  if (templates.empty())
    fail_with(code::bad_file, "None of the {} maps in {} can be used as a room.", found.size(), path);
  return templates;
}

void apply_files(Project& level, const RecipeOptions& options) {
  Recipe settings = *level.recipe;
  if (options.library && names_rooms(path_from_utf8(*options.library))) {
    settings.templates = rooms_from_tiled(*options.library);
  } else if (options.library) {
    std::vector<std::string> warnings;
    const std::vector<Template> templates = load_library(path_from_utf8(*options.library), &warnings);
    const Furnishing own = load_furnishing(path_from_utf8(*options.library));
    // A library of purposes alone says nothing of templates.
    if (!templates.empty() || own == Furnishing{}) settings.templates = templates;
    put_all(settings.furnishing, own);
    pass_on(*options.library, warnings);
  }
  if (options.flow) {
    if (!follows_a_flow(settings))
      fail("--flow is for the generator flow, not {}.", in_quotes(settings.generator));
    std::vector<std::string> warnings;
    FlowFile file = load_flow(path_from_utf8(*options.flow), warnings);
    settings.flow = std::move(file.flow);
    if (file.entrance) give_entrance(level);
    pass_on(*options.flow, warnings);
  }
  set_settings(level, std::move(settings));
}

void apply_stock(Project& level, const RecipeOptions& options) {
  for (const std::string& file : options.stock) {
    StockTable table = load_stock(path_from_utf8(file));
    table.name = name_for_table(level.recipe->furnishing, table);
    put_stock_table(level, std::move(table));
  }
  const auto sets_budget = [](const std::string& setting) {
    return same_word(trimmed(setting.substr(0, setting.find('='))), budget_key);
  };
  if (std::ranges::any_of(options.settings, sets_budget) || std::ranges::any_of(options.ramps, sets_budget))
    return;
  if (fit_budget_to_tables(level)) {
    complain(
        fmt::format("note: The budget is {}, to suit the table's costs. Choose another with --set budget=N.",
                    value_or(level.recipe->params, budget_key, 0)));
  }
}

void apply_floor_options(Project& level, const RecipeOptions& options) {
  const auto floors = static_cast<int>(positive("--floors", options.floors, limits::floors, level.size()));
  if (floors < level.size())
    fail("{} has {} floors, and --floors only adds some.", options.source, level.size());
  level = with_floors(std::move(level), floors);
  for (const std::string& ramp : options.ramps) {
    const auto equals = ramp.find('=');
    if (equals == std::string::npos)
      fail("--ramp takes KEY=FIRST..LAST, as in rooms=10..20, not {}.", in_quotes(ramp));
    set_ramp(level, ramp.substr(0, equals), ramp.substr(equals + 1));
  }
  level.stairs_meet = level.stairs_meet && !options.stairs_apart;
  level.down_at_exit = level.down_at_exit || options.down_at_exit;
}

}  // namespace

Source resolve(const RecipeOptions& options) {
  const bool from_file = names_a_file(options.source);
  Source source{from_file ? load_floors(options.source) : Project()};
  Project& level = source.level = from_file ? source.saved : Layout{.recipe = make_recipe(options.source)};
  if (!level.recipe && level.size() == 1 && !(options.settings.empty() && options.stock.empty()))
    level = with_sliders(std::move(level), 0);
  if (!level.recipe)
    fail("{} has no recipe. Change it with --set, or name a generator, with --keep for this file's pins.",
         options.source);
  const Layout other = options.keep ? load(*options.keep) : Layout{};
  const int kept =
      options.keep ? count_rooms(joined_pins(take_pins(other), level[0])) : kept_rooms(level, {});
  if (options.preset || !from_file) apply_preset(level, options.preset.value_or("default"), from_file, kept);
  if (!from_file && !options.preset && !other.recipe) {
    Recipe settings = *level.recipe;
    take_sizes(take_pins(other), settings);
    set_settings(level, std::move(settings));
  }
  for (const std::string& setting : options.settings) {
    const auto equals = setting.find('=');
    if (equals == std::string::npos)
      fail("--set takes KEY=VALUE, as in rooms=30, not {}.", in_quotes(setting));
    set_setting(level, setting.substr(0, equals), setting.substr(equals + 1));
  }
  if (!options.brief.empty()) set_setting(level, brief_key, brief_text(parse_brief(joined(options.brief))));
  apply_files(level, options);
  if (!options.stock.empty()) apply_stock(level, options);
  if (options.keep) keep_pins_of(level, other, options);
  if (options.entrance) give_entrance(level);
  apply_floor_options(level, options);
  return source;
}

}  // namespace warren::cli
