#include "tests/fuzz/readers.hpp"

#include <chrono>
#include <future>
#include <memory>
#include <stdexcept>

#include "core/base/fail.hpp"
#include "core/formats/art/art.hpp"
#include "core/formats/csv/stock_csv.hpp"
#include "core/formats/dot/dot.hpp"
#include "core/formats/rooms/tiled_rooms.hpp"
#include "core/io/format.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"
#include "warren/tiles.hpp"
#include "warren/warren.h"

namespace warren::test {
namespace {

template <class Work>
void must_succeed(const char* what, Work work) {
  try {
    work();
  } catch (const Error& error) {
    throw std::logic_error(std::string(what) + error.what());
  }
}

void read_level(const warren_level* level) {
  warren_level_grid(level);
  warren_level_tiles(level);
  warren_level_spawn(level);
  warren_level_metric(level, "rooms");
  warren_room_at(level, 0);
  must_succeed("A generated level does not open: ", [&] { parse_layout(warren_level_json(level)); });
}

}  // namespace

void use_dot(std::string_view text) {
  std::vector<std::string> warnings;
  Layout layout;
  const Flow flow = layout.recipe.emplace(make_recipe("flow")).flow = parse_dot(text, warnings).flow;
  must_succeed("A flow that was read is not read back: ", [&] {
    parse_dot(format_dot({flow}), warnings);
    parse_layout(format_layout(layout));
  });
}

void use_stock(std::string_view text) {
  Recipe stocked = recipe("walk rooms=4 budget=30");
  stocked.furnishing.stock = {parse_stock(text)};
  must_succeed("A stock table that was read cannot be used: ", [&] {
    parse_stock(stock_csv(stocked.furnishing.stock[0]));
    parse_layout(format_layout(generate(stocked)));
  });
}

void use_tileset(std::string_view text) {
  static const Scratch folder;
  static const Layout plain = [] {
    write_file(folder / "set.png", png_bytes({64, 64, std::vector<Color>(std::size_t{64} * 64)}));
    return generate(recipe("walk rooms=4"));
  }();
  const Path file = folder / (text.starts_with('{') ? "set.tsj" : "set.tsx");
  write_file(file, text);
  Layout layout = plain;
  const Tileset& tileset = layout.tileset.emplace(import_tiled(file));
  must_succeed("A tileset that was read cannot be used: ", [&] {
    tile_layers(layout, tileset);
    parse_layout(format_layout(layout));
  });
}

void use_room(std::string_view text) {
  static const Scratch folder;
  static const Path map = [] {
    write_file(folder / "set.png", png_bytes({64, 64, std::vector<Color>(std::size_t{64} * 64)}));
    return folder / "room.tmx";
  }();
  const FoundRoom found = parse_room(text, map);
  if (!found.room) fail("{}", refusal_text(found));
  must_succeed("A room that was read is not saved as it is: ", [&] {
    const Template saved = parse_library(format_library({*found.room}))[0];
    if (saved.painting != found.room->painting || saved.spots != found.room->spots) fail("It differs.");
  });
}

void use_c_library(std::string_view text) {
  warren_error* error = nullptr;
  const std::unique_ptr<warren_source, decltype(&warren_source_free)> source(
      warren_load(std::string(text).c_str(), &error), warren_source_free);
  if (source) {
    const std::unique_ptr<warren_cancel, decltype(&warren_cancel_free)> cancel(warren_cancel_new(),
                                                                               warren_cancel_free);
    auto work = std::async(std::launch::async,
                           [&] { return warren_generate_floor(source.get(), "7", 0, cancel.get(), &error); });
    work.wait_for(std::chrono::milliseconds(200));
    warren_cancel_request(cancel.get());
    const std::unique_ptr<warren_level, decltype(&warren_level_free)> level(work.get(), warren_level_free);
    if (level) return read_level(level.get());
  }
  if (error == nullptr) throw std::logic_error("A failure came without an error");
  const std::unique_ptr<warren_error, decltype(&warren_error_free)> owned(error, warren_error_free);
  if (std::string_view(warren_error_code(error)) != "cancelled") fail("{}", warren_error_message(error));
}

}  // namespace warren::test
