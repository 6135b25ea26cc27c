#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/formats/export.hpp"
#include "core/looks/icons.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/state/session/wording.hpp"

namespace warren::ui {
namespace {

/// True if another format was chosen.
bool format_list(Format& chosen) {
  const Format before = chosen;
  for (const FormatInfo& each : formats()) {
    const char* const group = each.format == Format::png     ? "Screen and table"
                              : each.format == Format::tmj   ? "Engines"
                              : each.format == Format::cards ? "Other"
                                                             : nullptr;
    if (group != nullptr) label(group, theme().dim, Font::small);
    if (list_row(each.label, each.format == chosen, each.extension)) chosen = each.format;
  }
  return chosen != before;
}

bool matters(const ExportOption& option, const ExportOptions& options) {
  const std::string& key = option.key;
  // The Tiles panel is the place for a tileset's pieces.
  if (key == "wall-terrain" || key == "floor-terrain" || key == "sheet-order") return false;
  const bool tiled = options.format == Format::tmj || options.format == Format::tmx;
  const bool plain = tiled && options.tiles == "plain";
  if (key == "tile-margin" || key == "tile-spacing")
    return plain && lowercase(options.tileset).ends_with(".png");
  if (key == "tileset") return plain;
  if (key == "names") return options.player;
  if (key == "role-signs" || key == "template-scenes") return !options.player;
  if (key == "room-names") return !options.player || options.names;
  if (key == "player") return options.format != Format::uvtt || !options.table;
  if (key == "tile-ids") return plain || !tiled;
  if (key == "tile-size")
    return plain || !(tiled || options.format == Format::tscn || options.format == Format::json);
  if (key == "embed-tileset") return plain || options.format == Format::tmx;
  return key != "palette" || options.style == "colours";
}

void browse_for_tileset(Files& files, ExportOptions& options) {
  const auto chosen = [&options](const Path& path) { options.tileset = path_text(path); };
  files.browse({"Choose a tileset", false, "", chosen, {".png", ".tsx", ".tsj"}});
}

}  // namespace

ExportOptions as_shown(ExportOptions options) {
  const ExportOptions usual;
  for (const ExportOption& option : export_options()) {
    if (!matters(option, options))
      std::visit([&](auto member) { options.*member = usual.*member; }, option.member);
  }
  return options;
}

ExportSheet::ExportSheet(Files& files)
    : files_(files), preview_([](const Request& request, Progress* progress) {
        Preview made = preview_export(request.project, request.options, request.size, progress);
        return Shown{std::make_shared<const Image>(std::move(made.image)), std::move(made.caption),
                     std::move(made.warning)};
      }) {}

void ExportSheet::option_row(const Panel& panel, const ExportOption& option) {
  ExportOptions& options = panel.settings.exports;
  const std::string now = option.text(options);
  const bool is_file = option.key == "tileset";
  std::optional<std::string> changed;
  field_label(option.label, option.help + '.');
  const float width = space_left() - (is_file ? ImGui::GetFrameHeight() + px(4) : 0);
  if (option.type == ParamType::toggle) {
    if (bool on = now == "on"; checkbox(option.label, on, false)) changed = on ? "on" : "off";
  } else if (option.choices.empty()) {
    changed = entry_field(option.key, now, width, option.zero_means.c_str());
  } else {
    std::vector<std::string> titles = texts_of(option.choices, capitalized);
    // Only a virtual tabletop has the last style, which is tiles.
    if (option.key == "style" && options.format != Format::uvtt) {
      titles.pop_back();
      if (now == "tiles") changed = "ink";
    }
    const auto place = now.empty() ? 0 : std::ranges::find(option.choices, now) - option.choices.begin();
    if (const auto chosen = segments(option.key, titles, place, width)) changed = option.choices[*chosen];
  }
  tooltip(option.label, option.help + '.');
  if (is_file) {
    ImGui::SameLine(0, px(4));
    if (icon_button(icon::folder, "choose tileset", Look::plain)) browse_for_tileset(files_, options);
  }
  if (!changed) return;
  try {
    trouble_.clear();
    option.set(options, is_file ? std::string(unquoted(*changed)) : *changed);
  } catch (const Error& error) {
    trouble_ = capitalized(error.what());
  }
}

void ExportSheet::preview(const Panel& panel, ImRect where) {
  begin_panel("preview", where, theme().bar, {px(12), px(12)});
  const ImRect space(where.Min + ImVec2(px(12), px(12)), where.Max - ImVec2(px(12), px(34)));
  const ImVec2 size = ImMax(space.GetSize(), {1, 1});
  const Request request{panel.session.document().project(),
                        as_shown(panel.settings.exports),
                        {static_cast<int>(size.x), static_cast<int>(size.y)}};
  const bool stopped = stopped_ == request;
  if (!stopped) {
    stopped_.reset();
    preview_.want(request);
  }
  if (!preview_.busy()) idle_at_ = ImGui::GetTime();
  std::string caption = preview_.busy() ? how_far("Drawing", preview_.progress()) : "";
  if (stopped) {
    caption = "The preview was stopped. Exporting does not need it.";
  } else if (const auto& shown = preview_.result(); shown && shown->image->width > 0) {
    draw_picture(*panel.platform.gpu, shown->image, space.GetCenter());
    if (!preview_.busy()) caption = shown->caption;
  } else if (!preview_.busy()) {
    paragraph(preview_.refusal(), theme().error);
  }
  const ImVec2 extent = text_size(caption, Font::small, size.x);
  draw_text(ImFloor(ImVec2(where.GetCenter().x, where.Max.y - px(17)) - extent * 0.5F), caption, theme().dim,
            Font::small, size.x);
  // A quick preview should not flash a button.
  if (preview_.busy() && ImGui::GetTime() - idle_at_ > 0.3) {
    ImGui::SetCursorScreenPos(where.Max - ImVec2(px(72), ImGui::GetFrameHeight() + px(4)));
    if (button("Stop", Look::plain, px(60), "stop preview")) {
      stopped_ = request;
      preview_.drop();
    }
  }
  end_panel();
}

std::optional<bool> ExportSheet::draw(const Panel& panel, DialogKeys keys) {
  ExportOptions& options = panel.settings.exports;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 end =
      at + ImVec2(space_left(), std::clamp(ImGui::GetIO().DisplaySize.y - px(160), px(60), px(540)));
  const float list_end = at.x + px(196);
  const float options_end = list_end + px(372);
  begin_panel("formats", {at, {list_end, end.y}}, theme().bar, {px(10), px(10)}, true);
  if (format_list(options.format)) {
    trouble_.clear();
    // A game's level must not lose its enemies and secrets because a players' map was printed before.
    if (options.format >= Format::tmj && options.format < Format::cards) options.player = false;
  }
  end_panel();

  begin_panel("options", {{list_end, at.y}, {options_end, end.y}}, 0, {px(16), px(2)}, true);
  label(info(options.format).label, theme().text, Font::bold);
  paragraph(info(options.format).help, theme().dim);
  ImGui::Dummy({0, px(2)});
  const bool several = panel.session.project().size() > 1;
  const int floor = panel.session.floor() + 1;
  bool one_floor = several && options.floor != 0;
  if (several) {
    field_label("Floors");
    choose_segment("floors", {"All", fmt::format("Only floor {}", floor)}, one_floor, space_left());
  }
  options.floor = one_floor ? floor : 0;
  const bool was_typing = typing();
  for (const ExportOption& option : export_options()) {
    if (option.applies_to(options.format) && matters(option, options)) option_row(panel, option);
  }
  // Enter and Escape in a field are the field's.
  if (was_typing) keys = {};
  if (!trouble_.empty()) paragraph(trouble_, theme().error);
  if (const auto& shown = preview_.result(); shown && !stopped_ && !shown->warning.empty())
    paragraph(shown->warning, theme().warning);
  end_panel();

  preview(panel, {{options_end, at.y}, ImMax(end, {options_end + 1, end.y})});
  const auto answer = dialog_buttons({"Export…", "Cancel"}, keys);
  const bool refused = !preview_.busy() && !stopped_ && !preview_.refusal().empty();
  if (!answer || (answer == 0 && refused)) return std::nullopt;
  trouble_.clear();
  stopped_.reset();
  preview_.drop();
  return answer == 0;
}

}  // namespace warren::ui
