// Fills the pages of a booklet from top to bottom. Lengths are in points.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/formats/print/galley.hpp"

namespace warren {

using SharedGalley = std::shared_ptr<const Galley>;

inline constexpr PointF page_margin{44, 50};

struct ComposedPage {
  PointF area;                 ///< for type
  std::vector<Drawing> parts;  ///< from the top left corner of the type area
  double used = 0;             ///< of its height
  double padding = 0;          ///< the part of `used` that is blank
  std::string chapter;         ///< for its running head
  bool cites_bestiary = false;

  [[nodiscard]] double blank_share() const { return 1 - (used - padding) / area.y; }
};

/// A copy is cheap, so that several ways to go on can be tried.
class Composer {
 public:
  /// `letter` is the size of the body text.
  Composer(PointF area, double letter) : area_(area), letter_(letter), pages_{{.area = area}} {}

  [[nodiscard]] PointF area() const { return area_; }
  [[nodiscard]] double letter() const { return letter_; }
  [[nodiscard]] const std::vector<ComposedPage>& pages() const { return pages_; }
  [[nodiscard]] bool at_top() const { return pages_.back().used == 0; }
  [[nodiscard]] double space_left() const { return area_.y - pages_.back().used; }
  /// How bad the blank parts of the pages look, in the units of `Composition::cost`. The last page counts
  /// only if the booklet `ends` there.
  [[nodiscard]] double emptiness(bool ends) const;
  /// A composer that has only the last page of this one.
  [[nodiscard]] Composer last_page() const;
  /// A blank page whose paper lies the other way.
  [[nodiscard]] Composer turned_page() const;

  /// The following pages have the name in their running heads.
  void begin_chapter(std::string name) { chapter_ = std::move(name); }
  /// This page has the chapter's name in its running head too.
  void name_page() { pages_.back().chapter = chapter_; }
  /// Begins a new page, unless this one is blank.
  void turn();
  /// Leaves a gap of so many ems, except at the top of a page.
  void skip(double ems);
  /// Leaves a gap that counts as blank, also at the top of a page.
  void pad(double height);
  /// Puts in a finished page, at a place from 0.
  void insert(int place, const ComposedPage& page);
  void place(double height, Drawing draw);
  /// Over as many pages as it takes. The columns of each are as even as can be.
  void flow(const SharedGalley& galley);

 private:
  PointF area_;
  double letter_;
  std::string chapter_;
  std::vector<ComposedPage> pages_;
};

}  // namespace warren
