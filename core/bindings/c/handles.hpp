// What the C library's files share.
#pragma once

#include <mutex>

#include "warren/project.hpp"
#include "warren/warren.h"

namespace warren::c {

/// Takes over a floor of a project.
warren_level* new_level(Layout layout, const Project& project, int floor);

/// For a function that has no error to set: a null handle, or no memory, gives null or 0.
template <class Handle, class Read>
auto with_handle(Handle* handle, Read read) noexcept -> decltype(read(*handle)) {
  try {
    if (handle == nullptr) return {};
    const std::lock_guard lock(handle->mutex);
    return read(*handle);
  } catch (...) {
    return {};
  }
}

template <class Items>
int32_t count_of(const Items& items) {
  return static_cast<int32_t>(items.size());
}

template <class Items>
const typename Items::value_type* item_at(const Items& items, int32_t index) {
  return index >= 0 && index < count_of(items) ? &items[index] : nullptr;
}

}  // namespace warren::c
