#include "ui/dialogs/dialogs.hpp"

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/state/editor.hpp"

namespace warren::ui {
namespace {

void heading(const std::string& title, const std::string& text = "") {
  paragraph(title, theme().text, Font::large);
  if (!text.empty()) paragraph(text, theme().dim);
}

Closing ask(Question question, DialogKeys keys) {
  heading(question.title, question.text);
  if (std::ranges::all_of(question.answers, [](const auto& answer) { return answer.run != nullptr; }))
    question.answers.push_back({"Cancel"});
  const auto chosen = dialog_buttons(texts_of(question.answers, &Question::Answer::label), keys);
  if (keys.cancel) return dismissed();
  return chosen ? Closing(question.answers[*chosen].run) : std::nullopt;
}

Closing ask(TextPrompt& prompt, DialogKeys keys) {
  heading(prompt.title, prompt.text);
  if (active_widget() == 0 && !ImGui::IsAnyMouseDown()) focus_field("answer");
  text_field("answer", prompt.typed, space_left());
  const auto chosen = dialog_buttons({prompt.verb, "Cancel"}, keys);
  const std::string typed(trimmed(prompt.typed));
  if (chosen == 0 && !typed.empty()) return [run = prompt.run, typed] { run(typed); };
  return chosen == 1 ? dismissed() : std::nullopt;
}

Closing show(const Panel& panel, DialogKeys keys) {
  if (panel.prompts.sheet == Sheet::shortcuts) {
    heading("Keyboard shortcuts");
    shortcuts_sheet(panel.platform.walking_keys);
  } else {
    heading(
        "Warren " WARREN_VERSION,
        "An editor for procedural dungeon layouts.\n\nMade with Dear ImGui, GLFW, glad, nlohmann/json, "
        "{fmt}, utfcpp, fast_float, CLI11, pugixml, cmark-gfm, libxml2, Graphviz, zlib, Zstandard, cairo, "
        "Pango, GLib, libcsv, libpng, Native File Dialog Extended and Fontconfig, and the fonts Inter, "
        "Linux Libertine, Font Awesome and Droid Sans Fallback.");
  }
  return dialog_buttons({"Close"}, keys) ? dismissed() : std::nullopt;
}

}  // namespace

std::optional<std::size_t> dialog_buttons(const std::vector<std::string>& labels, DialogKeys keys) {
  const auto width = [](const std::string& text) { return std::max(px(84), button_width(text) + px(12)); };
  float total = -px(8);
  for (const std::string& text : labels) total += width(text) + px(8);
  ImGui::Dummy({0, px(4)});
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, space_left() - total));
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

Dialogs::Dialogs(Editor& editor)
    : editor_(editor),
      browser_(editor.files, editor.settings),
      exports_(editor.files),
      chooser_(editor),
      manual_sheet_(manual_),
      search_(editor, manual_),
      rooms_(editor.room_maps, editor.library.pictures) {}

Closing Dialogs::fill(const Panel& panel, DialogKeys keys, bool opening) {
  Prompts& prompts = panel.prompts;
  if (prompts.question) return ask(*prompts.question, keys);
  if (prompts.text) return ask(*prompts.text, keys);
  if (prompts.file) {
    heading(prompts.file->title);
    return browser_.draw(*prompts.file, keys, opening);
  }
  // A sheet stays as it was while it asks a question.
  const bool fresh = std::exchange(sheet_, prompts.sheet) != prompts.sheet;
  if (prompts.sheet == Sheet::generators || prompts.sheet == Sheet::examples) {
    heading("Generators, presets and examples");
    return chooser_.draw(panel, keys, fresh);
  }
  if (prompts.sheet == Sheet::rooms) {
    heading("Rooms from Tiled");
    return rooms_.draw(panel, keys, fresh);
  }
  if (prompts.sheet == Sheet::search) return search_.draw(panel, keys, fresh);
  if (prompts.sheet == Sheet::manual) return manual_sheet_.draw(panel, keys);
  if (prompts.sheet != Sheet::exporting) return show(panel, keys);
  heading("Export");
  const auto chosen = exports_.draw(panel, keys);
  if (!chosen) return std::nullopt;
  if (!*chosen) return dismissed();
  return [this, &panel] { editor_.exporter.begin(as_shown(panel.settings.exports)); };
}

void Dialogs::draw(const Panel& panel, DialogKeys keys) {
  Prompts& prompts = panel.prompts;
  if (!prompts.any()) return;
  const Kind kind = prompts.question ? Kind::question
                    : prompts.text   ? Kind::text
                    : prompts.file   ? Kind::file
                                     : Kind::sheet;
  const bool opening = std::exchange(showing_, kind) != kind;
  if (opening) keys = {};
  if (!ImGui::IsPopupOpen("dialog")) ImGui::OpenPopup("dialog");

  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float wanted = kind == Kind::file                                      ? 780
                       : kind == Kind::sheet && prompts.sheet == Sheet::search ? 640
                       : kind == Kind::sheet && prompts.sheet != Sheet::about  ? 1080
                                                                               : 460;
  ImGui::SetNextWindowPos(ImFloor(screen * 0.5F), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(px(wanted), screen.x - px(24)), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(20), px(18)});
  const bool visible =
      ImGui::BeginPopupModal("dialog", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (!visible) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(8)});

  const Closing closing = fill(panel, keys, opening);
  if (closing) ImGui::CloseCurrentPopup();
  ImGui::PopStyleVar();
  ImGui::EndPopup();
  if (!closing) return;
  let_go_of_widget();
  // What lay below it is still there afterwards, such as a sheet that asked for a file.
  if (kind == Kind::question) prompts.question.reset();
  if (kind == Kind::text) prompts.text.reset();
  if (kind == Kind::file) prompts.file.reset();
  if (kind == Kind::sheet) prompts = {};
  showing_ = Kind::none;
  sheet_ = prompts.sheet;
  if (sheet_ == Sheet::none) chooser_.hide();
  if (*closing) (*closing)();
}

}  // namespace warren::ui
