#include "core/io/json_edits.hpp"

#include <utility>

namespace warren {

void JsonEdits::set(Json object, std::string key, std::string json) {
  for (const Json member : object.members()) {
    if (member.key() == key) keys_.try_emplace(member.index_, std::nullopt);
  }
  added_[object.index_].push_back({std::move(key), std::move(json)});
}

void JsonEdits::apply(JsonTree& tree) const {
  if (keys_.empty() && added_.empty()) return;
  JsonTree changed;
  copy(tree.root(), "", changed);
  tree.nodes_ = std::move(changed.nodes_);
  tree.strings_ = std::move(changed.strings_);
}

void JsonEdits::copy(Json value, std::string_view key, JsonTree& into) const {
  const std::uint32_t node = into.add(key, value.type(), value.text(), value.line());
  for (const Json child : value.children()) {
    const auto edit = keys_.find(child.index_);
    if (edit == keys_.end()) {
      copy(child, child.key(), into);
    } else if (const std::optional<std::string>& new_key = edit->second) {
      copy(child, *new_key, into);
    }
  }
  if (const auto added = added_.find(value.index_); added != added_.end()) {
    for (const Field& field : added->second) JsonEdits().copy(JsonTree(field.json).root(), field.name, into);
  }
  into.close(node);
}

}  // namespace warren
