#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/io/json.hpp"

namespace warren {

/// Collects changes to a JsonTree. The tree stays as it is until `apply`, so its values can be read
/// meanwhile.
class JsonEdits {
 public:
  void rename(Json member, std::string key) { keys_[member.index_] = std::move(key); }
  void remove(Json value) { keys_[value.index_] = std::nullopt; }
  /// Gives an object a member, in place of any that has this key and has not been renamed.
  void set(Json object, std::string key, std::string json);

  /// Values keep their line numbers. Every `Json` that was taken from the tree before becomes invalid.
  void apply(JsonTree& tree) const;

 private:
  void copy(Json value, std::string_view key, JsonTree& into) const;

  std::map<std::uint32_t, std::optional<std::string>> keys_;  ///< by node; none for a node that is removed
  std::map<std::uint32_t, Fields> added_;
};

}  // namespace warren
