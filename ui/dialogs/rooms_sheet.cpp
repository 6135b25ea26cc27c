#include "ui/dialogs/rooms_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/icons.hpp"
#include "ui/canvas/painted_room.hpp"
#include "ui/kit/regions.hpp"

namespace warren::ui {
namespace {

// These show on any art, in either theme.
constexpr Color found_floor = rgb(0x3DDCFF);
constexpr Color found_spot = rgb(0xFFC531);
constexpr Color found_marker = rgb(0xFF5FD2);

/// A value of a `RoomReading`, and what the designer reads for it.
struct ReadingChoice {
  std::string value;
  std::string title;
};

void reading_field(const char* title, const char* help, std::string& value,
                   const std::vector<ReadingChoice>& all) {
  label(title, theme().dim);
  const int current = place_with(all, value, &ReadingChoice::value);
  const auto chosen = dropdown(title, current >= 0 ? all[current].title : value,
                               texts_of(all, &ReadingChoice::title), space_left());
  tooltip(title, help);
  if (chosen) value = all[*chosen].value;
}

std::vector<std::string> layers_in(const std::vector<FoundRoom>& all) {
  constexpr std::size_t most = 60;
  std::vector<std::string> names;
  for (const FoundRoom& each : all) {
    for (const std::string& name : each.layers) {
      if (names.size() < most && !has_item(names, name)) names.push_back(name);
    }
  }
  return names;
}

std::string room_title(const FoundRoom& found) {
  return found.room ? found.room->name : path_text(found.file.filename());
}

/// Spots that lie side by side are one way out.
std::ptrdiff_t ways_out(const Template& room) {
  return std::ranges::count_if(room.spots, [&](Point at) {
    return !has_item(room.spots, at - Point{1, 0}) && !has_item(room.spots, at - Point{0, 1});
  });
}

std::string room_facts(const Template& room) {
  const Rect box = bounds(room.rects);
  const std::string roles = room.roles.empty() ? "" : ", " + joined(room.roles);
  return fmt::format("{}×{}, {} out{}", box.w, box.h, counted(ways_out(room), "way"), roles);
}

void found_legend(ImVec2 at) {
  for (const auto& [title, color] :
       {std::pair("Floor", found_floor), {"Door spots", found_spot}, {"Markers", found_marker}}) {
    draw_list().AddRectFilled(at + ImVec2(0, px(3)), at + ImVec2(px(11), px(14)), color, px(2));
    draw_text(at + ImVec2(px(16), 0), title, theme().dim);
    at.x += text_size(title).x + px(32);
  }
}

}  // namespace

void RoomsSheet::choices() {
  RoomMaps::Request& request = maps_.request;
  const std::vector<std::string> layers = layers_in(maps_.found());
  std::vector<ReadingChoice> walls{{"", "Found in each map"}, {"shapes", "Collision shapes"}};
  std::vector<ReadingChoice> doors{{"", "Gaps and objects"},
                                   {"gaps", "Only gaps in the border"},
                                   {"objects", "Only objects"},
                                   {"sides", "The middle of each side"}};
  for (const std::string& name : layers) {
    walls.push_back({"layer:" + name, "The layer " + name});
    doors.push_back({"layer:" + name, "The layer " + name});
  }
  for (const std::string& name : layers) walls.push_back({"floor:" + name, "All but the layer " + name});
  walls.insert(walls.end(), {{"border", "The tiles of the border"}, {"none", "The edge of the art"}});
  reading_field("Walls", "What tells solid tiles from floor, in all these maps.", request.reading.walls,
                walls);
  reading_field("Door spots", "What tells where doors may go, in all these maps.", request.reading.doors,
                doors);
  checkbox("May be turned", request.turns);
  tooltip("May be turned", "By quarters, with its art. A map's own property turns comes first.");
  checkbox("May be mirrored", request.mirrors);
  tooltip("May be mirrored", "From left to right, with its art. A map's own property mirrors comes first.");
  if (maps_.uses_others()) {
    checkbox("Use only these rooms", maps_.alone);
    tooltip("Use only these rooms", "The level stops using its other templates, which stay in the library.");
  }
  if (!layers.empty()) section_title("Layers to use");
  for (const std::string& name : layers) {
    bool used = !has_item(request.reading.left_out, name);
    ImGui::PushID(name.c_str());
    if (checkbox(fitted(name.empty() ? "No name" : name, space_left() - px(48)), used)) {
      std::erase(request.reading.left_out, name);
      if (!used) request.reading.left_out.push_back(name);
    }
    tooltip(name,
            "A layer that is off is neither drawn nor read. One that is hidden in Tiled is never drawn.");
    ImGui::PopID();
  }
}

void RoomsSheet::picture(const Panel& panel, const FoundRoom& found, ImRect box) {
  draw_list().AddRectFilled(box.Min, box.Max, palette_at(0).earth, px(6));
  const SharedPainting& art = found.room ? found.room->painting : found.art;
  box.Expand(-px(5));
  Brush brush(Camera::framing(art ? art->box : tile_rect({}), box));
  if (!draw_painting(brush, *panel.platform.gpu, pictures_, art) && !found.room)
    draw_centred(box.GetCenter(), "No art to show", rgb(0xA0A4B0), Font::small);
  if (!found.room) return;
  brush.fill(found.room->rects, faded(found_floor, 0.08F));
  brush.outline(found.room->rects, found_floor, px(1));
  for (const Point spot : found.room->spots) brush.fill(tile_rect(spot), found_spot);
  for (const Marker& marker : found.room->markers) {
    const float radius = std::max(px(2), brush.zoom() * 0.3F);
    draw_list().AddCircleFilled(brush.centre(marker.footprint()), radius + 1, rgb(0));
    draw_list().AddCircleFilled(brush.centre(marker.footprint()), radius, found_marker);
  }
}

void RoomsSheet::card(const Panel& panel, const FoundRoom& found, float width) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImRect frame(at, at + ImVec2(width, px(116)));
  const std::string title = room_title(found);
  ImGui::PushID(path_text(found.file).c_str());
  if (click_area("room " + title, frame.GetSize() + ImVec2(0, px(40)))) selected_ = found.file;
  ImGui::PopID();
  if (!ImGui::IsItemVisible()) return;
  const bool unwanted = maps_.unwanted.contains(found.file);
  picture(panel, found, frame);
  if (!found.room || unwanted)
    draw_list().AddRectFilled(frame.Min, frame.Max, faded(palette_at(0).earth, 0.55F), px(6));
  if (found.file == selected_ || ImGui::IsItemHovered())
    draw_list().AddRect(frame.Min, frame.Max, theme().accent, px(6), 0, px(found.file == selected_ ? 2 : 1));
  if (!found.room || !found.notes.empty()) {
    draw_badge(frame.GetTR() + ImVec2(-px(12), px(12)),
               found.room ? Badge{icon::warning, theme().warning} : Badge{icon::error, theme().error}, px(8));
  }
  draw_text(frame.GetBL() + ImVec2(0, px(4)), fitted(title, width, Font::bold), theme().text, Font::bold);
  const std::string line = !found.room ? capitalized(found.refusal.substr(0, found.refusal.find(". ")))
                           : unwanted  ? "Left out"
                                       : room_facts(*found.room);
  draw_text(frame.GetBL() + ImVec2(0, px(23)), fitted(line, width, Font::small),
            found.room ? theme().dim : theme().error, Font::small);
}

void RoomsSheet::particulars(const Panel& panel, const FoundRoom& found) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size(space_left(), px(250));
  picture(panel, found, {at, at + size});
  ImGui::Dummy(size);
  paragraph(path_text(found.file.filename()), theme().text, Font::bold);
  if (!found.room) return paragraph(fmt::format("It cannot be used: {}.", found.refusal), theme().error);
  bool wanted = !maps_.unwanted.contains(found.file);
  if (checkbox("Add this room", wanted) && maps_.unwanted.erase(found.file) == 0)
    maps_.unwanted.insert(found.file);
  const Template& room = *found.room;
  std::vector<std::string> kinds;
  for (const Marker& marker : room.markers) {
    if (!has_item(kinds, marker.kind)) kinds.push_back(marker.kind);
  }
  const std::string ways = room.turns     ? (room.mirrors ? "turned or mirrored" : "turned")
                           : room.mirrors ? "mirrored"
                                          : "";
  footnote(fmt::format("Walls: {}\nDoor spots: {}\nMarkers: {}\nServes: {}\nLies: as drawn{}", found.walls,
                       found.doors, kinds.empty() ? "none" : joined(kinds),
                       room.roles.empty() ? "rooms with no role" : joined(room.roles),
                       ways.empty() ? "" : ", or " + ways));
  for (const std::string& note : found.notes) footnote(note, theme().warning);
}

std::string RoomsSheet::summary() const {
  const std::vector<FoundRoom>& all = maps_.found();
  if (all.empty()) return maps_.busy() ? "Reading the maps…" : maps_.refusal();
  const auto refused = std::ranges::count_if(all, [](const FoundRoom& each) { return !each.room; });
  if (refused == std::ssize(all))
    return "No map can be used as it is read now. The choices on the left may help.";
  return fmt::format("Warren found {}{}. Saving a map in Tiled later updates the level.",
                     counted(std::ssize(all) - refused, "room"),
                     refused > 0 ? fmt::format(", and {} that it cannot use", counted(refused, "map")) : "");
}

Closing RoomsSheet::draw(const Panel& panel, DialogKeys keys, bool opening) {
  if (opening) selected_.clear();
  maps_.poll();
  std::function<void()> cancelled = [this] { maps_.end(); };
  const std::vector<FoundRoom>& all = maps_.found();
  paragraph(summary(), maps_.refusal().empty() ? theme().dim : theme().error);
  if (all.empty()) return dialog_buttons({"Close"}, keys) ? Closing(cancelled) : std::nullopt;
  if (!has_item(all, selected_, &FoundRoom::file)) selected_ = all[0].file;
  const int selected = std::clamp(place_with(all, selected_, &FoundRoom::file) + keys.down, 0,
                                  static_cast<int>(all.size()) - 1);
  selected_ = all[selected].file;

  const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(0, px(6));
  const ImRect whole(
      at, at + ImVec2(space_left(), std::clamp(ImGui::GetIO().DisplaySize.y - px(190), px(160), px(560))));
  ImRect space = whole;
  in_panel("rooms' choices", cut(space, ImGuiDir_Left, px(206)), 0, {0, 0}, true, [&] { choices(); });
  cut(space, ImGuiDir_Left, px(16));
  in_panel("room's particulars", cut(space, ImGuiDir_Right, std::min(px(300), space.GetWidth() / 2)), 0,
           {0, 0}, true, [&] { particulars(panel, all[selected]); });
  cut(space, ImGuiDir_Right, px(12));
  in_panel("rooms' cards", space, 0, {0, 0}, true, [&] {
    const float room = ImGui::GetWindowWidth() - ImGui::GetStyle().ScrollbarSize + px(6);
    const int columns = std::max(1, static_cast<int>(room / px(160)));
    for (int i = 0; i < std::ssize(all); ++i) {
      if (i % columns != 0) ImGui::SameLine(0, px(10));
      card(panel, all[i], std::floor(room / static_cast<float>(columns) - px(10)));
      if (i == selected && keys.down != 0) ImGui::SetScrollHereY();
    }
  });
  found_legend(whole.GetBL() + ImVec2(0, px(18)));
  ImGui::SetCursorScreenPos(whole.GetBL());
  const auto count = std::ranges::count_if(
      all, [&](const FoundRoom& each) { return each.room && !maps_.unwanted.contains(each.file); });
  if (count == 0) return dialog_buttons({"Close"}, keys) ? Closing(cancelled) : std::nullopt;
  const auto answer = dialog_buttons({"Add " + counted(count, "room"), "Cancel"}, keys);
  if (answer == 1) return cancelled;
  if (!answer || maps_.busy()) return std::nullopt;
  return [this, &panel] {
    maps_.take();
    panel.settings.tiles = panel.settings.tiles || panel.session.recipe() != nullptr;
  };
}

}  // namespace warren::ui
