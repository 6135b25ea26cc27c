#pragma once

#include "core/edit/sample_rooms.hpp"
#include "ui/panel.hpp"
#include "ui/state/views/furnish_editor.hpp"

namespace warren::ui {

/// What the parts of the Furnish tab work on in one frame.
struct FurnishPanel {
  const MapPanel& panel;
  FurnishEditor& editor;
  Library& library;
  const Furnishing& at_hand;
};

/// The theme, and the list of purposes with their weights in it.
void theme_panel(const FurnishPanel& on);
/// The name of a purpose, the rooms that it is for, and its table of rules.
void purpose_heading(const FurnishPanel& on, const Purpose& purpose);
void purpose_fields(const FurnishPanel& on, const Purpose& purpose);

/// A menu that renames, copies or removes one, and takes it to or from the library.
void keeping_menu(const FurnishPanel& on, const Purpose& purpose, float width);
void keeping_menu(const FurnishPanel& on, const warren::Theme& theme, float width);

/// Themes and purposes, with the open purpose shown in sample rooms.
class FurnishTab : public TabView {
 public:
  FurnishTab(const MapPanel& panel, FurnishEditor& editor, Library& library)
      : panel_(panel), editor_(editor), library_(library) {}

  void draw(ImRect where) override;

 private:
  void samples(const Purpose& purpose, ImRect where);
  void floor_picture(const Purpose& purpose, ImRect where) const;

  const MapPanel& panel_;
  FurnishEditor& editor_;
  Library& library_;
  bool shows_floor_ = false;
};

}  // namespace warren::ui
