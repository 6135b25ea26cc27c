#include "core/generate/catalog.hpp"
#include "core/generate/random.hpp"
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
    const Layout first = generate(recipe(generator->name + " locks=1 attempts=20"));
    Driver app(first);
    Random random(8, generator->name, 0);
    bool down = false;
    int changes = 0;
    for (int i = 0; i < 600; ++i) {
      INFO(generator->name << ", event " << i);
      const ImRect map = app.editor().camera.view();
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

}  // namespace warren::test
