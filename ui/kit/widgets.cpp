#include "ui/kit/widgets.hpp"

#include <algorithm>
#include <cfloat>

#include "core/looks/icons.hpp"
#include "ui/kit/icon_shapes.hpp"

namespace warren::ui {
namespace {

constexpr double tooltip_delay = 0.4;  // seconds

WidgetMap* recorded = nullptr;
std::vector<DrawnText>* recorded_texts = nullptr;
std::string last_shortened;
double last_motion = 0;

std::string hidden(std::string_view name) {
  return std::string("##").append(name);
}

Color with_style_alpha(Color color) {
  return faded(color, ImGui::GetStyle().Alpha);
}

bool sized_button(std::string_view text, std::string_view name, Look look, ImVec2 size) {
  const Theme& t = theme();
  Color fill = look == Look::flat ? 0 : t.field;
  Color ink = t.text;
  if (look == Look::chosen) {
    fill = mixed(t.panel, t.accent, 0.24F);
    ink = mixed(t.accent, t.text, 0.25F);
  } else if (look == Look::primary) {
    fill = t.accent;
    ink = t.on_accent;
  }
  const bool tinted = look == Look::chosen || look == Look::primary;
  ImGui::PushStyleColor(ImGuiCol_Button, fill);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, tinted ? mixed(fill, t.text, 0.12F) : t.hover);
  ImGui::PushStyleColor(ImGuiCol_ButtonActive,
                        tinted ? mixed(fill, t.text, 0.24F) : mixed(t.hover, t.accent, 0.3F));
  const bool clicked = ImGui::Button(hidden(name).c_str(), size);
  ImGui::PopStyleColor(3);
  const Font face = look == Look::primary ? Font::bold : Font::normal;
  draw_centred(last_rect().GetCenter(), fitted(text, size.x - px(2), face), ink, face);
  name_last_widget(name);
  return clicked;
}

void draw_heading(ImRect row, float indent, std::string_view title, std::string_view aside) {
  draw_list().AddLine(row.Min, row.GetTR(), theme().line);
  draw_text(row.Min + ImVec2(indent, px(8)), title, theme().text, Font::bold);
  draw_right_aligned(row.GetTR() + ImVec2(0, px(9)), aside, theme().dim, Font::small);
}

}  // namespace

void record_widgets(WidgetMap* map) {
  recorded = map;
}

void record_texts(std::vector<DrawnText>* texts) {
  recorded_texts = texts;
}

void name_last_widget(std::string_view name) {
  if (recorded != nullptr) recorded->insert_or_assign(std::string(name), last_rect());
}

void begin_widgets() {
  if (recorded != nullptr) recorded->clear();
  if (recorded_texts != nullptr) recorded_texts->clear();
  begin_fields();
  const ImGuiIO& io = ImGui::GetIO();
  if (io.MouseDelta.x != 0 || io.MouseDelta.y != 0 || io.MouseWheel != 0 || ImGui::GetFrameCount() == 1)
    last_motion = ImGui::GetTime();
  // Whoever has clicked a thing needs no explanation of it, until the mouse moves on.
  if (ImGui::IsAnyMouseDown()) last_motion = DBL_MAX;
}

ImVec2 text_size(std::string_view text, Font which, float wrap) {
  if (text.empty()) return {0, size_of(font(which))};
  return font(which)->CalcTextSizeA(size_of(font(which)), FLT_MAX, wrap, text.data(),
                                    text.data() + text.size());
}

void draw_text(ImVec2 at, std::string_view text, Color color, Font which, float wrap) {
  if (text.empty() || (wrap <= 0 && draw_text_with_shapes(at, text, color, which))) return;
  want_glyphs(text);
  if (recorded_texts != nullptr) {
    const ImGuiWindow& window = *ImGui::GetCurrentWindowRead();
    const ImVec2 from = ImFloor(at);
    recorded_texts->push_back({std::string(text),
                               {from, from + text_size(text, which, wrap)},
                               {draw_list().GetClipRectMin(), draw_list().GetClipRectMax()},
                               (window.Flags & ImGuiWindowFlags_NoScrollbar) == 0,
                               !last_shortened.empty() && text.find(last_shortened) != std::string_view::npos,
                               window.RootWindow});
  }
  draw_list().AddText(font(which), size_of(font(which)), ImFloor(at), with_style_alpha(color), text.data(),
                      text.data() + text.size(), wrap);
}

void draw_centred(ImVec2 centre, std::string_view text, Color color, Font which) {
  draw_text(centre - text_size(text, which) * 0.5F + ImVec2(0.5F, 0.5F), text, color, which);
}

void draw_right_aligned(ImVec2 top_right, std::string_view text, Color color, Font which) {
  draw_text(top_right - ImVec2(text_size(text, which).x, 0), text, color, which);
}

std::string fitted(std::string_view text, float width, Font which) {
  const std::string_view line = text.substr(0, text.find('\n'));
  if (text.empty() || (line.size() == text.size() && text_size(text, which).x <= width))
    return std::string(text);
  const char* end = line.data();
  const float space = std::max(1.0F, width - text_size("…", which).x);
  font(which)->CalcTextSizeA(size_of(font(which)), space, 0, line.data(), line.data() + line.size(), &end);
  return last_shortened = std::string(line.data(), end) + "…";
}

void label(std::string_view text, Color color, Font which) {
  const float baseline = ImGui::GetCurrentWindowRead()->DC.CurrLineTextBaseOffset;
  const ImVec2 size = text_size(text, which);
  const float lower = baseline > 0 ? baseline + (ImGui::GetFontSize() - size.y) / 2 : 0;
  draw_text(ImGui::GetCursorScreenPos() + ImVec2(0, lower), text, color, which);
  ImGui::Dummy(size + ImVec2(0, lower));
}

void paragraph(std::string_view text, Color color, Font which) {
  const float width = space_left();
  draw_text(ImGui::GetCursorScreenPos(), text, color, which, width);
  ImGui::Dummy(text_size(text, which, width));
}

void footnote(std::string_view text, Color color) {
  paragraph(text, color, Font::small);
}

void field_label(std::string_view text, std::string_view help) {
  // A long label takes space from its field before it is shortened.
  const float width = std::max(std::min(px(104), space_left() * 0.37F),
                               std::min(std::ceil(text_size(text).x) + px(6), space_left() * 0.6F));
  draw_text(ImGui::GetCursorScreenPos() + ImVec2(0, ImGui::GetStyle().FramePadding.y), fitted(text, width),
            theme().dim);
  ImGui::Dummy({width, ImGui::GetFrameHeight()});
  if (!help.empty()) tooltip(text, help);
  ImGui::SameLine(0, px(2));
}

void align_right(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, space_left() - width));
}

void flow(float width) {
  ImGui::SameLine(0, px(4));
  if (space_left() < width) ImGui::NewLine();
}

bool mouse_resting() {
  return ImGui::GetTime() - last_motion > tooltip_delay;
}

void tooltip(std::string_view title, std::string_view body, std::string_view keys) {
  if (!mouse_resting() || typing() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(8)});
  ImGui::BeginTooltip();
  label(title, theme().text, Font::bold);
  name_last_widget("tooltip: " + std::string(title));
  if (!keys.empty()) {
    ImGui::SameLine(0, px(12));
    label(keys, theme().accent);
  }
  if (!body.empty()) {
    draw_text(ImGui::GetCursorScreenPos(), body, theme().dim, Font::normal, px(320));
    ImGui::Dummy(text_size(body, Font::normal, px(320)));
  }
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

bool click_area(std::string_view name, ImVec2 size) {
  const bool clicked = ImGui::InvisibleButton(hidden(name).c_str(), ImMax(size, {1, 1}));
  name_last_widget(name);
  return clicked;
}

float button_width(std::string_view text) {
  return std::ceil(text_size(text).x) + 2 * ImGui::GetStyle().FramePadding.x;
}

bool button(std::string_view text, Look look, float width, std::string_view name) {
  const float natural = std::min(button_width(text) + (look == Look::primary ? px(4) : 0), px(280));
  return sized_button(text, name.empty() ? text : name, look,
                      {width > 0 ? width : natural, ImGui::GetFrameHeight()});
}

bool icon_button(const char* icon, std::string_view name, Look look, float size) {
  const float side = size > 0 ? size : ImGui::GetFrameHeight();
  return sized_button(icon, name, look, {side, side});
}

bool checkbox(std::string_view text, bool& value, bool labelled) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float height = ImGui::GetFrameHeight();
  const bool clicked = click_area(text, {px(30) + (labelled ? text_size(text).x + px(6) : 0), height});
  if (clicked) value = !value;
  const Theme& t = theme();
  const float middle = at.y + height / 2;
  const Color track = mixed(value ? t.accent : t.hover, t.text, ImGui::IsItemHovered() ? 0.12F : 0);
  ImDrawList& list = draw_list();
  list.AddRectFilled({at.x, middle - px(8)}, {at.x + px(30), middle + px(8)}, with_style_alpha(track), px(8));
  list.AddCircleFilled({at.x + px(value ? 22 : 8), middle}, px(6),
                       with_style_alpha(value ? t.on_accent : t.dim));
  if (labelled) draw_text({at.x + px(36), at.y + ImGui::GetStyle().FramePadding.y}, text, t.text);
  return clicked;
}

bool list_row(std::string_view text, bool selected, std::string_view aside, Color color) {
  const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(px(2), px(1));
  const bool in_popup = (ImGui::GetCurrentWindowRead()->Flags & ImGuiWindowFlags_Popup) != 0;
  const float aside_width = aside.empty() ? 0 : text_size(aside, Font::small).x + px(12);
  const float available = space_left();
  const float width =
      in_popup ? std::max(available, std::min(px(480), std::ceil(text_size(text).x) + aside_width + px(6)))
               : available;
  const bool clicked =
      ImGui::Selectable(hidden(text).c_str(), selected, ImGuiSelectableFlags_AllowDoubleClick,
                        {width, ImGui::GetFontSize() + px(2)});
  name_last_widget(text);
  draw_text(at, fitted(text, width - aside_width - px(4)), color);
  draw_text(at + ImVec2(width - aside_width + px(8), px(1)), aside, theme().dim, Font::small);
  return clicked;
}

void visible_rows(int count, const std::function<void(int)>& row) {
  ImGuiListClipper clipper;
  clipper.Begin(count);
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      ImGui::PushID(i);
      row(i);
      ImGui::PopID();
    }
  }
}

void open_section(std::string_view title) {
  ImGui::GetStateStorage()->SetBool(control_id(std::string(title) + " section"), true);
}

bool section(std::string_view title, std::string_view aside, bool open_at_first) {
  return section(
      title, aside,
      ImGui::GetStateStorage()->GetBoolRef(control_id(std::string(title) + " section"), open_at_first));
}

bool section(std::string_view title, std::string_view aside, bool* open) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  if (click_area(std::string(title) + " section", {space_left(), px(26)})) *open = !*open;
  draw_centred(at + ImVec2(px(4), px(16)), *open ? icon::open : icon::shut,
               ImGui::IsItemHovered() ? theme().accent : theme().dim);
  draw_heading(last_rect(), px(14), title, aside);
  return *open;
}

void section_title(std::string_view title, std::string_view aside) {
  ImGui::Dummy({space_left(), px(26)});
  draw_heading(last_rect(), 0, title, aside);
}

std::optional<std::size_t> segments(std::string_view name, const std::vector<std::string>& options,
                                    std::size_t current, float width) {
  std::optional<std::size_t> clicked;
  float natural = 0;
  for (const std::string& option : options) natural += text_size(option).x;
  const auto count = static_cast<float>(options.size());
  const float spare = (width - natural - px(2) * (count - 1)) / count;
  ImGui::BeginGroup();
  for (std::size_t i = 0; i < options.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, px(2));
    const std::string id = std::string(name) + " " + options[i];
    if (button(options[i], i == current ? Look::chosen : Look::plain,
               std::floor(text_size(options[i]).x + spare), id))
      clicked = i;
  }
  ImGui::EndGroup();
  return clicked;
}

bool begin_dropdown(std::string_view name, std::string_view shown, float width, ImVec2 size, Look look) {
  const std::string id = hidden(name);
  if (button("", look, width, name)) ImGui::OpenPopup(id.c_str());
  const ImRect box = last_rect();
  draw_text(box.Min + ImGui::GetStyle().FramePadding, fitted(shown, width - px(28)), theme().text);
  draw_centred({box.Max.x - px(11), box.GetCenter().y}, icon::open, theme().dim);
  if (!ImGui::IsPopupOpen(id.c_str())) return false;

  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float below = screen.y - box.Max.y;
  const bool above = size.y > below && box.Min.y > below;
  const bool leftward = box.Min.x + size.x > screen.x;
  ImGui::SetNextWindowPos(
      {leftward ? std::max(box.Max.x, size.x) : box.Min.x, above ? box.Min.y - px(2) : box.Max.y + px(2)},
      ImGuiCond_Always, {leftward ? 1.0F : 0.0F, above ? 1.0F : 0.0F});
  ImGui::SetNextWindowSizeConstraints(
      {width, 0}, {FLT_MAX, std::min(std::max(px(420), size.y), (above ? box.Min.y : below) - px(4))});
  return ImGui::BeginPopup(id.c_str());
}

std::optional<std::size_t> dropdown(std::string_view name, std::string_view shown,
                                    const std::vector<std::string>& options, float width, Look look) {
  const float row = ImGui::GetTextLineHeightWithSpacing() + px(2);
  const float height = std::min(px(420), row * static_cast<float>(options.size()) + px(14));
  std::optional<std::size_t> chosen;
  if (!begin_dropdown(name, shown, width, {px(240), height}, look)) return chosen;
  for (std::size_t i = 0; i < options.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    if (list_row(options[i], options[i] == shown)) chosen = i;
    ImGui::PopID();
  }
  ImGui::EndPopup();
  return chosen;
}

float splitter(const char* name, ImRect where, bool vertical) {
  ImGui::SetCursorScreenPos(where.Min);
  click_area(name, where.GetSize());
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (lit) ImGui::SetMouseCursor(vertical ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  draw_list().AddRectFilled(where.Min, where.Max, lit ? theme().accent : theme().bar);
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) return 0;
  const ImVec2 off = ImGui::GetMousePos() - where.GetCenter();
  return vertical ? off.x : off.y;
}

void begin_panel(const char* name, ImRect where, Color background, ImVec2 padding, bool scrolls) {
  ImGui::SetCursorScreenPos(where.Min);
  // Where a scrollbar fits into the padding, nothing moves as it comes and goes.
  if (scrolls && padding.x >= ImGui::GetStyle().ScrollbarSize)
    ImGui::SetNextWindowContentSize({std::max(1.0F, where.GetWidth() - 2 * padding.x), 0});
  ImGui::PushStyleColor(ImGuiCol_ChildBg, background);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  begin_padded_child(name, ImMax(where.GetSize(), {1, 1}),
                     scrolls ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  // ImGui would clip half of the padding away, and with it the edges of a panel within this one.
  const ImGuiWindow& window = *ImGui::GetCurrentWindowRead();
  ImRect inside = window.InnerRect;
  inside.ClipWithFull(window.OuterRectClipped);
  ImGui::PushClipRect(inside.Min, inside.Max, false);
}

void end_panel() {
  ImGui::PopClipRect();
  accept_cursor();
  ImGui::EndChild();
}

}  // namespace warren::ui
