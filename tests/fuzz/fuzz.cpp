#include <cstdint>
#include <map>
#include <string>

#include "core/document/host.hpp"
#include "core/system/system.hpp"
#include "tests/fuzz/readers.hpp"
#include "tests/support/hard_input.hpp"
#include "warren/error.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace warren::test;
  static const auto use =
      std::map<std::string, void (*)(std::string_view)>{
          {"layout", use_layout},   {"import", use_layout}, {"set", use_settings},
          {"where", use_condition}, {"dot", use_dot},       {"tileset", use_tileset},
          {"stock", use_stock},     {"room", use_room},     {"c", use_c_library}}
          .at(warren::environment("WARREN_FUZZ").value_or("layout"));
  try {
    use(std::string(data, data + size));
  } catch (const warren::Error&) {
    return 0;
  }
  return 0;
}
