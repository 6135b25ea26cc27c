#include "core/generate/pipeline.hpp"

#include <algorithm>
#include <limits>

#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/passes/flights.hpp"
#include "core/generate/refusals/advice.hpp"
#include "core/generate/refusals/feasibility.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/clearance.hpp"
#include "core/model/shift.hpp"
#include "core/params/values.hpp"
#include "warren/generate.hpp"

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

/// Generators know nothing of a floor's origin: they work about (0,0), and the result is moved.
Recipe at_zero(Recipe recipe) {
  shift(recipe, recipe.place.origin * -1);
  return recipe;
}

}  // namespace

class Pipeline {
 public:
  explicit Pipeline(const Recipe& recipe)
      : generator_(generator_named(recipe.generator)), context_{recipe, checked_params(recipe)} {
    context_.attempts = value_of<int>(context_.params, "attempts");
    context_.passage = value_of<int>(context_.params, passage_key);
    context_.rules = rules_of(context_.params);
    drop_needless_exit(context_.rules, recipe.place);
    {
      for (Room& room : context_.tidy_keep.emplace(recipe.keep).rooms) room.rects = normalized(room.rects);
    }
    for (const Pass& pass : generator_.passes) {
      if (pass.prepare != nullptr) pass.prepare(context_);
      if (&pass == generator_.passes.data()) require_usable_pins(recipe.keep);
    }
  }
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  /// With `steps`, it throws `Stopped` once there are `stop_at` of them.
  [[nodiscard]] Layout run(const Seed& seed, const GenerateOptions& options, int stop_at = 0) const {
    Steps* const steps = options.steps;
    if (steps != nullptr) {
      *steps = {};
      steps->set_surroundings(with_surroundings(Plan{.no_build = context_.recipe.keep.no_build}, context_));
    }
    Attempts done = try_within({context_, seed, options.progress}, std::numeric_limits<std::size_t>::max(),
                               steps, stop_at);
    if (done.plan) {
      Layout layout = with_surroundings(std::move(*done.plan), context_, options.bare);
      if (layout.recipe) layout.recipe->seed = seed;
      return layout;
    }
    const Setback& culprit = done.culprit();
    const Trial trial = [&](const Recipe& changed, std::size_t effort) {
      const Pipeline other(changed);
      return other.try_within({other.context_, seed, options.progress}, effort, nullptr, 0);
    };
    fail_with(cause_codes[static_cast<std::size_t>(culprit.cause)], "No layout after {}: {}.{}",
              counted(done.count, "attempt"), culprit.reason,
              options.advice ? " " + advice_for(culprit, context_, trial) : "");
  }

 private:
  const Params& checked_params(const Recipe& recipe) {
    if (!recipe.unknown_params.empty())
      refuse_unknown_param(generator_.params, recipe.unknown_params[0].name);
    require_allowed(generator_.params, recipe.params);
    if (lists_everything(generator_, recipe.params)) return recipe.params;
    completed_ = recipe.params;
    complete(generator_.params, completed_);
    return completed_;
  }

  /// Makes attempts until one succeeds, or until they have taken more than so much `Draft::effort`.
  [[nodiscard]] Attempts try_within(const Generation& generation, std::size_t effort, Steps* steps,
                                    int stop_at) const {
    Attempts done;
    for (std::size_t wasted = 0;
         done.count < context_.attempts && wasted < wasted_rooms_budget && done.effort < effort;) {
      // Once the record is long, an abandoned attempt is one step in it.
      const bool in_detail = steps != nullptr && steps->size() < Steps::detail_limit / 2;
      if (steps != nullptr) steps->begin_attempt();
      Draft draft(generation, ++done.count, in_detail ? steps : nullptr, stop_at);
      std::optional<Setback> setback = run_passes(draft);
      done.effort += draft.effort() + 1;
      if (!setback) {
        if (steps != nullptr && !in_detail) {
          Draft again(generation, done.count, steps, stop_at);
          run_passes(again);
        }
        done.plan = std::move(draft).finish();
        break;
      }
      const auto restart = [&] {
        return Step{StepKind::restart,
                    fmt::format("Attempt {} is given up: {}", done.count, without_marks(setback->reason))};
      };
      draft.report(restart);
      if (steps != nullptr && !in_detail) {
        steps->add(restart());
        if (steps->size() == stop_at) throw Stopped{steps->layout_at(stop_at)};
      }
      wasted += draft.plan().rooms.size();
      done.note(std::move(*setback));
    }
    return done;
  }

  std::optional<Setback> run_passes(Draft& draft) const {
    for (const Pass& pass : generator_.passes) {
      draft.begin(pass.stage);
      if (std::optional<Setback> setback = pass.run(draft))
        return draft.shortfall ? draft.shortfall : setback;
    }
    return std::nullopt;
  }

  const Generator& generator_;
  Params completed_;
  Context context_;
};

void Context::add_default_rule(Rule rule) {
  if (rule_for(rules, rule.role) != nullptr) return;
  rules.push_back(std::move(rule));
  sort_rules(rules);
}

Layout generate(const Recipe& recipe) {
  return generate(recipe, {});
}

Layout generate(const Recipe& recipe, const GenerateOptions& options) {
  const Point origin = recipe.place.origin;
  if (origin == Point{}) return Pipeline(recipe).run(recipe.seed, options);
  Layout layout = Pipeline(at_zero(recipe)).run(recipe.seed, options);
  shift(layout, origin);
  if (options.steps != nullptr) options.steps->move(origin);
  return layout;
}

PreparedRecipe::PreparedRecipe(Recipe recipe)
    : origin_(recipe.place.origin),
      recipe_(at_zero(std::move(recipe))),
      pipeline_(std::make_unique<const Pipeline>(recipe_)) {
  if (generator_named(recipe_.generator).prepares_by_seed) pipeline_.reset();
}

PreparedRecipe::~PreparedRecipe() = default;

Layout PreparedRecipe::generate(const Seed& seed, const GenerateOptions& options) const {
  const auto unprepared = [&] {
    Recipe own = recipe_;
    own.seed = seed;
    return Pipeline(own).run(seed, options);
  };
  Layout layout = pipeline_ ? pipeline_->run(seed, options) : unprepared();
  if (origin_ != Point{}) shift(layout, origin_);
  return layout;
}

void require_runnable(const Recipe& recipe) {
  const PreparedRecipe checked(recipe);
}

Steps record_steps(const Recipe& recipe, Progress* progress) {
  Steps steps;
  generate(recipe, {.progress = progress, .steps = &steps});
  return steps;
}

PartialLayout generate_until(const Recipe& recipe, int steps) {
  Steps record;
  try {
    std::ignore = Pipeline(at_zero(recipe)).run(recipe.seed, {.steps = &record}, steps);
  } catch (Stopped& stopped) {
    // A recipe that fails is refused, however early it is stopped.
    std::ignore = generate(recipe);
    shift(stopped.layout, recipe.place.origin);
    return {std::move(stopped.layout), steps};
  }
  record.move(recipe.place.origin);
  const int done = std::clamp(steps, 0, record.size());
  return {record.layout_at(done), done};
}

}  // namespace warren
