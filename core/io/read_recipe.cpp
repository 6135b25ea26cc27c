// Reads a recipe: its seed, its parameters, the rooms that it keeps, and its place among floors.
#include <algorithm>
#include <set>
#include <utility>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "core/io/items.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "warren/generate.hpp"

namespace warren {
namespace {

/// Tables may be nested objects or dotted keys. Values are checked for their type here, and for their
/// limits only when the recipe is used, so that the saved result always opens.
void read_params(Json json, const std::string& prefix, const std::vector<Param>& declared, Recipe& recipe) {
  for (const Json member : json.members()) {
    const std::string key = canonical_key(prefix + std::string(member.key()));
    const Param* param = find_param(declared, key);
    const Param* table = find_param(declared, key.substr(0, key.find('.')));
    const bool above_cells =
        table != nullptr && table->type == ParamType::table && std::ranges::count(key, '.') < 2;
    if (above_cells && param != nullptr && param->short_form != nullptr &&
        member.type() == JsonType::string) {
      at_path(member, [&] { assign(declared, recipe.params, key, member.text()); });
    } else if (above_cells) {
      if (member.type() != JsonType::null) read_params(member, key + '.', declared, recipe);
      // A row exists only through its cells, so an empty row gets its first one.
      if (param == nullptr)
        recipe.params.try_emplace(key + '.' + table->columns[0].key, table->columns[0].initial);
    } else if (param == nullptr) {
      recipe.unknown_params.push_back({key, member.dump()});
    } else if (member.type() != JsonType::null) {
      const std::string text = setting_text(member);
      const Value value = at_path(member, [&] { return parse_value(*param, key, text); });
      if (!recipe.params.try_emplace(key, value).second) member.refuse("this parameter is given twice.");
    }
  }
}

/// A parameter that the file leaves out gets its default. A table does so as a whole, with its default rows.
void add_defaults(std::optional<Json> written, const Generator& generator, Params& params) {
  const std::set<std::string, std::less<>> given = given_params(written);
  for (const auto& [key, value] : make_recipe(generator.name).params) {
    if (!given.contains(split_key(key).table)) params.emplace(key, value);
  }
  complete(generator.params, params);
}

FloorPlace read_place(Json json) {
  JsonObject object(json);
  FloorPlace place;
  if (const auto up = object.optional("up")) place.up = read_stairs_end(*up);
  if (const auto down = object.optional("down")) place.down = read_stairs_end(*down);
  if (const auto at_exit = object.optional("down_at_exit")) place.down_at_exit = at_exit->flag();
  if (const auto apart = object.optional("down_from_up")) place.down_from_up = read_xy(*apart);
  if (const auto origin = object.optional("origin")) place.origin = read_xy(*origin);
  if (const auto mark = object.optional("mark")) place.mark = mark->string();
  object.drop_rest();
  return place;
}

std::vector<PinAccess> read_reach(Json list, const Plan& kept) {
  std::vector<PinAccess> reach;
  for (const Json item : list.items()) {
    JsonObject object(item);
    PinAccess& access = reach.emplace_back(PinAccess{read_id(object.required("room"))});
    if (index_of(kept.rooms, access.room) < 0)
      item.refuse(fmt::format("there is no kept room {}.", access.room));
    if (const auto entrance = object.optional("entrance")) access.entrance = entrance->flag();
    if (const auto hidden = object.optional("hidden")) access.hidden = hidden->flag();
    if (const auto spots = object.optional("spots")) access.spots = read_points(*spots);
    object.drop_rest();
  }
  std::ranges::stable_sort(reach, {}, &PinAccess::room);
  return reach;
}

Patch read_patch(Json json) {
  JsonObject object(json);
  Patch patch{read_rect(object.required("area")), object.required("rooms").whole(0, limits::digger_rooms)};
  if (const auto variation = object.optional("variation")) patch.variation = variation->whole(0, limits::id);
  object.drop_rest();
  return patch;
}

Pins read_keep(Json json, Twins twins, std::string_view mark) {
  JsonObject object(json);
  Pins keep{read_plan(object, object.optional("rooms"), twins, mark, true)};
  keep.brought = read_things(object.optional("brought"));
  if (const auto patch = object.optional("patch")) keep.patch = read_patch(*patch);
  if (const auto reach = object.optional("reach")) keep.reach = read_reach(*reach, keep);
  keep.unknown = object.rest();
  return keep;
}

}  // namespace

Seed read_seed(Json json) {
  std::string text = json.string();
  if (json.type() == JsonType::number && text.ends_with(".0")) text.resize(text.size() - 2);
  return at_path(json, [&] { return Seed::parse(text); });
}

std::set<std::string, std::less<>> given_params(std::optional<Json> params) {
  std::set<std::string, std::less<>> keys;
  for (const Json member : params ? params->members() : std::vector<Json>()) {
    if (member.type() != JsonType::null) keys.emplace(split_key(trimmed(member.key())).table);
  }
  return keys;
}

std::string setting_text(Json json) {
  if (json.type() == JsonType::object) json.expected("a single value");
  if (json.type() != JsonType::array) return std::string(json.text());
  const std::vector<Json> ends = json.items();
  if (ends.size() != 2) json.expected("a range of two numbers");
  return fmt::format("{}..{}", ends[0].text(), ends[1].text());
}

Recipe read_recipe(Json json, Twins twins, std::string_view mark) {
  JsonObject object(json);
  Recipe recipe{std::string(trimmed(object.required("generator").string())), Seed()};
  if (const auto revision = object.optional("revision")) recipe.revision = read_id(*revision);
  if (const auto seed = object.optional("seed")) recipe.seed = read_seed(*seed);
  if (const auto number = object.optional("brief_try")) recipe.brief_try = number->whole(0, limits::id);
  const auto params = object.optional("params");
  if (const Generator* generator = find_generator(recipe.generator)) {
    recipe.generator = generator->name;
    if (params) read_params(*params, "", generator->params, recipe);
    add_defaults(params, *generator, recipe.params);
  } else if (params) {
    read_params(*params, "", {}, recipe);
  }
  if (const auto keep = object.optional("keep")) recipe.keep = read_keep(*keep, twins, mark);
  if (const auto templates = object.optional("templates")) recipe.templates = read_templates(*templates);
  recipe.furnishing = read_furnishing(object.optional("furnishing"));
  if (const auto place = object.optional("stock_place")) recipe.stock_place = read_stock_place(*place);
  if (const auto depth = object.optional("depth")) recipe.depth = Chance{depth->whole(0, Chance::certain)};
  if (const auto flow = object.optional("flow")) recipe.flow = read_flow(*flow);
  if (const auto place = object.optional("floor_place")) recipe.place = read_place(*place);
  if (recipe.place.mark.empty()) recipe.place.mark = mark;
  recipe.unknown = object.rest();
  return recipe;
}

}  // namespace warren
