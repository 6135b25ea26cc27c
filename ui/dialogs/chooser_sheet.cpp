#include "ui/dialogs/chooser_sheet.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/document/host.hpp"
#include "core/formats/export.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/pipeline.hpp"
#include "core/looks/icons.hpp"
#include "core/looks/looks.hpp"
#include "ui/kit/regions.hpp"
#include "ui/panels/presets.hpp"
#include "ui/state/editor.hpp"
#include "warren/project.hpp"

namespace warren::ui {
namespace {

struct Example {
  const char* file;  ///< in the folder `examples`
  const char* title;
  const char* text;
  Tab tab = Tab::map;
  bool tiles = false;
  SidePage page = SidePage::inspector;
};

constexpr std::array examples{
    Example{"gaol.json", "A flow", "A loop, a key and a one-way door, drawn as a graph.", Tab::flow, true},
    Example{"adventure.json", "An adventure", "Small keys, an item and a lever, proved safe.", Tab::flow},
    Example{"painted.json", "Rooms from Tiled", "Painted rooms, joined anew on every seed.", Tab::map, true,
            SidePage::library},
    Example{"barrow.json", "Three floors", "One seed, and more rooms and a larger budget on each floor."},
    Example{"river-cave.json", "A cave", "Chambers along a stream, with pools."},
    Example{"frost.json", "A tileset", "A painted sheet. The Tiles panel says which tile is what.", Tab::map,
            true, SidePage::tiles},
    Example{"crypt.json", "For the table", "Furnished, stocked from a spreadsheet, and ready to print.",
            Tab::map, false, SidePage::notes},
    Example{"isaac-floor.json", "A roguelite floor", "Rooms of one screen each, from templates."},
    Example{"card-deck.json", "A board game", "Dealt from door cards. The Deck tab has the odds."},
};

Project load_example(const Example& example) {
  const auto file = bundled(Path("examples") / example.file);
  if (!file) fail("This installation of Warren lacks examples/{}.", example.file);
  return load_project(*file);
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

/// Null where there is no level to show, as for a preset that fails with this seed.
std::shared_ptr<const Image> picture_of(const ChooserSheet::Subject& subject, Point size,
                                        Progress* progress) try {
  const bool tiles = !subject.recipe && examples[subject.example].tiles;
  const Project level = subject.recipe ? generate(*subject.recipe, {.progress = progress, .advice = false})
                                       : load_example(examples[subject.example]);
  const ExportOptions options{
      .format = tiles ? Format::art : Format::png, .style = "colours", .bare = true, .floor = 1};
  return std::make_shared<const Image>(preview_export(level, options, size, progress).image);
} catch (const Error&) {
  return nullptr;
}

std::size_t own_page() {
  return generators().size();
}

std::size_t examples_page() {
  return own_page() + 1;
}

}  // namespace

ChooserSheet::ChooserSheet(Editor& editor)
    : editor_(editor), pictures_([](const Request& request, Progress* progress) {
        const auto draw = [&](const Subject& subject) { return picture_of(subject, request.size, progress); };
        return std::pair(request, transformed(request.subjects, draw));
      }) {}

void ChooserSheet::page_list() {
  const auto page_button = [&](std::size_t page, const std::string& title) {
    if (button(title, page == page_ ? Look::chosen : Look::flat, space_left(), "page " + title)) page_ = page;
  };
  for (std::size_t page = 0; page < own_page(); ++page) page_button(page, generators()[page]->label);
  ImGui::Separator();
  page_button(own_page(), "Your presets");
  page_button(examples_page(), "Examples");
}

Closing ChooserSheet::page_heading(const Panel& panel) {
  const Recipe* recipe = panel.session.recipe();
  ImGui::AlignTextToFramePadding();
  if (page_ == examples_page()) {
    label("Each example opens as a new, untitled level.", theme().dim);
  } else if (page_ == own_page()) {
    label(editor_.presets.all().empty() ? "You have saved none yet."
                                        : "Settings that you have saved, for any map.",
          theme().dim);
    if (recipe == nullptr || find_generator(recipe->generator) == nullptr) return std::nullopt;
    align_right(button_width("Save the present settings…"));
    if (button("Save the present settings…", Look::plain, 0, "save preset"))
      ask_to_save_preset(panel, editor_.presets);
  } else {
    const Generator& generator = *generators()[page_];
    label(generator.help, theme().dim);
    if (recipe != nullptr && recipe->generator == generator.name) return std::nullopt;
    const std::string text = "Use " + generator.label;
    align_right(button_width(text));
    if (button(text, Look::plain, 0, "generator " + generator.name))
      return [this, &panel, &generator] { take_generator(panel, editor_.presets, generator); };
    tooltip(text, "With the settings that it last had in this level, or else its defaults.");
  }
  return std::nullopt;
}

std::vector<ChooserSheet::Card> ChooserSheet::cards(const Panel& panel) const {
  const Recipe* present = panel.session.recipe();
  std::vector<Card> all;
  const auto add_preset = [&](std::string name, const std::string& title, std::string text,
                              const Recipe& preset) {
    Subject subject{preset};
    if (present != nullptr) subject.recipe->seed = present->seed;
    const auto take = [this, &panel, title, preset] { take_preset(panel, editor_.presets, title, preset); };
    all.push_back({std::move(name),
                   title,
                   std::move(text),
                   std::move(subject),
                   take,
                   {},
                   present != nullptr && present->generator == preset.generator &&
                       present->params == preset.params && present->flow == preset.flow});
  };
  if (page_ == examples_page()) {
    for (std::size_t i = 0; i < examples.size(); ++i)
      all.push_back({examples[i].file, examples[i].title, examples[i].text, {{}, i}, [this, i] {
                       open_example(editor_, examples[i]);
                     }});
  } else if (page_ == own_page()) {
    for (const OwnPresets::Entry& own : editor_.presets.all()) {
      add_preset("own preset " + own.name, own.name, generator_named(own.recipe.generator).label, own.recipe);
      all.back().remove = [this, &panel, own] { ask_to_remove_preset(panel, editor_.presets, own); };
    }
  } else {
    const Generator& generator = *generators()[page_];
    for (const Preset& preset : generator.presets)
      add_preset("preset " + preset.name, preset_title(preset), preset.help,
                 preset_recipe(generator, preset));
  }
  return all;
}

Closing ChooserSheet::grid(const Panel& panel, const std::vector<Card>& cards) {
  const std::size_t columns = cards.size() > 8 ? 5 : cards.size() > 6 ? 4 : 3;
  const float gap = px(12);
  const float text = px(cards.size() > 8 ? 92 : 66);
  // The scrollbar's space is always left, or every picture would be made anew as it comes and goes.
  const float width = std::floor(
      (ImGui::GetWindowWidth() - ImGui::GetStyle().ScrollbarSize + gap) / static_cast<float>(columns) - gap);
  const ImVec2 frame = ImFloor({width, std::max(px(80), ImGui::GetWindowHeight() / 2 - text - px(9))});
  const Request request{
      transformed(cards, &Card::subject),
      {std::max(1, static_cast<int>(frame.x - px(12))), std::max(1, static_cast<int>(frame.y - px(12)))}};
  pictures_.want(request);
  const auto& pictures = pictures_.result();
  const bool drawn = pictures && pictures->first == request;
  Closing closing;
  ImDrawList& list = draw_list();
  for (std::size_t i = 0; i < cards.size(); ++i) {
    const Card& card = cards[i];
    if (i % columns != 0) ImGui::SameLine(0, gap);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::PushID(static_cast<int>(i));
    ImGui::BeginGroup();
    if (click_area(card.name, frame + ImVec2(0, card.remove ? px(44) : text))) closing = card.choose;
    list.AddRectFilled(at, at + frame, palette_at(0).earth, px(6));
    if (card.in_use || ImGui::IsItemHovered()) list.AddRect(at, at + frame, theme().accent, px(6), 0, px(2));
    if (drawn && pictures->second[i])
      draw_picture(*panel.platform.gpu, pictures->second[i], at + frame * 0.5F);
    draw_text(at + ImVec2(0, frame.y + px(6)), fitted(card.title, width, Font::bold), theme().text,
              Font::bold);
    draw_text(at + ImVec2(0, frame.y + px(26)), card.text, theme().dim, Font::small, width);
    if (card.remove && button(std::string(icon::trash) + "  Remove", Look::flat, 0, "remove " + card.name))
      card.remove();
    ImGui::EndGroup();
    ImGui::PopID();
  }
  return closing;
}

Closing ChooserSheet::draw(const Panel& panel, DialogKeys keys, bool opening) {
  if (const Recipe* recipe = panel.session.recipe(); opening) {
    const int own = recipe != nullptr ? place_with(generators(), find_generator(recipe->generator)) : 0;
    page_ =
        panel.prompts.sheet == Sheet::examples ? examples_page() : static_cast<std::size_t>(std::max(0, own));
  }
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImRect whole(
      at, at + ImVec2(space_left(), std::clamp(ImGui::GetIO().DisplaySize.y - px(170), px(200), px(600))));
  ImRect space = whole;
  in_panel("chooser's pages", cut(space, ImGuiDir_Left, px(128)), 0, {0, 0}, false, [&] { page_list(); });
  cut(space, ImGuiDir_Left, px(16));
  Closing closing;
  in_panel("chooser's heading", cut(space, ImGuiDir_Up, px(36)), 0, {0, 0}, false,
           [&] { closing = page_heading(panel); });
  in_panel("chooser's cards", space, 0, {0, 0}, true, [&] {
    if (Closing chosen = grid(panel, cards(panel))) closing = std::move(chosen);
  });
  if (panel.session.scene().inventory().pins > 0 && page_ != examples_page())
    draw_text(whole.GetBL() + ImVec2(0, px(14)),
              "Your pinned rooms will stay, so the map will differ from its picture.", theme().dim);
  ImGui::SetCursorScreenPos(whole.GetBL());
  return dialog_buttons({"Close"}, keys) ? dismissed() : closing;
}

}  // namespace warren::ui
