#include "ui/dialogs/manual_sheet.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/looks/icons.hpp"
#include "ui/kit/regions.hpp"

namespace warren::ui {
namespace {

using BlockKind = ManualBlock::Kind;

/// For the table that begins at the first of some blocks. A column gets a least width, and a share of the
/// rest.
std::vector<float> column_widths(std::span<const ManualBlock> blocks, float width) {
  const std::size_t columns = blocks[0].cells.size();
  std::vector<float> least(columns);
  std::vector<float> most(columns);
  for (std::size_t row = 0; row < blocks.size() && (row == 0 || blocks[row].kind == BlockKind::table_row);
       ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      const float whole = text_size(blocks[row].cells[column], Font::bold).x + px(14);
      most[column] = std::max(most[column], whole);
      least[column] = std::min(most[column], std::min(px(190), width / static_cast<float>(columns)));
    }
  }
  const float needed = std::accumulate(least.begin(), least.end(), 0.0F);
  const float wished = std::accumulate(most.begin(), most.end(), 0.0F) - needed;
  const float share = wished > 0 ? std::min(1.0F, (width - needed) / wished) : 0;
  for (std::size_t column = 0; column < columns; ++column)
    least[column] = std::floor(least[column] + share * (most[column] - least[column]));
  return least;
}

void draw_table_row(const ManualBlock& row, const std::vector<float>& widths) {
  const Font face = row.kind == BlockKind::table_head ? Font::bold : Font::normal;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImVec2 size;
  for (std::size_t column = 0; column < widths.size(); ++column) {
    const float wrap = widths[column] - px(12);
    draw_text(at + ImVec2(size.x, 0), row.cells[column], theme().text, face, wrap);
    size = {size.x + widths[column], std::max(size.y, text_size(row.cells[column], face, wrap).y)};
  }
  draw_list().AddLine(at + ImVec2(0, size.y + px(4)), at + size + ImVec2(0, px(4)), theme().line);
  ImGui::Dummy(size);
}

void draw_text_block(const ManualBlock& block) {
  const std::string& text = block.cells[0];
  if (block.kind == BlockKind::heading) {
    if (block.level > 1) ImGui::Dummy({0, px(4)});
    paragraph(text, theme().text, block.level <= 2 ? Font::large : Font::bold);
  } else if (block.kind == BlockKind::code) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float wrap = space_left() - px(16);
    const ImVec2 size(space_left(), text_size(trimmed(text), Font::small, wrap).y + px(12));
    draw_list().AddRectFilled(at, at + size, theme().field, px(4));
    draw_text(at + ImVec2(px(8), px(6)), trimmed(text), theme().text, Font::small, wrap);
    ImGui::Dummy(size);
  } else if (block.kind == BlockKind::item) {
    draw_text(ImGui::GetCursorScreenPos(), block.level > 0 ? fmt::format("{}.", block.level) : "•",
              theme().dim);
    ImGui::Indent(px(22));
    paragraph(text);
    ImGui::Unindent(px(22));
  } else {
    paragraph(text);
  }
}

}  // namespace

void ManualSheet::go_to(const std::string& place) {
  const std::size_t mark = place.find('#');
  if (const int page = place_with(manual_.pages(), place.substr(0, mark), &ManualPage::file); page >= 0)
    page_ = static_cast<std::size_t>(page);
  anchor_ = mark == std::string::npos ? "" : place.substr(mark + 1);
}

std::string ManualSheet::draw_page(const ManualPage& page) {
  const std::optional<std::string> anchor = std::exchange(anchor_, {});
  if (anchor) ImGui::SetScrollY(0);
  std::string followed;
  std::vector<float> widths;
  for (std::size_t i = 0; i < page.blocks.size(); ++i) {
    const ManualBlock& block = page.blocks[i];
    if (anchor && block.kind == BlockKind::heading && anchor_of(block.cells[0]) == *anchor)
      ImGui::SetScrollY(ImGui::GetCursorPosY());
    if (block.kind == BlockKind::table_head)
      widths = column_widths(std::span(page.blocks).subspan(i), space_left());
    block.kind == BlockKind::table_head || block.kind == BlockKind::table_row ? draw_table_row(block, widths)
                                                                              : draw_text_block(block);
    for (const ManualBlock::Link& link : block.links) {
      const std::string text = fmt::format("{}  {}", icon::book, capitalized(link.text));
      if (&link != block.links.data()) flow(button_width(text));
      ImGui::PushID(&link);
      if (button(text, Look::chosen, button_width(text), "link " + link.place)) followed = link.place;
      ImGui::PopID();
    }
  }
  return followed;
}

Closing ManualSheet::draw(const Panel& panel, DialogKeys keys) {
  const std::vector<ManualPage>& pages = manual_.pages();
  if (pages.empty()) {
    paragraph("This installation of Warren lacks its folder docs, which holds the manual.");
    return dialog_buttons({"Close"}, keys) ? dismissed() : std::nullopt;
  }
  if (const std::string place = std::exchange(panel.prompts.manual_place, {}); !place.empty()) go_to(place);
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImRect whole(
      at, at + ImVec2(space_left(), std::clamp(ImGui::GetIO().DisplaySize.y - px(130), px(200), px(760))));
  ImRect space = whole;
  in_panel("manual's pages", cut(space, ImGuiDir_Left, px(220)), 0, {px(4), px(4)}, true, [&] {
    for (std::size_t page = 0; page < pages.size(); ++page) {
      if (list_row(pages[page].title, page == page_)) go_to(pages[page].file);
    }
  });
  in_panel("manual's page", space, 0, {px(16), 0}, true, [&] {
    if (const std::string place = draw_page(pages[page_]); !place.empty()) go_to(place);
  });
  ImGui::SetCursorScreenPos(whole.GetBL());
  return dialog_buttons({"Close"}, keys) ? dismissed() : std::nullopt;
}

}  // namespace warren::ui
