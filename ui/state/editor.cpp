#include "ui/state/editor.hpp"

#include <utility>

#include "core/generate/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "ui/kit/theme.hpp"

namespace warren::ui {

Editor::Editor(const Folders& folders, double patience)
    : settings(load_settings(folders.settings / "settings.json")),
      presets(folders.settings / "presets"),
      session(generate(make_recipe(generators()[0]->name)), patience),
      files(session, prompts, settings, folders.state / "recovery", folders.documents, patience),
      library(session, folders.settings / "library.json"),
      exporter(session, files, prompts, patience),
      playtest(patience) {}

void Editor::open_showcase() {
  Recipe recipe = make_recipe("digger", "furnished");
  recipe.seed = Seed(4);
  files.begin_new(generate(recipe));
}

void Editor::interrupt() {
  if (active_view().drag || active_view().stamping) active().changes.cancel();
  active_view().drag.reset();
  active().changes.finish();
  let_go_of_widget();
}

void Editor::pass_on_notices() {
  if (!shows_template() || session.notices.current.text.empty()) return;
  const Notice notice = std::exchange(session.notices.current, {});
  templates.session.notices.say(notice.text, notice.level);
}

void Editor::begin_playtest(Id room) {
  session.changes.settle();
  playtest.begin(session.project(), room != 0 ? session.floor() : 0, room);
  playtest.document = session.documents();
  if (session.notices.current.level != Notice::Level::error) session.notices.current = {};
  if (tab != Tab::play) tab_before_playtest = tab;
  tab = Tab::play;
}

}  // namespace warren::ui
