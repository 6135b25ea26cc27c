// What a flow asks of packing in one attempt.
#pragma once

#include <vector>

#include "core/flow/unfold.hpp"
#include "core/generate/draft/draft.hpp"
#include "core/generate/generators/flow/template_choice.hpp"
#include "core/packing/brief.hpp"

namespace warren {

/// The first parts are the flow's nodes. Each end of stairs is one more, which keeps earth free behind it.
struct FlowBrief : packing::Brief {
  std::vector<Id> kept;  ///< for each node, its kept room or 0
  std::vector<ChosenTemplate>
      templates;  ///< for each node, what its forms stand for; they are moved to its part
  /// For each edge its link, or for stairs the first of two. It is -1 where kept rooms are joined already.
  std::vector<int> links_of_edges;
};

/// `flow` is `whole` as this seed unfolds it. With `plain`, only nodes that name templates get a template.
FlowBrief brief_for(Draft& draft, const Flow& whole, const Unfolded& flow, bool plain);

}  // namespace warren
