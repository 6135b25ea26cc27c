#include "ui/state/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/generate/catalog.hpp"
#include "core/model/text.hpp"
#include "core/model/values.hpp"

namespace warren::ui {

std::string with_labels(std::string_view message, const std::string& generator) {
  const auto known = std::ranges::find(generators(), generator, &Generator::name);
  if (known == generators().end()) return std::string(message);
  std::string text;
  while (!message.empty()) {
    std::string_view word = message.substr(0, std::max<std::size_t>(1, message.find_first_of(" ,:()")));
    if (word.size() > 1 && word.ends_with('.')) word.remove_suffix(1);
    message.remove_prefix(word.size());
    const auto dot = word.find('.');
    const std::string_view row =
        dot == std::string_view::npos ? "" : word.substr(dot + 1, word.rfind('.') - dot - 1);
    const Param* param =
        word.find_first_of("_.") != std::string_view::npos ? find_param((*known)->params, word) : nullptr;
    if (param != nullptr) {
      text += row.empty() ? fmt::format("“{}” ({})", param->label, param->group)
                          : fmt::format("“{}” for {}", param->label, row);
    } else {
      text +=
          word.starts_with("rules.") ? fmt::format("the {} rule", word.substr(dot + 1)) : std::string(word);
    }
  }
  return capitalized(text);
}

}  // namespace warren::ui
