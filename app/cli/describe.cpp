#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "core/io/json.hpp"
#include "core/params/values.hpp"

namespace warren::cli {
namespace {

std::string param_json(const Param& param) {
  JsonLine line;
  line.string("key", param.key).string("label", param.label).string("type", name_of(param.type));
  if (!param.group.empty()) line.string("group", param.group);
  std::vector<std::string> items;
  if (param.type == ParamType::table) {
    for (const Param& column : param.columns) items.push_back(param_json(column));
    return line.string("help", param.help).raw("columns", json_block("[]", items)).str();
  }
  if (param.type == ParamType::integer || param.type == ParamType::range) {
    line.number("min", param.limits.min).number("max", param.limits.max);
  }
  if (param.type == ParamType::chance) line.number("min", 0).number("max", 1);
  for (const std::string& choice : param.choices) items.push_back(json_string(choice));
  if (!items.empty()) line.raw("choices", json_array(items));
  return line.raw("default", json_value(param.initial)).string("help", param.help).str();
}

std::string generator_json(const Generator& generator) {
  std::vector<std::string> params;
  params.reserve(generator.params.size());
  for (const Param& param : generator.params) params.push_back(param_json(param));
  std::vector<std::string> presets;
  for (const Preset& preset : generator.presets) {
    JsonLine values;
    for (const auto& [key, value] : make_recipe(generator.name, preset.name).params)
      values.raw(key, json_value(value));
    presets.push_back(
        JsonLine().string("name", preset.name).string("help", preset.help).raw("params", values.str()).str());
  }
  return json_block(
      "{}",
      {json_member("name", json_string(generator.name)), json_member("label", json_string(generator.label)),
       json_member("help", json_string(generator.help)), json_member("params", json_block("[]", params)),
       json_member("presets", json_block("[]", presets))});
}

std::string param_text(const Param& param, const std::string& prefix) {
  if (param.type != ParamType::table) {
    return fmt::format("  {}{} = {}  ({})\n      {}\n", prefix, param.key, value_text(param.initial),
                       allowed_values(param), param.help);
  }
  std::string text = fmt::format("  {}  (a table; {}=none empties it)\n      {}\n      By default: {}\n",
                                 param.key, param.key, param.help,
                                 param.short_form != nullptr   ? value_text(param.initial)
                                 : param.initial_cells.empty() ? "empty"
                                                               : joined(param.initial_cells));
  for (const Param& column : param.columns) text += param_text(column, param.key + ".NAME.");
  return text;
}

std::string generator_text(const Generator& generator) {
  std::string text = fmt::format("{}: {}\n\nPresets:\n", generator.name, generator.help);
  for (const Preset& preset : generator.presets)
    text += fmt::format("  {:<12} {}\n", preset.name, preset.help);
  text += "\nParameters, with their defaults:\n";
  for (const Param& param : generator.params) text += param_text(param, "");
  return text;
}

}  // namespace

int run_describe(const std::optional<std::string>& generator, bool json) {
  if (generator) {
    const Generator& chosen = generator_named(*generator);
    print(json ? generator_json(chosen) + '\n' : generator_text(chosen));
    return done;
  }
  std::vector<std::string> entries;
  for (const Generator* each : generators()) {
    std::vector<std::string> presets;
    presets.reserve(each->presets.size());
    for (const Preset& preset : each->presets) presets.push_back(preset.name);
    entries.push_back(
        json ? generator_json(*each)
             : fmt::format("{:<10} {}\n{:<10} Presets: {}\n", each->name, each->help, "", joined(presets)));
  }
  print(json ? json_block("{}", {json_member("generators", json_block("[]", entries))}) + '\n'
             : joined(entries, "") + "\nFor a generator's parameters: warren describe GENERATOR\n");
  return done;
}

}  // namespace warren::cli
