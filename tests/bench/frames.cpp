#include <fmt/format.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <ctime>

#include "app/window/window.hpp"
#include "core/base/fail.hpp"
#include "core/generate/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/fixtures.hpp"
#include "ui/actions/actions.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/workspace.hpp"
#include "warren/file.hpp"

namespace warren::bench {
namespace {

/// The real window, worked by injected input.
class Stand {
 public:
  Stand(ui::Workspace& workspace, const std::function<void()>& draw)
      : workspace_(workspace), editor_(workspace.editor()), session_(editor_.session), draw_(draw) {
    ui::record_widgets(&widgets_);
  }
  Stand(const Stand&) = delete;
  Stand& operator=(const Stand&) = delete;
  ~Stand() { ui::record_widgets(nullptr); }

  void sliders() {
    for (const Generator* generator : warren::generators()) {
      open(generator->name);
      constexpr int moves = 100;
      int same_frame = 0;
      for (int move = 0; move < moves; ++move) {
        const int before = session_.changes.generation();
        session_.recipes.preview_param({"Slider", 1}, generator->name == "flow" ? "corridors" : "locks",
                                       std::to_string(1 - move % 2));
        same_frame += session_.changes.generation() - before;
        draw_();
      }
      session_.changes.cancel();
      report(fmt::format("`{}`: % of slider moves shown in their frame", generator->name),
             fmt::format("{} moves", moves), 100.0 * same_frame / moves, Aim::at_least, 100);
    }
  }

  void maps(bool in_tiles) {
    editor_.settings.tiles = in_tiles;
    open("digger");
    usual_ = frame_time([](int) {});
    open(filled_map);
    compare("fitted", [](int) {});
    for (const float zoom : {2.0F, 5.0F, 6.0F, 10.0F, 24.0F}) {
      look_closely(zoom);
      compare(fmt::format("panning at {} pixels a tile", zoom),
              [&](int frame) { editor_.view.camera.pan({sway(frame) * 4, 0}); });
    }
    look_closely(10);
    drag_a_room();
    editor_.view.camera.fit();
    scrub();
    editor_.settings.tiles = false;
  }

  void floors() {
    const auto costs = [&](int floors) {
      session_.replace(
          floors == 1 ? Project(generate(test::recipe("digger"))) : test::project_of("digger", floors),
          "Open");
      rest();
      const auto edit = [&](int frame) {
        const Id room = session_.layout().rooms[1].id;
        session_.changes.edit(
            "Role", [&](Layout l) { return set_role(std::move(l), {room}, frame % 2 == 0 ? "shrine" : ""); });
      };
      const double frame = frame_time([](int) {});
      const double with_edit = frame_time(edit);
      constexpr int edits = 2000;
      const double began = now();
      for (int i = 0; i < edits; ++i) edit(i);
      return std::array{frame, with_edit, (now() - began) / edits};
    };
    // They take turns, so that both meet the same machine.
    std::array<std::array<std::vector<double>, 3>, 2> rounds;
    for (int round = 0; round < 6; ++round) {
      const auto times = costs(round % 2 == 0 ? 1 : 100);
      for (std::size_t i = 0; i < times.size(); ++i) rounds[round % 2][i].push_back(times[i]);
    }
    for (std::size_t i = 0; i < rounds[0].size(); ++i) {
      const double one = median(rounds[0][i]);
      const double hundred = median(rounds[1][i]);
      report(
          fmt::format("100 floors: {}", std::array{"a frame", "an edit and its frame", "the edit alone"}[i]),
          fmt::format("{}, against {} for one floor", duration_text(hundred), duration_text(one)),
          hundred / one, Aim::at_most, 2);
    }
  }

  void stalls(const Path& file) {
    open("digger");
    usual_ = frame_time([](int) {});
    open(filled_map);
    save_project(session_.project(), file);
    editor_.files.load(file);
    const auto any_room = [&](int round) { return session_.layout().rooms[100 + round].id; };
    longest("setting a role", [&](int round) {
      session_.changes.edit("Role",
                            [&](Layout l) { return set_role(std::move(l), {any_room(round)}, "shrine"); });
    });
    longest("deleting a room", [&](int round) {
      session_.selection = {{any_room(round)}};
      ui::run_action(editor_, ui::action("edit.delete"));
    });
    longest("moving a room", [&](int round) {
      session_.changes.rearrange("Move", [room = any_room(round + 50), round](Layout l) {
        return move_items(std::move(l), {{room}}, {1000 + 40 * round, 0});
      });
    });
    rest();
    if (session_.document().position() < 10)
      fail("The edits were refused: {}", session_.notices.current.text);
    longest("undo", [&](int) { session_.go_to(session_.document().position() - 1); });
    longest("saving", [&](int) { editor_.files.save(); });
    longest("opening", [&](int) { editor_.files.open(file); });
  }

  void explore() {
    editor_.tab = ui::Tab::explore;
    for (const Generator* generator : warren::generators()) {
      open(generator->name);
      std::vector<double> counts;
      for (int move = 0; move < 41; ++move) {
        session_.recipes.preview_param({"Slider", 1}, generator->name == "flow" ? "corridors" : "locks",
                                       std::to_string(1 - move % 2));
        int frames = 0;
        do {
          draw_();
        } while (++frames < 1000 && !workspace_.explore_tab().filled());
        counts.push_back(frames);
      }
      session_.changes.cancel();
      report(
          fmt::format("`{}`: frames until Explore's screen is full", generator->name),
          fmt::format("the median of {} slider moves; at most {}", counts.size(), std::ranges::max(counts)),
          median(counts), Aim::at_most, 3);
    }
    editor_.tab = ui::Tab::map;
  }

  void first_person() {
    const auto walk_in = [&](std::string_view words) {
      open(words);
      editor_.begin_playtest(0);
      editor_.playtest.set_first_person(true);
      workspace_.push(ui::KeyChange{'W', true, {}});
      rest();
      const double seconds =
          frame_time([&](int frame) { editor_.playtest.look(frame % 80 < 40 ? 0.06 : 0, 0); });
      if (editor_.playtest.move() == 0 || !editor_.playtest.first_person())
        fail("Nobody walked in first person.");
      editor_.tab = ui::Tab::map;
      return seconds;
    };
    const double usual = walk_in("digger");
    const double filled = walk_in(filled_map);
    report("1000×1000 frame, walking in first person",
           fmt::format("{}, against {} in the default map", duration_text(filled), duration_text(usual)),
           filled / usual, Aim::at_most, 3);
  }

 private:
  static float sway(int frame) { return std::sin(static_cast<float>(frame) / 5); }

  void rest() {
    for (int quiet = 0; quiet < 10; quiet = editor_.busy() || editor_.view.camera.gliding() ? 0 : quiet + 1)
      draw_();
  }

  void open(std::string_view words) {
    session_.replace(generate(test::recipe(words)), "Open");
    editor_.view.camera.fit();
    rest();
  }

  void look_closely(float zoom) {
    editor_.view.camera.zoom_about(editor_.view.camera.view().GetCenter(), zoom / editor_.view.camera.zoom());
    rest();
  }

  /// The mean and not the median, so that the frames in which work lands count too.
  double frame_time(const std::function<void(int)>& before_frame) {
    constexpr int frames = 240;
    const double began = now();
    for (int frame = 0; frame < frames; ++frame) {
      before_frame(frame);
      draw_();
    }
    return (now() - began) / frames;
  }

  void compare(std::string_view doing, const std::function<void(int)>& before_frame) {
    const double seconds = frame_time(before_frame);
    report(fmt::format("1000×1000 frame{}, {}", editor_.settings.tiles ? " in tiles" : "", doing),
           fmt::format("{}, against {} for the default map", duration_text(seconds), duration_text(usual_)),
           seconds / usual_, Aim::at_most, 3);
  }

  /// The longest frame from the start of some work until all is quiet: the median of five rounds.
  void longest(std::string_view doing, const std::function<void(int)>& work) {
    std::vector<double> rounds;
    for (int round = 0; round < 5; ++round) {
      rest();
      double worst = 0;
      double began = now();
      work(round);
      for (int quiet = 0; quiet < 3; quiet = editor_.busy() ? 0 : quiet + 1) {
        draw_();
        const double ended = now();
        worst = std::max(worst, ended - std::exchange(began, ended));
      }
      rounds.push_back(worst);
    }
    report(fmt::format("1000×1000, the longest frame of {}", doing),
           fmt::format("{}, against {} for a frame of the default map", duration_text(median(rounds)),
                       duration_text(usual_)),
           median(rounds) / usual_, Aim::at_most, 3);
  }

  void hold(ImVec2 at, bool down) {
    workspace_.push(ui::MouseMoved{at.x, at.y});
    workspace_.push(ui::MouseButton{ui::Button::left, down, {}});
    rest();
  }

  void drag_a_room() {
    const Rect floor = largest_rect(room_with_role(session_.layout(), role::start)->rects);
    editor_.view.camera.show(floor, 10, false);
    rest();
    const ImVec2 at = editor_.view.camera.to_screen(tile_rect(middle(floor))).GetCenter();
    hold(at, true);
    compare("dragging a room", [&](int frame) {
      workspace_.push(ui::MouseMoved{at.x + sway(frame) * 40, at.y + sway(frame + 8) * 20});
    });
    if (!session_.changes.held()) fail("The drag moved no room.");
    hold(at, false);
  }

  void scrub() {
    const ImRect track = widgets_.at("scrubber");
    hold(track.GetCenter(), true);
    compare("scrubbing", [&](int frame) {
      workspace_.push(
          ui::MouseMoved{track.GetCenter().x + sway(frame) * track.GetWidth() * 0.49F, track.GetCenter().y});
    });
    if (session_.playback.frame() == nullptr) fail("Scrubbing showed no step.");
    hold(track.GetCenter(), false);
    session_.playback.go_to_end();
  }

  ui::Workspace& workspace_;
  ui::Editor& editor_;
  ui::Session& session_;
  const std::function<void()>& draw_;
  ui::WidgetMap widgets_;
  double usual_ = 0;
};

}  // namespace

namespace {

void in_window(const std::function<void(Stand&)>& work) {
  const test::Scratch folder;
  ui::Workspace workspace({folder / "settings", folder / "state"}, frame_patience);
  drive_window(workspace, [&](const std::function<void()>& draw) {
    Stand stand(workspace, draw);
    work(stand);
  });
}

}  // namespace

void frames() {
  in_window([](Stand& stand) {
    stand.sliders();
    stand.maps(false);
    stand.first_person();
  });
}

void stalls() {
  const test::Scratch folder;
  in_window([&](Stand& stand) {
    stand.stalls(folder / "map.json");
    stand.explore();
  });
}

void tiles() {
  in_window([](Stand& stand) { stand.maps(true); });
}

void floors() {
  in_window(&Stand::floors);
}

void idle() {
  constexpr int seconds = 5;
  const test::Scratch folder;
  for (const char* name : {"XDG_CONFIG_HOME", "XDG_STATE_HOME"}) setenv(name, folder.path().c_str(), 1);
  std::string program = WARREN_PROGRAM;
  const std::array<char*, 2> arguments{program.data(), nullptr};
  pid_t editor = 0;
  clockid_t clock = 0;
  if (posix_spawn(&editor, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0 ||
      clock_getcpuclockid(editor, &clock) != 0)
    fail("Cannot start {}.", program);
  const auto used_after = [&](int wait) {
    sleep(wait);
    timespec used{};
    clock_gettime(clock, &used);
    return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
  };
  const double starting = used_after(3);
  const double resting = used_after(seconds) - starting;
  if (waitpid(editor, nullptr, WNOHANG) != 0) fail("The editor ended by itself.");
  kill(editor, SIGKILL);
  waitpid(editor, nullptr, 0);
  report("an idle window: % of a core", fmt::format("{} in {} s", duration_text(resting), seconds),
         100 * resting / seconds, Aim::at_most, 1);
}

}  // namespace warren::bench
