#include <chrono>

#include "core/base/lists.hpp"
#include "core/edit/furnishing.hpp"
#include "core/floors/stock_places.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"
#include "core/stock/spending.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

bool has_stock(Driver& app, const std::string& name) {
  return has_item(app.layout().markers, name, [](const Marker& marker) { return marker.details.name; });
}

const StockTable& open_table(Driver& app) {
  return app.editor().stock.table();
}

/// As a spreadsheet would, a while later.
void save_sheet(Driver& app, const std::string& text, int minutes_later) {
  write_file(app.folder / "foes.csv", text);
  std::filesystem::last_write_time(app.folder / "foes.csv", std::filesystem::file_time_type::clock::now() +
                                                                std::chrono::minutes(minutes_later));
  app.wait(1);
}

}  // namespace

TEST_CASE("The Stock tab stocks a bare level, and its table is edited cell by cell") {
  const Layout bare = generate(recipe("digger"));
  Driver app(bare);
  app.click("tab Stock");
  app.click("stock rooms");
  REQUIRE(has_stock(app, "Deserter"));
  CHECK(stock_shortfalls(app.layout()).empty());
  CHECK(app.layout().doors == bare.doors);

  app.fill("stock 1 name", "Bandit");
  CHECK((has_stock(app, "Bandit") && !has_stock(app, "Deserter")));
  app.fill("stock 1 count", "lots");
  CHECK(app.notice().find("2d4+1") != std::string::npos);
  CHECK(app.undo_entries() == 2);
  app.click("stock 1 remove");
  CHECK_FALSE(has_stock(app, "Bandit"));

  const Layout before = app.layout();
  app.click("Stock all rooms again");
  CHECK(app.layout().markers != before.markers);
  CHECK(app.layout().rooms == before.rooms);
}

TEST_CASE("Pasted cells become a table with a budget to suit, and faulty ones change nothing") {
  Driver app(generate(recipe("digger furnished")));
  app.click("tab Stock");
  app.editor().platform.clipboard.set("Name\tCost\tHP\nGoblin\t50\t7\nOgre\t450\t59\n");
  app.key('V', with_ctrl);
  CHECK(has_stock(app, "Goblin"));
  CHECK(budget_of(app.session().project(), 0) > 1000);
  CHECK(stock_shortfalls(app.layout()).empty());

  app.editor().platform.clipboard.set("name\tcost\tac\nOgre\t400\t11\nImp\t25\t13\n");
  app.click("stock 1 name");
  app.key('V', with_ctrl);
  CHECK(names_of(open_table(app).rows) == std::vector<std::string>{"Goblin", "Ogre", "Imp"});
  CHECK(open_table(app).columns == std::vector<std::string>{"hp", "ac"});

  app.editor().platform.clipboard.set("name\tcost\nOgre\tdear\n");
  app.click("stock.paste");
  CHECK(app.notice().starts_with("Row 2, cost"));
  CHECK(app.undo_entries() == 2);

  app.editor().platform.clipboard.set("30\r\n31\r\n");
  app.click("stock 2 cost");
  app.key('V', with_ctrl);
  CHECK((open_table(app).rows[1].cost == 30'000 && open_table(app).rows[2].cost == 31'000));
}

TEST_CASE("A table follows its file, unless it was edited in the window") {
  Driver app(generate(recipe("digger furnished")));
  save_sheet(app, "name\nRat\n", 0);
  app.workspace().drop({app.folder / "foes.csv"});
  app.wait(1);
  REQUIRE(has_stock(app, "Rat"));
  save_sheet(app, "name\nBat\n", 1);
  CHECK((has_stock(app, "Bat") && !has_stock(app, "Rat")));
  save_sheet(app, "name,cost\nCat,much\n", 2);
  CHECK((has_stock(app, "Bat") && app.notice().starts_with("foes.csv: Row 2")));

  app.fill("stock 1 note", "Mine");
  save_sheet(app, "name\nCat\n", 3);
  CHECK(open_table(app).rows[0].note == "Mine");
  app.click("Read again");
  CHECK(has_stock(app, "Cat"));
}

TEST_CASE("A map that was drawn by hand is stocked where it lies") {
  const Layout map{Plan(generate(recipe("digger")))};
  Driver app(map);
  save_sheet(app, "name\nRat\n", 0);
  app.workspace().drop({app.folder / "foes.csv"});
  app.settle();
  CHECK(has_stock(app, "Rat"));
  CHECK(app.layout().doors == map.doors);
  CHECK(stock_shortfalls(app.layout()).empty());
}

}  // namespace warren::test
