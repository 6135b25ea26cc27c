#pragma once

#include <string>
#include <vector>

#include "ui/panel.hpp"
#include "ui/state/files/shared_file.hpp"

namespace warren::ui {

/// The level's tileset: where it comes from, its pieces, and its sheet to click on.
class TilesPanel {
 public:
  explicit TilesPanel(const MapPanel& panel) : panel_(panel), session_(panel.session) {}

  void draw(ImRect where);

 private:
  struct WallChoice {
    std::string name;
    std::string title;
    Tileset tileset;
    std::shared_ptr<const Image> picture;
  };

  void choose_tileset();
  void terrain_rows(const Tileset& tileset);
  void sheet_rows(const Art& art);
  void setting_rows(const Art& art);

  /// For a tileset with no walls yet: a picture of each way to read them, to click on.
  void wall_choices(const std::shared_ptr<const Art>& art);

  void piece_grid(const Art& art, const std::vector<std::string>& lacks);
  void variant_rows(const Art& art);
  void sheet(const Art& art);
  void take_click(const Tileset& tileset, int tile);

  const MapPanel& panel_;
  Session& session_;
  std::size_t group_ = 0;
  std::string piece_ = "floor";
  bool placing_walls_ = false;  ///< the next click on the sheet says where an order begins
  Path source_;
  ChangeWatch source_watch_;
  std::vector<std::string> terrains_;  ///< of that file
  std::shared_ptr<const Art> choices_for_;
  std::vector<WallChoice> choices_;
};

}  // namespace warren::ui
