#include "ui/playtest/playtest_tab.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/analyze/numbers.hpp"
#include "core/base/text.hpp"
#include "core/floors/settings.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/icons.hpp"
#include "ui/actions/actions.hpp"
#include "ui/canvas/brush.hpp"
#include "ui/canvas/canvas.hpp"
#include "ui/kit/banner.hpp"
#include "ui/kit/regions.hpp"
#include "ui/panels/panels.hpp"
#include "ui/state/session/wording.hpp"

namespace warren::ui {
namespace {

void play_toolbar(const PlayPanel& panel) {
  Playtest& playtest = panel.playtest;
  if (bool on = playtest.first_person(); choose_segment("view", {"From above", "First person"}, on, px(210)))
    playtest.set_first_person(on);
  for (const char* id : {"playtest.search", "playtest.autoplay", "playtest.restart"}) {
    ImGui::SameLine(0, px(8));
    panel.actions.button(id, Look::plain, 0, fmt::format("{}  {}", action(id).icon, action(id).label));
  }
  const std::string leave = action("playtest.leave").label + "  (Esc)";
  align_right(button_width(leave));
  panel.actions.button("playtest.leave", Look::plain, 0, leave);
}

void scrubber(Playtest& playtest, ImVec2 size) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  click_area("replay scrubber", size);
  const auto moves = static_cast<float>(playtest.journey()->last());
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid())
    playtest.seek(static_cast<int>(
        std::lround(ImSaturate((ImGui::GetMousePos().x - at.x) / std::max(size.x, 1.0F)) * moves)));
  const float knob = at.x + size.x * static_cast<float>(playtest.position()) / std::max(moves, 1.0F);
  ImDrawList& list = draw_list();
  list.AddRectFilled(at + ImVec2(0, px(4)), at + size - ImVec2(0, px(4)), theme().field, px(3));
  list.AddRectFilled(at + ImVec2(0, px(4)), {knob, at.y + size.y - px(4)},
                     mixed(theme().field, theme().accent, 0.36F), px(3));
  list.AddRectFilled({knob - px(2), at.y + px(1)}, {knob + px(2), at.y + size.y - px(1)}, theme().accent,
                     px(2));
}

void transport_buttons(const Panel& panel, bool playing, float size) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(2), px(6)});
  for (const std::string name : {".first", ".back", ".toggle", ".forward", ".last"}) {
    const Action& each = action("replay" + name);
    if (name == ".toggle") {
      if (icon_button(playing ? icon::pause : icon::play, each.id, Look::primary, size))
        panel.actions.run(each.id);
      tooltip(each.label, {}, keys_text(each));
    } else {
      panel.actions.icon(each.id, size);
    }
    ImGui::SameLine();
  }
  ImGui::PopStyleVar();
}

void replay_bar(const PlayPanel& panel) {
  Playtest& playtest = panel.playtest;
  if (playtest.playthrough() == nullptr) return;
  const float size = px(28);
  const float counter = px(116);
  const float speed = px(84);
  transport_buttons(panel, playtest.replaying(), size);
  ImGui::SameLine(0, px(10));
  scrubber(playtest, {space_left() - counter - speed, size});
  draw_centred({ImGui::GetItemRectMax().x + counter / 2, ImGui::GetItemRectMin().y + size / 2},
               fmt::format("{} / {}", playtest.position(), playtest.journey()->last()), theme().dim);
  ImGui::SameLine(0, counter);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(2));
  speed_menu(playtest.moves_per_second, {2, 4, 8, 20, 60, 250, 1000}, speed);
}

void banners(const PlayPanel& panel, ImRect& where) {
  Playtest& playtest = panel.playtest;
  panel.banners.draw(where);
  const bool begun = playtest.playthrough() != nullptr;
  if (!playtest.obstacle().empty())
    show({"obstacle", begun ? icon::warning : icon::error, begun ? theme().warning : theme().error,
          playtest.obstacle()},
         where);
  if (playtest.exploring() && show({"exploring", icon::hourglass, theme().accent,
                                    how_far("The explorer is on its way", playtest.exploration()), "Cancel"},
                                   where) == Answer::button)
    playtest.stop_exploring();
  if (begun && playtest.playthrough()->finished() && !playtest.rewound()) {
    const std::string text = fmt::format("Reached the {} in {} steps", playtest.playthrough()->level().goal(),
                                         playtest.journey()->steps(playtest.position()));
    if (show({"finished", icon::flag, theme().good, text, "Replay"}, where) == Answer::button)
      playtest.toggle_replay();
  }
}

/// A line over the bottom of the view, which the mouse passes through.
void subtitle(const std::string& text, ImRect where) {
  if (text.empty()) return;
  const std::string shown = fitted(text, where.GetWidth() * 0.5F, Font::bold);
  const ImVec2 centre(where.GetCenter().x, where.Max.y - px(36));
  const ImVec2 half = text_size(shown, Font::bold) * 0.5F + ImVec2(px(12), px(7));
  draw_list().AddRectFilled(centre - half, centre + half, faded(rgb(0x23262E), 0.92F), px(6));
  draw_centred(centre, shown, rgb(0xFFFFFF), Font::bold);
}

/// The note of the room that the walker is in, as a game master would read it out.
void room_note(const Playtest& playtest, ImRect where) {
  constexpr std::size_t most_bytes = 700;
  const Level& level = playtest.playthrough()->level();
  const int place = level.room(playtest.playthrough()->route()[playtest.move()].at);
  const Room* room = place < 0 ? nullptr : &level.layout().rooms[place];
  if (room == nullptr || room->details.note.empty()) return;
  const std::string& note = room->details.note;
  const std::string text = std::string(first_bytes(note, most_bytes)) + (note.size() > most_bytes ? "…" : "");
  const float wrap = std::min(px(340), where.GetWidth() * 0.4F);
  const std::string title =
      fitted(room->details.name.empty() ? capitalized(mention(level.layout(), room->id)) : room->details.name,
             wrap, Font::bold);
  const ImVec2 padding(px(12), px(10));
  const ImVec2 body = ImMin(text_size(text, Font::normal, wrap), {wrap, where.GetHeight() / 2});
  const ImVec2 size = ImVec2(std::max(body.x, text_size(title, Font::bold).x), body.y + px(22)) + padding * 2;
  const ImVec2 at(where.Min.x + px(12), where.Max.y - px(64) - size.y);
  ImDrawList& list = draw_list();
  list.AddRectFilled(at, at + size, faded(rgb(0x23262E), 0.94F), px(6));
  list.PushClipRect(at, at + size, true);
  draw_text(at + padding, title, rgb(0xFFFFFF), Font::bold);
  draw_text(at + padding + ImVec2(0, px(22)), text, rgb(0xDDE0E6), Font::normal, wrap);
  list.PopClipRect();
  ImGui::SetCursorScreenPos(at);
  ImGui::Dummy({1, 1});
  name_last_widget("room's note");
}

void from_above(const PlayPanel& panel, ImRect where, bool hovered, bool clicked) {
  Playtest& playtest = panel.playtest;
  if (hovered) playtest.zoom_by(std::pow(1.2F, ImGui::GetIO().MouseWheel));
  panel.playtest.camera = draw_from_above(panel, where, px(playtest.zoom()));
  if (!hovered) return;
  const Point tile = panel.playtest.camera.tile_at(ImGui::GetMousePos());
  const Playthrough& play = *playtest.playthrough();
  if (!play.finished() && play.seen(tile, playtest.move()) && play.can_enter(tile))
    Brush(panel.playtest.camera).highlight({tile_rect(tile)}, faded(theme().accent, 0.8F));
  if (clicked) playtest.walk_to(tile);
}

}  // namespace

void PlaytestTab::view(ImRect where) {
  Playtest& playtest = panel_.playtest;
  click_area("playtest", where.GetSize());
  const bool hovered = ImGui::IsItemHovered();
  const bool clicked = ImGui::IsItemClicked();
  if (playtest.playthrough() == nullptr) return;
  if (!playtest.first_person()) {
    from_above(panel_, where, hovered, clicked);
  } else if (!panel_.session.notices.attempt([&] { first_person_.draw(panel_, where); })) {
    playtest.set_first_person(false);
  } else if (hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
    playtest.mouse_look = true;
  }
  draw_minimap(panel_, where);
  room_note(playtest, where);
  subtitle(playtest.remark(), where);
  if (playtest.mouse_look)
    draw_text({where.Min.x + px(12), where.Max.y - px(24)}, "Click to free the mouse",
              faded(rgb(0xFFFFFF), 0.8F), Font::small);
}

void PlaytestTab::draw(ImRect where) {
  const auto follow_playtest = [&] {
    // The tab has been opened, or another document has.
    if (!is_copy_of(panel_.playtest.project(), panel_.session.project()))
      panel_.actions.run("playtest.start");
    panel_.session.go_to_floor(panel_.playtest.floor());
  };
  follow_playtest();
  const Theme& t = theme();
  const ImRect stage(where.Min + ImVec2(0, px(42)),
                     ImMax(where.Max - ImVec2(px(280), px(44)), where.Min + ImVec2(1, px(43))));
  ImRect below_banners = stage;
  banners(panel_, below_banners);
  // A click in a banner may have changed the level, or the walker's floor.
  follow_playtest();
  begin_panel("play view", below_banners, fog_color, {0, 0});
  view(below_banners);
  end_panel();
  const ImRect top(where.Min, stage.GetTR());
  const ImRect bottom(stage.GetBL(), {stage.Max.x, where.Max.y});
  const ImRect side({stage.Max.x + px(4), where.Min.y}, where.Max);
  in_panel("play toolbar", top, t.panel, {px(10), px(9)}, false, [&] { play_toolbar(panel_); });
  in_panel("replay bar", bottom, t.panel, {px(10), px(8)}, false, [&] { replay_bar(panel_); });
  in_panel("summary", side, t.panel, {px(14), px(12)}, true, [&] { summary_panel(panel_); });
}

}  // namespace warren::ui
