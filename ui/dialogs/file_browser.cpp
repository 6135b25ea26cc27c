#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"
#include "core/document/host.hpp"
#include "core/looks/icons.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/kit/widgets.hpp"

namespace warren::ui {
namespace {

namespace fs = std::filesystem;

/// A name, a relative or full path, or one from `~`.
Path typed_path(const Path& folder, std::string_view typed) {
  typed = trimmed(typed);
  if (typed == "~" || typed.starts_with("~/"))
    return home_folder() / path_from_utf8(typed.substr(std::min<std::size_t>(2, typed.size())));
  return folder / path_from_utf8(typed);
}

bool fits(const FilePrompt& prompt, const std::string& name) {
  return std::ranges::any_of(
      prompt.extensions, [&](const std::string& extension) { return lowercase(name).ends_with(extension); });
}

}  // namespace

void FileBrowser::enter(FilePrompt& prompt, const Path& folder) {
  std::error_code error;
  std::vector<Entry> found;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    std::error_code unreadable;
    Entry listed{path_text(entry->path().filename()), entry->is_directory(unreadable)};
    if (!listed.name.starts_with('.') && (listed.folder || fits(prompt, listed.name)))
      found.push_back(std::move(listed));
  }
  if (error) {
    trouble_ = fmt::format("Cannot list {}: {}.", path_text(folder), error.message());
    return;
  }
  std::ranges::sort(found, {}, [](const Entry& entry) {
    return std::tuple(!entry.folder, lowercase(entry.name), entry.name);
  });
  entries_ = std::move(found);
  trouble_.clear();
  // Symbolic links stay in the path, as the designer went through them.
  prompt.folder = fs::absolute(folder / "", error).lexically_normal().parent_path();
}

void FileBrowser::location(FilePrompt& prompt) {
  if (icon_button(icon::parent, "parent folder", Look::plain)) enter(prompt, prompt.folder.parent_path());
  tooltip("Up one folder");
  ImGui::SameLine(0, px(4));
  if (icon_button(icon::home, "home folder", Look::plain)) enter(prompt, home_folder());
  tooltip("Home folder");
  ImGui::SameLine(0, px(4));
  if (const auto typed = entry_field("folder", path_text(prompt.folder), space_left())) {
    enter(prompt, typed_path(prompt.folder, *typed));
  }
}

bool FileBrowser::listing(FilePrompt& prompt) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float height = std::clamp(ImGui::GetIO().DisplaySize.y - px(260), px(60), px(320));
  begin_panel("files", {at, at + ImVec2(space_left(), height)}, theme().bar, {px(10), px(8)}, true);
  std::optional<Entry> clicked;
  visible_rows(static_cast<int>(entries_.size()), [&](int i) {
    const Entry& entry = entries_[i];
    if (list_row(fmt::format("{}   {}", entry.folder ? icon::folder : icon::file, entry.name),
                 entry.name == prompt.name))
      clicked = entry;
    name_last_widget("file " + entry.name);
  });
  if (entries_.empty())
    label(fmt::format("No folders or {} files here", joined(prompt.extensions)), theme().dim);
  end_panel();
  if (!clicked) return false;
  const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  if (clicked->folder && twice) enter(prompt, prompt.folder / path_from_utf8(clicked->name));
  if (!clicked->folder || !prompt.saving) prompt.name = clicked->folder && twice ? "" : clicked->name;
  return twice && !clicked->folder;
}

Path FileBrowser::accept(FilePrompt& prompt) {
  focus_name_ = true;
  if (trimmed(prompt.name).empty()) return {};
  Path path = typed_path(prompt.folder, prompt.name);
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    enter(prompt, path);
    prompt.name.clear();
    return {};
  }
  if (!fits(prompt, path_text(path)) && (prompt.saving || !fs::exists(path, ignored)))
    path += prompt.extensions[0];
  const Path needed = prompt.saving ? path.parent_path() : path;
  if (fs::exists(needed, ignored)) return path;
  trouble_ = fmt::format("There is no {} {}.", prompt.saving ? "folder" : "file", path_text(needed));
  return {};
}

bool FileBrowser::draw(FilePrompt& prompt, DialogKeys keys, bool opening, Path& chosen) {
  if (opening) {
    ++openings_;
    entries_.clear();
    enter(prompt, prompt.folder);
    focus_name_ = true;
  }
  location(prompt);
  // Enter in the folder's field only goes to that folder.
  if (ImGui::IsItemDeactivated() && std::exchange(keys.accept, false)) focus_name_ = true;
  const bool picked = listing(prompt);
  field_label("File name");
  if (std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
  // A field that ImGui has not seen before selects its text when it gets the focus.
  ImGui::PushID(openings_);
  if (text_field("file name", prompt.name, space_left())) trouble_.clear();
  ImGui::PopID();
  if (!trouble_.empty()) paragraph(trouble_, theme().error);
  std::vector<std::string> answers{prompt.saving ? "Save" : "Open", "Cancel"};
  if (prompt.takes_folder) answers.insert(answers.begin() + 1, "Whole folder");
  const auto answer = dialog_buttons(answers, keys);
  const bool unnamed = trimmed(prompt.name).empty();
  if (picked || answer == 0) chosen = accept(prompt);
  if (prompt.takes_folder && (answer == 1 || (answer == 0 && unnamed))) {
    std::error_code ignored;
    const Path named = typed_path(prompt.folder, prompt.name);
    chosen = fs::is_directory(named, ignored) ? named : prompt.folder;
  }
  return answer == answers.size() - 1 || !chosen.empty();
}

}  // namespace warren::ui
