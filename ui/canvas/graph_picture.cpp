#include "ui/canvas/graph_picture.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/flow/flow.hpp"
#include "core/looks/icons.hpp"
#include "core/looks/symbols.hpp"
#include "core/model/plan.hpp"
#include "core/model/things.hpp"
#include "ui/canvas/brush.hpp"
#include "ui/kit/widgets.hpp"

namespace warren::ui {
namespace {

const ImVec2 half_node(54, 19);

/// A key has the same colour as on the map.
Color color_of_key(const Flow& flow, const Layout& level, const std::string& name) {
  return key_color(name_on_floor(flow, name, mark_of(level)));
}

std::string chance_text(Chance first, std::optional<Chance> last) {
  const auto text = [](Chance chance) { return fmt::format("{:g}%", chance.millionths / 10'000.0); };
  return last ? text(first) + " → " + text(*last) : text(first);
}

std::string small_print(const FlowNode& node) {
  std::vector<std::string> parts;
  if (node.rooms.max > 1)
    parts.push_back(node.rooms.min == node.rooms.max ? fmt::format("×{}", node.rooms.max)
                                                     : fmt::format("×{}–{}", node.rooms.min, node.rooms.max));
  if (node.chance.millionths < Chance::certain || node.last_chance)
    parts.push_back(chance_text(node.chance, node.last_chance));
  if (!node.role.empty() && node_title(node) != capitalized(node.role)) parts.push_back(node.role);
  if (parts.empty()) parts = node.templates;
  if (parts.empty() && node.kind == RoomKind::corridor) parts.emplace_back("corridor");
  return joined(parts, " · ");
}

void dashed_line(ImVec2 from, ImVec2 to, Color color, float width, float dash) {
  const int dashes = std::clamp(static_cast<int>(std::sqrt(ImLengthSqr(to - from)) / (2 * dash)), 1, 200);
  for (int i = 0; i < dashes; ++i) {
    const auto at = [&](float part) {
      return ImLerp(from, to, (static_cast<float>(i) + part) / static_cast<float>(dashes));
    };
    draw_list().AddLine(at(0.2F), at(0.8F), color, width);
  }
}

}  // namespace

GraphPicture::GraphPicture(const Flow& flow, ImRect view, ImVec2 centre, float zoom)
    : flow_(flow), view_(view), centre_(centre), scale_(zoom * px(100) / 100) {
  std::map<std::string_view, int> places;
  for (int node = 0; node < std::ssize(flow.nodes); ++node) places[flow.nodes[node].id] = node;
  for (const FlowEdge& edge : flow.edges) ends_.emplace_back(places[edge.from], places[edge.to]);
}

ImRect GraphPicture::extent(const Flow& flow) {
  ImRect all({FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX});
  for (const FlowNode& node : flow.nodes) all.Add(to_vec(node.at));
  if (flow.nodes.empty()) all = {};
  all.Expand(half_node + ImVec2(16, 24));
  return all;
}

float GraphPicture::zoom_to_fit(const Flow& flow, ImRect view) {
  const ImRect all = extent(flow);
  return std::clamp(
      std::min(view.GetWidth() / all.GetWidth(), view.GetHeight() / all.GetHeight()) * 100 / px(100), 0.08F,
      1.0F);
}

ImVec2 GraphPicture::to_screen(Point at) const {
  return ImFloor(view_.GetCenter() + (to_vec(at) - centre_) * scale_);
}

Point GraphPicture::place_at(ImVec2 screen) const {
  constexpr auto most = static_cast<float>(limits::coordinate) / 4;
  const ImVec2 at = ImClamp(centre_ + (screen - view_.GetCenter()) / scale_, {-most, -most}, {most, most});
  return Point{static_cast<int>(std::lround(at.x / 10)), static_cast<int>(std::lround(at.y / 10))} * 10;
}

ImRect GraphPicture::box(int node) const {
  const ImVec2 half =
      ImFloor(half_node * scale_ * ImVec2(flow_.nodes[node].kind == RoomKind::corridor ? 0.7F : 1, 1));
  return {to_screen(flow_.nodes[node].at) - half, to_screen(flow_.nodes[node].at) + half};
}

ImVec2 GraphPicture::middle(int edge) const {
  return (box(ends_[edge].first).GetCenter() + box(ends_[edge].second).GetCenter()) / 2;
}

int GraphPicture::node_at(ImVec2 screen) const {
  int node = static_cast<int>(flow_.nodes.size()) - 1;
  while (node >= 0 && !box(node).Contains(screen)) --node;
  return node;
}

int GraphPicture::port_at(ImVec2 screen) const {
  const float reach = std::min(px(10), 16 * scale_);
  int node = static_cast<int>(flow_.nodes.size()) - 1;
  while (node >= 0 && ImLengthSqr(port(node) - screen) > reach * reach) --node;
  return node;
}

int GraphPicture::edge_at(ImVec2 screen, int apart_from_node) const {
  int best = -1;
  float least = px(apart_from_node < 0 ? 9 : 16);
  for (int edge = 0; edge < std::ssize(ends_); ++edge) {
    const auto [a, b] = ends_[edge];
    const float away = std::sqrt(ImLengthSqr(
        ImLineClosestPoint(box(a).GetCenter(), box(b).GetCenter() + ImVec2(0.01F, 0), screen) - screen));
    if (a == apart_from_node || b == apart_from_node || away >= least) continue;
    best = edge;
    least = away;
  }
  return best;
}

void GraphPicture::draw_grid() const {
  const float step = scale_ * (scale_ > 0.5F ? 30.0F : 150.0F);
  const ImVec2 origin = to_screen({}) - view_.Min;
  const ImVec2 first = view_.Min + ImVec2(std::fmod(origin.x, step), std::fmod(origin.y, step));
  for (int row = 0; first.y + step * static_cast<float>(row) < view_.Max.y; ++row) {
    for (int column = 0; first.x + step * static_cast<float>(column) < view_.Max.x; ++column) {
      const ImVec2 dot = ImFloor(first + to_vec({column, row}) * step);
      draw_list().AddRectFilled(dot, dot + ImVec2(px(1), px(1)), faded(theme().dim, 0.4F));
    }
  }
}

void GraphPicture::draw_edge(const Layout& level, int edge, Color halo) const {
  ImDrawList& list = draw_list();
  const FlowEdge& own = flow_.edges[edge];
  const ImVec2 from = box(ends_[edge].first).GetCenter();
  const ImVec2 to = box(ends_[edge].second).GetCenter();
  const float width = std::max(1.0F, scale_ * (own.passage == Passage::corridor ? 6.0F
                                               : own.kind == DoorKind::open     ? 1.0F
                                                                                : 2.5F));
  const Color color = is_secret(own) ? secret_color
                      : is_lock(own) ? color_of_key(flow_, level, own.needs.empty() ? "" : own.needs[0])
                      : variant_name(own.kind).empty() ? theme().dim
                                                       : door_badge({.kind = own.kind}).color;
  if (halo != 0) list.AddLine(from, to, faded(halo, 0.6F), width + px(7));
  if (hides(own.kind) || own.kind == DoorKind::exit || !passable(own.kind)) {
    dashed_line(from, to, color, width, px(passable(own.kind) ? 5 : 2));
  } else {
    list.AddLine(from, to, color, width);
  }
  const ImVec2 along = (to - from) * ImInvLength(to - from, 0) * std::max(px(5), 9 * scale_);
  const char* sign = is_lock(own)                 ? icon::lock
                     : own.kind == DoorKind::exit ? icon::stairs
                     : passable(own.kind)         ? nullptr
                                                  : icon::grid;
  const ImVec2 apart = sign != nullptr && own.one_way ? along : ImVec2();
  if (sign != nullptr)
    draw_badge(middle(edge) - apart, {sign, is_lock(own) ? color : rgb(0x6A7285)},
               std::max(px(5), 10 * scale_));
  const ImVec2 at = middle(edge) + apart * 1.2F;
  if (own.one_way)
    list.AddTriangleFilled(at + along, at - along + ImVec2(-along.y, along.x),
                           at - along + ImVec2(along.y, -along.x),
                           own.shortcut ? theme().good : theme().text);
}

void GraphPicture::draw_odds(int edge) const {
  const FlowEdge& own = flow_.edges[edge];
  std::vector<std::string> parts;
  if (!own.odds.slot.empty()) parts.push_back(fmt::format("{} {}", icon::puzzle, own.odds.slot.size()));
  if (own.odds.alternative) parts.emplace_back("or");
  if (own.odds.chance.millionths < Chance::certain || own.odds.last_chance)
    parts.push_back(chance_text(own.odds.chance, own.odds.last_chance));
  if (parts.empty()) return;
  const std::string text = joined(parts, " · ");
  const ImVec2 half = text_size(text, Font::small) / 2 + ImVec2(px(5), px(2));
  // A lock or an arrow has the middle.
  const ImVec2 at = middle(edge) + ImVec2(is_special(own) ? half.x + 14 * scale_ : 0, 0);
  draw_list().AddRectFilled(at - half, at + half, mixed(theme().field, theme().accent, 0.35F), half.y);
  draw_centred(at, text, theme().text, Font::small);
}

void GraphPicture::draw_node(Scene& level, int node, Color rim) const {
  ImDrawList& list = draw_list();
  const FlowNode& own = flow_.nodes[node];
  const ImRect at = box(node);
  if (!at.Overlaps(view_)) return;
  const Badge badge = level.badges().role(own.role);
  const Color fill = own.role.empty() ? theme().field : mixed(theme().field, badge.color, 0.32F);
  const float round = (own.kind == RoomKind::corridor ? 12.0F : 6.0F) * scale_;
  const Color line = own.role.empty() ? faded(theme().dim, 0.7F) : badge.color;
  for (int behind = own.rooms.max > 1 ? 2 : 0; behind >= 0; --behind) {
    const ImVec2 by = ImVec2(3, -3) * (scale_ * static_cast<float>(behind));
    list.AddRectFilled(at.Min + by, at.Max + by,
                       own.chance.millionths < Chance::certain ? mixed(fill, theme().bar, 0.6F) : fill,
                       round);
    list.AddRect(at.Min + by, at.Max + by, behind == 0 && rim != 0 ? rim : line, round, 0,
                 px(behind == 0 && rim != 0 ? 3 : 1));
  }
  Things things = own.gives;
  append_all(things, own.may_give);
  for (std::size_t i = 0; i < things.size(); ++i) {
    const Color color = color_of_key(flow_, level.layout(), things[i]);
    draw_badge({at.Max.x - scale_ * (4 + 16 * static_cast<float>(i)), at.Min.y},
               {usual_marker_badge(kind_of_thing(flow_, things[i])).icon,
                i < own.gives.size() ? color : mixed(color, theme().bar, 0.55F)},
               std::max(px(4), 9 * scale_));
  }
  if (std::ranges::any_of(level.layout().rooms,
                          [&](const Room& room) { return room.pinned && room.node == own.id; }))
    draw_badge(at.Min + ImVec2(4 * scale_, 0), {icon::pin, mixed(pin_color, rgb(0), 0.12F)},
               std::max(px(4), 9 * scale_));
  if (at.GetHeight() < px(12)) return;

  const Font face = at.GetHeight() >= px(30) ? Font::normal : Font::small;
  const std::string more = at.GetHeight() >= px(28) ? small_print(own) : "";
  const std::string title = node_title(own);
  std::string sign = own.role.empty() ? "" : std::string(badge.icon) + ' ';
  if (text_size(sign + title, face).x > at.GetWidth() - 8 * scale_) sign.clear();
  draw_centred(at.GetCenter() - ImVec2(0, more.empty() ? 0 : px(6)),
               fitted(sign + title, at.GetWidth() - 8 * scale_, face), theme().text, face);
  draw_centred(at.GetCenter() + ImVec2(0, px(8)), fitted(more, at.GetWidth() - px(4), Font::small),
               mixed(theme().dim, theme().text, 0.4F), Font::small);
}

void GraphPicture::draw_port(int node, bool lit) const {
  draw_badge(port(node), {icon::plus, lit ? theme().accent : mixed(theme().accent, theme().field, 0.4F)},
             px(lit ? 9 : 7));
}

void GraphPicture::draw(Scene& level, const FlowSelection& selected, const FlowSelection& lit,
                        const std::vector<FlowProblem>& problems) const {
  const auto colors = [&](std::size_t count, std::vector<int> FlowSelection::* chosen,
                          std::vector<int> FlowProblem::* faulty) {
    std::vector<Color> marks(count);
    for (const int place : lit.*chosen) marks[place] = faded(theme().accent, 0.6F);
    for (const FlowProblem& problem : problems) {
      for (const int place : problem.*faulty)
        marks[place] = problem.severity == Severity::error ? theme().error : theme().warning;
    }
    // A fault shows through the selection, paler than it is elsewhere.
    for (const int place : selected.*chosen)
      marks[place] =
          marks[place] == theme().error ? mixed(theme().error, theme().text, 0.3F) : theme().accent;
    return marks;
  };
  draw_grid();
  const std::vector<Color> halos = colors(flow_.edges.size(), &FlowSelection::edges, &FlowProblem::edges);
  const std::vector<Color> rims = colors(flow_.nodes.size(), &FlowSelection::nodes, &FlowProblem::nodes);
  for (int edge = 0; edge < std::ssize(halos); ++edge) draw_edge(level.layout(), edge, halos[edge]);
  for (const FlowSelection* items : {&selected, &lit}) draw_key_lines(level.layout(), *items);
  for (int node = 0; node < std::ssize(rims); ++node) draw_node(level, node, rims[node]);
  for (int edge = 0; edge < std::ssize(halos); ++edge) draw_odds(edge);
}

void GraphPicture::draw_key_lines(const Layout& level, const FlowSelection& items) const {
  if (items.size() != 1) return;
  for (int edge = 0; edge < std::ssize(flow_.edges); ++edge) {
    for (const std::string& thing : flow_.edges[edge].needs) {
      for (int node = 0; node < std::ssize(flow_.nodes); ++node) {
        if ((has_item(items.edges, edge) || has_item(items.nodes, node)) &&
            (has_item(flow_.nodes[node].gives, thing) || has_item(flow_.nodes[node].may_give, thing)))
          dashed_line(box(node).GetTR(), middle(edge), color_of_key(flow_, level, thing), px(2), px(3));
      }
    }
  }
}

void GraphPicture::draw_route(const ShownRoute& route) const {
  std::vector<ImVec2> points;
  for (int step = 0; step <= route.at; ++step) {
    if (const int node = node_index(flow_, route.steps[step].node); node >= 0) points.push_back(port(node));
  }
  draw_trail(points, refusal_color, px(3));
  if (!points.empty()) draw_badge(points.back(), {icon::walker, refusal_color}, px(11));
}

void draw_growing_mission(Session& session, ImRect view) {
  const Playback& playback = session.playback;
  const int now = playback.position();
  if (!playback.rewound() || now == 0 || !(*playback.steps())[now].graph) return;
  const Steps& steps = *playback.steps();
  int last = now;
  while (last < steps.size() && steps[last + 1].graph) ++last;
  const Flow& flow = *steps[now].graph;
  FlowSelection added;
  for (int node = 0; node < std::ssize(flow.nodes); ++node) {
    if (now == 1 || !steps[now - 1].graph || node_index(*steps[now - 1].graph, flow.nodes[node].id) < 0)
      added.nodes.push_back(node);
  }
  const Flow& whole = *steps[last].graph;
  draw_list().AddRectFilled(view.Min, view.Max, theme().bar);
  GraphPicture(flow, view, GraphPicture::extent(whole).GetCenter(), GraphPicture::zoom_to_fit(whole, view))
      .draw(session.scene(), added, {}, {});
}

}  // namespace warren::ui
