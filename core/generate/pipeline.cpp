#include "core/generate/pipeline.hpp"

#include <algorithm>
#include <limits>

#include "core/analyze/brief.hpp"
#include "core/analyze/numbers.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "core/generate/passes/passes.hpp"
#include "core/generate/pins/trails.hpp"
#include "core/generate/refusals/refusals.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/rules.hpp"
#include "core/model/shift.hpp"
#include "core/params/values.hpp"
#include "warren/generate.hpp"

namespace warren {
namespace {

/// A setback's reason for a step of the playback, with its rule named in words and not by its key.
std::string reason_in_words(const Setback& setback) {
  std::string reason = setback.reason;
  const std::string key = rule_key({.role = setback.role});
  if (const std::size_t at = reason.find(key); at != std::string::npos)
    reason.replace(at, key.size(), fmt::format("the {} rule", setback.role));
  return without_marks(reason);
}

/// Rooms and corridors that failed attempts may build in all. It makes a hopeless large recipe fail promptly.
constexpr std::size_t wasted_rooms_budget = 600'000;

/// Generators know nothing of a floor's origin: they work about (0,0), and the result is moved.
Recipe at_zero(Recipe recipe) {
  shift(recipe, recipe.place.origin * -1);
  return recipe;
}

/// A brief that one level in 200 meets then fails for about one seed in three million.
constexpr int most_brief_tries = 3000;

Seed seed_of_try(const Seed& seed, int number) {
  return number == 0 ? seed : Seed(Random(seed.number(), "brief", number).next());
}

}  // namespace

Seed working_seed(const Recipe& recipe) {
  return seed_of_try(recipe.seed, recipe.brief_try);
}

class Pipeline {
 public:
  Pipeline(const Generator& generator, const Recipe& recipe)
      : context_(checked_context(generator, recipe)), passes_(generator.prepare(context_)) {
    context_.reserved = reserved_rooms(context_.keep, context_.rules);
    passes_.insert(passes_.end(), {templates_pass(), stairs_pass(), honour_pass(), within_reach_pass(),
                                   contents_pass(context_), stock_pass(context_), numbers_pass()});
    // The designer answers for a drawn flow, and Problems tells them of a trap in it.
    if (!generator.has_drawn_flow) passes_.push_back(proof_pass());
  }
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  [[nodiscard]] Layout run(const Seed& seed, const GenerateOptions& options) const {
    const int number = brief_.empty() ? 0 : try_that_meets_brief(seed, options);
    Layout layout = run_once(seed_of_try(seed, number), options);
    if (layout.recipe) std::tie(layout.recipe->seed, layout.recipe->brief_try) = std::tie(seed, number);
    return layout;
  }

 private:
  [[nodiscard]] int try_that_meets_brief(const Seed& seed, const GenerateOptions& options) const {
    constexpr int most_failures = 8;
    const std::vector<std::string> of_play = figures_of_play(brief_);
    SeedSearch search(brief_);
    int failures = 0;
    std::size_t rooms = 0;
    for (int number = 0; number < most_brief_tries && rooms < 4 * wasted_rooms_budget; ++number) {
      try {
        const Layout layout = run_once(seed_of_try(seed, number),
                                       {.progress = options.progress, .advice = false, .bare = true});
        if (search.add(figures_of(layout, of_play), false)) return number;
        rooms += layout.rooms.size();
        failures = 0;
      } catch (const Error&) {
        // The recipe is at fault, and not the brief. Running this try again gives the advice.
        if (++failures == most_failures) return number;
      }
    }
    fail_with(code::impossible_recipe, "The brief is too rare: none of {} levels met it. {}", search.seeds(),
              search.rarest());
  }

  [[nodiscard]] Layout run_once(const Seed& seed, const GenerateOptions& options) const {
    Steps* const steps = options.steps;
    if (steps != nullptr) *steps = {};
    Attempts done =
        try_within({context_, seed, options.progress}, std::numeric_limits<std::size_t>::max(), steps);
    if (steps != nullptr) {
      const Things& used_up = done.plan ? done.plan->used_up : context_.keep.used_up;
      steps->set_surroundings(
          with_surroundings({.no_build = context_.keep.no_build, .used_up = used_up}, context_));
    }
    if (done.plan) return with_surroundings(std::move(*done.plan), context_, options.bare);
    const Setback& culprit = done.culprit();
    const Trial trial = [&](const Recipe& changed, std::size_t effort) {
      const Pipeline other(context_.generator, changed);
      return other.try_within({other.context_, seed, options.progress}, effort, nullptr);
    };
    fail_with(cause_codes[static_cast<std::size_t>(culprit.cause)], "No layout after {}: {}.{}",
              counted(done.count, "attempt"), culprit.reason,
              options.advice ? " " + advice_for(culprit, context_, trial) : "");
  }

  Context checked_context(const Generator& generator, const Recipe& recipe) {
    if (!recipe.unknown_params.empty()) refuse_unknown_param(generator.params, recipe.unknown_params[0].name);
    require_allowed(generator.params, recipe.params);
    require_usable_pins(recipe.keep);
    const bool whole = is_complete(generator.params, recipe.params);
    if (!whole) complete(generator.params, completed_ = recipe.params);
    Context context = context_for(generator, recipe, whole ? recipe.params : completed_);
    Pins keep = recipe.keep;
    for (Room& room : keep.rooms) room.rects = normalized(room.rects);
    context.hold(std::move(keep));
    return context;
  }

  /// Makes attempts until one succeeds, or until they have taken more than so much `Draft::effort`.
  [[nodiscard]] Attempts try_within(const Generation& generation, std::size_t effort, Steps* steps) const {
    Attempts done;
    for (std::size_t wasted = 0;
         done.count < context_.attempts && wasted < wasted_rooms_budget && done.effort < effort;) {
      // Once the record is long, an abandoned attempt is one step in it.
      const bool in_detail = steps != nullptr && steps->size() < Steps::detail_limit / 2;
      if (steps != nullptr) steps->begin_attempt();
      Draft draft(generation, ++done.count, in_detail ? steps : nullptr);
      std::optional<Setback> setback = run_passes(draft);
      done.effort += draft.effort() + 1;
      if (!setback) {
        if (steps != nullptr && !in_detail) {
          Draft again(generation, done.count, steps);
          run_passes(again);
        }
        done.plan = std::move(draft).finish();
        if (steps != nullptr) steps->settle_numbers(*done.plan);
        break;
      }
      const auto restart = [&] {
        return Step{StepKind::restart,
                    fmt::format("Attempt {} is given up: {}", done.count, reason_in_words(*setback))};
      };
      draft.report(restart);
      if (steps != nullptr && !in_detail) steps->add(restart());
      if (in_detail) {
        Plan abandoned = draft.plan();
        fix_numbers(abandoned);
        steps->settle_numbers(abandoned);
      }
      wasted += draft.plan().rooms.size();
      done.note(std::move(*setback));
    }
    return done;
  }

  std::optional<Setback> run_passes(Draft& draft) const {
    for (const Pass& pass : passes_) {
      draft.begin(pass.stage);
      if (std::optional<Setback> setback = pass.run(draft))
        return draft.shortfall ? draft.shortfall : setback;
    }
    return std::nullopt;
  }

  Params completed_;  ///< used only if the recipe leaves parameters out
  Context context_;
  Passes passes_;
  std::vector<Condition> brief_ = parse_brief(value_or(context_.params, brief_key, std::string()));
};

Layout generate(const Recipe& recipe) {
  return generate(recipe, {});
}

Layout generate(const Recipe& recipe, const GenerateOptions& options) {
  return generate(generator_named(recipe.generator), recipe, options);
}

Layout generate(const Generator& generator, const Recipe& recipe, const GenerateOptions& options) {
  const Point origin = recipe.place.origin;
  if (origin == Point{}) return Pipeline(generator, recipe).run(recipe.seed, options);
  Layout layout = Pipeline(generator, at_zero(recipe)).run(recipe.seed, options);
  shift(layout, origin);
  if (options.steps != nullptr) options.steps->move(origin);
  return layout;
}

PreparedRecipe::PreparedRecipe(Recipe recipe)
    : origin_(recipe.place.origin),
      recipe_(at_zero(std::move(recipe))),
      pipeline_(std::make_unique<const Pipeline>(generator_named(recipe_.generator), recipe_)) {}

PreparedRecipe::~PreparedRecipe() = default;

Layout PreparedRecipe::generate(const Seed& seed, const GenerateOptions& options) const {
  Layout layout = pipeline_->run(seed, options);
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

}  // namespace warren
