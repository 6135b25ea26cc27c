// Reads templates, in a recipe or in a library file.
#include <algorithm>
#include <iterator>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/io/header.hpp"
#include "core/io/items.hpp"
#include "core/model/plan.hpp"
#include "core/templates/painting_limits.hpp"
#include "core/templates/templates.hpp"

namespace warren {
namespace {

void read_template(JsonObject& object, Template& read) {
  read.rects = read_rects(object.required("rects"), limits::template_side);
  read.spots = read_points(object.required("spots"));
  for (const Json item : items_of(object.optional("spot_rules"))) {
    JsonObject rule(item);
    SpotRule& added = read.spot_rules.emplace_back(SpotRule{read_point(rule)});
    added.way = read_kind<SpotWay>(rule.optional("way"), spot_way_names);
    if (const auto type = rule.optional("type")) added.type = trimmed(type->string());
    rule.drop_rest();
  }
  for (const Json item : items_of(object.optional("markers"))) {
    JsonObject marker(item);
    marker.optional("id");  // means nothing here, but a marker that was copied from a layout has one
    read.markers.push_back(read_marker(marker));
  }
  for (const Json role : items_of(object.optional("roles")))
    read.roles.push_back(canonical_role(role.string()));
  if (const auto weight = object.optional("weight"))
    read.weight = weight->whole(template_weights.min, template_weights.max);
  if (const auto level = object.optional("difficulty"))
    read.difficulty = level->whole(template_difficulties.min, template_difficulties.max);
  if (const auto most = object.optional("most")) read.most = most->whole(0, limits::digger_rooms);
  if (const auto turns = object.optional("turns")) read.turns = turns->flag();
  if (const auto mirrors = object.optional("mirrors")) read.mirrors = mirrors->flag();
  if (const auto room = object.optional("room")) {
    JsonObject details(*room);
    read.room = read_details(details);
  }
  read.shape = read_shape(object.optional("shape"));
  if (const auto painting = object.optional("painting")) read.painting = read_painting(*painting);
  read.unknown = object.rest();
}

}  // namespace

std::vector<Template> read_templates(Json list) {
  std::vector<Template> templates;
  std::size_t cells = 0;
  for (const Json item : list.items()) {
    JsonObject object(item);
    Template& read = templates.emplace_back(Template{object.required("name").string()});
    try {
      read_template(object, read);
    } catch (const Error& error) {
      throw prefixed(fmt::format("In the template {}: ", in_quotes(read.name)), error);
    }
    cells += read.painting ? cell_count(*read.painting) : 0;
    if (cells > limits::painted_cells)
      list.refuse(
          fmt::format("the paintings have more than {} tiles, which is the limit.", limits::painted_cells));
  }
  require_valid(templates);
  return templates;
}

std::vector<Template> parse_library(std::string_view text, Fields* unknown,
                                    std::vector<std::string>* warnings) try {
  JsonTree tree(text);
  upgrade(tree);
  JsonObject object = read_header(tree.root(), library_format);
  // This refuses a faulty one with its line. It stays among the unknown fields.
  const bool furnishes = read_furnishing(tree.root().find("furnishing")) != Furnishing{};
  const auto list = furnishes ? object.optional("templates") : object.required("templates");
  std::vector<Template> templates = list ? read_templates(*list) : std::vector<Template>();
  if (unknown != nullptr) *unknown = object.rest();
  if (warnings != nullptr) append_all(*warnings, tree.remarks());
  return templates;
} catch (const Error& error) {
  throw prefixed("", error, code::bad_file);
}

}  // namespace warren
