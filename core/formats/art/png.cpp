#include "core/formats/art/art.hpp"

#include <png.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "core/base/fail.hpp"
#include "core/base/limits.hpp"

namespace warren {
namespace {

constexpr png_uint_32 color_format =
    std::endian::native == std::endian::little ? PNG_FORMAT_RGBA : PNG_FORMAT_ABGR;

std::string without_color_chunks(std::string_view bytes) {
  constexpr std::size_t signature = 8;
  constexpr std::size_t around_data = 12;
  std::string kept(bytes.substr(0, signature));
  for (bytes.remove_prefix(kept.size()); bytes.size() >= around_data;) {
    std::size_t length = 0;
    for (const char byte : bytes.substr(0, 4)) length = length << 8U | static_cast<unsigned char>(byte);
    const std::string_view chunk = bytes.substr(0, std::min(length, bytes.size()) + around_data);
    const std::string_view type = chunk.substr(4, 4);
    if (type != "gAMA" && type != "cHRM" && type != "iCCP") kept += chunk;
    bytes.remove_prefix(chunk.size());
  }
  return kept;
}

/// A PNG whose header has been read.
struct PngReader {
  explicit PngReader(const Path& file) : name(path_text(file)), bytes(without_color_chunks(read_file(file))) {
    if (!bytes.starts_with("\x89PNG")) fail_with(code::bad_file, "{} is not a PNG image.", name);
    require(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()));
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_image_free(&png); }

  void require(int done) const {
    if (done == 0) fail_with(code::bad_file, "The image {} is damaged: {}.", name, &png.message[0]);
  }

  std::string name;
  std::string bytes;
  png_image png{.version = PNG_IMAGE_VERSION};
};

}  // namespace

Point png_size(const Path& file) {
  const PngReader reader(file);
  return {static_cast<int>(reader.png.width), static_cast<int>(reader.png.height)};
}

Image load_png(const Path& file) {
  PngReader reader(file);
  png_image& png = reader.png;
  if (png.width > limits::sheet_side || png.height > limits::sheet_side) {
    fail_with(code::bad_file, "The image {} is {} × {} pixels, and the limit is {} a side.", path_text(file),
              png.width, png.height, limits::sheet_side);
  }
  Image image{static_cast<int>(png.width), static_cast<int>(png.height),
              std::vector<Color>(std::size_t{png.width} * png.height)};
  png.format = color_format;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  reader.require(png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr));
  return image;
}

std::string png_bytes(const Image& image) {
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(image.width),
                .height = static_cast<png_uint_32>(image.height),
                .format = color_format};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  // Most of this room is never touched, and so takes no memory.
  const auto bytes = std::make_unique_for_overwrite<char[]>(size);  // NOLINT(*-avoid-c-arrays)
  if (png_image_write_to_memory(&png, bytes.get(), &size, 0, image.pixels.data(), 0, nullptr) == 0)
    fail("The picture cannot be made: {}.", &png.message[0]);
  return {bytes.get(), size};
}

}  // namespace warren
