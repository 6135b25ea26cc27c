#include <set>

#include "core/base/random.hpp"
#include "core/formats/export.hpp"
#include "core/generate/catalog.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/soundness.hpp"
#include "tests/ui/driver.hpp"

namespace warren::test {

TEST_CASE("Random mouse and key input leaves a sound map that undoes to the first one") {
  namespace key = ui::key;
  // R and T roll unrepeatable seeds, and a file dialog would write wherever it was steered.
  const std::vector<ui::Key> keys{
      'V', 'V', 'V',      'A',      'B',      'E',         'S',        'D',       'C',       'M',    'N',
      'P', 'J', 'X',      'Z',      'F',      'H',         'K',        '1',       '2',       '3',    '4',
      ']', ',', key::end, key::end, key::del, key::escape, key::enter, key::left, key::down, key::f2};
  for (const Generator* generator : generators()) {
    const Layout first =
        generate(recipe(generator->name + (generator->name == "flow" ? "" : " locks=1") + " attempts=20"));
    Driver app(first);
    Random random(8, generator->name, 0);
    bool down = false;
    int changes = 0;
    for (int i = 0; i < 600; ++i) {
      INFO(generator->name << ", event " << i);
      const ImRect map = app.editor().view.camera.view();
      const ImRect target = random.below(5) == 0 ? ImRect({map.Max.x, 150}, app.size) : map;
      const ImVec2 share(static_cast<float>(random.within({15, 85})) / 100,
                         static_cast<float>(random.within({15, 85})) / 100);
      const auto before = app.session().document().shared();
      const int roll = random.below(20);
      if (roll < 8) {
        app.move(ImLerp(target.Min, target.Max, share));
      } else if (roll < 14) {
        down = !down;
        app.send(ui::MouseButton{ui::Button::left, down, {.shift = roll == 8}});
      } else if (roll < 19) {
        app.key(random.pick(keys));
      } else {
        app.key(random.pick(std::string("ZYDCV")), with_ctrl);
      }
      changes += app.layout() != *before ? 1 : 0;
      REQUIRE(geometry_fault(app.layout()) == "");
    }
    CHECK(changes > 10);
    app.session().go_to(0);
    CHECK(app.layout() == first);
  }
}

TEST_CASE("Random input in every tab, with work in the background, leaves a sound map") {
  namespace key = ui::key;
  const std::vector<ui::Key> keys{'W',     'A',       'S',      'D',         'E',      'P',    'V',
                                  'M',     '5',       ']',      '[',         ',',      '.',    ' ',
                                  key::f5, key::home, key::end, key::escape, key::del, key::up};
  for (const Generator* generator : generators()) {
    Driver app(0);
    app.session().replace(generate(recipe(generator->name + " furnished")), "Open");
    Random random(9, generator->name, 0);
    std::set<ui::Tab> tabs;
    bool down = false;
    for (int i = 0; i < 500; ++i) {
      INFO(generator->name << ", event " << i);
      const int roll = random.below(20);
      if (roll < 7) {
        // Below the menus, which lead to files.
        app.move({static_cast<float>(random.below(1280)), static_cast<float>(random.within({40, 719}))});
      } else if (roll < 13) {
        down = !down;
        app.send(ui::MouseButton{ui::Button::left, down, {}});
      } else if (roll < 17) {
        app.key(random.pick(keys));
      } else {
        app.key(random.pick(std::string("123412344ZYE")), with_ctrl);
      }
      if (app.editor().prompts.file) app.editor().prompts = {};
      tabs.insert(app.editor().tab);
    }
    app.session().changes.cancel();
    CHECK(geometry_fault(app.layout()) == "");
    CHECK(tabs.size() == 4);
  }
}

TEST_CASE("Random input on a flow, floors and tiles leaves a project that saves and undoes") {
  namespace key = ui::key;
  const std::vector<ui::Key> keys{key::enter, key::del, key::escape, key::f2, key::page_up, key::page_down,
                                  'P',        'F',      'I',         ']',     '2'};
  const Project first = project_of("flow", 3);
  for (const ui::Tab tab : {ui::Tab::flow, ui::Tab::map}) {
    Driver app(0);
    app.session().replace(first, "Open");
    app.key('Q');
    Random random(10, "tabs", static_cast<int>(tab));
    bool down = false;
    for (int i = 0; i < 1200; ++i) {
      app.editor().tab = tab;
      const int roll = random.below(20);
      if (roll < 8) {
        app.move({static_cast<float>(random.below(1280)), static_cast<float>(random.within({40, 719}))});
      } else if (roll < 16) {
        down = !down;
        app.send(ui::MouseButton{ui::Button::left, down, {.shift = roll == 8}});
      } else if (roll < 19) {
        app.key(random.pick(keys));
      } else {
        app.key(random.pick(std::string("ZYDCVA")), with_ctrl);
      }
      if (app.editor().prompts.file) app.editor().prompts = {};
    }
    app.session().changes.cancel();
    app.await();
    CHECK(app.session().document().entries() > 3);
    const std::string saved = format_project(app.session().project());
    CHECK(format_project(parse_project(saved)) == saved);
    app.session().go_to(0);
    CHECK(app.session().project() == first);
  }
}

TEST_CASE("Odd and broken layouts can be shown, walked and exported, and stay as they are") {
  Driver app;
  for (const auto& entry : std::filesystem::directory_iterator(WARREN_SOURCE "/tests/fuzz/layout")) {
    INFO(entry.path());
    if (path_text(entry.path().filename()).starts_with("refused-")) continue;
    app.editor().files.load(entry.path());
    const Project project = app.session().project();
    const Layout& opened = project[0];
    app.key('1', with_ctrl);
    for (const ui::Key key :
         std::vector<ui::Key>{'1', '2', '3', '4', ui::key::f5, 'P', 'V', ui::key::end, 'W', 'V', 'M'})
      app.key(key);
    for (const FormatInfo& format : formats()) {
      const ExportOptions options{.format = format.format,
                                  .player = opened.doors.size() % 2 == 0,
                                  .renumber = true,
                                  .tile_size = format.format == Format::tscn ? 0 : 2};
      INFO(format.name);
      if (format.format == Format::cards && (!opened.recipe || opened.recipe->generator != "deck")) {
        CHECK_THROWS_MATCHES(render_export(project, options, app.folder / "out"), Error,
                             has_code("refused", {"deck"}));
      } else {
        CHECK_FALSE(render_export(project, options, app.folder / "out").files.at(0).bytes.empty());
      }
    }
    CHECK(app.session().project() == project);
  }
}

}  // namespace warren::test
