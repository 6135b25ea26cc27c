#include "tests/ui/driver.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <thread>

#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "ui/kit/input.hpp"
#include "warren/file.hpp"

namespace warren::test {

Driver::Driver(double patience) : patience_(patience) {
  ui::record_widgets(&widgets_);
  ui::record_texts(&texts_);
  restart();
}

Driver::Driver(const Layout& layout) : Driver() {
  save_layout(layout, folder / "map.json");
  workspace_->drop({folder / "map.json"});
  settle();
  // Leave space around the map to work in.
  move(at("map"));
  send(ui::Wheel{0, -3});
}

Driver::~Driver() {
  ui::record_widgets(nullptr);
  ui::record_texts(nullptr);
}

void Driver::restart() {
  workspace_.reset();
  workspace_.emplace(ui::Folders{folder / "settings", folder / "state", folder / "Documents"}, patience_);
  // As the OpenGL back end declares.
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  editor().files.offer_recovery();
  wait(0.1);
}

const Room& Driver::room(Id id) {
  return layout().rooms.at(index_of(layout().rooms, id));
}

void Driver::frame() {
  workspace_->prepare(size, 1);
  workspace_->frame(0.02, gpu_);
  if (!ui::last_misuse().empty()) throw std::logic_error(ui::last_misuse());
}

void Driver::settle() {
  for (int quiet = 0; quiet < 3;) {
    frame();
    quiet =
        workspace_->has_input() || (editor().tab == ui::Tab::map && editor().active_view().camera.gliding())
            ? 0
            : quiet + 1;
  }
}

void Driver::await() {
  do {
    settle();
  } while (editor().busy());
}

void Driver::wait(double seconds) {
  for (int i = 0; i < static_cast<int>(seconds * 50); ++i) frame();
}

void Driver::await_view() {
  for (settle(); workspace_->view_is_busy(); settle())
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

bool Driver::says(std::string_view words) const {
  return std::ranges::any_of(
      texts_, [&](const ui::DrawnText& each) { return each.text.find(words) != std::string::npos; });
}

void Driver::unfold(std::string_view widget) {
  if (widget.starts_with("tool.")) {
    for (const char* group : {"tools Rooms", "tools Doors", "tools Things", "tools Areas"}) {
      if (!shows(widget) && shows(group)) click(group);
    }
  } else if (!editor().settings.more_settings && shows("More settings section")) {
    click("More settings section");
  }
}

ImVec2 Driver::at(std::string_view widget, float across) {
  // A result that arrives may move the widget. A survey is left running, since a test may want to stop it.
  if (patience_ == ui::for_ever && editor().tab != ui::Tab::explore && workspace_->view_is_busy())
    await_view();
  const auto place = [&] {
    const auto found = widgets_.find(widget);
    if (found == widgets_.end()) throw std::runtime_error("The window shows no " + std::string(widget));
    return ImLerp(found->second.Min, found->second.Max, ImVec2(across, 0.5F));
  };
  if (!shows(widget)) unfold(widget);
  // Only the settings are long enough to scroll.
  const auto settings = widgets_.find("parameters");
  if (settings == widgets_.end() || ui::any_popup_open() || editor().prompts.any()) return place();
  const ImRect list = settings->second;
  const auto below = [&] { return place().x < list.Max.x && place().y > list.Max.y - 24; };
  for (int turns = 0; turns < 60 && below(); ++turns) {
    move(list.GetBL() + ImVec2(4, -30));
    send(ui::Wheel{0, -1});
  }
  return place();
}

ImVec2 Driver::at(Point tile) {
  const ImVec2 place = editor().active_view().camera.to_screen(tile_rect(tile)).GetCenter();
  if (!editor().active_view().camera.view().Contains(place))
    throw std::runtime_error("That tile is out of view");
  return place;
}

void Driver::send(ui::Event event) {
  workspace_->push(event);
  settle();
}

void Driver::move(ImVec2 to) {
  send(ui::MouseMoved{to.x, to.y});
}

void Driver::press(ImVec2 where, ui::Modifiers held, ui::Button button) {
  held_ = held;
  move(where);
  send(ui::MouseButton{button, true, held_});
}

void Driver::release(ui::Button button) {
  send(ui::MouseButton{button, false, held_});
  send(ui::KeyChange{ui::key::none, false, held_ = {}});
}

void Driver::click(ImVec2 where, ui::Modifiers held, ui::Button button) {
  press(where, held, button);
  release(button);
}

void Driver::drag(ImVec2 from, ImVec2 to, ui::Modifiers held) {
  press(from, held);
  move((from + to) * 0.5F);
  move(to);
  release();
}

void Driver::key(ui::Key key, ui::Modifiers held) {
  workspace_->push(ui::KeyChange{key, true, held});
  send(ui::KeyChange{key, false, held_});
}

void Driver::type(std::string_view text) {
  while (!text.empty()) workspace_->push(ui::Typed{take_character(text).value_or(U'?')});
  settle();
}

void Driver::fill(std::string_view field, std::string_view text) {
  click(field);
  key('A', with_ctrl);
  type(text);
  key(ui::key::enter);
}

void Driver::choose(std::string_view dropdown, std::string_view option) {
  click(dropdown);
  click(option);
}

void Driver::run(const std::string& menu, const std::string& action) {
  choose("menu " + menu, "menu " + action);
}

void Driver::pick(std::string_view widget, const std::string& page) {
  click("view.generators");
  if (!page.empty()) click("page " + page);
  click(widget);
}

void Driver::use_generator(const std::string& name) {
  pick("generator " + name, generator_named(name).label);
}

}  // namespace warren::test
