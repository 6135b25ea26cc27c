#include "core/formats/dot/dot_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <memory>
#include <optional>

#include <libxml/HTMLparser.h>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"

namespace warren {
namespace {

/// What `\N` and its like stand for, by their letters.
using ObjectNames = std::map<char, std::string_view>;

constexpr std::size_t most_label_growth = 4096;  ///< bytes that `\N` and its like may add to a label

bool breaks_line(char escaped) {
  return escaped == 'n' || escaped == 'l' || escaped == 'r';
}

std::string with_object_names(std::string_view label, const ObjectNames& names) {
  std::string text;
  for (std::size_t i = 0; i < label.size(); ++i) {
    const bool escape = label[i] == '\\' && i + 1 < label.size();
    const auto name = escape ? names.find(label[i + 1]) : names.end();
    text += name != names.end() ? name->second : label.substr(i, escape ? 2 : 1);
    if (escape) ++i;
    if (text.size() > label.size() + most_label_growth)
      fail("The names in its label come to more than {} bytes, which is the limit.", most_label_growth);
  }
  return text;
}

/// A record's fields, each on a line, without the names of their ports.
std::string record_fields(std::string_view label) {
  std::string text;
  for (std::size_t i = 0; i < label.size(); ++i) {
    if (label[i] == '\\') {
      text += label.substr(i++, 2);
    } else if (label[i] == '<' && label.find('>', i) != std::string_view::npos) {
      i = label.find('>', i);
    } else {
      text += label[i] == '{' || label[i] == '|' || label[i] == '}' ? '\n' : label[i];
    }
  }
  return text;
}

/// The pieces of text between separators that have anything in them, with a space between each two.
std::string on_one_line(std::string_view text, std::string_view separators) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (const std::string_view piece = trimmed(text.substr(0, end)); !piece.empty())
      pieces.emplace_back(piece);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return joined(pieces, " ");
}

const char* as_chars(const xmlChar* text) {
  return reinterpret_cast<const char*>(text);
}

/// `name` is what stands between the & and the semicolon.
std::optional<char32_t> entity_character(const std::string& name) {
  if (!name.starts_with('#')) {
    const htmlEntityDesc* entity = htmlEntityLookup(reinterpret_cast<const xmlChar*>(name.c_str()));
    return entity != nullptr ? std::optional<char32_t>(entity->value) : std::nullopt;
  }
  const bool hex = name.starts_with("#x") || name.starts_with("#X");
  const char* const last = name.data() + name.size();
  std::uint32_t value = 0;
  const auto [end, error] = std::from_chars(name.data() + (hex ? 2 : 1), last, value, hex ? 16 : 10);
  const bool is_character = value > 0 && value <= 0x10FFFF && (value < 0xD800 || value > 0xDFFF);
  return error == std::errc() && end == last && is_character ? std::optional<char32_t>(value) : std::nullopt;
}

/// An & that begins no entity stands for itself.
std::string without_entities(std::string_view text) {
  constexpr std::size_t longest_entity = 12;
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::size_t length =
        text[i] == '&' ? text.substr(i + 1, longest_entity).find(';') : std::string_view::npos;
    if (const auto character = length == std::string_view::npos
                                   ? std::nullopt
                                   : entity_character(std::string(text.substr(i + 1, length)))) {
      append_character(plain, *character);
      i += length + 1;
    } else {
      plain += text[i];
    }
  }
  return plain;
}

/// libxml2 limits how deep elements nest.
void add_html_text(const xmlNode* first, std::string& text) {
  constexpr std::array<std::string_view, 8> within_a_line{"b", "i", "u", "o", "s", "font", "sub", "sup"};
  for (const xmlNode* node = first; node != nullptr; node = node->next) {
    if (node->type == XML_TEXT_NODE) text += as_chars(node->content);
    if (node->type != XML_ELEMENT_NODE) continue;
    const char* gap = std::ranges::count(within_a_line, as_chars(node->name)) > 0 ? "" : " ";
    text += gap;
    add_html_text(node->children, text);
    text += gap;
  }
}

std::string html_text(std::string_view markup) {
  const std::string page = fmt::format("<p>{}</p>", markup);
  const std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> document(
      htmlReadMemory(page.data(), static_cast<int>(page.size()), nullptr, "UTF-8",
                     HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET),
      xmlFreeDoc);
  std::string text;
  if (document) add_html_text(document->children, text);
  constexpr std::string_view no_break_space = "\xC2\xA0";  // with which people pad a label
  for (auto at = text.find(no_break_space); at != std::string::npos; at = text.find(no_break_space, at))
    text.replace(at, no_break_space.size(), no_break_space.size(), ' ');
  return on_one_line(text, " \t\r\n");
}

std::string shown_text(const DotItem& item, std::string_view attribute, const ObjectNames& names,
                       bool record) {
  const auto label = item.attributes.find(attribute);
  if (label == item.attributes.end()) return "";
  const std::string text = with_object_names(label->second.text, names);
  return label->second.html ? html_text(text) : name_from_dot(record ? record_fields(text) : text);
}

/// `also` gets a backslash before it too.
std::string escaped_name(std::string_view name, char also) {
  const bool may_hold_entities = name.find(';') != std::string_view::npos;
  std::string text;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char c = name[i];
    const bool at_an_end = i == 0 || i + 1 == name.size();
    if (c == '"' || c == '\\' || c == also) text += '\\';
    if ((c > 0 && c < ' ') || (c == ' ' && at_an_end)) {
      text += fmt::format("&#{};", static_cast<int>(c));
    } else if (c != '\0') {
      text += c == '&' && may_hold_entities ? "&amp;" : name.substr(i, 1);
    }
  }
  return text;
}

}  // namespace

std::string name_from_dot(std::string_view text) {
  std::string lines;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool escape = text[i] == '\\' && i + 1 < text.size();
    if (escape) ++i;
    lines += escape && breaks_line(text[i]) ? '\n' : text[i];
  }
  return without_entities(on_one_line(lines, "\n"));
}

std::vector<std::string> names_from_dot(std::string_view list) {
  std::vector<std::string> names(1);
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (list[i] == ',') {
      names.emplace_back();
    } else {
      names.back() += list[i] == '\\' ? list.substr(i++, 2) : list.substr(i, 1);
    }
  }
  for (std::string& name : names) name = name_from_dot(name);
  std::erase(names, "");
  return names;
}

std::string lines_from_dot(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char next = text[i] == '\\' && i + 1 < text.size() ? text[i + 1] : '\0';
    plain += breaks_line(next) ? '\n' : text[i];
    if (breaks_line(next) || next == '\\') ++i;
  }
  return plain;
}

std::string label_text(const DotGraph& graph, const DotNode& node, std::string_view attribute) {
  const bool record = attribute == "label" && lowercase(node["shape"]).ends_with("record");
  return shown_text(node, attribute, {{'G', graph.name}, {'N', node.id}}, record);
}

std::string label_text(const DotGraph& graph, const DotArc& arc, std::string_view attribute) {
  const std::string& tail = graph.nodes[arc.tail].id;
  const std::string& head = graph.nodes[arc.head].id;
  const std::string both = tail + (graph.directed ? "->" : "--") + head;
  return shown_text(arc, attribute, {{'G', graph.name}, {'T', tail}, {'H', head}, {'E', both}}, false);
}

std::string name_to_dot(std::string_view name) {
  return escaped_name(name, '"');
}

std::string names_to_dot(const std::vector<std::string>& names) {
  return joined(transformed(names, [](const std::string& name) { return escaped_name(name, ','); }));
}

std::string lines_to_dot(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n') escaped += '\\';
    if (c != '\0' && c != '\r') escaped += c == '\n' ? 'n' : c;
  }
  return escaped;
}

}  // namespace warren
