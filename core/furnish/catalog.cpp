#include "core/furnish/catalog.hpp"

#include <algorithm>
#include <set>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/model/contents.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "core/templates/templates.hpp"
#include "warren/painting.hpp"

namespace warren {
namespace {

template <class Item>
const Item* own_or_built_in(const Furnishing& own, std::vector<Item> Furnishing::* list,
                            std::string_view name) {
  const Item* found = with_name(own.*list, name);
  return found != nullptr ? found : with_name(built_in_furnishing().*list, name);
}

template <class Item>
std::vector<const Item*> own_and_built_in(const Furnishing& own, std::vector<Item> Furnishing::* list) {
  std::vector<const Item*> all = transformed(own.*list, [](const Item& item) { return &item; });
  for (const Item& item : built_in_furnishing().*list) {
    if (with_name(own.*list, item.name) == nullptr) all.push_back(&item);
  }
  std::ranges::stable_sort(all, {}, [](const Item* item) { return lowercase(item->name); });
  return all;
}

template <class Item>
void put_by_name(std::vector<Item>& items, Item item) {
  Item* old = with_name(items, item.name);
  (old != nullptr ? *old : items.emplace_back()) = std::move(item);
}

template <class Item>
void require_names(const std::vector<Item>& items, std::string_view noun) {
  if (items.size() > most_purposes)
    fail("There are {} {}s; the limit is {}.", items.size(), noun, most_purposes);
  std::set<std::string> names;
  for (const Item& item : items) {
    if (trimmed(item.name).empty() || same_word(item.name, no_theme))
      fail("A {} needs a name, other than {}.", noun, in_quotes(no_theme));
    if (!names.insert(lowercase(item.name)).second)
      fail("There are two {}s named {}.", noun, in_quotes(item.name));
  }
}

bool lies_within(Range inner, Range outer) {
  return outer.min <= inner.min && inner.min <= inner.max && inner.max <= outer.max;
}

void require_valid_rule(const Purpose& purpose, std::size_t place) {
  const FurnitureRule& rule = purpose.rules[place];
  const auto require = [&](bool holds, std::string_view cause) {
    if (!holds) fail("Row {} of the purpose {} {}.", place + 1, in_quotes(purpose.name), cause);
  };
  require(!rule.things.empty() && !has_item(rule.things, ""), "names no thing");
  require(std::ranges::none_of(rule.things, gives_by_kind),
          "places a key, item or lever, which only locks do");
  require(stands_by_others(rule.anchor) != rule.by.empty(),
          "must name what it stands by if it is beside, around or before, and otherwise not");
  require(lies_within({rule.least, rule.most == 0 ? rule.least : rule.most}, furniture_counts),
          "needs more things than it may place");
  require(lies_within(rule.gap, furniture_gaps), "has a gap that is not a range from 0 to 20");
  require(lies_within({std::min(rule.size.x, rule.size.y), std::max(rule.size.x, rule.size.y)},
                      {0, limits::footprint}),
          "has a size that is not from 0 to 60");
}

}  // namespace

std::string canonical_thing(std::string_view text) {
  std::string lower = lowercase(trimmed(text));
  return marker_facts(lower).name.empty() ? std::string(trimmed(text)) : lower;
}

const Furnishing& furnishing_of(const Layout& layout) {
  return layout.recipe ? layout.recipe->furnishing : layout.furnishing;
}

const Purpose* find_purpose(const Furnishing& own, std::string_view name) {
  return own_or_built_in(own, &Furnishing::purposes, name);
}

const Theme* find_theme(const Furnishing& own, std::string_view name) {
  return own_or_built_in(own, &Furnishing::themes, name);
}

std::vector<const Purpose*> all_purposes(const Furnishing& own) {
  return own_and_built_in(own, &Furnishing::purposes);
}

std::vector<const Theme*> all_themes(const Furnishing& own) {
  return own_and_built_in(own, &Furnishing::themes);
}

const Theme* theme_for(const Furnishing& own, const Params& params) {
  const std::string name = value_or(params, theme_key, std::string(no_theme));
  const Theme* theme = find_theme(own, name);
  if (theme == nullptr && !same_word(name, no_theme)) {
    fail_with(code::bad_parameter, "{} is {}, but there is no such theme. {}", key_of(theme_key),
              in_quotes(name), suggestion(name, transformed(all_themes(own), &Theme::name)));
  }
  return theme;
}

const Theme* theme_of(const Layout& layout) {
  if (!layout.recipe) return nullptr;
  return find_theme(layout.recipe->furnishing, value_or(layout.recipe->params, theme_key, std::string()));
}

void put_purpose(Furnishing& own, Purpose purpose) {
  put_by_name(own.purposes, std::move(purpose));
}

void put_theme(Furnishing& own, Theme theme) {
  put_by_name(own.themes, std::move(theme));
}

const Purpose* purpose_named_by(const Furnishing& own, const Room& room) {
  if (room.details.name.empty() && room.node.empty()) return nullptr;
  std::string name = room.details.name.empty() ? room.node : room.details.name;
  if (room.details.name.empty()) std::ranges::replace(name, '_', ' ');
  for (std::string_view rest = trimmed(name); !rest.empty();) {
    if (const Purpose* purpose = find_purpose(own, rest)) return purpose;
    rest.remove_prefix(std::min(rest.find_first_of(" -_"), rest.size() - 1) + 1);
  }
  return nullptr;
}

bool shows_art(const Plan& plan, const Room& room, const Template* original) {
  return original != nullptr && original->painting && !original->painting->layers.empty() &&
         stamp_under(plan, room, *original);
}

const Purpose* purpose_served(const Furnishing& own, const Template& served_by) {
  for (const std::string& word : served_by.roles) {
    if (const Purpose* purpose = has_item(role::built_in, word) ? nullptr : find_purpose(own, word))
      return purpose;
  }
  return nullptr;
}

void put_all(Furnishing& own, const Furnishing& more) {
  for (const Purpose& purpose : more.purposes) put_purpose(own, purpose);
  for (const Theme& theme : more.themes) put_theme(own, theme);
  for (const StockTable& table : more.stock) put_by_name(own.stock, table);
}

void require_valid(const Furnishing& own) {
  require_names(own.purposes, "purpose");
  require_names(own.themes, "theme");
  for (const Purpose& purpose : own.purposes) {
    if (purpose.rules.size() > most_furniture_rules) {
      fail("The purpose {} has {} rows; the limit is {}.", in_quotes(purpose.name), purpose.rules.size(),
           most_furniture_rules);
    }
    if (purpose.area.max > 0 && purpose.area.min > purpose.area.max)
      fail("The purpose {} wants more tiles at least than at most.", in_quotes(purpose.name));
    for (std::size_t place = 0; place < purpose.rules.size(); ++place) require_valid_rule(purpose, place);
  }
  for (const Theme& theme : own.themes) {
    for (const auto& [name, weight] : theme.parts) {
      if (!name.empty() && find_purpose(own, name) == nullptr) {
        fail("The theme {} has the purpose {}, which does not exist. {}", in_quotes(theme.name),
             in_quotes(name), suggestion(name, transformed(all_purposes(own), &Purpose::name)));
      }
      if (!lies_within({weight, weight}, theme_weights))
        fail("The theme {} has a weight that is not from 0 to 100.", in_quotes(theme.name));
    }
  }
}

}  // namespace warren
