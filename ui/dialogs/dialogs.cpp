#include "ui/dialogs/dialogs.hpp"

#include <utility>

#include "core/model/text.hpp"
#include "ui/kit/widgets.hpp"

namespace warren::ui {
namespace {

/// What to do once the dialog is closed; nothing while it stays open.
using Closing = std::optional<std::function<void()>>;

void heading(const std::string& title, const std::string& text = "") {
  paragraph(title, theme().text, Font::large);
  if (!text.empty()) paragraph(text, theme().dim);
}

Closing ask(const Question& question, DialogKeys keys) {
  heading(question.title, question.text);
  std::vector<std::string> labels;
  labels.reserve(question.answers.size());
  for (const Question::Answer& answer : question.answers) labels.push_back(answer.label);
  const auto chosen = dialog_buttons(labels, keys);
  return chosen ? Closing(question.answers[*chosen].run) : std::nullopt;
}

Closing ask(TextPrompt& prompt, DialogKeys keys) {
  heading(prompt.title, prompt.text);
  if (active_widget() == 0 && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
  text_field("answer", prompt.typed, ImGui::GetContentRegionAvail().x);
  const auto chosen = dialog_buttons({prompt.verb, "Cancel"}, keys);
  const std::string typed(trimmed(prompt.typed));
  if (chosen == 0 && !typed.empty()) return [run = prompt.run, typed] { run(typed); };
  return chosen == 1 ? Closing(std::function<void()>()) : std::nullopt;
}

Closing show(Sheet sheet, DialogKeys keys) {
  if (sheet == Sheet::shortcuts) {
    heading("Keyboard shortcuts");
    shortcuts_sheet();
  } else {
    heading("Warren " WARREN_VERSION,
            "An editor for procedural dungeon layouts.\n\nMade with Dear ImGui, GLFW, glad, nlohmann/json, "
            "{fmt}, CLI11 and "
            "Fontconfig, and the fonts Inter, Font Awesome and Droid Sans Fallback.");
  }
  return dialog_buttons({"Close"}, keys) ? Closing(std::function<void()>()) : std::nullopt;
}

}  // namespace

std::optional<std::size_t> dialog_buttons(const std::vector<std::string>& labels, DialogKeys keys) {
  const auto width = [](const std::string& text) { return std::max(px(84), button_width(text) + px(12)); };
  float total = -px(8);
  for (const std::string& text : labels) total += width(text) + px(8);
  ImGui::Dummy({0, px(4)});
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - total));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), px(6)});
  std::optional<std::size_t> chosen;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, px(8));
    if (button(labels[i], i == 0 ? Look::primary : Look::plain, width(labels[i]))) chosen = i;
  }
  ImGui::PopStyleVar();
  if (keys.accept) chosen = 0;
  if (keys.cancel) chosen = labels.size() - 1;
  return chosen;
}

void Dialogs::draw(Editor& editor, DialogKeys keys) {
  Prompts& prompts = editor.prompts;
  if (!prompts.any()) return;
  const bool opening = !std::exchange(showing_, true);
  if (opening) keys = {};
  if (!ImGui::IsPopupOpen("dialog")) ImGui::OpenPopup("dialog");

  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float wanted = prompts.question || prompts.text    ? 460
                       : prompts.file                      ? 640
                       : prompts.sheet == Sheet::shortcuts ? 1040
                                                           : 460;
  ImGui::SetNextWindowPos(ImFloor(screen * 0.5F), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(px(wanted), screen.x - px(24)), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(20), px(18)});
  const bool visible =
      ImGui::BeginPopupModal("dialog", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (!visible) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(8)});

  Closing closing;
  if (prompts.question) {
    closing = ask(*prompts.question, keys);
  } else if (prompts.text) {
    closing = ask(*prompts.text, keys);
  } else if (prompts.file) {
    heading(prompts.file->saving ? "Save as" : "Open");
    if (Path path; browser_.draw(*prompts.file, keys, opening, path)) {
      closing = [run = prompts.file->run, path] {
        if (!path.empty()) run(path);
      };
    }
  } else {
    closing = show(prompts.sheet, keys);
  }
  if (closing) ImGui::CloseCurrentPopup();
  ImGui::PopStyleVar();
  ImGui::EndPopup();
  if (!closing) return;
  let_go_of_widget();
  prompts = {};
  showing_ = false;
  if (*closing) (*closing)();
}

}  // namespace warren::ui
