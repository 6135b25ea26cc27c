#include "core/base/lists.hpp"
#include "core/flow/flow.hpp"
#include "core/generate/pipeline.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "warren/generate.hpp"

namespace warren::test {

TEST_CASE("A slot takes a pattern that is drawn in the tab, and the library offers it to another level") {
  Driver app(generate(recipe("flow")));
  const int rooms = count_rooms(app.layout());
  const auto select_first_edge = [&] {
    app.editor().flows.select_anew({{}, {0}});
    app.wait(0.1);
  };
  app.click("tab Flow");
  select_first_edge();
  app.choose("add pattern", "Draw a new pattern…");
  app.fill("pattern's name", "Stair");
  app.editor().flows.select_anew({{1}});
  app.key(ui::key::enter);
  app.click("keep pattern");
  app.click("back to the flow");
  CHECK(app.layout().recipe.value().flow.edges[0].odds.slot == std::vector<SlotChoice>{{"Stair"}});
  CHECK(count_rooms(app.layout()) == rooms + 2);

  app.restart();
  app.session().recipes.set_flow("Another flow", wings_flow());
  app.wait(0.1);
  app.click("tab Flow");
  select_first_edge();
  app.choose("add pattern", "Stair");
  CHECK(app.layout().recipe.value().flow.patterns.at(0).nodes.size() == 4);
}

TEST_CASE("The Flow tab shows a mission's graph, and makes it a drawn flow") {
  Driver app(generate(recipe("mission roguelite")));
  app.click("tab Flow");
  CHECK(app.editor().flows.flow()->nodes.size() == 12);
  app.click("flow.take");
  CHECK(app.layout().recipe.value().generator == "flow");
  CHECK(count_rooms(app.layout()) == 12);
  CHECK(room_with_role(app.layout(), role::boss)->intensity == 100);
}

TEST_CASE("Explore's conditions become the brief, unless they are too rare") {
  Driver app(generate(recipe("walk")));
  const auto brief = [&] { return value_of<std::string>(app.layout().recipe.value().params, brief_key); };
  app.click("tab Explore");
  app.fill("brief", "rooms>=900");
  app.click("bind brief");
  CHECK(brief() == "");
  app.fill("brief", "distance.boss>=2");
  app.wait(0.5);
  app.click("bind brief");
  CHECK(brief() == "distance.boss>=2");
  app.click("remove brief");
  CHECK(brief() == "");
}

}  // namespace warren::test
