#include <utf8.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/io/json.hpp"

namespace warren {
namespace {

/// Outside strings, a slash in text that has parsed can only begin a comment.
bool has_comments(std::string_view text) {
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') in_string = !in_string;
    if (text[i] == '\\')
      ++i;
    else if (text[i] == '/' && !in_string)
      return true;
  }
  return false;
}

std::string syntax_fault(std::string_view text, std::size_t position, std::string_view detail) {
  const std::string_view before = text.substr(0, std::min(text.size(), position > 0 ? position - 1 : 0));
  const auto line = std::ranges::count(before, '\n') + 1;
  const auto column = before.size() - (before.rfind('\n') + 1) + 1;
  const char met = before.size() < text.size() ? text[before.size()] : '\0';
  std::string cause;
  if (before.size() == text.size()) {
    cause = "the text ends before the JSON does";
  } else if ((met == '}' || met == ']') && trimmed(before).ends_with(',')) {
    cause = fmt::format("JSON allows no comma before {}", met);
  } else if (detail.find("ill-formed UTF-8") != std::string_view::npos) {
    cause = "this is not UTF-8 text; save the file as UTF-8";
  } else {
    const auto dash = detail.find(" - ");
    detail.remove_prefix(dash == std::string_view::npos ? detail.find(']') + 2 : dash + 3);
    cause = fmt::format("this is not valid JSON ({})",
                        detail.substr(0, std::min<std::size_t>(120, detail.find("; last read"))));
  }
  return fmt::format("line {}, column {}: {}.", line, column, cause);
}

/// Counts the lines that the parser has read.
struct LineCounter {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at;
  std::uint32_t* line;

  const char& operator*() const { return *at; }
  LineCounter& operator++() {
    if (*at++ == '\n') ++*line;
    return *this;
  }
  bool operator==(const LineCounter&) const = default;
};

}  // namespace

/// Receives the events of nlohmann's parser.
class JsonBuilder {
 public:
  JsonBuilder(JsonTree& tree, std::string_view text, std::size_t value_limit)
      : tree_(tree), text_(text), value_limit_(value_limit) {
    // Each value but the root follows one of these. A list that grew by doubling would take three times the
    // memory.
    const auto marks = std::ranges::count_if(text, [](char c) { return c == ',' || c == '[' || c == '{'; });
    tree.nodes_.reserve(std::min<std::size_t>(static_cast<std::size_t>(marks) + 1, value_limit));
  }

  bool null() { return add(JsonType::null, "null"); }
  bool boolean(bool value) { return add(JsonType::boolean, value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return add(JsonType::number, std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return add(JsonType::number, std::to_string(value)); }
  bool number_float(double /*value*/, std::string spelling) {
    std::ranges::replace(spelling, ',', '.');  // the parser writes the locale's decimal point
    return add(JsonType::number, spelling);
  }
  bool string(const std::string& text) { return add(JsonType::string, text); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(JsonType::object); }
  bool start_array(std::size_t /*size*/) { return open(JsonType::array); }
  bool end_object() { return end_array(); }
  bool end_array() {
    tree_.close(open_.back());
    open_.pop_back();
    return true;
  }
  bool key(const std::string& name) {
    key_ = name;
    return true;
  }
  [[noreturn]] bool parse_error(std::size_t position, const std::string& /*token*/,
                                const std::exception& error) {
    throw Error(syntax_fault(text_, position, error.what()));
  }

  std::uint32_t line = 1;

 private:
  bool add(JsonType type, std::string_view text) {
    if (tree_.nodes_.size() == value_limit_)
      fail("The JSON has more than {} values, which is the limit.", value_limit_);
    tree_.add(key_, type, text, line);
    key_.clear();
    return true;
  }
  bool open(JsonType type) {
    if (open_.size() == limits::nesting)
      fail("The JSON is nested more than {} deep, which is the limit.", limits::nesting);
    open_.push_back(static_cast<std::uint32_t>(tree_.nodes_.size()));
    return add(type, "");
  }

  JsonTree& tree_;
  std::string_view text_;
  std::size_t value_limit_;
  std::string key_;
  std::vector<std::uint32_t> open_;
};

JsonTree::JsonTree(std::string_view bytes, std::size_t value_limit) {
  if (bytes.size() > limits::file_bytes)
    fail("The text is larger than {} MB, which is the limit.", limits::file_bytes >> 20U);
  std::string converted;
  bytes = without_byte_order_mark(bytes, converted);
  if (trimmed(bytes).empty()) fail("The file is empty.");
  // The parser would take a zero byte for the end, and ignore what follows.
  if (const auto zero = bytes.find('\0'); zero != std::string_view::npos) {
    throw Error(syntax_fault(bytes, zero + 1, " - a zero byte; save the file as UTF-8"));
  }
  JsonBuilder builder(*this, bytes, value_limit);
  nlohmann::json::sax_parse(LineCounter{bytes.data(), &builder.line},
                            LineCounter{bytes.data() + bytes.size(), &builder.line}, &builder,
                            nlohmann::json::input_format_t::json, true, true);
  had_comments_ = has_comments(bytes);
}

}  // namespace warren
