#include "core/formats/print/key_type.hpp"

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"

namespace warren {
namespace {

/// The narrowest columns for prose, and for entries of a line or two.
constexpr double prose_column = 21;
constexpr double terse_column = 15;
constexpr double entry_gap = 0.75;
constexpr Emphasis heading_style = emphasis::bold | emphasis::small_capitals;

bool is_epigraph(const std::string& note) {
  constexpr std::size_t longest = 330;
  if (note.size() > longest || std::ranges::count(note, '\n') > 3) return false;
  return std::ranges::none_of(read_note(note),
                              [](const NoteParagraph& each) { return each.depth > 0 || each.heading; });
}

std::string shortened(const std::string& heading) {
  constexpr std::size_t longest = 240;
  return heading.size() > longest ? std::string(first_bytes(heading, longest)) + "…" : heading;
}

bool is_terse(const FloorKey& floor, const std::set<Id>& called_out) {
  constexpr std::size_t bytes_an_entry = 110;
  std::size_t bytes = floor.note.size() / 4;
  for (const KeyEntry& entry : floor.entries) {
    bytes += called_out.contains(entry.room) ? 0 : entry.note.size();
    for (const KeyRemark& remark : entry.remarks) bytes += remark.words.text().size() + remark.note.size();
  }
  return bytes < bytes_an_entry * floor.entries.size();
}

/// A short entry stays in one column. A longer one leaves at least three lines in each.
void keep_entry(Galley& galley, int first) {
  const int last = galley.lines() - 1;
  galley.keep_together(first, last - first < 12 ? last : first + 2);
  galley.keep_together(std::max(first, last - 2), last);
}

}  // namespace

Galley KeyType::in_columns(double least_width) const {
  return Galley(width_, std::max(1, static_cast<int>(width_ / (least_width + 1))));
}

void KeyType::add_epigraph(Galley& galley, const std::string& note) const {
  constexpr double size = 1.1;
  for (NoteParagraph& paragraph : read_note(note)) {
    paragraph.text.swap_italics();
    // The narrowest measure that takes no more lines makes them even.
    double measure = std::min(width_, 42.0);
    const std::size_t lines = pen_.wrap(paragraph.text, size, measure).size();
    while (lines > 1 && measure > 12 && pen_.wrap(paragraph.text, size, measure - 2).size() == lines)
      measure -= 2;
    galley.add(pen_, paragraph.text,
               {.size = size, .before = 0.3, .indent = width_ - measure, .centred = true});
  }
}

void KeyType::add_note(Galley& galley, RichText lead, const std::string& note, ParagraphStyle style) const {
  constexpr int deepest = 4;
  std::vector<NoteParagraph> paragraphs = read_note(note);
  if (!lead.empty()) {
    if (!paragraphs.empty() && paragraphs[0].depth == 0 && !paragraphs[0].heading) {
      lead.add(" ").add(paragraphs[0].text);
      paragraphs.erase(paragraphs.begin());
    }
    galley.add(pen_, lead, style);
    style = {.before = 0.3, .indent = style.indent + style.turnover};
  }
  bool in_list = false;
  for (const NoteParagraph& paragraph : paragraphs) {
    stop_if_cancelled(progress_);
    const bool item = !paragraph.bullet.empty();
    galley.add(pen_, paragraph.text,
               {.size = paragraph.heading ? 1.08 : 1,
                .before = paragraph.heading ? std::max(style.before, entry_gap)
                          : item && in_list ? 0.1
                                            : style.before,
                .indent = style.indent + 1.3 * std::min(paragraph.depth, deepest),
                .bullet = RichText(paragraph.bullet)});
    if (paragraph.heading) galley.keep_together(galley.lines() - 1, galley.lines());
    style.before = paragraph.heading ? 0.1 : 0.4;
    in_list = paragraph.depth > 0;
  }
}

void KeyType::add_entry(Galley& galley, const KeyEntry& entry, bool called_out, double indent) const {
  const int first = galley.lines();
  const auto style = [&](double before) {
    return ParagraphStyle{.before = galley.lines() == first ? entry_gap : before, .indent = indent};
  };
  RichText heading(entry.heading, heading_style);
  if (!entry.aside.empty()) heading.add(" (" + entry.aside + ')', emphasis::italic);
  galley.add(pen_, heading, {.size = 1.12, .before = entry_gap, .indent = indent});
  if (!called_out) add_note(galley, {}, entry.note, style(0.05));
  double gap = entry.note.size() < 100 || called_out ? 0.1 : 0.4;
  for (const KeyRemark& remark : entry.remarks) {
    ParagraphStyle own = style(std::exchange(gap, 0.1));
    if (remark.kind == KeyRemark::thing || remark.kind == KeyRemark::door) own.turnover = 0.9;
    if (remark.kind == KeyRemark::exits) own.color = soft_ink;
    add_note(galley, remark.words, remark.note, own);
  }
  if (called_out && galley.lines() == first)
    galley.add(pen_, RichText("See the map.", emphasis::italic), style(0));
  galley.hang(first, RichText(entry.number, emphasis::bold), indent - 0.6);
  keep_entry(galley, first);
}

Galley KeyType::title(const Key& key) const {
  Galley galley(width_);
  if (key.title.empty()) return galley;
  const RichText text(shortened(key.title), emphasis::small_capitals);
  // A title gets smaller before it takes a second line.
  const double size = std::clamp(0.96 * width_ / pen_.width(text, 1), 2.0, 3.1);
  galley.add(pen_, text, {.size = size, .centred = true});
  galley.add_ornament();
  return galley;
}

Galley KeyType::introduction(const Key& key) const {
  const bool brief = is_epigraph(key.introduction);
  Galley galley = brief ? Galley(width_) : in_columns(prose_column);
  if (brief) {
    add_epigraph(galley, key.introduction);
  } else {
    add_note(galley, {}, key.introduction, {});
  }
  return galley;
}

Galley KeyType::heading(const FloorKey& floor) const {
  Galley galley(width_);
  galley.add(pen_, RichText(shortened(floor.heading), emphasis::small_capitals),
             {.size = 1.9, .centred = true});
  if (is_epigraph(floor.note)) add_epigraph(galley, floor.note);
  return galley;
}

Galley KeyType::entries(const FloorKey& floor, const std::set<Id>& called_out) const {
  Galley galley = in_columns(is_terse(floor, called_out) ? terse_column : prose_column);
  if (!is_epigraph(floor.note)) add_note(galley, {}, floor.note, {});
  std::size_t digits = 1;
  for (const KeyEntry& entry : floor.entries) digits = std::max(digits, entry.number.size());
  const double indent = 0.65 + 0.6 * static_cast<double>(digits);
  // The map shows the exits of bare rooms, so several share a closing line.
  const bool shared = std::ranges::count(floor.entries, true, &KeyEntry::bare) > 1;
  std::vector<std::string> bare;
  for (const KeyEntry& entry : floor.entries) {
    stop_if_cancelled(progress_);
    if (shared && entry.bare) {
      bare.push_back(entry.number);
    } else {
      add_entry(galley, entry, called_out.contains(entry.room), indent);
    }
  }
  if (shared)
    galley.add(pen_, RichText(capitalized(rooms_in_words(bare)) + " are empty.", emphasis::italic),
               {.before = entry_gap, .indent = indent});
  return galley;
}

Galley KeyType::bestiary_heading(const Key& key) const {
  Galley galley(width_);
  galley.add(pen_, RichText(key.bestiary_heading, emphasis::small_capitals), {.size = 1.9, .centred = true});
  if (galley.lines() > 0) galley.add_ornament();
  return galley;
}

Galley KeyType::bestiary(const Key& key) const {
  Galley galley = in_columns(prose_column);
  for (const KeyRemark& remark : key.bestiary) {
    const int first = galley.lines();
    add_note(galley, remark.words, remark.note, {.before = 0.55, .turnover = 0.9});
    galley.add(pen_, RichText(remark.places), {.color = soft_ink, .indent = 0.9});
    keep_entry(galley, first);
  }
  return galley;
}

}  // namespace warren
