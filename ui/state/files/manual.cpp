#include "ui/state/files/manual.hpp"

#include <cmark-gfm-extension_api.h>
#include <cmark-gfm.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <memory>
#include <utility>

#include "core/base/text.hpp"
#include "core/document/host.hpp"
#include "core/system/system.hpp"
#include "warren/error.hpp"

// Its header, cmark-gfm-core-extensions.h, includes a file that conda-forge's package lacks.
extern "C" void cmark_gfm_core_extensions_ensure_registered();

namespace warren::ui {
namespace {

constexpr std::array manual_files{
    "tutorial.md",    "editor.md",   "sliders.md",   "generators.md",  "caves.md",
    "keys.md",        "flows.md",    "missions.md",  "deck.md",        "floors.md",
    "furnishing.md",  "stock.md",    "templates.md", "tiled-rooms.md", "tiles.md",
    "explore.md",     "playtest.md", "printing.md",  "exports.md",     "command-line.md",
    "file-format.md", "library.md",  "c.md",         "javascript.md",  "csharp.md"};

using Node = cmark_node*;

/// Adds the plain text within a node to a block's last cell, and notes the links that stay in the manual.
void take_text(Node node, ManualBlock& block) {
  std::string& text = block.cells.back();
  const std::size_t from = text.size();
  if (cmark_node_get_type(node) == CMARK_NODE_SOFTBREAK) text += ' ';
  if (const char* literal = cmark_node_get_literal(node)) text += literal;
  if (cmark_node_get_type(node) == CMARK_NODE_IMAGE) return;
  for (Node child = cmark_node_first_child(node); child != nullptr; child = cmark_node_next(child))
    take_text(child, block);
  if (cmark_node_get_type(node) != CMARK_NODE_LINK) return;
  const std::string place = cmark_node_get_url(node);
  const std::string file = place.substr(0, place.find('#'));
  if (file.empty() || std::ranges::count(manual_files, file) > 0)
    block.links.push_back({text.substr(from), place});
}

void take_blocks(Node parent, std::vector<ManualBlock>& blocks) {
  using enum ManualBlock::Kind;
  int place = 1;
  for (Node node = cmark_node_first_child(parent); node != nullptr; node = cmark_node_next(node), ++place) {
    const std::string_view type = cmark_node_get_type_string(node);
    if (type == "table_header" || type == "table_row") {
      ManualBlock& row = blocks.emplace_back(ManualBlock{type == "table_row" ? table_row : table_head});
      for (Node cell = cmark_node_first_child(node); cell != nullptr; cell = cmark_node_next(cell)) {
        row.cells.emplace_back();
        take_text(cell, row);
      }
    } else if (type == "item") {
      const int number = cmark_node_get_list_type(parent) == CMARK_ORDERED_LIST ? place : 0;
      const std::size_t first = blocks.size();
      take_blocks(node, blocks);
      if (first == blocks.size() || blocks[first].kind != paragraph) continue;
      blocks[first].kind = item;
      blocks[first].level = number;
    } else if (type == "heading" || type == "paragraph" || type == "code_block") {
      const ManualBlock::Kind kind = type == "heading" ? heading : type == "paragraph" ? paragraph : code;
      take_text(node, blocks.emplace_back(ManualBlock{kind, cmark_node_get_heading_level(node), {""}}));
    } else {
      take_blocks(node, blocks);
    }
  }
}

}  // namespace

ManualPage parse_manual_page(std::string file, std::string_view markdown) {
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(cmark_parser_new(CMARK_OPT_DEFAULT),
                                                                      cmark_parser_free);
  cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
  cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
  const std::unique_ptr<cmark_node, void (*)(Node)> root(cmark_parser_finish(parser.get()), cmark_node_free);
  ManualPage page{std::move(file)};
  take_blocks(root.get(), page.blocks);
  page.title = page.blocks.empty() ? page.file : page.blocks[0].cells[0];
  return page;
}

std::string anchor_of(std::string_view heading) {
  std::string anchor;
  for (const char c : lowercase(heading)) {
    if (c == ' ' || c == '-' || std::isalnum(static_cast<unsigned char>(c)) != 0)
      anchor += c == ' ' ? '-' : c;
  }
  return anchor;
}

const std::vector<ManualPage>& Manual::pages() {
  if (pages_) return *pages_;
  pages_.emplace();
  for (const char* file : manual_files) {
    try {
      if (const auto path = bundled(Path("docs") / file))
        pages_->push_back(parse_manual_page(file, read_file(*path)));
    } catch (const Error&) {
      continue;  // the other pages are still of use
    }
  }
  return *pages_;
}

}  // namespace warren::ui
