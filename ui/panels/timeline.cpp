#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.hpp"
#include "core/looks/icons.hpp"
#include "ui/actions/actions.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

/// Where each stretch ends, as a share of the track. A stage of one step still gets space for its name.
std::vector<float> stretch_ends(const std::vector<Playback::Stretch>& stretches, float width) {
  const auto least = [](const Playback::Stretch& s) {
    return s.abandoned ? 0 : text_size(name_of(s.stage), Font::small).x + px(12);
  };
  float names = 0;
  for (const auto& stretch : stretches) names += least(stretch);
  const float for_names = std::min(names / width, 0.75F);
  std::vector<float> ends;
  float named = 0;
  for (const auto& stretch : stretches) {
    named += least(stretch);
    ends.push_back(for_names * named / names + (1 - for_names) * static_cast<float>(stretch.last) /
                                                   static_cast<float>(stretches.back().last));
  }
  return ends;
}

void scrubber(Playback& playback, float width, float height, bool named) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  click_area("scrubber", {width, height});
  if (ImGui::IsItemActivated()) playback.with_steps([] {});
  ImDrawList& list = draw_list();
  const float top = at.y + px(named ? 2 : 9);
  const float bottom = at.y + height - px(named ? 2 : 9);
  if (playback.steps() == nullptr || playback.stretches().empty() || width < 1) {
    return list.AddRectFilled({at.x, top}, {at.x + width, bottom}, theme().field, px(3));
  }
  const auto& stretches = playback.stretches();
  const std::vector<float> ends = stretch_ends(stretches, width);
  const float mouse = std::clamp((ImGui::GetMousePos().x - at.x) / width, 0.0F, 1.0F);
  float knob = at.x + width;
  if (ImGui::IsItemActive()) {
    const auto i = std::lower_bound(ends.begin(), ends.end() - 1, mouse) - ends.begin();
    const int before = i == 0 ? 0 : stretches[i - 1].last;
    const float from = i == 0 ? 0 : ends[i - 1];
    const float through = std::min(1.0F, (mouse - from) / (ends[i] - from));
    const auto count = static_cast<float>(stretches[i].last - before);
    playback.seek(before + std::max(1, static_cast<int>(std::ceil(through * count))));
    playback.pause();
  }
  for (std::size_t i = 0; i < stretches.size(); ++i) {
    const int before = i == 0 ? 0 : stretches[i - 1].last;
    const float left = std::round(at.x + width * (i == 0 ? 0 : ends[i - 1]));
    const float right = std::round(at.x + width * ends[i]);
    const float done = std::clamp(
        static_cast<float>(playback.position() - before) / static_cast<float>(stretches[i].last - before),
        0.0F, 1.0F);
    const Color tint = stretches[i].abandoned && named ? theme().error : theme().accent;
    const float end = std::max(left + 1, right - (right - left > px(6) ? px(2) : 0));
    list.AddRectFilled({left, top}, {end, bottom},
                       mixed(theme().field, tint, stretches[i].abandoned ? 0.12F : 0), px(3));
    if (done > 0) {
      knob = std::lerp(left, end, done);
      list.AddRectFilled({left, top}, {knob, bottom}, mixed(theme().field, tint, 0.36F), px(3));
    }
    const std::string name =
        stretches[i].abandoned ? fmt::format("Attempt {}", i + 1) : std::string(name_of(stretches[i].stage));
    if (named && text_size(name, Font::small).x + px(4) < right - left)
      draw_centred({(left + end) / 2, (top + bottom) / 2}, name, theme().text, Font::small);
  }
  // The knob has a gap, so that it covers no name.
  for (const auto& [from, to] : {std::pair(at.y, top + px(3)), {bottom - px(3), at.y + height}}) {
    if (named) list.AddRectFilled({knob - px(2), from}, {knob + px(2), to}, theme().accent, px(1));
  }
}

void sentence(const Playback& playback, float width) {
  std::string text = "This is the finished map.";
  Color color = theme().dim;
  if (playback.steps() != nullptr && playback.rewound()) {
    const Step& step = (*playback.steps())[playback.position()];
    text = step.text;
    color = step.kind == StepKind::failure || step.kind == StepKind::restart ? theme().error : theme().text;
  }
  const bool one_line = text_size(text).x <= width;
  const float height = ImGui::GetFrameHeight();
  // Two small lines fit where one ordinary line does not.
  const std::string shown = one_line ? text : fitted(text, 1.8F * width, Font::small);
  const Font face = one_line ? Font::normal : Font::small;
  draw_text(ImGui::GetCursorScreenPos() + ImVec2(0, (height - text_size(shown, face, width + 1).y) / 2),
            shown, color, face, width + 1);
  ImGui::Dummy({width, height});
  if (shown != text) tooltip("This step", text);
}

/// False if its close button was clicked.
bool step_row(const Panel& panel) {
  Playback& playback = panel.session.playback;
  for (const char* id : {"playback.first", "playback.back", "playback.forward", "playback.last"}) {
    panel.actions.icon(id, 0);
    ImGui::SameLine(0, px(2));
  }
  ImGui::SameLine(0, px(10));
  const float speed = px(84);
  const float controls = button_width("Keep this step") + text_size("Failed tries").x + px(36) + speed +
                         ImGui::GetFrameHeight() + px(34);
  sentence(playback, std::max(1.0F, space_left() - controls));
  ImGui::SameLine(0, px(10));
  panel.actions.button("playback.keep");
  ImGui::SameLine(0, px(10));
  checkbox("Failed tries", panel.settings.failed_tries);
  tooltip(
      "Failed tries",
      "Also step through what the generator tried in vain, shown as red ghosts, and the walk's wandering.");
  ImGui::SameLine(0, px(10));
  speed_menu(playback.steps_per_second, {2, 5, 15, 60, 250, 1000, 10'000}, speed);
  ImGui::SameLine(0, px(4));
  const bool closed = icon_button(icon::close, "close timeline");
  tooltip("Close", "Goes back to the finished map.");
  if (closed) playback.go_to_end();
  return !closed;
}

}  // namespace

void speed_menu(double& per_second, const std::vector<double>& speeds, float width) {
  const auto text = [](double speed) { return fmt::format("{:g} / s", speed); };
  if (const auto chosen = dropdown("speed", text(per_second), texts_of(speeds, text), width))
    per_second = speeds[*chosen];
  tooltip("Playback speed", "In steps a second.");
}

bool timeline(const Panel& panel, bool open) {
  Playback& playback = panel.session.playback;
  const float size = ImGui::GetFrameHeight();
  bool stays = true;
  if (open) {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(4));
    stays = step_row(panel);
  }
  // This row is the same whether the timeline is open or not, so the scrubber stays under the mouse.
  ImGui::SetCursorPosY(ImGui::GetWindowHeight() - size - px(4));
  const Action& toggle = action("playback.toggle");
  ImGui::BeginDisabled(!panel.actions.enabled(toggle.id));
  const std::string text = playback.playing() ? fmt::format("{}  Pause", icon::pause)
                                              : fmt::format("{}  Watch it grow", icon::play);
  if (button(text, open ? Look::primary : Look::flat, px(128), toggle.id)) panel.actions.run(toggle.id);
  ImGui::EndDisabled();
  tooltip(toggle.label,
          playback.obstacle().empty() ? "Shows step by step how this map was made." : playback.obstacle(),
          keys_text(toggle));
  const int total = playback.steps() != nullptr ? playback.steps()->size() : 0;
  const std::string digits(std::max<std::size_t>(3, std::to_string(total).size()), '0');
  const float counter = text_size(fmt::format("{0} / {0}", digits)).x;
  ImGui::SameLine(0, px(10));
  scrubber(playback, space_left() - counter - px(10), size, open);
  const std::string place = total == 0 ? ""
                            : open     ? fmt::format("{} / {}", playback.position(), total)
                                       : counted(total, "step");
  draw_right_aligned(last_rect().GetTR() + ImVec2(px(10) + counter, ImGui::GetStyle().FramePadding.y), place,
                     theme().dim);
  return stays;
}

}  // namespace warren::ui
