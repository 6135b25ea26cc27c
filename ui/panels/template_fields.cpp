#include <algorithm>
#include <set>

#include "core/base/text.hpp"
#include "core/model/plan.hpp"
#include "core/model/rules.hpp"
#include "core/params/values.hpp"
#include "core/templates/templates.hpp"
#include "ui/kit/param_widgets.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

bool role_switches(const Session& level, Template& changed) {
  std::set<std::string> own(changed.roles.begin(), changed.roles.end());
  if (const Recipe* recipe = level.recipe())
    std::ranges::copy(table_rows(recipe->params, rules_key), std::inserter(own, own.end()));
  std::vector<std::string> roles;
  for (const std::string_view role : role::built_in) own.erase(roles.emplace_back(role));
  roles.insert(roles.end(), own.begin(), own.end());
  label(changed.roles.empty() ? "Serves rooms with no role" : "Serves these roles", theme().dim);
  bool clicked = false;
  for (const std::string& role : roles) {
    if (&role != roles.data()) flow(button_width(capitalized(role)));
    const bool served = serves(changed, role);
    if (!button(capitalized(role), served ? Look::chosen : Look::plain, 0, "serves " + role)) continue;
    if (std::erase(changed.roles, role) == 0) changed.roles.push_back(role);
    clicked = true;
  }
  return clicked;
}

}  // namespace

bool template_fields(const Session& level, Template& changed) {
  bool edited = role_switches(level, changed);
  edited = number_setting("weight", "Weight", "How often it is chosen, compared with others. 0 is never.",
                          template_weights, 40, 10, changed.weight) ||
           edited;
  edited =
      number_setting("difficulty", "Difficulty", "1 is likeliest near the start, and 5 farthest from it.",
                     template_difficulties, 0, 1, changed.difficulty) ||
      edited;
  edited =
      number_setting("most", "Most per level", "0 is no limit.", {0, 1000}, 10, 0, changed.most) || edited;
  edited = checkbox("May be turned", changed.turns) || edited;
  ImGui::SameLine(0, px(12));
  edited = checkbox("Mirrored", changed.mirrors) || edited;
  return edited;
}

}  // namespace warren::ui
