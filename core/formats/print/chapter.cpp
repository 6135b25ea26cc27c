#include "core/formats/print/chapter.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "core/formats/print/key_type.hpp"
#include "core/formats/print/legend.hpp"
#include "core/formats/print/pages.hpp"

namespace warren {
namespace {

constexpr double cost_of_a_page = 0.3;
/// The gaps of a chapter, in ems.
constexpr double below_heading = 0.8;
constexpr double above_legend = 0.4;
constexpr double above_entries = 1.6;

/// The map at one size, with all call-outs or none.
struct MapFigure {
  double tile = 0;
  std::vector<CallOut> call_outs;
  double top = 0;  ///< from the map's upper edge, as is the next
  double bottom = 0;
};

class ChapterComposer {
 public:
  ChapterComposer(Pen& pen, const Composer& opening, const Chapter& chapter, const Key* appendix)
      : chapter_(chapter),
        input_(chapter.map->input()),
        extent_(chapter.map->extent()),
        area_(opening.area()),
        letter_(opening.letter()),
        legend_(std::make_shared<const Legend>(pen, input_, area_.x / letter_)) {
    const KeyType type(pen, area_.x / letter_, input_.progress);
    heading_ = std::make_shared<const Galley>(type.heading(*chapter.key));
    entries_ = std::make_shared<const Galley>(type.entries(*chapter.key));
    std::set<Id> called_out;
    for (const CallOutNote& note : chapter.notes) called_out.insert(note.room);
    if (!called_out.empty())
      entries_beside_call_outs_ = std::make_shared<const Galley>(type.entries(*chapter.key, called_out));
    if (appendix != nullptr && !appendix->bestiary.empty()) {
      appendix_name_ = appendix->bestiary_heading;
      appendix_heading_ = std::make_shared<const Galley>(type.bestiary_heading(*appendix));
      appendix_ = std::make_shared<const Galley>(type.bestiary(*appendix));
    }
    around_map_ = (heading_->height() + below_heading + above_legend + legend_->height()) * letter_;
    full_tile_ = fitting_tile(extent_, {area_.x, std::max(inch, area_.y - around_map_)});
  }

  Composition best_from(const Composer& opening) {
    Composer fresh = opening;
    fresh.turn();
    try_sizes(fresh);
    if (!opening.at_top()) try_sizes(opening);
    return std::move(best_).value_or(Composition{opening});
  }

 private:
  void try_sizes(const Composer& start) {
    const double height = std::max(start.at_top() ? inch : 0, start.space_left() - around_map_);
    const double largest = fitting_tile(extent_, {area_.x, height});
    for (const double share : {1.0, 0.94, 0.88, 0.82, 0.76, 0.7, 0.63, 0.56, 0.5}) {
      const double tile = largest * share;
      if (tile < 0.3 * full_tile_ || (best_ && shrinking_cost(tile) > best_->cost)) return;
      const MapFigure plain{tile, {}, 0, extent_.h * tile};
      try_figure(start, plain, false);
      if (share == 1) try_figure(start, plain, true);
      if (const auto figure = with_call_outs(tile, height)) {
        try_figure(start, *figure, false);
        try_figure(start, *figure, true);
      }
    }
  }

  [[nodiscard]] std::optional<MapFigure> with_call_outs(double tile, double height) const {
    if (chapter_.notes.empty()) return std::nullopt;
    const PointF size{extent_.w * tile, extent_.h * tile};
    const double spare = std::min(inch, (height - size.y) / 2);
    auto placed = place_call_outs(chapter_.notes, *chapter_.map, tile,
                                  {(size.x - area_.x) / 2, -spare, area_.x, size.y + 2 * spare});
    if (!placed) return std::nullopt;
    MapFigure figure{tile, std::move(*placed), 0, size.y};
    for (const CallOut& each : figure.call_outs) {
      figure.top = std::min(figure.top, each.corner.y);
      figure.bottom = std::max(figure.bottom, each.corner.y + each.shape.size.y);
    }
    return figure;
  }

  /// A map with large tiles can spare more.
  [[nodiscard]] double shrinking_cost(double tile) const {
    const double lost = 1 - tile / full_tile_;
    return (1.5 * lost + 6 * lost * lost) * std::clamp(8.5 / tile, 0.4, 2.0);
  }

  void add_figure(Composer& pages, const MapFigure& figure, bool alone) const {
    pages.flow(heading_);
    pages.skip(below_heading);
    const double high = figure.bottom - figure.top;
    // A map that has the page to itself lies a little above the middle.
    if (alone)
      pages.skip(0.4 *
                 std::max(0.0, (pages.space_left() - high) / letter_ - above_legend - legend_->height()));
    pages.place(high, [figure, map = chapter_.map, index = chapter_.inch_pages, extent = extent_,
                       left = (area_.x - extent_.w * figure.tile) / 2](Pen& pen) {
      pen.within({left, -figure.top}, 1, [&] {
        pen.within({}, figure.tile, [&] {
          map->draw(pen, extent);
          draw_index(pen, index, extent);
        });
        draw_call_outs(pen, figure.call_outs);
      });
    });
    pages.skip(above_legend);
    pages.place(legend_->height() * letter_, [legend = legend_, letter = letter_](Pen& pen) {
      pen.in_book_face([&] { pen.within({}, letter, [&] { legend->draw(pen); }); });
    });
  }

  void add_appendix(Composition& made) const {
    constexpr double least_ems = 10;
    Composer& pages = made.pages;
    pages.skip(2.2);
    if (pages.space_left() <
        (appendix_heading_->height() + std::min(least_ems, appendix_->height() + 1)) * letter_) {
      pages.begin_chapter("");
      pages.turn();
    }
    pages.begin_chapter(appendix_name_);
    made.appendix_page = static_cast<int>(pages.pages().size()) - 1;
    pages.flow(appendix_heading_);
    pages.skip(0.5);
    pages.flow(appendix_);
  }

  /// `alone`: the key begins on the next page.
  void try_figure(const Composer& start, const MapFigure& figure, bool alone) {
    stop_if_cancelled(input_.progress);
    Composition made{start, shrinking_cost(figure.tile), static_cast<int>(start.pages().size()) - 1};
    Composer& pages = made.pages;
    pages.begin_chapter(chapter_.key->heading);
    add_figure(pages, figure, alone);
    if (alone && entries_->lines() > 0) pages.turn();
    pages.skip(above_entries);
    // A key on the map's page need not repeat the call-outs.
    const double space = pages.space_left() / letter_;
    const bool one_page = !alone && !figure.call_outs.empty() && entries_beside_call_outs_->fits(space);
    pages.flow(one_page ? entries_beside_call_outs_ : entries_);
    // A few entries below the map are better on the next page with the others.
    if (!alone && std::ssize(pages.pages()) > made.first_page + 1) made.cost += space < 20 ? 0.35 : 0.1;
    if (!chapter_.notes.empty() && !one_page) made.cost += figure.call_outs.empty() ? 1.4 : 1.1;
    if (appendix_) add_appendix(made);
    made.cost += pages.emptiness() + cost_of_a_page * static_cast<double>(pages.pages().size());
    if (!best_ || made.cost < best_->cost) best_ = std::move(made);
  }

  const Chapter& chapter_;
  const ExportInput& input_;
  Rect extent_;
  PointF area_;
  double letter_;
  std::shared_ptr<const Legend> legend_;
  SharedGalley heading_;
  SharedGalley entries_;
  SharedGalley entries_beside_call_outs_;  ///< null if there are no short notes
  std::string appendix_name_;
  SharedGalley appendix_heading_;  ///< both are null if no bestiary follows
  SharedGalley appendix_;
  double around_map_ = 0;  ///< the height of the heading and the legend
  double full_tile_ = 0;
  std::optional<Composition> best_;
};

}  // namespace

double fitting_tile(Rect extent, PointF space) {
  return std::min({space.x / extent.w, space.y / extent.h, inch / 2});
}

Composition compose_chapter(Pen& pen, const Composer& opening, const Chapter& chapter, const Key* appendix) {
  return ChapterComposer(pen, opening, chapter, appendix).best_from(opening);
}

}  // namespace warren
