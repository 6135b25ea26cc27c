// The typography of the key. Widths are in ems of the body text.
#pragma once

#include <set>

#include "core/formats/key/key.hpp"
#include "core/formats/print/galley.hpp"

namespace warren {

/// Sets the parts of a key in galleys of one width. A part that the key lacks gives a galley with no lines.
class KeyType {
 public:
  /// `pen` only measures.
  KeyType(Pen& pen, double width, Progress* progress) : pen_(pen), width_(width), progress_(progress) {}

  [[nodiscard]] Galley title(const Key& key) const;
  [[nodiscard]] Galley introduction(const Key& key) const;
  /// What goes above a floor's map: its heading, and its note if that is short.
  [[nodiscard]] Galley heading(const FloorKey& floor) const;
  /// What goes below it. The notes of the rooms that are `called_out` are on the map.
  [[nodiscard]] Galley entries(const FloorKey& floor, const std::set<Id>& called_out = {}) const;
  [[nodiscard]] Galley bestiary_heading(const Key& key) const;
  [[nodiscard]] Galley bestiary(const Key& key) const;

 private:
  [[nodiscard]] Galley in_columns(double least_width) const;
  /// A note of a few plain lines, centred and in italics.
  void add_epigraph(Galley& galley, const std::string& note) const;
  /// The note's first paragraph runs on from `lead`.
  void add_note(Galley& galley, RichText lead, const std::string& note, ParagraphStyle style) const;
  void add_entry(Galley& galley, const KeyEntry& entry, bool called_out, double indent) const;

  Pen& pen_;
  double width_;
  Progress* progress_;
};

}  // namespace warren
