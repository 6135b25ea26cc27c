#include "authoring/export/tiled/element.hpp"

#include <algorithm>

#include "core/base/fail.hpp"
#include "core/base/text.hpp"

namespace warren::tiled {

double Element::number(const std::string& name) const {
  const auto written = find(name);
  const auto value = written ? parse_number(*written) : 0;
  if (!value) fail("its {} is not a number", name);
  return *value;
}

int Element::whole(const std::string& name) const {
  return static_cast<int>(std::clamp(number(name), -1e9, 1e9));
}

void Element::set_number(const std::string& name, double value) {
  set(name, fmt::format("{}", value));
}

void Element::set_pair(const std::string& x, const std::string& y, Point value) {
  set_number(x, value.x);
  set_number(y, value.y);
}

std::optional<std::string> Element::property(const std::string& name) const {
  for (const ElementPtr& each : children("property")) {
    if (each->text("name") == name) return each->text("value");
  }
  return std::nullopt;
}

void Element::set_property(const Property& property) {
  remove_property(property.name);
  add_property(property);
}

void Element::remove_property(const std::string& name) {
  remove("property", [&](const Element& each) { return each.text("name") == name; });
}

}  // namespace warren::tiled
