#include "ui/kit/param_widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "core/looks/icons.hpp"
#include "core/params/values.hpp"
#include "ui/kit/widgets.hpp"

namespace warren::ui {
namespace {

/// Maps values to places along a track. A long range is curved, to give small values more of it.
struct Scale {
  Range ends;
  bool curved;

  [[nodiscard]] float place(int value) const {
    const float share = std::clamp(
        static_cast<float>(value - ends.min) / static_cast<float>(ends.max - ends.min), 0.0F, 1.0F);
    return curved ? std::sqrt(share) : share;
  }
  [[nodiscard]] int value(float place) const {
    const float share = std::clamp(place, 0.0F, 1.0F);
    return ends.min + static_cast<int>(std::lround((curved ? share * share : share) *
                                                   static_cast<float>(ends.max - ends.min)));
  }
};

/// One knob, or with `two` one for each end of a range. Gives the value while it is dragged to another.
std::optional<Range> slider(const std::string& name, Range value, Scale scale, bool two, float width) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float radius = px(6);
  const float length = std::max(1.0F, width - 2 * radius);
  const float y = at.y + ImGui::GetFrameHeight() / 2;
  const auto x_of = [&](int n) { return at.x + radius + length * scale.place(n); };
  click_area(name, {width, ImGui::GetFrameHeight()});

  Range next = value;
  if (ImGui::IsItemActive()) {
    const float mouse = ImGui::GetMousePos().x;
    const float pressed = ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left].x;
    // The ends as they were at the press. A range's other end stays put, so the knobs can pass each other.
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID id = ImGui::GetItemID();
    if (ImGui::IsItemActivated()) {
      const bool upper = pressed > (x_of(value.min) + x_of(value.max)) / 2;
      storage.SetInt(id, upper ? value.max : value.min);
      storage.SetInt(id + 1, upper ? value.min : value.max);
    }
    const int grabbed = storage.GetInt(id);
    const int anchor = storage.GetInt(id + 1);
    // A knob that is grabbed does not jump, and has its first value again where it was grabbed.
    const bool on_knob = std::abs(pressed - x_of(grabbed)) <= radius;
    const float x = on_knob ? x_of(grabbed) + mouse - pressed : mouse;
    const int under =
        on_knob && std::abs(mouse - pressed) <= px(1) ? grabbed : scale.value((x - at.x - radius) / length);
    next = two ? Range{std::min(under, anchor), std::max(under, anchor)} : Range{under, under};
  }

  const Theme& t = theme();
  const float alpha = ImGui::GetStyle().Alpha;
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  ImDrawList& list = draw_list();
  list.AddRectFilled({at.x, y - px(2)}, {at.x + width, y + px(2)}, faded(t.hover, alpha), px(2));
  list.AddRectFilled({two ? x_of(next.min) : at.x, y - px(2)}, {x_of(next.max), y + px(2)},
                     faded(t.accent, alpha), px(2));
  for (const int end : {next.min, next.max}) {
    list.AddCircleFilled({x_of(end), y}, radius + (lit ? px(1) : 0),
                         mixed(t.panel, mixed(t.accent, t.text, lit ? 0.4F : 0.15F), alpha));
  }
  return next == value ? std::nullopt : std::optional(next);
}

std::string help_text(const Param& param, const std::string& key) {
  if (param.key.empty() || param.type == ParamType::text) return param.help;
  return fmt::format("{}\n\n{} takes {}. The default is {}.", param.help, key, allowed_values(param),
                     shown_text(param.initial));
}

std::optional<std::string> number_row(const Param& param, const std::string& key, const Value& value,
                                      float width) {
  const bool chance = param.type == ParamType::chance;
  const bool range = param.type == ParamType::range;
  Range ends{0, 100};
  Range now;
  if (chance) {
    now.min = now.max = std::get<Chance>(value).millionths / percent(1).millionths;
  } else {
    ends = {param.limits.min, param.slider_max > 0 ? param.slider_max : param.limits.max};
    now = range ? std::get<Range>(value) : Range{std::get<int>(value), std::get<int>(value)};
  }
  const float field = px(60);
  std::optional<std::string> text;
  if (const auto dragged = slider(key + " slider", now, {ends, !chance && ends.max - ends.min > 50}, range,
                                  width - field - px(6))) {
    text = range ? value_text(*dragged) : std::to_string(dragged->min);
  }
  tooltip(param.label, help_text(param, key));
  ImGui::SameLine(0, px(6));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(6), ImGui::GetStyle().FramePadding.y});
  if (const auto typed =
          entry_field(key + " field", value == Value(0) && !param.zero_means.empty() ? "" : shown_text(value),
                      field, param.zero_means.c_str()))
    text = typed;
  ImGui::PopStyleVar();
  if (text == "" && !param.zero_means.empty()) text = "0";
  // The field shows percent, so that is what a bare number means, unless it is a fraction below 1.
  if (text && chance && !text->ends_with('%') && !text->starts_with("0.") && !text->starts_with('.'))
    *text += '%';
  return text;
}

std::optional<std::string> choice_row(const Param& param, const std::string& key, const std::string& value,
                                      float width) {
  const auto current =
      static_cast<std::size_t>(std::ranges::find(param.choices, value) - param.choices.begin());
  if (param.any_word) {
    auto typed = entry_field(key + " field", value, width - px(26));
    ImGui::SameLine(0, px(2));
    const auto chosen = dropdown(key, "", param.choices, px(24));
    return chosen ? param.choices[*chosen] : std::move(typed);
  }
  const auto spaced = [](std::string word) {
    std::ranges::replace(word, '_', ' ');
    return word;
  };
  std::vector<std::string> titles = texts_of(param.choices, spaced);
  const bool side_by_side = titles.size() <= 3 && text_size(joined(titles, "  ")).x + px(12) < width;
  const auto chosen =
      side_by_side ? segments(key, titles, current, width) : dropdown(key, spaced(value), titles, width);
  return chosen ? std::optional(param.choices[*chosen]) : std::nullopt;
}

std::string with_walls(const Value& value) {
  if (const auto* range = std::get_if<Range>(&value))
    return fmt::format("{} to {} with walls", range->min + 2LL, range->max + 2LL);
  return fmt::format("{} with walls", std::get<int>(value) + 2LL);
}

}  // namespace

std::string shown_text(const Value& value) {
  if (const auto* chance = std::get_if<Chance>(&value))
    return fmt::format("{:g}%", chance->millionths / 10'000.0);
  return value_text(value);
}

void number_setting(const char* key, const char* label, const char* help, Range limits, int slider_max,
                    int initial, int& value) {
  const Param param{
      .label = label, .help = help, .limits = limits, .slider_max = slider_max, .initial = initial};
  const auto text = param_row(param, key, value);
  const auto typed = text ? parse_whole(trimmed(*text)) : std::nullopt;
  if (typed) value = static_cast<int>(std::clamp<std::int64_t>(*typed, limits.min, limits.max));
}

int plain_slider(const std::string& name, int value, Range ends, float width) {
  return slider(name, {value, value}, {ends, false}, false, width).value_or(Range{value, value}).min;
}

std::optional<std::string> param_row(const Param& param, const std::string& key, const Value& value,
                                     RowButton* button) {
  const std::string help = help_text(param, key);
  field_label(param.label, help);
  const float reset_width = px(18);
  const float left = ImGui::GetCursorPosX();
  const float width = space_left() - (button != nullptr ? 2 : 1) * reset_width - px(2);
  std::optional<std::string> text;
  if (param.type == ParamType::toggle) {
    bool on = std::get<bool>(value);
    if (checkbox(key, on, false)) text = value_text(on);
  } else if (param.type == ParamType::text) {
    text = text_entry(key + " field", std::get<std::string>(value), width);
  } else if (param.type == ParamType::choice) {
    text = choice_row(param, key, std::get<std::string>(value), width);
  } else {
    text = number_row(param, key, value, width);
  }
  tooltip(param.label, help);

  if (value != param.initial) {
    align_right(reset_width);
    ImGui::SetCursorPosX(left + width + px(2));
    if (ui::button("", Look::flat, reset_width, key + " reset")) text = value_text(param.initial);
    draw_centred(last_rect().GetCenter(), icon::undo, theme().dim, Font::small);
    tooltip("Reset to " + shown_text(param.initial));
  }
  if (button != nullptr && *button->icon != 0) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + width + px(2) + reset_width);
    button->clicked = ui::button("", button->lit ? Look::chosen : Look::flat, reset_width, button->name);
    draw_centred(last_rect().GetCenter(), button->icon,
                 button->lit || ImGui::IsItemHovered() ? theme().accent : faded(theme().dim, 0.55F),
                 Font::small);
    tooltip(button->title, button->help);
  }
  if (param.floor_size) {
    ImGui::SetCursorPos({left, ImGui::GetCursorPosY() - px(9)});
    label(with_walls(value), faded(theme().dim, 0.85F), Font::small);
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(3));
    ImGui::Dummy({0, 0});
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
  }
  return text;
}

}  // namespace warren::ui
