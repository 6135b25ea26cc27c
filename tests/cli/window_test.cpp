#include <csignal>

#include "core/base/text.hpp"
#include "core/model/plan.hpp"
#include "core/system/system.hpp"
#include "tests/cli/process.hpp"
#include "tests/support/catch.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

/// An X server of its own, with a home folder.
class Desktop {
 public:
  Desktop()
      : server_({"Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x720x24"},
                home.path()) {
    REQUIRE(eventually([&] { return server_.out().ends_with('\n') || !server_.running(); }));
    REQUIRE(server_.running());
    environment = {"DISPLAY=:" + std::string(trimmed(server_.out()))};
  }

  [[nodiscard]] std::string run(const Words& command) const {
    return std::string(trimmed(Process(command, home.path(), environment).wait().out));
  }

  Scratch home;
  Words environment;

 private:
  Process server_;
};

/// The real program on that desktop.
class App {
 public:
  App(const Desktop& desktop, Words arguments)
      : desktop_(desktop), process_(command(std::move(arguments)), desktop.home.path(), desktop.environment) {
    REQUIRE(eventually([&] {
      window_ = desktop_.run(
          {"xdotool", "search", "--all", "--pid", std::to_string(process_.id()), "--name", " - Warren"});
      return !window_.empty() || !process_.running();
    }));
    REQUIRE(process_.running());
    focus();
  }

  void focus() const { send({"windowraise", window_, "windowfocus", "--sync", window_}); }
  void send(Words words) const {
    words.insert(words.begin(), "xdotool");
    std::ignore = desktop_.run(words);
  }
  void keys(Words names) const {
    names.insert(names.begin(), "key");
    send(names);
  }
  void enter(const std::string& text) const {
    send({"type", text});
    keys({"Return"});
  }
  void point(int x, int y) const {
    send({"mousemove", "--window", window_, std::to_string(x), std::to_string(y)});
  }

  [[nodiscard]] bool gets_title(const std::string& title) const {
    return eventually(
        [&] { return desktop_.run({"xdotool", "getwindowname", window_}) == title + " - Warren"; });
  }
  Process& process() { return process_; }

 private:
  static Words command(Words arguments) {
    arguments.insert(arguments.begin(), WARREN_PROGRAM);
    return arguments;
  }

  const Desktop& desktop_;
  Process process_;
  std::string window_;
};

}  // namespace

TEST_CASE("The real window rerolls, edits, saves and reopens") {
  const Desktop desktop;
  const Path file = desktop.home / "first.json";
  {
    App app(desktop, {});
    app.keys({"r"});
    REQUIRE(app.gets_title("Untitled (unsaved)"));
    // A fitted map leaves the canvas's corners bare, and zooming out makes sure of it.
    app.keys({"minus", "minus", "minus", "minus", "a"});
    app.point(295, 125);
    app.send({"mousedown", "1"});
    app.point(325, 145);
    app.send({"mouseup", "1"});
    app.keys({"F2"});
    app.enter("Larder");
    app.keys({"ctrl+s"});
    app.enter("first");
    REQUIRE(app.gets_title("first.json"));
    app.keys({"ctrl+q"});
    CHECK(app.process().wait().status == 0);
  }
  const Layout saved = load_layout(file);
  CHECK(saved.rooms.back().details.name == "Larder");
  CHECK(saved.rooms.back().pinned);
  const std::string seed = saved.recipe.value().seed.text();
  CHECK(seed != "4");
  std::vector<Room> generated =
      parse_layout(warren(desktop.home, "generate digger --preset furnished --seed " + seed).out).rooms;
  generated.push_back(saved.rooms.back());
  CHECK(saved.rooms == generated);

  const App again(desktop, {"first.json"});
  again.keys({"ctrl+shift+s"});
  again.enter("second");
  REQUIRE(again.gets_title("second.json"));
  CHECK(read_file(desktop.home / "second.json") == read_file(file));
}

TEST_CASE("Unsaved work survives the real window being killed") {
  const Desktop desktop;
  save_layout(generate(recipe("walk")), desktop.home / "a.json");
  {
    App app(desktop, {"a.json"});
    app.keys({"bracketright"});
    REQUIRE(eventually([&] {
      return std::filesystem::exists(desktop.home / ".local/state/warren/recovery/unsaved-1.json");
    }));
    app.process().signal(SIGKILL);
    CHECK(app.process().wait().status == -SIGKILL);
  }
  const App app(desktop, {});
  app.keys({"Return"});
  REQUIRE(app.gets_title("a.json (unsaved)"));
  app.keys({"ctrl+shift+s"});
  app.enter("b");
  REQUIRE(app.gets_title("b.json"));
  CHECK(load_layout(desktop.home / "a.json") == generate(recipe("walk")));
  CHECK(load_layout(desktop.home / "b.json") == generate(recipe("walk", 2)));
}

TEST_CASE("Rooms are copied from one running editor to another") {
  const Desktop desktop;
  save_layout(drawn({"11+a+22"}), desktop.home / "from.json");
  save_layout({}, desktop.home / "to.json");
  const App source(desktop, {"from.json"});
  source.keys({"ctrl+a", "ctrl+x"});
  REQUIRE(source.gets_title("from.json (unsaved)"));
  const App target(desktop, {"to.json"});
  target.keys({"ctrl+v"});
  REQUIRE(target.gets_title("to.json (unsaved)"));
  target.keys({"ctrl+s"});
  REQUIRE(target.gets_title("to.json"));
  CHECK(load_layout(desktop.home / "to.json").doors.size() == 2);
}

TEST_CASE("Ctrl+Z undoes on French, German and Russian keyboards") {
  // X key codes: where each keyboard has its Z, or for Russian where a US one has.
  for (const auto& [keyboard, z] : {std::pair{"fr", "25"}, {"de", "29"}, {"ru", "52"}}) {
    INFO(keyboard);
    const Desktop desktop;
    std::ignore = desktop.run({"setxkbmap", keyboard});
    REQUIRE_THAT(desktop.run({"setxkbmap", "-query"}), has_text(std::string("     ") + keyboard));
    const App app(desktop, {});
    app.keys({"27"});
    REQUIRE(app.gets_title("Untitled (unsaved)"));
    app.keys({std::string("37+") + z});
    CHECK(app.gets_title("Untitled"));
  }
}

}  // namespace warren::test
