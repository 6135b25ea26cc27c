#include "core/generate/refusals/refusals.hpp"

#include <algorithm>
#include <cstdint>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/generate/generators/deck/deck.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"
#include "warren/generate.hpp"

namespace warren {
namespace {

constexpr std::size_t effort_of_a_trial = 2'500;
constexpr std::size_t effort_of_all_trials = 300'000;
constexpr std::size_t most_remedies = 3;

/// A change to a recipe.
struct Change {
  std::string text;  ///< "lower locks to 2"
  std::function<void(Recipe&)> apply;
};
/// Changes of one kind, the smallest first.
using Remedy = std::vector<Change>;

/// Lists what might help against a setback, the likeliest first. What does not apply to the recipe is left
/// out.
class Remedies {
 public:
  Remedies(const Setback& setback, const Context& context)
      : context_(context), declared_(context.generator.params) {
    const Rule* rule = rule_for(context.rules, setback.role);
    switch (setback.cause) {
      case Cause::no_space_for_start:
      case Cause::growth_stopped:
        without_templates();
        lower("rooms", 1);
        more_space();
        set("big_room_chance", Chance{});
        lower(std::string(passage_key), 1);
        break;
      case Cause::no_boss_for_path:
        sure_boss();
        break;
      case Cause::template_does_not_fit:
        without_templates();
        break;
      case Cause::no_door_for_lock:
      case Cause::no_room_for_key:
        lower("locks", 0);
        set("doors", "tree");
        set("big_room_chance", Chance{});
        break;
      case Cause::no_cell_for_secret:
        lower("secret_rooms", 0);
        more_space();
        break;
      case Cause::too_narrow:
      case Cause::pin_not_reached:
        lower(std::string(passage_key), 1);
        break;
      case Cause::lock_bypassed:
      case Cause::too_few_rooms_fit:
      case Cause::rule_broken:
        break;
    }
    if (rule != nullptr) loosen(*rule);
    set("redeal", true);
    if (setback.cause >= Cause::template_does_not_fit) more_rooms();
    fewer_pins();
    if (rule != nullptr) set_cell(*rule, "required", false);
  }

  [[nodiscard]] const std::vector<Remedy>& all() const { return remedies_; }

 private:
  static Change setting(const std::string& verb, const std::vector<std::pair<std::string, Value>>& values) {
    std::vector<std::string> parts;
    parts.reserve(values.size());
    for (const auto& [key, value] : values)
      parts.push_back(key_of(key) + (std::holds_alternative<bool>(value) ? "" : " to " + value_text(value)));
    return {verb + ' ' + joined(parts, " and "), [values](Recipe& recipe) {
              for (const auto& [key, value] : values) set_param(recipe, key, value_text(value));
            }};
  }

  static Change setting(const std::string& key, const Value& value) {
    const bool* on = std::get_if<bool>(&value);
    return setting(on == nullptr ? "set" : *on ? "turn on" : "turn off", {{key, value}});
  }

  void set(const std::string& key, const Value& value) {
    const auto now = context_.params.find(key);
    if (now != context_.params.end() && now->second != value) remedies_.push_back({setting(key, value)});
  }

  /// A rule of the generator's own has no row yet, and setting any cell replaces all of it.
  void set_cell(const Rule& rule, std::string_view column, const Value& value) {
    remedies_.push_back({setting(cell_key(rules_key, rule.role, column), value)});
  }

  void lower(const std::string& key, int now, int least) {
    Remedy remedy;
    for (const int next : {now - 1, now * 3 / 4, now / 2, now / 4, now / 8, least}) {
      if (next < least || next >= now) continue;
      remedy.push_back(setting("lower", {{key, next}}));
      now = next;
    }
    remedies_.push_back(std::move(remedy));
  }

  void lower(const std::string& key, int least) { lower(key, value_or(context_.params, key, least), least); }

  /// A parameter that is 0 has no limit, and so is not raised.
  void raise(const std::vector<std::string>& keys) {
    Remedy remedy;
    for (const int halves : {3, 4, 8}) {
      std::vector<std::pair<std::string, Value>> values;
      for (const std::string& key : keys) {
        const int now = value_or(context_.params, key, 0);
        const int next =
            now == 0 ? 0 : std::min((now * halves + 1) / 2, find_param(declared_, key)->limits.max);
        if (next > now) values.emplace_back(key, next);
      }
      if (!values.empty()) remedy.push_back(setting("raise", values));
    }
    remedies_.push_back(std::move(remedy));
  }

  void loosen(const Rule& rule) {
    const auto cell = [&](std::string_view column) { return cell_key(rules_key, rule.role, column); };
    lower(cell("count"), rule.count, 1);
    lower(cell("min_distance"), rule.min_distance, 0);
    raise({cell("max_distance")});
    if (rule.dead_end) set_cell(rule, "dead_end", false);
    if (rule.locked) set_cell(rule, "locked", false);
    if (rule.path != BossPath::any) set_cell(rule, "path", "any");
    if (rule.role == role::boss) set("boss", "farthest");
  }

  void sure_boss() {
    const Rule boss{std::string(role::boss)};
    const Rule* rule = rule_for(context_.rules, role::boss);
    if (rule == nullptr || rule->count == 0) return set_cell(boss, "count", 1);
    set(cell_key(rules_key, role::boss, "chance"), percent(100));
    set(cell_key(rules_key, role::boss, "required"), true);
    lower(cell_key(rules_key, role::boss, "min_distance"), 0);
  }

  void more_space() {
    raise({"width", "height"});
    raise({"grid_width", "grid_height"});
    raise({"table_width", "table_height"});
  }

  void more_rooms() {
    raise({"rooms"});
    raise({"target_rooms"});
    if (find_param(declared_, cards_key) == nullptr) return;
    remedies_.push_back({{"double the number of cards", [](Recipe& recipe) {
                            Deck deck = deck_of(recipe.params);
                            for (CardKind& kind : deck.kinds) {
                              for (int& copies : kind.copies) copies *= 2;
                            }
                            store_deck(deck, recipe.params);
                          }}});
  }

  void without_templates() {
    if (context_.stamps.empty()) return;
    remedies_.push_back({{"use no templates, or ones with more door spots",
                          [](Recipe& recipe) { recipe.templates.clear(); }}});
  }

  void fewer_pins() {
    const Pins& keep = context_.recipe.keep;
    if (!keep.no_build.empty())
      remedies_.push_back(
          {{"clear the no-build areas", [](Recipe& recipe) { recipe.keep.no_build.clear(); }}});
    if (keep.rooms.empty()) return;
    remedies_.push_back({{keep.patch ? "reroll the whole map without pins" : "release the pins",
                          [](Recipe& recipe) { recipe.keep = {Plan{.no_build = recipe.keep.no_build}}; }}});
  }

  const Context& context_;
  const std::vector<Param>& declared_;
  std::vector<Remedy> remedies_;
};

bool got_past(const Attempts& done, const Setback& setback) {
  const Setback& now = done.culprit();
  return now.cause > setback.cause || (now.cause == setback.cause && now.role != setback.role);
}

std::string either_of(std::vector<std::string> texts) {
  if (texts.size() > 1) texts.back().insert(0, "or ");
  return capitalized(joined(texts));
}

}  // namespace

void Attempts::note(Setback setback) {
  auto& [times, last] = setbacks[{setback.cause, setback.role}];
  ++times;
  last = std::move(setback);
}

const Setback& Attempts::culprit() const {
  const Setback* worst = &setbacks.begin()->second.second;
  std::int64_t worst_share = 0;
  int reached = count;
  for (auto entry = setbacks.begin(); entry != setbacks.end();) {
    // Rules take their turns in an order that differs between attempts, so all of one cause had the same
    // chances.
    const int chances = reached;
    for (const Cause cause = entry->first.first; entry != setbacks.end() && entry->first.first == cause;
         ++entry) {
      const auto& [times, setback] = entry->second;
      // The 2 keeps a setback that only one or two attempts came to from looking certain.
      const std::int64_t share = std::int64_t{times} * Chance::certain / (chances + 2);
      if (share > worst_share) worst = &setback;
      worst_share = std::max(worst_share, share);
      reached -= times;
    }
  }
  return *worst;
}

std::string advice_for(const Setback& setback, const Context& context, const Trial& trial) {
  std::vector<std::string> cures;
  std::vector<std::string> steps_forward;
  std::size_t effort = 0;
  const Remedies remedies(setback, context);
  for (const Remedy& remedy : remedies.all()) {
    const Change* forward = nullptr;
    for (const Change& change : remedy) {
      if (effort > effort_of_all_trials || cures.size() == most_remedies) break;
      Recipe changed = context.recipe;
      try {
        change.apply(changed);
        const Attempts done = trial(changed, effort_of_a_trial);
        effort += done.effort;
        if (done.plan) {
          cures.push_back(change.text);
          break;
        }
        if (forward == nullptr && got_past(done, setback)) forward = &change;
      } catch (const Error&) {
        break;  // it goes past a limit, as any larger change would
      }
    }
    if (forward != nullptr && steps_forward.size() < most_remedies) steps_forward.push_back(forward->text);
  }
  if (!cures.empty()) return either_of(cures) + '.';
  if (!steps_forward.empty()) return either_of(steps_forward) + "; more may have to change after that.";
  return "No single change was found that helps. Go back to settings that worked, or to a preset.";
}

}  // namespace warren
