#include "ui/explore/explore_tab.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/icons.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "ui/canvas/canvas.hpp"
#include "ui/kit/regions.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/state/session/wording.hpp"
#include "warren/generate.hpp"

namespace warren::ui {
namespace {

std::string thousands(std::uint64_t number) {
  std::string text = std::to_string(number);
  for (auto place = std::ssize(text) - 3; place > 0; place -= 3)
    text.insert(static_cast<std::size_t>(place), ",");
  return text;
}

/// A brief that fewer levels meet than one in so many would fail for some seeds.
constexpr std::uint64_t rarest_brief = 200;

std::string brief_of(const Recipe& recipe) {
  return value_or(recipe.params, brief_key, std::string());
}

}  // namespace

std::vector<std::string> metric_labels() {
  return texts_of(metric_names(), &MetricName::label);
}

ExploreTab::ExploreTab(const Panel& panel)
    : panel_(panel),
      plotted_{parse_condition("boss_rooms_away=0").metric, parse_condition("dead_ends=0").metric} {}

void ExploreTab::controls() {
  ImGui::AlignTextToFramePadding();
  label("Only seeds with", theme().dim);
  ImGui::SameLine(0, px(10));
  const std::vector<std::string> conditions = texts_of(exploration_.search().conditions(), &Condition::text);
  const auto set_conditions = [&](std::string_view text) {
    if (auto wanted = parse_brief(text); wanted != exploration_.search().conditions())
      exploration_.set_conditions(std::move(wanted));
  };
  brief_fault_.clear();
  const float clear = conditions.empty() ? 0 : ImGui::GetFrameHeight() + px(6);
  if (const auto typed =
          entry_field("brief", joined(conditions), space_left() - clear, "loops>=2, or drag over a chart")) {
    panel_.session.notices.attempt([&] { set_conditions(*typed); });

  } else if (const std::string* so_far = entry_so_far()) {
    // The gallery follows the typing, so that it does not change under the click that leaves the field.
    try {
      set_conditions(*so_far);
    } catch (const Error& error) {
      brief_fault_ = error.what();
    }
  }
  if (!conditions.empty()) {
    ImGui::SameLine();
    if (icon_button(icon::close, "clear brief")) exploration_.set_conditions({});
    tooltip("Clear the conditions");
  }

  constexpr std::array<std::uint64_t, 4> counts{1000, 10'000, 100'000, 1'000'000};
  const auto title = [](std::uint64_t count) { return thousands(count) + " seeds"; };
  if (const auto chosen = dropdown("seed count", title(seeds_), texts_of(counts, title), px(150))) {
    seeds_ = counts[*chosen];
    exploration_.resume();
  }
  ImGui::SameLine();
  Exploration::Order order = exploration_.order();
  std::vector<std::string> keys = metric_labels();
  keys.insert(keys.begin(), "Seed");
  if (const auto chosen =
          dropdown("sort", "By " + lowercase(keys[order.metric ? *order.metric + 1 : 0]), keys, px(160))) {
    order.metric = *chosen == 0 ? std::nullopt : std::optional(*chosen - 1);
  }
  ImGui::SameLine(0, px(2));
  if (icon_button(order.descending ? "↓" : "↑", "sort direction", Look::plain))
    order.descending = !order.descending;
  tooltip(order.descending ? "Highest first" : "Lowest first");
  if (order != exploration_.order()) exploration_.set_order(order);
  ImGui::SameLine(0, px(12));
  checkbox("Favourites", favourites_only_);
  tooltip("Favourites", "Show only the starred seeds. They are saved with the file.");
  if (panel_.session.project().size() == 1) return;
  ImGui::SameLine(0, px(12));
  checkbox("All floors", all_floors_);
  tooltip("All floors",
          "Judge whole projects: counts are summed over the floors. The pictures show the first floor.");
}

void ExploreTab::follow_brief() {
  const std::string brief = brief_of(*panel_.session.recipes.of_floor());
  if (std::exchange(bound_, brief) == brief || brief.empty()) return;
  panel_.session.notices.attempt([&] { exploration_.set_conditions(parse_brief(brief)); });
}

void ExploreTab::brief_row() {
  Session& session = panel_.session;
  const SeedSearch& search = exploration_.search();
  const std::string typed = brief_text(search.conditions());
  const auto set_brief = [&](const char* what, const std::string& text) {
    session.recipes.preview_param(what, std::string(brief_key), text);
    session.changes.finish();
  };
  const bool binds = !typed.empty() && typed != bound_ && !exploration_.project();
  if (binds && button("Ask this of every seed", Look::plain, 0, "bind brief")) {
    if (search.hits() * rarest_brief >= search.seeds() && search.hits() > 0) {
      set_brief("Set the brief", typed);
    } else {
      session.notices.warn(fmt::format(
          "That is too rare to ask of every seed: {} of {} levels meet it, and a brief needs one in {}. {}",
          search.hits(), search.seeds(), rarest_brief, search.rarest()));
    }
  }
  if (binds) {
    tooltip("Ask this of every seed",
            "The recipe keeps these conditions as its brief. Each seed then tries on until it meets them, "
            "here and in your game.");
    ImGui::SameLine();
  }
  if (!bound_.empty()) {
    if (button("Remove the brief", Look::plain, 0, "remove brief")) set_brief("Remove the brief", "");
    ImGui::SameLine();
  }
  std::string text = bound_.empty()
                         ? "Conditions can also count markers.chest or keys, or ask for distance.shop."
                         : "Every seed meets " + bound_ + '.';
  if (exploration_.project()) {
    text = "A brief is for each floor. Turn off All floors to set one.";
  } else if (!typed.empty() && search.hits() > 0) {
    const double tries = static_cast<double>(search.seeds()) / static_cast<double>(search.hits());
    text = fmt::format("{}costs {:.3g} tries a seed.", binds ? "That " : "Every seed meets this brief. It ",
                       tries);
  }
  ImGui::AlignTextToFramePadding();
  label(fitted(text, space_left()), theme().dim);
}

void ExploreTab::status() {
  const Survey& survey = exploration_.survey();
  const SeedSearch& search = exploration_.search();
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float width = space_left();
  const bool unfinished = survey.seeds < seeds_ && exploration_.refusal().empty();
  std::string text = thousands(survey.seeds) + " seeds";
  if (!search.conditions().empty() && survey.seeds > 0) {
    text = fmt::format("{} of {} fit{} ({:.3g}%)", thousands(search.hits()), text,
                       brief_text(search.conditions()) == bound_ ? " at the first try" : "",
                       100 * static_cast<double>(search.hits()) / static_cast<double>(survey.seeds));
  }
  if (search.hits() > Exploration::gallery_size)
    text += fmt::format("; the first {} are shown", Exploration::gallery_size);
  ImGui::AlignTextToFramePadding();
  if (!brief_fault_.empty()) return label(fitted(brief_fault_, width), theme().warning);
  label(text, theme().dim);
  if (survey.failed > 0) {
    ImGui::SameLine(0, px(12));
    label(fmt::format("{} {} failed", icon::warning, thousands(survey.failed)), theme().warning);
    name_last_widget("failed seeds");
    std::vector<std::string> reasons;
    reasons.reserve(survey.failures.size());
    for (const auto& [kind, failure] : survey.failures)
      reasons.push_back(fmt::format("{} like seed {}: {}", failure.count, failure.first_seed,
                                    with_labels(failure.error, exploration_.recipe().generator)));
    tooltip("Seeds that gave no layout", joined(reasons, "\n\n"));
  }
  if (!unfinished) return;
  align_right(px(70));
  if (button(exploration_.paused() ? "Go on" : "Stop", Look::plain, px(70)))
    exploration_.paused() ? exploration_.resume() : exploration_.pause();
  const ImVec2 bar = at + ImVec2(0, ImGui::GetFrameHeight() + px(2));
  draw_list().AddRectFilled(bar, bar + ImVec2(width, px(3)), theme().field);
  draw_list().AddRectFilled(
      bar, bar + ImVec2(width * static_cast<float>(survey.seeds) / static_cast<float>(seeds_), px(3)),
      theme().accent);
}

void ExploreTab::draw(ImRect where) {
  panel_.banners.draw(where, true);
  Session& session = panel_.session;
  if (session.recipes.of_floor() == nullptr) {
    busy_ = false;
    draw_centred(where.GetCenter(), "Choose a generator on the left to see what it makes across seeds.",
                 theme().dim);
    return;
  }
  // The recipe is the one that a reroll would use, so that a click on a picture opens that very map.
  std::optional<Project> project;
  if (all_floors_ && session.project().size() > 1 && session.project().recipe && session.project()[0].recipe)
    project = session.project();
  Recipe recipe = project ? *(*project)[0].recipe : *session.recipes.of_floor();
  recipe.seed = Seed();
  recipe.brief_try = 0;
  recipe.keep = take_pins(project ? (*project)[0] : session.layout());
  follow_brief();
  // Without its brief, a recipe shows what that costs. A seed that meets it at once gives the same map with
  // it.
  if (!project) recipe.params[std::string(brief_key)] = "";
  const int round = exploration_.round();
  // The first pictures come before the bulk of the survey, which would take every core from them.
  constexpr std::uint64_t first_seeds = 48;
  pictures_first_ = recipe != exploration_.recipe() || (pictures_first_ && thumbnails_.pending());
  exploration_.update(recipe, project, pictures_first_ ? std::min(seeds_, first_seeds) : seeds_);
  // The pictures that the designer aimed at are gone.
  stale_click_ = click_ended_entry() && (stale_click_ || round != exploration_.round());

  const ImRect side =
      cut(where, ImGuiDir_Right, std::round(std::clamp(where.GetWidth() * 0.36F, px(260), px(520))) - px(4));
  cut(where, ImGuiDir_Right, px(4));
  begin_panel("explore controls", cut(where, ImGuiDir_Up, px(138)), theme().panel, {px(14), px(10)});
  controls();
  brief_row();
  status();
  end_panel();
  in_panel("gallery", where, theme().bar, {px(14), px(10)}, true, [&] { gallery(); });
  in_panel("distributions", side, theme().panel, {px(12), px(10)}, true, [&] { histograms(); });
  busy_ = exploration_.busy() || thumbnails_.pending() || pictures_first_;
}

}  // namespace warren::ui
