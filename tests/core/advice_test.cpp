#include <algorithm>

#include "core/base/text.hpp"
#include "core/explore/survey.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

/// The recipe with each piece of a refusal's advice followed, as a designer reads it.
std::vector<Recipe> as_advised(const Recipe& refused, const Error& error) {
  const std::string_view message = error.what();
  const std::size_t advice = message.find(". ");
  std::vector<Recipe> followed;
  for (const auto& [key, at] : error.params()) {
    if (at < advice) continue;
    const std::string_view before = message.substr(0, at);
    std::string_view value = message.substr(at + key.size());
    value = before.ends_with(" on ")    ? "on"
            : before.ends_with(" off ") ? "off"
                                        : value.substr(4, value.find_first_of(" ,.;", 4) - 4);
    if (!before.ends_with(" and ")) followed.push_back(refused);
    set_param(followed.back(), key, value);
  }
  return followed;
}

}  // namespace

TEST_CASE("A refusal blames the rule that stops attempts, not growth that only needs another try") {
  const Error error = refusal_of(recipe("floorplan rules.treasure.count=8"));
  CHECK(error.code() == "too_few_rooms_fit");
  CHECK(error.params().at(0).key == "rules.treasure");
  CHECK_THAT(error.what(), has_text("Lower rules.treasure.count to") && !has_text("ower rooms"));
}

TEST_CASE("A path rule with no boss says that there is no boss") {
  const Error error = refusal_of(recipe("digger rules=none rules.guard.path=on"));
  CHECK(error.code() == "no_boss_for_path");
  CHECK_THAT(error.what(),
             has_text("no boss") && has_text("rules.boss.count to 1") && !has_text("raise rooms"));
}

TEST_CASE("Templates with too few door spots are blamed, not the rule that fails for it") {
  Recipe nooks = recipe("digger");
  nooks.templates = {{"Nook", {{0, 0, 3, 3}}, {{0, -1}}}};
  CHECK_THAT(refusal_of(nooks).what(),
             has_text("\"Nook\" has too few door spots") && !has_text("rules.boss"));
}

TEST_CASE("Every piece of advice gives a layout when it is followed") {
  for (const char* words :
       {"floorplan rules.treasure.count=8", "floorplan rooms=70", "floorplan secret_rooms=40",
        "digger rules=none rules.guard.path=on", "digger rules.boss.chance=0 rules.guard.path=on",
        "digger width=20 height=12", "digger rules.boss.min_distance=15",
        "digger rules.shrine.count=12 rules.shrine.max_distance=1", "walk doors=all rooms=40 locks=35",
        "walk classic rooms=12 rules.boss.min_distance=11 attempts=2",
        "deck classic rules.boss.min_distance=12", "deck table rules.boss.min_distance=25"}) {
    for (int seed = 1; seed <= 3; ++seed) {
      const Recipe refused = recipe(words, seed);
      const Error error = refusal_of(refused);
      INFO(words << ", seed " << seed << ": " << error.what());
      const std::vector<Recipe> followed = as_advised(refused, error);
      CHECK(!followed.empty());
      for (const Recipe& changed : followed) CHECK_NOTHROW(generate(changed));
    }
  }
}

TEST_CASE("An error names the parameters that it concerns, where they stand in its message") {
  const Error error = refusal_of(recipe("walk rooms=5 rules.boss.min_distance=10"));
  CHECK(error.code() == "impossible_recipe");
  std::vector<std::string> keys;
  for (const auto& [key, at] : error.params())
    keys.push_back(std::string(error.what()).substr(at, key.size()));
  CHECK(joined(keys) == "rules.boss.min_distance, rooms");
}

TEST_CASE("A survey counts failures by cause, and gives the advice for the first seed of each") {
  const Recipe refused = recipe("floorplan rules.treasure.count=8");
  Survey survey;
  sample_seeds(refused, {1, 20}, 2, [&](const Sample& sample) {
    survey.add(sample);
    return true;
  });
  REQUIRE(survey.failures.size() == 1);
  CHECK(std::string(survey.failures.begin()->second.error.what()) == refusal_of(refused).what());
}

}  // namespace warren::test
