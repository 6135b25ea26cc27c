#include "core/formats/key/rich_text.hpp"

#include <cmark-gfm.h>

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "core/base/text.hpp"

namespace warren {
namespace {

bool is_ascii_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_ascii_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Whether the character at a place begins an HTML tag or an entity.
bool begins_html(std::string_view line, std::size_t at) {
  const std::string_view rest = line.substr(at + 1, 32);
  if (rest.empty()) return false;
  if (line[at] == '<') return is_ascii_letter(rest[0]) || rest[0] == '/' || rest[0] == '!' || rest[0] == '?';
  return line[at] == '&' && rest.find(';') < rest.find(' ');
}

/// The place of the stop or bracket in a line that begins like "3. ". Else `npos`.
std::size_t end_of_number(std::string_view line) {
  const std::size_t first = line.find_first_not_of(" \t");
  const std::size_t end = line.find_first_not_of("0123456789", first);
  const bool numbered = end != std::string_view::npos && end > first &&
                        (line[end] == '.' || line[end] == ')') && trimmed(line.substr(end + 1, 1)).empty();
  return numbered ? end : std::string_view::npos;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view whole = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), whole.size() + 1));
  return whole.substr(0, whole.find_last_not_of(" \t\r") + 1);
}

/// Whether a list does not count up by one, as in a die table. Markdown would renumber such a list.
bool skips_numbers(std::string_view note) {
  std::map<std::size_t, std::int64_t> last_by_indent;
  for (bool after_blank = false; !note.empty();) {
    const std::string_view line = take_line(note);
    const std::size_t indent = line.find_first_not_of(" \t");
    const bool begins_block = std::exchange(after_blank, line.empty());
    const std::size_t end = end_of_number(line);
    if (end == std::string_view::npos) {
      if (begins_block) last_by_indent.erase(last_by_indent.lower_bound(indent), last_by_indent.end());
      continue;
    }
    const std::int64_t number = parse_whole(line.substr(indent, end - indent)).value_or(0);
    if (last_by_indent.contains(indent) && last_by_indent[indent] != number - 1) return true;
    last_by_indent.erase(last_by_indent.upper_bound(indent), last_by_indent.end());
    last_by_indent[indent] = number;
  }
  return false;
}

/// Escapes the markup that would swallow a designer's words, or reach beyond the note.
std::string tamed_line(std::string_view line, bool numbers_are_text) {
  const std::size_t stop = numbers_are_text ? end_of_number(line) : std::string_view::npos;
  const std::size_t after_bullets = line.find_first_not_of(" \t-+*0123456789.)");
  const std::size_t first = line.find_first_not_of(" \t");
  std::string tamed;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const std::string_view rest = line.substr(at);
    if (rest.size() > 1 && rest[0] == '\\') {
      tamed += line.substr(at++, 2);
      continue;
    }
    const bool times = at > 0 && rest.size() > 1 && rest[0] == '*' && is_ascii_digit(line[at - 1]) &&
                       is_ascii_digit(rest[1]);
    const bool defines_link = rest[0] == '[' && at < first + 8 && rest.find("]:") != std::string_view::npos;
    const bool fence = at == first && (rest.starts_with("```") || rest.starts_with("~~~"));
    const bool quotes = at == after_bullets && rest[0] == '>';
    if (at == stop || quotes || times || defines_link || fence || begins_html(line, at)) tamed += '\\';
    tamed += rest[0];
  }
  return tamed;
}

/// Makes paragraphs of the nodes of a note, as they are entered and left.
class NoteReader {
 public:
  void visit(cmark_node* node, bool entering) {
    const int step = entering ? 1 : -1;
    switch (cmark_node_get_type(node)) {
      case CMARK_NODE_STRONG:
        bold_ += step;
        return;
      case CMARK_NODE_EMPH:
        italic_ += step;
        return;
      case CMARK_NODE_LIST:
        return entering ? numbers_.push_back(cmark_node_get_list_start(node)) : numbers_.pop_back();
      case CMARK_NODE_ITEM:
        return item(node, entering);
      case CMARK_NODE_HEADING:
        bold_ += step;
        if (entering) begin().heading = true;
        return;
      case CMARK_NODE_PARAGRAPH:
        if (entering) begin();
        return;
      case CMARK_NODE_SOFTBREAK:
      case CMARK_NODE_LINEBREAK:
        return paragraphs.back().text.break_line();
      case CMARK_NODE_CODE_BLOCK:
        return indented_lines(trimmed(cmark_node_get_literal(node)));
      case CMARK_NODE_IMAGE:
      case CMARK_NODE_LINK:
        if (!entering) add(std::string(" (") + cmark_node_get_url(node) + ')');
        return;
      default:
        if (const char* literal = cmark_node_get_literal(node)) add(literal);
    }
  }

  std::vector<NoteParagraph> paragraphs;

 private:
  NoteParagraph& begin() {
    return paragraphs.emplace_back(
        NoteParagraph{.depth = static_cast<int>(numbers_.size()), .bullet = std::exchange(bullet_, "")});
  }

  void add(std::string_view literal) {
    if (paragraphs.empty()) begin();
    paragraphs.back().text.add(literal, (bold_ > 0 ? emphasis::bold : emphasis::none) |
                                            (italic_ > 0 ? emphasis::italic : emphasis::none));
  }

  void item(cmark_node* node, bool entering) {
    // A note that is only "12." is an item with no text.
    if (!bullet_.empty()) begin();
    if (!entering) return;
    const bool ordered = cmark_node_get_list_type(cmark_node_parent(node)) == CMARK_ORDERED_LIST;
    bullet_ = ordered ? std::to_string(numbers_.back()++) + '.' : "•";
  }

  void indented_lines(std::string_view lines) {
    RichText& text = begin().text;
    for (std::size_t end = 0; (end = lines.find('\n')) != std::string_view::npos;
         lines.remove_prefix(end + 1))
      text.add(lines.substr(0, end)).break_line();
    text.add(lines);
  }

  int bold_ = 0;
  int italic_ = 0;
  std::vector<int> numbers_;  ///< the next one of each open list
  std::string bullet_;        ///< for the next paragraph
};

std::string escaped_for_markdown(std::string_view literal) {
  std::string escaped;
  for (const char c : literal) {
    if (std::string_view("\\`*_[]<>#&|~$").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c == '\n' ? ' ' : c;
  }
  return escaped;
}

}  // namespace

RichText& RichText::add(std::string_view literal, Emphasis style) {
  while (!literal.empty()) {
    const char32_t character = take_character(literal).value_or(U'\uFFFD');
    if (character != '\r') append_character(text_, std::max(character, U' '));
  }
  styles_.resize(text_.size(), static_cast<std::uint8_t>(style));
  return *this;
}

RichText& RichText::add(const RichText& more) {
  text_ += more.text_;
  styles_.insert(styles_.end(), more.styles_.begin(), more.styles_.end());
  return *this;
}

void RichText::break_line() {
  text_ += '\n';
  styles_.push_back(emphasis::none);
}

void RichText::swap_italics() {
  for (std::uint8_t& style : styles_) style ^= emphasis::italic;
}

RichText RichText::part(std::size_t from, std::size_t length) const {
  RichText cut;
  cut.text_ = text_.substr(from, length);
  const auto first = styles_.begin() + static_cast<std::ptrdiff_t>(from);
  cut.styles_.assign(first, first + std::ssize(cut.text_));
  return cut;
}

std::vector<RichText::Stretch> RichText::stretches() const {
  std::vector<Stretch> all;
  for (std::size_t at = 0; at < styles_.size(); ++at) {
    if (all.empty() || all.back().style != styles_[at]) all.push_back({at, at, styles_[at]});
    all.back().to = at + 1;
  }
  return all;
}

std::string note_in_markdown(std::string_view note) {
  std::string markdown;
  const bool numbers_are_text = skips_numbers(note);
  bool after_text = false;
  for (std::string_view rest = trimmed(note); !rest.empty();) {
    const std::string_view line = take_line(rest);
    // Two spaces keep a line break.
    if (!markdown.empty()) markdown += after_text && !line.empty() ? "  \n" : "\n";
    markdown += tamed_line(line, numbers_are_text);
    after_text = !line.empty();
  }
  return markdown;
}

std::vector<NoteParagraph> read_note(std::string_view note) {
  if (note.empty()) return {};
  const std::string markdown = note_in_markdown(note);
  const std::unique_ptr<cmark_node, void (*)(cmark_node*)> root(
      cmark_parse_document(markdown.data(), markdown.size(), CMARK_OPT_DEFAULT), cmark_node_free);
  const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk(cmark_iter_new(root.get()), cmark_iter_free);
  NoteReader reader;
  for (auto event = cmark_iter_next(walk.get()); event != CMARK_EVENT_DONE;
       event = cmark_iter_next(walk.get()))
    reader.visit(cmark_iter_get_node(walk.get()), event == CMARK_EVENT_ENTER);
  return std::move(reader.paragraphs);
}

std::string markdown_of(const RichText& text) {
  std::string markdown;
  for (const auto& [from, to, style] : text.stretches()) {
    const std::string_view whole = std::string_view(text.text()).substr(from, to - from);
    // Stars do not count beside a space.
    const std::string_view inner = trimmed(whole);
    const std::size_t lead = inner.empty() ? whole.size() : whole.find(inner);
    const std::string stars(
        inner.empty() ? 0
                      : ((style & emphasis::bold) != 0 ? 2 : 0) + ((style & emphasis::italic) != 0 ? 1 : 0),
        '*');
    markdown.append(lead, ' ').append(stars).append(escaped_for_markdown(inner)).append(stars);
    markdown.append(whole.size() - lead - inner.size(), ' ');
  }
  return markdown;
}

std::string listed_in_words(const std::vector<std::string>& items, std::string_view last_link) {
  if (items.size() < 2) return joined(items);
  return joined({items.begin(), items.end() - 1}).append(" ").append(last_link).append(" ") + items.back();
}

std::string rooms_in_words(const std::vector<std::string>& labels, std::string_view last_link) {
  const bool corridors = std::ranges::all_of(
      labels, [](const std::string& label) { return label.find('C') != std::string::npos; });
  return std::string(corridors ? "corridor" : "room") +
         (labels.size() > 1 && last_link == "and" ? "s " : " ") + listed_in_words(labels, last_link);
}

}  // namespace warren
