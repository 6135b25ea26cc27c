#include "core/io/json.hpp"

#include <utf8.h>

#include <algorithm>
#include <iterator>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

/// Readers make something of each entry, which takes several times the memory of its text.
std::vector<Json> within_limit(Json parent, std::vector<Json> entries) {
  constexpr std::size_t most = std::size_t{limits::side} * limits::side;
  if (entries.size() > most)
    parent.refuse(fmt::format("there are more than {} entries, which is the limit.", most));
  return entries;
}

}  // namespace

Json JsonTree::root() const {
  return {*this, 0};
}

std::uint32_t JsonTree::add(std::string_view key, JsonType type, std::string_view text, std::uint32_t line) {
  const auto index = static_cast<std::uint32_t>(nodes_.size());
  const auto start = static_cast<std::uint32_t>(strings_.size());
  nodes_.push_back({start, static_cast<std::uint32_t>(start + key.size()), index + 1, line, type});
  strings_.append(key).append(text);
  return index;
}

std::string_view Json::key() const {
  const auto& node = tree_->nodes_[index_];
  return std::string_view(tree_->strings_).substr(node.key, node.text - node.key);
}

std::string_view Json::text() const {
  const std::size_t end =
      index_ + 1 < tree_->nodes_.size() ? tree_->nodes_[index_ + 1].key : tree_->strings_.size();
  return std::string_view(tree_->strings_).substr(0, end).substr(tree_->nodes_[index_].text);
}

std::vector<Json> Json::children() const {
  std::size_t count = 0;
  for (std::uint32_t child = index_ + 1; child < tree_->nodes_[index_].end; child = tree_->nodes_[child].end)
    ++count;
  std::vector<Json> all;
  all.reserve(count);
  for (std::uint32_t child = index_ + 1; child < tree_->nodes_[index_].end;
       child = tree_->nodes_[child].end) {
    all.emplace_back(*tree_, child);
  }
  return all;
}

std::vector<Json> Json::items() const {
  if (type() != JsonType::array) expected("a list");
  return within_limit(*this, children());
}

std::vector<Json> Json::members() const {
  if (type() != JsonType::object) expected("an object");
  return within_limit(*this, children());
}

std::optional<Json> Json::find(std::string_view name) const {
  if (type() != JsonType::object) return std::nullopt;
  for (std::uint32_t child = index_ + 1; child < tree_->nodes_[index_].end;
       child = tree_->nodes_[child].end) {
    if (const Json member(*tree_, child); member.key() == name && member.type() != JsonType::null)
      return member;
  }
  return std::nullopt;
}

int Json::whole(int min, int max) const {
  const auto number = parse_whole(text());
  if (!number || *number < min || *number > max)
    expected(fmt::format("a whole number from {} to {}", min, max));
  return static_cast<int>(*number);
}

bool Json::flag() const {
  const std::string word = lowercase(trimmed(text()));
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word != "false" && word != "no" && word != "off" && word != "0") expected("true or false");
  return false;
}

std::string Json::string() const {
  if (type() != JsonType::string && type() != JsonType::number) expected("text");
  return std::string(text());
}

std::string Json::dump() const {
  if (type() == JsonType::string) return json_string(text());
  if (type() != JsonType::array && type() != JsonType::object) return std::string(text());
  const bool array = type() == JsonType::array;
  std::string json = array ? "[" : "{";
  for (const Json child : children()) {
    if (json.size() > 1) json += ", ";
    json += array ? child.dump() : json_member(child.key(), child.dump());
  }
  return json + (array ? ']' : '}');
}

std::string Json::path() const {
  std::string path;
  for (Json parent = tree_->root(); parent.index_ != index_;) {
    const std::vector<Json> all = parent.children();
    const auto child = std::ranges::upper_bound(all, index_, {}, &Json::index_) - 1;
    path += parent.type() == JsonType::array
                ? fmt::format("[{}]", child - all.begin())
                : fmt::format("{}{}", path.empty() ? "" : ".", first_bytes(child->key(), 60));
    parent = *child;
  }
  return path;
}

void Json::remark(std::string_view text) const {
  constexpr std::size_t most_remarks = 20;
  std::vector<std::string>& said = tree_->remarked_texts_;
  if (said.size() >= most_remarks || has_item(said, text)) return;
  said.emplace_back(text);
  tree_->remarks_.push_back(fmt::format("{}: {}", path(), text));
}

void Json::refuse(std::string_view cause, std::string_view code) const {
  throw Error(std::string(code),
              index_ == 0 ? capitalized(std::string(cause)) : fmt::format("{}: {}", path(), cause));
}

void Json::expected(std::string_view what) const {
  std::string found = type() == JsonType::string ? in_quotes(text()) : std::string(text().substr(0, 40));
  if (type() == JsonType::array) found = "a list";
  if (type() == JsonType::object) found = "an object";
  refuse(fmt::format("expected {}, found {}.", what, found));
}

std::optional<Json> JsonObject::optional(std::string_view name) {
  const auto found = std::ranges::find(unread_, name, &Json::key);
  if (found == unread_.end()) {
    if (!unread_.empty()) absent_.push_back(name);
    return std::nullopt;
  }
  const Json value = *found;
  const auto later = unread_.erase(found);
  if (std::ranges::find(later, unread_.end(), name, &Json::key) != unread_.end())
    value.refuse("this field is given twice.");
  return value.type() == JsonType::null ? std::nullopt : std::optional(value);
}

Json JsonObject::required(std::string_view name) {
  const auto value = optional(name);
  if (!value) object_.refuse(fmt::format("the field \"{}\" is missing.", name));
  return *value;
}

Fields JsonObject::rest() const {
  Fields fields;
  for (const Json member : unread_) {
    fields.push_back({std::string(member.key()), member.dump()});
    const auto meant =
        std::ranges::find_if(absent_, [&](std::string_view name) { return is_slip_for(member.key(), name); });
    if (meant != absent_.end())
      member.remark(
          fmt::format("Warren does not know this field, and only carries it. Did you mean \"{}\"?", *meant));
  }
  return fields;
}

void JsonObject::drop_rest() const {
  for (const Json member : unread_)
    member.remark(
        fmt::format("Warren has no place for the field {}, and a save drops it.", in_quotes(member.key())));
}

JsonLine& JsonLine::raw(std::string_view name, std::string_view json) {
  if (!body_.empty()) body_ += ", ";
  body_ += json_member(name, json);
  return *this;
}

JsonLine& JsonLine::fields(const Fields& fields) {
  for (const Field& field : fields) raw(field.name, field.json);
  return *this;
}

std::string json_member(std::string_view name, std::string_view json) {
  return json_string(name).append(": ").append(json);
}

std::string json_array(const std::vector<std::string>& items) {
  return "[" + joined(items) + "]";
}

std::string json_block(std::string_view brackets, const std::vector<std::string>& items) {
  if (items.empty()) return std::string(brackets);
  std::string json(1, brackets[0]);
  for (std::string_view item : items) {
    json += json.size() == 1 ? "\n  " : ",\n  ";
    for (auto end = item.find('\n'); end != std::string_view::npos; end = item.find('\n')) {
      json.append(item.substr(0, end)).append("\n  ");
      item.remove_prefix(end + 1);
    }
    json += item;
  }
  return json + '\n' + brackets[1];
}

std::string json_value(const Value& value) {
  if (const auto* on = std::get_if<bool>(&value)) return *on ? "true" : "false";
  if (const auto* range = std::get_if<Range>(&value)) return fmt::format("[{}, {}]", range->min, range->max);
  if (const auto* word = std::get_if<std::string>(&value)) return json_string(*word);
  return value_text(value);
}

}  // namespace warren
