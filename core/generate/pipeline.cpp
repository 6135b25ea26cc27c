#include <algorithm>
#include <limits>
#include <map>

#include "core/analyze/rule_tester.hpp"
#include "core/base/fail.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/generate/advice.hpp"
#include "core/generate/feasibility.hpp"
#include "core/generate/passes/furnish.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/params/values.hpp"

namespace warren {
namespace {

/// Rooms and corridors that failed attempts may build in all. It makes a hopeless large recipe fail promptly.
constexpr std::size_t wasted_rooms_budget = 600'000;

bool lists_everything(const Generator& about, const Params& params) {
  std::size_t expected = 0;
  for (const Param& param : about.params) {
    expected +=
        param.type == ParamType::table ? table_rows(params, param.key).size() * param.columns.size() : 1;
  }
  return params.size() == expected;
}

/// Pins, secret rooms and roles that growth gave out can break a rule in ways that no single pass sees.
Outcome verify(Draft& draft) {
  if (!draft.keep().rooms.empty()) require_within_limits(draft.plan());
  if (std::ranges::none_of(draft.brief().rules, &Rule::required)) return std::nullopt;
  const RoomGraph graph(draft.plan());
  for (const Rule& rule : draft.brief().rules) {
    if (!rule.required || rule.chance.millionths == 0) continue;
    for (Problem& problem : broken_rules(draft.plan(), graph, {rule})) {
      problem.message.pop_back();
      problem.message[0] = lowercase(problem.message)[0];
      return Setback{Cause::rule_broken, problem.message, rule.role};
    }
  }
  return std::nullopt;
}

class Pipeline {
 public:
  explicit Pipeline(const Recipe& recipe, Watch* watch = nullptr)
      : method_(method_named(recipe.generator)), brief_{recipe, checked_params(recipe)} {
    ground_ = method_.prepare(brief_.params);
    brief_.watch = watch;
    brief_.lattice = ground_.lattice;
    brief_.bounds = ground_.bounds;
    brief_.rules = rules_of(brief_.params);
    for (const Rule& own : ground_.own_rules) {
      if (rule_for(brief_.rules, own.role) == nullptr) brief_.rules.push_back(own);
    }
    sort_rules(brief_.rules);
    require_usable_pins(recipe.keep, ground_.bounds);
    require_possible_rules(method_.about, brief_, ground_);
    brief_.reserved = reserved_rooms(recipe.keep, brief_.rules);
    brief_.attempts = retries() ? value_of<int>(brief_.params, "attempts") : 1;
    brief_.stamps = usable_stamps(recipe.templates);
    brief_.open_walls = open_walls(recipe.keep);
  }
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  /// Makes attempts until one succeeds, or until they have taken more than so much `Draft::effort`.
  [[nodiscard]] Attempts try_within(std::size_t effort) const {
    Attempts done;
    for (std::size_t wasted = 0;
         done.count < brief_.attempts && wasted < wasted_rooms_budget && done.effort < effort;) {
      Draft draft(brief_, ++done.count, nullptr, 0);
      Outcome setback = try_once(draft);
      done.effort += draft.effort() + 1;
      if (!setback) {
        done.layout = std::move(draft).finish();
        break;
      }
      wasted += draft.plan().rooms.size();
      done.note(std::move(*setback));
    }
    return done;
  }

  /// With a layout, or else it throws.
  [[nodiscard]] Attempts run(Advice advice) const {
    Attempts done = try_within(std::numeric_limits<std::size_t>::max());
    if (done.layout) return done;
    const Setback& culprit = done.culprit();
    const Trial trial = [&](const Recipe& changed, std::size_t effort) {
      return Pipeline(changed, brief_.watch).try_within(effort);
    };
    fail_with(cause_codes[static_cast<std::size_t>(culprit.cause)], "No layout after {}: {}.{}",
              counted(done.count, "attempt"), culprit.reason,
              advice == Advice::none ? "" : " " + advice_for(culprit, brief_, trial));
  }

  void record(Steps& steps, int stop_at) const {
    // Attempts are independent, so a silent run tells which ones will be abandoned.
    const int last = run(Advice::tested).count;
    steps.set_surroundings(with_surroundings(Plan{.no_build = brief_.recipe.keep.no_build}, brief_));
    for (int attempt = 1; attempt <= last; ++attempt) {
      const bool in_detail = attempt == last || steps.size() < Steps::detail_limit / 2;
      steps.begin_attempt();
      Draft draft(brief_, attempt, in_detail ? &steps : nullptr, stop_at);
      const Outcome setback = try_once(draft);
      if (!setback) return;
      Step restart{StepKind::restart,
                   fmt::format("Attempt {} is given up: {}", attempt, without_marks(setback->reason))};
      draft.report([&] { return restart; });
      if (in_detail) continue;
      steps.add(restart);
      if (steps.size() == stop_at) throw Stopped{steps.layout_at(stop_at)};
    }
  }

 private:
  [[nodiscard]] bool retries() const { return value_or(brief_.params, ground_.retry_key, true); }

  const Params& checked_params(const Recipe& recipe) {
    const Generator& about = method_.about;
    if (!recipe.unknown_params.empty()) refuse_unknown_param(about.params, recipe.unknown_params[0].name);
    require_allowed(about.params, recipe.params);
    if (lists_everything(about, recipe.params)) return recipe.params;
    completed_ = recipe.params;
    complete(about.params, completed_);
    return completed_;
  }

  Outcome try_once(Draft& draft) const {
    if (Outcome setback = method_.grow(draft)) return setback;
    Outcome setback = run_passes(draft);
    return setback && draft.shortfall ? draft.shortfall : setback;
  }

  Outcome run_passes(Draft& draft) const {
    draft.begin(Stage::join);
    if (Outcome setback = join_parts(draft)) return setback;
    draft.begin(Stage::prune);
    prune_corridors(draft);
    draft.begin(Stage::roles);
    if (Outcome setback = place_roles(draft, ground_.boss)) return setback;
    draft.begin(Stage::locks);
    if (Outcome setback = place_locks(draft)) return setback;
    draft.begin(Stage::loops);
    dig_loops(draft);
    draft.begin(Stage::secrets);
    if (Outcome setback = hide_secret_rooms(draft)) return setback;
    if (Outcome setback = verify(draft)) return setback;
    draft.begin(Stage::contents);
    furnish(draft);
    return std::nullopt;
  }

  const Method& method_;
  Params completed_;
  Brief brief_;
  Ground ground_;
};

}  // namespace

Layout generate(const Recipe& recipe) {
  return generate(recipe, nullptr);
}

Layout generate(const Recipe& recipe, Watch* watch, Advice advice) {
  return std::move(*Pipeline(recipe, watch).run(advice).layout);
}

void require_runnable(const Recipe& recipe) {
  const Pipeline checked(recipe);
}

Steps record_steps(const Recipe& recipe, Watch* watch) {
  Steps steps;
  Pipeline(recipe, watch).record(steps, 0);
  return steps;
}

PartialLayout generate_until(const Recipe& recipe, int steps) {
  Steps record;
  try {
    Pipeline(recipe).record(record, steps);
  } catch (Stopped& stopped) {
    return {std::move(stopped.layout), steps};
  }
  const int done = std::clamp(steps, 0, record.size());
  return {record.layout_at(done), done};
}

}  // namespace warren
