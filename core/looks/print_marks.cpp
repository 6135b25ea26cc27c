#include "core/looks/print_marks.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/looks/icons.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/stock_markers.hpp"

namespace warren {
namespace {

struct PrintMark {
  Surface& on;
  PointF centre;
  Color ink;
  Color tone;  ///< for what is filled

  void creature(const std::string& tag) const {
    on.circle(centre, tag.empty() ? 0.31 : 0.46, {tag.empty() ? tone : ink});
    if (tag.empty()) return on.circle(centre, 0.13, {0, white, 0.05});
    on.text(centre, tag, {letter_size(tag), white, Face::bold});
  }

  void oddity(const std::string& tag) const {
    on.polygon({at(-0.27, -0.42), at(0.27, -0.42), at(0.5, 0), at(0.27, 0.42), at(-0.27, 0.42), at(-0.5, 0)},
               {white, ink, 0.045});
    on.text(centre, tag, {letter_size(tag), ink, Face::bold});
  }

  static double letter_size(std::string_view tag) {
    int letters = 0;
    for (; !tag.empty(); ++letters) take_character(tag);
    return letters < 2 ? 0.7 : letters == 2 ? 0.56 : 0.4;
  }

  void chest() const {
    const Paint wood{white, ink, 0.05};
    on.polygon({at(-0.34, -0.06), at(-0.32, -0.18), at(-0.23, -0.26), at(0.23, -0.26), at(0.32, -0.18),
                at(0.34, -0.06)},
               wood);
    on.polygon({at(-0.34, -0.06), at(0.34, -0.06), at(0.34, 0.25), at(-0.34, 0.25)}, wood);
    for (const double x : {-0.2, 0.2}) on.line(at(x, -0.26), at(x, 0.25), ink, 0.035);
    on.fill_box({centre.x - 0.06, centre.y - 0.11, 0.12, 0.19}, ink);
  }

  void trap() const {
    on.polygon({at(0, -0.4), at(0.4, 0), at(0, 0.4), at(-0.4, 0)}, {white, ink, 0.045});
    on.line(at(-0.14, -0.11), at(0.14, -0.11), ink, 0.065);
    on.line(at(0, -0.11), at(0, 0.19), ink, 0.065);
  }

  void key() const {
    on.line(at(0, 0), at(0.47, 0), ink, 0.085);
    for (const double x : {0.27, 0.43}) on.line(at(x, 0), at(x, 0.2), ink, 0.08);
    on.circle(at(key_bow.x, key_bow.y), key_bow_radius, {white, ink, 0.055});
  }

  [[nodiscard]] PointF at(double x, double y) const { return {centre.x + x, centre.y + y}; }
};

PrintMark print_mark(Surface& on, const Style& style, Badge badge, PointF centre) {
  const Color ink = style.ink ? black : mixed(badge.color, rgb(0), 0.35F);
  return {on, centre, ink, style.ink ? rgb(0x55555A) : ink};
}

}  // namespace

std::string initials_of(std::string_view name, int letters) {
  name = trimmed(name);
  if (const std::size_t gap = name.find(' '); gap != std::string_view::npos) {
    const std::string first = lowercase(name.substr(0, gap));
    if (first == "a" || first == "an" || first == "the" || parse_whole(first))
      name = trimmed(name.substr(gap));
  }
  std::string initials;
  for (; letters > 0 && !name.empty(); --letters)
    append_character(initials, take_character(name).value_or(U'?'));
  return capitalized(std::move(initials));
}

bool is_token(const Marker& marker, Badge badge) {
  if (trimmed(marker.details.name).empty() || !marker.gives.empty() || is_slot(marker)) return false;
  const std::string_view sign = badge.icon;
  return sign.size() == 1 || (sign == icon::skull && drawn_as(lowercase(marker.kind)) == "enemy");
}

void draw_token(Surface& on, const Style& style, Badge badge, PointF centre, const std::string& tag) {
  const PrintMark mark = print_mark(on, style, badge, centre);
  std::string_view(badge.icon) == icon::skull ? mark.creature(tag) : mark.oddity(tag);
}

bool draw_print_mark(Surface& on, const Style& style, const Marker& marker, Badge badge, PointF centre) {
  const PrintMark mark = print_mark(on, style, badge, centre);
  const std::string kind = lowercase(marker.kind);
  const auto is = [&](std::string_view usual, std::string_view icon) {
    return drawn_as(kind) == usual && badge.icon == icon;
  };
  if (is("enemy", icon::skull)) {
    mark.creature(initials_of(marker.details.name, 1));
  } else if (is("chest", icon::chest)) {
    mark.chest();
  } else if (is("trap", icon::trap)) {
    mark.trap();
  } else if (is("key", icon::key) && style.ink) {
    mark.key();
  } else if (is_stock(marker) && std::string_view(badge.icon).size() == 1) {
    mark.oddity(badge.icon);
  } else {
    return false;
  }
  return true;
}

}  // namespace warren
