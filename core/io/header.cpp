#include "core/io/header.hpp"

#include <algorithm>
#include <initializer_list>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/io/format.hpp"

namespace warren {
namespace {

void set_aside(Fields& fields, std::initializer_list<std::string_view> names) {
  for (Field& field : fields) {
    if (std::ranges::count(names, field.name) > 0) field.name.insert(0, "own_");
  }
}

void set_aside(std::vector<Marker>& markers) {
  for (Marker& marker : markers) set_aside(marker.details.unknown, {"visible", "offset"});
}

void set_aside(Plan& plan) {
  for (Room& room : plan.rooms)
    set_aside(room.details.unknown, {"number", "spots", "node", "node_place", "shape", "keeps_contents"});
  for (Door& door : plan.doors) {
    set_aside(door.details.unknown, {"one_way", "to"});
    if (door.kind == DoorKind::exit) set_aside(door.details.unknown, {"flight"});
  }
  set_aside(plan.markers);
}

}  // namespace

std::string too_new(JsonObject& file, std::string_view format) {
  const bool project = format == project_format_name;
  const int version = file.required("version").whole(1, limits::id);
  const int newest = project ? project_version : format_version;
  if (version > newest)
    return fmt::format("has format version {}, and this Warren reads up to {}", version, newest);
  const auto list = version > 1 || project ? file.optional("requires") : std::nullopt;
  for (const Json item : list ? list->items() : std::vector<Json>()) {
    if (std::ranges::count(feature::all, item.string()) == 0)
      return fmt::format("requires {}, which this Warren does not know", in_quotes(item.string()));
  }
  return "";
}

Header read_header(Json root, std::string_view format, std::string_view what) {
  if (root.type() != JsonType::object) fail("This is not a Warren {}: it is not a JSON object.", what);
  JsonObject object(root);
  const auto named = object.optional("format");
  if (!named || lowercase(trimmed(named->text())) != format)
    fail(R"(This is not a Warren {}: it lacks "format": "{}".)", what, format);
  if (const std::string fault = too_new(object, format); !fault.empty())
    fail("This {} {}. Use a newer Warren.", what, fault);
  return {object, JsonObject(root).required("version").whole(1, format_version)};
}

std::vector<std::string_view> features_of(const std::vector<Template>& templates) {
  if (std::ranges::all_of(templates, [](const Template& each) { return each.room == Details{}; })) return {};
  return {feature::template_details};
}

std::vector<std::string_view> features_of(const Layout& layout) {
  const Recipe none;
  const Recipe& recipe = layout.recipe ? *layout.recipe : none;
  const auto any_door = [&](auto test) {
    return std::ranges::any_of(layout.doors, test) || std::ranges::any_of(recipe.keep.doors, test);
  };
  std::vector<std::string_view> features = features_of(recipe.templates);
  if (!recipe.keep.reach.empty()) features.push_back(feature::pin_growth);
  if (recipe.flow != Flow{}) features.push_back(feature::flow);
  if (any_door(&Door::one_way)) features.push_back(feature::one_way);
  if (any_door([](const Door& door) { return door.to.door != 0; }))
    features.push_back(feature::linked_stairs);
  if (recipe.place != FloorPlace{} || layout.origin != Point{} ||
      any_door([](const Door& door) { return door.flight != Flight::none; }))
    features.push_back(feature::floor_place);
  return features;
}

std::vector<std::string> header_members(std::string_view format,
                                        const std::vector<std::string_view>& features) {
  std::vector<std::string> members{json_member("format", json_string(format)),
                                   json_member("version", features.empty() ? "1" : "2")};
  std::vector<std::string> names(features.size());
  std::ranges::transform(features, names.begin(), json_string);
  if (!names.empty()) members.push_back(json_member("requires", json_array(names)));
  return members;
}

std::vector<Template> for_version_2(std::vector<Template> templates) {
  for (Template& each : templates) {
    set_aside(each.unknown, {"room", "shape"});
    set_aside(each.markers);
  }
  return templates;
}

Recipe for_version_2(Recipe recipe) {
  set_aside(recipe.unknown, {"flow", "floor_place"});
  set_aside(recipe.keep.unknown, {"reach"});
  set_aside(recipe.keep);
  recipe.templates = for_version_2(std::move(recipe.templates));
  return recipe;
}

Layout for_version_2(Layout layout) {
  set_aside(layout.unknown, {"floor_origin", "marker_kinds"});
  set_aside(layout);
  if (layout.recipe) layout.recipe = for_version_2(std::move(*layout.recipe));
  return layout;
}

}  // namespace warren
