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
std::optional<Range> slider(const std::string& name, Range value, Scale scale, bool two, float width,
                            float height = ImGui::GetFrameHeight()) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float radius = px(6);
  const float length = std::max(1.0F, width - 2 * radius);
  const float y = at.y + height / 2;
  const auto x_of = [&](int n) { return at.x + radius + length * scale.place(n); };
  click_area(name, {width, height});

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

float field_width() {
  return px(60);
}

float small_button() {
  return px(18);
}

std::string with_walls(const Value& value) {
  if (const auto* range = std::get_if<Range>(&value))
    return fmt::format("{} to {} with walls", range->min + 2LL, range->max + 2LL);
  return fmt::format("{} with walls", std::get<int>(value) + 2LL);
}

std::string help_text(const Param& param, const std::string& key, const Value& value) {
  if (param.key.empty() || param.type == ParamType::text) return param.help;
  return fmt::format("{}{}\n\nIn files and scripts: {}, {}.", param.help,
                     param.floor_size ? " That is " + with_walls(value) + '.' : "", key,
                     allowed_values(param));
}

std::optional<std::string> number_slider(const Param& param, const std::string& key, const Value& value,
                                         ImVec2 size) {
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
  const auto dragged = slider(key + " slider", now, {ends, ends.max - ends.min > 100}, range, size.x, size.y);
  tooltip(param.label, help_text(param, key, value));
  if (!dragged) return std::nullopt;
  return range ? value_text(*dragged) : std::to_string(dragged->min) + (chance ? "%" : "");
}

std::optional<std::string> number_field(const Param& param, const std::string& key, const Value& value) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(6), ImGui::GetStyle().FramePadding.y});
  std::optional<std::string> text =
      entry_field(key + " field", value == Value(0) && !param.zero_means.empty() ? "" : shown_text(value),
                  field_width(), param.zero_means.c_str());
  ImGui::PopStyleVar();
  if (text == "" && !param.zero_means.empty()) text = "0";
  // The field shows percent, so that is what a bare number means, unless it is a fraction below 1.
  if (text && param.type == ParamType::chance && !text->ends_with('%') && !text->starts_with("0.") &&
      !text->starts_with('.'))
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

/// A small button at the end of a row.
bool row_icon(const char* icon, const std::string& name, Look look, Color color) {
  const bool clicked = button("", look, small_button(), name);
  draw_centred(last_rect().GetCenter(), icon, ImGui::IsItemHovered() ? theme().accent : color, Font::small);
  return clicked;
}

bool reset_button(const Param& param, const std::string& key) {
  const bool clicked = row_icon(icon::undo, key + " reset", Look::flat, theme().dim);
  tooltip("Reset to " + shown_text(param.initial));
  return clicked;
}

/// What a value is typed in, chosen or switched with.
std::optional<std::string> value_control(const Param& param, const std::string& key, const Value& value,
                                         float width) {
  if (is_number(param)) return number_field(param, key, value);
  if (param.type == ParamType::text) return text_entry(key + " field", std::get<std::string>(value), width);
  if (param.type == ParamType::choice) return choice_row(param, key, std::get<std::string>(value), width);
  bool on = std::get<bool>(value);
  return checkbox(key, on, false) ? std::optional(value_text(on)) : std::nullopt;
}

}  // namespace

bool is_number(const Param& param) {
  return param.type == ParamType::integer || param.type == ParamType::chance ||
         param.type == ParamType::range;
}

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

std::optional<std::string> param_row(const Param& param, const std::string& key, const Value& value) {
  const std::string help = help_text(param, key, value);
  field_label(param.label, help);
  const float left = ImGui::GetCursorPosX();
  const float width = space_left() - small_button() - px(2);
  std::optional<std::string> text;
  if (is_number(param)) {
    text = number_slider(param, key, value, {width - field_width() - px(6), ImGui::GetFrameHeight()});
    ImGui::SameLine(0, px(6));
  }
  if (auto entered = value_control(param, key, value, width)) text = std::move(entered);
  tooltip(param.label, help);
  if (value == param.initial) return text;
  ImGui::SameLine();
  ImGui::SetCursorPosX(left + width + px(2));
  return reset_button(param, key) ? value_text(param.initial) : text;
}

std::optional<std::string> tall_param_row(const Param& param, const std::string& key, const Value& value,
                                          const char* mark, RowButton* button) {
  const std::string help = help_text(param, key, value);
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float width = space_left();
  const bool beside = is_number(param) || param.type == ParamType::toggle;
  const float control = is_number(param) ? field_width() : beside ? px(30) : 0;
  const float mark_width = *mark != 0 ? text_size(mark, Font::small).x + px(8) : 0;
  const std::string title = fitted(param.label, width - control - mark_width);
  const float title_width = text_size(title).x;
  const float baseline = ImGui::GetStyle().FramePadding.y;
  draw_text(at + ImVec2(0, baseline), title, theme().text);
  draw_text(at + ImVec2(title_width + px(5), baseline + px(1)), mark, faded(theme().dim, 0.8F), Font::small);
  ImGui::Dummy({title_width + mark_width, ImGui::GetFrameHeight()});
  tooltip(param.label, help);

  std::optional<std::string> text;
  if (beside) {
    ImGui::SetCursorScreenPos(at + ImVec2(width - control, 0));
    text = value_control(param, key, value, control);
    tooltip(param.label, help);
  }
  // The small buttons end the second line. A switch has no such line unless it needs one for them.
  const bool changed = value != param.initial;
  const bool has_button = button != nullptr && *button->icon != 0;
  if (param.type == ParamType::toggle && !has_button && !changed) return text;
  const float rest = width - small_button() * (button != nullptr ? 2 : 1) - px(2);
  const float height = beside ? px(16) : ImGui::GetFrameHeight();
  const ImVec2 below = at + ImVec2(0, ImGui::GetFrameHeight() + px(1));
  ImGui::SetCursorScreenPos(below);
  if (is_number(param)) {
    if (auto dragged = number_slider(param, key, value, {rest, height})) text = std::move(dragged);
  } else if (!beside) {
    text = value_control(param, key, value, rest);
    tooltip(param.label, help);
  }
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, (height - ImGui::GetFontSize()) / 2});
  ImGui::SetCursorScreenPos(below + ImVec2(rest + px(2), 0));
  if (changed && reset_button(param, key)) text = value_text(param.initial);
  if (has_button) {
    ImGui::SetCursorScreenPos(below + ImVec2(width - small_button(), 0));
    button->clicked = row_icon(button->icon, button->name, button->lit ? Look::chosen : Look::flat,
                               button->lit ? theme().accent : faded(theme().dim, 0.7F));
    tooltip(button->title, button->help);
  }
  ImGui::PopStyleVar();
  ImGui::SetCursorScreenPos(below + ImVec2(0, height));
  ImGui::Dummy({0, px(1)});
  return text;
}

}  // namespace warren::ui
