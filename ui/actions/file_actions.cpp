#include "core/base/text.hpp"
#include "ui/actions/commands.hpp"
#include "ui/actions/groups.hpp"

namespace warren::ui {
namespace {

void quit(Editor& editor) {
  if (!editor.templates.changed()) return editor.files.quit();
  editor.tab = Tab::map;
  const auto save = [&editor] {
    if (editor.templates.save()) editor.files.quit();
  };
  editor.prompts.question = {
      "Save the template " + in_quotes(editor.templates.settings.name) + "?",
      "It has changes that are not in the library yet.",
      {{"Save", save}, {"Don't save", [&editor] { editor.files.quit(); }}, {"Cancel"}}};
}

void offer_export(Editor& editor) {
  editor.session.changes.settle();
  editor.prompts.sheet = Sheet::exporting;
}

}  // namespace

Actions file_actions() {
  Actions all{
      {"file.new", "New", {ctrl('N')}, new_generated},
      {"file.new_empty", "New empty map", {ctrl_shift('N')}, [](Editor& e) { e.files.begin_new(Layout{}); }},
      {"file.open", "Open…", {ctrl('O')}, [](Editor& e) { e.files.browse_and_open("Open"); }},
      {"file.examples", "Examples…", {}, [](Editor& e) { e.prompts.sheet = Sheet::examples; }},
      {"file.save", "Save", {ctrl('S')}, [](Editor& e) { e.files.save(); }},
      {"file.save_as", "Save as…", {ctrl_shift('S')}, [](Editor& e) { e.files.save_as(); }},
      {"file.import",
       "Import a One Page Dungeon…",
       {},
       [](Editor& e) { e.files.browse_and_open("Import the JSON of a One Page Dungeon"); }},
      {"file.export", "Export…", {ctrl('E')}, offer_export},
      {"file.export_again",
       "Export again",
       {ctrl_shift('E')},
       [](Editor& e) { e.exporter.last() != nullptr ? e.exporter.again() : offer_export(e); }},
      {"file.print_cards",
       "Print the deck's cards…",
       {},
       [](Editor& e) {
         e.settings.exports.format = Format::cards;
         offer_export(e);
       },
       [](const Editor& e) {
         return e.session.recipe() != nullptr && e.session.recipe()->generator == "deck";
       },
       {},
       "",
       "A PDF of the cards at true size, with cut marks."},
      {"file.recover",
       "Recover unsaved work…",
       {},
       [](Editor& e) {
         if (!e.files.offer_recovery())
           e.session.notices.say("There is no unsaved work to recover.", Notice::Level::warning);
       }},
      {"file.load_library",
       "Load a library…",
       {},
       [](Editor& e) {
         e.view.side_page = SidePage::library;
         e.files.browse({"Load a library", false, "", [&e](const Path& file) { e.library.load(file); }});
       },
       {},
       {},
       "",
       "Adds a file's templates to yours, and puts them to use."},
      {"file.save_library",
       "Save the library…",
       {},
       [](Editor& e) {
         e.files.browse(
             {"Save the library", true, "library.json", [&e](const Path& file) { e.library.save(file); }});
       },
       {},
       {},
       "",
       "Writes the templates in use, or else your own, to a file."},
      {"file.quit", "Quit", {ctrl('Q')}, quit},
  };
  for (Action& each : all) each.scope = Scope::anywhere;
  return all;
}

}  // namespace warren::ui
