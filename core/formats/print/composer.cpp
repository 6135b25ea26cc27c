#include "core/formats/print/composer.hpp"

#include <algorithm>
#include <utility>

#include "core/formats/key/key.hpp"

namespace warren {

double Composer::emptiness() const {
  double cost = 0;
  for (const ComposedPage& page : pages_) {
    // A chapter may end halfway down a page. A gap within a chapter shows sooner.
    const double blank = 1 - page.used / area_.y;
    cost += &page == &pages_.back() ? 9 * std::max(0.0, blank - 0.5) + 0.5 * blank
                                    : 5 * std::max(0.0, blank - 0.15);
  }
  return cost;
}

void Composer::turn() {
  if (!at_top()) pages_.push_back({.chapter = chapter_});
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
