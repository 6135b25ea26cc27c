#include "core/formats/print/composer.hpp"

#include <algorithm>
#include <utility>

#include "core/formats/key/key.hpp"

namespace warren {

double Composer::emptiness(bool ends) const {
  // A booklet may end halfway down a page. A gap within it shows sooner.
  const std::size_t count = pages_.size() - (ends && at_top() && pages_.size() > 1 ? 1 : 0);
  double cost = 0;
  for (std::size_t page = 0; page + 1 < count; ++page)
    cost += 7 * std::max(0.0, pages_[page].blank_share() - 0.15);
  const double blank = pages_[count - 1].blank_share();
  return ends ? cost + 9 * std::max(0.0, blank - 0.5) + 0.5 * blank : cost;
}

Composer Composer::last_page() const {
  Composer rest(area_, letter_);
  rest.pages_ = {pages_.back()};
  return rest;
}

Composer Composer::turned_page() const {
  const double shift = 2 * (page_margin.y - page_margin.x);
  return {{area_.y + shift, area_.x - shift}, letter_};
}

void Composer::turn() {
  if (!at_top()) pages_.push_back({.area = area_, .chapter = chapter_});
}

void Composer::pad(double height) {
  pages_.back().used += height;
  pages_.back().padding += height;
}

void Composer::insert(int place, const ComposedPage& page) {
  pages_.insert(pages_.begin() + place, page);
}

void Composer::skip(double ems) {
  if (!at_top()) pages_.back().used += std::min(ems * letter_, space_left());
}

void Composer::place(double height, Drawing draw) {
  ComposedPage& page = pages_.back();
  page.parts.emplace_back(
      [top = page.used, draw = std::move(draw)](Pen& pen) { pen.within({0, top}, 1, [&] { draw(pen); }); });
  page.used += height;
}

void Composer::flow(const SharedGalley& galley) {
  constexpr double least_ems = 6;
  for (int line = 0; line < galley->lines();) {
    const double space = space_left() / letter_;
    const int end = galley->fill(nullptr, line, space);
    const double height = end > line ? std::min(space, galley->height(line, end)) : 0;
    // A strip of a few lines at the foot of a page is not worth beginning.
    if (end == galley->lines() || (end > line && space >= least_ems)) {
      place(height * letter_, [=, letter = letter_](Pen& pen) {
        pen.within({}, letter, [&] { galley->fill(&pen, line, height, end); });
      });
      pages_.back().cites_bestiary |= galley->has_text(bestiary_sign, line, end);
      line = end;
    }
    if (line < galley->lines()) turn();
  }
}

}  // namespace warren
