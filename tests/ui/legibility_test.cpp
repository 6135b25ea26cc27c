// Walks the panels, and fails on text that is cut off, shortened or drawn over other text.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <set>

#include "core/generate/catalog.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"
#include "ui/actions/actions.hpp"
#include "ui/kit/regions.hpp"
#include "ui/state/files/manual.hpp"

namespace warren::test {
namespace {

/// The part of a text that can be seen, without the space that a font leaves around its letters.
ImRect ink_of(const ui::DrawnText& text) {
  ImRect ink = text.box;
  ink.Expand({-ui::px(1), -ui::px(2)});
  return ink;
}

std::set<std::string> faults_of(const std::vector<ui::DrawnText>& texts) {
  std::set<std::string> faults;
  std::vector<std::pair<const ui::DrawnText*, ImRect>> seen;
  for (const ui::DrawnText& each : texts) {
    ImRect ink = ink_of(each);
    if (each.shortened) faults.insert("shortened: " + each.text);
    if (ink.Min.x < each.visible.Min.x || ink.Max.x > each.visible.Max.x ||
        (!each.scrolls && !each.visible.Contains(ink)))
      faults.insert("cut off: " + each.text);
    if (!ink.Overlaps(each.visible)) continue;
    ink.ClipWithFull(each.visible);
    for (const auto& [other, its_ink] : seen) {
      if (other->layer == each.layer && other->text != each.text && its_ink.Overlaps(ink))
        faults.insert(fmt::format("{} over {}", each.text, other->text));
    }
    seen.emplace_back(&each, ink);
  }
  return faults;
}

/// The editor on a small screen, on a large one at twice the scale, or in the smallest window that holds
/// 125%.
class Walk : public Driver {
 public:
  explicit Walk(int percent) {
    editor().settings.scale_percent = percent;
    editor().settings.more_settings = true;
    size = percent == 100   ? ImVec2(1366, 768)
           : percent == 200 ? ImVec2(2560, 1440)
                            : ui::to_vec(ui::needed_window) * 1.25F;
    settle();
  }

  void open(const Project& project) {
    save_project(project, folder / "walk.json");
    editor().files.load(folder / "walk.json");
    await();
  }
  void read(std::string_view place) {
    move({0, 0});
    const std::string faults = fmt::to_string(fmt::join(faults_of(texts()), "\n"));
    INFO(fmt::format("{} at {}%", place, editor().settings.scale_percent));
    CHECK(faults == "");
  }
  void act_and_read(std::string_view id) {
    INFO(id);
    REQUIRE(workspace().map_panel().actions.enabled(id));
    ui::run_action(editor(), ui::action(id));
    await_view();
    read(id);
  }
  /// Opens each widget whose name begins so, as the rows of the rules do.
  void read_each(std::string_view prefix) {
    ui::WidgetMap found = widgets();
    std::erase_if(found, [&](const auto& each) { return !each.first.starts_with(prefix); });
    INFO(prefix);
    REQUIRE_FALSE(found.empty());
    for (const auto& [name, place] : found) {
      click(name);
      read(name);
    }
  }
};

constexpr std::array scales{100, 125, 200};

}  // namespace

TEST_CASE("The check of legibility finds each kind of fault") {
  const Driver app;
  const ImRect panel(0, 0, 100, 100);
  const std::vector<ui::DrawnText> texts{
      {"a", {0, 0, 50, 20}, panel},          {"b", {40, 10, 90, 30}, panel},
      {"c", {60, 40, 110, 60}, panel, true}, {"d…", {0, 40, 20, 60}, panel, false, true},
      {"e", {0, 90, 20, 110}, panel},        {"f", {30, 90, 50, 110}, panel, true}};
  CHECK(faults_of(texts) == std::set<std::string>{"b over a", "cut off: c", "shortened: d…", "cut off: e"});
}

TEST_CASE("Every generator's settings and own tab are legible") {
  for (const int percent : scales) {
    Walk app(percent);
    for (const Generator* generator : generators()) {
      INFO(generator->name);
      app.open(generate(recipe(generator->name)));
      app.act_and_read("view.map");
      if (generator == generators()[0]) app.read_each("rule ");
    }
    app.open(generate(recipe("deck")));
    app.act_and_read("view.deck");
    app.read_each("deck ");
    app.open(generate(recipe("flow")));
    app.act_and_read("view.flow");
    app.editor().flows.select_anew({{1}});
    app.read("a node");
    app.editor().flows.select_anew({{}, {1}});
    app.read("an edge");
  }
}

TEST_CASE("The tools, the inspector, the side pages and the timeline are legible") {
  for (const int percent : scales) {
    Walk app(percent);
    app.open(generate(recipe("digger furnished locks=1")));
    for (const ui::Action& each : ui::actions()) {
      if (each.id.starts_with("tool.")) app.act_and_read(each.id);
    }
    app.act_and_read("tool.select");
    for (const Room& room : app.layout().rooms) {
      app.session().selection = {{room.id}};
      app.read("a room");
    }
    for (const Door& door : app.layout().doors) {
      app.session().selection = {.doors = {door.id}};
      if (door.kind != DoorKind::door || door.id == app.layout().doors[0].id) app.read("a door");
    }
    app.session().selection = {.markers = {app.layout().markers.at(0).id}};
    app.read("a marker");
    app.click("More metrics section");
    app.act_and_read("view.stock");
    app.click("In every room section");
    app.choose("add contents", "Rock");
    app.read_each("contents ");
    app.act_and_read("view.map");
    for (const char* id : {"edit.select_all", "playback.back", "playback.last", "view.notes", "view.history",
                           "view.library", "view.tileset", "view.play", "view.map", "view.library"})
      app.act_and_read(id);
    app.click("template Arena");
    app.read("a template");
    app.click("edit template");
    REQUIRE(app.editor().shows_template());
    app.read("the template editor");
  }
}

TEST_CASE("Floors, Explore and the dialogs are legible") {
  for (const int percent : scales) {
    Walk app(percent);
    app.open(load_project(WARREN_SOURCE "/examples/barrow.json"));
    app.read("floors");
    app.read_each("scope ");
    for (const char* id : {"view.notes", "view.explore", "view.map"}) app.act_and_read(id);
    for (const char* id : {"view.shortcuts", "view.about", "file.export", "file.save_as"}) {
      app.act_and_read(id);
      app.key(ui::key::escape);
    }
    app.act_and_read("view.generators");
    app.read_each("page ");
    app.key(ui::key::escape);
    app.act_and_read("view.search");
    app.type("lock");
    app.read("the search's hits");
    app.key(ui::key::escape);
    app.act_and_read("view.manual");
    for (ui::Manual manual; const ui::ManualPage& page : manual.pages()) {
      app.click(page.title);
      app.read(page.file);
    }
  }
}

}  // namespace warren::test
