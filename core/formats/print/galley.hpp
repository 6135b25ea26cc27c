// Lines of type that flow through columns. Lengths are in ems of the body text.
#pragma once

#include <limits>
#include <utility>
#include <vector>

#include "core/formats/print/pen.hpp"

namespace warren {

inline constexpr Color soft_ink = rgb(0x4A4A50);

struct ParagraphStyle {
  double size = 1;
  Color color = black;
  double before = 0;  ///< space above, unless the paragraph begins a column
  double indent = 0;
  double turnover = 0;  ///< how much further the lines after the first are indented
  bool centred = false;
  RichText bullet;  ///< hangs to the left of the first line
};

class Galley {
 public:
  explicit Galley(double width, int columns = 1) : width_(width), columns_(columns) {}

  /// `pen` only measures.
  void add(Pen& pen, const RichText& paragraph, const ParagraphStyle& style);
  /// Hangs a label to the left of a line, ending at `x`.
  void hang(int line, RichText label, double x);
  /// A short rule with a diamond in its middle.
  void add_ornament();
  void add_space(double height);
  /// Lets no column end between these two lines.
  void keep_together(int first, int last);

  /// With more space between its lines, and much more between its paragraphs.
  [[nodiscard]] Galley loosened() const;

  [[nodiscard]] int lines() const { return static_cast<int>(lines_.size()); }
  [[nodiscard]] double column_width() const;
  /// Whether one of the lines from `first` up to `end` holds a text.
  [[nodiscard]] bool has_text(std::string_view text, int first, int end) const;
  /// The least height that holds the lines from `first` up to `end`.
  [[nodiscard]] double height(int first, int end) const;
  [[nodiscard]] double height() const { return height(0, lines()); }
  [[nodiscard]] bool fits(double height) const { return fill(nullptr, 0, height) == lines(); }
  /// Fills the columns, at most up to line `end`, and gives the first line that is left. With no pen it only
  /// counts.
  int fill(Pen* pen, int first, double height, int end = std::numeric_limits<int>::max()) const;

 private:
  struct Line {
    RichText text;
    double height = 0;
    double size = 1;
    Color color = black;
    double x = 0;
    double before = 0;
    bool centred = false;
    bool ornament = false;
    bool keeps_next = false;
    std::vector<std::pair<RichText, double>> labels;
  };

  /// The first line that does not fit in one column.
  [[nodiscard]] int column_end(int first, double height) const;
  void draw(Pen& pen, const Line& line, PointF corner) const;

  double width_;
  int columns_;
  std::vector<Line> lines_;
};

}  // namespace warren
