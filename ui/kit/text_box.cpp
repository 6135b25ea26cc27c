#include "ui/kit/missed_fields.hpp"
#include "ui/kit/stand_ins.hpp"
#include "ui/kit/widgets.hpp"
// After the interface, which sets ImGui up before its header is first read.
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

// ImGui's text boxes do not wrap. This box shows ImGui a copy with line breaks put in, and carries each edit
// of the copy over to the text.

namespace warren::ui {
namespace {

struct Wrapped {
  std::string shown;
  std::vector<int> breaks;  ///< the places in `shown` of the line breaks that were put in

  [[nodiscard]] int in_text(int place) const {
    return place - static_cast<int>(std::ranges::lower_bound(breaks, place) - breaks.begin());
  }
  [[nodiscard]] int in_shown(int place) const {
    for (const int each : breaks) place += each <= place ? 1 : 0;
    return place;
  }
};

Wrapped wrap(std::string_view text, float width) {
  constexpr std::size_t longest = 20'000;  // bytes; the text is wrapped in every frame

  if (text.size() > longest) return {std::string(text)};
  Wrapped result;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    const char* const fits =
        ImGui::GetFont()->CalcWordWrapPositionA(1, line.data(), line.data() + line.size(), width);
    const auto end =
        fits == line.data() ? std::string_view::npos : line.find_first_not_of(' ', fits - line.data());
    const std::string_view taken = text.substr(0, end == std::string_view::npos ? line.size() + 1 : end);
    result.shown += taken;
    text.remove_prefix(taken.size());
    if (end == std::string_view::npos) continue;
    result.breaks.push_back(static_cast<int>(result.shown.size()));
    result.shown += '\n';
  }
  return result;
}

/// The box as ImGui last had it. Only one box is typed in at a time.
struct Typing {
  Wrapped wrapped;
  int cursor = 0;
};
Typing active;

struct Box {
  std::string& text;
  float width;
  bool changed = false;
};

/// Gives the cursor's place in the text.
int carry_over(std::string_view now, int cursor, std::string& text) {
  const std::string_view before = active.wrapped.shown;
  const auto inside_character = [&](int place) {
    return place > 0 && place < std::ssize(text) && (static_cast<unsigned char>(text[place]) & 0xC0U) == 0x80;
  };
  // An edit leaves the cursor at its end.
  const int old_end = std::clamp(static_cast<int>(std::ssize(before) - std::ssize(now)) + cursor, 0,
                                 static_cast<int>(before.size()));
  const std::string_view head = now.substr(0, cursor);
  const auto begin =
      static_cast<int>(std::ranges::mismatch(head, before.substr(0, old_end)).in1 - head.begin());
  int from = active.wrapped.in_text(begin);
  int to = active.wrapped.in_text(old_end);
  if (from == to && begin == cursor) {
    // Only a break that was put in is gone: the key was meant for the character beyond it.
    int& end = cursor < active.cursor ? from : to;
    do {
      end = std::clamp(end + (cursor < active.cursor ? -1 : 1), 0, static_cast<int>(text.size()));
    } while (inside_character(end));
  }
  text.replace(from, to - from, head.substr(begin));
  return from + cursor - begin;
}

int follow(ImGuiInputTextCallbackData* data) {
  Box& box = *static_cast<Box*>(data->UserData);
  const std::string now(data->Buf, data->BufTextLen);
  box.changed = now != active.wrapped.shown;
  const int place =
      box.changed ? carry_over(now, data->CursorPos, box.text) : active.wrapped.in_text(data->CursorPos);
  active.wrapped = wrap(box.text, box.width);
  if (active.wrapped.shown != now) {
    data->DeleteChars(0, data->BufTextLen);
    data->InsertChars(0, active.wrapped.shown.c_str());
    data->CursorPos = data->SelectionStart = data->SelectionEnd =
        std::min(active.wrapped.in_shown(place), data->BufTextLen);
  }
  active.cursor = data->CursorPos;
  return 0;
}

}  // namespace

bool text_box(std::string_view name, std::string& text) {
  want_glyphs(text);
  const std::string id = std::string("##").append(name);
  const ImGuiStyle& style = ImGui::GetStyle();
  const float width = space_left();
  const auto held = with_stand_ins(text);
  std::string edited = held.value_or(text);
  Box box{edited, std::max(px(40), width - 2 * style.FramePadding.x - style.ScrollbarSize)};
  Wrapped wrapped = wrap(edited, box.width);
  const auto lines =
      static_cast<float>(std::clamp<std::ptrdiff_t>(std::ranges::count(wrapped.shown, '\n') + 1, 2, 12));
  leave_on_escape(id.c_str());
  // This box may be clicked in this frame. If it is not, the box being typed in gets its state back.
  const bool idle = active_widget() != ImGui::GetID(id.c_str());
  Typing other = idle ? std::exchange(active, {wrapped}) : Typing{};
  ImGui::InputTextMultiline(id.c_str(), &wrapped.shown,
                            {width, ImGui::GetTextLineHeight() * lines + 2 * style.FramePadding.y},
                            (held ? ImGuiInputTextFlags_CallbackAlways : ImGuiInputTextFlags_ReadOnly) |
                                ImGuiInputTextFlags_NoUndoRedo | ImGuiInputTextFlags_NoHorizontalScroll,
                            follow, &box);
  if (idle && active_widget() != ImGui::GetID(id.c_str())) active = std::move(other);
  name_last_widget(name);
  note_field(true);
  if (box.changed) text = without_stand_ins(edited);
  return box.changed;
}

}  // namespace warren::ui
