// Which template each of a flow's nodes gets.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/flow/unfold.hpp"
#include "core/generate/draft/draft.hpp"
#include "core/generate/generators/flow/template_forms.hpp"

namespace warren {

/// A template in all the ways in which it may lie.
struct ChosenTemplate {
  const std::vector<Stamp>* stamps = nullptr;  ///< null for none
  std::vector<Rect> boxes;                     ///< as in `TemplateForm`, as are the forms
  std::vector<packing::Form> forms;
};

/// For each node, a number that rises with its distance from the start. No two are alike.
std::vector<int> ranks_of(const Unfolded& flow);

/// A node takes one of the templates that it names, or else of those that serve its role, or else of those
/// for rooms with no role. The template has the spots for the node's edges, and is not a neighbour's if
/// another fits. A node that the designer gave a size and no role stays plain, and so do those with a `kept`
/// room. With `only_named`, so do all that name no template.
std::vector<ChosenTemplate> choose_templates(Draft& draft, const Flow& whole, const Unfolded& flow,
                                             const std::vector<Id>& kept, bool only_named);

}  // namespace warren
