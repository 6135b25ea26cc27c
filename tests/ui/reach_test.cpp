#include "core/floors/stairs.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"

namespace warren::test {

TEST_CASE("Problems counts the stairs from other floors, and follows a change there") {
  Driver app;
  save_project(vault_below(), app.folder / "vault.json");
  app.workspace().drop({app.folder / "vault.json"});
  app.settle();
  app.session().go_to_floor(1);
  app.settle();
  REQUIRE(app.layout().rooms.at(1).details.name == "Vault");
  CHECK_FALSE(app.shows("problem unreachable"));

  app.session().go_to_floor(0);
  app.session().changes.edit("Bar the door", [](Layout upper) {
    upper.doors[0].kind = DoorKind::barred;
    return Edit{std::move(upper)};
  });
  app.settle();
  app.session().go_to_floor(1);
  app.settle();
  CHECK(app.shows("problem unreachable"));
}

}  // namespace warren::test
