#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <exception>
#include <filesystem>
#include <new>

#include "app/cli/commands.hpp"
#include "app/window/window.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/document/host.hpp"
#include "core/formats/options.hpp"
#include "core/sheets/sheet.hpp"

namespace warren::cli {
namespace {

/// An option that takes one value, which the help calls `placeholder`. An option for a list may be repeated.
template <class T>
CLI::Option* add_value(CLI::App& command, const char* name, const char* placeholder, T& value,
                       const char* help) {
  return command.add_option(name, value, help)->type_name(placeholder)->allow_extra_args(false);
}

void add_recipe_options(CLI::App& command, RecipeOptions& options) {
  const char* const source_help = "A generator's name, or a layout or project file whose recipe to use";
  command.add_option("RECIPE", options.source, source_help)->required();
  add_value(command, "--preset", "NAME", options.preset, "Start from a preset; `warren describe` lists them");
  add_value(command, "--set", "KEY=VALUE", options.settings,
            "Set a parameter, as in rooms=30 or room_width=3..8");
  add_value(command, "--library", "PATH", options.library,
            "Use the templates of a library, a Tiled map or a folder of maps, in place of the recipe's");
  add_value(command, "--stock", "FILE", options.stock,
            "Stock the rooms from this CSV table, within the parameter budget; may be given again");
  add_value(command, "--flow", "FILE", options.flow,
            "For the generator flow: Graphviz DOT, or a layout whose structure is taken");
  add_value(command, "--keep", "FILE", options.keep,
            "Grow around another layout's pinned rooms and no-build areas too");
  add_value(command, "--floors", "N", options.floors, "Make a project of so many floors, joined by stairs");
  add_value(command, "--ramp", "KEY=FIRST..LAST", options.ramps,
            "Let a parameter go from the first floor to the last, as in rooms=10..20");
  command.add_flag("--entrance", options.entrance, "Give the first floor stairs from outside");
  command.add_flag("--stairs-apart", options.stairs_apart, "Do not move floors so that their stairs meet");
  command.add_flag("--down-at-exit", options.down_at_exit,
                   "Put the way down in the exit, even if that lies before the boss");
}

CLI::App* add_generate(CLI::App& app, GenerateCommand& options) {
  CLI::App* command = app.add_subcommand("generate", "Generate a layout and write it as JSON");
  add_recipe_options(*command, options.recipe);
  auto* seed =
      add_value(*command, "--seed", "S", options.seed, "A number or a word (default: the file's, else 1)");
  add_value(*command, "--seeds", "A..B", options.seeds, "Write DIR/SEED.json for each seed; needs -o DIR")
      ->excludes(seed);
  add_value(*command, "--where", "CONDITION", options.recipe.brief,
            "A brief, saved in the recipe, that every seed meets, as in loops>=2");
  add_value(*command, "--step", "N", options.step, "Stop after this step of the generation");
  add_value(*command, "-o,--output", "FILE", options.output, "Where to write (default: standard output)");
  return command;
}

CLI::App* add_convert(CLI::App& app, ConvertOptions& options) {
  CLI::App* command = app.add_subcommand("convert", "Export a layout, or import a One Page Dungeon");
  command->add_option("IN", options.input, "A layout or project file, or the JSON of a One Page Dungeon")
      ->required();
  command->add_option("OUT", options.output, "The file to write, or - for standard output")->required();
  add_value(*command, "--to", "FORMAT", options.to, "The format, if OUT's extension is not to say it");
  add_value(*command, "--floor", "N", options.floor, "Export only this floor of a project, from 1");
  for (const ExportOption& option : export_options()) {
    const std::string help = fmt::format("{} ({})", option.help, option.format_names());
    const auto take = [&](const std::string& text) { options.given[option.key] = text; };
    if (option.type == ParamType::toggle) {
      command->add_flag_callback("--" + option.key, [take] { take("on"); }, help);
      if (option.text(default_options()) == "on")
        command->add_flag_callback(
            "--no-" + option.key, [take] { take("off"); },
            fmt::format("Turn off --{}, which is the default", option.key));
    } else {
      const bool is_text = std::holds_alternative<std::string ExportOptions::*>(option.member);
      const std::string placeholder = !option.choices.empty() ? joined(option.choices, "|")
                                      : is_text               ? "TEXT"
                                                              : "N";
      command->add_option_function<std::string>("--" + option.key, take, help)
          ->type_name(placeholder)
          ->default_str(option.text(default_options()));
    }
  }
  std::string footer = "Formats:";
  for (const FormatInfo& format : formats()) footer += fmt::format("\n  {:<7}{}", format.name, format.label);
  return command->footer(footer);
}

CLI::App* add_sheet(CLI::App& app, SheetOptions& options) {
  CLI::App* command = app.add_subcommand("sheet", "Write a sheet of numbered tiles to paint over");
  command->add_option("ORDER", options.order, "How it has its walls")->required();
  command->add_option("OUT", options.output, "The PNG to write")->required();
  add_value(*command, "--tile-size", "N", options.tile_size, "Pixels a tile (default: 16)");
  std::string footer = "Orders:";
  for (const SheetOrder& order : sheet_orders())
    footer += fmt::format("\n  {:<14}{}", order.name, order.label);
  return command->footer(
      footer +
      "\n  warren        Warren's own art, at 16 pixels; also warren-crypt, warren-grove and warren-keep");
}

CLI::App* add_exploring(CLI::App& app, const char* name, const char* help, ExploreOptions& options,
                        bool& json) {
  CLI::App* command = app.add_subcommand(name, help);
  add_recipe_options(*command, options.recipe);
  add_value(*command, "--seeds", "A..B", options.seeds, "The seeds to try, both ends included")->required();
  add_value(*command, "--threads", "N", options.threads,
            "By default one for each core; results are the same");
  add_value(*command, "--floor", "N", options.floor, "Measure only this floor of a project, from 1");
  auto* as_json = command->add_flag("--json", json, "Write JSON");
  command->add_flag("--csv", options.csv, "Write a row of metrics for each seed")->excludes(as_json);
  return command;
}

/// Gives `deck odds` and `deck design`.
std::pair<CLI::App*, CLI::App*> add_deck(CLI::App& app, DeckOptions& options, bool& json) {
  CLI::App* deck =
      app.add_subcommand("deck", "Work out a deck's odds, or design a deck")->require_subcommand(1);
  CLI::App* odds = deck->add_subcommand("odds", "The exact odds of each size of dungeon");
  add_value(*odds, "--cards", "A,B,C,D", options.cards,
            "A pile: its cards with 1, 2, 3 and 4 doors. Repeat it for each pile, the top one first")
      ->required();
  CLI::App* design = deck->add_subcommand("design", "Decks that always close, for a wanted size of dungeon");
  add_value(*design, "--size", "M", options.size, "Cards in the deck")->required();
  add_value(*design, "--target", "T", options.target, "Cards to be drawn")->required();
  add_value(*design, "--tolerance", "K", options.tolerance,
            "How far from the target is still a hit (default: 3)");
  add_value(*design, "--piles", "N", options.piles, "Piles, each shuffled by itself (default: 3)");
  add_value(*design, "--min-branching", "N", options.min_branching,
            "Three- and four-door cards sure to be drawn (default: a fifth of the target)");
  add_value(*design, "--top-dead-ends", "N", options.top_dead_ends,
            "Dead ends in the top pile, at least (default: 0)");
  design->add_flag("--on-table", options.on_table,
                   "Aim at the size on the table, where doors meet and are sealed");
  add_value(*design, "--set", "KEY=VALUE", options.settings,
            "Describe the table, as in table_width=8 or turning=best_fit");
  for (CLI::App* command : {odds, design}) {
    add_value(*command, "--start-doors", "N", options.start_doors,
              "Open doors on the start card (default: 3)");
    command->add_flag("--json", json, "Write JSON");
  }
  return {odds, design};
}

/// `warren genrate walk` is a mistyped command, not a file and a stray word.
void refuse_mistyped_command(const CLI::App& app, const std::string& word) {
  std::error_code ignored;
  if (word.find_first_of("./\\") != std::string::npos ||
      std::filesystem::exists(path_from_utf8(word), ignored))
    return;
  std::vector<std::string> commands;
  for (const CLI::App* command : app.get_subcommands({})) commands.push_back(command->get_name());
  if (std::ranges::count(commands, word) > 0 || word.starts_with('-')) return;
  fail("{} is neither a command nor a file. {}", in_quotes(word), suggestion(word, commands));
}

/// Parses the command line and does what it says. Gives the exit status, or throws.
int run(const std::vector<std::string>& arguments) {
  CLI::App app("Warren: an editor for procedural dungeon layouts.\nWith no subcommand, it opens the window.",
               "warren");
  // On Windows CLI11 would take a path that begins with a slash for an option.
  app.allow_windows_style_options(false);
  app.set_version_flag("--version", "warren " WARREN_VERSION);
  app.require_subcommand(0, 1);
  app.footer(
      "Exit status: 0 done; 1 check found an error, or search nothing; 2 bad usage, bad input or failure.");
  std::vector<std::string> opened;
  app.add_option("FILE", opened,
                 "A layout or project to open in the window, or anything that can be dropped on it");

  GenerateCommand generate_options;
  const CLI::App* generate = add_generate(app, generate_options);

  bool json = false;
  std::optional<std::string> generator;
  CLI::App* describe = app.add_subcommand("describe", "List the generators, or one's parameters and presets");
  describe->add_option("GENERATOR", generator, "A generator's name");
  describe->add_flag("--json", json, "Write JSON");

  std::string checked;
  CLI::App* check = app.add_subcommand("check", "Measure a layout and list its problems");
  check->add_option("FILE", checked, "A layout or project file")->required();
  check->add_flag("--json", json, "Write JSON");

  ConvertOptions convert_options;
  const CLI::App* convert = add_convert(app, convert_options);
  SheetOptions sheet_options;
  const CLI::App* sheet = add_sheet(app, sheet_options);

  ExploreOptions explore;
  const CLI::App* survey =
      add_exploring(app, "survey", "Measure what a recipe makes across seeds", explore, json);
  CLI::App* search =
      add_exploring(app, "search", "Find the seeds that fit a brief, lowest first", explore, json);
  add_value(*search, "--where", "CONDITION", explore.conditions,
            "A condition, as in 'loops>=2' or rooms=12..15; all must hold")
      ->required();
  add_value(*search, "--limit", "N", explore.limit, "Stop after this many");

  DeckOptions deck_options;
  const auto [odds, design] = add_deck(app, deck_options, json);

  if (arguments.size() > 1) refuse_mistyped_command(app, arguments[1]);
  try {
    // CLI11 takes them last first.
    app.parse(std::vector(arguments.rbegin(), arguments.rend() - (arguments.empty() ? 0 : 1)));
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    const auto commands = app.get_subcommands();
    fail("{}. See: warren {}--help", error.what(), commands.empty() ? "" : commands[0]->get_name() + " ");
  }
  if (!opened.empty() && !app.get_subcommands().empty())
    fail("{} was not expected before the command.", in_quotes(opened[0]));
  if (generate->parsed()) return run_generate(generate_options);
  if (describe->parsed()) return run_describe(generator, json);
  if (check->parsed()) return run_check(checked, json);
  if (convert->parsed()) return run_convert(convert_options);
  if (sheet->parsed()) return run_sheet(sheet_options);
  if (survey->parsed()) return run_survey(explore, json);
  if (search->parsed()) return run_search(explore, json);
  if (odds->parsed()) return run_deck_odds(deck_options, json);
  if (design->parsed()) return run_deck_design(deck_options, json);
  run_window(opened);
  return done;
}

}  // namespace
}  // namespace warren::cli

int main(int argc, char** argv) {
  using namespace warren::cli;
  warren::prepare_process();
  try {
    return run(warren::arguments(argc, argv));
  } catch (const std::bad_alloc&) {
    complain("There is not enough memory.");
  } catch (const std::exception& error) {
    complain(error.what());
    warren::alert_if_unseen(error.what());
  }
  return failed;
}
