#include <cstdint>
#include <string>

#include "authoring/document/host.hpp"
#include "core/io/system.hpp"
#include "tests/support/hard_input.hpp"
#include "warren/error.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace warren::test;
  static const std::string reader = warren::environment("WARREN_FUZZ").value_or("layout");
  const auto use = reader == "set" ? use_settings : reader == "where" ? use_condition : use_layout;
  try {
    use(std::string(data, data + size));
  } catch (const warren::Error&) {
    return 0;
  }
  return 0;
}
