#pragma once

#include <map>
#include <string>
#include <vector>
#include "core/formats/print/pen.hpp"
#include "core/formats/writers.hpp"

namespace warren {

/// The text that goes with a map: its title, what its symbols mean, and the names and notes of its rooms.
/// Lengths are in units of the text's size.
class Key {
 public:
  Key(const ExportInput& input, double width);

  [[nodiscard]] double heading_height() const;
  void draw_heading(Pen& pen) const;

  [[nodiscard]] double legend_height() const;
  void draw_legend(Pen& pen) const;

  /// Notes are lines that flow through columns.
  [[nodiscard]] int lines() const { return static_cast<int>(lines_.size()); }
  /// The least height that holds the lines from `first` on.
  [[nodiscard]] double notes_height(int first) const;
  /// Gives the first line that did not fit. With no pen it only counts.
  int draw_notes(Pen* pen, int first, double height) const;

 private:
  struct Line {
    std::string number;
    std::string text;
    bool bold = false;
    bool opens = false;  ///< the line begins a room's entry
  };
  struct Symbol {
    std::string label;
    std::function<void(Surface&)> draw;  ///< one tile, centred on the origin
    PointF at;
  };

  void list_symbols(Pen& pen, const ExportInput& input);
  void list_notes(Pen& pen, const ExportInput& input);

  double width_;
  int columns_;
  std::vector<std::string> title_;
  std::vector<std::string> story_;
  std::vector<Symbol> symbols_;
  std::vector<Line> lines_;
};

/// What the key says of a room, after its heading.
std::map<Id, std::vector<std::string>> remarks_by_room(const ExportInput& input);

}  // namespace warren
