#include "core/formats/engines/base64.hpp"

#include <glib.h>

#include <memory>

namespace warren {

std::string to_base64(const std::string& bytes) {
  const std::unique_ptr<char, decltype(&g_free)> text(
      g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size()), g_free);
  return text.get();
}

std::string from_base64(const std::string& text) {
  gsize size = 0;
  const std::unique_ptr<guchar, decltype(&g_free)> bytes(g_base64_decode(text.c_str(), &size), g_free);
  return {bytes.get(), bytes.get() + size};
}

}  // namespace warren
