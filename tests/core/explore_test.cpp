#include <cmath>
#include <stdexcept>

#include "core/explore/survey.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/generate.hpp"

namespace warren::test {

TEST_CASE("Samples come in the order of their seeds, whatever the threads, and are those of the layouts") {
  for (const int threads : {1, 2, 7}) {
    std::vector<Sample> samples;
    sample_seeds(recipe("walk"), {5, 704}, threads, [&](const Sample& sample) {
      samples.push_back(sample);
      return true;
    });
    REQUIRE(samples.size() == 700);
    for (std::size_t i = 0; i < samples.size(); ++i) {
      REQUIRE(samples[i].seed == 5 + i);
      if (i % 50 == 0)
        REQUIRE(samples[i].figures.metrics == values_of(measure(generate(recipe("walk", 5 + i)))));
    }
  }
}

TEST_CASE("Sampling ends at the last seed there is, when told to, when cancelled, and on an exception") {
  constexpr std::uint64_t last = ~std::uint64_t{0};
  int taken = 0;
  Progress progress;
  auto& cancel = progress.cancel;
  sample_seeds(recipe("walk"), {last - 2, last}, 3, [&](const Sample&) { return ++taken > 0; });
  CHECK(taken == 3);
  sample_seeds(recipe("walk"), {0, last}, 3, [&](const Sample&) { return ++taken < 100; });
  CHECK(taken == 100);
  sample_seeds(recipe("walk"), {0, last}, 3, [&](const Sample&) { return cancel = true; }, &progress);
  CHECK(cancel);
  CHECK_THROWS_WITH(sample_seeds(recipe("walk"), {0, last}, 3,
                                 [](const Sample&) -> bool { throw std::runtime_error("full"); }),
                    "full");
}

TEST_CASE("A survey counts failed seeds by their reason, and leaves them out of the metrics") {
  Survey survey;
  sample_seeds(recipe("walk classic rules.boss.min_distance=5 attempts=1"), {1, 200}, 2,
               [&](const Sample& sample) {
                 survey.add(sample);
                 return true;
               });
  REQUIRE(survey.failures.size() == 1);
  CHECK(survey.failures.begin()->second.count == survey.failed);
  CHECK(survey.failed > 100);
  CHECK(survey.metrics[0].total == 200 - survey.failed);
}

TEST_CASE("A histogram gives its mean, spread and percentiles") {
  const Histogram histogram{{{1, 5}, {3, 4}, {13, 1}}, 10};
  CHECK(histogram.mean() == 3);
  CHECK(std::abs(histogram.deviation() * histogram.deviation() - 12) < 1e-9);
  CHECK(histogram.percentile(0.5) == 1);
  CHECK(histogram.percentile(0.9) == 3);
  CHECK(histogram.extremes() == Range{1, 13});
}

TEST_CASE("Conditions compare as they read, and are false of a metric that a layout lacks") {
  const Figures three{values_of({.rooms = 3})};
  for (const char* holds : {"rooms=3", "rooms == 3", "Rooms>=3", "rooms>2.5", "rooms<4", "rooms<=3.5",
                            "rooms!=4", "rooms=1..3", "rooms!=4..9"}) {
    INFO(holds);
    CHECK(parse_condition(holds).holds(three));
    CHECK(parse_condition(parse_condition(holds).text()) == parse_condition(holds));
  }
  for (const char* fails : {"rooms>3", "rooms<3", "rooms>=3.1", "rooms!=3", "rooms>1e99", "boss_distance!=1",
                            "boss_distance<9"}) {
    INFO(fails);
    CHECK_FALSE(parse_condition(fails).holds(three));
  }
  for (const char* bad : {"", "rooms", "rooms>", "rooms=>3", "rooms>1..2", "rooms=5..1", "rooms=many"}) {
    CHECK_THROWS_MATCHES(parse_condition(bad), Error, has_code("refused", {bad}));
  }
}

}  // namespace warren::test
