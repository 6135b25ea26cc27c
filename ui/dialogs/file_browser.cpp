#include "ui/dialogs/file_browser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/document/host.hpp"
#include "core/looks/icons.hpp"
#include "ui/kit/regions.hpp"
#include "ui/kit/widgets.hpp"

namespace warren::ui {
namespace {

namespace fs = std::filesystem;

/// A name, a relative or full path, or one from `~`; in quotes too.
Path typed_path(const Path& folder, std::string_view typed) {
  typed = unquoted(typed);
  if (typed == "~" || typed.starts_with("~/"))
    return home_folder() / path_from_utf8(typed.substr(std::min<std::size_t>(2, typed.size())));
  return path_in(folder, typed);
}

}  // namespace

void FileBrowser::find_places() {
  places_.clear();
  const auto add = [&](const char* icon, std::string name, const Path& folder) {
    std::error_code ignored;
    if (fs::is_directory(folder, ignored) && !has_item(places_, folder, &Place::folder))
      places_.push_back({icon, std::move(name), folder});
  };
  add(icon::home, "Home", home_folder());
  add(icon::file, "Documents", files_.documents_folder());
  for (const Path& folder : settings_.recent_folders)
    add(icon::folder, path_text(folder.has_filename() ? folder.filename() : folder), folder);
}

void FileBrowser::enter(FilePrompt& prompt, const Path& folder) {
  std::error_code error;
  std::vector<Entry> found;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    std::error_code unreadable;
    Entry listed{path_text(entry->path().filename()), entry->is_directory(unreadable)};
    if (!listed.name.starts_with('.') && (listed.folder || prompt.has_extension(listed.name)))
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
  prompt.folder = full_path(folder / "").parent_path();
}

void FileBrowser::location(FilePrompt& prompt) {
  if (icon_button(icon::parent, "parent folder", Look::plain)) enter(prompt, prompt.folder.parent_path());
  tooltip("Up one folder");
  ImGui::SameLine(0, px(4));
  if (const auto typed = entry_field("folder", path_text(prompt.folder), space_left())) {
    enter(prompt, typed_path(prompt.folder, *typed));
  }
}

void FileBrowser::place_list(FilePrompt& prompt, ImRect where) {
  begin_panel("places", where, theme().bar, {px(10), px(8)}, true);
  for (const Place& place : places_) {
    ImGui::PushID(path_text(place.folder).c_str());
    if (list_row(fmt::format("{}   {}", place.icon, place.name), place.folder == prompt.folder)) {
      enter(prompt, place.folder);
      focus_name_ = true;
    }
    name_last_widget("place " + place.name);
    tooltip(path_text(place.folder));
    ImGui::PopID();
  }
  end_panel();
}

bool FileBrowser::listing(FilePrompt& prompt, ImRect where) {
  begin_panel("files", where, theme().bar, {px(10), px(8)}, true);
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
  const Path named = typed_path(prompt.folder, prompt.name);
  std::error_code ignored;
  if (fs::is_directory(named, ignored)) {
    enter(prompt, named);
    prompt.name.clear();
    return {};
  }
  Path path = full_path(prompt.completed(named));
  const Path needed = prompt.saving ? path.parent_path() : path;
  if (fs::exists(needed, ignored)) return path;
  trouble_ = fmt::format("There is no {} {}.", prompt.saving ? "folder" : "file", path_text(needed));
  return {};
}

Closing FileBrowser::draw(FilePrompt& prompt, DialogKeys keys, bool opening) {
  if (opening) {
    ++openings_;
    entries_.clear();
    find_places();
    enter(prompt, prompt.folder);
    focus_name_ = true;
  }
  location(prompt);
  // Enter in the folder's field only goes to that folder.
  if (ImGui::IsItemDeactivated() && std::exchange(keys.accept, false)) focus_name_ = true;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImRect lists(
      at, at + ImVec2(space_left(), std::clamp(ImGui::GetIO().DisplaySize.y - px(280), px(60), px(320))));
  place_list(prompt, cut(lists, ImGuiDir_Left, px(220)));
  cut(lists, ImGuiDir_Left, px(6));
  const bool picked = listing(prompt, lists);
  field_label("File name");
  if (std::exchange(focus_name_, false)) focus_field("file name");
  // A field that ImGui has not seen before selects its text when it gets the focus.
  ImGui::PushID(openings_);
  if (text_field("file name", prompt.name, space_left())) trouble_.clear();
  ImGui::PopID();
  if (!trouble_.empty()) paragraph(trouble_, theme().error);

  const bool takes_folder = prompt.wanted != FilePrompt::Wanted::file;
  std::vector<std::string> answers{prompt.saving ? "Save" : "Open", "Cancel"};
  if (takes_folder) answers.insert(answers.begin() + 1, "Whole folder");
  const auto answer = dialog_buttons(answers, keys);
  if (answer == answers.size() - 1) return dismissed();
  Path chosen;
  if (takes_folder && (answer == 1 || (answer == 0 && trimmed(prompt.name).empty()))) {
    std::error_code ignored;
    const Path named = typed_path(prompt.folder, prompt.name);
    chosen = fs::is_directory(named, ignored) ? full_path(named / "").parent_path() : prompt.folder;
  } else if (picked || answer == 0) {
    chosen = accept(prompt);
  }
  if (chosen.empty()) return std::nullopt;
  return [&files = files_, prompt, chosen] { files.take_choice(prompt, chosen); };
}

}  // namespace warren::ui
