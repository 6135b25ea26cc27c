#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/encoding.hpp"
#include "warren/layout.hpp"

namespace warren {

enum class JsonType : std::uint8_t { null, boolean, number, string, array, object };

class Json;

/// Parsed JSON that keeps the order of keys and the spelling of numbers, in memory proportional to the text.
class JsonTree {
 public:
  /// Few enough to read in a gigabyte.
  static constexpr std::size_t most_values = 10'000'000;

  /// Takes UTF-8, or UTF-16 with a byte-order mark. Comments are allowed. Throws Error with the line of a
  /// fault.
  explicit JsonTree(std::string_view bytes, std::size_t value_limit = most_values);

  [[nodiscard]] Json root() const;
  [[nodiscard]] bool had_comments() const { return had_comments_; }
  /// The warnings that readers have added through `Json::remark`.
  [[nodiscard]] const std::vector<std::string>& remarks() const { return remarks_; }

 private:
  friend class Json;
  friend class JsonBuilder;
  friend class JsonEdits;
  JsonTree() = default;

  /// Nodes lie in the order of the text, so a node's children follow it, up to `end`.
  struct Node {
    std::uint32_t key;  ///< in `strings_`, where the text follows it up to the next node's key
    std::uint32_t text;
    std::uint32_t end;
    std::uint32_t line;
    JsonType type;
  };
  /// Appends a node that has no children yet, and gives its index.
  std::uint32_t add(std::string_view key, JsonType type, std::string_view text, std::uint32_t line);
  /// The nodes that were added since that one become its children.
  void close(std::uint32_t node) { nodes_[node].end = static_cast<std::uint32_t>(nodes_.size()); }

  std::vector<Node> nodes_;
  std::string strings_;
  bool had_comments_ = false;
  mutable std::vector<std::string> remarks_;
  mutable std::vector<std::string> remarked_texts_;  ///< `remarks_` without their paths
};

/// A value in a JsonTree. The accessors throw Error with the value's path.
class Json {
 public:
  Json(const JsonTree& tree, std::uint32_t index) : tree_(&tree), index_(index) {}

  [[nodiscard]] JsonType type() const { return tree_->nodes_[index_].type; }
  [[nodiscard]] int line() const { return static_cast<int>(tree_->nodes_[index_].line); }
  [[nodiscard]] std::string_view key() const;
  /// A string's content, or any other scalar as it was written.
  [[nodiscard]] std::string_view text() const;

  [[nodiscard]] std::vector<Json> items() const;    ///< of an array
  [[nodiscard]] std::vector<Json> members() const;  ///< of an object
  /// Nothing if this is no object, or the member is absent or null.
  [[nodiscard]] std::optional<Json> find(std::string_view name) const;

  /// Also takes `12.0` and `"12"`.
  [[nodiscard]] int whole(int min, int max) const;
  /// Also takes `"true"`, `"yes"`, `"on"` and `1`, and their opposites.
  [[nodiscard]] bool flag() const;
  /// Also takes a number, as written.
  [[nodiscard]] std::string string() const;

  /// The value as JSON on one line.
  [[nodiscard]] std::string dump() const;

  /// Adds a warning with this value's path to the tree. The same text is added only once.
  void remark(std::string_view text) const;
  [[noreturn]] void refuse(std::string_view cause, std::string_view code = "bad_file") const;
  [[noreturn]] void expected(std::string_view what) const;

 private:
  friend class JsonEdits;

  [[nodiscard]] std::vector<Json> children() const;
  [[nodiscard]] std::string path() const;

  const JsonTree* tree_;
  std::uint32_t index_;
};

/// Reads an object field by field, and knows which fields were not asked for.
class JsonObject {
 public:
  explicit JsonObject(Json object) : object_(object), unread_(object.members()) {}

  /// Nothing if the field is absent or null.
  std::optional<Json> optional(std::string_view name);
  Json required(std::string_view name);
  /// The fields that were not asked for. A field gets a remark if it looks like a misspelling of an absent
  /// one.
  [[nodiscard]] Fields rest() const;
  /// For an object that has no place to keep other fields: gives each a remark that a save drops it.
  void drop_rest() const;

 private:
  Json object_;
  std::vector<Json> unread_;
  std::vector<std::string_view> absent_;  ///< names that were asked for, which must outlive this
};

/// Writes an object on one line, field by field.
class JsonLine {
 public:
  JsonLine& raw(std::string_view name, std::string_view json);
  JsonLine& number(std::string_view name, std::int64_t value) { return raw(name, std::to_string(value)); }
  JsonLine& string(std::string_view name, std::string_view text) { return raw(name, json_string(text)); }
  /// Appends fields that Warren only carries.
  JsonLine& fields(const Fields& fields);
  [[nodiscard]] std::string str() const { return "{" + body_ + "}"; }

 private:
  std::string body_;
};

/// An array on one line, of items that are JSON already.
std::string json_array(const std::vector<std::string>& items);

/// An array or an object (`brackets` is "[]" or "{}") with an item on each line. The items are JSON
/// already, and may have lines of their own.
std::string json_block(std::string_view brackets, const std::vector<std::string>& items);
std::string json_member(std::string_view name, std::string_view json);

/// An object with the count of each thing.
std::string json_counts(const Things& things);

/// A room's `placed`.
std::string json_placed(const Room& room, Orientation placed);

/// A parameter's value.
std::string json_value(const Value& value);

}  // namespace warren
