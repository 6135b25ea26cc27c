// Fills the pages of a booklet from top to bottom. Lengths are in points.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/formats/print/galley.hpp"

namespace warren {

using SharedGalley = std::shared_ptr<const Galley>;

struct ComposedPage {
  std::vector<Drawing> parts;  ///< from the top left corner of the type area
  double used = 0;             ///< of its height
  std::string chapter;         ///< for its running head
  bool cites_bestiary = false;
};

/// A copy is cheap, so that several ways to go on can be tried.
class Composer {
 public:
  /// `letter` is the size of the body text.
  Composer(PointF area, double letter) : area_(area), letter_(letter) {}

  [[nodiscard]] PointF area() const { return area_; }
  [[nodiscard]] double letter() const { return letter_; }
  [[nodiscard]] const std::vector<ComposedPage>& pages() const { return pages_; }
  [[nodiscard]] bool at_top() const { return pages_.back().used == 0; }
  [[nodiscard]] double space_left() const { return area_.y - pages_.back().used; }
  /// How bad the blank parts of the pages look, in the units of `Booklet`'s costs.
  [[nodiscard]] double emptiness() const;

  /// The following pages have the name in their running heads.
  void begin_chapter(std::string name) { chapter_ = std::move(name); }
  /// Begins a new page, unless this one is blank.
  void turn();
  /// Leaves a gap of so many ems, except at the top of a page.
  void skip(double ems);
  void place(double height, Drawing draw);
  /// Over as many pages as it takes. The columns of each are as even as can be.
  void flow(const SharedGalley& galley);

 private:
  PointF area_;
  double letter_;
  std::string chapter_;
  std::vector<ComposedPage> pages_{1};
};

}  // namespace warren
