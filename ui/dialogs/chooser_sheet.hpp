#pragma once

#include <memory>
#include <string>
#include <vector>

#include "ui/dialogs/dialog_parts.hpp"
#include "ui/kit/job.hpp"
#include "ui/panel.hpp"

namespace warren::ui {

/// The generators with their presets, the designer's own presets and the examples, as pictures to click.
class ChooserSheet {
 public:
  explicit ChooserSheet(Editor& editor);
  Closing draw(const Panel& panel, DialogKeys keys, bool opening);
  void hide() { pictures_.drop(); }
  [[nodiscard]] bool busy() const { return pictures_.busy(); }

  /// What one picture shows: a recipe's level, or else an example.
  struct Subject {
    std::optional<Recipe> recipe;
    std::size_t example = 0;
    friend bool operator==(const Subject&, const Subject&) = default;
  };

 private:
  struct Card {
    std::string name;  ///< of its widget
    std::string title;
    std::string text;
    Subject subject;
    std::function<void()> choose;
    std::function<void()> remove;  ///< may be empty
    bool in_use = false;
  };
  struct Request {
    std::vector<Subject> subjects;
    Point size;
    friend bool operator==(const Request&, const Request&) = default;
  };
  using Pictures = std::vector<std::shared_ptr<const Image>>;

  void page_list();
  Closing page_heading(const Panel& panel);
  [[nodiscard]] std::vector<Card> cards(const Panel& panel) const;
  Closing grid(const Panel& panel, const std::vector<Card>& cards);

  Editor& editor_;
  std::size_t page_ = 0;  ///< a generator's place in the catalog; then the own presets, and the examples
  Job<Request, std::pair<Request, Pictures>> pictures_;
};

}  // namespace warren::ui
