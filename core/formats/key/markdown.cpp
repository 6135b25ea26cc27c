// The key as a Markdown file.
#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/formats/key/key.hpp"

namespace warren {
namespace {

class MarkdownFile {
 public:
  void heading(int level, const std::string& literal) {
    if (!literal.empty()) block(std::string(level, '#') + ' ' + markdown_of(RichText(literal)));
  }

  void note(const std::string& text) { block(note_in_markdown(text)); }

  /// Things and doors are the items of a list.
  void remarks(const std::vector<KeyRemark>& all) {
    bool in_list = false;
    for (const KeyRemark& remark : all) {
      const bool item = remark.kind == KeyRemark::thing || remark.kind == KeyRemark::door;
      if (item && in_list) text_.pop_back();
      // The star keeps this list apart from one of dashes that ends the designer's note.
      block(item ? "* " + markdown_of(remark.words) + note_in_item(remark.note) +
                       (remark.places.empty() ? "" : "\n\n  " + remark.places)
                 : markdown_of(remark.words));
      in_list = item;
    }
  }

  void block(const std::string& markdown) {
    if (!markdown.empty()) text_ += markdown + "\n\n";
  }

  [[nodiscard]] std::string text() const { return text_.substr(0, text_.size() - 1); }

 private:
  static std::string note_in_item(const std::string& note) {
    const std::vector<NoteParagraph> paragraphs = read_note(note);
    if (paragraphs.empty()) return "";
    std::string indented = paragraphs[0].depth == 0 && !paragraphs[0].heading ? " " : "\n\n  ";
    for (const char c : note_in_markdown(note)) indented += c == '\n' ? "\n  " : std::string(1, c);
    return indented;
  }

  std::string text_;
};

}  // namespace

std::string markdown_key(const ExportInputs& floors) {
  const Key key = write_key(floors);
  MarkdownFile file;
  file.heading(1, key.title.empty() ? "Key" : key.title);
  file.note(key.introduction);
  for (const FloorKey& floor : key.floors) {
    file.heading(2, floor.heading);
    file.note(floor.note);
    for (const KeyEntry& entry : floor.entries) {
      file.heading(floor.heading.empty() ? 2 : 3, entry.number +
                                                      (entry.heading.empty() ? "" : ". " + entry.heading) +
                                                      (entry.aside.empty() ? "" : " (" + entry.aside + ')'));
      file.note(entry.note);
      file.remarks(entry.remarks);
    }
  }
  if (!key.bestiary.empty()) {
    file.heading(2, fmt::format("{} {}", key.bestiary_heading, bestiary_sign));
    file.remarks(key.bestiary);
  }
  return file.text();
}

}  // namespace warren
