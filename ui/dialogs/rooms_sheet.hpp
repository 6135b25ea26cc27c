#pragma once

#include "ui/dialogs/dialog_parts.hpp"
#include "ui/panel.hpp"
#include "ui/state/files/room_maps.hpp"

namespace warren::ui {

/// What Warren found in some Tiled maps, and the choices that correct it for all of them.
class RoomsSheet {
 public:
  RoomsSheet(RoomMaps& maps, PaintingPictures& pictures) : maps_(maps), pictures_(pictures) {}
  Closing draw(const Panel& panel, DialogKeys keys, bool opening);
  [[nodiscard]] bool busy() const { return maps_.busy(); }

 private:
  void choices();
  void picture(const Panel& panel, const FoundRoom& found, ImRect box);
  void card(const Panel& panel, const FoundRoom& found, float width);
  void particulars(const Panel& panel, const FoundRoom& found);
  [[nodiscard]] std::string summary() const;

  RoomMaps& maps_;
  PaintingPictures& pictures_;
  Path selected_;
};

}  // namespace warren::ui
