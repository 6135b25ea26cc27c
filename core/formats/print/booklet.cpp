// The PDF: its paper, the size of its type, its first page, and the heads and feet of the others.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/base/text.hpp"
#include "core/formats/print/chapter.hpp"
#include "core/formats/print/key_type.hpp"
#include "core/formats/print/pages.hpp"

namespace warren {
namespace {

constexpr double usual_letter = 10;
constexpr double head_letters = 9;

struct Booklet {
  std::vector<ComposedPage> pages;
  std::vector<std::pair<std::string, int>> bookmarks;
  int bestiary_page = 0;  ///< from 1
  double cost = 0;
};

PointF type_area(PointF paper) {
  return {paper.x - 2 * page_margin.x, paper.y - 2 * page_margin.y};
}

/// True only if the map comes out clearly larger on paper that lies sideways. A key reads better on upright
/// paper, so a map with one must also be too small there.
bool fits_better_sideways(const FloorChapter& chapter, PointF upright) {
  constexpr double small_tile = 7;
  constexpr double heading_and_legend = 70;
  const auto tile_on = [&](PointF paper) {
    return fitting_tile(chapter.map->extent(), {type_area(paper).x, type_area(paper).y - heading_and_legend});
  };
  return tile_on({upright.y, upright.x}) > 1.15 * tile_on(upright) &&
         (chapter.key->entries.empty() || tile_on(upright) < small_tile);
}

Composer title_page(Pen& pen, const Key& key, Composer pages, Progress* progress) {
  const KeyType type(pen, pages.area().x / pages.letter(), progress);
  pages.flow(std::make_shared<const Galley>(type.title(key)));
  if (key.introduction.empty()) return pages;
  pages.skip(0.4);
  pages.flow(std::make_shared<const Galley>(type.introduction(key)));
  pages.skip(1.6);
  return pages;
}

Booklet booklet_in(double letter, Pen& pen, const Key& key, const std::vector<FloorChapter>& chapters,
                   PointF area) {
  Compositions ways{std::make_shared<const Composition>(
      Composition{title_page(pen, key, Composer(area, letter), chapters[0].map->input().progress)})};
  for (const FloorChapter& chapter : chapters)
    ways = compose_chapter(pen, ways, chapter, &chapter == &chapters.back() ? &key : nullptr);
  std::vector<const Composition*> chain;
  for (const Composition* made = ways[0].get(); made != nullptr; made = made->before.get())
    chain.push_back(made);
  Booklet booklet{.pages = chain.back()->pages.pages(),
                  .cost = ways[0]->cost + 0.3 * std::abs(letter - usual_letter) *
                                              std::sqrt(2.0 * static_cast<double>(chapters.size()))};
  for (const FloorChapter& chapter : chapters) {
    chain.pop_back();
    const Composition& made = *chain.back();
    const auto continued = static_cast<int>(booklet.pages.size());
    if (chapters.size() > 1 && !chapter.key->heading.empty())
      booklet.bookmarks.emplace_back(chapter.key->heading, continued + made.first_page);
    if (&chapter == &chapters.back() && !key.bestiary.empty())
      booklet.bookmarks.emplace_back(key.bestiary_heading,
                                     booklet.bestiary_page = continued + made.appendix_page);
    booklet.pages.pop_back();
    booklet.pages.insert(booklet.pages.end(), made.pages.pages().begin(), made.pages.pages().end());
  }
  if (booklet.pages.back().parts.empty()) booklet.pages.pop_back();
  return booklet;
}

/// Type a little smaller or larger can save a nearly empty page. A long book is not worth setting again.
Booklet best_booklet(Pen& pen, const Key& key, const std::vector<FloorChapter>& chapters, PointF area) {
  constexpr std::size_t long_book = 24;
  Booklet best = booklet_in(usual_letter, pen, key, chapters, area);
  for (const double letter : {9.5, 10.5, 9.0, 11.0}) {
    if (best.pages.size() > long_book) break;
    if (Booklet other = booklet_in(letter, pen, key, chapters, area); other.cost < best.cost)
      best = std::move(other);
  }
  return best;
}

void draw_running_head(Pen& pen, const std::string& title, const std::string& chapter, double width) {
  constexpr double y = -21;
  for (const auto& [text, across] : {std::pair(title, 0.0), {chapter, 1.0}}) {
    std::vector<RichText> lines =
        pen.wrap(RichText(first_bytes(text, 200), emphasis::small_capitals), head_letters, 0.46 * width);
    if (!lines.empty())
      pen.text({across * width, y}, lines[0].add(lines.size() > 1 ? "…" : ""), head_letters, soft_ink,
               across);
  }
  if (!title.empty() || !chapter.empty()) pen.line({0, y + 7}, {width, y + 7}).stroke(soft_ink, 0.3);
}

/// `number` counts from 1.
Drawing finished_page(const Booklet& booklet, int number, const Key& key, bool bare) {
  const ComposedPage& page = booklet.pages[number - 1];
  const PointF area = page.area;
  const bool numbered = booklet.pages.size() > 1 && !bare;
  const std::string footnote =
      page.cites_bestiary && number <= booklet.bestiary_page
          ? fmt::format(
                "{} See {}{}", bestiary_sign, key.bestiary_heading,
                number == booklet.bestiary_page ? "" : fmt::format(", page {}", booklet.bestiary_page))
          : "";
  return [=, title = key.title](Pen& pen) {
    pen.within(page_margin, 1, [&] {
      if (numbered && number > 1) draw_running_head(pen, title, page.chapter, area.x);
      for (const Drawing& part : page.parts) part(pen);
      pen.text({0, area.y + 20}, RichText(footnote, emphasis::italic), head_letters, soft_ink, 0);
      if (numbered)
        pen.text({area.x / 2, area.y + 20}, RichText(std::to_string(number)), usual_letter, black, 0.5);
    });
  };
}

}  // namespace

Pages map_pages(const ExportInputs& floors) {
  const ExportOptions& options = floors[0].options;
  const Key key = write_key(floors);
  Pen pen;
  std::vector<FloorChapter> chapters;
  for (const ExportInput& input : floors) {
    const FloorKey& own = key.floors[chapters.size()];
    chapters.push_back({&own, std::make_shared<const MapDrawing>(input), {}, call_out_notes(pen, own)});
  }
  const PointF upright = paper_size(options.paper);
  // The first page has to hold the title and a map. A later map can turn its own page.
  Pages all{.paper = fits_better_sideways(chapters[0], upright) ? PointF{upright.y, upright.x} : upright,
            .title = key.title};
  for (FloorChapter& chapter : chapters) {
    if (options.inch_pages) chapter.inch_pages = cut_up(chapter.map->input().tile_grid, all.paper);
  }
  const Booklet booklet = best_booklet(pen, key, chapters, type_area(all.paper));
  all.bookmarks = booklet.bookmarks;
  for (int number = 1; number <= std::ssize(booklet.pages); ++number) {
    all.drawings.push_back(finished_page(booklet, number, key, options.bare));
    const PointF area = booklet.pages[number - 1].area;
    if ((area.x < area.y) != (all.paper.x < all.paper.y)) all.turned.push_back(number - 1);
  }
  for (const FloorChapter& chapter : chapters) {
    for (const InchPage& page : chapter.inch_pages)
      all.drawings.push_back(inch_page(chapter.map, page, all.paper));
  }
  return all;
}

}  // namespace warren
