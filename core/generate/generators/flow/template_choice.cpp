#include "core/generate/generators/flow/template_choice.hpp"

#include <algorithm>
#include <numeric>

#include "core/analyze/own_size.hpp"
#include "core/base/lists.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

using packing::Slot;

std::vector<int> steps_from_the_start(const Unfolded& flow) {
  return packing::edges_away(packing::graph_of(static_cast<int>(flow.nodes.size()), flow.ends),
                             std::max(0, place_with(flow.nodes, role::start, &FlowNode::role)));
}

class TemplateChooser {
 public:
  TemplateChooser(Draft& draft, const Flow& whole, const Unfolded& flow, const std::vector<Id>& kept,
                  bool typed)
      : draft_(draft),
        whole_(whole),
        typed_(typed),
        flow_(flow),
        kept_(kept),
        all_(draft.context().stamps),
        laid_(all_.size()) {
    for (const FlowNode& node : whole.nodes) pooled_.insert(node.templates.begin(), node.templates.end());
    for (const std::vector<Stamp>& stamps : all_) {
      const packing::Form form = form_for(stamps[0]).form;
      Spots& spots = spots_.emplace_back(
          Spots{door_capacity(form, draft.passage(), [](const Slot&) { return true; }),
                {door_capacity(form, draft.passage(), [](const Slot& slot) { return slot.leads_in; }),
                 door_capacity(form, draft.passage(), [](const Slot& slot) { return slot.leads_out; })}});
      for (const Slot& slot : form.slots) {
        spots.types[0] |= std::uint64_t{slot.leads_in ? 1U : 0U} << slot.type;
        spots.types[1] |= std::uint64_t{slot.leads_out ? 1U : 0U} << slot.type;
      }
    }
  }

  /// Each `draw` gives another choice.
  std::vector<ChosenTemplate> run(bool only_named, int draw) {
    choices_.assign(flow_.nodes.size(), undecided);
    uses_.assign(all_.size(), 0);
    // Pools choose last, so that they do not use up a template that a role needs.
    std::vector<int> order(flow_.nodes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(
        order, {}, [&](int node) { return std::pair(!flow_.nodes[node].templates.empty(), ranks_[node]); });
    for (const int node : order) {
      if (kept_[node] != 0 || !wants_template(flow_.nodes[node], only_named)) choices_[node] = plain;
    }
    std::vector<ChosenTemplate> chosen(flow_.nodes.size());
    for (const int node : order) {
      if (choices_[node] != plain) choices_[node] = choose(node, draw);
      if (choices_[node] == plain) continue;
      ++uses_[choices_[node]];
      chosen[node] = laid(choices_[node]);
    }
    return chosen;
  }

  /// Whether each chosen template has enough spots of the types that its neighbours have.
  [[nodiscard]] bool types_work_out(const std::vector<ChosenTemplate>& chosen) const {
    for (int node = 0; types_.size() > 1 && node < std::ssize(chosen); ++node) {
      if (choices_[node] < 0) continue;
      std::array<int, 2> needed{};  // spots without a type, and with one
      for (const int next : graph_[node]) {
        const int out = ranks_[node] < ranks_[next] ? 1 : 0;
        const std::uint64_t shared = spots_[choices_[node]].types[out] &
                                     (choices_[next] < 0 ? 1 : spots_[choices_[next]].types[1 - out]);
        if (shared == 0) return false;
        if (shared == 1 || shared % 2 == 0) ++needed[shared == 1 ? 0 : 1];
      }
      const packing::Form& form = chosen[node].forms[0];
      if (needed[0] >
              door_capacity(form, draft_.passage(), [](const Slot& slot) { return slot.type == 0; }) ||
          needed[1] > door_capacity(form, draft_.passage(), [](const Slot& slot) { return slot.type != 0; }))
        return false;
    }
    return true;
  }

 private:
  static constexpr int plain = -1;
  static constexpr int undecided = -2;

  /// What a template offers. Each pair is for doors that lead in, and that lead out.
  struct Spots {
    int doors;
    std::array<int, 2> leading;
    std::array<std::uint64_t, 2> types{};  ///< a bit for each
  };

  /// The sizes that patterns give their nodes are no wish of the designer's.
  [[nodiscard]] bool wants_template(const FlowNode& node, bool only_named) const {
    const bool painted = std::ranges::any_of(
        all_, [](const auto& stamps) { return static_cast<bool>(stamps[0].of->painting); });
    const bool has_own_size = is_plain_for_its_size(node, painted) &&
                              draft_.context().generator.has_drawn_flow &&
                              has_item(whole_.nodes, node.id, &FlowNode::id);
    return !node.templates.empty() || (!only_named && !has_own_size && node.kind == RoomKind::room);
  }

  TemplateForm form_for(const Stamp& stamp) {
    TemplateForm made = template_form(stamp, draft_.passage(), types_);
    if (!typed_)
      made.form = {made.form.size,
                   filtered(made.form.slots, [](const Slot& slot) { return slot.type == 0; })};
    return made;
  }

  const ChosenTemplate& laid(int choice) {
    ChosenTemplate& made = laid_[choice];
    if (made.stamps != nullptr) return made;
    made.stamps = &all_[choice];
    for (const Stamp& stamp : all_[choice]) {
      TemplateForm one = form_for(stamp);
      made.boxes.push_back(one.box);
      made.forms.push_back(std::move(one.form));
    }
    return made;
  }

  [[nodiscard]] bool fits(const Spots& spots, int node) const {
    std::array<int, 2> needed{};
    for (const int next : graph_[node]) {
      const int out = ranks_[node] < ranks_[next] ? 1 : 0;
      ++needed[out];
      const std::uint64_t theirs = choices_[next] == undecided ? ~std::uint64_t{0}
                                   : choices_[next] == plain   ? 1
                                                               : spots_[choices_[next]].types[1 - out];
      if ((spots.types[out] & theirs) == 0) return false;
    }
    return needed[0] <= spots.leading[0] && needed[1] <= spots.leading[1] &&
           needed[0] + needed[1] <= spots.doors;
  }

  /// `role` is the node's, or empty.
  [[nodiscard]] int weight_for(int node, int choice, std::string_view role) const {
    const FlowNode& own = flow_.nodes[node];
    const Template& each = *all_[choice][0].of;
    const bool used_up = each.most > 0 && uses_[choice] >= each.most;
    if (!own.templates.empty())
      return has_item(own.templates, each.name) ? (used_up ? 0 : 100 * each.weight) + 1 : 0;
    if (used_up || !serves(all_[choice][0], role) || (role.empty() && pooled_.contains(each.name))) return 0;
    return weight_at(each, wanted_difficulty(draft_.context().recipe, away_[node], farthest_));
  }

  /// From 1 to 4. A node with many edges is better off in a template with doors to spare.
  [[nodiscard]] int roominess(int node, int choice) const {
    const auto edges = static_cast<int>(graph_[node].size());
    return edges < 3 || !flow_.nodes[node].templates.empty()
               ? 1
               : std::clamp(spots_[choice].doors / 2 - edges + 1, 1, 4);
  }

  int choose(int node, int draw) {
    const FlowNode& own = flow_.nodes[node];
    Random random = draft_.stream("template of " + own.id + '/' + std::to_string(flow_.places[node]) +
                                  std::string(draw, '+'));
    std::vector<int> weights(all_.size());
    for (const std::string_view role : {std::string_view(own.role), std::string_view()}) {
      for (int choice = 0; choice < std::ssize(all_); ++choice)
        weights[choice] =
            fits(spots_[choice], node) ? weight_for(node, choice, role) * roominess(node, choice) : 0;
      if (role.empty() && has_hall(own) && own.templates.empty()) keep_the_largest(weights);
      std::vector<int> unlike_neighbours = weights;
      for (const int next : graph_[node]) {
        if (choices_[next] >= 0) unlike_neighbours[choices_[next]] = 0;
      }
      for (const std::vector<int>* lot : {&unlike_neighbours, &weights}) {
        if (const int choice = random.weighted(*lot); choice >= 0) return choice;
      }
    }
    return plain;
  }

  /// Those with at least two thirds of the largest one's floor.
  void keep_the_largest(std::vector<int>& weights) const {
    std::int64_t largest = 0;
    for (std::size_t i = 0; i < weights.size(); ++i)
      largest = std::max(largest, weights[i] > 0 ? area(all_[i][0].floor) : 0);
    for (std::size_t i = 0; i < weights.size(); ++i)
      weights[i] *= 3 * area(all_[i][0].floor) >= 2 * largest ? 1 : 0;
  }

  Draft& draft_;
  const Flow& whole_;
  bool typed_;  ///< whether spots with a type are used
  const Unfolded& flow_;
  const std::vector<Id>& kept_;
  const std::vector<std::vector<Stamp>>& all_;
  packing::Graph graph_ = packing::graph_of(static_cast<int>(flow_.nodes.size()), flow_.ends);
  std::vector<int> away_ = steps_from_the_start(flow_);
  int farthest_ = std::ranges::max(away_);
  std::vector<int> ranks_ = ranks_of(flow_);
  std::set<std::string>
      pooled_;  ///< templates that some node names, which serve no other node without a role
  std::vector<std::string> types_{""};
  std::vector<Spots> spots_;
  std::vector<int> choices_;  ///< for each node, a place in `all_`
  std::vector<int> uses_;
  std::vector<ChosenTemplate> laid_;
};

}  // namespace

std::vector<int> ranks_of(const Unfolded& flow) {
  // They lie far apart, so that the pieces of a corridor can have ranks between them.
  constexpr int spacing = 1024;
  std::vector<int> ranks = steps_from_the_start(flow);
  for (int node = 0; node < std::ssize(ranks); ++node)
    ranks[node] = (ranks[node] * static_cast<int>(ranks.size()) + node) * spacing;
  return ranks;
}

std::vector<ChosenTemplate> choose_templates(Draft& draft, const Flow& whole, const Unfolded& flow,
                                             const std::vector<Id>& kept, bool only_named) {
  if (draft.context().stamps.empty()) return std::vector<ChosenTemplate>(flow.nodes.size());
  // A node chooses before some of its neighbours, who may then lack its types. In the end, and after an
  // attempt has failed, the spots with types are left unused.
  constexpr int draws_with_types = 20;
  int draw = 0;
  if (draft.attempt() == 1) {
    for (TemplateChooser chooser(draft, whole, flow, kept, true); draw < draws_with_types; ++draw) {
      std::vector<ChosenTemplate> chosen = chooser.run(only_named, draw);
      if (chooser.types_work_out(chosen)) return chosen;
    }
  }
  return TemplateChooser(draft, whole, flow, kept, false).run(only_named, draw);
}

}  // namespace warren
