#include <algorithm>

#include "core/base/random.hpp"
#include "core/flow/flow.hpp"
#include "core/flow/unfold.hpp"
#include "core/model/plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/soundness.hpp"
#include "tests/ui/driver.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

const Flow& flow_in(Driver& app) {
  return app.layout().recipe.value().flow;
}
ui::GraphPicture picture_in(Driver& app) {
  return app.workspace().flow_tab().graph().picture(flow_in(app));
}
ImVec2 node_in(Driver& app, int node) {
  return picture_in(app).box(node).GetCenter();
}

}  // namespace

TEST_CASE("A flow with a loop, a lock and a one-way door is drawn from nothing") {
  Driver app;
  app.key('5', with_ctrl);
  app.click("flow.new");
  app.key(ui::key::enter);
  for (const ImVec2 by : {ImVec2(150, 40), ImVec2(0, 110)}) {
    const int last = static_cast<int>(flow_in(app).nodes.size()) - 1;
    app.drag(picture_in(app).port(last), node_in(app, last) + by);
  }
  app.choose("add key", "Key");
  app.fill("key 0", "Bone key");
  app.drag(picture_in(app).port(3), node_in(app, 1));
  app.choose("edge's direction", "Only to 2");
  app.drag(picture_in(app).port(1), node_in(app, 1) + ImVec2(-120, 130));
  app.choose("role", "Boss");
  const std::vector<Room> rooms = app.layout().rooms;
  app.click(picture_in(app).middle(4));
  app.choose("edge's kind", "Locked door");

  CHECK(app.layout().rooms == rooms);
  CHECK(flow_in(app).edges[4].needs == Things{"Bone key"});
  CHECK(std::ranges::count_if(app.layout().doors, &Door::one_way) == 1);
  CHECK(measure(app.layout()).loops == 1);
  CHECK(problem_codes(app.layout()) == "");
}

TEST_CASE("A new node covers no other node and no edge's mark") {
  Driver app(generate(recipe("flow")));
  app.click("tab Flow");
  const int before = static_cast<int>(flow_in(app).nodes.size());
  for (int node = 0; node < before; ++node) {
    app.click(node_in(app, node));
    app.key(ui::key::enter);
  }
  const ImRect first = picture_in(app).box(0);
  app.drag(picture_in(app).port(before * 2 - 1), {first.Max.x + 6, first.GetCenter().y});
  app.drag(picture_in(app).port(0), picture_in(app).middle(4));
  const Flow& flow = flow_in(app);
  REQUIRE(std::ssize(flow.nodes) > 2 * before);
  const ui::GraphPicture picture = picture_in(app);
  for (int node = before; node < std::ssize(flow.nodes); ++node) {
    CAPTURE(node);
    ImRect box = picture.box(node);
    box.Expand(box.GetHeight() / 5);
    for (int other = 0; other < node; ++other) CHECK_FALSE(box.Overlaps(picture.box(other)));
    for (int edge = 0; edge < std::ssize(flow.edges); ++edge) CHECK_FALSE(box.Contains(picture.middle(edge)));
  }
}

TEST_CASE("Nodes are moved, inserted, boxed, copied and deleted, and a half-drawn flow is kept") {
  Driver app(generate(recipe("flow")));
  const Layout before = app.layout();
  app.click("tab Flow");
  app.drag(node_in(app, 3), node_in(app, 3) + ImVec2(0, 60));
  CHECK(app.layout().rooms == before.rooms);
  CHECK(app.undo_entries() == 1);
  CHECK(app.room(app.session().selection.rooms.at(0)).role == "shop");

  app.key('C', with_ctrl);
  app.move(node_in(app, 3) + ImVec2(0, 90));
  app.key('V', with_ctrl);
  CHECK(problem_codes(app.layout()) == "broken_flow");
  CHECK(app.shows("problem flow"));
  app.drag(node_in(app, 9), picture_in(app).middle(8));
  CHECK(app.undo_entries() == 3);
  CHECK(std::ranges::count(app.layout().rooms, "shop", &Room::role) == 2);
  CHECK(level_fault(app.layout()) == "");

  app.drag(node_in(app, 8) + ImVec2(-90, 10), node_in(app, 9));
  app.key(ui::key::del);
  CHECK(flow_in(app).nodes.size() == 8);
  for (int i = 0; i < 4; ++i) app.key('Z', with_ctrl);
  CHECK(app.layout() == before);

  app.click_tile(middle(room_with_role(before, "boss")->rects[0]));
  CHECK(app.editor().flows.selection.nodes == std::vector{node_index(flow_in(app), "boss")});
}

TEST_CASE("A preset or another generator asks before it replaces a drawn flow") {
  Driver app(generate(recipe("flow")));
  app.click("tab Flow");
  app.pick("preset wings");
  CHECK(flow_in(app) == recipe("flow wings").flow);
  app.click(node_in(app, 0));
  app.key(ui::key::enter);
  app.click("back to the recipe");
  const Flow drawn = flow_in(app);
  for (const auto& [other, page] : {std::pair("generator digger", "Digger"), {"preset rings", "Flow"}}) {
    app.pick(other, page);
    app.key(ui::key::escape);
    CHECK(flow_in(app) == drawn);
  }
  app.pick("preset rings");
  app.click("Replace my flow");
  CHECK(flow_in(app) == recipe("flow rings").flow);
}

TEST_CASE("A preset of the designer's own holds its flow") {
  Driver app(generate(recipe("flow wings")));
  app.editor().presets.save("mine", app.layout().recipe.value());
  app.pick("preset rings");
  app.pick("own preset mine", "Your presets");
  CHECK(flow_in(app) == recipe("flow wings").flow);
}

TEST_CASE("The Flow tab warns of a way round a lock, and undoing Tidy keeps the graph in view") {
  Driver app(generate(recipe("flow")));
  app.click("tab Flow");
  CHECK(!app.shows("problem flow"));
  app.drag(picture_in(app).port(node_index(flow_in(app), "shop")),
           node_in(app, node_index(flow_in(app), "boss")));
  CHECK(app.shows("problem flow"));

  app.key('F');
  const ImVec2 before = node_in(app, 0);
  app.click("flow.tidy");
  app.key('Z', with_ctrl);
  app.settle();
  CHECK(ImLengthSqr(node_in(app, 0) - before) < 1);
}

TEST_CASE("Names and doors that are changed on the map reach the flow, and only a name pins") {
  Driver app(generate(recipe("flow")));
  const FlowEdge to_shop = flow_in(app).edges[2];
  app.click_tile(middle(room_with_role(app.layout(), "shop")->rects[0]));
  app.fill("name", "Bazaar");
  app.click_tile(find_item(app.layout().doors, doors_of(app.layout(), to_shop).at(0))->at);
  app.choose("door kind", "Secret door");
  CHECK(app.session().scene().inventory().pins == 1);
  CHECK(flow_in(app).nodes[node_index(flow_in(app), "shop")].details.name == "Bazaar");
  const Shape floor = room_with_role(app.layout(), "shop")->rects;
  app.key('R');
  CHECK(room_with_role(app.layout(), "shop")->rects == floor);
  CHECK(room_with_role(app.layout(), "shop")->details.name == "Bazaar");
  CHECK(find_item(app.layout().doors, doors_of(app.layout(), to_shop).at(0))->kind == DoorKind::secret);
}

TEST_CASE("A pinned room goes with its node, and the window says so") {
  Driver app(generate(recipe("flow")));
  app.click("tab Flow");
  app.click(node_in(app, 3));
  app.key('P');
  REQUIRE(room_with_role(app.layout(), "shop")->pinned);
  app.key(ui::key::del);
  CHECK(room_with_role(app.layout(), "shop") == nullptr);
  CHECK(app.notice() == "1 pinned room went with its node.");
}

TEST_CASE("While a flow has a fault the map says that it is out of date, and keeps its seed") {
  Driver app(generate(recipe("flow")));
  app.click("tab Flow");
  app.click(picture_in(app).middle(2));
  app.key(ui::key::del);
  app.key('R');
  CHECK(app.session().recipes.flow_is_broken());
  CHECK(app.session().recipes.refusal().empty());
  app.click(node_in(app, 3));
  app.key(ui::key::del);
  CHECK(!app.session().recipes.flow_is_broken());
  CHECK(app.layout().recipe.value().seed == Seed(1));
}

TEST_CASE("A flow's playtest goes past the boss to the exit, and Escape comes back to the graph") {
  Driver app(generate(recipe("flow")));
  app.click("tab Flow");
  app.key(ui::key::f5);
  app.key('P');
  const Playthrough& run = *app.editor().playtest.playthrough();
  CHECK(run.finished());
  CHECK(room_at(app.layout(), run.position())->role == "exit");
  app.key(ui::key::escape);
  CHECK(app.editor().tab == ui::Tab::flow);
}

TEST_CASE("The flow of the open map is taken, and DOT is dropped on the window") {
  Layout level = generate(recipe("digger locks=2", 7));
  level = set_number(set_pinned(level, {level.rooms[0].id}, true).layout, level.rooms[0].id, 9).layout;
  Driver app(level);
  app.key('5', with_ctrl);
  app.click("flow.take");
  CHECK(app.layout().recipe.value().seed == Seed(7));
  CHECK(measure(app.layout()).corridors > 8);
  for (const Room& room : app.layout().rooms) {
    if (room.kind == RoomKind::room) CHECK(app.session().scene().numbers().label(room.id) == room.node);
  }
  app.key('R');
  CHECK(app.layout().recipe.value().generator == "flow");
  CHECK(std::pair(measure(app.layout()).rooms, measure(app.layout()).locks) == std::pair(16, 2));
  write_file(app.folder / "three.dot", "graph { a -- b -- c }");
  app.workspace().drop({app.folder / "three.dot"});
  app.settle();
  app.click("Replace my flow");
  CHECK(measure(app.layout()).rooms == 3);
}

TEST_CASE("A new, taken or imported flow asks before it replaces a drawn one") {
  Driver app(generate(recipe("flow")));
  app.click("tab Flow");
  app.click(node_in(app, 0));
  app.key(ui::key::enter);
  const Flow drawn = flow_in(app);
  write_file(app.folder / "two.dot", "graph { a -- b }");
  for (const char* entry : {"New empty flow", "Make a flow from this map", ""}) {
    *entry != '\0' ? app.choose("flow menu", entry) : app.workspace().drop({app.folder / "two.dot"});
    app.settle();
    CHECK(app.editor().prompts.question.has_value());
    app.key(ui::key::escape);
    CHECK(flow_in(app) == drawn);
  }
}

TEST_CASE("What an import has passed over is still shown when a slow map has landed") {
  Driver app(0.0);
  write_file(app.folder / "slip.dot", "graph { entrance=true; start -- b [locked=Gold] }");
  app.workspace().drop({app.folder / "slip.dot"});
  app.settle();
  app.session().changes.settle();
  app.settle();
  CHECK_THAT(app.notice(), has_text("\"locked\""));
  CHECK(std::ranges::count(app.layout().doors, Flight::up, &Door::flight) == 1);
}

TEST_CASE("Taking the flow of a map with no recipe keeps its entrance") {
  Layout level{Plan(generate(recipe("digger tabletop")))};
  for (Door& door : level.doors) door.flight = Flight::none;
  Driver app(level);
  app.key('5', with_ctrl);
  app.click("flow.take");
  CHECK(std::ranges::count(app.layout().doors, Flight::up, &Door::flight) == 1);
}

TEST_CASE("The door tool makes one-way doors and linked stairs") {
  Driver app(drawn({"111 222   333", "111+222   333", "111 222   333"}));
  app.key('D');
  app.drag_tiles({3, 1}, {5, 1});
  CHECK((app.layout().doors[0].one_way && app.layout().doors[0].rooms == std::array{1, 2}));
  app.choose("door kind", "Stairs");
  app.drag_tiles({5, 3}, {11, 3});
  CHECK(problem_codes(app.layout()) == "");
  CHECK(app.layout().doors[1].to.door == 3);
}

TEST_CASE("Random input in the Flow tab leaves a sound map that undoes to the first one") {
  namespace key = ui::key;
  const Layout first = generate(recipe("flow rings"));
  Driver app(first);
  app.click("tab Flow");
  Random random(3);
  const auto somewhere = [&] {
    const int count = app.editor().flows.flow() != nullptr ? static_cast<int>(flow_in(app).nodes.size()) : 0;
    if (const int node = random.below(2 * count + 1); node < count)
      return random.below(2) == 0 ? node_in(app, node) : picture_in(app).port(node);
    const auto x =
        static_cast<float>(random.below(2) == 0 ? random.within({120, 300}) : random.within({340, 800}));
    return ImVec2(x, static_cast<float>(random.within({x < 320 ? 210 : 100, 620})));
  };
  for (int i = 0; i < 400; ++i) {
    const ImVec2 from = somewhere();
    const int choice = random.below(8);
    if (choice < 4) choice < 2 ? app.drag(from, somewhere()) : app.click(from);
    if (choice == 4) app.key(random.pick(std::array{key::del, key::enter, key::escape}));
    if (choice > 4) app.key(random.pick(std::array<ui::Key, 5>{'C', 'V', 'D', 'Z', 'Y'}), with_ctrl);
    INFO("event " << i);
    REQUIRE(geometry_fault(app.layout()) == "");
    REQUIRE(parse_layout(format_layout(app.layout())) == app.layout());
  }
  CHECK(app.session().document().entries() > 10);
  app.session().go_to(0);
  CHECK(app.layout() == first);
}

TEST_CASE(
    "A flow that cannot be laid out is saved and undone as any other, and the map follows once it can") {
  Recipe asked = recipe("flow");
  asked.flow = {.nodes = {{"a", "start"}, {"b"}, {"c"}, {"d"}, {"e", "boss"}},
                .edges = {{"a", "b"}, {"b", "c"}, {"c", "d"}, {"d", "e"}}};
  Driver app(generate(asked));
  const std::vector<Room> rooms = app.layout().rooms;
  // No five rooms all touch one another.
  app.editor().flows.edit("Join all", [](Flow& flow) {
    flow.edges.clear();
    for (const FlowNode& from : flow.nodes) {
      for (const FlowNode& to : flow.nodes) {
        if (from.id < to.id) flow.edges.push_back({.from = from.id, .to = to.id, .passage = Passage::door});
      }
    }
  });
  app.editor().flows.edit("Name", [](Flow& flow) { flow.nodes[1].details.name = "Hall"; });
  app.settle();
  CHECK(app.layout().rooms == rooms);
  CHECK(app.says("no layout was found"));
  CHECK(problem_codes(app.layout()) == "broken_flow");
  CHECK(app.undo_entries() == 2);
  app.key('S', with_ctrl);
  CHECK(load_layout(app.folder / "map.json").recipe.value().flow.edges.size() == 10);

  app.session().changes.edit("Note", [](const Layout& now) {
    return set_details(now, {{room_of_node(now, "b", 0)->id}}, {.note = "Damp"});
  });
  CHECK(flow_in(app).nodes[1].details == Details{"Hall", "Damp"});
  app.editor().flows.edit("Part", [&](Flow& flow) { flow.edges = asked.flow.edges; });
  app.wait(0.1);
  CHECK(room_of_node(app.layout(), "b", 0)->details.name == "Hall");
  CHECK_FALSE(app.says("no layout was found"));
}

}  // namespace warren::test
