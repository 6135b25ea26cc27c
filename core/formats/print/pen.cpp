#include "core/formats/print/pen.hpp"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <pango/pangocairo.h>

#include <algorithm>
#include <numbers>
#include <optional>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/fonts/font_files.hpp"
#include "core/looks/icons.hpp"

namespace warren {
namespace {

/// Text is set at this size and then scaled, so that its shape is the same on every surface.
constexpr double type_size = 64;

/// In order of preference. The first is Debian's name for the second.
constexpr const char* book_families =
    "Linux Libertine O,Linux Libertine,Libertinus Serif,Palatino Linotype,Palatino,Times New Roman,serif";
/// The capitals of the window's face over those of the book face.
constexpr double book_enlargement = 1.1;

using Target = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

/// Prefers Fontconfig's font map, which is not the default on Windows and macOS.
PangoFontMap* new_font_map() {
  PangoFontMap* fonts = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
  return fonts != nullptr ? fonts : pango_cairo_font_map_new();
}

void require(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS)
    fail("The picture could not be drawn: {}.", cairo_status_to_string(status));
}

cairo_status_t append(void* bytes, const unsigned char* data, unsigned length) {
  try {
    static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), length);
    return CAIRO_STATUS_SUCCESS;
  } catch (const std::bad_alloc&) {
    return CAIRO_STATUS_NO_MEMORY;
  }
}

/// Draws on a new surface, and then finishes and frees the surface.
void draw_on(cairo_surface_t* surface, const Drawing& draw) {
  const Target owner(surface, cairo_surface_destroy);
  Pen pen(surface);
  pen.check();
  draw(pen);
  pen.check();
  cairo_surface_finish(surface);
  require(cairo_surface_status(surface));
}

/// Keeps the line breaks.
RichText lines_of(std::string_view text) {
  RichText lines;
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1))
    lines.add(text.substr(0, end)).break_line();
  return lines.add(text);
}

/// Lets no line begin with the number of "to 12" or "Ghoul ×3", nor end within "2-7".
void tie_numbers(const std::string& text, PangoAttrList* list) {
  for (std::size_t at = 2; at < text.size(); ++at) {
    if (text[at - 1] != ' ') continue;
    const bool count = text.compare(at, 2, "×") == 0;
    if (!count && !g_ascii_isdigit(text[at])) continue;
    PangoAttribute* tie = pango_attr_allow_breaks_new(FALSE);
    tie->start_index = static_cast<guint>(count || g_ascii_isalpha(text[at - 2]) ? at - 1 : at);
    tie->end_index = static_cast<guint>(std::min(text.find_first_not_of("0123456789-×", at), text.size()));
    pango_attr_list_insert(list, tie);
  }
}

/// The caller owns the list.
PangoAttrList* attributes_of(const RichText& text) {
  PangoAttrList* list = pango_attr_list_new();
  for (const RichText::Stretch& stretch : text.stretches()) {
    const auto add = [&](PangoAttribute* attribute) {
      attribute->start_index = static_cast<guint>(stretch.from);
      attribute->end_index = static_cast<guint>(stretch.to);
      pango_attr_list_insert(list, attribute);
    };
    if ((stretch.style & emphasis::bold) != 0) add(pango_attr_weight_new(PANGO_WEIGHT_BOLD));
    if ((stretch.style & emphasis::italic) != 0) add(pango_attr_style_new(PANGO_STYLE_ITALIC));
    if ((stretch.style & emphasis::small_capitals) != 0) add(pango_attr_font_features_new("smcp, liga 0"));
  }
  tie_numbers(text.text(), list);
  return list;
}

}  // namespace

struct Pen::Typesetter {
  const std::optional<IconFont>& icons = icon_font();
  // A font map must stay on one thread, and the default one would outlive it.
  PangoFontMap* fonts = new_font_map();
  PangoContext* context = pango_font_map_create_context(fonts);
  PangoLayout* layout = nullptr;
  bool book = false;  ///< whether plain text is in the book face

  Typesetter() {
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    layout = pango_layout_new(context);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  }
  Typesetter(const Typesetter&) = delete;
  Typesetter& operator=(const Typesetter&) = delete;
  ~Typesetter() {
    g_object_unref(layout);
    g_object_unref(context);
    g_object_unref(fonts);
  }

  /// `wrap` is at `type_size`; 0 is one line.
  void set(const RichText& text, const char* family, int weight, bool italic, double size,
           double wrap) const {
    // Pango would draw boxes, and report nothing.
    static const bool has_letters = !find_fonts("sans\\-serif", 'a').empty();
    if (!has_letters)
      fail(
          "There is no font to write with. Install one, or put the folder fonts back beside Warren's "
          "program.");
    PangoFontDescription* font = pango_font_description_new();
    pango_font_description_set_family(font, family);
    pango_font_description_set_weight(font, static_cast<PangoWeight>(weight));
    pango_font_description_set_style(font, italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
    pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_width(layout, wrap > 0 ? pango_units_from_double(wrap) : -1);
    pango_layout_set_text(layout, text.text().data(), static_cast<int>(text.text().size()));
    PangoAttrList* attributes = attributes_of(text);
    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);
  }

  void set_rich(const RichText& text, double wrap = 0) const {
    set(text, book_families, PANGO_WEIGHT_NORMAL, false, type_size, wrap);
  }

  void set_plain(RichText text, Face face, double wrap = 0) const {
    if (face == Face::icons && icons)
      return set(text, icons->family.c_str(), icons->weight, false, type_size, wrap);
    if (std::string_view rest = text.text(); face == Face::icons && !rest.empty()) {
      text = RichText(std::string(1, icon::stand_in(take_character(rest).value_or(0))));
      face = Face::bold;
    }
    set(text, book ? book_families : "Inter,sans-serif",
        face == Face::bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL, face == Face::italic,
        type_size * (book ? book_enlargement : 1), wrap);
  }

  /// Of the text that was last set, at `type_size`.
  [[nodiscard]] double width() const {
    int wide = 0;
    pango_layout_get_size(layout, &wide, nullptr);
    return pango_units_to_double(wide);
  }

  /// With no `face` the text is rich. `ems` is the width of a line.
  [[nodiscard]] std::vector<RichText> wrap(const RichText& text, std::optional<Face> face, double ems) const {
    // Pango's time grows faster than the text, so it gets a piece at a time. A piece's last line begins the
    // next.
    constexpr double bytes_in_an_em = 8;  // twice what the narrowest letters take
    const auto piece = static_cast<std::size_t>(std::max(16.0, ems) * bytes_in_an_em);
    const double wide = std::max(1.0, ems) * type_size;
    const std::string_view all = text.text();
    std::vector<RichText> lines;
    for (std::size_t done = 0; done < all.size();) {
      const RichText part = text.part(done, first_bytes(all.substr(done), piece).size());
      face ? set_plain(part, *face, wide) : set_rich(part, wide);
      std::size_t used = part.text().size();
      for (const GSList* each = pango_layout_get_lines_readonly(layout); each != nullptr; each = each->next) {
        const auto* line = static_cast<const PangoLayoutLine*>(each->data);
        const auto from = static_cast<std::size_t>(line->start_index);
        if (each->next == nullptr && done + used < all.size() && from > 0) {
          used = from;
        } else {
          lines.push_back(part.part(from, all.substr(done + from, line->length).find_last_not_of(' ') + 1));
        }
      }
      done += used;
    }
    return lines;
  }
};

Pen::Pen() : Pen(Target(cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1, 1), cairo_surface_destroy).get()) {}

Pen::Pen(cairo_surface_t* surface)
    : cairo_(cairo_create(surface)), typesetter_(std::make_unique<Typesetter>()) {}

Pen::~Pen() {
  cairo_destroy(cairo_);
}

void Pen::check() const {
  require(cairo_status(cairo_));
}

void Pen::within(PointF origin, double scale, const std::function<void()>& draw) {
  cairo_save(cairo_);
  cairo_translate(cairo_, origin.x, origin.y);
  cairo_scale(cairo_, scale, scale);
  draw();
  cairo_restore(cairo_);
}

void Pen::clipped(const std::vector<Curve>& curves, const std::function<void()>& draw) {
  cairo_save(cairo_);
  this->curves(curves);
  cairo_clip(cairo_);
  draw();
  cairo_restore(cairo_);
}

Pen& Pen::curves(const std::vector<Curve>& all) {
  for (const Curve& curve : all) polygon(curve);
  return *this;
}

Pen& Pen::rect(RectF box) {
  cairo_rectangle(cairo_, box.x, box.y, box.w, box.h);
  return *this;
}

Pen& Pen::line(PointF from, PointF to) {
  cairo_move_to(cairo_, from.x, from.y);
  cairo_line_to(cairo_, to.x, to.y);
  return *this;
}

void Pen::circle(PointF centre, double radius, Paint with) {
  cairo_new_sub_path(cairo_);
  cairo_arc(cairo_, centre.x, centre.y, radius, 0, 2 * std::numbers::pi);
  cairo_close_path(cairo_);
  paint(with);
}

void Pen::badge(PointF centre, Badge badge, double radius) {
  circle(centre, radius, {badge.color});
  text(centre, badge.icon, {1.2 * radius, white, Face::icons});
}

Pen& Pen::polygon(const std::vector<PointF>& corners) {
  cairo_new_sub_path(cairo_);
  for (const PointF corner : corners) cairo_line_to(cairo_, corner.x, corner.y);
  cairo_close_path(cairo_);
  return *this;
}

void Pen::use(Color color) {
  cairo_set_source_rgba(cairo_, channel(color, 0), channel(color, 1), channel(color, 2), channel(color, 3));
}

void Pen::fill(Color color) {
  use(color);
  cairo_fill(cairo_);
}

void Pen::fill(const Shape& tiles, Color color) {
  for (const Rect r : tiles) rect(box_of(r));
  fill(color);
}

void Pen::stroke(Color color, double width, bool round) {
  use(color);
  cairo_set_line_width(cairo_, width);
  cairo_set_line_join(cairo_, round ? CAIRO_LINE_JOIN_ROUND : CAIRO_LINE_JOIN_MITER);
  cairo_set_line_cap(cairo_, round ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
  cairo_stroke(cairo_);
}

void Pen::paint(Paint paint) {
  use(paint.inside);
  if (paint.inside != 0) cairo_fill_preserve(cairo_);
  paint.edge != 0 ? stroke(paint.edge, paint.edge_width) : cairo_new_path(cairo_);
}

void Pen::show_line(PointF at, double size, Color color, double across) {
  const double wide = typesetter_->width();
  within(at, size / type_size, [&] {
    use(color);
    // Half the height of a capital below the middle.
    cairo_move_to(cairo_, -wide * across, type_size * 0.36);
    pango_cairo_show_layout_line(cairo_, pango_layout_get_line_readonly(typesetter_->layout, 0));
    cairo_new_path(cairo_);
  });
}

void Pen::text(PointF at, std::string_view text, Lettering lettering, double across) {
  if (text.empty()) return;
  typesetter_->set_plain(RichText(text), lettering.face);
  show_line(at, lettering.size, lettering.color, across);
}

void Pen::text(PointF at, const RichText& text, double size, Color color, double across) {
  if (text.empty()) return;
  typesetter_->set_rich(text);
  show_line(at, size, color, across);
}

double Pen::width(std::string_view text, Lettering lettering) {
  typesetter_->set_plain(RichText(text), lettering.face);
  return typesetter_->width() * lettering.size / type_size;
}

double Pen::width(const RichText& text, double size) {
  typesetter_->set_rich(text);
  return typesetter_->width() * size / type_size;
}

std::vector<std::string> Pen::wrap(std::string_view text, Lettering lettering, double width) {
  return transformed(typesetter_->wrap(lines_of(text), lettering.face, width / lettering.size),
                     [](const RichText& line) { return std::string(trimmed(line.text())); });
}

std::vector<RichText> Pen::wrap(const RichText& text, double size, double width) {
  return typesetter_->wrap(text, std::nullopt, width / size);
}

void Pen::in_book_face(const std::function<void()>& draw) {
  const bool before = std::exchange(typesetter_->book, true);
  draw();
  typesetter_->book = before;
}

Image image_of(Point size, const Drawing& draw) {
  Image image{size.x, size.y, std::vector<Color>(static_cast<std::size_t>(size.x) * size.y)};
  draw_on(cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(image.pixels.data()),
                                              CAIRO_FORMAT_ARGB32, size.x, size.y, size.x * 4),
          draw);
  // Cairo has blue in the lowest byte.
  for (Color& pixel : image.pixels) pixel = (rgb(pixel & 0xFFFFFFU) & 0xFFFFFFU) | (pixel & 0xFF000000U);
  return image;
}

std::string svg_of(Point size, const Drawing& draw) {
  std::string bytes;
  cairo_surface_t* surface = cairo_svg_surface_create_for_stream(append, &bytes, size.x, size.y);
  cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
  draw_on(surface, draw);
  return bytes;
}

PointF Pages::paper_of(int page) const {
  return std::ranges::count(turned, page) > 0 ? PointF{paper.y, paper.x} : paper;
}

std::string pdf_of(const Pages& pages, Progress* progress) {
  std::string bytes;
  cairo_surface_t* surface =
      cairo_pdf_surface_create_for_stream(append, &bytes, pages.paper.x, pages.paper.y);
  draw_on(surface, [&](Pen& pen) {
    const auto clean = [](std::string_view text) { return RichText(first_bytes(text, 200)).text(); };
    if (!pages.title.empty())
      cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, clean(pages.title).c_str());
    for (int done = 0; const Drawing& draw : pages.drawings) {
      const PointF paper = pages.paper_of(done);
      cairo_pdf_surface_set_size(surface, paper.x, paper.y);
      reach_part(progress, "page", done++, std::ssize(pages.drawings));
      draw(pen);
      pen.end_page();
    }
    for (const auto& [name, page] : pages.bookmarks)
      cairo_pdf_surface_add_outline(surface, CAIRO_PDF_OUTLINE_ROOT, clean(name).c_str(),
                                    fmt::format("page={}", page).c_str(), CAIRO_PDF_OUTLINE_FLAG_OPEN);
  });
  return bytes;
}

Image fitted_image(double width, double height, Point size, const Drawing& draw) {
  const double scale = std::min(size.x / width, size.y / height);
  return image_of(
      {std::max(1, static_cast<int>(width * scale)), std::max(1, static_cast<int>(height * scale))},
      [&](Pen& pen) { pen.within({}, scale, [&] { draw(pen); }); });
}

int pixels_a_tile(int asked, int usual, Point tiles) {
  constexpr int longest_side = 16'384;
  constexpr std::int64_t most_pixels = 100'000'000;
  constexpr int comfortable_side = 8192;
  const int longer = std::max(tiles.x, tiles.y);
  const int size = asked > 0 ? asked : std::clamp(comfortable_side / longer, 1, usual);
  const std::int64_t w = std::int64_t{tiles.x} * size;
  const std::int64_t h = std::int64_t{tiles.y} * size;
  if (std::max(w, h) > longest_side || w * h > most_pixels) {
    fail(
        "The picture would be {} × {} pixels, and the limit is {} a side and {} million in all. Lower "
        "tile-size.",
        w, h, longest_side, most_pixels / 1'000'000);
  }
  return size;
}

}  // namespace warren
