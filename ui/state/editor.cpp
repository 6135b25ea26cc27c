#include "ui/state/editor.hpp"

#include "core/generate/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "ui/kit/theme.hpp"

namespace warren::ui {

Editor::Editor(const Folders& folders, double patience)
    : settings(load_settings(folders.settings / "settings.json")),
      presets(folders.settings / "presets"),
      session(generate(make_recipe(generators()[0]->name)), patience),
      files(session, prompts, settings, folders.state / "recovery", patience),
      library(session, folders.settings / "library.json"),
      exporter(session, files, prompts, patience),
      playtest(patience) {}

void Editor::interrupt() {
  if (drag || stamping) session.changes.cancel();
  drag.reset();
  session.changes.finish();
  let_go_of_widget();
}

const Lattice* Editor::snap_lattice() const {
  const auto& lattice = session.layout().lattice;
  return settings.snap && lattice ? &*lattice : nullptr;
}

void Editor::begin_playtest(Id room) {
  session.changes.settle();
  playtest.begin(session.document().shared(), room);
  played_document = session.documents();
  if (session.notices.current.level != Notice::Level::error) session.notices.current = {};
  tab = Tab::play;
}

const Run* Editor::last_run() const {
  const Run* run = played_document == session.documents() ? playtest.run() : nullptr;
  return run != nullptr && run->level().layout().recipe == session.layout().recipe ? run : nullptr;
}

void Editor::look_at(Rect tiles) {
  if (tiles.empty()) return;
  camera.set_free();
  camera.show(inflated(tiles, 6), std::max(camera.zoom(), px(20)));
}

}  // namespace warren::ui
