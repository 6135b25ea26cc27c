// A template as packing sees it: a box with places for doors.
#pragma once

#include <string>
#include <vector>

#include "core/packing/brief.hpp"
#include "core/templates/templates.hpp"

namespace warren {

/// The box holds the floor and its painting. A spot that lies deeper than the box's wall gets a straight
/// corridor out to there, its lead.
struct TemplateForm {
  Rect box;  ///< in the stamp's coordinates
  packing::Form form;
};

/// `types` lists the types of spot that have been met, the empty one first, and gains any others.
TemplateForm template_form(const Stamp& stamp, int width, std::vector<std::string>& types);

/// How many doors a form has space for, with a wall between them, among the slots that pass a test.
int door_capacity(const packing::Form& form, int width, bool (*counts)(const packing::Slot&));

/// Moves a door in the wall of a box inward, to the wall of the floor within.
Rect door_in_floor(const Shape& floor, Rect box, Rect door);

}  // namespace warren
