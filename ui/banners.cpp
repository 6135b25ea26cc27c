#include <fmt/format.h>

#include "authoring/looks/icons.hpp"
#include "core/base/text.hpp"
#include "ui/actions/actions.hpp"
#include "ui/kit/banner.hpp"
#include "ui/panel.hpp"
#include "ui/state/wording.hpp"

namespace warren::ui {
namespace {

/// Empty if nothing is under way.
std::string progress_text(const Session& session) {
  const bool recording = session.playback.loading();
  const Progress* progress = session.changes.generating() != nullptr ? session.changes.generating()
                             : recording                             ? &session.playback.progress()
                                                                     : nullptr;
  if (progress == nullptr) return "";
  const int attempt = progress->attempt;
  return fmt::format("{}: {} rooms and corridors so far{}",
                     session.changes.generating() != nullptr ? "Generating" : "Recording the steps",
                     progress->rooms.load(), attempt > 1 ? fmt::format(", in attempt {}", attempt) : "");
}

}  // namespace

float Banners::draw(ImRect area, bool at_bottom) const {
  Session& session = editor_.active();
  area.Expand(-px(10));
  float height = area.GetHeight();
  if (const std::string text = progress_text(session); !text.empty()) {
    if (show({"progress", icon::hourglass, theme().accent, text, "Cancel", false, px(440)}, area,
             at_bottom) == Answer::button)
      run_action(editor_, action("edit.cancel"));
    // It comes and goes, and the map should not make way each time.
    height = area.GetHeight();
  }
  if (editor_.exporter.busy()) {
    if (show({"exporting", icon::hourglass, theme().accent, how_far("Exporting", editor_.exporter.progress()),
              "Cancel", false, px(340)},
             area, at_bottom) == Answer::button)
      editor_.exporter.cancel();
    height = area.GetHeight();
  }
  if (!session.recipes.refusal().empty() &&
      show({"refusal", icon::error, theme().error,
            session.recipes.refusal() + " The map shown is the last one that worked.", "Revert"},
           area, at_bottom) == Answer::button) {
    session.recipes.drop_refused();
  }
  if (session.recipes.flow_is_broken() && show({"flow fault", icon::error, theme().error,
                                                "The map is out of date until the flow's fault is mended.",
                                                editor_.tab == Tab::flow ? "" : "Show"},
                                               area, at_bottom) == Answer::button)
    editor_.tab = Tab::flow;
  if (session.layout().frozen && show({"frozen", icon::snowflake, theme().accent, "Frozen", "Unfreeze"}, area,
                                      at_bottom) == Answer::button) {
    session.set_frozen(false);
  }
  for (const auto& [name, trouble] : {std::pair("library trouble", &editor_.library.trouble),
                                      {"preset trouble", &editor_.presets.trouble}}) {
    if (!trouble->empty() &&
        show({name, icon::warning, theme().warning, *trouble, "", true}, area, at_bottom) != Answer::none)
      trouble->clear();
  }
  if (const std::string name = editor_.library.first_differing();
      !name.empty() && editor_.tab == Tab::map && !editor_.shows_template() &&
      editor_.view.side_page != SidePage::library && editor_.view.versions_seen != session.documents()) {
    const Answer answer = show(
        {"versions", icon::warning, theme().warning,
         "This level's template " + in_quotes(name) + " differs from the one in your library.", "Show", true},
        area, at_bottom);
    if (answer != Answer::none) editor_.view.versions_seen = session.documents();
    if (answer == Answer::button) editor_.view.side_page = SidePage::library;
  }
  if (editor_.settings.tiles && editor_.view.side_page != SidePage::tiles && editor_.tab == Tab::map &&
      !session.art() &&
      show({"tileset trouble", icon::warning, theme().warning, session.arts.trouble(), "Tiles"}, area,
           at_bottom) == Answer::button)
    editor_.view.side_page = SidePage::tiles;
  const Notice notice = session.notices.current;
  if (notice.level == Notice::Level::info || editor_.active_view().drag) return height - area.GetHeight();
  const bool error = notice.level == Notice::Level::error;
  const Answer answer =
      show({"notice", error ? icon::error : icon::warning, error ? theme().error : theme().warning,
            notice.text, notice.offers_undo ? "Undo" : "", true},
           area, at_bottom);
  if (answer != Answer::none) session.notices.current = {};
  if (answer == Answer::button) session.go_to(session.document().position() - 1);
  return height - area.GetHeight();
}

}  // namespace warren::ui
