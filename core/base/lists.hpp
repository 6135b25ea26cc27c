// New vectors from the items of a range.
#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <string>
#include <type_traits>
#include <vector>

namespace warren {

template <class Items, class Change>
auto transformed(const Items& items, Change change) {
  std::vector<std::decay_t<decltype(std::invoke(change, *std::begin(items)))>> changed;
  changed.reserve(std::size(items));
  for (const auto& item : items) changed.push_back(std::invoke(change, item));
  return changed;
}

template <class Item, class Test>
std::vector<Item> filtered(const std::vector<Item>& items, Test test) {
  std::vector<Item> kept;
  std::ranges::copy_if(items, std::back_inserter(kept), test);
  return kept;
}

template <class Items>
std::vector<std::string> names_of(const Items& items) {
  return transformed(items, [](const auto& item) { return std::string(item.name); });
}

}  // namespace warren
