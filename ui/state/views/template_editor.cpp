#include "ui/state/views/template_editor.hpp"

#include <algorithm>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/plan.hpp"
#include "core/templates/templates.hpp"

namespace warren::ui {

void TemplateEditor::open(const Template& original) {
  Layout drawing{Plan{{{1, RoomKind::room, original.rects, "", false, original.room, "", 0, original.spots}},
                      {},
                      original.markers}};
  for (std::size_t i = 0; i < drawing.markers.size(); ++i) drawing.markers[i].id = static_cast<Id>(i) + 1;
  drawing.marker_kinds = level_.layout().marker_kinds;
  session.replace(std::move(drawing), "Open " + original.name);
  level_.notices.current = {};
  view.tool = Tool::select;
  opened_ = settings = original;
  fresh_ = false;
}

void TemplateEditor::open_new() {
  const auto& lattice = level_.layout().lattice;
  const Rect floor = lattice ? cell_floor(*lattice, {}) : Rect{0, 0, 9, 7};
  Template plain{library_.unused_name("New room"), {floor}};
  for (int side = 0; side < 4; ++side) plain.spots.push_back(corner(middle_door(floor, side, 1)));
  open(plain);
  fresh_ = true;
}

Point TemplateEditor::offset() const {
  return corner(bounds(opened_->rects)) - corner(floor_bounds(session.layout()));
}

Backdrop TemplateEditor::backdrop() {
  constexpr int most_pixels = 2048;
  const SharedPainting& painting = settings.painting;
  if (!painting) return {};
  const Rect box = painting->box;
  return {library_.pictures.picture(painting, most_pixels / std::max({1, box.w, box.h})),
          shifted(box, offset() * -1)};
}

Template TemplateEditor::result() const {
  const Layout& drawing = session.layout();
  if (drawing.rooms.size() != 1) fail("A template is one room, and there are {}.", drawing.rooms.size());
  Template made = settings;
  made.name = trimmed(made.name);
  if (made.name != opened_->name && library_.named(made.name) != nullptr)
    fail("There is a {}template {} already.",
         find_named(built_in_templates(), made.name) != nullptr ? "built-in " : "", in_quotes(made.name));
  const Point by = offset();
  made.rects = shifted(drawing.rooms[0].rects, by);
  made.spots = drawing.rooms[0].spots;
  made.room = drawing.rooms[0].details;
  made.shape = drawing.rooms[0].shape;
  made.markers = drawing.markers;
  for (Point& spot : made.spots) spot = spot + by;
  std::erase_if(made.spot_rules, [&](const SpotRule& rule) { return !has_item(made.spots, rule.at); });
  for (Marker& marker : made.markers) {
    marker.id = 0;
    marker.at = marker.at + by;
  }
  require_valid({made});
  return made;
}

bool TemplateEditor::changed() const {
  return is_open() && (session.document().unsaved() || settings != *opened_);
}

bool TemplateEditor::save() {
  session.changes.settle();
  return session.notices.attempt([&] {
    if (fresh_ || changed()) library_.revise({{*opened_, result()}});
    close();
  });
}

}  // namespace warren::ui
