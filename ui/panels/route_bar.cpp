#include <fmt/format.h>

#include <algorithm>

#include "core/looks/icons.hpp"
#include "core/model/things.hpp"
#include "ui/panels/panels.hpp"

namespace warren::ui {

void route_bar(const Panel& panel) {
  const ShownRoute route = *panel.session.route;
  const PlayStep& step = route.steps[route.at];
  for (const char* id : {"playback.first", "playback.back", "playback.forward", "playback.last"}) {
    panel.actions.icon(id);
    ImGui::SameLine(0, px(2));
  }
  ImGui::SameLine(0, px(10));
  const std::string status = fmt::format("Move {} of {}.  Holds {}.", route.at, route.last(),
                                         step.held.empty() ? "nothing" : things_text(step.held));
  ImGui::AlignTextToFramePadding();
  label(fitted(status, space_left() - ImGui::GetFrameHeight() - px(8)), theme().dim);
  align_right(ImGui::GetFrameHeight());
  if (icon_button(icon::close, "close route")) panel.session.route.reset();
  tooltip("Close the route", {}, "Esc");
  const Font face = text_size(step.text).x <= space_left() ? Font::normal : Font::small;
  paragraph(step.text, route.at == route.last() ? theme().error : theme().text, face);
}

}  // namespace warren::ui
