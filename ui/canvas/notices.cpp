#include <fmt/core.h>

#include "core/looks/icons.hpp"
#include "ui/actions.hpp"
#include "ui/canvas/canvas.hpp"

namespace warren::ui {
namespace {

struct Banner {
  const char* name;
  const char* icon;
  Color color;
  std::string text;
  std::string button;  ///< may be empty
  bool closes = false;
  float least_width = 0;  ///< of a text that keeps changing, so that the button stays put
};

enum class Answer { none, button, close };

/// Draws a banner at the top or bottom of `space`, and takes its height off that.
Answer show(const Banner& banner, ImRect& space, bool at_bottom) {
  const ImVec2 padding(px(12), px(8));
  const float buttons =
      (banner.button.empty() ? 0 : button_width(banner.button) + px(10)) + (banner.closes ? px(30) : 0);
  const float chrome = 2 * padding.x + px(24) + buttons;
  const float wrap = std::max(px(60), std::min(space.GetWidth(), px(680)) - chrome);
  const ImVec2 text = ImClamp(text_size(banner.text, Font::normal, wrap),
                              {std::min(banner.least_width, wrap), 0}, {wrap, px(160)});
  const ImVec2 size =
      ImFloor(ImVec2(text.x + chrome + 1, std::max(text.y + px(8), ImGui::GetFrameHeight()) + 2 * padding.y));
  const ImVec2 at =
      ImFloor(ImVec2(space.GetCenter().x - size.x / 2, at_bottom ? space.Max.y - size.y : space.Min.y));
  (at_bottom ? space.Max.y : space.Min.y) += (at_bottom ? -1.0F : 1.0F) * (size.y + px(6));

  begin_panel(banner.name, {at, at + size}, 0, padding);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(at, at + size);
  list.AddRectFilled(at, at + size, mixed(theme().panel, banner.color, 0.1F), px(6));
  list.AddRect(at, at + size, faded(banner.color, 0.7F), px(6));
  list.PopClipRect();
  draw_text(at + padding + ImVec2(0, px(4)), banner.icon, banner.color);
  draw_text(at + padding + ImVec2(px(24), px(4)), banner.text, theme().text, Font::normal, wrap);
  ImGui::SetCursorPosX(size.x - padding.x - buttons + px(banner.button.empty() ? 6 : 10));
  Answer answer = Answer::none;
  if (!banner.button.empty()) {
    if (button(banner.button, Look::plain, 0, std::string(banner.name) + " " + banner.button))
      answer = Answer::button;
    ImGui::SameLine();
  }
  if (banner.closes && icon_button(icon::close, "close notice")) answer = Answer::close;
  ImGui::Dummy({0, 0});
  end_panel();
  return answer;
}

/// Empty if nothing is under way.
std::string progress_text(const Session& session) {
  const bool recording = session.playback.loading();
  const Watch* watch = session.generating() != nullptr ? session.generating()
                       : recording                     ? &session.playback.watch()
                                                       : nullptr;
  if (watch == nullptr) return "";
  const int attempt = watch->attempt;
  return fmt::format("{}: {} rooms and corridors so far{}",
                     session.generating() != nullptr ? "Generating" : "Recording the steps",
                     watch->rooms.load(), attempt > 1 ? fmt::format(", in attempt {}", attempt) : "");
}

}  // namespace

float draw_notices(Editor& editor, ImRect area, bool at_bottom) {
  Session& session = editor.session;
  area.Expand(-px(10));
  float height = area.GetHeight();
  if (const std::string text = progress_text(session); !text.empty()) {
    if (show({"progress", icon::hourglass, theme().accent, text, "Cancel", false, px(440)}, area,
             at_bottom) == Answer::button)
      run_action(editor, action("edit.cancel"));
    // It comes and goes, and the map should not make way each time.
    height = area.GetHeight();
  }
  if (!session.refusal().empty() &&
      show({"refusal", icon::error, theme().error,
            session.refusal() + " The map shown is the last one that worked.", "Revert"},
           area, at_bottom) == Answer::button) {
    session.drop_refused_recipe();
  }
  if (session.layout().frozen && show({"frozen", icon::snowflake, theme().accent, "Frozen", "Unfreeze"}, area,
                                      at_bottom) == Answer::button) {
    session.set_frozen(false);
  }
  const Notice notice = session.notice;
  if (notice.level == Notice::Level::info || editor.drag) return height - area.GetHeight();
  const bool error = notice.level == Notice::Level::error;
  const Answer answer =
      show({"notice", error ? icon::error : icon::warning, error ? theme().error : theme().warning,
            notice.text, notice.offers_undo ? "Undo" : "", true},
           area, at_bottom);
  if (answer != Answer::none) session.notice = {};
  if (answer == Answer::button) session.go_to(session.document().position() - 1);
  return height - area.GetHeight();
}

}  // namespace warren::ui
