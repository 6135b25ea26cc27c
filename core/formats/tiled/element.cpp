#include "core/formats/tiled/element.hpp"

#include <zstd.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>

#include "core/base/encoding.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/formats/engines/base64.hpp"

namespace warren::tiled {
namespace {

constexpr int zlib_window = 15;
constexpr int gzip_window = zlib_window + 16;
constexpr int either_window = zlib_window + 32;

z_stream stream_between(const std::string& from, std::string& to) {
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(from.data());
  stream.avail_in = static_cast<uInt>(from.size());
  stream.next_out = reinterpret_cast<Bytef*>(to.data());
  stream.avail_out = static_cast<uInt>(to.size());
  return stream;
}

/// Empty unless the result comes to `size` bytes or fewer.
std::string unpack(const std::string& packed, const std::string& compression, std::size_t size) {
  if (compression.empty()) return packed;
  std::string bytes(size, '\0');
  if (compression == "zstd") {
    const std::size_t got = ZSTD_decompress(bytes.data(), size, packed.data(), packed.size());
    return bytes.substr(0, ZSTD_isError(got) != 0 ? 0 : got);
  }
  z_stream stream = stream_between(packed, bytes);
  const bool whole =
      inflateInit2(&stream, either_window) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  return bytes.substr(0, whole ? stream.total_out : 0);
}

std::string pack(const std::string& bytes, const std::string& compression) {
  if (compression.empty()) return bytes;
  std::string packed(ZSTD_compressBound(bytes.size()) + compressBound(static_cast<uLong>(bytes.size())),
                     '\0');
  std::size_t size = 0;
  if (compression == "zstd") {
    size = ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(size) != 0) size = 0;
  } else {
    z_stream stream = stream_between(bytes, packed);
    const int window = compression == "gzip" ? gzip_window : zlib_window;
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, window, 8, Z_DEFAULT_STRATEGY) == Z_OK &&
        deflate(&stream, Z_FINISH) == Z_STREAM_END)
      size = stream.total_out;
    deflateEnd(&stream);
  }
  if (size == 0) fail("a layer could not be compressed");
  return packed.substr(0, size);
}

}  // namespace

double Element::number(const std::string& name) const {
  const auto written = find(name);
  const auto value = written ? parse_number(*written) : 0;
  if (!value) fail("its {} is not a number", name);
  return *value;
}

int Element::whole(const std::string& name) const {
  return static_cast<int>(std::clamp(number(name), -1e9, 1e9));
}

void Element::set_number(const std::string& name, double value) {
  set(name, fmt::format("{}", value));
}

void Element::set_pair(const std::string& x, const std::string& y, Point value) {
  set_number(x, value.x);
  set_number(y, value.y);
}

std::optional<std::string> Element::property(const std::string& name) const {
  for (const ElementPtr& each : children("property")) {
    if (each->text("name") == name) return each->text("value");
  }
  return std::nullopt;
}

void Element::set_property(const Property& property) {
  remove_property(property.name);
  add_property(property);
}

void Element::remove_property(const std::string& name) {
  remove("property", [&](const Element& each) { return each.text("name") == name; });
}

std::optional<std::vector<std::uint32_t>> decode(const TileData& data, std::size_t count) {
  if (!data.base64) return data.gids.size() == count ? std::optional(data.gids) : std::nullopt;
  const std::string bytes = unpack(from_base64(data.text), data.compression, 4 * count);
  if (bytes.size() != 4 * count) return std::nullopt;
  std::vector<std::uint32_t> gids(count);
  for (std::size_t i = 0; i < bytes.size(); ++i)
    gids[i / 4] |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << (i % 4 * 8);
  return gids;
}

TileData encode(std::vector<std::uint32_t> gids, const TileData& like) {
  if (!like.base64) return {.gids = std::move(gids)};
  std::string bytes(4 * gids.size(), '\0');
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(gids[i / 4] >> (i % 4 * 8));
  return {true, like.compression, to_base64(pack(bytes, like.compression))};
}

std::string gid_rows(const std::vector<std::uint32_t>& gids, int width) {
  std::string text;
  for (std::size_t i = 0; i < gids.size(); ++i) {
    if (i > 0) text += i % width == 0 ? ",\n" : ",";
    text += std::to_string(gids[i]);
  }
  return text;
}

ElementPtr parse_either(std::string_view text) {
  std::string converted;
  const std::string_view plain = trimmed(without_byte_order_mark(text, converted));
  if (plain.empty()) fail("it is empty");
  return plain.starts_with('<') ? parse_xml(text) : parse_json(text);
}

}  // namespace warren::tiled
