#include "ui/canvas/captions.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "ui/kit/fonts.hpp"
#include "ui/kit/widgets.hpp"

namespace warren::ui {
namespace {

constexpr float pin_radius = 8;  // pixels

/// One way to set a caption: a heading of icon and number, and the name under it or beside it.
struct Typeset {
  Font face = Font::bold;  ///< of the heading
  bool with_icon = false;
  std::vector<std::string_view> lines;
  float shrink = 1;  ///< the name's size, as a share of the small font
  bool beside = false;
  double cost = 0;

  [[nodiscard]] float icon_width() const { return with_icon ? size_of(font(face)) + px(2) : 0; }
  [[nodiscard]] float line_height() const { return std::round(size_of(font(Font::small)) * shrink * 0.9F); }
  [[nodiscard]] ImVec2 heading_size(const Caption& caption) const {
    const float width = icon_width() + text_size(caption.number, face).x;
    return {width, width > 0 ? std::round(size_of(font(face)) * 0.85F) : 0};
  }
  [[nodiscard]] ImVec2 name_size() const {
    float width = 0;
    for (const std::string_view line : lines)
      width = std::max(width, text_size(line, Font::small).x * shrink);
    return {width, line_height() * static_cast<float>(lines.size())};
  }
  /// With a margin at each side.
  [[nodiscard]] ImVec2 size(const Caption& caption) const {
    const ImVec2 heading = heading_size(caption);
    const ImVec2 name = name_size();
    return beside ? ImVec2(heading.x + name.x + px(8), std::max(heading.y, name.y))
                  : ImVec2(std::max(heading.x, name.x) + px(4), heading.y + name.y);
  }
};

/// A name broken between words, into at most `count` lines of about the same length.
std::vector<std::string_view> even_lines(std::string_view name, std::size_t count) {
  std::vector<std::string_view> lines;
  for (; count > 1; --count) {
    const std::size_t even = name.size() / count;
    const std::size_t before = name.rfind(' ', even);
    const std::size_t after = name.find(' ', even);
    const bool early = before != std::string_view::npos && even - before < after - even;
    const std::size_t end = early ? before : after;
    if (end == std::string_view::npos) break;
    lines.push_back(trimmed(name.substr(0, end)));
    name = trimmed(name.substr(end));
  }
  lines.push_back(name);
  return lines;
}

/// Costs are in enemies hidden: a name is worth several.
std::vector<Typeset> typesets_of(const Caption& caption, Font face) {
  constexpr std::size_t most_lines = 4;
  const std::string_view name = trimmed(std::string_view(caption.name).substr(0, caption.name.find('\n')));
  const bool icon = caption.role.icon != nullptr;
  std::vector<Typeset> all;
  for (const bool small : {false, true}) {
    const Font heading = !small ? face : face == Font::large ? Font::bold : Font::small;
    for (std::size_t count = 1; !name.empty() && count <= most_lines; ++count) {
      Typeset set{heading, icon, even_lines(name, count), small ? 0.86F : 1};
      if (set.lines.size() < count) break;
      set.cost = 0.15 * static_cast<double>(count - 1) + (small ? 0.7 : 0);
      all.push_back(set);
      if (count > 1 || (!icon && caption.number.empty())) continue;
      set.beside = true;
      set.cost += caption.in_corner ? -0.3 : 0.3;
      all.push_back(set);
    }
  }
  const double nameless = name.empty() ? 0 : 9;
  all.push_back({.face = face, .with_icon = icon, .cost = nameless});
  all.push_back({.face = Font::small, .with_icon = icon, .cost = nameless + 0.7});
  if (icon && !caption.number.empty()) all.push_back({.face = Font::small, .cost = nameless + 3});
  return all;
}

void draw_typeset(const Typeset& set, const Caption& caption, ImRect box) {
  const ImVec2 heading = set.heading_size(caption);
  const ImVec2 middle = box.GetCenter();
  const ImVec2 start = set.beside ? ImVec2(box.Min.x + px(2), middle.y)
                                  : ImVec2(middle.x - heading.x / 2, box.Min.y + heading.y / 2);
  if (set.with_icon)
    draw_icon(start + ImVec2(set.icon_width() / 2 - px(1), 0), caption.role.icon, caption.role.color,
              size_of(font(set.face)));
  draw_centred(start + ImVec2((heading.x + set.icon_width()) / 2, 0), caption.number,
               faded(caption.ink, caption.role.icon != nullptr ? 1 : 0.8F), set.face);
  ImVec2 centre = set.beside ? ImVec2(box.Max.x - px(2) - set.name_size().x / 2, middle.y)
                             : ImVec2(middle.x, box.Min.y + heading.y + set.line_height() / 2);
  ImFont* small = font(Font::small);
  for (const std::string_view line : set.lines) {
    want_glyphs(line);
    const ImVec2 at = centre - text_size(line, Font::small) * (set.shrink / 2) + ImVec2(0.5F, 0.5F);
    draw_list().AddText(small, size_of(small) * set.shrink, ImFloor(at), caption.ink, line.data(),
                        line.data() + line.size());
    centre.y += set.line_height();
  }
}

}  // namespace

Captions::Captions(Scene& scene, Brush& brush, const StairSigns* signs)
    : scene_(scene), brush_(brush), plates_(stair_plates(scene.layout(), signs, brush.pixel())) {}

std::vector<LabelObstacle> Captions::obstacles_in(Rect area) const {
  const Layout& layout = scene_.layout();
  const Places near = scene_.within(area);
  std::vector<LabelObstacle> all;
  all.reserve(plates_.size() + near.doors.size() + near.markers.size());
  for (const StairPlate& plate : plates_) all.push_back({plate.box, LabelObstacle::vital});
  for (const int door : near.doors) all.push_back(label_obstacle(layout, layout.doors[door], brush_.pixel()));
  for (const int marker : near.markers) all.push_back(label_obstacle(layout.markers[marker], brush_.pixel()));
  return all;
}

/// A corridor has only its rim, since a pin would hide its doors.
bool Captions::shows_pin(const Room& room) const {
  return room.pinned && room.kind == RoomKind::room && brush_.zoom() >= 4;
}

PointF Captions::pin_centre(const Room& room) const {
  std::vector<LabelObstacle> obstacles = obstacles_in(inflated(bounds(room.rects), 4));
  // Rooms share corners, so a pin that left its usual corner for an enemy would seem to be a neighbour's.
  std::erase_if(obstacles, [](const LabelObstacle& each) { return each.cost <= 1; });
  return place_pin(room.rects, pin_radius * brush_.pixel(), obstacles);
}

LabelSite Captions::site_of(int node, bool in_corner) const {
  const std::vector<Room>& rooms = scene_.layout().rooms;
  const Shape& floor = rooms[node].rects;
  const Rect top = std::ranges::min(floor, {}, [](Rect r) { return std::pair(r.y, r.x); });
  const Rect area = inflated(bounds(floor), 2 * label_overhang + 1);
  LabelSite site{normalized(floor),
                 in_corner ? PointF{top.x + 0.5, top.y + 0.5} : scene_.label_box(node).centre(),
                 {},
                 obstacles_in(area)};
  for (const int other : scene_.within(area).rooms) {
    const Room& room = rooms[other];
    if (shows_pin(room))
      site.obstacles.push_back({box_around(pin_centre(room), pin_radius * brush_.pixel()), 20});
    if (other != node && (room.kind == RoomKind::room || !room.role.empty()))
      site.neighbours.insert(site.neighbours.end(), room.rects.begin(), room.rects.end());
  }
  return site;
}

void Captions::draw(int node, const Caption& caption) const {
  if (caption.number.empty() && caption.name.empty() && caption.role.icon == nullptr) return;
  const Rect room = bounds(scene_.layout().rooms[node].rects);
  const ImRect free = brush_.on_screen(scene_.label_box(node));
  const bool cramped =
      caption.in_corner || static_cast<float>(std::min(room.w, room.h)) * brush_.zoom() < px(26);
  const bool roomy = std::min(free.GetWidth(), free.GetHeight()) >= px(72);
  const std::vector<Typeset> sets = typesets_of(caption, cramped ? Font::small
                                                         : roomy ? Font::large
                                                                 : Font::bold);
  std::vector<LabelForm> forms;
  forms.reserve(sets.size());
  for (const Typeset& set : sets) {
    const ImVec2 size = set.size(caption) / brush_.zoom();
    forms.push_back({size.x, size.y, set.cost});
  }
  Scene::Label& label = scene_.labels[node];
  if (label.forms != forms || label.in_corner != caption.in_corner)
    label = {forms, caption.in_corner, place_label(site_of(node, caption.in_corner), forms)};
  const ImRect box = brush_.on_screen(label.place.box);
  if (label.place.needs_plate || caption.always_on_plate) {
    const ImVec2 min = ImFloor(box.Min);
    const ImVec2 max = ImFloor(box.Max) + ImVec2(px(1), px(2));
    brush_.list().AddRectFilled(min, max, caption.plate, px(3));
    brush_.list().AddRect(min, max, faded(caption.ink, 0.3F), px(3));
  }
  draw_typeset(sets[label.place.form], caption, box);
}

void Captions::draw_pin(int node) const {
  const Room& room = scene_.layout().rooms[node];
  if (!shows_pin(room)) return;
  Badge badge =
      std::ranges::binary_search(scene_.inventory().pinned_by_words, room.id) ? words_pin : usual_pin;
  badge.color = mixed(badge.color, rgb(0), 0.12F);
  brush_.badge(pin_centre(room), badge, pin_radius * brush_.pixel());
}

}  // namespace warren::ui
