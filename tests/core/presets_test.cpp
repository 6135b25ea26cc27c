#include "core/generate/presets.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"

namespace warren::test {

TEST_CASE("One preset after another leaves nothing of the first") {
  for (const std::string& first : every_preset()) {
    for (const std::string& second : every_preset()) {
      INFO(first << ", then " << second);
      if (recipe(first).generator != "flow" && recipe(first).generator == recipe(second).generator)
        CHECK(with_preset(recipe(first), recipe(second)) == recipe(second));
    }
  }
  CHECK(with_preset(recipe("flow wings"), recipe("flow")) == recipe("flow"));
  CHECK(with_preset(recipe("flow wings"), recipe("flow furnished")).flow == recipe("flow wings").flow);
}

TEST_CASE("A preset keeps the designer's seed, passage width, contents and rules for new roles") {
  const std::string own = " passage_width=3 contents.rats.kind=rat rules.shrine.count=2";
  for (const std::string preset : {"digger default", "digger templates", "digger halls", "digger tabletop"})
    CHECK(with_preset(recipe("digger rooms=40" + own, 7), recipe(preset)) == recipe(preset + own, 7));
  CHECK(with_preset(recipe("digger" + own), recipe("cave")) ==
        recipe("cave passage_width=3 contents.rats.kind=rat"));
}

TEST_CASE("What a preset gave goes along to another generator, but not into that generator's presets") {
  CHECK(with_generator(recipe("digger halls"), recipe("cave")).params.at("passage_width") == Value(2));
  CHECK(with_preset(recipe("digger halls"), recipe("cave")) == recipe("cave"));
  CHECK(with_preset(recipe("cave"), recipe("digger halls")) == recipe("digger halls"));
}

}  // namespace warren::test
