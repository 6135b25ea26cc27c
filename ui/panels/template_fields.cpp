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

void role_switches(const Session& level, Template& changed) {
  const std::vector<std::string> roles =
      roles_on_offer({changed.roles.begin(), changed.roles.end()}, level.recipe());
  label(changed.roles.empty() ? "Serves rooms with no role" : "Serves these roles", theme().dim);
  for (const std::string& role : roles) {
    if (&role != roles.data()) flow(button_width(capitalized(role)));
    if (!button(capitalized(role), serves(changed, role) ? Look::chosen : Look::plain, 0, "serves " + role))
      continue;
    if (std::erase(changed.roles, role) == 0) changed.roles.push_back(role);
  }
}

}  // namespace

bool template_fields(const Session& level, Template& changed) {
  const Template before = changed;
  role_switches(level, changed);
  number_setting("weight", "Weight", "How often it is chosen, compared with others. 0 is never.",
                 template_weights, 40, 10, changed.weight);
  number_setting("difficulty", "Difficulty", "1 is likeliest near the start, and 5 farthest from it.",
                 template_difficulties, 0, 1, changed.difficulty);
  number_setting("most", "Most per level", "0 is no limit.", {0, 1000}, 10, 0, changed.most);
  checkbox("May be turned", changed.turns);
  ImGui::SameLine(0, px(12));
  checkbox("Mirrored", changed.mirrors);
  return changed != before;
}

}  // namespace warren::ui
