#include "core/floors/ramps.hpp"

#include <algorithm>

#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "core/params/values.hpp"
#include "warren/generate.hpp"

namespace warren {
namespace {

/// A half is rounded away from `first`.
int between_ends(int first, int last, int step, int steps) {
  const std::int64_t way = std::int64_t{last} - first;
  const std::int64_t part = (2 * std::abs(way) * step + steps) / (2 * std::int64_t{steps});
  return static_cast<int>(first + (way < 0 ? -part : part));
}

}  // namespace

bool can_ramp(const Param& param) {
  return param.type == ParamType::integer || param.type == ParamType::chance ||
         param.type == ParamType::range;
}

Value ramp_value(const Ramp& ramp, int floor, int floors) {
  const auto at = [&](int first, int last) {
    return between_ends(first, last, floor, std::max(1, floors - 1));
  };
  if (const auto* first = std::get_if<Chance>(&ramp.first))
    return Chance{at(first->millionths, std::get<Chance>(ramp.last).millionths)};
  if (const auto* first = std::get_if<Range>(&ramp.first)) {
    const int least = at(first->min, std::get<Range>(ramp.last).min);
    return Range{least, std::max(least, at(first->max, std::get<Range>(ramp.last).max))};
  }
  return at(std::get<int>(ramp.first), std::get<int>(ramp.last));
}

void set_ramp(Project& project, std::string_view key, std::string_view first, std::string_view last) {
  if (project.size() == 1)
    fail("A ramp goes from the first floor to the last, so it needs two floors or more.");
  Recipe changed = *project.recipe;
  const std::vector<Param>& declared = generator_named(changed.generator).params;
  const std::string stored = key_as_stored(changed.params, key);
  const Param* param = find_param(declared, stored);
  if (param == nullptr) refuse_unknown_param(declared, stored);
  if (!can_ramp(*param))
    fail_with(code::bad_parameter, "{} cannot ramp: it is not a number, a range or a chance.",
              key_of(stored));
  set_param(changed, stored, last);
  Ramp ramp{stored, {}, changed.params.at(stored)};
  set_param(changed, stored, first);
  ramp.first = changed.params.at(stored);
  std::erase_if(project.ramps, [&](const Ramp& old) { return old.key == stored; });
  project.ramps.insert(std::ranges::lower_bound(project.ramps, stored, {}, &Ramp::key), std::move(ramp));
  project.recipe = std::make_shared<const Recipe>(std::move(changed));
}

void set_ramp(Project& project, std::string_view key, std::string_view ends) {
  std::vector<std::size_t> dots;
  for (auto at = ends.find(".."); at != std::string_view::npos; at = ends.find("..", at + 2))
    dots.push_back(at);
  if (dots.size() != 1 && dots.size() != 3)
    fail_with(code::bad_parameter,
              "A ramp of {} is FIRST..LAST, as in 10..20, or for a range 3..5..6..9, not {}.", in_quotes(key),
              in_quotes(ends));
  const std::size_t middle = dots[dots.size() / 2];
  set_ramp(project, key, ends.substr(0, middle), ends.substr(middle + 2));
}

}  // namespace warren
