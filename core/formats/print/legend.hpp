#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/formats/print/pen.hpp"
#include "core/formats/writers.hpp"

namespace warren {

/// The symbols of a map that a reader cannot tell by their looks, in centred rows. Furniture and plain doors
/// are not among them. Lengths are in ems of the body text.
class Legend {
 public:
  /// `pen` only measures.
  Legend(Pen& pen, const ExportInput& input, double width);

  [[nodiscard]] double height() const;
  void draw(Pen& pen) const;

 private:
  struct Symbol {
    RichText label;
    std::function<void(Surface&)> draw;  ///< one tile, centred on the origin
    PointF at;
  };

  void add(const std::string& name, std::function<void(Surface&)> draw);
  void add_doors(const ExportInput& input);
  void add_marker(const ExportInput& input, const std::string& name, const Marker& marker);
  void add_markers(const ExportInput& input);
  void arrange(Pen& pen, double width);

  std::vector<Symbol> symbols_;
};

}  // namespace warren
