#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include <set>

#include "core/analyze/numbers.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/icons.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"
#include "core/model/things.hpp"
#include "ui/canvas/captions.hpp"
#include "ui/canvas/map.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/state/session/wording.hpp"

namespace warren::ui {
namespace {

constexpr std::size_t most_of_a_sort = 8;

struct Entry {
  std::string text;
  std::function<void(ImRect)> swatch;
};

Entry color_entry(std::string text, Color color) {
  return {std::move(text), [color](ImRect box) {
            draw_list().AddRectFilled(box.Min, box.Max, color, px(2));
            draw_list().AddRect(box.Min, box.Max, faded(theme().text, 0.3F), px(2));
          }};
}

/// `draw` is for the tile at the origin.
Entry symbol_entry(std::string text, const std::function<void(Surface&, PointF)>& draw) {
  return {std::move(text), [draw](ImRect box) {
            Brush brush(Camera::framing({0, 0, 1, 1}, box));
            draw(brush, {0.5, 0.5});
          }};
}

Entry badge_entry(std::string text, Badge badge) {
  return {std::move(text),
          [badge](ImRect box) { draw_icon(box.GetCenter(), badge.icon, badge.color, px(15)); }};
}

/// A disc is larger than other swatches, so that its icon can be made out.
Entry marker_entry(const Marker& marker, Badge badge, const Palette& palette) {
  if (!is_terrain(marker) && !is_slot(marker) && *badge.icon != 0)
    return {capitalized(marker.kind), [badge](ImRect box) { draw_badge(box.GetCenter(), badge, px(8)); }};
  return symbol_entry(capitalized(marker.kind), [&marker, badge, &palette](Surface& on, PointF at) {
    draw_marker_sample(on, {false, palette}, marker.kind, badge, at);
  });
}

void add_overlay_entries(const MapPanel& panel, std::vector<Entry>& entries) {
  Scene& scene = panel.session.scene();
  const Layout& layout = scene.layout();
  const Color floor = palette_at(panel.settings.palette).floor;
  if (panel.view.overlay == Overlay::distance && !layout.rooms.empty()) {
    entries.push_back(color_entry("At the start", distance_color(0)));
    entries.push_back(color_entry(counted(scene.farthest(), "room") + " away", distance_color(1)));
  }
  if (panel.view.overlay == Overlay::path) {
    entries.push_back(color_entry(
        scene.way().empty() ? "No path to a boss" : "Path: " + counted(std::ssize(scene.way()), "door"),
        path_color));
  }
  if (panel.view.overlay == Overlay::route) {
    const bool walked = panel.last_playthrough() != nullptr;
    entries.push_back(color_entry(walked ? "Route" : "No route yet: press F5", route_color));
    if (walked) entries.push_back(color_entry("Backtracking", path_color));
  }
  if (panel.view.overlay != Overlay::zones) return;
  entries.push_back(color_entry("Needs no key", floor));
  const std::vector<int>& locks = scene.unlock_order().opened;
  for (std::size_t zone = 0; zone < std::min(locks.size(), 2 * most_of_a_sort); ++zone) {
    entries.push_back(
        color_entry(fmt::format("{}. {}", zone + 1, things_text(layout.doors[locks[zone]].needs)),
                    zone_floor(scene, static_cast<int>(zone), floor)));
  }
}

bool shows_door_spots(const MapPanel& panel) {
  const auto has_spots = [](const Room& room) { return !room.made_from.empty() || !room.spots.empty(); };
  return (panel.view.tool == Tool::door || panel.view.tool == Tool::corridor) &&
         std::ranges::any_of(panel.session.layout().rooms, has_spots);
}

/// The legend lists only what the document has.
std::vector<Entry> entries_for(const MapPanel& panel) {
  const Layout& layout = panel.session.layout();
  const Palette& palette = palette_at(panel.settings.palette);
  std::vector<Entry> entries;
  add_overlay_entries(panel, entries);
  std::set<std::pair<std::ptrdiff_t, std::string_view>> roles;
  const Inventory& has = panel.session.scene().inventory();
  for (const std::string& role : has.roles)
    roles.emplace(std::ranges::find(role::built_in, role) - role::built_in.begin(), role);
  while (roles.size() > 2 * most_of_a_sort) roles.erase(std::prev(roles.end()));
  for (const auto& [rank, role] : roles)
    entries.push_back(badge_entry(capitalized(std::string(role)), panel.session.scene().badges().role(role)));
  for (const DoorKind kind : has.door_kinds) {
    if (needs_key(kind)) entries.push_back(badge_entry(facts_of(kind).label, usual_door_badge(kind)));
    if (kind == DoorKind::open || needs_key(kind)) continue;
    entries.push_back(symbol_entry(facts_of(kind).label, [kind, &palette](Surface& on, PointF at) {
      on.fill_box({at.x - 0.5, at.y - 0.5, 1, 1}, palette.corridor);
      draw_door_symbol(on, {false, palette}, {.kind = kind}, at, 1);
    }));
  }
  for (const bool shortcut : {false, true}) {
    if (!(shortcut ? has.shortcuts : has.one_ways)) continue;
    entries.push_back(
        symbol_entry(shortcut ? "Shortcut" : "One-way", [&palette, shortcut](Surface& on, PointF at) {
          draw_door_symbol(on, {false, palette}, {.one_way = true, .shortcut = shortcut}, at, 1);
        }));
  }
  const std::size_t before = entries.size();
  for (const auto& [kind, marker] : has.marker_kinds) {
    if (entries.size() == before + 2 * most_of_a_sort) break;
    // Furniture shows what it is, and says so under the mouse.
    if (!is_furniture(kind) && (panel.view.overlay != Overlay::zones || stands_out(*marker)))
      entries.push_back(marker_entry(*marker, panel.session.scene().badges().marker(*marker), palette));
  }
  if (has.pins > std::ssize(has.pinned_by_words)) entries.push_back(badge_entry("Pinned", usual_pin));
  if (!has.pinned_by_words.empty()) entries.push_back(badge_entry("Pinned by name or note", words_pin));
  if (!layout.no_build.empty()) entries.push_back(color_entry("No-build area", faded(refusal_color, 0.5F)));
  if (shows_door_spots(panel))
    entries.push_back(color_entry("Good place for a door", faded(theme().accent, 0.5F)));
  if (panel.view.overlay == Overlay::none && entries.size() < most_of_a_sort) {
    entries.push_back(color_entry("Floor", palette.floor));
    entries.push_back(color_entry("Wall", palette.wall));
  }
  return entries;
}

bool reached_through_other_floors(Session& session, const Scene& scene, Id room) {
  const auto cuts_off = [&](const Problem& problem) {
    return problem.code == "no_start" ||
           (problem.code == "unreachable" && std::ranges::count(problem.rooms, room) > 0);
  };
  return &scene == &session.scene() && std::ranges::none_of(session.floors.own_problems(), cuts_off);
}

void describe_room(Session& session, Scene& scene, const Room& room) {
  const int node = index_of(scene.layout().rooms, room.id);
  label(capitalized(scene.numbers().mention(room.id)) +
            (room.details.name.empty() ? "" : ": " + fitted(room.details.name, px(260))),
        theme().text, Font::bold);
  if (!room.role.empty()) {
    const Badge badge = scene.badges().role(room.role);
    label(fmt::format("{}  {}", badge.icon, fitted(capitalized(room.role), px(260))), badge.color);
  }
  const Rect box = bounds(room.rects);
  label(fmt::format("{}×{}, {}, {}", box.w, box.h, counted(area(room.rects), "tile"),
                    counted(std::ssize(scene.graph().links(node)), "door")),
        theme().dim);
  if (scene.doors_away()[node] < 0 && reached_through_other_floors(session, scene, room.id)) {
    label("Reached through another floor", theme().dim);
  } else if (scene.doors_away()[node] < 0) {
    label("Cut off from the start", theme().error);
  } else if (node != scene.graph().start()) {
    label(fmt::format("{} from the start, through {}", counted(scene.rooms_away()[node], "room"),
                      counted(scene.doors_away()[node], "door")),
          theme().dim);
  }
  if (!room.purpose.empty()) label(fitted(capitalized(room.purpose), px(260)), theme().dim);
  if (!room.made_from.empty()) label("Template: " + fitted(room.made_from, px(260)), theme().dim);
  if (!room.pinned) return;
  const bool by_words = std::ranges::binary_search(scene.inventory().pinned_by_words, room.id);
  const Badge pin = by_words ? words_pin : usual_pin;
  label(fmt::format("{}  Pinned by {}", pin.icon,
                    by_words              ? "a name or note on the room, a door or a marker"
                    : room.keeps_contents ? "hand, with its contents"
                                          : "an edit"),
        pin.color);
}

}  // namespace

float legend(const MapPanel& panel, ImVec2 at, float width, bool draw) {
  const float line = px(22);
  const float side = px(12);
  ImVec2 pen;
  for (const Entry& entry : entries_for(panel)) {
    const std::string text = fitted(entry.text, px(140), Font::small);
    const float length = side + px(5) + text_size(text, Font::small).x;
    if (pen.x > 0 && pen.x + length > width) pen = {0, pen.y + line};
    if (draw) {
      const ImVec2 swatch = ImFloor(at + pen + ImVec2(0, (line - side) / 2));
      entry.swatch({swatch, swatch + ImVec2(side, side)});
      draw_text(at + pen + ImVec2(side + px(5), px(4)), text, theme().dim, Font::small);
    }
    pen.x += length + px(14);
  }
  return pen.y + line;
}

void describe_tile(Session& session, Scene& scene, Point tile) {
  const Selection item = scene.item_at(tile);
  if (item.empty()) return;
  const Layout& layout = scene.layout();
  const bool is_now = &scene == &session.scene();  // and not a step of playback
  const Details* details = nullptr;
  ImGui::BeginTooltip();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(3)});
  if (!item.rooms.empty()) {
    const Room& room = *find_item(layout.rooms, item.rooms[0]);
    describe_room(session, scene, room);
    details = &room.details;
  } else if (!item.doors.empty()) {
    const Door& door = *find_item(layout.doors, item.doors[0]);
    const Id far = room_beyond(layout, door, door.rooms[0]);
    label(door.details.name.empty() ? facts_of(door.kind).label : fitted(door.details.name, px(300)),
          theme().text, Font::bold);
    label(capitalized(mention(layout, door.rooms[0])) + (far == 0 ? "" : " to " + mention(layout, far)) +
              (door.shortcut  ? ", and then both ways"
               : door.one_way ? " only"
                              : ""),
          theme().dim);
    if (is_lock(door))
      label(fmt::format("{}  {}", icon::key,
                        door.needs.empty() ? "No key" : fitted(things_text(door.needs), px(280))),
            lock_color(door.needs));
    for (const auto& [thing, count] : counts_of(is_now ? door.needs : Things()))
      label(fitted(whereabouts(session.project(), session.floor(), thing), px(400)), theme().dim);
    details = &door.details;
  } else {
    const Marker& marker = *find_item(layout.markers, item.markers[0]);
    label(fitted(marker_title(marker), px(300)), theme().text, Font::bold);
    if (!marker.gives.empty() && marker.gives != marker_title(marker))
      label(fitted("Gives " + marker.gives, px(300)), key_color(marker.gives));
    if (const std::string locks = is_now && !marker.gives.empty()
                                      ? locks_text(session.project(), session.floor(), marker.gives)
                                      : "";
        !locks.empty())
      label(fitted(locks, px(400)), theme().dim);
    details = &marker.details;
  }
  name_last_widget("tile details");
  if (!details->note.empty()) {
    draw_text(ImGui::GetCursorScreenPos(), details->note, theme().text, Font::normal, px(300));
    ImGui::Dummy(ImMin(text_size(details->note, Font::normal, px(300)), {px(300), px(240)}));
  }
  ImGui::PopStyleVar();
  ImGui::EndTooltip();
}

}  // namespace warren::ui
