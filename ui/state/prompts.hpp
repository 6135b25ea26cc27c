#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/system/system.hpp"

// What the editor is asking the designer, as data. The dialogs draw it.

namespace warren::ui {

struct Question {
  struct Answer {
    std::string label;
    std::function<void()> run;  ///< empty for the answer that says no
  };
  std::string title;
  std::string text;
  /// Enter gives the first answer, which must lose nothing, and Escape says no. The dialog adds "Cancel"
  /// unless an answer already says no.
  std::vector<Answer> answers;
};

struct TextPrompt {
  std::string title;
  std::string text;
  std::string verb;
  std::function<void(const std::string&)> run;
  std::string typed;
};

struct FilePrompt {
  enum class Wanted { file, folder, file_or_folder };

  std::string title;
  bool saving = false;
  std::string name;
  std::function<void(const Path&)> run;
  std::vector<std::string> extensions{".json"};  ///< the first is added to a name that has none of them
  Path folder;
  std::string on_replacing;  ///< what is kept of a file that is there; empty if nothing is
  Wanted wanted = Wanted::file;
  bool for_document = false;  ///< saves the level, whose own file needs no question

  [[nodiscard]] bool has_extension(std::string_view file_name) const;
  /// A chosen path, with the extension added that the designer left out.
  [[nodiscard]] Path completed(Path chosen) const;
};

enum class Sheet { none, shortcuts, about, generators, examples, exporting, search, manual, rooms };

struct Prompts {
  std::optional<Question> question;
  std::optional<TextPrompt> text;
  std::optional<FilePrompt> file;
  Sheet sheet = Sheet::none;
  std::string manual_place;    ///< where the manual is to open, as in "editor.md#pins"; may be empty
  std::string sought_setting;  ///< the key of a parameter that the recipe's panel is to bring into view

  [[nodiscard]] bool any() const { return question || text || file || sheet != Sheet::none; }
};

/// Asks first if the change `loses` something, since undo does not reach the library. `verb` is such as
/// "Remove".
void change_library(Prompts& prompts, bool loses, const std::string& verb, const std::string& name,
                    const std::function<void()>& change);

}  // namespace warren::ui
