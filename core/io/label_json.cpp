// Labels in a file, where their lengths are in tiles.
#include <fmt/format.h>

#include <cmath>

#include "core/base/limits.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/io/items.hpp"
#include "core/model/map_labels.hpp"

namespace warren {
namespace {

int read_hundredths(Json json) {
  const auto tiles = parse_number(trimmed(json.text()));
  if (!tiles || std::abs(*tiles) > limits::coordinate + 1)
    json.expected(fmt::format("a number from -{0} to {0}", limits::coordinate));
  return static_cast<int>(std::lround(tiles.value_or(0) * 100));
}

std::string label_json(const Label& label) {
  const auto tiles = [](int hundredths) { return fmt::format("{}", hundredths / 100.0); };
  JsonLine line;
  line.string("text", label.text).raw("x", tiles(label.at.x)).raw("y", tiles(label.at.y));
  if (label.size != Label().size) line.raw("size", tiles(label.size));
  if (label.visible) line.raw("visible", "true");
  return line.str();
}

}  // namespace

std::vector<Label> read_labels(Json list) {
  const std::vector<Json> items = list.items();
  if (items.size() > limits::labels)
    list.refuse(fmt::format("There are {} labels, and the limit is {}.", items.size(), limits::labels));
  return transformed(items, [](Json item) {
    JsonObject object(item);
    Label label{object.required("text").string(),
                {read_hundredths(object.required("x")), read_hundredths(object.required("y"))}};
    if (const auto size = object.optional("size")) label.size = read_hundredths(*size);
    if (const auto visible = object.optional("visible")) label.visible = visible->flag();
    if (const std::string fault = label_fault(label); !fault.empty()) item.refuse(fault);
    object.drop_rest();
    return label;
  });
}

std::string labels_json(const std::vector<Label>& labels) {
  return json_block("[]", transformed(labels, label_json));
}

}  // namespace warren
