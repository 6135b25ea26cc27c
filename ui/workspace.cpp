#include "ui/workspace.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "ui/actions/actions.hpp"
#include "ui/actions/dropped_files.hpp"
#include "ui/canvas/map.hpp"
#include "ui/kit/input.hpp"
#include "ui/kit/menus.hpp"
#include "ui/kit/regions.hpp"
#include "ui/kit/stand_ins.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {
namespace {

/// Seconds of drawing after the last input, for tooltips to appear and layouts to settle.
constexpr double afterglow = 0.6;

/// The punctuation mark that an event types, if some action has that for its key.
Key shortcut_mark(const Event& event) {
  const auto* typed = std::get_if<Typed>(&event);
  if (typed == nullptr || typed->character >= 128 || std::ispunct(static_cast<int>(typed->character)) == 0)
    return key::none;
  const Shortcut mark{static_cast<Key>(typed->character)};
  const bool bound = std::ranges::any_of(
      actions(), [&](const Action& each) { return std::ranges::count(each.keys, mark) > 0; });
  return bound ? mark.key : key::none;
}

}  // namespace

Workspace::Workspace(const Folders& folders, double patience)
    : context_(ImGui::CreateContext()),
      settings_file_(folders.settings / "settings.json"),
      editor_(folders, patience),
      stored_(editor_.settings),
      map_panel_{{editor_.session, editor_.prompts, editor_.settings, editor_.platform,
                  ActionWidgets(editor_), Banners(editor_)},
                 editor_.view,
                 editor_.playtest},
      play_panel_{map_panel_, editor_.playtest} {
  ImGui::SetCurrentContext(context_);
  ImGui::GetIO().IniFilename = nullptr;
  set_up_input(editor_.platform.clipboard);
}

Workspace::~Workspace() {
  ImGui::DestroyContext(context_);
}

void Workspace::after_typing(std::function<void()> work) {
  since_input_ = 0;
  if (!typing()) return work();
  let_go_of_widget();
  after_frame_ = std::move(work);
}

void Workspace::drop(const std::vector<Path>& files) {
  if (editor_.prompts.any()) return;
  after_typing([this, files] {
    editor_.interrupt();
    take_dropped(editor_, files);
  });
}

void Workspace::close() {
  after_typing([this] { run_action(editor_, action("file.quit")); });
}

void Workspace::press(Shortcut pressed, bool repeat) {
  const Action* found = action_for(editor_, pressed, repeat);
  // A text field has its own use for every other key.
  if (found != nullptr && (!typing() || found->id.starts_with("file.") || found->id == "view.search"))
    after_typing([this, found] { run_action(editor_, *found); });
}

bool Workspace::prepare(ImVec2 size, float monitor_scale) {
  ImGui::SetCurrentContext(context_);
  ImGui::GetIO().DisplaySize = size;
  const Settings& settings = editor_.settings;
  const float wanted =
      settings.scale_percent > 0 ? static_cast<float>(settings.scale_percent) / 100 : monitor_scale;
  const float scale =
      std::clamp(wanted, 0.5F, static_cast<float>(std::min(400, largest_percent(size))) / 100);
  apply_theme(settings.light_theme, scale);
  return update_fonts(scale);
}

void Workspace::take_key(const KeyChange& change) {
  if (change.key == key::space && !change.down && std::exchange(editor_.active_view().space_held, false)) {
    if (!editor_.active_view().space_panned && !editor_.active_view().drag) press({key::space}, false);
  }
  if (!change.down || change.key == key::alt) return;
  if (editor_.prompts.any()) {
    dialog_keys_ = {change.key == key::enter && !change.repeat, change.key == key::escape,
                    change.key == key::down ? 1
                    : change.key == key::up ? -1
                                            : 0};
  } else if (any_popup_open()) {
    if (change.key == key::escape) close_popup();
  } else if (typing()) {
    press({change.key, change.modifiers}, change.repeat);
  } else {
    run_keys(editor_.stray_typing.take_key(change, editor_.active_view().hovered.has_value()));
  }
}

void Workspace::run_keys(const std::vector<KeyChange>& keys) {
  for (const KeyChange& pressed : keys) {
    if (pressed.key != key::space) {
      press({pressed.key, pressed.modifiers}, pressed.repeat);
    } else if (!pressed.repeat) {
      // Space plays when it comes up, unless it was held to pan.
      editor_.active_view().space_held = true;
      editor_.active_view().space_panned = false;
    }
  }
}

void Workspace::watch_for_stray_typing() {
  StrayTyping& stray = editor_.stray_typing;
  const Miss miss = missed_field();
  // The banner lasts until the next click is over, since that click may be on the banner's button.
  if ((ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !stray.guarding()) || typing() ||
      editor_.prompts.any() || any_popup_open() || editor_.tab == Tab::play) {
    stray.forget();
  } else {
    stray.begin(miss);
  }
}

bool Workspace::steer(const Event& event) {
  constexpr float radians_a_pixel = 0.003F;
  Playtest& playtest = editor_.playtest;
  if (editor_.tab != Tab::play || editor_.prompts.any() || any_popup_open()) return false;
  if (const auto* change = std::get_if<KeyChange>(&event)) return playtest.take_key(*change);
  if (!playtest.mouse_look) {
    looking_from_.reset();
    return false;
  }
  if (const auto* click = std::get_if<MouseButton>(&event)) playtest.mouse_look = click->down;
  if (const auto* moved = std::get_if<MouseMoved>(&event)) {
    const ImVec2 to(moved->x, moved->y);
    const auto from = std::exchange(looking_from_, to);
    if (from && ImGui::IsMousePosValid(&to) && ImGui::IsMousePosValid(&*from))
      playtest.look((to.x - from->x) * radians_a_pixel, (to.y - from->y) * radians_a_pixel);
  }
  return !std::holds_alternative<Typed>(event);
}

void Workspace::take_events() {
  dialog_keys_ = {};
  if (frames_to_wait_ > 0) {
    --frames_to_wait_;
    return;
  }
  // A click or a key is meant for the map as it will be.
  if (editor_.landing() && !events_.only_looks()) return;
  const std::vector<Event> events = events_.take_frame();
  // A key and what it types arrive together. With AltGr, or on another layout, the 5 key may type a bracket.
  const auto mark =
      std::ranges::find_if(events, [](const Event& event) { return shortcut_mark(event) != key::none; });
  for (const Event& event : events) {
    since_input_ = 0;
    if (steer(event)) {
      if (std::holds_alternative<KeyChange>(event)) return;
      continue;
    }
    feed(event);
    if (!editor_.prompts.any() && steer_menus(event)) continue;
    if (const auto* click = std::get_if<MouseButton>(&event); click != nullptr && click->down) {
      run_keys(editor_.stray_typing.end());
      // Dear ImGui ends typing only on a left click, and a right click may take the field away.
      if (click->button == Button::right && typing()) let_go_of_widget();
    }
    if (const auto* change = std::get_if<KeyChange>(&event); change != nullptr && mark == events.end())
      take_key(*change);
    if (const Key typed = shortcut_mark(event); typed != key::none) take_key({typed, true, {}});
    if (const auto* typed = std::get_if<Typed>(&event)) editor_.stray_typing.take_character(typed->character);
  }
}

void Workspace::lay_out(ImVec2 size) {
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), px(6)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::Begin("Warren", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
  ImRect space({0, ImGui::GetFrameHeight()}, size);
  ImGui::PopStyleVar(4);
  const ImRect status = cut(space, ImGuiDir_Down, px(24));
  if (tabs[static_cast<std::size_t>(editor_.tab)].shows_recipe && !editor_.shows_template()) {
    if (const std::optional<ImRect> left = left_panel(map_panel_, space))
      in_panel("recipe", *left, theme().panel, {px(12), px(10)}, false,
               [&] { recipe_panel(map_panel_, editor_.presets); });
  }
  menu_bar(map_panel_, editor_.files);
  shown_tab().draw(space);
  for (TabView* each : tab_views_) {
    if (each != &shown_tab()) each->hide();
  }

  if (!map_panel_.banners.draw_progress(status)) {
    in_panel("status", status, theme().bar, {px(12), px(5)}, false,
             [&] { status_bar(editor_.shows_template() ? template_panel_ : map_panel_); });
  }
  dialogs_.draw(map_panel_, dialog_keys_);
  accept_cursor();
  ImGui::End();
}

void Workspace::watch_files() {
  constexpr double seconds_between_looks = 0.4;
  Session& session = editor_.session;
  const auto may_change = [&] {
    return !editor_.prompts.any() && !session.busy() && !session.changes.held() &&
           session.changes.obstacle().empty();
  };
  if (ImGui::GetTime() < next_look_at_files_ || !may_change()) return;
  next_look_at_files_ = ImGui::GetTime() + seconds_between_looks;
  editor_.library.pictures.watch_files();
  editor_.room_maps.watch_files();
  if (may_change()) editor_.stock.watch_files();
}

void Workspace::store_settings() {
  if (editor_.settings == stored_ || (since_input_ < afterglow / 2 && !editor_.files.quitting())) return;
  editor_.session.notices.attempt([&] { save_settings(editor_.settings, stored_, settings_file_); });
  stored_ = editor_.settings;
}

void Workspace::frame(double seconds, Gpu& gpu) {
  Session& session = editor_.session;
  editor_.platform.gpu = &gpu;
  session.scenes.preparer = scene_preparer(map_panel_);
  // Work that lands needs frames to settle, as input does.
  if (editor_.busy()) since_input_ = std::min(since_input_, afterglow / 2);
  session.poll();
  editor_.templates.session.poll();
  editor_.exporter.poll();
  editor_.files.poll();
  editor_.pass_on_notices();
  const bool asking = editor_.prompts.any();
  ImGuiIO& io = ImGui::GetIO();
  io.DeltaTime = static_cast<float>(std::max(seconds, 1e-4));
  since_input_ += std::min(seconds, 0.05);
  // After a sleep, the time that has passed is not time that playback owes.
  session.playback.advance(std::min(seconds, 0.25), editor_.settings.failed_tries);
  const bool playing = editor_.tab == Tab::play && !asking && !any_popup_open();
  if (playing) editor_.playtest.advance(std::min(seconds, 0.1));
  if (!playing) editor_.playtest.let_go();
  run_keys(editor_.stray_typing.advance(seconds, !events_.empty()));
  take_events();
  const bool focusing = focus_pending();
  ImGui::NewFrame();
  begin_widgets();
  lay_out(ImMax(io.DisplaySize, {1, 1}));
  watch_for_stray_typing();

  // A slider's or a field's change is one gesture for as long as that widget is held.
  Changes& changes = editor_.active().changes;
  if (changes.held() && !editor_.active_view().drag) {
    if (!gesture_owner_) gesture_owner_ = active_widget();
    if (active_widget() == 0 || gesture_owner_ != active_widget()) changes.finish();
  }
  if (!changes.held()) gesture_owner_.reset();
  ImGui::Render();
  if (const auto work = std::exchange(after_frame_, {})) work();
  if (!typing() && active_widget() == 0) forget_stand_ins();

  // A dialog or a field takes a few frames to get the keyboard; what is typed meanwhile waits for it.
  if ((editor_.prompts.any() && (!asking || dialog_keys_.accept)) || focusing || focus_pending())
    frames_to_wait_ = 4;
  if (focusing) focus_field({});
  editor_.files.keep_copy(ImGui::GetTime());
  store_settings();
  if (active_widget() != 0 && !editor_.files.quitting()) return;
  watch_files();
  editor_.library.keep_in_step();
  editor_.presets.keep_in_step();
}

std::optional<double> Workspace::longest_sleep() const {
  const bool busy = has_input() || glyphs_pending() || shown_tab().moving() ||
                    editor_.session.playback.playing() || editor_.session.floors.pending();

  if (busy || since_input_ < 0.1) return 0;
  if (editor_.busy()) return 0.01;
  const bool fading = ImGui::GetTime() < editor_.view.highlight_ends;
  if (since_input_ < afterglow || fading || editor_.exporter.busy() || view_is_busy()) return 0.05;

  // The image may be saved in a paint program.
  const bool watching = (editor_.settings.tiles || editor_.view.side_page == SidePage::tiles) &&
                        editor_.session.arts.has_files();
  return watching || editor_.stock.watches_files() || editor_.room_maps.watches_files() ||
                 editor_.files.copy_pending() || editor_.settings != stored_
             ? std::optional(0.5)
             : std::nullopt;
}

}  // namespace warren::ui
