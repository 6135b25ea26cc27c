#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/io/format.hpp"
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

std::optional<Chance> read_chance(std::optional<Json> chance) {
  if (!chance) return std::nullopt;
  const auto number = parse_number(chance->text());
  if (!number || *number < 0 || *number > 1) chance->expected("a chance from 0 to 1");
  return std::get<Chance>(parse_value({.type = ParamType::chance}, "chance", chance->text()));
}

std::vector<Json> at_most(Json list, int most) {
  if (std::ssize(list.items()) > most)
    list.refuse(fmt::format("there are more than {}, which is the limit.", most));
  return list.items();
}

SlotChoice read_choice(Json json) {
  if (json.type() == JsonType::string) return {std::string(trimmed(json.string()))};
  JsonObject object(json);
  SlotChoice choice;
  if (const auto pattern = object.optional("pattern")) choice.pattern = trimmed(pattern->string());
  if (const auto weight = object.optional("weight")) choice.weight = weight->whole(0, 100);
  if (const auto weight = object.optional("last_weight")) choice.last_weight = weight->whole(0, 100);
  object.drop_rest();
  return choice;
}

EdgeOdds read_odds(JsonObject& edge) {
  EdgeOdds odds;
  odds.chance = read_chance(edge.optional("chance")).value_or(odds.chance);
  odds.last_chance = read_chance(edge.optional("last_chance"));
  if (const auto alternative = edge.optional("alternative")) odds.alternative = alternative->flag();
  if (const auto slot = edge.optional("slot"))
    odds.slot = transformed(at_most(*slot, limits::patterns), read_choice);
  return odds;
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
  node.may_give = read_names(object.optional("may_give"));
  node.chance = read_chance(object.optional("chance")).value_or(node.chance);
  node.last_chance = read_chance(object.optional("last_chance"));
  if (const auto rooms = object.optional("last_rooms"))
    node.last_rooms = read_range(rooms, {}, limits::flow_rooms);
  if (const auto intensity = object.optional("intensity")) node.intensity = intensity->whole(0, 100);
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
  edge.odds = read_odds(object);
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
  if (node.last_rooms) line.raw("last_rooms", json_value(*node.last_rooms));
  if (node.last_chance) line.raw("last_chance", json_value(*node.last_chance));
  if (node.intensity) line.number("intensity", *node.intensity);
  if (!node.templates.empty()) line.raw("templates", names_json(node.templates));
  if (!node.gives.empty()) line.raw("keys", names_json(node.gives));
  if (!node.may_give.empty()) line.raw("may_give", names_json(node.may_give));
  return with_details(line.number("x", node.at.x).number("y", node.at.y), node.details);
}

std::string choice_json(const SlotChoice& choice) {
  JsonLine line;
  line.string("pattern", choice.pattern).number("weight", choice.weight);
  if (choice.last_weight) line.number("last_weight", *choice.last_weight);
  return line.str();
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
  const EdgeOdds& odds = edge.odds;
  if (odds.chance.millionths != Chance::certain) line.raw("chance", json_value(odds.chance));
  if (odds.last_chance) line.raw("last_chance", json_value(*odds.last_chance));
  if (odds.alternative) line.raw("alternative", "true");
  if (!odds.slot.empty()) line.raw("slot", '[' + joined(transformed(odds.slot, choice_json)) + ']');
  return with_details(line, edge.details);
}

/// What a flow and a pattern both have.
Flow read_graph(JsonObject& object) {
  Flow flow;
  for (const Json item : at_most(object.required("nodes"), limits::flow_nodes))
    flow.nodes.push_back(read_node(item));
  for (const Json item : at_most(object.required("edges"), limits::flow_edges))
    flow.edges.push_back(read_edge(item, flow));
  for (const auto& [name, names] : thing_lists) flow.*names = read_names(object.optional(name));
  return flow;
}

}  // namespace

std::vector<Flow> read_patterns(Json list) {
  std::vector<Flow> patterns;
  for (const Json item : at_most(list, limits::patterns)) {
    JsonObject object(item);
    Flow pattern = read_graph(object);
    const Json name = object.required("name");
    pattern.name = trimmed(name.string());
    if (pattern.name.empty() ||
        std::ranges::any_of(patterns, [&](const Flow& other) { return same_word(other.name, pattern.name); }))
      name.refuse("a pattern needs a name of its own.");
    if (const auto note = object.optional("note")) pattern.note = note->string();
    pattern.unknown = object.rest();
    patterns.push_back(std::move(pattern));
  }
  return patterns;
}

Flow read_flow(Json json) {
  JsonObject object(json);
  Flow flow = read_graph(object);
  if (const auto patterns = object.optional("patterns")) flow.patterns = read_patterns(*patterns);
  flow.depth = read_chance(object.optional("depth")).value_or(Chance{});
  flow.unknown = object.rest();
  return flow;
}

std::string patterns_json(const std::vector<Flow>& patterns) {
  return json_block("[]", transformed(patterns, flow_json));
}

std::vector<Flow> patterns_in(const Fields& unknown) {
  const int place = place_with(unknown, "patterns", &Field::name);
  return place < 0 ? std::vector<Flow>() : read_patterns(JsonTree(unknown[place].json).root());
}

void put_patterns_in(Fields& unknown, const std::vector<Flow>& patterns) {
  std::erase_if(unknown, [](const Field& field) { return field.name == "patterns"; });
  if (!patterns.empty()) unknown.push_back({"patterns", JsonTree(patterns_json(patterns)).root().dump()});
}

std::string flow_json(const Flow& flow) {
  std::vector<std::string> members;
  if (!flow.name.empty()) add_member(members, "name", json_string(flow.name));
  if (!flow.note.empty()) add_member(members, "note", json_string(flow.note));
  add_member(members, "nodes", json_block("[]", transformed(flow.nodes, node_json)));
  add_member(members, "edges", json_block("[]", transformed(flow.edges, edge_json)));
  if (!flow.patterns.empty()) add_member(members, "patterns", patterns_json(flow.patterns));
  if (flow.depth != Chance{}) add_member(members, "depth", json_value(flow.depth));
  for (const auto& [name, names] : thing_lists) add_names(members, name, flow.*names);
  for (const Field& field : flow.unknown) add_member(members, field.name, field.json);
  return json_block("{}", members);
}

}  // namespace warren
