#include "core/formats/print/pages.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace warren {

PointF paper_size(std::string_view name) {
  if (name == "letter") return {8.5 * inch, 11 * inch};
  if (name == "tabloid") return {11 * inch, 17 * inch};
  return name == "a3" ? PointF{297 * millimetre, 420 * millimetre}
                      : PointF{210 * millimetre, 297 * millimetre};
}

Preview pages_preview(const Pages& pages, Point size) {
  constexpr double gap = 16;
  const PointF paper = pages.paper;
  const int shown = std::min(static_cast<int>(pages.drawings.size()), 2);
  const PointF step = paper.x < paper.y ? PointF{paper.x + gap, 0} : PointF{0, paper.y + gap};
  const auto draw = [&](Pen& pen) {
    for (int page = 0; page < shown; ++page) {
      pen.within({step.x * page, step.y * page}, 1, [&] {
        pen.rect({0, 0, pages.paper_of(page).x, pages.paper_of(page).y}).fill(white);
        pages.drawings[page](pen);
      });
    }
  };
  const PointF last = pages.paper_of(shown - 1);
  return {fitted_image(std::max(paper.x, last.x + step.x * (shown - 1)),
                       std::max(paper.y, last.y + step.y * (shown - 1)), size, draw),
          counted(std::ssize(pages.drawings), "page")};
}

Preview markdown_preview(const ExportInputs& floors, Point size) {
  constexpr double margin = 54;
  constexpr Lettering typed{12, black};
  const PointF paper = paper_size("a4");
  const std::string text = markdown_key(floors);
  const auto draw = [&](Pen& pen) {
    pen.rect({0, 0, paper.x, paper.y}).fill(white);
    double y = margin;
    for (const std::string& line : pen.wrap(first_bytes(text, 5000), typed, paper.x - 2 * margin)) {
      if (y < paper.y - margin) pen.text({margin, y}, line, typed, 0);
      y += 1.35 * typed.size;
    }
  };
  return {fitted_image(paper.x, paper.y, size, draw), counted(std::ranges::count(text, '\n'), "line")};
}

}  // namespace warren
