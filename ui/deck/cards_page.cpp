#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/looks/icons.hpp"
#include "core/looks/looks.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "ui/actions/actions.hpp"
#include "ui/canvas/brush.hpp"
#include "ui/deck/deck_tab.hpp"
#include "ui/kit/param_widgets.hpp"
#include "ui/kit/widgets.hpp"

namespace warren::ui {
namespace {

/// Where the columns of counts are.
struct Columns {
  float left;
  float width;
  int piles;
  bool pool;

  [[nodiscard]] float x(int column) const { return left + width * static_cast<float>(column); }
};

/// A number to type over, with a slider under it. True if it changed.
bool count_cell(Session& session, const std::string& name, int& count, ImVec2 at, float width) {
  const int before = count;
  ImGui::SetCursorScreenPos(at);
  ImGui::PushStyleColor(ImGuiCol_Text, count == 0 ? faded(theme().dim, 0.7F) : theme().text);
  const auto typed = entry_field(name + " field", std::to_string(count), width - px(8));
  ImGui::PopStyleColor();
  if (typed) {
    const auto number = parse_whole(trimmed(*typed));
    if (number && *number >= 0 && *number <= limits::cards) {
      count = static_cast<int>(*number);
    } else {
      session.notices.complain(fmt::format("A count of cards is a whole number from 0 to {}, not {}.",
                                           limits::cards, in_quotes(*typed)));
    }
  }
  ImGui::SetCursorScreenPos(at + ImVec2(0, px(22)));
  count = plain_slider(name + " slider", count, {0, 30}, width - px(8));
  return count != before;
}

void ask_for_name(const Panel& panel, const Deck& deck, std::optional<std::size_t> renamed) {
  const auto named = [&session = panel.session, deck, renamed](const std::string& typed) {
    const auto taken = [&](const std::string& name) {
      return std::ranges::any_of(deck.kinds,
                                 [&](const CardKind& kind) { return same_word(kind.name, name); });
    };
    for (std::size_t i = 0; i < deck.kinds.size(); ++i) {
      if (i != renamed && same_word(deck.kinds[i].title(), typed))
        return session.notices.complain("There is a card of that name already.");
    }
    if (renamed) {
      const std::string& row = deck.kinds[*renamed].name;
      return session.recipes.preview_param("Rename the card " + typed, cell_key(cards_key, row, "name"),
                                           typed == row ? "" : typed);
    }
    CardKind added{canonical_role(typed)};
    std::ranges::replace(added.name, '.', '_');
    while (taken(added.name)) added.name += '_';
    if (added.name != typed) added.label = typed;
    added.copies[std::max(0, deck.piles() - 1)] = 1;
    Deck changed = deck;
    changed.kinds.push_back(std::move(added));
    use_deck(session, "Add the card " + typed, changed);
  };

  panel.prompts.text = {renamed ? "Rename the card" : "A new kind of card",
                        "Its rooms get this name. Click its picture for its doors and role.",
                        renamed ? "Rename" : "Add", named};
}

/// Gives the label of the change that was chosen; empty for none.
std::string card_menu(const Panel& panel, Deck& deck, std::size_t index) {
  if (!ImGui::BeginPopup("card")) return "";
  CardKind& kind = deck.kinds[index];
  const CardKind before = kind;
  label("Doors", theme().dim);
  for (std::size_t shape = 0; shape < card_shape_names.size(); ++shape) {
    if (shape > 0) ImGui::SameLine(0, px(4));
    const Look look = kind.shape == static_cast<CardShape>(shape) ? Look::chosen : Look::flat;
    ImGui::BeginDisabled(before.plain() && look != Look::chosen);
    if (icon_button("", "shape " + std::string(card_shape_names[shape]), look, px(44)))
      kind.shape = static_cast<CardShape>(shape);
    ImGui::EndDisabled();
    if (before.plain()) tooltip("A plain card is named for its doors", "Rename it to give it others.");
    draw_card(ImGui::GetItemRectMin() + ImVec2(px(5), px(5)), px(34),
              doors_of(static_cast<CardShape>(shape)));
  }
  label("Role", theme().dim);
  for (const std::string role : {"", "boss", "treasure", "shop"}) {
    if (list_row(role.empty() ? "None" : capitalized(role), kind.role == role)) kind.role = role;
  }
  if (list_row("A role of your own…")) {
    panel.prompts.text = {"A role of your own", "Such as shrine, library or miniboss.", "Set role",
                          [&session = panel.session, deck, index](const std::string& role) {
                            Deck changed = deck;
                            changed.kinds[index].role = canonical_role(role);
                            use_deck(session, "Change a card's role", changed);
                          }};
  }
  ImGui::Separator();
  if (list_row("Rename…")) ask_for_name(panel, deck, index);
  const bool removed = list_row("Remove this kind");
  ImGui::EndPopup();
  if (removed) deck.kinds.erase(deck.kinds.begin() + static_cast<std::ptrdiff_t>(index));
  return removed || kind != before ? (removed ? "Remove the card " : "Change the card ") + card_title(before)
                                   : "";
}

void card_row(const Panel& panel, Deck& deck, std::size_t index, const Columns& columns,
              std::optional<double> drawn) {
  Session& session = panel.session;
  CardKind& kind = deck.kinds[index];
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float size = px(42);
  const Badge badge = session.scene().badges().role(kind.role);
  ImGui::PushID(kind.name.c_str());
  if (icon_button("", "card " + kind.name, Look::flat, size + px(4))) ImGui::OpenPopup("card");
  tooltip(card_title(kind), "Click for its doors and role.");
  const float text = columns.left - at.x - size - px(14);
  ImGui::SameLine(0, px(2));
  if (button("", Look::flat, text + px(6), "rename " + kind.name)) ask_for_name(panel, deck, index);
  tooltip(card_title(kind),
          "Click to rename it. Below its name is the share of deals on the table in which any such card is "
          "drawn.");
  draw_card(at + ImVec2(px(2), px(2)), size, doors_of(kind.shape),
            kind.role.empty() ? rgb(0xEAE6DA) : mixed(rgb(0xEAE6DA), badge.color, 0.55F));

  draw_text(at + ImVec2(size + px(10), px(4)), fitted(card_title(kind), text), theme().text);
  const std::string detail = drawn               ? fmt::format("drawn {:.0f}%", 100 * *drawn)
                             : kind.role.empty() ? counted(door_count(kind.shape), "door")
                                                 : capitalized(kind.role);
  draw_text(at + ImVec2(size + px(10), px(24)),
            fitted(kind.role.empty() ? detail : fmt::format("{} {}", badge.icon, detail), text + px(8),
                   Font::small),
            kind.role.empty() ? theme().dim : badge.color, Font::small);

  std::string change;
  for (int column = 0; column < columns.piles + (columns.pool ? 1 : 0); ++column) {
    const bool pool = column == columns.piles;
    const std::string name = kind.name + " " + (pool ? "pool" : pile_column(column));
    if (count_cell(session, name, pool ? kind.pooled : kind.copies[column], {columns.x(column), at.y},
                   columns.width)) {
      change = fmt::format("Change {} in {}", card_title(kind),
                           pool ? "the pool" : fmt::format("pile {}", column + 1));
    }
  }
  if (std::string chosen = card_menu(panel, deck, index); !chosen.empty()) change = std::move(chosen);
  ImGui::PopID();
  if (!change.empty()) use_deck(session, {change, active_widget()}, deck);
  ImGui::SetCursorScreenPos(at + ImVec2(0, px(46)));
  ImGui::Dummy({0, 0});
}

void blind_row(Session& session, Deck& deck, const Columns& columns) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  draw_text(at + ImVec2(0, px(4)), "Blind from the pool", theme().text);
  const int spare = total(deck.pool()) - deck.blind_cards();
  draw_text(at + ImVec2(0, px(24)),
            spare < 0 ? fmt::format("{} too many", -spare) : fmt::format("{} left out", spare),
            spare < 0 ? theme().error : theme().dim, Font::small);
  for (int pile = 0; pile < columns.piles; ++pile) {
    if (count_cell(session, "blind " + pile_column(pile), deck.blind[pile], {columns.x(pile), at.y},
                   columns.width)) {
      use_deck(session, {fmt::format("Change the blind cards of pile {}", pile + 1), active_widget()}, deck);
    }
  }
  ImGui::SetCursorScreenPos(at + ImVec2(0, px(46)));
  ImGui::Dummy({0, 0});
}

void headings(const Deck& deck, const Columns& columns) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  draw_text(at, counted(deck.size(), "card"), theme().text, Font::bold);
  draw_text(at + ImVec2(0, px(18)), "Pile 1 is drawn first", theme().dim, Font::small);
  for (int column = 0; column < columns.piles + (columns.pool ? 1 : 0); ++column) {
    const bool pool = column == columns.piles;
    const int cards = pool ? total(deck.pool()) : total(deck.chosen(column)) + deck.blind[column];
    const bool narrow = columns.width < px(56);
    draw_text({columns.x(column), at.y},
              pool ? "Pool" : fmt::format("{}{}", narrow ? "" : "Pile ", column + 1), theme().text,
              Font::bold);
    draw_text({columns.x(column), at.y + px(18)}, narrow ? std::to_string(cards) : counted(cards, "card"),
              theme().dim, Font::small);
  }
  ImGui::Dummy({0, px(34)});
}

}  // namespace

void DeckTab::cards_page() {
  Session& session = panel_.session;
  // One click may end the typing in one row and move the slider of another, so all rows change this copy.
  Deck deck = deck_;
  // Undo takes back the piles that a change brought.
  if (const int entry = session.document().position(); std::exchange(history_entry_, entry) > entry)
    piles_shown_ = 1;
  piles_shown_ = std::max(piles_shown_, deck.piles());
  pool_shown_ = pool_shown_ || total(deck.pool()) + deck.blind_cards() > 0;
  const auto count = static_cast<float>(piles_shown_ + (pool_shown_ ? 1 : 0));
  const float available = space_left();
  const float width = std::floor(std::clamp((available - px(136)) / count, px(34), px(150)));
  const Columns columns{ImGui::GetCursorScreenPos().x + px(140), width, piles_shown_, pool_shown_};

  headings(deck, columns);
  std::vector<std::size_t> order(deck.kinds.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(
      order, {}, [&](std::size_t i) { return std::pair(!deck.kinds[i].plain(), deck.kinds[i].shape); });
  const Trials* dealt = unplayable_.empty() ? trials() : nullptr;
  for (const std::size_t index : order) {
    if (index >= deck.kinds.size()) continue;  // a card has just been removed
    const bool has_share = dealt != nullptr && index < dealt->drawn.size();
    card_row(panel_, deck, index, columns, has_share ? std::optional(dealt->drawn[index]) : std::nullopt);
  }
  if (pool_shown_) blind_row(session, deck, columns);

  if (button(fmt::format("{}  Card", icon::plus), Look::plain, 0, "add card"))
    ask_for_name(panel_, deck, std::nullopt);
  tooltip("Add a kind of card", "With a name and perhaps a role, such as a boss card for the bottom pile.");
  ImGui::SameLine();
  ImGui::BeginDisabled(piles_shown_ == most_piles);
  if (button(fmt::format("{}  Pile", icon::plus), Look::plain, 0, "add pile")) ++piles_shown_;
  ImGui::EndDisabled();
  tooltip("Add a pile", "Piles steer the size: each is shuffled by itself, and they are stacked.");
  ImGui::SameLine();
  ImGui::BeginDisabled(piles_shown_ == 1);
  if (button("Merge last pile")) {
    Deck merged = deck;
    const int last = --piles_shown_;
    for (CardKind& kind : merged.kinds) kind.copies[last - 1] += std::exchange(kind.copies[last], 0);
    merged.blind[last - 1] += std::exchange(merged.blind[last], 0);
    use_deck(session, "Merge the last two piles", merged);
  }
  ImGui::EndDisabled();
  tooltip("Merge last pile", "Shuffles it into the one above.");
  flow(text_size("Deal some blind").x + px(44));
  ImGui::BeginDisabled(total(deck.pool()) + deck.blind_cards() > 0);
  checkbox("Deal some blind", pool_shown_);
  ImGui::EndDisabled();
  tooltip("Deal some blind",
          "Piles may also take cards unseen from a common pool, which is quicker at a real table. Empty the "
          "pool to switch this off.");
  panel_.actions.button("file.print_cards");
  for (std::size_t i = 0; dealt != nullptr && i < std::min(dealt->drawn.size(), deck.kinds.size()); ++i) {
    if (!deck.kinds[i].role.empty() && dealt->drawn[i] < 0.95)
      footnote(
          fmt::format("{} is drawn in only {} of first deals. An earlier pile, farther left, makes it surer.",
                      card_title(deck.kinds[i]), percent_text(dealt->drawn[i])),
          theme().warning);
  }
}

}  // namespace warren::ui
