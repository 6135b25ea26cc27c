#include "ui/kit/theme.hpp"

#include <cmath>
#include <initializer_list>

#include "ui/kit/imgui.hpp"

namespace warren::ui {
namespace {

constexpr Theme dark_theme{rgb(0x23262E), rgb(0x1B1D23), rgb(0x31353F), rgb(0x3D4350),
                           rgb(0x363A45), rgb(0xE4E7ED), rgb(0x9AA1B0), rgb(0x5AA2FF),
                           rgb(0x0D1726), rgb(0x62C98B), rgb(0xF0B84D), rgb(0xFF7570)};
constexpr Theme light_theme{rgb(0xF6F7F9), rgb(0xE9EBEF), rgb(0xE1E4EA), rgb(0xD0D5DE),
                            rgb(0xCDD2DA), rgb(0x1E222A), rgb(0x5D6574), rgb(0x1F6FE0),
                            rgb(0xFFFFFF), rgb(0x1B8449), rgb(0xA66800), rgb(0xCC2F2A)};

const Theme* current = &dark_theme;
float current_scale = 1;

}  // namespace

const Theme& theme() {
  return *current;
}

float px(float length) {
  return std::round(length * current_scale);
}

void apply_theme(bool light, float scale) {
  current = light ? &light_theme : &dark_theme;
  current_scale = scale;
  ImGuiStyle style;
  style.WindowPadding = {12, 10};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {6, 6};
  style.ItemInnerSpacing = {6, 4};
  style.FrameRounding = style.GrabRounding = 4;
  style.PopupRounding = style.WindowRounding = 6;
  style.ScrollbarSize = 10;
  style.ChildBorderSize = 0;
  style.DisabledAlpha = 0.38F;
  style.ScaleAllSizes(scale);

  const Theme& t = theme();
  const auto set = [&](Color color, std::initializer_list<ImGuiCol> uses) {
    for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(color);
  };
  set(t.text, {ImGuiCol_Text});
  set(t.dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  set(t.panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
  set(t.bar, {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_NavHighlight, ImGuiCol_ResizeGrip});
  set(t.field, {ImGuiCol_FrameBg, ImGuiCol_Button});
  set(t.hover, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                ImGuiCol_HeaderHovered, ImGuiCol_Border});
  set(mixed(t.hover, t.dim, 0.4F), {ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered});
  set(mixed(t.field, t.accent, 0.3F), {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive});
  set(t.line, {ImGuiCol_Separator});
  set(t.accent, {ImGuiCol_CheckMark});
  set(faded(t.accent, 0.4F), {ImGuiCol_TextSelectedBg});
  set(faded(rgb(0), 0.5F), {ImGuiCol_ModalWindowDimBg});
  ImGui::GetStyle() = style;
}

}  // namespace warren::ui
