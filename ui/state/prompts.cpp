#include "ui/state/prompts.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace warren::ui {

bool FilePrompt::has_extension(std::string_view file_name) const {
  return std::ranges::any_of(
      extensions, [&](const std::string& extension) { return lowercase(file_name).ends_with(extension); });
}

Path FilePrompt::completed(Path chosen) const {
  std::error_code ignored;
  if (!has_extension(path_text(chosen)) && (saving || !std::filesystem::exists(chosen, ignored)))
    chosen += extensions[0];
  return chosen;
}

void change_library(Prompts& prompts, bool loses, const std::string& verb, const std::string& name,
                    const std::function<void()>& change) {
  if (!loses) return change();
  prompts.question = {verb + " your library's " + in_quotes(name) + "?",
                      "Levels that use it keep their copies. Undo does not reach your library.",
                      {{"Keep"}, {verb, change}}};
}

}  // namespace warren::ui
