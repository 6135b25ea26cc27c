#include <algorithm>
#include <map>
#include <set>

#include "core/analyze/graph.hpp"
#include "core/base/lists.hpp"
#include "core/edit/floors.hpp"
#include "core/edit/furnishing.hpp"
#include "core/edit/stock.hpp"
#include "core/floors/project.hpp"
#include "core/floors/ramps.hpp"
#include "core/floors/refresh.hpp"
#include "core/floors/settings.hpp"
#include "core/furnish/catalog.hpp"
#include "core/generate/refurnish.hpp"
#include "core/generate/restock.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/model/stock_markers.hpp"
#include "core/stock/cells.hpp"
#include "core/stock/spending.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/nudging.hpp"
#include "tests/support/soundness.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"
#include "warren/prepared.hpp"

namespace warren::test {
namespace {

/// Each row has its cells in the order of `StockColumn`.
StockTable stock_table(const std::vector<std::vector<std::string>>& rows) {
  StockTable table{"own"};
  for (const auto& cells : rows) {
    StockRow& row = table.rows.emplace_back();
    for (std::size_t i = 0; i < cells.size(); ++i) set_cell(row, static_cast<StockColumn>(i), cells[i]);
  }
  return table;
}

StockTable bestiary() {
  return stock_table({{"Rat", "enemy", "5", "0.5", "2d3", "1..2"},
                      {"Goblin", "enemy", "4", "1", "1..4"},
                      {"Orc", "enemy", "3", "3", "1..2", "2..last"},
                      {"Troll", "enemy", "1", "7", "1", "3+"},
                      {"Lich", "enemy", "1", "12", "1", "last", "boss", "yes"},
                      {"Hermit", "npc", "1", "", "", "", "", "yes", "yes"},
                      {"Dart", "trap", "1", "2"},
                      {"Coins", "chest", "3", "1"},
                      {"Crown", "treasure", "9", "", "", "", "", "", "yes"}});
}

Recipe stocked_from(StockTable table, const std::string& words, std::uint64_t seed = 1) {
  Recipe made = recipe(words, seed);
  made.furnishing.stock = {std::move(table)};
  return made;
}

Project five_stocked_floors(const std::string& words) {
  Project project = with_floors(Layout{.recipe = stocked_from(bestiary(), words)}, 5);
  set_ramp(project, "budget", "20..60");
  return project;
}

std::vector<Marker> stock_named(const Plan& plan, std::string_view name) {
  return filtered(plan.markers,
                  [&](const Marker& marker) { return is_stock(marker) && marker.details.name == name; });
}

/// By the table, and not by what the markers say of themselves.
Amount cost_by_table(const Plan& plan, const StockTable& table) {
  Amount cost = 0;
  for (const StockRow& row : table.rows) cost += cost_of(row) * std::ssize(stock_named(plan, row.name));
  return cost;
}

Plan without_stock(Plan plan) {
  std::erase_if(plan.markers, is_stock);
  return plan;
}

int tiles_apart(Point a, Point b) {
  return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y));
}

void check_rows_keep_to_their_floors(const Project& run) {
  std::map<std::string, std::ptrdiff_t> counts;
  for (int floor = 0; floor < run.size(); ++floor) {
    for (const char* name : {"Hermit", "Crown", "Lich"})
      counts[name] += std::ssize(stock_named(run[floor], name));
    CHECK((floor < 2 ? stock_named(run[floor], "Troll") : stock_named(run[floor], "Rat")).empty());
  }
  CHECK(counts["Hermit"] == 1);
  CHECK(counts["Crown"] <= 1);
  CHECK(counts["Lich"] == 1);
  REQUIRE(stock_named(run[4], "Lich").size() == 1);
  CHECK(room_at(run[4], stock_named(run[4], "Lich")[0].at)->role == role::boss);
}

}  // namespace

TEST_CASE("Budgets hold and rise over five floors, and rows keep to their floors and rooms") {
  const std::string words = GENERATE("digger", "digger furnished", "floorplan", "mission roguelite",
                                     "cave furnished", "walk rooms=9");
  const Project project = five_stocked_floors(words);
  const int seeds = seeds_to_try(words == "digger" ? 200 : 6);
  for (int seed = 1; seed <= seeds; ++seed) {
    INFO(words << ", seed " << seed);
    const Project run = generate_project(project, Seed(seed + 1));
    Amount above = 0;
    for (int floor = 0; floor < run.size(); ++floor) {
      const Amount budget = (20 + 10 * floor) * amount_of_one;
      const Amount spent = cost_by_table(run[floor], bestiary());
      CHECK(spent <= budget);
      CHECK(100 * spent >= 85 * budget);
      CHECK(spent > std::exchange(above, spent));
      CHECK(spending_of(run[floor]).all() == spent);
    }
    check_rows_keep_to_their_floors(run);
  }
}

TEST_CASE("Every preset with a budget meets it, and stays sound") {
  for (const std::string& words : every_preset()) {
    for (int seed = 1; seed <= seeds_to_try(4) && !stock_settings_of(recipe(words).params).empty(); ++seed) {
      INFO(words << ", seed " << seed);
      const Layout level = generate(recipe(words, seed));
      CHECK(stock_shortfalls(level).empty());
      CHECK(level_fault(level).empty());
      CHECK(restocked(level) == level);
    }
  }
}

TEST_CASE("Enemies stand in groups, clear of doors and of the start, and some rooms are quiet") {
  int enemies = 0;
  int strays = 0;
  for (int seed = 1; seed <= 30; ++seed) {
    const Layout level = generate(recipe(seed % 2 == 0 ? "digger furnished" : "mission", seed));
    const auto all = filtered(level.markers, [](const Marker& marker) { return marker.kind == "enemy"; });
    std::set<Id> fights;
    for (const Marker& enemy : all) {
      const Room& room = *room_at(level, enemy.at);
      fights.insert(room.id);
      CHECK(room.role != role::start);
      for (const Door& door : level.doors)
        CHECK((!touches(door, room.id) || tiles_apart(door.at, enemy.at) >= 2));
      const auto mates = filtered(
          all, [&](const Marker& other) { return other.id != enemy.id && contains(room.rects, other.at); });
      ++enemies;
      strays += !mates.empty() &&
                        std::ranges::none_of(
                            mates, [&](const Marker& mate) { return tiles_apart(mate.at, enemy.at) <= 2; })
                    ? 1
                    : 0;
    }
    CHECK(std::ssize(fights) <= count_rooms(level) * 3 / 4);
    CHECK(std::ssize(fights) >= count_rooms(level) / 3);
  }
  CHECK(20 * strays < enemies);
}

TEST_CASE("Danger rises toward the boss, and treasure follows it and the dead ends") {
  std::map<std::string, std::pair<int, int>> rewarded;  // with treasure, and in all
  Amount near = 0;
  Amount far = 0;
  for (int seed = 1; seed <= 30; ++seed) {
    const Layout level = generate(recipe("digger budget=50", seed));
    const RoomGraph graph(level);
    const std::vector<Spending> spent = spending_by_room(level);
    const std::vector<int> way = way_to_the_boss(level);
    REQUIRE(level.rooms[way.back()].role == role::boss);
    near += spent[way[1]].danger;
    far += spent[way.back()].danger;
    for (int node = 0; node < graph.size(); ++node) {
      if (!graph.is_room(node) || !level.rooms[node].role.empty()) continue;
      auto& [with, all] = rewarded[graph.dead_end(node)     ? "dead end"
                                   : spent[node].danger > 0 ? "fight"
                                                            : "quiet"];
      with += spent[node].treasures;
      ++all;
    }
  }
  CHECK(far > 3 * near);
  CHECK(rewarded["dead end"].first == rewarded["dead end"].second);
  CHECK(10 * rewarded["fight"].first > rewarded["fight"].second);
  CHECK(rewarded["quiet"].first == 0);
}

TEST_CASE("Weights decide how often rows of one cost come, and counts how many come together") {
  const StockTable table =
      stock_table({{"Common", "", "3", "1", "2"}, {"Rare", "", "1", "1", "2"}, {"Never", "", "0"}});
  std::map<std::string, std::ptrdiff_t> counts;
  for (int seed = 1; seed <= 60; ++seed) {
    const Layout level = generate(stocked_from(table, "floorplan rooms=14 budget=12", seed));
    for (const StockRow& row : table.rows) counts[row.name] += std::ssize(stock_named(level, row.name));
    for (const Spending& room : spending_by_room(level)) CHECK(room.danger % (2 * amount_of_one) == 0);
  }
  CHECK(counts["Never"] == 0);
  CHECK(counts["Common"] > 2 * counts["Rare"]);
  CHECK(counts["Common"] < 4 * counts["Rare"]);
}

TEST_CASE("Coarse costs and large budgets are met where they can be, and else Problems says why") {
  const StockTable coarse = stock_table({{"Seven", "", "9", "7", "1"}, {"Five", "", "1", "5", "1"}});
  for (int seed = 1; seed <= 10; ++seed) {
    CHECK(cost_by_table(generate(stocked_from(coarse, "digger budget=10", seed)), coarse) ==
          10 * amount_of_one);
    CHECK(problem_codes(generate(stocked_from(coarse, "floorplan budget=600", seed))).empty());
  }
  CHECK(problem_codes(generate(stocked_from(coarse, "walk budget=4"))) == "budget_not_met");
  CHECK(problem_codes(generate(stocked_from(coarse, "walk budget=1000000"))) == "budget_not_met");
  const StockTable lost = stock_table({{"Goblin"}, {"Owl", "", "", "", "", "", "libary", "yes"}});
  CHECK(problem_codes(generate(stocked_from(lost, "walk budget=9"))) == "role_not_given");
}

TEST_CASE("Stocking again moves no wall or furniture, and leaves other rooms and edited stock") {
  const Layout level = generate(recipe("digger furnished", 3));
  const Id boss = room_with_role(level, role::boss)->id;
  const Layout again = restocked(level, {boss}, 77);
  CHECK(again != level);
  CHECK(without_stock(again) == without_stock(level));
  CHECK(stock_shortfalls(again).empty());
  for (const Room& room : level.rooms)
    CHECK((room.id == boss || excerpt(again, {room.id}) == excerpt(level, {room.id})));

  const Marker& foe = *first_where(level.markers, is_stock);
  Details own = foe.details;
  own.note = "He has the ring.";
  Layout edited = set_details(level, {.markers = {foe.id}}, own).layout;
  edited = set_keeps_contents(edited, room_at(edited, foe.at)->id, false).layout;
  edited = restocked(edited, all_rooms(edited), 5);
  CHECK(find_item(edited.markers, foe.id)->details == own);
  CHECK(stock_shortfalls(edited).empty());
}

TEST_CASE("A change of the budget or the tables gives what a generation would, and sliders keep the budget") {
  Project project = generate(recipe("digger furnished", 2));
  const Plan bare = without_stock(project[0]);
  set_setting(project, "budget", "80");
  put_stock_table(project, bestiary());
  project = refreshed(project, {});
  CHECK(project[0] == generate(stocked_from(bestiary(), "digger furnished budget=80", 2)));
  CHECK(without_stock(project[0]) == bare);
  for (const char* rooms : {"21", "12", "34"}) {
    set_setting(project, "rooms", rooms);
    project = refreshed(project, {});
    CHECK(spending_of(project[0]).all() <= 80 * amount_of_one);
    CHECK((count_rooms(project[0]) == 12 || stock_shortfalls(project[0]).empty()));
    CHECK(level_fault(project[0]).empty());
  }
  change_floor(project, 0, [](Layout& only) {
    for (Room& room : only.rooms) room.pinned = room.id < 6;
  });
  set_setting(project, "budget", "30");
  CHECK(stock_shortfalls(generate_project(project, Seed(9))[0]).empty());
}

TEST_CASE("A guaranteed row is placed though no room suits it, and else Problems tells") {
  const auto floors_with = [](const std::vector<std::string>& row) {
    const Recipe made = stocked_from(stock_table({{"Rat"}, row}), "walk rooms=9 budget=20");
    return generate_project(with_floors(Layout{.recipe = made}, 3), Seed(2));
  };
  const auto all_codes = [](const Project& run) {
    return problem_codes(run[0]) + problem_codes(run[1]) + problem_codes(run[2]);
  };
  const Project run = floors_with({"Tome", "item", "", "", "", "", "library", "yes", "yes"});
  CHECK(stock_named(run[0], "Tome").size() + stock_named(run[1], "Tome").size() +
            stock_named(run[2], "Tome").size() ==
        1);
  CHECK(all_codes(floors_with({"Dragon", "", "", "50", "", "", "", "yes", "yes"})) == "stock_missing");
  CHECK(all_codes(floors_with({"Dragon", "", "", "5", "", "7", "", "yes"})) == "stock_missing");
  const Layout first = floors_with({"Lich", "Bosses", "", "2"})[0];
  REQUIRE(stock_named(first, "Lich").size() == 1);
  CHECK(room_at(first, stock_named(first, "Lich")[0].at)->role == role::boss);
}

TEST_CASE("A guaranteed row goes to another room when the one that it names is pinned") {
  const auto table = stock_table({{"Rat"}, {"Sunblade", "item", "", "", "", "", "boss", "yes", "yes"}});
  Layout level = generate(stocked_from(table, "digger halls budget=20"));
  const Marker blade = stock_named(level, "Sunblade").at(0);
  find_item(level.rooms, room_at(level, blade.at)->id)->pinned = true;
  std::erase(level.markers, blade);
  for (const Id room : some_rooms(level, GENERATE(0, 11), 1)) find_item(level.rooms, room)->pinned = true;
  for (std::uint64_t seed = 2; seed <= 6; ++seed)
    CHECK(stock_named(rerolled(level, seed), "Sunblade").size() == 1);
}

TEST_CASE("A new note in a table moves no stock, and a note that was typed into the file stays") {
  Layout level = generate(stocked_from(bestiary(), "digger budget=60"));
  level = restocked(level, all_rooms(level), 99);
  Furnishing own = level.recipe->furnishing;
  own.stock[0].rows[1].note = "Sneaky.";
  const Layout reworded = with_furnishing(level, own)[0];
  CHECK(transformed(reworded.markers, &Marker::at) == transformed(level.markers, &Marker::at));
  REQUIRE_FALSE(stock_named(reworded, "Goblin").empty());
  for (const Marker& goblin : stock_named(reworded, "Goblin")) CHECK(goblin.details.note == "Sneaky.");

  first_where(level.markers, is_stock)->details.note = "Has the ring.";
  CHECK(has_item(restocked(parse_layout(format_layout(level))).markers, "Has the ring.",
                 [](const Marker& each) { return each.details.note; }));
}

TEST_CASE("A unique thing that a frozen floor keeps is on no other") {
  Project run = generate_project(five_stocked_floors("walk rooms=9"), Seed(2));
  for (int floor = 0; floor < run.size(); ++floor) {
    if (!stock_named(run[floor], "Hermit").empty())
      change_floor(run, floor, [](Layout& home) { home.frozen = true; });
  }
  for (int seed = 3; seed < 12; ++seed) check_rows_keep_to_their_floors(generate_project(run, Seed(seed)));
}

TEST_CASE("Slots are filled first, with their kind, chance and wave") {
  Layout level = generate(stocked_from(bestiary(), "floorplan budget=30"));
  const Rect floor = room_with_role(level, role::start)->rects[0];
  const auto add_slot = [&](const char* kind, int x, Details details) {
    level.markers.push_back({next_id(level.markers), kind, {floor.x + x, floor.y}, std::move(details)});
  };
  add_slot("enemy slot", 0, {.properties = {{"wave", "2"}}});
  add_slot("treasure slot", 1, {});
  add_slot("enemy slot", 2, {.name = "dart"});
  add_slot("enemy slot", 3, {.properties = {{"chance", "0.5"}}});
  int lucky = 0;
  for (int seed = 1; seed <= 40; ++seed) {
    const Layout made = restocked(level, all_rooms(level), seed);
    const auto standing_at = [&](int x) {
      const auto there = filtered(made.markers, [&](const Marker& each) {
        return is_stock(each) && each.at == Point{floor.x + x, floor.y};
      });
      return there.size() == 1 ? there[0] : Marker{};
    };
    CHECK(standing_at(0).kind == "enemy");
    CHECK(has_item(standing_at(0).details.properties, Field{"wave", "2"}));
    CHECK(class_of(standing_at(1).kind) == StockClass::treasure);
    CHECK(standing_at(2).details.name == "Dart");
    lucky += standing_at(3).kind == "enemy" ? 1 : 0;
    CHECK(spending_of(made).all() <= 30 * amount_of_one);
  }
  CHECK((lucky > 8 && lucky < 32));
}

TEST_CASE("A purpose's slots get stock of their wave") {
  Recipe made = recipe("walk theme=arena budget=40");
  made.furnishing.purposes = {
      {"pit", {{.things = {"enemy slot"}, .anchor = Anchor::corners, .wave = 3}}, {"plain"}}};
  made.furnishing.themes = {{"arena", {{"pit"}}}};
  const Layout level = parse_layout(format_layout(generate(made)));
  const auto slots = filtered(level.markers, is_slot);
  REQUIRE(slots.size() >= 4);
  for (const Marker& slot : slots) {
    CHECK(std::ranges::any_of(level.markers, [&](const Marker& each) {
      return is_stock(each) && each.at == slot.at && has_item(each.details.properties, Field{"wave", "3"});
    }));
  }
  CHECK(rescatter(level, all_rooms(level), 1) == level);
}

TEST_CASE("Tables are saved once in a project, and a game sets the ramp and gets the properties") {
  StockTable table = bestiary();
  table.columns = {"hp", "code"};
  for (StockRow& row : table.rows) row.properties = {"7.5", "007"};
  Project project = five_stocked_floors("walk rooms=9");
  put_stock_table(project, table);
  project = generate_project(project, Seed(4));
  const std::string text = format_project(project);
  CHECK(text.find("2d3") == text.rfind("2d3"));
  CHECK(parse_project(text) == project);
  CHECK(holds_level_for(parse_project(format_layout(project[3])), project[3].recipe->seed));

  const Layout last = Prepared(parse_project(text)).with_ramp("budget", "15", "35").generate(Seed(8), 4);
  CHECK((spending_of(last).all() <= 35 * amount_of_one && spending_of(last).all() >= 30 * amount_of_one));
  CHECK(stock_named(last, "Lich")[0].details.properties ==
        Fields{{"hp", "7.5"}, {"code", "\"007\""}, {"cost", "12"}});
}

TEST_CASE("A cell takes what people type, and refuses the rest") {
  const auto typed = [](StockColumn column, const char* text) {
    StockRow row;
    set_cell(row, column, text);
    return cell_text(row, column);
  };
  using enum StockColumn;
  for (const auto& [column, text, shown] : {std::tuple(count, "2D4 + 1", "2d4+1"),
                                            {count, "d6", "1..6"},
                                            {count, "1-3", "1..3"},
                                            {count, "2.0", "2"},
                                            {cost, "1/8", "0.125"},
                                            {cost, "0,5", "0.5"},
                                            {weight, "25%", "25"},
                                            {floors, "3+", "3..last"},
                                            {floors, "1; 4 to 6", "1, 4..6"},
                                            {floors, "ALL", ""},
                                            {rooms, "Boss|Library", "boss, library"},
                                            {unique, "TRUE", "yes"}}) {
    CHECK(typed(column, text) == shown);
  }
  for (const auto& [column, text] : {std::pair(count, "3..1"),
                                     {count, "2d"},
                                     {count, "1.5"},
                                     {count, "900"},
                                     {count, "3-Jan"},
                                     {cost, "-1"},
                                     {cost, "lots"},
                                     {cost, "1/0"},
                                     {floors, "0"},
                                     {floors, "3..2"},
                                     {name, " "},
                                     {unique, "maybe"}}) {
    INFO(text);
    CHECK_THROWS_AS(typed(column, text), Error);
  }
}

TEST_CASE("A row of the contents table that is named for a kind scatters that kind") {
  const Layout level = generate(recipe("walk contents.enemies.far=3"));
  CHECK(has_item(level.markers, "enemy", &Marker::kind));
  CHECK_FALSE(has_item(level.markers, "chest", &Marker::kind));
}

TEST_CASE("A row whose kind is a type of creature is an enemy, and keeps its type") {
  for (const char* type : {"undead", "monster", "lycanthrope", "beasts", "medium humanoid (goblin), evil",
                           "swarm of tiny beasts"}) {
    INFO(type);
    const Layout level = generate(stocked_from(stock_table({{"Foe", type}}), "digger budget=20"));
    const std::vector<Marker> foes = stock_named(level, "Foe");
    REQUIRE(foes.size() >= 17);
    CHECK(foes[0].kind == "enemy");
    CHECK(foes[0].details.properties == Fields{{"type", property_json(type)}, {"cost", "1"}});
  }
  for (const char* kind : {"npc", "giant mushroom", "statue", ""}) CHECK(class_of(kind) == StockClass::other);
}

TEST_CASE("Enemies that are drawn in templates count against the budget, and toward their rooms' share") {
  Template den{"Den", {{0, 0, 7, 7}}, {{3, -1}, {7, 3}, {3, 7}, {-1, 3}}};
  den.most = 2;
  den.markers = {{1, "Troll", {2, 2}},
                 {2, "enemy", {4, 2}, {"orc"}},
                 {3, "enemy", {2, 4}, {.properties = {{"cost", "2"}}}},
                 {4, "enemy", {4, 4}}};
  const Amount drawn = 7000 + 3000 + 2000 + 500;
  int dens = 0;
  int stocked_on_top = 0;
  for (int seed = 1; seed <= 20; ++seed) {
    INFO(seed);
    Recipe made = stocked_from(bestiary(), "flow budget=70", seed);
    made.templates = {den};
    const Layout level = generate(made);
    const Amount all =
        spending_of(Plan(level)).all() + drawn * std::ranges::count(level.rooms, "Den", &Room::made_from);
    CHECK(spending_of(level).all() == all);
    CHECK(stock_shortfalls(level).empty());
    const std::vector<Spending> spent = spending_by_room(level);
    for (std::size_t node = 0; node < spent.size(); ++node) {
      if (level.rooms[node].made_from.empty() || level.rooms[node].role == role::boss) continue;
      ++dens;
      CHECK(spent[node].danger >= drawn);
      stocked_on_top += spent[node].danger > drawn ? 1 : 0;
    }
  }
  CHECK(3 * stocked_on_top < dens);
}

TEST_CASE("Removed rooms take their stock with them, and the rooms that stay keep theirs") {
  // Guaranteed rows may come from a removed room.
  const auto names_in = [](const Layout& level, Id room) {
    std::multiset<std::string> names;
    for (const Marker& thing : filtered(excerpt(level, {room}).markers, is_stock))
      names.insert(thing.details.name);
    names.erase("Hermit");
    names.erase("Lich");
    return names;
  };
  const auto heaviest = [](const Layout& level) {
    return std::ranges::max(transformed(spending_by_room(level), &Spending::all));
  };
  for (int seed = 1; seed <= 20; ++seed) {
    const Layout before = generate(stocked_from(bestiary(), "digger furnished budget=80", seed));
    for (const char* fewer : {"rooms=15", "rooms=10", "rooms=5"}) {
      INFO(fewer << ", seed " << seed);
      const Layout after = after_setting(before, fewer);
      for (const Room& room : after.rooms) {
        const Room* had = find_item(before.rooms, room.id);
        if (had != nullptr && had->role == room.role)
          CHECK(names_in(after, room.id) == names_in(before, room.id));
      }
      CHECK(2 * heaviest(after) <= 3 * heaviest(before));
      CHECK(stock_named(after, "Hermit").size() == 1);
      CHECK(after.recipe->params.at("budget") == before.recipe->params.at("budget"));
    }
    const Layout few = after_setting(before, "rooms=8");
    CHECK(has_item(stock_shortfalls(few), "budget_not_met", &Problem::code));
    CHECK(2 * heaviest(after_setting(few, "rooms=9")) <= 3 * heaviest(before));
  }
}

TEST_CASE("A new lock or loop leaves the stock of nearly all rooms") {
  int things = 0;
  int kept = 0;
  for (int seed = 1; seed <= 20; ++seed) {
    const Layout before = generate(recipe("digger furnished locks=0 loops=2", seed));
    const Layout after = after_setting(before, "locks=1 loops=3");
    for (const Marker& thing : filtered(before.markers, is_stock)) {
      ++things;
      kept += has_item(after.markers, thing) ? 1 : 0;
    }
  }
  CHECK(10 * kept > 9 * things);
}

TEST_CASE("A room that is resized or furnished again keeps its stock") {
  const std::string words = GENERATE("digger furnished", "digger budget=50");
  int resized = 0;
  for (int seed = 1; seed <= 12; ++seed) {
    INFO(words << ", seed " << seed);
    const Layout before = generate(recipe(words, seed));
    const Room& boss = *room_with_role(before, role::boss);
    const auto names_in_room = [&](const Layout& level) {
      std::multiset<std::string> names;
      for (const Marker& thing : filtered(excerpt(level, {boss.id}).markers, is_stock))
        names.insert(thing.details.name);
      return names;
    };
    CHECK(names_in_room(furnish_as(before, {boss.id}, "library").layout) == names_in_room(before));
    const Rect box = bounds(boss.rects);
    for (const int more : {-1, 1}) {
      Layout after;
      try {
        after = resize_room(before, boss.id, {box.x, box.y, box.w + more, box.h}).layout;
      } catch (const Error&) {
        continue;
      }
      after = with_furniture_following(before, std::move(after));
      ++resized;
      CHECK(names_in_room(after) == names_in_room(before));
      CHECK(level_fault(after).empty());
    }
  }
  CHECK(resized >= 10);
}

TEST_CASE("What removed rooms take of the budget is no problem, but a real shortfall is") {
  const auto is_warned = [](const Layout& level) {
    return has_item(stock_problems(level), "budget_not_met", &Problem::code);
  };
  for (int seed = 1; seed <= 20; ++seed) {
    INFO(seed);
    const Layout level = generate(recipe("digger furnished", seed));
    const Layout fewer = after_setting(level, "rooms=12");
    CHECK_FALSE(is_warned(fewer));
    CHECK_FALSE(is_warned(after_setting(fewer, "rooms=6")));
    CHECK_FALSE(is_warned(after_setting(fewer, "rooms=13")));
    CHECK(is_warned(after_setting(fewer, "budget=100000")));

    const Layout deleted = remove_items(level, {.rooms = {room_with_role(level, role::boss)->id}}).layout;
    CHECK_FALSE(is_warned(deleted));
    for (Layout emptied : {level, deleted}) {
      std::erase_if(emptied.markers, is_stock);
      CHECK(is_warned(emptied));
    }
  }
}

TEST_CASE("A boss's room gets one boss, and none if a boss is drawn there") {
  const StockTable table = stock_table({{"Rat", "", "", "0.25", "2d4"},
                                        {"Morwen", "boss", "", "3", "1"},
                                        {"Abbot", "enemy", "", "3", "1", "", "boss"}});
  const auto bosses = [](const Layout& level) {
    return stock_named(level, "Morwen").size() + stock_named(level, "Abbot").size();
  };
  for (int seed = 1; seed <= 10; ++seed) {
    INFO(seed);
    Layout level = generate(stocked_from(table, "digger budget=60", seed));
    CHECK(bosses(level) == 1);
    const Point tile = corner(room_with_role(level, role::boss)->rects[0]);
    level.markers.push_back({next_id(level.markers), "enemy", tile, {"The Warden"}});
    CHECK(bosses(restocked(level)) == 0);
  }
}

TEST_CASE("No floor repeats a boss while another is unused") {
  const StockTable table = stock_table({{"Rat"}, {"Morwen", "boss"}, {"Abbot", "boss"}, {"Queen", "boss"}});
  const Project project = with_floors(Layout{.recipe = stocked_from(table, "walk rooms=9 budget=20")}, 3);
  for (int seed = 2; seed <= 10; ++seed) {
    const Project run = generate_project(project, Seed(seed));
    for (const char* name : {"Morwen", "Abbot", "Queen"}) {
      INFO(name << ", seed " << seed);
      CHECK(stock_named(run[0], name).size() + stock_named(run[1], name).size() +
                stock_named(run[2], name).size() ==
            1);
    }
  }
}

}  // namespace warren::test
