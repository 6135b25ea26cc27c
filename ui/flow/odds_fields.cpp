#include <algorithm>

#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/edit/patterns.hpp"
#include "core/flow/patterns.hpp"
#include "core/looks/icons.hpp"
#include "core/params/values.hpp"
#include "ui/flow/flow_tab.hpp"
#include "ui/kit/param_widgets.hpp"
#include "ui/kit/text_fields.hpp"

namespace warren::ui {
namespace {

constexpr const char* as_drawn = "The edge as drawn";

class OddsFields {
 public:
  OddsFields(const Panel& panel, FlowEditor& editor, Library& library, int edge)
      : editor_(editor),
        library_(library),
        edge_(edge),
        whole_(*editor.drawn()),
        odds_(editor.flow()->edges[edge].odds),
        has_floors_(panel.session.project().size() > 1) {}

  void draw() const {
    ramp_rows<Chance>({.key = "chance",
                       .label = "Chance",
                       .help = "The share of seeds that have this edge. What only it leads to goes with it.",
                       .type = ParamType::chance,
                       .initial = percent(100)},
                      odds_.chance, odds_.last_chance,
                      [](EdgeOdds& odds) { return std::tie(odds.chance, odds.last_chance); });
    field_label("One of several",
                "Of the edges that lead into one node and have this on, each seed keeps one. So the node "
                "hangs on any one of them.");
    if (bool alternative = odds_.alternative; checkbox("edge is an alternative", alternative, false))
      change("alternative", [&](EdgeOdds& odds) { odds.alternative = alternative; });
    for (std::size_t place = 0; place < odds_.slot.size() && editor_.selection.size() > 0; ++place)
      choice_rows(place);
    if (editor_.selection.size() > 0) add_choice_field();
  }

 private:
  void change(const std::string& field, const std::function<void(EdgeOdds&)>& how) const {
    editor_.preview({"Change what an edge leaves to chance", control_id(field)},
                    [&](Flow& flow) { how(flow.edges[edge_].odds); });
  }

  /// `values` gives the two members that the rows stand for.
  template <class T, class Values>
  void ramp_rows(const Param& param, T first, std::optional<T> last, Values values) const {
    const auto row = [&](const Param& own, T shown, bool of_last) {
      const auto text = param_row(own, "edge's " + own.key, shown);
      if (!text) return;
      change(own.key, [&](EdgeOdds& odds) {
        const Value value = parse_value(own, own.label, *text);
        require_allowed(own, own.label, value);
        auto [on_first, on_last] = values(odds);
        (of_last ? on_last.emplace() : on_first) = std::get<T>(value);
        if (on_last == on_first) on_last.reset();
      });
    };
    row(param, first, false);
    if (has_floors_ || last) row(for_last_floor(param, first), last.value_or(first), true);
  }

  void choice_rows(std::size_t place) const {
    const SlotChoice& choice = odds_.slot[place];
    const Flow* pattern = find_pattern(whole_, choice.pattern);
    const std::string title = choice.pattern.empty() ? as_drawn : choice.pattern;
    slot_label(place == 0);
    const float width = space_left() - ImGui::GetFrameHeight() - px(2);
    const bool opened =
        button(fitted(title, width - px(16)), Look::chosen, width, fmt::format("pattern {}", place));
    if (pattern != nullptr)
      tooltip(title,
              pattern->note + (pattern->note.empty() ? "" : "\n\n") + "Click to see it and to change it.");
    ImGui::SameLine(0, px(2));
    const bool removed = icon_button(icon::close, fmt::format("remove pattern {}", place));
    if (odds_.slot.size() > 1) {
      ramp_rows<int>({.key = fmt::format("weight {}", place),
                      .label = "Weight",
                      .help = "How often it is drawn, against the slot's others.",
                      .limits = {0, 100},
                      .slider_max = 50,
                      .initial = 10},
                     choice.weight, choice.last_weight, [place](EdgeOdds& odds) {
                       return std::tie(odds.slot[place].weight, odds.slot[place].last_weight);
                     });
    }
    if (removed) {
      editor_.edit("Take a pattern from a slot", [&](Flow& flow) {
        std::vector<SlotChoice>& slot = flow.edges[edge_].odds.slot;
        slot.erase(slot.begin() + static_cast<std::ptrdiff_t>(place));
      });
    }
    if (!opened || pattern == nullptr) return;
    editor_.edit_whole("Make a pattern your own", [&](Flow& flow) { adopt_pattern(flow, choice.pattern); });
    editor_.show_pattern(choice.pattern);
  }

  static void slot_label(bool first) {
    field_label(first ? "Slot" : "", "Each seed puts one of these patterns in the place of the edge.");
  }

  void add_choice_field() const {
    std::vector<std::string> names;
    for (const std::vector<Flow>* list : {&whole_.patterns, &library_.patterns(), &built_in_patterns()}) {
      for (const Flow& pattern : *list) {
        if (!has_item(names, pattern.name) && !has_item(odds_.slot, pattern.name, &SlotChoice::pattern))
          names.push_back(pattern.name);
      }
    }
    if (!odds_.slot.empty() && !has_item(odds_.slot, "", &SlotChoice::pattern))
      names.insert(names.begin(), "");
    std::vector<std::string> titles =
        texts_of(names, [](const std::string& name) { return name.empty() ? as_drawn : name; });
    titles.insert(titles.begin(), "Draw a new pattern…");
    slot_label(odds_.slot.empty());
    const auto chosen =
        dropdown("add pattern", fmt::format("{}  Add a pattern", icon::plus), titles, space_left());
    if (!chosen) return;
    std::string name = *chosen == 0 ? "" : names[*chosen - 1];
    editor_.edit_whole("Add a pattern to a slot", [&](Flow& flow) {
      if (*chosen == 0) name = add_new_pattern(flow);
      const Flow* kept = pattern_named(library_.patterns(), name);
      if (*chosen > 0 && kept != nullptr && pattern_named(flow.patterns, name) == nullptr)
        put_pattern(flow.patterns, *kept, library_.patterns());
      editor_.shown_part(flow).edges[edge_].odds.slot.push_back({name});
    });
    if (*chosen == 0 && !name.empty()) editor_.show_pattern(name);
  }

  FlowEditor& editor_;
  Library& library_;
  int edge_;
  // Copies, since an edit replaces the recipe.
  Flow whole_;
  EdgeOdds odds_;
  bool has_floors_;
};

}  // namespace

Param for_last_floor(Param param, Value first) {
  param.key = "last " + param.key;
  param.label = "… last floor";
  param.help = "The value on the last floor. The floors between get values between.";
  param.initial = std::move(first);
  return param;
}

void odds_fields(const Panel& panel, FlowEditor& editor, Library& library, int edge) {
  if (edge < std::ssize(editor.flow()->edges)) OddsFields(panel, editor, library, edge).draw();
}

}  // namespace warren::ui
