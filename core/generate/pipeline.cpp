#include <algorithm>
#include <map>

#include "core/analyze/standing.hpp"
#include "core/generate/furnish.hpp"
#include "core/generate/passes.hpp"
#include "core/model/fail.hpp"
#include "core/model/limits.hpp"
#include "core/model/plan.hpp"
#include "core/model/shape.hpp"
#include "core/model/text.hpp"
#include "core/model/values.hpp"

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

/// Refuses rules that no seed can meet, without trying any.
void require_possible(const Generator& about, const Brief& brief, const Ground& ground) {
  const Keep& keep = brief.recipe.keep;
  const int rooms = std::max(ground.most_rooms, count_rooms(keep) + (keep.patch ? keep.patch->rooms : 0) + 1 -
                                                    (room_with_role(keep, role::start) != nullptr ? 1 : 0));
  for (const Param& column : find_param(about.params, rules_key)->columns) {
    const auto cell = brief.params.find(cell_key(rules_key, role::start, column.key));
    if (cell == brief.params.end()) break;
    if (column.key != "color" && column.key != "icon" && cell->second != column.omitted) {
      fail("{} cannot be set: there is one start, where growth begins, and its rule only says how it looks.",
           cell->first);
    }
  }
  int roles = 1;
  std::vector<std::string> counts;
  for (const Rule& rule : brief.rules) {
    if (!rule.required || rule.count == 0 || rule.chance.millionths == 0) continue;
    if (rule.max_distance != 0 && rule.min_distance > rule.max_distance) {
      fail("rules.{0}.min_distance ({1}) is above rules.{0}.max_distance ({2}).", rule.role,
           rule.min_distance, rule.max_distance);
    }
    if (rule.min_distance >= rooms) {
      fail(
          "rules.{0}.min_distance is {1}, but among {2} none is more than {3} from the start. Lower it, or "
          "raise {4}.",
          rule.role, rule.min_distance, counted(rooms, "room"), rooms - 1, ground.rooms_key);
    }
    if (rule.role == role::boss && rule.path == BossPath::off) {
      fail("rules.boss.path cannot be off: the path to the boss ends at the boss.");
    }
    if (rule.chance.millionths < Chance::certain) continue;
    roles += rule.count;
    counts.push_back(cell_key(rules_key, rule.role, "count"));
  }
  if (roles > rooms) {
    fail("The start and the room rules need {} rooms, but {} is {}. Raise it, or lower {}.", roles,
         ground.rooms_key, rooms, joined(counts, " or "));
  }
  if (const int locks = value_of<int>(brief.params, "locks"); locks >= rooms) {
    fail("locks is {}, but {} can have at most {}. Lower it, or raise {}.", locks, counted(rooms, "room"),
         rooms - 1, ground.rooms_key);
  }
}

void require_usable(const Keep& keep, const std::optional<Rect>& ground) {
  if (keep.rooms.empty()) return;
  require_within_limits(keep);
  const Rect site = ground.value_or(tile_rect({}));
  const Rect both = enclosing(floor_bounds(keep), tile_rect(clamped(middle(floor_bounds(keep)), site)));
  if (room_with_role(keep, role::start) == nullptr && std::max(both.w, both.h) > limits::side) {
    fail("The pinned rooms are more than {} tiles from where the start goes. Pin a start among them.",
         limits::side);
  }
  if (const auto starts = std::ranges::count(keep.rooms, role::start, &Room::role); starts > 1) {
    fail("{} pinned rooms have the role start, and a level has one.", starts);
  }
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
      return Setback{problem.message, rule_advice(draft, rule)};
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
    brief_.rooms_key = ground_.rooms_key;
    brief_.rules = rules_of(brief_.params);
    for (const Rule& own : ground_.own_rules) {
      if (rule_for(brief_.rules, own.role) == nullptr) brief_.rules.push_back(own);
    }
    sort_rules(brief_.rules);
    require_usable(recipe.keep, ground_.bounds);
    require_possible(method_.about, brief_, ground_);
    brief_.reserved = reserved_rooms(recipe.keep, brief_.rules);
    brief_.attempts = retries() ? value_of<int>(brief_.params, "attempts") : 1;
    brief_.stamps = usable_stamps(recipe.templates);
    brief_.open_walls = open_walls(recipe.keep);
  }
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  /// The layout, with the number of the attempt that made it.
  [[nodiscard]] std::pair<Layout, int> run() const {
    std::map<std::string, std::pair<int, std::string>> tally;  // by advice: how often, and the last reason
    std::size_t wasted = 0;
    int attempt = 1;
    for (; attempt <= brief_.attempts && wasted < wasted_rooms_budget; ++attempt) {
      Draft draft(brief_, attempt, nullptr, 0);
      Outcome setback = try_once(draft);
      if (!setback) return {std::move(draft).finish(), attempt};
      wasted += draft.plan().rooms.size();
      auto& [times, reason] = tally[setback->advice];
      ++times;
      reason = std::move(setback->reason);
    }
    const auto commonest =
        std::ranges::max_element(tally, {}, [](const auto& entry) { return entry.second.first; });
    fail("No layout after {}: {}. {}{}", counted(attempt - 1, "attempt"), commonest->second.second,
         commonest->first, retries() ? "" : fmt::format(" Or turn on {}.", ground_.retry_key));
  }

  void record(Steps& steps, int stop_at) const {
    // Attempts are independent, so a silent run tells which ones will be abandoned.
    const int last = run().second;
    steps.set_surroundings(with_surroundings(Plan{.no_build = brief_.recipe.keep.no_build}, brief_));
    for (int attempt = 1; attempt <= last; ++attempt) {
      const bool in_detail = attempt == last || steps.size() < Steps::detail_limit / 2;
      steps.begin_attempt();
      Draft draft(brief_, attempt, in_detail ? &steps : nullptr, stop_at);
      const Outcome setback = try_once(draft);
      if (!setback) return;
      Step restart{StepKind::restart, fmt::format("Attempt {} is given up: {}", attempt, setback->reason)};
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
    if (!recipe.unknown_params.empty()) {
      throw Error(unknown_param_message(about.params, recipe.unknown_params[0].name));
    }
    require_allowed(about.params, recipe.params);
    if (lists_everything(about, recipe.params)) return recipe.params;
    completed_ = recipe.params;
    complete(about.params, completed_);
    return completed_;
  }

  Outcome try_once(Draft& draft) const {
    if (Outcome setback = method_.grow(draft)) return setback;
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

Layout generate(const Recipe& recipe, Watch* watch) {
  return Pipeline(recipe, watch).run().first;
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
