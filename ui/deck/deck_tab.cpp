#include "ui/deck/deck_tab.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "core/params/values.hpp"
#include "ui/canvas/canvas.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/state/session/wording.hpp"

namespace warren::ui {
namespace {

void offer_deck(const Panel& panel, ImRect where) {
  const ImVec2 size(px(380), px(130));
  const ImVec2 at = ImFloor(where.GetCenter() - size * 0.5F);
  begin_panel("no deck", {at, at + size}, 0, {0, 0});
  label("This map is not dealt from a deck", theme().text, Font::large);
  paragraph(
      "Here you edit a deck of door cards, see its exact odds, and have decks designed for a size of "
      "dungeon.",
      theme().dim);
  if (button("Deal this map from a deck", Look::primary)) panel.session.recipes.set_generator("deck");
  end_panel();
}

/// Why a recipe's deck has no odds; empty if it has.
std::string obstacle_in(const Params& params) {
  try {
    require_allowed(generator_named("deck").params, params);
    require_playable(deck_of(params));
    return "";
  } catch (const Error& error) {
    return with_labels(error, "deck");
  }
}

}  // namespace

void use_deck(Session& session, const Gesture& gesture, const Deck& deck) {
  if (session.recipe() == nullptr) return;
  Recipe recipe = *session.recipe();
  store_deck(deck, recipe.params);
  if (recipe.params != session.recipe()->params) session.recipes.preview(gesture, std::move(recipe));
}

std::string card_title(const CardKind& kind) {
  constexpr std::array titles{"Dead end", "Straight", "Corner", "T junction", "Crossing"};
  return kind.plain() ? titles[static_cast<std::size_t>(kind.shape)] : kind.title();
}

std::string percent_text(double share) {
  constexpr double rounding = 1e-12;
  if (share > 0 && share < 0.0005) return "<0.1%";
  if (share > 0.9995 && share < 1 - rounding) return ">99.9%";
  return share <= 0 || share >= 1 - rounding ? fmt::format("{:.0f}%", 100 * share)
                                             : fmt::format("{:.1f}%", 100 * share);
}

DeckTab::DeckTab(const Panel& panel)
    : panel_(panel),
      trials_([](const auto& request, Progress* progress) {
        // About as many cards whatever the deck's size.
        return deal_many(request.first, request.second, 1,
                         std::clamp(800'000 / request.first.size() / 1000, 4, 20) * 1000, progress);
      }),
      designs_([](const auto& request, Progress* progress) {
        return design_decks(request.first, request.second, progress);
      }) {}

void DeckTab::follow(const Params& params) {
  Deck deck = deck_of(params);
  const bool changed = deck != deck_;
  deck_ = std::move(deck);
  unplayable_ = obstacle_in(params);
  if (!unplayable_.empty()) {
    ideal_.reset();
    stale_ = true;
    return;
  }
  table_ = table_rules(params);
  if (std::exchange(stale_, false) || changed) {
    ideal_ = ideal_odds(deck_);
    exact_ = ideal_.has_value();
  }
  trials_.want({deck_, table_});
  if (!exact_ && trials() != nullptr) ideal_ = trials()->ideal;
}

void DeckTab::draw(ImRect where) {
  panel_.banners.draw(where, true);
  Session& session = panel_.session;
  busy_ = false;
  if (session.recipe() == nullptr || session.recipe()->generator != "deck") {
    offer_deck(panel_, where);
  } else {
    follow(session.recipe()->params);
    const float middle = std::round(where.Min.x + std::min(where.GetWidth() * 0.53F, px(680)));
    begin_panel("deck pages", {where.Min, {middle, where.Min.y + px(44)}}, theme().panel, {px(14), px(10)});
    choose_segment("deck", {"Cards and piles", "Design for me", "By ratio"}, page_, space_left());
    end_panel();

    begin_panel("deck page", {{where.Min.x, where.Min.y + px(44)}, {middle, where.Max.y}}, theme().panel,
                {px(14), px(4)}, true);
    ImGui::BeginDisabled(session.layout().frozen);
    if (page_ == Page::cards) cards_page();
    if (page_ == Page::design) design_page();
    if (page_ == Page::ratio) ratio_page();
    ImGui::EndDisabled();
    end_panel();

    // Again, so that the chart follows a slider in the frame in which it moves.
    follow(session.recipe()->params);
    draw_list().AddRectFilled({middle, where.Min.y}, {middle + px(4), where.Max.y}, theme().bar);
    begin_panel("deck odds", {{middle + px(4), where.Min.y}, where.Max}, theme().panel, {px(14), px(10)},
                true);
    busy_ = (unplayable_.empty() && trials_.busy()) || (page_ == Page::design && designs_.busy());
    odds_panel();
    end_panel();
  }
}

}  // namespace warren::ui
