#include "core/flow/unfold.hpp"
#include "core/generate/draft/draft.hpp"
#include "core/generate/generators/flow/flow_layout.hpp"
#include "tests/support/catch.hpp"
#include "warren/check.hpp"

namespace warren::test {
namespace {

/// A way to a round boss room, one node longer with each seed. The start holds the key to the last door.
Flow way_by_seed(Draft& draft) {
  Flow flow{{{.id = "0", .role = "start", .gives = {"Bone key"}}}};
  for (std::uint64_t i = 1; i <= draft.seed(); ++i) {
    flow.edges.push_back({flow.nodes.back().id, std::to_string(i)});
    flow.nodes.push_back({std::to_string(i)});
  }
  flow.edges.push_back({flow.nodes.back().id, "lair", DoorKind::locked, {"Bone key"}});
  flow.nodes.push_back({.id = "lair", .role = "boss", .shape = RoomShape::round});
  draft.report([] { return Step{.text = "The way is drawn"}; });
  return flow;
}

}  // namespace

TEST_CASE("A generator can make a flow for each seed, and the flow layout builds it") {
  const Generator maker{.name = "maker", .params = flow_layout_params(), .prepare = [](Context& context) {
                          return flow_layout_passes(context, way_by_seed);
                        }};
  for (int seed = 1; seed <= 8; ++seed) {
    INFO(seed);
    Steps steps;
    const Layout layout = generate(maker, {.generator = maker.name, .seed = Seed(seed)}, {.steps = &steps});
    CHECK(layout.recipe->flow.nodes.empty());
    CHECK(find_problems(layout).empty());
    CHECK(measure(layout).rooms == seed + 2);
    CHECK(measure(layout).locks == 1);
    CHECK(room_of_node(layout, "lair", 0)->shape == RoomShape::round);
    CHECK(steps[1].text == "The way is drawn");
    CHECK(steps.layout_at(steps.size()) == layout);
  }
}

}  // namespace warren::test
