// Searching and building lists. `key` gives what is compared of each item.
#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace warren {

/// The index of the first item that matches a value, or -1.
template <class Items, class Value, class Key = std::identity>
int place_with(const Items& items, const Value& value, Key key = {}) {
  const auto found = std::ranges::find(items, value, key);
  return found == items.end() ? -1 : static_cast<int>(found - items.begin());
}

template <class Items, class Value, class Key = std::identity>
bool has_item(const Items& items, const Value& value, Key key = {}) {
  return std::ranges::find(items, value, key) != items.end();
}

/// The first item that passes a test, or null.
template <class Items, class Test>
auto* first_where(Items& items, Test test) {
  const auto found = std::ranges::find_if(items, test);
  return found == items.end() ? nullptr : &*found;
}

template <class Item>
void append_all(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

template <class Items, class Change>
auto transformed(const Items& items, Change change) {
  std::vector<std::decay_t<decltype(std::invoke(change, *std::begin(items)))>> changed;
  changed.reserve(std::size(items));
  for (const auto& item : items) changed.push_back(std::invoke(change, item));
  return changed;
}

template <class Items, class Test>
auto filtered(const Items& items, Test test) {
  std::vector<std::ranges::range_value_t<Items>> kept;
  std::ranges::copy_if(items, std::back_inserter(kept), std::move(test));
  return kept;
}

template <class Items>
std::vector<std::string> names_of(const Items& items) {
  return transformed(items, [](const auto& item) { return std::string(item.name); });
}

}  // namespace warren
