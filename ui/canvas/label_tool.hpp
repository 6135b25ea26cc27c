// The designer's labels on the canvas. The text tool writes them, and the select tool can take them too.
#pragma once

#include "ui/canvas/brush.hpp"
#include "ui/canvas/tools.hpp"

namespace warren::ui {

/// Gives a new drag the label under its press. False if there is none.
bool grab_label(const MapPanel& panel, Drag& drag);
/// `propose` and `release_tool` for the text tool, and for any drag that holds a label.
Proposal propose_label(const MapPanel& panel, const Drag& drag);
void release_label(const MapPanel& panel, const Drag& drag);

/// The label at a place on the screen, or null.
const Label* label_under(const MapPanel& panel, ImVec2 screen);
/// About the tiles that the labels near a map take.
Rect labels_extent(const Layout& layout, Rect map);

void draw_labels(const MapPanel& panel, Brush& brush);
/// The field in which a label is being typed, if one is.
void label_field_on_map(const MapPanel& panel);
/// For the toolbar: the size and visibility of the chosen label, and of new ones.
void label_options(const MapPanel& panel);

}  // namespace warren::ui
