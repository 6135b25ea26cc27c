#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/flow/flow.hpp"
#include "core/io/items.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

Range read_range(std::optional<Json> json, Range usual, int most) {
  if (!json) return usual;
  if (json->type() != JsonType::array) return {json->whole(1, most), json->whole(1, most)};
  const std::vector<Json> ends = json->items();
  if (ends.size() != 2) json->expected("a range of two numbers");
  const int least = ends[0].whole(1, most);
  return {least, ends[1].whole(least, most)};
}

std::vector<std::string> read_words(std::optional<Json> list) {
  return transformed(items_of(list), [](Json item) { return item.string(); });
}

FlowNode read_node(Json json) {
  JsonObject object(json);
  FlowNode node{object.required("id").string()};
  if (const auto role = object.optional("role")) node.role = canonical_role(role->string());
  node.kind = read_kind<RoomKind>(object.optional("kind"), room_kind_names);
  node.shape = read_shape(object.optional("shape"));
  node.width = read_range(object.optional("width"), {}, limits::flow_room_side);
  node.height = read_range(object.optional("height"), {}, limits::flow_room_side);
  node.rooms = read_range(object.optional("rooms"), node.rooms, limits::flow_rooms);
  node.templates = read_words(object.optional("templates"));
  node.gives = read_words(object.optional("keys"));
  if (const auto chance = object.optional("chance")) {
    const auto number = parse_number(chance->text());
    if (!number || *number < 0 || *number > 1) chance->expected("a chance from 0 to 1");
    node.chance = std::get<Chance>(parse_value({.type = ParamType::chance}, "chance", chance->text()));
  }
  if (const auto x = object.optional("x")) node.at.x = x->whole(-limits::coordinate, limits::coordinate);
  if (const auto y = object.optional("y")) node.at.y = y->whole(-limits::coordinate, limits::coordinate);
  node.details = read_details(object);
  return node;
}

FlowEdge read_edge(Json json, const Flow& flow) {
  JsonObject object(json);
  const auto end = [&](std::string_view name) {
    const Json id = object.required(name);
    if (node_index(flow, id.string()) < 0)
      id.refuse(fmt::format("there is no node {}.", in_quotes(id.string())));
    return id.string();
  };
  FlowEdge edge{end("from"), end("to"), read_kind<DoorKind>(object.optional("kind"), door_kind_names)};
  const auto key = object.optional("key");
  edge.needs = read_needs(object.optional("needs"));
  if (edge.needs.empty() && key && needs_key(edge.kind) && !key->text().empty()) edge.needs = {key->string()};
  if (!edge.needs.empty() && basic_kind(edge.kind) == DoorKind::door) edge.kind = DoorKind::locked;
  if (const auto one_way = object.optional("one_way")) edge.one_way = one_way->flag();
  if (const auto shortcut = object.optional("shortcut")) edge.shortcut = shortcut->flag();
  edge.one_way = edge.one_way || edge.shortcut;
  if (const auto secret = edge.kind == DoorKind::exit ? object.optional("secret") : std::nullopt)
    edge.secret = secret->flag();
  edge.passage = read_kind<Passage>(object.optional("passage"), passage_names);
  edge.details = read_details(object);
  return edge;
}

std::string node_json(const FlowNode& node) {
  JsonLine line;
  line.string("id", node.id);
  if (node.kind != RoomKind::room) line.string("kind", name_of(node.kind));
  add_shape(line, node.shape);
  if (!node.role.empty()) line.string("role", node.role);
  if (node.width != Range{}) line.raw("width", json_value(node.width));
  if (node.height != Range{}) line.raw("height", json_value(node.height));
  if (node.rooms != Range{1, 1}) line.raw("rooms", json_value(node.rooms));
  if (node.chance.millionths != Chance::certain) line.raw("chance", json_value(node.chance));
  if (!node.templates.empty()) line.raw("templates", names_json(node.templates));
  if (!node.gives.empty()) line.raw("keys", names_json(node.gives));
  return with_details(line.number("x", node.at.x).number("y", node.at.y), node.details);
}

std::string edge_json(const FlowEdge& edge) {
  JsonLine line;
  line.string("from", edge.from).string("to", edge.to).string("kind", name_of(edge.kind));
  if (edge.needs.size() == 1 && needs_key(edge.kind)) {
    line.string("key", edge.needs[0]);
  } else if (!edge.needs.empty()) {
    line.raw("needs", json_counts(edge.needs));
  }
  if (edge.one_way) line.raw(edge.shortcut ? "shortcut" : "one_way", "true");
  if (edge.secret) line.raw("secret", "true");
  if (edge.passage != Passage::any)
    line.string("passage", passage_names[static_cast<std::size_t>(edge.passage)]);
  return with_details(line, edge.details);
}

}  // namespace

Flow read_flow(Json json) {
  JsonObject object(json);
  const auto list = [&](std::string_view name, int most) {
    const Json items = object.required(name);
    if (std::ssize(items.items()) > most)
      items.refuse(fmt::format("there are more than {}, which is the limit.", most));
    return items.items();
  };
  Flow flow;
  for (const Json item : list("nodes", limits::flow_nodes)) flow.nodes.push_back(read_node(item));
  for (const Json item : list("edges", limits::flow_edges)) flow.edges.push_back(read_edge(item, flow));
  for (const auto& [name, names] : thing_lists) flow.*names = read_names(object.optional(name));
  flow.unknown = object.rest();
  return flow;
}

std::string flow_json(const Flow& flow) {
  std::vector<std::string> members{
      json_member("nodes", json_block("[]", transformed(flow.nodes, node_json))),
      json_member("edges", json_block("[]", transformed(flow.edges, edge_json)))};
  for (const auto& [name, names] : thing_lists) add_names(members, name, flow.*names);
  for (const Field& field : flow.unknown) add_member(members, field.name, field.json);
  return json_block("{}", members);
}

}  // namespace warren
