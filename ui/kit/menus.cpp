#include "ui/kit/menus.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <utility>
#include <vector>

#include "ui/kit/widgets.hpp"

namespace warren::ui {
namespace {

struct MenuRow {
  Key letter;
  bool opens = false;  ///< it is a menu, not an item
  bool open = false;
};

/// A row of the bar, which has depth 0, or of an open menu.
struct MenuPlace {
  int depth;
  int row;
  friend bool operator==(MenuPlace, MenuPlace) = default;
};

struct MenuState {
  /// The enabled rows of the bar and of each open menu, as they were last drawn.
  std::vector<std::vector<MenuRow>> levels;
  int depth = -1;                ///< of what is being drawn; -1 outside the bar
  std::optional<MenuPlace> lit;  ///< while the keyboard steers
  std::optional<MenuPlace> pressed;
  bool alt_alone = false;  ///< Alt is down, and nothing else has been pressed since
};

MenuState menus;

MenuPlace add_menu_row(MenuRow row) {
  std::vector<MenuRow>& rows = menus.levels[menus.depth];
  rows.push_back(row);
  return {menus.depth, static_cast<int>(rows.size()) - 1};
}

Key initial_of(std::string_view text) {
  return text.empty() ? key::none : std::toupper(static_cast<unsigned char>(text[0]));
}

void light_last_widget() {
  draw_list().AddRectFilled(last_rect().Min, last_rect().Max, faded(theme().accent, 0.3F));
  if (!ImGui::GetCurrentWindowRead()->InnerRect.Contains(last_rect().GetCenter())) ImGui::SetScrollHereY();
}

bool begin_any_menu(const std::string& title, Key letter) {
  const MenuPlace place = add_menu_row({letter, true});
  if (menus.pressed == place) ImGui::OpenPopup(title.c_str());
  if (!ImGui::BeginMenu(title.c_str())) {
    name_last_widget("menu " + title);
    if (menus.lit == place) light_last_widget();
    return false;
  }
  menus.levels[place.depth][place.row].open = true;
  menus.levels.resize(++menus.depth);
  menus.levels.emplace_back();
  return true;
}

int open_row(int depth) {
  const std::vector<MenuRow>& rows = menus.levels[depth];
  return static_cast<int>(std::ranges::find(rows, true, &MenuRow::open) - rows.begin());
}

/// The row so many steps on, going round from the last row to the first.
int row_after(MenuPlace from, int steps) {
  const auto count = static_cast<int>(menus.levels[from.depth].size());
  return count == 0 ? 0 : ((from.row + steps) % count + count) % count;
}

/// The next row that goes by a letter.
std::optional<MenuPlace> row_with(Key letter, MenuPlace from) {
  const std::vector<MenuRow>& rows = menus.levels[from.depth];
  for (int steps = 1; steps <= std::ssize(rows); ++steps) {
    if (const int row = row_after(from, steps); rows[row].letter == letter) return MenuPlace{from.depth, row};
  }
  return std::nullopt;
}

void press_row(MenuPlace place) {
  let_go_of_widget();
  menus.pressed = place;
  menus.lit = {place.depth + 1, 0};
}

void steer_open_menu(Key pressed) {
  const int depth = static_cast<int>(menus.levels.size()) - 1;
  const std::vector<MenuRow>& rows = menus.levels[depth];
  const bool any_lit = menus.lit && menus.lit->depth == depth && menus.lit->row < std::ssize(rows);
  const MenuPlace from{depth, any_lit ? menus.lit->row : -1};
  const bool enters = pressed == key::enter || pressed == key::space;
  if (pressed == key::down || pressed == key::up) {
    menus.lit = {depth, row_after(from, pressed == key::down ? 1 : any_lit ? -1 : 0)};
  } else if (any_lit && (enters || (pressed == key::right && rows[from.row].opens))) {
    press_row(from);
  } else if (pressed == key::escape || (pressed == key::left && depth > 1)) {
    close_popup();
    menus.lit = {depth - 1, open_row(depth - 1)};
  } else if (pressed == key::left || pressed == key::right) {
    press_row({0, row_after({0, open_row(0)}, pressed == key::right ? 1 : -1)});
  } else if (const auto next = row_with(pressed, from)) {
    menus.lit = next;
  }
}

bool use_key(const KeyChange& change, bool tapped_alt) {
  const bool open = menus.levels.size() > 1;
  if (menus.levels.empty() || ImGui::IsAnyMouseDown() || (!open && any_popup_open())) return false;
  if (tapped_alt) {
    if (!open) press_row({0, 0});
    while (open && any_popup_open()) close_popup();
    return true;
  }
  if (!change.down || change.key == key::none || change.key == key::alt) return false;
  const bool with_alt = alt_opens_menus && change.modifiers == Modifiers{.alt = true};
  if (const auto menu = with_alt ? row_with(change.key, {0, -1}) : std::nullopt) {
    press_row(*menu);
    return true;
  }
  if (open) steer_open_menu(change.key);
  return open;
}

}  // namespace

bool begin_menu_bar() {
  menus.levels.clear();
  if (!ImGui::BeginMenuBar()) return false;
  menus.levels.emplace_back();
  menus.depth = 0;
  // A mouse that rests over a menu would close the submenu that a key has opened.
  const ImVec2 moved = ImGui::GetIO().MouseDelta;
  if (moved.x != 0 || moved.y != 0 || ImGui::IsAnyMouseDown()) menus.lit.reset();
  if (menus.lit) ignore_mouse();
  return true;
}

bool begin_bar_menu(const std::string& title, Key letter) {
  if (alt_opens_menus && (ImGui::GetIO().KeyAlt || menus.lit)) {
    const auto at = static_cast<std::size_t>(
        std::ranges::find(title, letter, [](char each) { return std::toupper(each); }) - title.begin());
    // A menu's title starts half a gap after the cursor.
    const ImVec2 under = ImGui::GetCursorScreenPos() + ImVec2(std::floor(ImGui::GetStyle().ItemSpacing.x / 2),
                                                              px(6) + ImGui::GetFontSize() - px(2));
    draw_list().AddRectFilled(under + ImVec2(text_size(title.substr(0, at)).x, 0),
                              under + ImVec2(text_size(title.substr(0, at + 1)).x, px(1)), theme().text);
  }
  return begin_any_menu(title, letter);
}

bool begin_submenu(const std::string& title, bool enabled) {
  if (enabled) return begin_any_menu(title, initial_of(title));
  ImGui::BeginMenu(title.c_str(), false);
  return false;
}

void end_menu() {
  --menus.depth;
  ImGui::EndMenu();
}

void end_menu_bar() {
  menus.depth = -1;
  menus.pressed.reset();
  if (menus.levels.size() == 1) menus.lit.reset();
  ImGui::EndMenuBar();
}

bool menu_row(std::string_view text, bool clicked) {
  if (menus.depth < 0) return clicked;
  const MenuPlace place = add_menu_row({initial_of(text)});
  if (menus.lit == place) light_last_widget();
  if (menus.pressed != place) return clicked;
  ImGui::CloseCurrentPopup();
  return true;
}

bool steer_menus(const Event& event) {
  if (std::holds_alternative<MouseMoved>(event)) return false;
  const auto* change = std::get_if<KeyChange>(&event);
  const bool is_alt = alt_opens_menus && change != nullptr && change->key == key::alt;
  if (is_alt && change->repeat) return false;
  const bool was_alone =
      std::exchange(menus.alt_alone, is_alt && change->modifiers == Modifiers{.alt = true});
  return change != nullptr && use_key(*change, is_alt && !change->down && was_alone);
}

}  // namespace warren::ui
