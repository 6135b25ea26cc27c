// The fields of one purpose: the rooms that it is for, and its table of rules.
#include <algorithm>
#include <cmath>
#include <type_traits>

#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/furnish/catalog.hpp"
#include "core/looks/icons.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"
#include "core/params/values.hpp"
#include "ui/furnish/furnish_tab.hpp"
#include "ui/kit/param_widgets.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

/// In the order of `Anchor`.
constexpr std::array<std::string_view, anchor_names.size()> anchor_titles{
    "In the centre",    "At the far wall", "In the corners", "Along all walls", "Along the long walls",
    "Beside the doors", "Down an aisle",   "In rows",        "In a ring",       "Beside…",
    "Around…",          "In front of…",    "In heaps",       "Anywhere"};

struct RuleColumn {
  const char* title;
  float width;  ///< at a scale of 100%; 0 takes what is left
  const char* help;
};
constexpr std::array rule_columns{
    RuleColumn{
        "Things", 0,
        "With several, parted by commas, each room takes one. Heaps and Anywhere mix them. Any word of your "
        "own will do."},
    RuleColumn{"Where", 266,
               "The far wall is the one that a player faces on coming in. Earlier rows choose first."},
    RuleColumn{"Needs", 50, "A theme gives the purpose only to rooms with space for at least so many."},
    RuleColumn{"At most", 56, "Leave it empty for as many as suit the room."},
    RuleColumn{"Gap", 50,
               "Tiles between two of them, such as 1, or 1..2 to let each room choose. With 0, shelves "
               "and benches run the length of a wall."},
    RuleColumn{"Width", 50, "In tiles. Leave it empty for the thing's usual width."},
    RuleColumn{"Depth", 50, "In tiles. Leave it empty for the thing's usual depth."},
    RuleColumn{"Chance", 56, "The share of rooms that follow this row."},
    RuleColumn{"Mirror", 44, "The left of the room answers the right, where the room's shape allows."}};

/// Reads what was typed into the fields of a purpose. Text that does not suit a field leaves a notice.
class PurposeForm {
 public:
  PurposeForm(const FurnishPanel& on, Purpose& purpose) : on_(on), purpose_(purpose) {}

  void rooms() {
    const auto title = [](const char* text, const char* help, float width) {
      flow(text_size(text).x + width + px(8));
      ImGui::AlignTextToFramePadding();
      label(text, theme().dim);
      tooltip(text, help);
      ImGui::SameLine();
    };
    ImGui::AlignTextToFramePadding();
    label("For", theme().dim);
    ImGui::SameLine();
    roles_menu();
    flow(px(130));
    if (const auto ways = choice("ways", {"Any doors", "Dead ends", "Passages"}, purpose_.ways, px(110)))
      purpose_.ways = *ways;
    flow(px(130));
    if (const auto ground =
            choice("ground", {"Built or cave", "Built rooms", "Caves"}, purpose_.ground, px(124)))
      purpose_.ground = *ground;
    title("with", "The least and the most tiles of floor.", px(130));
    number("least area", purpose_.area.min, furnished_areas, px(50), "0");
    title("to", "The least and the most tiles of floor.", px(50));
    number("most area", purpose_.area.max, furnished_areas, px(50), "any");
    title("tiles. At most", "How many rooms of one floor a theme may give this purpose.", px(110));
    number("most rooms", purpose_.most, {0, limits::digger_rooms}, px(50), "any");
    title("a floor", "How many rooms of one floor a theme may give this purpose.", 0);
    ImGui::NewLine();
  }

  void rules() {
    float rest = space_left() - 3 * (ImGui::GetFrameHeight() + px(4)) - px(22);
    for (const RuleColumn& column : rule_columns) rest -= px(column.width) + px(4);
    things_width_ = std::max(px(90), std::floor(rest));
    float x = ImGui::GetCursorPosX() + px(22);
    for (std::size_t column = 0; column < rule_columns.size(); ++column) {
      if (column > 0) ImGui::SameLine();
      ImGui::SetCursorPosX(x);
      label(rule_columns[column].title, theme().dim, Font::small);
      tooltip(rule_columns[column].title, rule_columns[column].help);
      x += width_of(column) + px(4);
    }
    for (std::size_t row = 0; row < purpose_.rules.size(); ++row) {
      ImGui::PushID(static_cast<int>(row));
      rule_row(row);
      row_buttons(row);
      ImGui::PopID();
    }
    if (const auto thing = thing_menu("add row", fmt::format("{}  Add a row", icon::plus), px(140)))
      purpose_.rules.push_back({.things = {*thing}, .anchor = Anchor::walls, .most = 4});
  }

 private:
  [[nodiscard]] float width_of(std::size_t column) const {
    return column == 0 ? things_width_ : px(rule_columns[column].width);
  }

  template <class T>
  static std::optional<T> choice(const std::string& name, const std::vector<std::string>& titles, T now,
                                 float width) {
    const auto chosen = dropdown(name, titles[static_cast<std::size_t>(now)], titles, width);
    return chosen ? std::optional(static_cast<T>(*chosen)) : std::nullopt;
  }

  /// With a `zero`, the field is empty for 0 and shows that word.
  template <class T>
  void typed_value(const std::string& name, T& value, const Param& param, float width, const char* zero) {
    std::string shown = *zero != 0 && Value(value) == Value(0) ? "" : shown_text(value);
    if constexpr (std::is_same_v<T, Range>) {
      if (value.min == value.max) shown = std::to_string(value.min);
    }
    auto typed = entry_field(name, shown, width, zero);
    if (!typed) return;
    if (trimmed(*typed).empty()) typed = "0";
    if (param.type == ParamType::chance && !typed->ends_with('%')) *typed += '%';
    on_.panel.session.notices.attempt([&] {
      const Value read = parse_value(param, name, *typed);
      require_allowed(param, name, read);
      value = std::get<T>(read);
    });
  }

  void number(const std::string& name, int& value, Range limits, float width, const char* zero) {
    typed_value(name, value, {.limits = limits}, width, zero);
  }

  void roles_menu() {
    std::vector<std::string> roles =
        roles_on_offer({purpose_.roles.begin(), purpose_.roles.end()}, on_.panel.session.recipe());
    std::erase(roles, plain_rooms);
    roles.emplace(roles.begin(), plain_rooms);
    const auto title = [](const std::string& role) {
      return role == plain_rooms ? "rooms with no role" : role;
    };
    const auto row = [&](const std::string& role) {
      return fmt::format("{}  {}", has_item(purpose_.roles, role) ? icon::check : icon::plus, title(role));
    };
    const std::string shown = purpose_.roles.empty() ? "no room" : joined(texts_of(purpose_.roles, title));
    const auto chosen = dropdown("purpose roles", shown, texts_of(roles, row), px(190));
    tooltip("Roles", "A theme gives the purpose to rooms with these roles. By hand, any room can have it.");
    if (chosen && std::erase(purpose_.roles, roles[*chosen]) == 0) purpose_.roles.push_back(roles[*chosen]);
  }

  static std::optional<std::string> thing_menu(const std::string& name, const std::string& shown,
                                               float width) {
    std::vector<std::string> kinds;
    for (const MarkerFacts& kind : built_in_markers) {
      if (kind.visible || is_slot({.kind = std::string(kind.name)})) kinds.emplace_back(kind.name);
    }
    std::ranges::sort(kinds);
    const auto chosen = dropdown(name, shown, kinds, width);
    return chosen ? std::optional(kinds[*chosen]) : std::nullopt;
  }

  void place_fields(const std::string& prefix, std::size_t row) {
    FurnitureRule& rule = purpose_.rules[row];
    std::vector<std::string> earlier;
    for (std::size_t other = 0; other < row; ++other) append_all(earlier, purpose_.rules[other].things);
    const bool by_others = stands_by_others(rule.anchor);
    const float width = by_others ? px(130) : width_of(1);
    if (const auto anchor =
            choice(prefix + "where", {anchor_titles.begin(), anchor_titles.end()}, rule.anchor, width)) {
      if (stands_by_others(*anchor) && earlier.empty())
        return on_.panel.session.notices.complain(
            "That needs a row above this one, whose things it goes by.");
      rule.anchor = *anchor;
      rule.by = !stands_by_others(*anchor) ? "" : rule.by.empty() ? earlier.back() : rule.by;
    }
    if (!by_others) return;
    ImGui::SameLine();
    const std::string shown =
        has_item(earlier, rule.by) ? rule.by : fmt::format("{} {}", icon::warning, rule.by);
    if (const auto by = dropdown(prefix + "by", shown, earlier, width_of(1) - width - px(4)))
      rule.by = earlier[*by];
    if (!has_item(earlier, rule.by))
      tooltip("No row above this one places that", "So this row places nothing.");
  }

  void rule_row(std::size_t row) {
    FurnitureRule& rule = purpose_.rules[row];
    const std::string prefix = fmt::format("row {} ", row + 1);
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    label(std::to_string(row + 1), theme().dim, Font::small);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + px(22));
    if (const auto typed = entry_field(prefix + "things", joined(rule.things), things_width_ - px(26)))
      rule.things = transformed(comma_parts(*typed), canonical_thing);
    ImGui::SameLine(0, px(2));
    if (const auto thing = thing_menu(prefix + "thing", "", px(24))) rule.things = {*thing};
    ImGui::SameLine();
    place_fields(prefix, row);
    ImGui::SameLine();
    number(prefix + "needs", rule.least, furniture_counts, width_of(2), "0");
    ImGui::SameLine();
    number(prefix + "most", rule.most, furniture_counts, width_of(3), "any");
    ImGui::SameLine();
    typed_value(prefix + "gap", rule.gap, {.type = ParamType::range, .limits = furniture_gaps}, width_of(4),
                "");
    ImGui::SameLine();
    if (!rule.things.empty() && is_slot({.kind = rule.things[0]})) {
      number(prefix + "wave", rule.wave, furniture_counts, width_of(5) + px(4) + width_of(6), "no wave");
      tooltip("Wave", "The stock that fills these slots gets this number as its property wave.");
    } else {
      number(prefix + "width", rule.size.x, {0, limits::footprint}, width_of(5), "usual");
      ImGui::SameLine();
      number(prefix + "depth", rule.size.y, {0, limits::footprint}, width_of(6), "usual");
    }
    ImGui::SameLine();
    typed_value(prefix + "chance", rule.chance, {.type = ParamType::chance}, width_of(7), "");
    ImGui::SameLine();
    const float mirror = ImGui::GetCursorPosX();
    checkbox(prefix + "mirror", rule.mirrored, false);
    ImGui::SameLine();
    ImGui::SetCursorPosX(mirror + width_of(8) + px(4));
  }

  void row_buttons(std::size_t row) {
    std::vector<FurnitureRule>& rules = purpose_.rules;
    const std::string prefix = fmt::format("row {} ", row + 1);
    for (const bool up : {true, false}) {
      ImGui::BeginDisabled(up ? row == 0 : row + 1 == rules.size());
      if (icon_button(up ? "↑" : "↓", prefix + (up ? "up" : "down")))
        std::swap(rules[row], rules[up ? row - 1 : row + 1]);
      ImGui::EndDisabled();
      tooltip(up ? "Move up" : "Move down", "Earlier rows have the first choice of the floor.");
      ImGui::SameLine();
    }
    if (icon_button(icon::trash, prefix + "remove"))
      rules.erase(rules.begin() + static_cast<std::ptrdiff_t>(row));
    tooltip("Remove the row");
  }

  const FurnishPanel& on_;
  Purpose& purpose_;
  float things_width_ = 0;
};

}  // namespace

void purpose_heading(const FurnishPanel& on, const Purpose& purpose) {
  ImGui::AlignTextToFramePadding();
  label(fitted(capitalized(purpose.name), space_left() - px(480), Font::bold), theme().text, Font::bold);
  ImGui::SameLine(0, px(10));
  keeping_menu(on, purpose, px(130));
}

void purpose_fields(const FurnishPanel& on, const Purpose& purpose) {
  Purpose changed = purpose;
  ImGui::PushID(purpose.name.c_str());
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(4), px(4)});
  PurposeForm form(on, changed);
  form.rooms();
  form.rules();
  ImGui::PopStyleVar();
  ImGui::PopID();
  if (changed != purpose) on.editor.change("Change the purpose " + purpose.name, changed);
}

}  // namespace warren::ui
