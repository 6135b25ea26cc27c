#include "core/edit/labels.hpp"

#include <algorithm>

#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/model/map_labels.hpp"

namespace warren {

Edit put_label(Layout layout, const std::optional<Label>& old, const Label& label) {
  std::vector<Label>& labels = layout.labels;
  auto place = old ? std::ranges::find(labels, *old) : labels.end();
  if (place != labels.end()) place = labels.erase(place);
  if (trimmed(label.text).empty()) return {std::move(layout)};
  if (const std::string fault = label_fault(label); !fault.empty()) fail("{}", fault);
  if (labels.size() >= limits::labels) fail("A floor can have at most {} labels.", limits::labels);
  labels.insert(place, label);
  return {std::move(layout)};
}

}  // namespace warren
