#include "ui/dialogs/dialogs.hpp"

#include <array>

#include "core/base/fail.hpp"
#include "core/document/host.hpp"
#include "core/formats/export.hpp"
#include "core/looks/looks.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/state/editor.hpp"
#include "warren/project.hpp"

namespace warren::ui {
namespace {

constexpr std::array examples{
    Example{"gaol.json", "A flow", "A loop, a key and a one-way door, drawn as a graph.", Tab::flow, true},
    Example{"barrow.json", "Three floors", "One seed, and more rooms and enemies on each floor."},
    Example{"river-cave.json", "A cave", "Chambers along a stream, with pools."},
    Example{"frost.json", "A tileset", "A painted sheet. The Tiles panel says which tile is what.", Tab::map,
            true, SidePage::tiles},
    Example{"crypt.json", "For the table", "Keyed rooms, for the game master and the players.", Tab::map,
            false, SidePage::notes},
    Example{"isaac-floor.json", "A roguelite floor", "Rooms of one screen each, from templates."},
    Example{"card-deck.json", "A board game", "Dealt from door cards. The Deck tab has the odds."},
};

Project load_example(const Example& example) {
  const auto file = bundled(Path("examples") / example.file);
  if (!file) fail("This installation of Warren lacks examples/{}.", example.file);
  return load_project(*file);
}

std::vector<std::shared_ptr<const Image>> draw_examples(Point size, Progress* progress) {
  std::vector<std::shared_ptr<const Image>> pictures;
  for (const Example& example : examples) {
    const ExportOptions options{
        .format = example.tiles ? Format::art : Format::png, .style = "colours", .bare = true, .floor = 1};
    pictures.push_back(
        std::make_shared<const Image>(preview_export(load_example(example), options, size, progress).image));
  }
  return pictures;
}

}  // namespace

ExamplesSheet::ExamplesSheet() : pictures_(draw_examples) {}

const Example* ExamplesSheet::draw(const Panel& panel) {
  constexpr std::size_t columns = 4;
  const float gap = px(12);
  const float width = std::floor((space_left() + gap) / columns - gap);
  const ImVec2 frame(width, std::min(width * 0.66F, ImGui::GetIO().DisplaySize.y / 2 - px(150)));
  pictures_.want(
      {std::max(1, static_cast<int>(frame.x - px(12))), std::max(1, static_cast<int>(frame.y - px(12)))});
  if (!pictures_.refusal().empty()) paragraph(pictures_.refusal(), theme().error);
  const Example* chosen = nullptr;
  ImDrawList& list = draw_list();
  for (std::size_t i = 0; i < examples.size(); ++i) {
    if (i % columns != 0) ImGui::SameLine(0, gap);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    if (click_area(examples[i].file, frame + ImVec2(0, px(66)))) chosen = &examples[i];
    list.AddRectFilled(at, at + frame, palette_at(0).earth, px(6));
    if (ImGui::IsItemHovered()) list.AddRect(at, at + frame, theme().accent, px(6), 0, px(2));
    if (const auto& pictures = pictures_.result())
      draw_picture(*panel.platform.gpu, (*pictures)[i], at + frame * 0.5F);
    draw_text(at + ImVec2(0, frame.y + px(6)), examples[i].title, theme().text, Font::bold);
    draw_text(at + ImVec2(0, frame.y + px(26)), examples[i].text, theme().dim, Font::small, width);
  }
  return chosen;
}

void open_example(Editor& editor, const Example& example) {
  editor.session.notices.attempt([&] {
    editor.files.begin_new(load_example(example), [&editor, example] {
      editor.tab = example.tab;
      editor.view.side_page = example.page;
      editor.settings.tiles = example.tiles;
    });
  });
}

}  // namespace warren::ui
