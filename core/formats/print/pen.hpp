#pragma once

#include <cairo.h>

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/progress.hpp"
#include "core/formats/key/rich_text.hpp"
#include "core/looks/surface.hpp"
#include "core/model/tile_grid.hpp"

// Drawing with cairo and pango, and the surfaces that it goes to.

namespace warren {

/// Shapes are added to a path, which `fill` or `stroke` then uses up. Text is never taken for markup. To
/// paint a map on a pen, scale the pen so that its unit is a tile.
class Pen : public Surface {
 public:
  /// A pen that only measures text.
  Pen();
  explicit Pen(cairo_surface_t* surface);
  ~Pen() override;

  /// Draws with the origin at a spot, and lengths multiplied by `scale`.
  void within(PointF origin, double scale, const std::function<void()>& draw);
  void clipped(const std::vector<Curve>& curves, const std::function<void()>& draw);

  Pen& rect(RectF box);
  Pen& line(PointF from, PointF to);
  Pen& polygon(const std::vector<PointF>& corners);
  Pen& curves(const std::vector<Curve>& all);
  void fill(Color color);
  void stroke(Color color, double width, bool round = false);
  void paint(Paint paint);

  /// One line, its middle at the spot's height. `across` is 0 to begin there, 0.5 to centre, 1 to end.
  void text(PointF at, std::string_view text, Lettering lettering, double across);
  double width(std::string_view text, Lettering lettering);
  /// Broken as the script's rules allow.
  std::vector<std::string> wrap(std::string_view text, Lettering lettering, double width);

  // Rich text is always in the book face.
  void text(PointF at, const RichText& text, double size, Color color, double across);
  double width(const RichText& text, double size);
  std::vector<RichText> wrap(const RichText& text, double size, double width);
  /// Plain text is in the book face too while `draw` runs, with capitals of the usual height.
  void in_book_face(const std::function<void()>& draw);

  void fill_box(RectF box, Color color) override { rect(box).fill(color); }
  void fill(const Shape& tiles, Color color) override;
  void area(const std::vector<Curve>& all, Color color,
            const std::vector<std::array<PointF, 4>>* /*slices*/) override {
    curves(all).fill(color);
  }
  void trace(const std::vector<Curve>& all, Color color, double wide) override {
    curves(all).stroke(color, wide, true);
  }
  void polygon(const std::vector<PointF>& corners, Paint with) override { polygon(corners).paint(with); }
  void circle(PointF centre, double radius, Paint with) override;
  void line(PointF from, PointF to, Color color, double wide) override { line(from, to).stroke(color, wide); }
  void text(PointF centre, std::string_view words, Lettering lettering) override {
    text(centre, words, lettering, 0.5);
  }
  void badge(PointF centre, Badge badge, double radius) override;

  void end_page() { cairo_show_page(cairo_); }
  /// Throws Error if cairo has failed.
  void check() const;

 private:
  struct Typesetter;
  void use(Color color);
  /// Draws the line that the typesetter holds.
  void show_line(PointF at, double size, Color color, double across);

  cairo_t* cairo_;
  std::unique_ptr<Typesetter> typesetter_;
};

using Drawing = std::function<void(Pen&)>;

struct Pages {
  PointF paper;
  std::vector<Drawing> drawings;  ///< one for each page; they refer to the ExportInput
  std::string title;
  std::vector<std::pair<std::string, int>> bookmarks;  ///< each with its page, from 1
  std::vector<int> turned;                             ///< the pages, from 0, whose paper lies the other way

  [[nodiscard]] PointF paper_of(int page) const;
};

/// The drawing is in pixels. A pixel that it covers only in part has its colour multiplied by its opacity.
Image image_of(Point size, const Drawing& draw);
/// Both give a file's bytes. The drawing is in pixels, or for a PDF in points.
std::string svg_of(Point size, const Drawing& draw);
std::string pdf_of(const Pages& pages, Progress* progress);

/// A drawing of a width and height, scaled to fit so many pixels.
Image fitted_image(double width, double height, Point size, const Drawing& draw);

/// Pixels a tile for a picture of a width and height in tiles: `asked`, or if that is 0, `usual` as far as
/// it fits. Throws Error for a picture that few programs could open.
int pixels_a_tile(int asked, int usual, Point tiles);

}  // namespace warren
