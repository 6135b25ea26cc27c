// The recipe's rows, and what a project of several floors adds to them.
#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/floors/ramps.hpp"
#include "core/floors/settings.hpp"
#include "core/looks/icons.hpp"
#include "core/params/values.hpp"
#include "ui/kit/param_widgets.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

const Overrides& overrides_of(const Session& session) {
  return session.project().floors[session.floor()].overrides;
}

void remark(const std::string& text) {
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(3));
  label(fitted(text, space_left(), Font::small), theme().accent, Font::small);
}

/// A parameter that replaces the map is marked, so that all others can be tried without fear.
std::optional<std::string> marked_row(Param param, const std::string& key, const Value& value,
                                      RowButton* button) {
  const bool replaces = param.effect == Effect::layout;
  if (replaces) param.help = param.help + "\n\nA change rebuilds the map. Only pinned rooms stay.";
  return tall_param_row(param, key, value, replaces ? "rebuilds" : "", button);
}

void ramp_rows(Session& session, const Param& param, const Ramp& ramp, const std::string& change) {
  RowButton stop{icon::ramp, true, ramp.key + " ramp", "Stop ramping",
                 "All floors get the first floor's value."};
  RowButton space;
  Param row = param;
  row.floor_size = false;
  const auto first = marked_row(row, ramp.key, ramp.first, &stop);
  row.label = "On the last floor";
  const auto last = marked_row(row, ramp.key + " last", ramp.last, &space);
  if (first || last)
    session.recipes.preview_ramp({change, control_id(ramp.key)}, ramp.key,
                                 first.value_or(value_text(ramp.first)),
                                 last.value_or(value_text(ramp.last)));
  if (stop.clicked) session.recipes.drop_ramp(ramp.key);
}

/// What the floor that is shown makes of a setting of the project, if that is not plain.
void floor_remark(const Session& session, const std::string& key, bool ramps) {
  const Recipe* recipe = session.recipes.of_floor();
  const bool own = overrides_of(session).params.contains(key);
  if (recipe == nullptr || !recipe->params.contains(key) || (!own && !ramps)) return;
  remark(fmt::format("Floor {} has {}{}", session.floor() + 1, own ? "its own: " : "",
                     shown_text(recipe->params.at(key))));
}

/// A slider is soon set again, but a flow, a choice of templates or a generator's whole recipe is work.
void ask_to_follow(const Panel& panel) {
  Session& session = panel.session;
  const auto follow = [&session] { session.recipes.follow_project(); };
  const Overrides& own = overrides_of(session);
  const char* work = own.flow        ? "flow, with its names and notes"
                     : own.generator ? "generator and its settings"
                     : own.templates ? "choice of templates"
                                     : nullptr;
  if (work == nullptr) return follow();
  panel.prompts.question = {
      fmt::format("Let floor {} follow the project?", session.floor() + 1),
      fmt::format("The floor loses its own {}, and is generated anew around its pins. Undo brings it back.",
                  work),
      {{"Keep as it is"}, {"Follow the other floors", follow}}};
}

}  // namespace

void recipe_row(Session& session, const Param& param, const std::string& key, const std::string& change) {
  Recipes& recipes = session.recipes;
  const Params& params = session.recipe()->params;
  const Value value = params.contains(key) ? params.at(key) : param.initial;
  const bool several = session.project().size() > 1;
  const bool all = recipes.all_floors();
  if (const auto ramp = std::ranges::find(recipes.ramps(), key, &Ramp::key);
      all && ramp != recipes.ramps().end()) {
    ramp_rows(session, param, Ramp(*ramp), change);
    return floor_remark(session, key, true);
  }
  RowButton button;
  if (all && can_ramp(param))
    button = {icon::ramp, false, key + " ramp", "Ramp",
              "Lets it go evenly from one value on the first floor to another on the last."};
  if (!all && overrides_of(session).params.contains(key))
    button = {icon::unlink, true, key + " follow", "This floor's own",
              "Click to follow the other floors again."};
  if (const auto text = marked_row(param, key, value, several ? &button : nullptr))
    recipes.preview_param({change, control_id(key)}, key, *text);
  if (all) floor_remark(session, key, false);
  if (button.clicked && all) recipes.preview_ramp("Add a ramp", key, value_text(value), value_text(value));
  if (button.clicked && !all) recipes.follow_project(key);
}

void floor_chooser(Session& session) {
  std::vector<std::string> titles(session.project().size());
  if (titles.size() == 1) return;
  for (std::size_t floor = 0; floor < titles.size(); ++floor)
    titles[floor] = fmt::format("Floor {}", floor + 1);
  if (const auto chosen = dropdown("furnished floor", titles[session.floor()], titles, space_left()))
    session.go_to_floor(static_cast<int>(*chosen));
}

void scope_switch(const Panel& panel) {
  Session& session = panel.session;
  if (session.project().size() == 1) return;
  const float width = space_left();
  if (const auto chosen = segments("scope", {"All floors", fmt::format("Only floor {}", session.floor() + 1)},
                                   session.recipes.all_floors() ? 0 : 1, width))
    session.recipes.set_all_floors(*chosen == 0);
  const Overrides& own = overrides_of(session);
  const std::vector<std::string> names = overridden(own);
  // These rows come and go only between drags, or they would push the slider from under the mouse.
  bool& shown = *ImGui::GetStateStorage()->GetBoolRef(control_id("own settings"));
  if (active_widget() == 0) shown = !names.empty();
  if (!shown) return;
  std::string what = names.size() > 3 ? "settings" : joined(names);
  std::ranges::replace(what, '_', ' ');
  footnote(fmt::format("{}  Floor {} has its own {}", icon::unlink, session.floor() + 1, what),
           theme().accent);
  if (button("Follow the other floors", Look::plain, width, "Follow all")) ask_to_follow(panel);
  tooltip("Follow the other floors", "The floor drops all its own settings: " + joined(names) + '.');
}

}  // namespace warren::ui
