#include "ui/panels/thing_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/edit/things.hpp"
#include "core/looks/icons.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"
#include "ui/canvas/brush.hpp"
#include "ui/state/session/wording.hpp"

namespace warren::ui {
namespace {

/// Runs `edit(project, floor, arguments...)` as one entry in the history.
template <class Change, class... Arguments>
void edit_floors(Session& session, const char* label, Change edit, const Arguments&... arguments) {
  session.changes.edit_project(label, [&](Project project, int floor) {
    return Outcome{edit(std::move(project), floor, arguments...), floor};
  });
}

/// A list of things. Gives the name that was chosen.
std::optional<std::string> thing_menu(const char* name, std::string_view shown, const Offers& offers,
                                      float width) {
  std::vector<std::string> titles;
  for (const auto& [thing, where] : offers)
    titles.push_back(where.empty() ? thing : fmt::format("{}  ({})", thing, where));
  const auto chosen = dropdown(name, shown, titles, width);
  return chosen ? std::optional(std::next(offers.begin(), static_cast<std::ptrdiff_t>(*chosen))->first)
                : std::nullopt;
}

void door_direction(Session& session, const Layout& layout, const Door& door) {
  const Id id = door.id;
  const std::optional<FarEnd> far = far_end(session.project(), session.floor(), door);
  const std::array rooms{door.rooms[0], room_beyond(layout, door, door.rooms[0])};
  if (!far && (rooms[1] == 0 || !passable(door.kind))) return;
  const Direction now{door.shortcut                       ? Passing::shortcut
                      : door.one_way || door.arrival_only ? Passing::one_way
                                                          : Passing::both_ways,
                      door.arrival_only};
  const auto floor_name = [](int floor) { return fmt::format("floor {}", floor + 1); };
  const auto chosen =
      direction_field("direction", now, far ? floor_name(session.floor()) : mention(layout, rooms[0]),
                      far ? floor_name(far->floor) : mention(layout, rooms[1]), is_passage(door));
  if (!chosen) return;
  const char* const label = "Change a door's direction";
  const bool both = chosen->passing == Passing::both_ways;
  if (far)
    return edit_floors(session, label, with_one_way_stairs, id,
                       both               ? -1
                       : chosen->backward ? far->floor
                                          : session.floor());
  session.changes.edit(label, edit_by(chosen->passing == Passing::shortcut ? set_shortcut : set_one_way, id,
                                      both ? 0 : rooms[chosen->backward ? 1 : 0]));
}

}  // namespace

Offers things_on_offer(const Session& session, bool others_only) {
  Offers offers;
  // Finding them takes a look at every marker, and only an open list shows them.
  if (!any_popup_open()) return offers;
  for (const auto& [thing, places] : thing_places(session.project())) {
    const ThingPlace& first = places[0];
    const bool here = has_item(places, session.floor(), &ThingPlace::floor);
    if (here && others_only) continue;
    const std::string floor = here ? "" : fmt::format("floor {}", first.floor + 1);
    offers[thing] = places.size() > 1 ? fmt::format("{} of them", places.size()) + (here ? "" : ", " + floor)
                    : here            ? "room " + first.room
                                      : floor + ", room " + first.room;
  }
  return offers;
}

std::optional<Things> needs_field(Things needs, const Offers& offers) {
  const Things had = needs;
  bool first = true;
  const auto row_label = [&] {
    field_label(std::exchange(first, false) ? "Needs" : "",
                "A player must have all of these. Add one twice to need two. Once opened, it stays open.");
  };
  for (const auto& [thing, count] : counts_of(had)) {
    row_label();
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float height = ImGui::GetFrameHeight();
    draw_badge(at + ImVec2(px(9), height / 2), {icon::key, key_color(thing)}, px(8));
    ImGui::SetCursorScreenPos(at + ImVec2(px(23), 0));
    ImGui::AlignTextToFramePadding();
    label(fitted(things_text(Things(count, thing)), space_left() - height - px(4)));
    align_right(height);
    if (icon_button(icon::close, "drop need " + thing)) remove_thing(needs, thing);
    tooltip(count > 1 ? "Need one fewer" : "Do not need it");
  }
  row_label();
  if (const auto thing = thing_menu("add need", fmt::format("{}  Add", icon::plus), offers, space_left()))
    add_thing(needs, *thing);
  return needs != had ? std::optional(needs) : std::nullopt;
}

std::optional<Direction> direction_field(const char* name, Direction now, const std::string& first,
                                         const std::string& second, bool offers_shortcuts) {
  std::vector<std::string> titles{"Both ways", "Only to " + second, "Only to " + first};
  if (offers_shortcuts) titles.insert(titles.end(), {"Shortcut from " + first, "Shortcut from " + second});
  field_label("Direction", "A shortcut opens from one side only, and then stays open both ways.");
  const std::size_t current = now.passing == Passing::both_ways
                                  ? 0
                                  : 2 * static_cast<std::size_t>(now.passing) - (now.backward ? 0 : 1);
  const auto chosen = dropdown(name, titles[std::min(current, titles.size() - 1)], titles, space_left());
  return chosen ? std::optional(
                      Direction{static_cast<Passing>((*chosen + 1) / 2), *chosen > 0 && *chosen % 2 == 0})
                : std::nullopt;
}

void lock_fields(Session& session, const Layout& layout, const Door& door) {
  const bool stairs = door.kind == DoorKind::exit && door.rooms[1] == 0;
  if (is_lock(door) || (stairs && door.to.door != 0 && !door.arrival_only)) {
    Offers offers = things_on_offer(session);
    if (offers.empty() && any_popup_open()) offers[key_name(0, mark_of(layout))] = "not placed yet";
    if (const auto needs = needs_field(door.needs, offers))
      edit_floors(session, "Change what a lock needs", with_needs, door.id, *needs);
    for (const auto& [thing, count] : counts_of(door.needs))
      footnote(whereabouts(session.project(), session.floor(), thing));
    if (door.needs.empty() && !stairs)
      footnote("Or place a key, item or lever with the marker tool (M), and it will open this lock.");
  }
  door_direction(session, layout, door);
  if (!stairs) return;
  field_label("Secret", "From this room they look like wall, until a player searches beside them.");
  if (bool secret = door.secret; checkbox("secret stairs", secret, false))
    session.changes.edit("Hide or show stairs", edit_by(set_secret_stairs, door.id, secret));
}

void gift_fields(Session& session, const Layout& layout, const Marker& marker) {
  const std::string& thing = marker.gives;
  field_label(
      "Gives",
      "The thing that a player gains here, for locks to need. Things of one name are interchangeable, "
      "on all floors. Any marker can give one, as a chest or a boss does.");
  const float arrow = ImGui::GetFrameHeight() + px(4);
  std::optional<std::string> name = text_entry("gives", thing, space_left() - arrow - px(2), "Nothing");
  ImGui::SameLine(0, px(2));
  Offers offers = things_on_offer(session);
  offers.try_emplace(marked(small_key, mark_of(layout)), "used up");
  if (auto chosen = thing_menu("known things", "", offers, arrow)) name = std::move(chosen);
  if (name) edit_floors(session, "Change what a marker gives", with_gift, marker.id, *name);
  if (thing.empty()) return;
  field_label("Used up",
              "On: a lock takes it away, as it does a small key. Off: it lasts. This holds for all things of "
              "that name.");
  if (bool used_up = has_item(layout.used_up, thing); checkbox("used up", used_up, false)) {
    edit_floors(session, "Change whether a thing is used up",
                [&](Project project, int) { return with_used_up(std::move(project), thing, used_up); });
  }
  const std::string locks = locks_text(session.project(), session.floor(), thing);
  footnote(locks.empty() ? "No lock needs it yet. Select a locked door or stairs, and add it under Needs."
                         : locks);
}

}  // namespace warren::ui
