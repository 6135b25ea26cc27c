// A project's file, and the choice among the formats that open as one.
#include <algorithm>
#include <array>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/floors/ramps.hpp"
#include "core/floors/reach.hpp"
#include "core/floors/settings.hpp"
#include "core/floors/stairs.hpp"
#include "core/floors/tilesets.hpp"
#include "core/io/header.hpp"
#include "core/io/items.hpp"
#include "core/io/one_page.hpp"
#include "core/io/own_words.hpp"
#include "core/model/things.hpp"
#include "core/params/values.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren {
namespace {

/// These are at the top of a layout file too.
constexpr std::array<std::pair<const char*, std::string Project::*>, 2> front_matter{
    {{"title", &Project::title}, {"introduction", &Project::introduction}}};

/// `shared` is the project's recipe, or null.
Floor read_floor(Json json, std::vector<std::string>& own_names, Twins twins, const Recipe* shared) {
  JsonObject object(json);
  Floor floor{object.required("id").string()};
  if (floor.id.empty()) json.refuse("a floor needs an id that is not empty.");
  for (const Json key : items_of(object.optional("own"))) own_names.push_back(canonical_key(key.string()));
  // A floor may be a layout file that was pasted in whole.
  if (object.optional("format")) {
    if (const std::string fault = too_new(json, layout_format); !fault.empty())
      json.refuse("it " + fault + '.');
    object.required("version");
  }
  const auto shares = [&](const char* field) {
    const auto flag = object.optional(field);
    return flag && flag->flag() && shared != nullptr;
  };
  Recipe parts;
  if (shares("shares_stock")) parts.furnishing.stock = shared->furnishing.stock;
  if (shares("shares_templates")) parts.templates = shared->templates;
  Layout layout = read_layout(object, twins, floor_mark(floor.id), &parts);
  if (layout.tileset) layout.tileset->floors_own = true;
  floor.layout = std::make_shared<const Layout>(std::move(layout));
  return floor;
}

/// Those of a parameter that this Warren does not know are carried as they are.
void read_ramps(Json list, Project& project) {
  if (!is_known(*project.recipe)) return project.unknown.push_back({"ramps", list.dump()});
  for (const Json ramp : list.members()) {
    JsonObject ends(ramp);
    const std::string first = setting_text(ends.required("first"));
    const std::string last = setting_text(ends.required("last"));
    at_path(ramp, [&] { set_ramp(project, ramp.key(), first, last); });
  }
}

/// The project's list outranks those of its floors. A name that no floor has goes to the first.
void read_used_up(std::optional<Json> list, Project& project) {
  const Things names = read_names(list);
  const Things had = used_up_in(project);
  for (int floor = 0; list && names != had && floor < project.size(); ++floor) {
    change_floor(project, floor, [&](Layout& layout) {
      std::erase_if(layout.used_up, [&](const std::string& name) { return !has_item(names, name); });
      for (const std::string& name : names) {
        if (floor == 0 && !has_item(had, name)) set_listed(layout.used_up, name);
      }
    });
  }
  complete_used_up(project);
}

/// A field of one of these names that is no text is the designer's own.
void read_front_matter(Json root, JsonObject& object, Project& project) {
  for (const auto& [name, member] : front_matter) {
    if (const auto field = root.find(name); field && field->type() == JsonType::string)
      project.*member = object.required(name).string();
  }
}

Fields front_matter_of(const Project& project) {
  Fields fields;
  for (const auto& [name, member] : front_matter) {
    if (!(project.*member).empty()) fields.push_back({name, json_string(project.*member)});
  }
  return fields;
}

Project read_project(Json root, Twins twins) {
  JsonObject object = read_header(root, project_format);
  const Json list = object.required("floors");
  const std::vector<Json> items = list.items();
  if (items.empty() || std::ssize(items) > limits::floors)
    list.refuse(fmt::format("a project has 1 to {} floors, not {}.", limits::floors, items.size()));
  Project project;
  project.floors.clear();
  read_front_matter(root, object, project);
  std::optional<Recipe> recipe;
  if (const auto json = items.size() > 1 ? object.optional("recipe") : root.find("recipe"))
    recipe = read_recipe(*json);
  std::vector<std::vector<std::string>> own_names;
  for (const Json item : items) {
    Floor floor = read_floor(item, own_names.emplace_back(), twins, recipe ? &*recipe : nullptr);
    if (floor_index(project, floor.id) >= 0)
      item.refuse(fmt::format("two floors have the id {}.", in_quotes(floor.id)));
    project.floors.push_back(std::move(floor));
  }
  complete_kinds(project);
  read_used_up(object.optional("used_up"), project);
  settle_one_way_stairs(project);
  share_tileset(project, read_tileset(object.optional("tileset")));
  if (project.size() == 1) {
    project.unknown = object.rest();
    return as_one_floor(project, detached(project[0]));
  }

  set_settings(project, recipe ? *recipe : project[0].recipe.value_or(make_recipe("digger")));
  const std::shared_ptr<const Recipe> as_written = project.recipe;
  if (const auto ramps = object.optional("ramps")) read_ramps(*ramps, project);
  if (as_written->params.size() == project.recipe->params.size()) project.recipe = as_written;
  if (const auto meet = object.optional("stairs_meet")) project.stairs_meet = meet->flag();
  if (const auto at_exit = object.optional("down_at_exit")) project.down_at_exit = at_exit->flag();
  append_all(project.unknown, object.rest());
  for (int floor = 0; floor < project.size(); ++floor) {
    restore_overrides(project, floor, own_names[floor]);
    // Floors that were put together by hand keep their own settings.
    if (!recipe && project[floor].recipe) override_settings(project, floor, *project[floor].recipe);
  }
  return project;
}

std::string floor_json(const Floor& floor, const Recipe* shared) {
  Members members{json_member("id", json_string(floor.id))};
  if (const auto own = overridden(floor.overrides); !own.empty()) add_member(members, "own", names_json(own));
  std::optional<Recipe> shortened = shared != nullptr ? floor.layout->recipe : std::nullopt;
  if (shortened && !shortened->furnishing.stock.empty() &&
      shortened->furnishing.stock == shared->furnishing.stock) {
    shortened->furnishing.stock.clear();
    add_member(members, "shares_stock", "true");
  }
  const auto is_painted = [](const Template& each) { return each.painting != nullptr; };
  if (shortened && std::ranges::any_of(shortened->templates, is_painted) &&
      shortened->templates == shared->templates) {
    shortened->templates.clear();
    add_member(members, "shares_templates", "true");
  }
  add_layout(members, *floor.layout, has_own_tileset(*floor.layout), shortened ? &*shortened : nullptr);
  return json_block("{}", members);
}

std::string ramp_json(const Ramp& ramp) {
  return json_member(
      ramp.key, JsonLine().raw("first", json_value(ramp.first)).raw("last", json_value(ramp.last)).str());
}

}  // namespace

Opened parse_any_project(std::string_view text, std::vector<std::string>* warnings, Twins twins) try {
  JsonTree tree(text);
  std::vector<std::string> unheard;
  std::vector<std::string>& told = warnings != nullptr ? *warnings : unheard;
  if (is_one_page_dungeon(tree.root())) return {import_one_page_dungeon(tree.root(), told), true};
  if (tree.had_comments()) told.emplace_back("The file has comments, which a save drops.");
  upgrade(tree);
  Opened opened;
  if (file_format_of(tree.root()) == &project_format) {
    opened.project = read_project(tree.root(), twins);
  } else {
    JsonObject object = read_header(tree.root(), layout_format);
    read_front_matter(tree.root(), object, opened.project);
    opened.project = as_one_floor(opened.project, read_layout(object, twins));
  }
  keep_rewritten_stock(opened.project);
  append_all(told, tree.remarks());
  return opened;
} catch (const Error& error) {
  throw prefixed("", error, code::bad_file);
}

Project parse_project(std::string_view text, std::vector<std::string>* warnings) {
  return parse_any_project(text, warnings).project;
}

Layout parse_layout(std::string_view text, std::vector<std::string>* warnings) {
  const Project project = parse_project(text, warnings);
  if (project.size() > 1)
    fail("This is a project of {} floors, and one layout is needed here.", project.size());
  // A layout has no title of its own, and carries its file's so that a save keeps it.
  Layout only = project[0];
  append_all(only.unknown, front_matter_of(project));
  return only;
}

std::string format_project(const Project& project) {
  Members members = header_members(project.size() == 1 ? layout_format : project_format);
  add_fields(members, front_matter_of(project));
  if (project.size() == 1) {
    add_layout(members, project[0]);
    return file_text(members);
  }
  if (project.recipe) add_member(members, "recipe", recipe_json(*project.recipe));
  if (!project.ramps.empty())
    add_member(members, "ramps", json_block("{}", transformed(project.ramps, ramp_json)));
  if (!project.stairs_meet) add_member(members, "stairs_meet", "false");
  if (project.down_at_exit) add_member(members, "down_at_exit", "true");
  if (const auto tileset = shared_tileset(project)) add_member(members, "tileset", tileset_json(*tileset));
  add_names(members, "used_up", used_up_in(project));
  const auto json_of = [&](const Floor& floor) { return floor_json(floor, project.recipe.get()); };
  add_member(members, "floors", json_block("[]", transformed(project.floors, json_of)));
  add_fields(members, project.unknown);
  return file_text(members);
}

}  // namespace warren
