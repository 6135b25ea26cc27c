#include "ui/dialogs/search_sheet.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>
#include <utility>

#include <fmt/format.h>

#include "core/analyze/numbers.hpp"
#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "ui/actions/actions.hpp"
#include "ui/kit/regions.hpp"
#include "ui/panels/presets.hpp"

namespace warren::ui {
namespace {

/// Among hits that fit equally well, the earlier kinds come first.
enum HitKind { room_hit, setting_hit, command_hit, manual_hit, barred_hit, further_room_hit };
constexpr std::size_t most_hits = 60;

/// Whether some word of a text begins with `word`. Both are in lower case.
bool begins_a_word(std::string_view text, std::string_view word) {
  for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    // Chinese and Japanese have no spaces, so any character that is not ASCII may begin a word.
    if (at == 0 || std::isalnum(static_cast<unsigned char>(text[at - 1])) == 0) return true;
  }
  return false;
}

}  // namespace

void SearchSheet::offer(int kind, std::string title, std::string_view more, std::string aside,
                        std::function<void()> go) {
  const std::string own = lowercase(title);
  const auto has_all = [&](const std::string& text) {
    return std::ranges::all_of(words_, [&](const std::string& word) { return begins_a_word(text, word); });
  };
  const int fit = own == joined(words_, " ")             ? 0
                  : has_all(own)                         ? 1
                  : has_all(own + ' ' + lowercase(more)) ? 2
                                                         : -1;
  if (fit >= 0) hits_.push_back({fit, kind, std::move(title), std::move(aside), std::move(go)});
}

void SearchSheet::offer_commands(const Panel& panel) {
  for (const Action& each : actions()) {
    // The graph's actions stand in for those of the Edit menu.
    if (each.id.starts_with("graph.") || each.id == "view.search") continue;
    const bool enabled = panel.actions.enabled(each.id);
    std::function<void()> run;
    if (enabled) run = [this, &each] { run_action(editor_, each); };
    offer(enabled ? command_hit : barred_hit, each.label, each.help + ' ' + each.id,
          !enabled            ? "Not now"
          : each.keys.empty() ? "Command"
                              : "Press " + keys_text(each),
          std::move(run));
  }
}

void SearchSheet::offer_settings(const Panel& panel) {
  const Recipe* recipe = editor_.session.recipe();
  const Generator* generator = recipe != nullptr ? find_generator(recipe->generator) : nullptr;
  if (generator == nullptr || editor_.shows_template()) return;
  offer(command_hit, "Save the settings as a preset…", "", "Command",
        [this, &panel] { ask_to_save_preset(panel, editor_.presets); });
  for (const Param& param : generator->params) {
    std::string more = param.key + ' ' + param.help;
    for (const Param& column : param.columns) more += ' ' + column.label + ' ' + joined(column.choices);
    offer(setting_hit, param.label, more, "Setting", [this, &param] {
      editor_.flows.selection = {};
      if (editor_.tab == Tab::play) run_action(editor_, action("view.map"));
      editor_.settings.left_panel = true;
      editor_.prompts.sought_setting = param.key;
    });
  }
}

void SearchSheet::offer_rooms() {
  if (editor_.shows_template()) return;
  const Project& project = editor_.session.project();
  for (int step = 0; step < project.size(); ++step) {
    const int floor = (editor_.session.floor() + step) % project.size();
    const RoomNumbers numbers(project[floor]);
    for (const Room& room : project[floor].rooms) {
      if (room.kind != RoomKind::room && room.details.name.empty()) continue;
      const std::string& called = room.details.name.empty() ? room.role : room.details.name;
      const auto show = [this, floor, id = room.id, box = bounds(room.rects)] {
        run_action(editor_, action("view.map"));
        editor_.session.go_to_floor(floor);
        editor_.session.selection = {{id}};
        editor_.view.camera.look_at(box);
      };
      offer(room_hit, capitalized(numbers.mention(room.id)) + (called.empty() ? "" : ": " + called),
            room.role + ' ' + room.details.note,
            project.size() > 1 ? fmt::format("Floor {}", floor + 1) : "On the map", show);
    }
  }
}

void SearchSheet::offer_manual() {
  for (const ManualPage& page : manual_.pages()) {
    for (std::size_t i = 0; i < page.blocks.size(); ++i) {
      if (page.blocks[i].kind != ManualBlock::Kind::heading) continue;
      const std::string& heading = page.blocks[i].cells[0];
      std::string text;
      for (std::size_t next = i + 1;
           next < page.blocks.size() && page.blocks[next].kind != ManualBlock::Kind::heading; ++next)
        text += joined(page.blocks[next].cells, " ") + ' ';
      offer(manual_hit, heading, text, i == 0 ? "Manual" : "Manual: " + page.title,
            [this, place = page.file + '#' + anchor_of(heading)] {
              editor_.prompts.sheet = Sheet::manual;
              editor_.prompts.manual_place = place;
            });
    }
  }
}

void SearchSheet::search(const Panel& panel) {
  words_.clear();
  std::istringstream typed(lowercase(typed_));
  for (std::string word; typed >> word;) words_.push_back(word);
  hits_.clear();
  chosen_ = 0;
  if (words_.empty()) return;
  offer_rooms();
  offer_settings(panel);
  offer_commands(panel);
  offer_manual();
  // A word such as "room" is in every room's title, and must not crowd out all else.
  constexpr int rooms_first = 4;
  const auto rank = [](const Hit& hit) { return std::pair(hit.fit, hit.kind); };
  std::ranges::stable_sort(hits_, {}, rank);
  int rooms = 0;
  for (Hit& hit : hits_) {
    if (hit.kind != room_hit) continue;
    ++rooms;
    if (rooms > rooms_first) hit.kind = further_room_hit;
  }
  std::ranges::stable_sort(hits_, {}, rank);
  if (hits_.size() > most_hits) hits_.resize(most_hits);
}

Closing SearchSheet::draw(const Panel& panel, DialogKeys keys, bool opening) {
  if (opening) typed_.clear();
  if (active_widget() == 0 && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
  if (text_field("search", typed_, space_left(),
                 "Find a command, a setting, a room or a page of the manual") ||
      opening)
    search(panel);
  const int count = static_cast<int>(hits_.size());
  chosen_ = std::clamp(chosen_ + keys.down, 0, std::max(0, count - 1));
  int taken = keys.accept && count > 0 ? chosen_ : -1;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImRect list(
      at, at + ImVec2(space_left(), std::clamp(ImGui::GetIO().DisplaySize.y - px(160), px(80), px(340))));
  in_panel("hits", list, 0, {px(4), px(4)}, true, [&] {
    if (count == 0)
      paragraph(words_.empty() ? "Try loops, export, boss or pins." : "Nothing has those words.",
                theme().dim);
    for (int i = 0; i < count; ++i) {
      ImGui::PushID(i);
      if (list_row(hits_[i].title, i == chosen_, hits_[i].aside, hits_[i].go ? theme().text : theme().dim))
        taken = i;
      if (i == chosen_ && keys.down != 0) ImGui::SetScrollHereY();
      ImGui::PopID();
    }
  });
  footnote("↑ and ↓ choose, Enter goes there, and Esc closes.");
  const bool clicked_outside = ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
                               !ImRect(ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize())
                                    .Contains(ImGui::GetMousePos());
  if (keys.cancel || clicked_outside) return dismissed();
  return taken >= 0 && hits_[taken].go ? Closing(hits_[taken].go) : std::nullopt;
}

}  // namespace warren::ui
