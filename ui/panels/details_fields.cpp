#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/io/json.hpp"
#include "core/looks/icons.hpp"
#include "core/looks/looks.hpp"
#include "core/model/plan.hpp"
#include "core/model/rules.hpp"
#include "core/params/values.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/panels/panels.hpp"
#include "ui/state/session/wording.hpp"

namespace warren::ui {
namespace {

/// A number, a switch, a list or quoted text is stored as that; anything else is text.
std::string as_json(const std::string& typed) {
  try {
    const JsonTree tree(typed);
    // What would come back spelt otherwise, such as "-0" or " 1", is what the designer meant as text.
    const bool scalar = tree.root().type() != JsonType::array && tree.root().type() != JsonType::object;
    if (!tree.had_comments() && (!scalar || tree.root().dump() == typed)) return tree.root().dump();
  } catch (const Error&) {
    return json_string(typed);
  }
  return json_string(typed);
}

/// Text is shown without quotes, unless it would then be read back as something else.
std::string as_typed(const std::string& json) {
  if (!json.starts_with('"')) return json;
  std::string text(JsonTree(json).root().text());
  return as_json(text) == json && text.find('\n') == std::string::npos ? text : json;
}

bool has_property(const Fields& properties, const std::string& name) {
  return std::ranges::count(properties, name, &Field::name) > 0;
}

template <class T>
bool look_field(const char* title, const char* name, std::span<const Named<T>> choices, std::string& value) {
  std::vector<std::string> titles{"Usual"};
  for (const auto& [word, look] : choices) {
    titles.push_back(capitalized(std::string(word)));
    if constexpr (std::is_same_v<T, const char*>) titles.back() += std::string("   ") + look;
  }
  field_label(title);
  const auto chosen = dropdown(name, value.empty() ? titles[0] : capitalized(value), titles, space_left());
  if (chosen) value = *chosen == 0 ? "" : choices[*chosen - 1].first;
  return chosen.has_value();
}

/// Says, at the right of the line, whether a reroll keeps the one selected item.
void protection_line(const Layout& layout, const Selection& item) {
  std::vector<Id> rooms = item.rooms;
  for (const Id id : item.doors) {
    const Door& door = *find_item(layout.doors, id);
    rooms = {door.rooms[0], room_beyond(layout, door, door.rooms[0])};
  }
  for (const Id id : item.markers) {
    if (const Room* home = room_at(layout, find_item(layout.markers, id)->at)) rooms = {home->id};
  }
  const bool stays = std::ranges::all_of(rooms, [&](Id id) {
    const Room* room = find_item(layout.rooms, id);
    return room == nullptr || room->pinned;
  });
  const char* const subject = !item.rooms.empty()   ? "Stays"
                              : !item.doors.empty() ? "Its rooms stay"
                                                    : "Its room stays";
  const std::string text =
      stays ? fmt::format("{}  {} through rerolls", icon::pin, subject) : "Write to keep it through rerolls";
  align_right(text_size(text, Font::small).x);
  label(fitted(text, space_left() + 1, Font::small), stays ? theme().warning : theme().dim, Font::small);
  name_last_widget(stays ? "stays" : "may be rerolled");
}

}  // namespace

bool property_rows(Session& session, Fields& properties, const std::string& prefix) {
  bool edited = false;
  for (std::size_t i = 0; i < properties.size(); ++i) {
    Field& property = properties[i];
    ImGui::PushID(static_cast<int>(i));
    const float width = space_left();
    if (const auto name = text_entry(fmt::format("{}property {} name", prefix, i), property.name,
                                     std::min(px(104), width * 0.37F) - px(2))) {
      if (name->empty() || has_property(properties, *name)) {
        session.notices.complain("Each property needs a name of its own.");
      } else {
        property.name = *name;
        edited = true;
      }
    }
    ImGui::SameLine(0, px(4));
    const float value_width = space_left() - ImGui::GetFrameHeight() - px(2);
    if (const auto value = text_entry(fmt::format("{}property {} value", prefix, i), as_typed(property.json),
                                      value_width, property.json.empty() ? "several" : "value")) {
      property.json = as_json(*value);
      edited = true;
    }
    tooltip("Value", "A number, true or false, or any text. Put quotes round a number to keep it as text.");
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::close, fmt::format("{}property {} remove", prefix, i))) {
      properties.erase(properties.begin() + static_cast<std::ptrdiff_t>(i));
      edited = true;
    }
    ImGui::PopID();
  }
  if (button(fmt::format("{}  Add a {}property", icon::plus, prefix), Look::flat, 0,
             "add " + prefix + "property")) {
    std::string name = "property";
    for (int n = 2; has_property(properties, name); ++n) name = fmt::format("property{}", n);
    focus_field(fmt::format("{}property {} name", prefix, properties.size()));
    properties.push_back({name, "\"\""});
    edited = true;
  }
  tooltip("Add a property", "Your own data, saved with the level for your game to read.");
  return edited;
}

std::vector<std::string> roles_on_offer(std::set<std::string> own, const Recipe* recipe) {
  if (recipe != nullptr)
    std::ranges::copy(table_rows(recipe->params, rules_key), std::inserter(own, own.end()));
  std::vector<std::string> roles;
  for (const std::string_view role : role::built_in) own.erase(roles.emplace_back(role));
  roles.insert(roles.end(), own.begin(), own.end());
  return roles;
}

void role_menu(const Panel& panel, const std::optional<std::string>& current,
               const std::function<void(const std::string&)>& choose) {
  std::set<std::string> own = panel.session.scene().inventory().roles;
  own.emplace("miniboss");
  const auto& recipe = panel.session.layout().recipe;
  std::vector<std::string> roles = roles_on_offer(std::move(own), recipe ? &*recipe : nullptr);
  roles.insert(roles.begin(), "");
  const auto title = [](const std::string& role) { return role.empty() ? "None" : capitalized(role); };
  std::vector<std::string> titles = texts_of(roles, title);
  titles.emplace_back("Other…");
  field_label("Role");
  const auto chosen = dropdown("role", current ? title(*current) : "Several", titles, space_left());
  if (chosen && *chosen < roles.size()) choose(roles[*chosen]);
  if (chosen == roles.size())
    panel.prompts.text = {"A role of your own", "Such as shrine or library.", "Set role", choose};
}

std::optional<RoomShape> shape_field(std::optional<RoomShape> current) {
  field_label("Shape", "How its walls are drawn: along the tiles, as an ellipse, or as rough rock.");
  const auto chosen = segments("shape", {"Plain", "Round", "Cave"},
                               current ? static_cast<std::size_t>(*current) : 3, space_left());
  return chosen ? std::optional(static_cast<RoomShape>(*chosen)) : std::nullopt;
}

void details_fields(const MapPanel& panel, const Details& details) {
  Session& session = panel.session;
  const Selection item = session.selection;
  const std::string what = selection_text(session.layout(), item);
  Details changed = details;
  const auto set = [&](Layout l) { return set_details(std::move(l), item, changed); };

  field_label("Name");
  if (text_field("name", changed.name, space_left()))
    session.changes.preview_edit({"Name " + what, control_id("name")}, set);
  label("Note", theme().dim);
  if (!panel.view.of_template) protection_line(session.layout(), existing(session.layout(), item));
  if (text_box("note", changed.note))
    session.changes.preview_edit({"Write a note on " + what, control_id("note")}, set);

  if (property_rows(session, changed.properties))
    session.changes.edit("Change the properties of " + what, set);
}

void shared_property_fields(const Panel& panel) {
  Session& session = panel.session;
  const Selection items = existing(session.layout(), session.selection);
  const Fields before = shared_properties(session.layout(), items);
  if (Fields changed = before; property_rows(session, changed)) {
    session.changes.edit("Change the properties of " + selection_text(session.layout(), items),
                         edit_by(change_properties, items, before, changed));
  }
}

void kind_fields(const Panel& panel, const std::string& name) {
  if (!section("Every " + name)) return;
  const MarkerKind* known = find_kind(panel.session.layout(), name);
  MarkerKind kind = known != nullptr ? *known : MarkerKind{name};
  ImGui::PushID("kind");
  // A key has the colour of its lock, and terrain its own drawing.
  bool edited = name != key_marker && look_field("Colour", "kind's colour", badge_colors(), kind.color);
  edited =
      (!is_terrain({.kind = name}) && look_field("Icon", "kind's icon", badge_icons(), kind.icon)) || edited;
  edited = property_rows(panel.session, kind.properties, "default ") || edited;
  ImGui::PopID();
  if (edited) panel.session.changes.edit("Change every " + name, edit_by(describe_kind, kind));
}

}  // namespace warren::ui
