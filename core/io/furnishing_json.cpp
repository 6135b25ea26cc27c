// Reads and writes purposes and themes, in a recipe, a layout or a library.
#include "core/base/lists.hpp"
#include "core/furnish/catalog.hpp"
#include "core/io/items.hpp"
#include "core/params/values.hpp"
#include "core/tiles/pieces.hpp"

namespace warren {
namespace {

/// A list of words, or text with commas between them.
std::vector<std::string> read_word_list(Json json) {
  return json.type() == JsonType::array
             ? transformed(json.items(), [](Json word) { return std::string(trimmed(word.string())); })
             : comma_parts(json.string());
}

template <class T>
T read_setting(Json json, ParamType type, Range limits = {}) {
  const Param param{.type = type, .limits = limits};
  const std::string text = setting_text(json);
  return at_path(json, [&] {
    const Value value = parse_value(param, json.key(), text);
    require_allowed(param, json.key(), value);
    return std::get<T>(value);
  });
}

FurnitureRule read_furniture_rule(Json json) {
  JsonObject object(json);
  FurnitureRule rule{transformed(read_word_list(object.required("things")), canonical_thing),
                     read_kind<Anchor>(object.required("place"), anchor_names)};
  if (const auto by = object.optional("by")) rule.by = canonical_thing(by->string());
  if (const auto least = object.optional("least")) rule.least = least->whole(0, furniture_counts.max);
  if (const auto most = object.optional("most")) rule.most = most->whole(0, furniture_counts.max);
  if (const auto gap = object.optional("gap"))
    rule.gap = read_setting<Range>(*gap, ParamType::range, furniture_gaps);
  if (const auto width = object.optional("width")) rule.size.x = width->whole(0, limits::footprint);
  if (const auto depth = object.optional("depth")) rule.size.y = depth->whole(0, limits::footprint);
  if (const auto chance = object.optional("chance"))
    rule.chance = read_setting<Chance>(*chance, ParamType::chance);
  if (const auto mirrored = object.optional("mirrored")) rule.mirrored = mirrored->flag();
  if (const auto wave = object.optional("wave")) rule.wave = wave->whole(0, furniture_counts.max);
  object.drop_rest();
  return rule;
}

Purpose read_purpose(Json json) {
  JsonObject object(json);
  Purpose purpose{std::string(trimmed(object.required("name").string())),
                  transformed(object.required("rules").items(), read_furniture_rule),
                  {std::string(plain_rooms)}};
  if (const auto roles = object.optional("roles"))
    purpose.roles = transformed(read_word_list(*roles), canonical_role);
  purpose.ways = read_kind<Ways>(object.optional("ways"), ways_names);
  purpose.ground = read_kind<Ground>(object.optional("ground"), ground_names);
  if (const auto least = object.optional("least_area"))
    purpose.area.min = least->whole(0, furnished_areas.max);
  if (const auto most = object.optional("most_area")) purpose.area.max = most->whole(0, furnished_areas.max);
  if (const auto most = object.optional("most")) purpose.most = most->whole(0, limits::digger_rooms);
  object.drop_rest();
  return purpose;
}

Theme read_theme(Json json) {
  JsonObject object(json);
  Theme theme{std::string(trimmed(object.required("name").string()))};
  for (const Json part : object.required("purposes").members()) {
    const std::string_view name = trimmed(part.key());
    theme.parts.push_back(
        {std::string(same_word(name, no_theme) ? "" : name), part.whole(0, theme_weights.max)});
  }
  theme.tileset = read_tileset(object.optional("tileset"));
  if (const auto look = object.optional("look"); look && !theme.tileset)
    theme.tileset = Tileset{.look = std::string(own_looks[read_kind<std::size_t>(look, own_looks)])};
  object.drop_rest();
  return theme;
}

template <class Kind, class Names>
std::string_view name_among(const Names& names, Kind kind) {
  return names[static_cast<std::size_t>(kind)];
}

std::string furniture_rule_json(const FurnitureRule& rule) {
  const FurnitureRule usual;
  JsonLine line;
  line.raw("things", names_json(rule.things)).string("place", name_among(anchor_names, rule.anchor));
  if (!rule.by.empty()) line.string("by", rule.by);
  for (const auto& [name, number] : {std::pair("least", rule.least),
                                     {"most", rule.most},
                                     {"width", rule.size.x},
                                     {"depth", rule.size.y},
                                     {"wave", rule.wave}}) {
    if (number != 0) line.number(name, number);
  }
  if (rule.gap != usual.gap) line.raw("gap", json_value(rule.gap));
  if (rule.chance != usual.chance) line.raw("chance", json_value(rule.chance));
  if (!rule.mirrored) line.raw("mirrored", "false");
  return line.str();
}

std::string purpose_json(const Purpose& purpose) {
  Members members{json_member("name", json_string(purpose.name)),
                  json_member("roles", names_json(purpose.roles))};
  if (purpose.ways != Ways::any)
    add_member(members, "ways", json_string(name_among(ways_names, purpose.ways)));
  if (purpose.ground != Ground::any)
    add_member(members, "ground", json_string(name_among(ground_names, purpose.ground)));
  for (const auto& [name, number] :
       {std::pair("least_area", purpose.area.min), {"most_area", purpose.area.max}, {"most", purpose.most}}) {
    if (number != 0) add_member(members, name, std::to_string(number));
  }
  add_member(members, "rules", json_block("[]", transformed(purpose.rules, furniture_rule_json)));
  return json_block("{}", members);
}

std::string theme_json(const Theme& theme) {
  JsonLine weights;
  for (const auto& [purpose, weight] : theme.parts)
    weights.number(purpose.empty() ? no_theme : purpose, weight);
  Members members{json_member("name", json_string(theme.name)), json_member("purposes", weights.str())};
  if (theme.tileset && is_only_a_look(*theme.tileset)) {
    add_member(members, "look", json_string(theme.tileset->look));
  } else if (theme.tileset) {
    add_member(members, "tileset", tileset_json(*theme.tileset));
  }
  return json_block("{}", members);
}

std::string furnishing_json(const Furnishing& own) {
  require_valid(own);
  Members lists;
  if (!own.purposes.empty())
    add_member(lists, "purposes", json_block("[]", transformed(own.purposes, purpose_json)));
  if (!own.themes.empty()) add_member(lists, "themes", json_block("[]", transformed(own.themes, theme_json)));
  if (!own.stock.empty()) add_member(lists, "stock", stock_json(own.stock));
  return json_block("{}", lists);
}

}  // namespace

Furnishing read_furnishing(std::optional<Json> json) {
  if (!json) return {};
  JsonObject object(*json);
  Furnishing own{transformed(items_of(object.optional("purposes")), read_purpose),
                 transformed(items_of(object.optional("themes")), read_theme)};
  if (const auto stock = object.optional("stock")) own.stock = read_stock(*stock);
  object.drop_rest();
  at_path(*json, [&] { require_valid(own); });
  return own;
}

void add_furnishing(Members& members, const Furnishing& own) {
  if (own != Furnishing{}) add_member(members, "furnishing", furnishing_json(own));
}

Furnishing furnishing_in(const Fields& unknown) {
  const int place = place_with(unknown, "furnishing", &Field::name);
  return place < 0 ? Furnishing() : read_furnishing(JsonTree(unknown[place].json).root());
}

void put_furnishing_in(Fields& unknown, const Furnishing& own) {
  std::erase_if(unknown, [](const Field& field) { return field.name == "furnishing"; });
  if (own != Furnishing{}) unknown.push_back({"furnishing", furnishing_json(own)});
}

}  // namespace warren
