// A template's painting in a file.
#include <charconv>

#include "core/base/lists.hpp"
#include "core/io/items.hpp"
#include "core/templates/painting_limits.hpp"
#include "warren/tiles.hpp"

namespace warren {
namespace {

/// Numbers between spaces, where `7*3` stands for `7 7 7`.
std::string runs_text(const std::vector<std::uint32_t>& cells) {
  std::string text;
  for (auto at = cells.begin(); at != cells.end();) {
    const auto end = std::find_if(at, cells.end(), [&](std::uint32_t cell) { return cell != *at; });
    if (!text.empty()) text += ' ';
    text += std::to_string(*at);
    if (end - at > 1) text += '*' + std::to_string(end - at);
    at = end;
  }
  return text;
}

std::vector<std::uint32_t> read_runs(Json json, std::size_t count) {
  const std::string text = json.string();
  const char* const end = text.data() + text.size();
  std::vector<std::uint32_t> cells;
  std::from_chars_result read{text.data(), {}};
  while (read.ptr != end) {
    std::uint32_t cell = 0;
    std::size_t times = 1;
    read = std::from_chars(read.ptr, end, cell);
    if (read.ec == std::errc() && read.ptr != end && *read.ptr == '*')
      read = std::from_chars(read.ptr + 1, end, times);
    if (read.ec != std::errc() || times > count - cells.size()) break;
    cells.insert(cells.end(), times, cell);
    read.ptr = std::find_if(read.ptr, end, [](char c) { return c != ' '; });
    if (read.ptr == end && cells.size() == count) return cells;
  }
  json.refuse(
      fmt::format("the layer needs {} tile numbers between spaces, where 7*3 stands for 7 7 7.", count));
}

std::string text_or_empty(std::optional<Json> json) {
  return json ? json->string() : "";
}

Point read_tile_size(JsonObject& object) {
  const int width = object.required("tile_width").whole(1, limits::sheet_side);
  return {width, object.required("tile_height").whole(1, limits::sheet_side)};
}

PaintSheet read_paint_sheet(Json json) {
  JsonObject object(json);
  PaintSheet sheet;
  sheet.name = text_or_empty(object.optional("name"));
  sheet.image = object.required("image").string();
  sheet.source = text_or_empty(object.optional("source"));
  sheet.transparent = text_or_empty(object.optional("transparent"));
  sheet.tile = read_tile_size(object);
  if (const auto margin = object.optional("margin")) sheet.margin = margin->whole(0, limits::tile_side);
  if (const auto spacing = object.optional("spacing")) sheet.spacing = spacing->whole(0, limits::tile_side);
  sheet.columns = object.required("columns").whole(1, limits::sheet_side);
  sheet.count = object.required("count").whole(1, limits::sheet_side * limits::sheet_side);
  sheet.first = object.required("first").whole(1, int{cell_number});
  object.drop_rest();
  return sheet;
}

PaintedLayer read_painted_layer(Json json, Rect box) {
  JsonObject object(json);
  PaintedLayer layer{text_or_empty(object.optional("name"))};
  if (const auto opacity = object.optional("opacity")) layer.opacity = opacity->whole(0, 100);
  layer.cells = read_runs(object.required("cells"), static_cast<std::size_t>(box.w) * box.h);
  object.drop_rest();
  return layer;
}

void add_text(JsonLine& line, std::string_view name, const std::string& text) {
  if (!text.empty()) line.string(name, text);
}

std::string paint_sheet_json(const PaintSheet& sheet) {
  JsonLine line;
  line.string("name", sheet.name).string("image", sheet.image);
  add_text(line, "source", sheet.source);
  add_text(line, "transparent", sheet.transparent);
  line.number("tile_width", sheet.tile.x).number("tile_height", sheet.tile.y);
  if (sheet.margin != 0) line.number("margin", sheet.margin);
  if (sheet.spacing != 0) line.number("spacing", sheet.spacing);
  return line.number("columns", sheet.columns)
      .number("count", sheet.count)
      .number("first", sheet.first)
      .str();
}

std::string painted_layer_json(const PaintedLayer& layer) {
  JsonLine line;
  line.string("name", layer.name);
  if (layer.opacity != 100) line.number("opacity", layer.opacity);
  return line.string("cells", runs_text(layer.cells)).str();
}

}  // namespace

SharedPainting read_painting(Json json) {
  JsonObject object(json);
  Painting painting;
  painting.file = text_or_empty(object.optional("file"));
  painting.reading.walls = text_or_empty(object.optional("walls"));
  painting.reading.doors = text_or_empty(object.optional("doors"));
  painting.reading.left_out = transformed(items_of(object.optional("left_out")), &Json::string);
  painting.box = read_rect(object.required("box"), limits::painting_side);
  painting.tile = read_tile_size(object);
  painting.sheets = transformed(items_of(object.optional("sheets")), read_paint_sheet);
  std::ranges::stable_sort(painting.sheets, {}, &PaintSheet::first);
  const std::vector<Json> layers = items_of(object.optional("layers"));
  if (std::ssize(layers) > limits::painted_layers)
    json.refuse(fmt::format("it has {} layers, and the limit is {}.", layers.size(), limits::painted_layers));
  for (const Json layer : layers) painting.layers.push_back(read_painted_layer(layer, painting.box));
  object.drop_rest();
  return {std::make_shared<const Painting>(std::move(painting))};
}

std::string painting_json(const Painting& painting) {
  JsonLine line;
  add_text(line, "file", painting.file);
  add_text(line, "walls", painting.reading.walls);
  add_text(line, "doors", painting.reading.doors);
  if (!painting.reading.left_out.empty()) line.raw("left_out", names_json(painting.reading.left_out));
  const Rect box = painting.box;
  return line
      .raw("box",
           JsonLine().number("x", box.x).number("y", box.y).number("w", box.w).number("h", box.h).str())
      .number("tile_width", painting.tile.x)
      .number("tile_height", painting.tile.y)
      .raw("sheets", json_array(transformed(painting.sheets, paint_sheet_json)))
      .raw("layers", json_block("[]", transformed(painting.layers, painted_layer_json)))
      .str();
}

}  // namespace warren
