#include "core/model/plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

Deck deck_in(Driver& app) {
  return deck_of(app.session().recipe()->params);
}

}  // namespace

TEST_CASE("The Deck tab offers a deck to a map that has none") {
  Driver app;
  app.key('3', with_ctrl);
  app.click("Deal this map from a deck");
  CHECK(app.layout() == generate(recipe("deck")));
  CHECK(app.shows("chart"));
}

TEST_CASE("The chart of a 60-card deck follows a slider in the same frame, and the table follows after") {
  Driver app(generate(recipe("deck classic cards=23,22,10,5")));
  app.key('3', with_ctrl);
  app.press(app.at("tee pile_1 slider", 0.5F));
  const int before = deck_in(app).size();
  const ImVec2 to = app.at("tee pile_1 slider", 0.8F);
  app.workspace().push(ui::MouseMoved{to.x, to.y});
  app.wait(0.02);
  REQUIRE(deck_in(app).size() > before);
  CHECK(app.workspace().deck_tab().ideal().value().pmf == ideal_odds(deck_in(app)).value().pmf);
  app.release();
  CHECK(app.undo_entries() == 1);
  app.await_view();
  CHECK(app.workspace().deck_tab().trials()->table.cards() == deck_in(app).size());
}

TEST_CASE("One click adds the dead ends that a deck lacks") {
  Driver app(generate(recipe("deck classic cards=9,40,5,1 start_doors=4")));
  app.click("tab Deck");
  app.click("add dead ends");
  CHECK(deck_in(app).chosen(0) == CardCounts{11, 40, 5, 1});
  CHECK_FALSE(app.shows("add dead ends"));
}

TEST_CASE("Cards and piles are added, changed and removed") {
  Driver app(generate(recipe("deck classic")));
  app.click("tab Deck");
  app.click("add pile");
  app.click("add card");
  app.type("Lair");
  app.key(ui::key::enter);
  app.fill("Lair pile_1 field", "0");
  app.fill("Lair pile_2 field", "2");
  app.click("card Lair");
  app.click("shape corner");
  app.click("Boss");
  app.click("Deal some blind");
  app.fill("cross pool field", "3");
  app.fill("blind pile_1 field", "2");
  CHECK(app.layout() == generate(recipe("deck classic cards.Lair.pile_2=2 cards.Lair.shape=corner "
                                        "cards.Lair.role=boss cards.cross.pool=3 piles.1.blind=2")));
  app.fill("cross pile_1 field", "-1");
  CHECK_THAT(app.notice(), has_text("from 0 to 500"));
  app.click("Merge last pile");
  CHECK(deck_in(app).piles() == 1);
  app.click("card Lair");
  app.click("Remove this kind");
  CHECK(deck_in(app).size() == 28);
}

TEST_CASE("Blind piles that are too costly are simulated, and the tab says so") {
  Driver app(
      generate(recipe("deck classic cards=0,0,0,0 cards.dead_end.pool=120 cards.tee.pool=50 "
                      "cards.cross.pool=30 cards.corner.pool=100 "
                      "piles.1.blind=100 piles.2.blind=100 piles.3.blind=100")));
  app.click("tab Deck");
  app.await_view();
  CHECK(app.shows("simulated odds"));
  CHECK(app.workspace().deck_tab().ideal().value().cards() == 300);
}

TEST_CASE("A deck by ratio is loaded with a click, and a held one gone back to") {
  Driver app(generate(recipe("deck")));
  const Deck first = deck_in(app);
  app.click("tab Deck");
  app.await_view();
  app.click("Hold to compare");
  app.click("deck By ratio");
  app.fill("ratio size field", "26");
  app.click("ratio row 2");
  CHECK(deck_in(app) == plain_deck({{11, 9, 4, 2}}, 3));
  app.click("Go back to it");
  CHECK(deck_in(app) == first);
}

TEST_CASE("A deck is designed for the table in the background, and loaded with a click") {
  Driver app(generate(recipe("deck")));
  app.click("tab Deck");
  app.click("deck Design for me");
  app.fill("target field", "90");
  app.await_view();
  CHECK_FALSE(app.shows("design 1"));
  app.fill("target field", "18");
  app.await_view();
  app.click("design 1");
  app.await_view();
  CHECK(deck_in(app).size() == 40);
  CHECK(std::abs(app.workspace().deck_tab().trials()->table.mean() - 18) < 1);
}

}  // namespace warren::test
