// The manual, read from the pages that come with Warren.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warren::ui {

struct ManualBlock {
  enum class Kind { heading, paragraph, item, code, table_head, table_row };
  struct Link {
    std::string text;
    std::string place;  ///< as in "editor.md#pins", or "#pins" on the same page
  };

  Kind kind = Kind::paragraph;
  int level = 0;                   ///< of a heading, from 1; of an item, its number in a numbered list or 0
  std::vector<std::string> cells;  ///< its plain text: one, or one for each column
  std::vector<Link> links;         ///< to other places in the manual
};

struct ManualPage {
  std::string file;
  std::string title;
  std::vector<ManualBlock> blocks;
};

ManualPage parse_manual_page(std::string file, std::string_view markdown);
/// What follows the # in a link to a heading.
std::string anchor_of(std::string_view heading);

class Manual {
 public:
  /// In the order of reading. They are read on first use, and there are none if the installation lacks them.
  const std::vector<ManualPage>& pages();

 private:
  std::optional<std::vector<ManualPage>> pages_;
};

}  // namespace warren::ui
