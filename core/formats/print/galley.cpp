#include "core/formats/print/galley.hpp"

#include <algorithm>
#include <utility>

namespace warren {
namespace {

constexpr double leading = 1.24;
constexpr double gutter = 1.8;

}  // namespace

double Galley::column_width() const {
  return (width_ - gutter * (columns_ - 1)) / columns_;
}

void Galley::add(Pen& pen, const RichText& paragraph, const ParagraphStyle& style) {
  const int first = lines();
  std::vector<RichText> wrapped =
      pen.wrap(paragraph, style.size, column_width() - style.indent - style.turnover);
  if (wrapped.empty() && !style.bullet.empty()) wrapped.emplace_back();
  for (RichText& text : wrapped) {
    const bool opens = lines() == first;
    lines_.push_back({.text = std::move(text),
                      .height = style.size * (style.size > 1.5 ? 1.12 : leading),
                      .size = style.size,
                      .color = style.color,
                      .x = style.centred ? column_width() / 2 : style.indent + (opens ? 0 : style.turnover),
                      .before = opens ? style.before : 0,
                      .centred = style.centred});
  }
  if (!style.bullet.empty()) hang(first, style.bullet, style.indent - 0.35);
  // No line of a longer paragraph stands alone at the foot or the head of a column.
  keep_together(first, std::min(first + 1, lines() - 1));
  keep_together(std::max(first, lines() - 2), lines() - 1);
}

void Galley::hang(int line, RichText label, double x) {
  if (line == lines()) add_space(leading);
  lines_[line].labels.emplace_back(std::move(label), x);
}

void Galley::add_ornament() {
  lines_.push_back({.height = 1.5, .ornament = true});
}

void Galley::add_space(double height) {
  lines_.push_back({.height = height});
}

void Galley::keep_together(int first, int last) {
  for (int line = first; line < std::min(last, lines()); ++line) lines_[line].keeps_next = true;
}

Galley Galley::loosened() const {
  Galley loose = *this;
  for (Line& line : loose.lines_) {
    line.height *= 1.2;
    line.before *= 3;
  }
  return loose;
}

int Galley::column_end(int first, double height) const {
  constexpr double full_column = 25;
  int end = first;
  int line = first;
  for (double y = 0; line < lines(); ++line) {
    y += (line > first ? lines_[line].before : 0) + lines_[line].height;
    if (y > height + 1e-6) break;
    if (!lines_[line].keeps_next || line + 1 == lines()) end = line + 1;
  }
  // Lines that no column holds together are parted after all.
  return end == first && height >= full_column ? line : end;
}

bool Galley::has_text(std::string_view text, int first, int end) const {
  return std::any_of(lines_.begin() + first, lines_.begin() + end,
                     [&](const Line& line) { return line.text.text().find(text) != std::string::npos; });
}

double Galley::height(int first, int end) const {
  double height = 0;
  for (int line = first; line < end; ++line) height += lines_[line].height / columns_;
  while (fill(nullptr, first, height) < end) height += 0.1 + height / 400;
  return height;
}

int Galley::fill(Pen* pen, int first, double height, int end) const {
  for (int column = 0; column < columns_; ++column) {
    const int foot = std::min(end, column_end(first, height));
    double y = 0;
    for (int line = first; pen != nullptr && line < foot; ++line) {
      y += line > first ? lines_[line].before : 0;
      draw(*pen, lines_[line], {column * (column_width() + gutter), y});
      y += lines_[line].height;
    }
    first = foot;
  }
  return first;
}

void Galley::draw(Pen& pen, const Line& line, PointF corner) const {
  const double y = corner.y + line.height / 2;
  if (line.ornament) {
    const double x = corner.x + column_width() / 2;
    const double reach = std::min(9.0, column_width() / 3);
    pen.polygon({{x, y - 0.25}, {x + 0.4, y}, {x, y + 0.25}, {x - 0.4, y}});
    for (const double way : {-1, 1})
      pen.polygon({{x + way * 0.8, y - 0.05}, {x + way * reach, y}, {x + way * 0.8, y + 0.05}});
    pen.fill(black);
  }
  for (const auto& [label, x] : line.labels) pen.text({corner.x + x, y}, label, line.size, black, 1);
  pen.text({corner.x + line.x, y}, line.text, line.size, line.color, line.centred ? 0.5 : 0);
}

}  // namespace warren
