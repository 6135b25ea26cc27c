#include "ui/kit/imgui.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "ui/kit/stand_ins.hpp"

namespace warren::ui {
namespace {

/// The keys that text fields need. Shortcuts do not go through ImGui.
constexpr std::array<std::pair<Key, ImGuiKey>, 17> text_keys{{
    {key::escape, ImGuiKey_Escape},
    {key::enter, ImGuiKey_Enter},
    {key::tab, ImGuiKey_Tab},
    {key::backspace, ImGuiKey_Backspace},
    {key::del, ImGuiKey_Delete},
    {key::left, ImGuiKey_LeftArrow},
    {key::right, ImGuiKey_RightArrow},
    {key::up, ImGuiKey_UpArrow},
    {key::down, ImGuiKey_DownArrow},
    {key::home, ImGuiKey_Home},
    {key::end, ImGuiKey_End},
    {'A', ImGuiKey_A},
    {'C', ImGuiKey_C},
    {'V', ImGuiKey_V},
    {'X', ImGuiKey_X},
    {'Y', ImGuiKey_Y},
    {'Z', ImGuiKey_Z},
}};

#if IMGUI_VERSION_NUM < 18700

void set_modifiers(ImGuiIO& io, Modifiers held) {
  io.KeyCtrl = held.ctrl;
  io.KeyShift = held.shift;
  io.KeyAlt = held.alt;
}
void set_key(ImGuiIO& io, Key key, ImGuiKey /*named*/, bool down) {
  io.KeysDown[key] = down;
}
void set_button(ImGuiIO& io, int button, bool down) {
  io.MouseDown[button] = down;
}
void set_position(ImGuiIO& io, MouseMoved to) {
  io.MousePos = {to.x, to.y};
}
void add_wheel(ImGuiIO& io, Wheel by) {
  io.MouseWheelH += by.x;
  io.MouseWheel += by.y;
}
void name_keys(ImGuiIO& io) {
  for (const auto& [key, named] : text_keys) io.KeyMap[named] = key;
}
bool is_pressed(Key key, ImGuiKey /*named*/) {
  return ImGui::IsKeyPressed(key);
}

#else

void set_modifiers(ImGuiIO& io, Modifiers held) {
  io.AddKeyEvent(ImGuiMod_Ctrl, held.ctrl);
  io.AddKeyEvent(ImGuiMod_Shift, held.shift);
  io.AddKeyEvent(ImGuiMod_Alt, held.alt);
}
void set_key(ImGuiIO& io, Key /*key*/, ImGuiKey named, bool down) {
  io.AddKeyEvent(named, down);
}
void set_button(ImGuiIO& io, int button, bool down) {
  io.AddMouseButtonEvent(button, down);
}
void set_position(ImGuiIO& io, MouseMoved to) {
  io.AddMousePosEvent(to.x, to.y);
}
void add_wheel(ImGuiIO& io, Wheel by) {
  io.AddMouseWheelEvent(by.x, by.y);
}
void name_keys(ImGuiIO& io) {
  io.ConfigInputTrickleEventQueue = false;  // EventQueue has done that
}
bool is_pressed(Key /*key*/, ImGuiKey named) {
  return ImGui::IsKeyPressed(named);
}

#endif

std::string& misuse() {
  static std::string text;
  return text;
}

void copy_text(void* clipboard, const char* text) {
  static_cast<Clipboard*>(clipboard)->set(without_stand_ins(text));
}

const char* pasted_text(void* clipboard) {
  static std::string held;
  held = with_stand_ins(static_cast<Clipboard*>(clipboard)->get()).value_or("");
  return held.c_str();
}

}  // namespace

void set_up_input(Clipboard& clipboard) {
  ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM < 19110
  io.ClipboardUserData = &clipboard;
  io.SetClipboardTextFn = copy_text;
  io.GetClipboardTextFn = pasted_text;
#else
  ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
  platform.Platform_ClipboardUserData = &clipboard;
  platform.Platform_SetClipboardTextFn = [](ImGuiContext* of, const char* text) {
    copy_text(of->PlatformIO.Platform_ClipboardUserData, text);
  };
  platform.Platform_GetClipboardTextFn = [](ImGuiContext* of) {
    return pasted_text(of->PlatformIO.Platform_ClipboardUserData);
  };
#endif
#if IMGUI_VERSION_NUM >= 19130
  // These are for tests to find, not for designers to read.
  io.ConfigErrorRecoveryEnableTooltip = io.ConfigErrorRecoveryEnableAssert =
      io.ConfigErrorRecoveryEnableDebugLog = false;
  io.ConfigDebugHighlightIdConflicts = false;
  ImGui::GetCurrentContext()->ErrorCallback = [](ImGuiContext* context, void*, const char* text) {
    misuse() =
        std::string(context->CurrentWindow != nullptr ? context->CurrentWindow->Name : "") + ": " + text;
  };
#endif
  io.ConfigMacOSXBehaviors = false;       // Cmd arrives as Ctrl
  io.ConfigInputTextCursorBlink = false;  // an idle window draws no frames
  name_keys(io);
}

void feed(const Event& event) {
  ImGuiIO& io = ImGui::GetIO();
  if (const auto* moved = std::get_if<MouseMoved>(&event)) set_position(io, *moved);
  if (const auto* wheel = std::get_if<Wheel>(&event)) add_wheel(io, *wheel);
  if (const auto* typed = std::get_if<Typed>(&event))
    io.AddInputCharacter(with_stand_in(typed->character).value_or(0));
  if (const auto* click = std::get_if<MouseButton>(&event)) {
    set_modifiers(io, click->modifiers);
    set_button(io, static_cast<int>(click->button), click->down);
  }
  if (const auto* change = std::get_if<KeyChange>(&event)) {
    set_modifiers(io, change->modifiers);
    for (const auto& [key, named] : text_keys) {
      if (key == change->key) set_key(io, key, named, change->down);
    }
  }
}

ImFont* add_font(const std::vector<FontPart>& parts) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFont* added = nullptr;
  for (const FontPart& part : parts) {
    ImFontConfig config;
    if (!part.bytes->empty()) {
      config.FontDataOwnedByAtlas = false;
      config.FontNo = static_cast<decltype(config.FontNo)>(part.index);
      config.MergeMode = added != nullptr;
      config.OversampleH = static_cast<decltype(config.OversampleH)>(part.oversampling);
      config.PixelSnapH = part.oversampling == 1;
      config.RasterizerMultiply = 1.15F;
#ifdef IMGUI_HAS_TEXTURES
      config.GlyphExcludeRanges = part.excluded;
#endif
      added = atlas.AddFontFromMemoryTTF(part.bytes->data(), static_cast<int>(part.bytes->size()),
                                         std::round(part.size), &config, part.ranges);
    } else if (added == nullptr) {
      config.SizePixels = std::round(part.size * 0.85F);
      added = atlas.AddFontDefault(&config);
    }
  }
  return added;
}

#ifdef IMGUI_HAS_TEXTURES

// Glyphs are drawn into the atlas as they are needed, also where there is no back end to upload it.
void finish_fonts() {
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
}
float size_of(const ImFont* font) {
  return font->LegacySize;
}
bool has_glyph(ImFont* font, ImWchar character) {
  return font->IsGlyphInFont(character);
}

#else

void finish_fonts() {
  ImGui::GetIO().Fonts->Build();
}
float size_of(const ImFont* font) {
  return font->FontSize;
}
bool has_glyph(ImFont* font, ImWchar character) {
  return font->FindGlyphNoFallback(character) != nullptr;
}

#endif

void begin_padded_child(const char* name, ImVec2 size, ImGuiWindowFlags flags) {
#if IMGUI_VERSION_NUM < 19000
  ImGui::BeginChild(name, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#else
  ImGui::BeginChild(name, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#endif
}

void accept_cursor() {
#if IMGUI_VERSION_NUM >= 18900
  ImGuiWindowTempData& window = ImGui::GetCurrentWindow()->DC;
  if (std::exchange(window.IsSetPos, false))
    window.CursorMaxPos = ImMax(window.CursorMaxPos, window.CursorPos);
#endif
}

const std::string& last_misuse() {
  return misuse();
}

ImGuiID active_widget() {
  return ImGui::GetActiveID();
}

void let_go_of_widget() {
  ImGui::ClearActiveID();
}

bool enabled_widget_hovered() {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
#if IMGUI_VERSION_NUM < 19090
  return context.HoveredId != 0 && !context.HoveredIdDisabled;
#else
  return context.HoveredId != 0 && !context.HoveredIdIsDisabled;
#endif
}

void set_native_window(void* handle) {
#if IMGUI_VERSION_NUM < 18700
  ImGui::GetIO().ImeWindowHandle = handle;
#else
  ImGui::GetMainViewport()->PlatformHandleRaw = handle;
#endif
}

bool typing() {
  return active_widget() != 0 && ImGui::GetCurrentContext()->InputTextState.ID == active_widget();
}

void leave_on_escape(const char* field) {
  if (active_widget() == ImGui::GetID(field) && is_pressed(key::escape, ImGuiKey_Escape)) let_go_of_widget();
}

bool about_to_paste(const std::string& name) {
  return active_widget() == ImGui::GetID(("##" + name).c_str()) && ImGui::GetIO().KeyCtrl &&
         is_pressed('V', ImGuiKey_V);
}

void ignore_mouse() {
  ImGui::GetCurrentContext()->HoveredWindow = nullptr;
}

bool any_popup_open() {
  return !ImGui::GetCurrentContext()->OpenPopupStack.empty();
}

void close_popup() {
  if (any_popup_open()) ImGui::ClosePopupToLevel(ImGui::GetCurrentContext()->OpenPopupStack.Size - 1, true);
}

}  // namespace warren::ui
