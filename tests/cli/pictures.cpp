#include "tests/cli/pictures.hpp"

#include <cairo.h>

#include <cstring>
#include <memory>
#include <stdexcept>

#include "core/system/system.hpp"

namespace warren::test {

Image read_png(const std::filesystem::path& file) {
  const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
      cairo_image_surface_create_from_png(file.c_str()), cairo_surface_destroy);
  if (cairo_surface_status(surface.get()) != CAIRO_STATUS_SUCCESS)
    throw std::runtime_error("No PNG: " + file.string());
  Image image{cairo_image_surface_get_width(surface.get()), cairo_image_surface_get_height(surface.get())};
  image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
  std::memcpy(image.pixels.data(), cairo_image_surface_get_data(surface.get()),
              image.pixels.size() * sizeof(Color));
  for (Color& color : image.pixels) color = rgb(color & 0xFFFFFFU);
  return image;
}

std::string output_of(const Scratch& folder, const Words& command) {
  const Result result = Process(command, folder.path(), {"QT_QPA_PLATFORM=offscreen"}).wait();
  if (result.status != 0) throw std::runtime_error(command[0] + " failed: " + result.out + result.err);
  return result.out;
}

Layout showpiece() {
  Layout layout = drawn({"1111     2222 55", "1111+aaaL2222+55", "1111     22   55", " S       22   + ",
                         "333      +    66", "333      44   66"});
  layout.doors[2].kind = DoorKind::open;
  layout.doors[4].kind = DoorKind::barred;
  layout.doors[1].needs = {"Bonekey"};
  layout.doors.push_back({7, DoorKind::exit, {1, -1}, 2, {1, 0}});
  layout.doors.push_back({8, DoorKind::sealed, {-1, 1}, 1, {1, 0}});
  layout.markers.push_back(key_at(1, {0, 2}, "Bonekey"));
  layout.rooms[1].role = "boss";
  layout.rooms[1].details = {std::string(hostile_text), "Whisper 地下城", {{"level", "3"}}};
  layout.rooms[2].details.name = "Hideout";
  return layout;
}

JsonTree as_tiled_reads(const Scratch& folder, const std::string& map) {
  output_of(folder, {"tiled", "--export-map", "json", folder / map, folder / "read.json"});
  return JsonTree(read_file(folder / "read.json"));
}

Json named(Json list, std::string_view name) {
  for (const Json item : list.items()) {
    if (field(item, "name").text() == name) return item;
  }
  throw std::runtime_error("Nothing is named " + std::string(name));
}

}  // namespace warren::test
