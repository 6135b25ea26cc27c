#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/edit/patterns.hpp"
#include "core/flow/unfold.hpp"
#include "core/looks/icons.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"
#include "core/params/values.hpp"
#include "core/templates/templates.hpp"
#include "ui/flow/flow_tab.hpp"
#include "ui/kit/param_widgets.hpp"
#include "ui/kit/text_fields.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/thing_fields.hpp"

namespace warren::ui {
namespace {

class FlowInspector {
 public:
  FlowInspector(const Panel& panel, FlowEditor& editor, Library& library)
      : panel_(panel), editor_(editor), library_(library), flow_(*editor.flow()), items_(editor.selection) {}

  void draw() const {
    const bool nodes = !items_.nodes.empty();
    const std::size_t count = nodes ? items_.nodes.size() : items_.edges.size();
    const std::string title = count > 1 ? counted(static_cast<int>(count), nodes ? "node" : "edge")
                              : nodes   ? "Node " + node().id
                                        : fmt::format("{} to {}", title_of(edge().from), title_of(edge().to));
    ImGui::PushID(nodes ? items_.nodes[0] : -1 - items_.edges[0]);
    if (icon_button(icon::back, "back to the recipe")) editor_.selection = {};
    tooltip("Back to the recipe", {}, "Esc");
    ImGui::SameLine();
    label(fitted(title, space_left() - px(40), Font::bold), theme().text, Font::bold);
    align_right(ImGui::GetFrameHeight());
    panel_.actions.icon("edit.delete");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(5)});
    if (editor_.selection == items_) nodes ? node_fields(count == 1) : edge_fields(count == 1);
    ImGui::PopStyleVar();
    ImGui::PopID();
  }

 private:
  [[nodiscard]] const FlowNode& node() const { return flow_.nodes[items_.nodes[0]]; }
  [[nodiscard]] const FlowEdge& edge() const { return flow_.edges[items_.edges[0]]; }
  [[nodiscard]] std::string title_of(const std::string& id) const {
    return node_title(flow_.nodes[node_index(flow_, id)]);
  }

  /// For a list: with its room's number, if another node has the same title.
  [[nodiscard]] std::string listed_title(const FlowNode& listed) const {
    const std::string title = node_title(listed);
    const Room* room = room_of_node(panel_.session.layout(), listed.id, 0);
    const bool is_shared = std::ranges::count(flow_.nodes, title, node_title) > 1;
    return is_shared && room != nullptr
               ? fmt::format("{} (room {})", title, panel_.session.scene().numbers().label(room->id))
               : title;
  }

  void change_nodes(const std::string& field, const std::function<void(FlowNode&)>& change) const {
    editor_.preview({"Change a node's " + field, control_id(field)}, [&](Flow& flow) {
      for (const int place : items_.nodes) change(flow.nodes[place]);
    });
  }

  void change_edges(const std::function<void(Flow&, int)>& change) const {
    editor_.edit("Change an edge", [&](Flow& flow) {
      for (const int place : items_.edges) change(flow, place);
    });
  }

  template <class T, class Member = T>
  void number_row(const Param& param, Member FlowNode::* member, const T& shown) const {
    const auto text = param_row(param, "node's " + param.key, shown);
    if (!text) return;
    change_nodes(param.key, [&](FlowNode& changed) {
      const Value value = parse_value(param, param.label, *text);
      require_allowed(param, param.label, value);
      changed.*member = std::get<T>(value);
      if (changed.last_rooms == changed.rooms) changed.last_rooms.reset();
      if (changed.last_chance == changed.chance) changed.last_chance.reset();
    });
  }

  /// A number's row, and in a project one more for its value on the last floor.
  template <class T>
  void ramp_rows(Param param, T FlowNode::* first, std::optional<T> FlowNode::* last) const {
    number_row(param, first, node().*first);
    if (panel_.session.project().size() == 1 && !(node().*last)) return;
    param = for_last_floor(std::move(param), node().*first);
    number_row(param, last, (node().*last).value_or(node().*first));
  }

  void size_fields() const {
    const Params params = panel_.session.recipe()->params;
    const auto usual = [&](const char* key) { return value_or(params, key, Range{4, 12}); };
    field_label("Own size", "Off: the recipe's sizes. A template that serves its role comes before either.");
    if (bool own = node().width != Range{} || node().height != Range{}; checkbox("own size", own, false)) {
      change_nodes("size", [&](FlowNode& changed) {
        changed.width = own ? usual("room_width") : Range{};
        changed.height = own ? usual("room_height") : Range{};
      });
    }
    for (const auto& [key, title, member] : {std::tuple("room_width", "Width", &FlowNode::width),
                                             {"room_height", "Height", &FlowNode::height}}) {
      if (node().*member == Range{}) continue;
      number_row({.key = key,
                  .label = title,
                  .help = "The least and greatest size of its floor, in tiles.",
                  .type = ParamType::range,
                  .limits = {1, limits::flow_room_side},
                  .slider_max = 24,
                  .initial = usual(key)},
                 member, node().*member);
    }
  }

  void template_fields() const {
    for (const std::string& name : node().templates) {
      ImGui::PushID(name.c_str());
      field_label(&name == node().templates.data() ? "Templates" : "");
      if (const Template* shown = find_named(panel_.session.recipe()->templates, name)) {
        ImGui::Dummy({px(40), px(32)});
        draw_thumbnail(panel_, library_, *shown, last_rect());
        ImGui::SameLine();
      }
      if (button(fitted(name, space_left() - px(40)) + "  " + icon::close, Look::chosen, space_left(),
                 "drop " + name))
        change_nodes("templates", [&](FlowNode& changed) { std::erase(changed.templates, name); });
      ImGui::PopID();
    }
    field_label(node().templates.empty() ? "Templates" : "", "Its room is made from one of these.");
    const auto offered = filtered(
        library_.all(), [&](const Template* each) { return !has_item(node().templates, each->name); });
    const Template* chosen = template_menu(panel_, library_, "node's template", offered);
    if (chosen == nullptr) return;
    Recipe changed = *panel_.session.recipe();
    if (!library_.in_use(chosen->name)) changed.templates.push_back(*chosen);
    for (const int place : items_.nodes)
      editor_.shown_part(changed.flow).nodes[place].templates.push_back(chosen->name);
    panel_.session.recipes.preview("Give a node a template", std::move(changed));
  }

  void other_home_field(const std::string& thing, const std::string& name) const {
    std::vector<int> others;
    for (int place = 0; place < std::ssize(flow_.nodes); ++place) {
      if (place != items_.nodes[0] && !has_item(flow_.nodes[place].may_give, thing)) others.push_back(place);
    }
    field_label("");
    const auto titles = texts_of(others, [&](int place) { return listed_title(flow_.nodes[place]); });
    const auto chosen = dropdown(name, "Or it lies in…", titles, space_left());
    tooltip("Or it lies in…", "Each seed puts it in one of the nodes that may hold it.");
    if (chosen)
      editor_.edit("Let a key lie in several nodes",
                   [&](Flow& flow) { offer_other_home(flow, thing, items_.nodes[0], others[*chosen]); });
  }

  void may_give_rows(const std::string& thing) const {
    field_label("May give", "Each seed puts it in one of the nodes that may hold it.");
    if (button(fitted(thing, space_left() - px(40)) + "  " + icon::close, Look::chosen, space_left(),
               "withdraw " + thing))
      editor_.edit("Take a key from a node",
                   [&](Flow& flow) { withdraw_home(flow, thing, items_.nodes[0]); });
    other_home_field(thing, "other home of " + thing);
  }

  void thing_rows(std::size_t place) const {
    const std::string& thing = node().gives[place];
    field_label(place == 0 ? "Gives" : "", "Things of one name are interchangeable.");
    auto name =
        text_entry(fmt::format("key {}", place), thing, space_left() - ImGui::GetFrameHeight() - px(2));
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::close, fmt::format("remove key {}", place))) name = "";
    if (name)
      editor_.edit(name->empty() ? "Remove a key" : "Rename a key", [&](Flow& flow) {
        change_gift(flow, items_.nodes[0], place, std::string(trimmed(*name)));
      });
    const std::vector<std::string> sorts{"A key that lasts", "A key that is used up", "An item", "A lever"};
    constexpr std::array lists{&Flow::used_up, &Flow::items, &Flow::levers};
    const auto listed = std::ranges::find_if(lists, [&](auto list) { return has_item(flow_.*list, thing); });
    field_label("");
    const auto sort =
        dropdown(fmt::format("sort of key {}", place),
                 sorts[listed == lists.end() ? 0 : 1 + listed - lists.begin()], sorts, space_left());
    other_home_field(thing, fmt::format("other home of key {}", place));
    if (!sort) return;
    editor_.edit("Change a thing's sort", [&](Flow& flow) {
      for (std::size_t i = 0; i < lists.size(); ++i) set_listed(flow.*lists[i], thing, *sort == i + 1);
    });
  }

  void key_fields() const {
    for (std::size_t place = 0; place < node().gives.size(); ++place) thing_rows(place);
    for (const std::string& thing : node().may_give) may_give_rows(thing);
    field_label(node().gives.empty() ? "Gives" : "");
    const std::vector<std::string> sorts{"Key", "Small key", "Item", "Lever"};
    const auto sort = dropdown("add key", fmt::format("{}  Add", icon::key), sorts, space_left());
    if (!sort) return;
    editor_.edit("Add a key", [&](Flow& flow) {
      const std::string name = *sort == 1 ? std::string(small_key) : unused_key_name(flow, sorts[*sort]);
      flow.nodes[items_.nodes[0]].gives.push_back(name);
      if (*sort > 0) set_listed(*sort == 1 ? flow.used_up : *sort == 2 ? flow.items : flow.levers, name);
    });
    if (*sort != 1) focus_field(fmt::format("key {}", node().gives.size()));
  }

  void node_fields(bool one) const {
    Details details = node().details;
    if (one) field_label("Name");
    if (one && text_field("node's name", details.name, space_left()))
      change_nodes("name", [&](FlowNode& changed) { changed.details = details; });
    const bool same =
        std::ranges::all_of(items_.nodes, [&](int place) { return flow_.nodes[place].role == node().role; });
    role_menu(panel_, same ? std::optional(node().role) : std::nullopt,
              [&editor = editor_, places = items_.nodes](const std::string& typed) {
                editor.edit("Change a node's role", [&, role = canonical_role(typed)](Flow& flow) {
                  for (FlowNode& other : flow.nodes)
                    other.role = role == role::start && other.role == role ? "" : other.role;
                  for (const int place : places) flow.nodes[place].role = role;
                });
              });
    ramp_rows({.key = "rooms",
               .label = "Rooms",
               .help = "More than one makes a chain. Edges lead into its first room and out of its last.",
               .type = ParamType::range,
               .limits = {1, limits::flow_rooms},
               .slider_max = 8,
               .initial = Range{1, 1}},
              &FlowNode::rooms, &FlowNode::last_rooms);
    ramp_rows({.key = "chance",
               .label = "Chance",
               .help = "The share of seeds that have it. Where it is missing, its two neighbours are joined.",
               .type = ParamType::chance,
               .initial = percent(100)},
              &FlowNode::chance, &FlowNode::last_chance);
    if (const auto shape = shape_field(node().shape))
      change_nodes("shape", [&](FlowNode& changed) { changed.shape = *shape; });
    field_label("Corridor", "A small place where ways meet, which does not count as a room.");
    if (bool corridor = node().kind == RoomKind::corridor; checkbox("node is a corridor", corridor, false))
      change_nodes("kind",
                   [&](FlowNode& changed) { changed.kind = corridor ? RoomKind::corridor : RoomKind::room; });
    if (node().templates.empty()) size_fields();
    template_fields();
    if (!one) return;
    key_fields();
    label("Note", theme().dim);
    if (text_box("node's note", details.note))
      change_nodes("note", [&](FlowNode& changed) { changed.details = details; });
    if (property_rows(panel_.session, details.properties))
      editor_.edit("Change a node's properties",
                   [&](Flow& flow) { flow.nodes[items_.nodes[0]].details = details; });
  }

  void need_fields() const {
    Offers offers = things_on_offer(panel_.session, true);
    for (const auto& [thing, count] : counts_of(all_given())) {
      const FlowNode* home = first_where(
          flow_.nodes, [&, &thing = thing](const FlowNode& each) { return has_item(each.gives, thing); });
      offers[thing] = count > 1 ? fmt::format("{} of them", count) : node_title(*home);
    }
    for (const FlowNode& each : flow_.nodes) {
      for (const std::string& thing : each.may_give) offers.try_emplace(thing, "in one of several nodes");
    }
    const std::string fresh = unused_key_name(flow_);
    offers[fresh] = "a new key";
    if (const auto needs = needs_field(edge().needs, offers)) {
      change_edges([&](Flow& flow, int place) {
        flow.edges[place].needs = *needs;
        if (has_item(*needs, fresh)) move_key(flow, fresh, node_index(flow, edge().from));
        for (const std::string& thing : *needs) {
          if (!gives(flow, thing) && !has_item(edge().needs, thing)) set_listed(flow.brought, thing);
        }
        std::erase_if(flow.brought, [&](const std::string& thing) { return !warren::needs(flow, thing); });
      });
    }
    if (edge().needs.size() != 1 || std::ranges::count(all_given(), edge().needs[0]) != 1) return;
    field_label("It lies in");
    if (const auto chosen = dropdown(
            "key's home", offers[edge().needs[0]],
            texts_of(flow_.nodes, [&](const FlowNode& each) { return listed_title(each); }), space_left()))
      editor_.edit("Move a key",
                   [&](Flow& flow) { move_key(flow, edge().needs[0], static_cast<int>(*chosen)); });
  }

  [[nodiscard]] Things all_given() const {
    Things things;
    for (const FlowNode& each : flow_.nodes) append_all(things, each.gives);
    return things;
  }

  void door_details() const {
    Details details = edge().details;
    const auto store = [&](Flow& flow) { flow.edges[items_.edges[0]].details = details; };
    field_label("Name");
    if (text_field("edge's name", details.name, space_left()))
      editor_.preview({"Name an edge", control_id("edge's name")}, store);
    label("Note", theme().dim);
    if (text_box("edge's note", details.note))
      editor_.preview({"Write a note on an edge", control_id("edge's note")}, store);
    if (property_rows(panel_.session, details.properties)) editor_.edit("Change an edge's properties", store);
  }

  void edge_fields(bool one) const {
    field_label("Kind");
    if (const auto kind = door_kind_menu("edge's kind", edge().kind, space_left(), true))
      change_edges([&](Flow& flow, int place) { set_edge_kind(flow, place, *kind); });
    const bool stairs = edge().kind == DoorKind::exit;
    if (one && (is_lock(edge()) || stairs)) need_fields();
    if (one && passable(edge().kind)) edge_direction();
    stairs ? secret_field() : passage_field();
    if (one) odds_fields(panel_, editor_, library_, items_.edges[0]);
    if (one && editor_.selection == items_) door_details();
  }

  void edge_direction() const {
    const Direction now{edge().shortcut  ? Passing::shortcut
                        : edge().one_way ? Passing::one_way
                                         : Passing::both_ways};
    const auto way = direction_field("edge's direction", now, title_of(edge().from), title_of(edge().to),
                                     edge().kind != DoorKind::exit);
    if (!way) return;
    change_edges([&](Flow& flow, int place) {
      FlowEdge& changed = flow.edges[place];
      changed.one_way = way->passing != Passing::both_ways;
      changed.shortcut = way->passing == Passing::shortcut;
      if (way->backward) std::swap(changed.from, changed.to);
    });
  }

  void secret_field() const {
    field_label("Secret", "They look like wall, until a player searches beside them.");
    if (bool secret = edge().secret; checkbox("edge is secret", secret, false))
      change_edges([&](Flow& flow, int place) {
        flow.edges[place].secret = secret && flow.edges[place].kind == DoorKind::exit;
      });
  }

  void passage_field() const {
    field_label("Insists on", "Either: a door where that fits, and else a corridor.");
    if (Passage passage = edge().passage;
        choose_segment("passage", {"Either", "Door", "Corridor"}, passage, space_left()))
      change_edges([&](Flow& flow, int place) { flow.edges[place].passage = passage; });
  }

  const Panel& panel_;
  FlowEditor& editor_;
  Library& library_;
  Flow flow_;  ///< a copy, since an edit replaces the recipe
  FlowSelection items_;
};

}  // namespace

void flow_inspector(const Panel& panel, FlowEditor& editor, Library& library) {
  FlowInspector(panel, editor, library).draw();
}

}  // namespace warren::ui
