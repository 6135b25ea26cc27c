// Text with bold and italics, and the Markdown in which notes have them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace warren {

/// A sum of the constants in `emphasis`.
using Emphasis = unsigned;
namespace emphasis {
inline constexpr Emphasis none = 0;
inline constexpr Emphasis bold = 1;
inline constexpr Emphasis italic = 2;
inline constexpr Emphasis small_capitals = 4;
}  // namespace emphasis

/// Valid UTF-8, whose only control character is the line break.
class RichText {
 public:
  struct Stretch {
    std::size_t from;
    std::size_t to;
    Emphasis style;
  };

  RichText() = default;
  explicit RichText(std::string_view literal, Emphasis style = emphasis::none) { add(literal, style); }

  /// A control character becomes a space, also a line break.
  RichText& add(std::string_view literal, Emphasis style = emphasis::none);
  RichText& add(const RichText& more);
  void break_line();
  /// Makes upright text italic, and italic text upright.
  void swap_italics();

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool empty() const { return text_.empty(); }
  /// In bytes, as a stretch is.
  [[nodiscard]] RichText part(std::size_t from, std::size_t length) const;
  /// The longest parts that have one style each.
  [[nodiscard]] std::vector<Stretch> stretches() const;

 private:
  std::string text_;
  std::vector<std::uint8_t> styles_;  ///< one for each byte
};

struct NoteParagraph {
  RichText text;
  int depth = 0;       ///< how many lists it lies in
  std::string bullet;  ///< "•" or "3.", if it begins an item of a list
  bool heading = false;
};

/// Unlike plain Markdown, a note keeps its line breaks, and the numbers of its lists. Its HTML, a leading `>`
/// and the star of `2d6*10` are text.
std::vector<NoteParagraph> read_note(std::string_view note);
/// A note for a Markdown file, in which any reader finds what `read_note` does.
std::string note_in_markdown(std::string_view note);
/// One line, with all escaped that a reader could take for markup.
std::string markdown_of(const RichText& text);

/// "a", "a and b", "a, b and c".
std::string listed_in_words(const std::vector<std::string>& items, std::string_view last_link = "and");
/// "room 3", "rooms 3 and 2-4", "corridor C7".
std::string rooms_in_words(const std::vector<std::string>& labels, std::string_view last_link = "and");

}  // namespace warren
