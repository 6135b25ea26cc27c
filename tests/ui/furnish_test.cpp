#include "core/base/lists.hpp"
#include "core/edit/furnishing.hpp"
#include "core/furnish/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

void add_purpose(Driver& app, const std::string& name) {
  app.click("new purpose");
  app.type(name);
  app.key(ui::key::enter);
}

}  // namespace

TEST_CASE("The Furnish tab gives a level a theme, and moves no room") {
  const Layout bare = generate(recipe("digger"));
  Driver app(bare);
  app.click("tab Furnish");
  app.choose("theme", "Crypt");
  CHECK(app.layout() == generate(recipe("digger theme=crypt")));
  CHECK(app.layout().doors == bare.doors);

  REQUIRE(has_item(app.layout().rooms, "catacomb", &Room::purpose));
  app.click("drop catacomb");
  CHECK_FALSE(has_item(app.layout().rooms, "catacomb", &Room::purpose));
  const int weight = theme_of(app.layout())->parts[0].weight;
  app.drag(app.at("weight entrance hall", 0.3F), app.at("weight entrance hall", 0.9F));
  CHECK(theme_of(app.layout())->parts[0].weight > weight);
  CHECK(app.undo_entries() == 3);
}

TEST_CASE("A new purpose is edited row by row, and the level follows") {
  Driver app(generate(recipe("digger furnished")));
  app.click("tab Furnish");
  add_purpose(app, "Stable");
  app.fill("row 1 things", "Horse, mule");
  app.choose("row 1 where", "Along the long walls");
  app.fill("row 1 depth", "2");
  app.fill("row 1 needs", "40");
  CHECK(app.says("too few of row 1 fit"));
  app.fill("row 1 needs", "2");
  app.choose("add row", "anvil");
  app.choose("row 2 where", "In front of…");
  const Purpose stable = *find_purpose(furnishing_of(app.layout()), "stable");
  CHECK(stable.rules[0] ==
        FurnitureRule{.things = {"Horse", "mule"}, .anchor = Anchor::side_walls, .least = 2, .size = {0, 2}});
  CHECK(stable.rules[1].by == "mule");
  CHECK(has_item(theme_of(app.layout())->parts, "Stable", &ThemePart::purpose));

  app.fill("row 1 most", "1");
  CHECK_THAT(app.notice(), has_text("needs more"));
  app.fill("row 1 gap", "wide");
  CHECK_THAT(app.notice(), has_text("wide"));
  CHECK(*find_purpose(furnishing_of(app.layout()), "stable") == stable);
}

TEST_CASE("A purpose from the library furnishes a drawn room, and follows its size") {
  Driver app(generate(recipe("digger")));
  app.click("tab Furnish");
  add_purpose(app, "Aviary");
  app.choose("purpose menu", "Keep in my library");
  app.restart();
  app.session().replace(drawn({"1111111", "1111111", "1111111", "1111111", "1111111"}), "Open");
  app.settle();
  app.click_tile({0, 0});
  app.choose("furnish as", "Aviary");
  REQUIRE(app.layout().markers.size() == 1);
  CHECK(app.layout().markers[0].footprint() == Rect{2, 2, 3, 1});
  app.fill("w", "11");
  CHECK(app.layout().markers[0].footprint() == Rect{2, 2, 7, 1});
  CHECK(app.layout().furnishing.purposes.size() == 1);

  app.click("edit purpose");
  app.fill("row 1 things", "cage");
  CHECK(app.layout().markers[0].kind == "cage");
  app.choose("purpose menu", "Use my library's, which differs");
  CHECK(app.layout().markers[0].kind == "table");
}

}  // namespace warren::test
