#include "core/formats/print/chapter.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "core/formats/print/key_type.hpp"
#include "core/formats/print/legend.hpp"
#include "core/formats/print/pages.hpp"

namespace warren {
namespace {

constexpr double cost_of_a_page = 0.3;
/// For a map whose paper lies the other way.
constexpr double cost_of_turning = 0.25;
/// For a key that is set loosely, to fill its page.
constexpr double cost_of_loose_key = 0.5;
/// In points. Tokens are easy to read on tiles of this size.
constexpr double legible_tile = 9.5;
/// How far a map may reach into each side margin, in points.
constexpr double map_overhang = 16;
/// The gaps of a chapter, in ems.
constexpr double above_heading = 2.2;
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

/// A map with its heading and its legend, for pages of one width.
class MapSetter {
 public:
  MapSetter(Pen& pen, const Composer& page, const FloorChapter& chapter)
      : chapter_(chapter),
        extent_(chapter.map->extent()),
        area_(page.area()),
        letter_(page.letter()),
        legend_(std::make_shared<const Legend>(pen, chapter.map->input(), area_.x / letter_)),
        heading_(std::make_shared<const Galley>(
            KeyType(pen, area_.x / letter_, chapter.map->input().progress).heading(*chapter.key))),
        around_map_((heading_->height() + below_heading + above_legend + legend_->height()) * letter_) {}

  /// The height that a page has left for the map.
  [[nodiscard]] double height_on(const Composer& page) const {
    return std::max(page.at_top() ? inch : 0, page.space_left() - around_map_);
  }
  [[nodiscard]] double tile_in(double height) const {
    return fitting_tile(extent_, {area_.x + 2 * map_overhang, height});
  }
  [[nodiscard]] double full_tile() const { return tile_in(std::max(inch, area_.y - around_map_)); }
  [[nodiscard]] MapFigure plain(double tile) const { return {tile, {}, 0, extent_.h * tile}; }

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

  /// `alone`: nothing follows on the page.
  void add(Composer& pages, const MapFigure& figure, bool alone) const {
    pages.flow(heading_);
    pages.skip(below_heading);
    const double high = figure.bottom - figure.top;
    // A map that has the page to itself lies a little above the middle.
    if (alone)
      pages.pad(0.4 *
                std::max(0.0, pages.space_left() - high - (above_legend + legend_->height()) * letter_));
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

 private:
  const FloorChapter& chapter_;
  Rect extent_;
  PointF area_;
  double letter_;
  std::shared_ptr<const Legend> legend_;
  SharedGalley heading_;
  double around_map_;  ///< the height of the heading and the legend
};

class ChapterComposer {
 public:
  ChapterComposer(Pen& pen, const Composer& page, const FloorChapter& chapter, const Key* appendix)
      : chapter_(chapter),
        input_(chapter.map->input()),
        letter_(page.letter()),
        handout_(input_.options.player || input_.options.bare),
        ends_booklet_(appendix != nullptr),
        map_(pen, page, chapter) {
    const KeyType type(pen, page.area().x / letter_, input_.progress);
    entries_ = std::make_shared<const Galley>(type.entries(*chapter.key));
    if (Galley loose = entries_->loosened(); !handout_ && loose.fits(page.area().y / letter_))
      loose_entries_ = std::make_shared<const Galley>(std::move(loose));
    std::set<Id> called_out;
    for (const CallOutNote& note : chapter.notes) called_out.insert(note.room);
    if (!called_out.empty())
      entries_beside_call_outs_ = std::make_shared<const Galley>(type.entries(*chapter.key, called_out));
    if (appendix != nullptr && !appendix->bestiary.empty()) {
      appendix_name_ = appendix->bestiary_heading;
      appendix_heading_ = std::make_shared<const Galley>(type.bestiary_heading(*appendix));
      appendix_ = std::make_shared<const Galley>(type.bestiary(*appendix));
    }
    full_tile_ = map_.full_tile();
    // The paper is turned only for a map that comes out clearly larger, and that a key leaves too small.
    const MapSetter turned(pen, page.turned_page(), chapter);
    const double wanted = handout_ ? turned.full_tile() : std::min(turned.full_tile(), legible_tile);
    if (wanted < 1.12 * full_tile_) return;
    full_tile_ = wanted;
    turned_plate_ = plate_of(turned, page.turned_page());
  }

  void go_on_from(const std::shared_ptr<const Composition>& before, bool may_turn) {
    before_ = before;
    Composer opening = before->pages.last_page();
    const bool after_title = before->before == nullptr;
    if (may_turn) {
      Composer fresh = opening;
      fresh.turn();
      try_sizes(fresh, 0.3);
      if (turned_plate_ && !after_title) try_plate(fresh, *turned_plate_);
    }
    // Players get each floor on a sheet of its own.
    if (opening.at_top() || (handout_ && !after_title)) return;
    if (!after_title) opening.skip(above_heading);
    try_sizes(opening, after_title ? 0.3 : 0.55);
  }

  [[nodiscard]] Compositions best() const {
    Compositions all;
    for (const auto& [blank, made] : best_) all.push_back(made);
    return all;
  }

 private:
  /// A key begins on the page of its map, or on the next.
  enum class KeyPlace { below, next_page, next_page_loosely };

  /// A page that holds only the map, and lies the other way.
  struct Plate {
    ComposedPage page;
    double cost;
  };

  [[nodiscard]] Plate plate_of(const MapSetter& map, Composer page) const {
    const double tile = map.full_tile();
    const auto figure = map.with_call_outs(tile, map.height_on(page));
    map.add(page, figure.value_or(map.plain(tile)), true);
    return {page.pages().back(), cost_of_turning + shrinking_cost(tile) + repeating_cost(figure.has_value())};
  }

  /// `least` is the smallest share of its full size at which the map is worth trying.
  void try_sizes(const Composer& start, double least) {
    const double height = map_.height_on(start);
    const double largest = map_.tile_in(height);
    for (const double share : {1.0, 0.94, 0.88, 0.82, 0.76, 0.7, 0.63, 0.56, 0.5}) {
      const double tile = largest * share;
      if (tile < least * map_.full_tile() || before_->cost + shrinking_cost(tile) > least_cost_ + slack())
        return;
      const auto figure = map_.with_call_outs(tile, height);
      for (const KeyPlace place : {KeyPlace::below, KeyPlace::next_page, KeyPlace::next_page_loosely}) {
        if (place == KeyPlace::below || share == 1) try_figure(start, map_.plain(tile), place);
        if (figure) try_figure(start, *figure, place);
      }
    }
  }

  /// How much dearer than the best a way may be, and yet win by what the next chapter makes of its last page.
  [[nodiscard]] double slack() const { return ends_booklet_ || handout_ ? 0 : 1.5; }

  /// A map with large tiles can spare more.
  [[nodiscard]] double shrinking_cost(double tile) const {
    const double lost = std::max(0.0, 1 - tile / full_tile_);
    return (1.5 * lost + 6 * lost * lost) * std::clamp(8.5 / tile, 0.4, 2.0);
  }

  /// For a key that has to hold the short notes.
  [[nodiscard]] double repeating_cost(bool has_call_outs) const {
    return chapter_.notes.empty() ? 0 : has_call_outs ? 1.1 : 1.4;
  }

  void add_appendix(Composition& made) const {
    constexpr double least_ems = 10;
    Composer& pages = made.pages;
    pages.skip(above_heading);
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

  void try_figure(const Composer& start, const MapFigure& figure, KeyPlace place) {
    stop_if_cancelled(input_.progress);
    const bool alone = place != KeyPlace::below;
    const bool loose = place == KeyPlace::next_page_loosely;
    if ((handout_ && entries_->lines() == 0 && !alone) || (loose && !loose_entries_)) return;
    Composition made{start, shrinking_cost(figure.tile), static_cast<int>(start.pages().size()) - 1};
    Composer& pages = made.pages;
    pages.begin_chapter(chapter_.key->heading);
    map_.add(pages, figure, alone);
    if (alone && entries_->lines() == 0) pages.begin_chapter("");
    if (alone) pages.turn();
    pages.skip(above_entries);
    // A key on the map's page need not repeat the call-outs.
    const double space = pages.space_left() / letter_;
    const bool one_page = !alone && !figure.call_outs.empty() && entries_beside_call_outs_->fits(space);
    pages.flow(one_page ? entries_beside_call_outs_ : loose ? loose_entries_ : entries_);
    if (loose) made.cost += cost_of_loose_key;
    // A few entries below the map are better on the next page with the others.
    if (!alone && std::ssize(pages.pages()) > made.first_page + 1) made.cost += space < 20 ? 0.35 : 0.1;
    if (!one_page) made.cost += repeating_cost(!figure.call_outs.empty());
    if (appendix_) add_appendix(made);
    offer(std::move(made));
  }

  /// The plate comes before the last page of `start`, which is blank.
  void try_plate(const Composer& start, const Plate& plate) {
    stop_if_cancelled(input_.progress);
    Composition made{start, plate.cost, static_cast<int>(start.pages().size()) - 1};
    Composer& pages = made.pages;
    pages.begin_chapter(chapter_.key->heading);
    if (entries_->lines() > 0) pages.name_page();
    pages.flow(entries_);
    pages.insert(made.first_page, plate.page);
    if (appendix_) add_appendix(made);
    offer(std::move(made));
  }

  void offer(Composition made) {
    constexpr int steps = 6;
    if (handout_) made.pages.turn();
    const std::vector<ComposedPage>& pages = made.pages.pages();
    const double blank = pages.back().blank_share();
    const double paper = static_cast<double>(pages.size()) - (ends_booklet_ && made.pages.at_top() ? 2 : 1);
    made.cost += before_->cost + made.pages.emptiness(ends_booklet_) + cost_of_a_page * paper;
    made.before = before_;
    least_cost_ = std::min(least_cost_, made.cost);
    auto& best = best_[ends_booklet_ ? 0 : static_cast<int>(blank * steps)];
    if (!best || made.cost < best->cost) best = std::make_shared<const Composition>(std::move(made));
  }

  const FloorChapter& chapter_;
  const ExportInput& input_;
  double letter_;
  bool handout_;
  bool ends_booklet_;
  MapSetter map_;
  std::optional<Plate> turned_plate_;
  SharedGalley entries_;
  SharedGalley entries_beside_call_outs_;  ///< null if there are no short notes
  SharedGalley loose_entries_;             ///< null if they would take more than a page
  std::string appendix_name_;
  SharedGalley appendix_heading_;  ///< both are null if no bestiary follows
  SharedGalley appendix_;
  double full_tile_ = 0;
  std::shared_ptr<const Composition> before_;
  double least_cost_ = 1e9;
  std::map<int, std::shared_ptr<const Composition>> best_;  ///< by how much of the last page is blank
};

}  // namespace

double fitting_tile(Rect extent, PointF space) {
  return std::min({space.x / extent.w, space.y / extent.h, inch / 2});
}

Compositions compose_chapter(Pen& pen, const Compositions& openings, const FloorChapter& chapter,
                             const Key* appendix) {
  // A long key is not worth setting many times.
  constexpr std::size_t long_key = 150;
  // Only one of the openings is worth leaving for a new page.
  const auto best_to_leave = *std::ranges::min_element(openings, {}, [](const auto& opening) {
    Composer left = opening->pages.last_page();
    left.turn();
    return opening->cost + left.emptiness(false) + cost_of_a_page * static_cast<double>(left.pages().size());
  });
  ChapterComposer composer(pen, best_to_leave->pages, chapter, appendix);
  composer.go_on_from(best_to_leave, true);
  for (const auto& opening : openings) {
    if (opening != best_to_leave && chapter.key->entries.size() < long_key)
      composer.go_on_from(opening, false);
  }
  return composer.best();
}

}  // namespace warren
