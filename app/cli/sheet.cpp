#include "authoring/tiles/sheet.hpp"
#include "app/cli/commands.hpp"
#include "authoring/art/png.hpp"
#include "core/base/limits.hpp"

namespace warren::cli {

int run_sheet(const SheetOptions& options) {
  const auto size = static_cast<int>(positive("--tile-size", options.tile_size, limits::tile_side, 16));
  write_file(path_from_utf8(options.output),
             png_bytes(options.order == "warren" ? own_sheet()
                                                 : numbered_sheet(order_named(options.order), size).image));
  return done;
}

}  // namespace warren::cli
