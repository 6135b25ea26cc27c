#pragma once

#include <string_view>

// What the fuzzer does with a text, and so what its findings are tested with. Each lets Error through if the
// text is refused, and throws std::logic_error if what was accepted misbehaves.

namespace warren::test {

/// Reads a layout or a One Page Dungeon, and checks, saves, reopens and playtests it.
void use_layout(std::string_view text);
/// A generator's name, and then a `key=value` on each line.
void use_settings(std::string_view text);
void use_condition(std::string_view text);

}  // namespace warren::test
