#pragma once

#include <map>
#include <memory>
#include <string>

#include "core/looks/color.hpp"
#include "ui/state/files/shared_file.hpp"
#include "warren/layout.hpp"
#include "warren/painting.hpp"

namespace warren::ui {

/// Small pictures of templates' art, each kept for as long as something else holds its painting.
class PaintingPictures {
 public:
  /// With tiles `tile` pixels wide. Null if the painting has nothing that can be shown.
  std::shared_ptr<const Image> picture(const SharedPainting& painting, int tile);
  /// The images are read again when they are next needed.
  void forget() { *this = {}; }
  /// Forgets them if an image has been saved.
  void watch_files();

 private:
  struct Sheet {
    ChangeWatch watch;
    std::shared_ptr<const Image> image;  ///< null if it cannot be read
  };
  struct Made {
    std::weak_ptr<const Painting> of;
    std::shared_ptr<const Image> image;
  };
  std::shared_ptr<const Image> paint(const Painting& painting, int tile);

  std::map<std::pair<const Painting*, int>, Made> made_;
  std::map<std::string, Sheet> sheets_;
};

}  // namespace warren::ui
