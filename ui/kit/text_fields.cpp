#include "ui/kit/text_fields.hpp"

#include <map>

#include "ui/kit/missed_fields.hpp"
#include "ui/kit/stand_ins.hpp"
#include "ui/kit/widgets.hpp"

// After the interface, which sets ImGui up before its header is first read.
#include <imgui_stdlib.h>

namespace warren::ui {
namespace {

struct Draft {
  std::string text;
  int frame;  ///< in which its field last had the keyboard
};

/// The text of entry fields that are being typed in, or have just been left.
std::map<ImGuiID, Draft> drafts;
std::string to_focus;
bool ended_by_click = false;

bool line_field(std::string_view name, std::string& text, float width, const char* hint,
                ImGuiInputTextFlags flags) {
  want_glyphs(text);
  if (!to_focus.empty() && to_focus == name) {
    to_focus.clear();
    ImGui::SetWindowFocus();  // ImGui 1.90 focuses no field in a panel that lacks the focus
    ImGui::SetKeyboardFocusHere();
  }
  const auto held = with_stand_ins(text);
  std::string shown = held.value_or(text);
  ImGui::SetNextItemWidth(width);
  ImGui::InputTextWithHint(std::string("##").append(name).c_str(), hint, &shown,
                           flags | (held ? 0 : ImGuiInputTextFlags_ReadOnly));
  name_last_widget(name);
  if (!held || shown == *held) return false;
  text = without_stand_ins(shown);
  return true;
}

}  // namespace

void begin_fields() {
  std::erase_if(drafts, [](const auto& each) { return each.second.frame < ImGui::GetFrameCount() - 1; });
  if (!ImGui::IsAnyMouseDown() && !ImGui::IsMouseReleased(ImGuiMouseButton_Left)) ended_by_click = false;
}

bool text_field(std::string_view name, std::string& text, float width, const char* hint) {
  leave_on_escape(std::string("##").append(name).c_str());
  const bool changed = line_field(name, text, width, hint, 0);
  note_field(true);
  return changed;
}

std::optional<std::string> entry_field(std::string_view name, const std::string& shown, float width,
                                       const char* hint) {
  const ImGuiID key = ImGui::GetID(std::string("##").append(name).c_str());
  const auto draft = drafts.find(key);
  const bool was_active = draft != drafts.end();
  std::string text = was_active ? draft->second.text : shown;
  line_field(name, text, width, hint, ImGuiInputTextFlags_AutoSelectAll);
  note_field(false);
  if (ImGui::IsItemActive()) {
    drafts[key] = {text, ImGui::GetFrameCount()};
    return std::nullopt;
  }
  drafts.erase(key);
  if (!was_active || text == shown) return std::nullopt;
  ended_by_click = ImGui::IsAnyMouseDown();
  return text;
}

std::optional<std::string> text_entry(std::string_view name, const std::string& shown, float width,
                                      const char* hint) {
  leave_on_escape(std::string("##").append(name).c_str());
  auto typed = entry_field(name, shown, width, hint);
  note_field(true);
  return typed;
}

const std::string* entry_so_far() {
  const auto draft = drafts.find(ImGui::GetItemID());
  return draft == drafts.end() || !ImGui::IsItemActive() ? nullptr : &draft->second.text;
}

bool click_ended_entry() {
  return ended_by_click;
}

void focus_field(std::string name) {
  to_focus = std::move(name);
}

bool focus_pending() {
  return !to_focus.empty();
}

}  // namespace warren::ui
