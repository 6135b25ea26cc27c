#include "ui/stock/stock_tab.hpp"

#include <cmath>

#include <fmt/format.h>

#include "core/analyze/numbers.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/floors/stock_places.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"
#include "core/stock/cells.hpp"
#include "core/stock/spending.hpp"
#include "ui/canvas/whole_floor.hpp"
#include "ui/kit/bar_chart.hpp"
#include "ui/kit/regions.hpp"

namespace warren::ui {
namespace {

/// As in "3 × Skeleton, Grave goods".
std::string stock_text(const Layout& layout, const Room& room) {
  std::vector<std::pair<std::string, int>> counts;
  for (const Marker& marker : layout.markers) {
    if (!is_stock(marker) || !contains(room.rects, marker.at)) continue;
    auto* known = first_where(counts, [&](const auto& entry) { return entry.first == marker.details.name; });
    ++(known != nullptr ? *known : counts.emplace_back(marker.details.name, 0)).second;
  }
  if (counts.empty()) return "No stock";
  return joined(transformed(counts, [](const auto& entry) {
    return entry.second > 1 ? fmt::format("{} × {}", entry.second, entry.first) : entry.first;
  }));
}

std::string stocked_room_title(const Layout& layout, const Room& room) {
  const std::string& what = !room.details.name.empty() ? room.details.name
                            : !room.role.empty()       ? room.role
                                                       : room.purpose;
  return capitalized(mention(layout, room.id)) + (what.empty() ? "" : ": " + what);
}

Bar cost_bar(Amount cost, std::string below, bool lit) {
  return {static_cast<double>(cost) / amount_of_one, amount_text(cost), std::move(below), lit};
}

}  // namespace

void StockTab::floor_picture(ImRect where) {
  const Layout& layout = panel_.session.layout();
  if (layout.rooms.empty()) return;
  const Camera camera = Camera::framing(inflated(floor_bounds(layout), 2), where);
  Brush brush(camera);
  paint_whole_floor(panel_, layout, brush);
  const RoomNumbers numbers(layout);
  for (const Room& room : layout.rooms) {
    // In the wall, where it hides no stock. The charts go by these numbers.
    if (room.kind != RoomKind::room || brush.zoom() < px(3)) continue;
    const ImVec2 at = camera.to_screen(corner(bounds(room.rects)));
    draw_list().AddCircleFilled(at, px(10), theme().bar);
    draw_list().AddText(at - ImGui::CalcTextSize(numbers.label(room.id).c_str()) / 2, theme().text,
                        numbers.label(room.id).c_str());
  }
  if (const Room* picked = find_item(layout.rooms, editor_.picked))
    brush.outline(picked->rects, theme().accent, px(2));
  const bool clicked = click_area("stocked floor", where.GetSize());
  const Room* pointed =
      ImGui::IsItemHovered() ? room_at(layout, camera.tile_at(ImGui::GetMousePos())) : nullptr;
  if (clicked) editor_.picked = pointed != nullptr ? pointed->id : 0;
  if (pointed == nullptr) return;
  brush.outline(pointed->rects, theme().accent, px(1));
  tooltip(stocked_room_title(layout, *pointed), stock_text(layout, *pointed));
}

void StockTab::charts() {
  Session& session = panel_.session;
  const Layout& layout = session.layout();
  const Project& project = session.project();
  const float height = px(project.size() > 1 ? 76 : 110);
  const std::vector<Spending> spent = spending_by_room(layout);
  const std::vector<int> way = way_to_the_boss(layout);
  const RoomNumbers numbers(layout);
  label(room_with_role(layout, role::boss) != nullptr ? "Danger on the way to the boss, by room"
                                                      : "Danger on the way to the farthest room",
        theme().dim, Font::small);
  const BarPointed room =
      bar_chart("way chart",
                transformed(way,
                            [&](int node) {
                              const Id id = layout.rooms[node].id;
                              return cost_bar(spent[node].danger, numbers.label(id), id == editor_.picked);
                            }),
                height);
  if (room.place >= 0) {
    const Room& pointed = layout.rooms[way[room.place]];
    tooltip(stocked_room_title(layout, pointed), stock_text(layout, pointed));
    if (room.clicked) editor_.picked = pointed.id;
  }
  if (project.size() == 1) return;
  label("Cost by floor, with a line at its budget", theme().dim, Font::small);
  std::vector<Bar> floors;
  for (int floor = 0; floor < project.size(); ++floor) {
    floors.push_back(
        cost_bar(spending_of(project[floor]).all(), std::to_string(floor + 1), floor == session.floor()));
    floors.back().aim = budget_of(project, floor);
  }
  if (const BarPointed floor = bar_chart("budget chart", floors, height); floor.clicked)
    session.go_to_floor(floor.place);
}

void StockTab::picked_room() {
  const Layout& layout = panel_.session.layout();
  const Room* room = find_item(layout.rooms, editor_.picked);
  if (room == nullptr) return footnote("Click a room to see its stock, and to stock it again.");
  label(fitted(stocked_room_title(layout, *room), space_left(), Font::bold), theme().text, Font::bold);
  const std::string text = stock_text(layout, *room);
  if (button("Stock this room again", Look::plain, space_left(), "stock room"))
    editor_.stock_again({editor_.picked});
  paragraph(text);
}

void StockTab::draw(ImRect where) {
  in_panel("budget", cut(where, ImGuiDir_Left, px(290)), theme().panel, {px(12), px(10)}, true,
           [&] { budget_panel(panel_, editor_); });
  ImRect table = cut(where, ImGuiDir_Down, std::floor(where.GetHeight() * 0.44F));
  in_panel("stock charts", cut(where, ImGuiDir_Right, std::floor(std::min(px(340), where.GetWidth() / 2))),
           theme().panel, {px(12), px(10)}, true, [&] {
             charts();
             ImGui::Separator();
             picked_room();
           });
  where = at_least_a_pixel(where);
  panel_.banners.draw(where);
  in_panel("stock preview", where, palette_at(panel_.settings.palette).earth, {0, 0}, false,
           [&] { floor_picture(where); });
  in_panel("table bar", cut(table, ImGuiDir_Up, px(42)), theme().bar, {px(12), px(8)}, false,
           [&] { table_bar(panel_, editor_); });
  in_panel("table", at_least_a_pixel(table), theme().panel, {px(10), px(4)}, false,
           [&] { table_grid(panel_, editor_); });
}

}  // namespace warren::ui
