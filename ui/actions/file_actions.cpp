#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "ui/actions/groups.hpp"
#include "warren/generate.hpp"

namespace warren::ui {
namespace {

void quit(Editor& editor) {
  if (editor.exporter.busy()) {
    editor.exporter.wait();
    // The export may have a question, or have failed.
    if (editor.prompts.question || editor.session.notices.current.level == Notice::Level::error) return;
  }
  if (!editor.templates.changed()) return editor.files.quit();
  editor.tab = Tab::map;
  const auto save = [&editor] {
    if (editor.templates.save()) editor.files.quit();
  };
  editor.prompts.question = {"Save the template " + in_quotes(editor.templates.settings.name) + "?",
                             "It has changes that are not in the library yet.",
                             {{"Save", save}, {"Don't save", [&editor] { editor.files.quit(); }}}};
}

void offer_export(Editor& editor) {
  editor.session.changes.settle();
  editor.prompts.sheet = Sheet::exporting;
}

void new_generated(Editor& editor) {
  Recipe recipe = make_recipe(generators()[0]->name);
  recipe.seed = fresh_seed();
  editor.active().notices.attempt([&] { editor.files.begin_new(generate(recipe)); });
}

void recover_work(Editor& e) {
  if (!e.files.offer_recovery()) e.session.notices.warn("There is no unsaved work to recover.");
}

void print_cards(Editor& e) {
  e.settings.exports.format = Format::cards;
  offer_export(e);
}

void browse_for_library(Editor& e) {
  e.view.side_page = SidePage::library;
  e.files.browse({"Load a library", false, "", [&e](const Path& file) { e.library.load(file); }});
}

void save_library_as(Editor& e) {
  e.files.browse(
      {"Save the library", true, "library.json", [&e](const Path& file) { e.library.save(file); }});
}

}  // namespace

void add_file_actions(ActionTable& table) {
  const auto has_deck = [](const Editor& e) {
    return e.session.recipe() != nullptr && e.session.recipe()->generator == "deck";
  };
  table.scope = Scope::anywhere;
  table.add("file.new", "New", {ctrl('N')}, new_generated);
  table.add("file.new_empty", "New empty map", {ctrl_shift('N')},
            [](Editor& e) { e.files.begin_new(Layout{}); });
  table.add("file.open", "Open…", {ctrl('O')}, [](Editor& e) { e.files.browse_and_open("Open"); });
  table.add(
      "file.open_last", "Open the last file", {}, [](Editor& e) { e.files.open(Path(e.settings.recent[0])); },
      [](const Editor& e) {
        return !e.settings.recent.empty() && e.session.document().position() == 0 && e.files.source().empty();
      });
  table.add("file.examples", "Examples…", {}, [](Editor& e) { e.prompts.sheet = Sheet::examples; });
  table.add("file.save", "Save", {ctrl('S')}, [](Editor& e) { e.files.save(); });
  table.add("file.save_as", "Save as…", {ctrl_shift('S')}, [](Editor& e) { e.files.save_as(); });
  table.add("file.import", "Import a One Page Dungeon…", {},
            [](Editor& e) { e.files.browse_and_open("Import the JSON of a One Page Dungeon"); });
  table.add("file.export", "Export…", {ctrl('E')}, offer_export);
  table.add("file.export_again", "Export again", {ctrl_shift('E')},
            [](Editor& e) { e.exporter.last() != nullptr ? e.exporter.again() : offer_export(e); });
  table.add("file.print_cards", "Print the deck's cards…", {}, print_cards, has_deck)
      .help("A PDF of the cards at true size, with cut marks.");
  table.add("file.recover", "Recover unsaved work…", {}, recover_work);
  table.add("file.load_library", "Load a library…", {}, browse_for_library)
      .help("Adds a file's templates, purposes and themes to yours, and puts the templates to use.");
  table.add("file.save_library", "Save the library…", {}, save_library_as)
      .help("Writes the templates in use, or else your own, to a file, with your purposes and themes.");
  table.add("file.quit", "Quit", {ctrl('Q')}, quit);
}

}  // namespace warren::ui
