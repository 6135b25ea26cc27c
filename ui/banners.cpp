#include <cmath>
#include <set>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/looks/icons.hpp"
#include "core/model/story.hpp"
#include "ui/actions/actions.hpp"
#include "ui/kit/banner.hpp"
#include "ui/kit/regions.hpp"
#include "ui/panel.hpp"
#include "ui/state/session/wording.hpp"

namespace warren::ui {
namespace {

/// Empty if nothing is under way.
std::string progress_text(const Session& session) {
  const Progress* generating = session.changes.generating();
  if (generating == nullptr && !session.playback.loading()) return "";
  const Progress& progress = generating != nullptr ? *generating : session.playback.progress();
  const int attempt = progress.attempt;
  return fmt::format("{}: {} rooms and corridors so far{}",
                     generating != nullptr ? "Generating" : "Recording the steps", progress.rooms.load(),
                     attempt > 1 ? fmt::format(", in attempt {}", attempt) : "");
}

/// Says that keys after a missed click did nothing, and offers what was typed.
void stray_typing_banner(Editor& editor, ImRect& area, bool at_bottom) {
  StrayTyping& stray = editor.stray_typing;
  if (!stray.caught()) return;
  const std::string words(trimmed(stray.text()));
  const std::string text = fmt::format(
      "Your click missed the text field, so {} changed nothing. Click in the field to write, or press Esc to "
      "use keys as commands.",
      words.empty() ? "that key" : in_quotes(words));
  const Answer answer =
      show({"stray typing", icon::warning, theme().warning, text, words.empty() ? "" : "Copy text", true},
           area, at_bottom);
  if (answer == Answer::button) {
    editor.platform.clipboard.set(words);
    editor.active().notices.say("Copied " + in_quotes(words));
  }
  if (answer != Answer::none) stray.forget();
}

void flow_banner(Editor& editor, ImRect& area, bool at_bottom) {
  const Session& session = editor.active();
  const bool broken = session.recipes.flow_is_broken();
  if (!broken && !lags_behind_flow(session.layout())) return;
  const char* text =
      broken ? "The map is out of date until the flow's fault is mended."
             : "The map is out of date, since no layout was found for the flow. Change the flow, or reroll.";
  if (show({"flow fault", icon::error, theme().error, text, editor.tab == Tab::flow ? "" : "Show"}, area,
           at_bottom) == Answer::button)
    editor.tab = Tab::flow;
}

void outdated_maps_banner(Editor& editor, ImRect& area, bool at_bottom) {
  std::set<std::string>& outdated = editor.room_maps.outdated;
  if (outdated.empty() || editor.shows_template() || editor.active().layout().frozen) return;
  const std::string maps =
      outdated.size() == 1 ? *outdated.begin() + " has" : fmt::format("{} Tiled maps have", outdated.size());
  const std::string text = maps + " changes that this level lacks.";
  const Answer answer =
      show({"maps", icon::warning, theme().warning, text, "Update the level", true}, area, at_bottom);
  if (answer == Answer::button) run_action(editor, action("rooms.again"));
  if (answer == Answer::close) outdated.clear();
}

}  // namespace

bool Banners::draw_progress(ImRect bar) const {
  const std::string text = progress_text(editor_.active());
  const bool exporting = editor_.exporter.busy();
  const auto cancelled = [](const char* name, const std::string& doing, ImRect where) {
    return show({name, icon::hourglass, theme().accent, doing, "Cancel"}, where) == Answer::button;
  };
  if (exporting && cancelled("exporting", how_far("Exporting", editor_.exporter.progress()),
                             text.empty() ? bar : cut(bar, ImGuiDir_Right, std::floor(bar.GetWidth() / 2))))
    editor_.exporter.cancel();
  if (!text.empty() && cancelled("progress", text, bar)) run_action(editor_, action("edit.cancel"));
  return exporting || !text.empty();
}

void Banners::draw(ImRect& area, bool at_bottom) const {
  Session& session = editor_.active();
  MapView& view = editor_.view;
  const Theme& t = theme();
  const auto answer_to = [&](const Banner& banner) { return show(banner, area, at_bottom); };
  const auto clicked = [&](const Banner& banner) { return answer_to(banner) == Answer::button; };

  stray_typing_banner(editor_, area, at_bottom);
  if (const std::string& refusal = session.recipes.refusal(); !refusal.empty()) {
    const std::string text = refusal + " The map shown is the last one that worked.";
    if (clicked({"refusal", icon::error, t.error, text, "Revert"})) session.recipes.drop_refused();
  }
  flow_banner(editor_, area, at_bottom);
  const bool refused_as_frozen = session.layout().frozen && session.notices.current.text == frozen_message;
  if (session.layout().frozen && clicked({"frozen", icon::snowflake, refused_as_frozen ? t.warning : t.accent,
                                          refused_as_frozen ? frozen_message : "Frozen", "Unfreeze"}))
    session.set_frozen(false);
  for (const auto& [name, trouble] : {std::pair("library trouble", &editor_.library.trouble),
                                      {"preset trouble", &editor_.presets.trouble}}) {
    if (!trouble->empty() && answer_to({name, icon::warning, t.warning, *trouble, "", true}) != Answer::none)
      trouble->clear();
  }
  outdated_maps_banner(editor_, area, at_bottom);
  if (const std::string name = editor_.library.first_differing();
      !name.empty() && editor_.room_maps.outdated.empty() && editor_.tab == Tab::map &&
      !editor_.shows_template() && view.side_page != SidePage::library &&
      view.versions_seen != session.documents()) {
    const std::string text =
        "This level's template " + in_quotes(name) + " differs from the one in your library.";
    const Answer answer = answer_to({"versions", icon::warning, t.warning, text, "Show", true});
    if (answer != Answer::none) view.versions_seen = session.documents();
    if (answer == Answer::button) view.side_page = SidePage::library;
  }
  if (editor_.settings.tiles && view.side_page != SidePage::tiles && editor_.tab == Tab::map &&
      (!session.art() || !session.arts.trouble().empty()) &&
      clicked({"tileset trouble", icon::warning, t.warning, session.arts.trouble(), "Tiles"}))
    view.side_page = SidePage::tiles;

  const Notice notice = session.notices.current;
  if (notice.level == Notice::Level::info || refused_as_frozen) return;
  const bool error = notice.level == Notice::Level::error;
  const Answer answer = answer_to({"notice", error ? icon::error : icon::warning, error ? t.error : t.warning,
                                   notice.text, notice.offers_undo ? "Undo" : "", true});
  if (answer != Answer::none) session.notices.current = {};
  if (answer == Answer::button) session.go_to(session.document().position() - 1);
}

}  // namespace warren::ui
