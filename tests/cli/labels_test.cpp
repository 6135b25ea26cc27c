#include "core/edit/labels.hpp"

#include "core/formats/export.hpp"
#include "core/model/map_labels.hpp"
#include "core/model/shift.hpp"
#include "tests/cli/pictures.hpp"
#include "tests/support/catch.hpp"
#include "warren/file.hpp"

namespace warren::test {
namespace {

/// Room 2 lies behind a secret door.
Layout labelled_vaults() {
  Layout layout = drawn({"11111111 22222222", "11111111S22222222", "11111111 22222222"});
  layout.labels = {{"Moat", {-1225, -350}, 160, true}, {"Mimic", {400, 50}}, {"Hoard", {1300, 50}, 60, true}};
  return layout;
}

}  // namespace

TEST_CASE("Labels are saved in tiles, and move with their floor") {
  Layout layout = labelled_vaults();
  const std::string text = format_layout(layout);
  CHECK_THAT(text, has_text(R"({"text": "Moat", "x": -12.25, "y": -3.5, "size": 1.6, "visible": true})"));
  CHECK(parse_layout(text).labels == layout.labels);
  shift(layout, {3, -1});
  CHECK(layout.labels[1].at == Point{700, -50});
}

TEST_CASE("A label past a limit is refused, in an edit and in a file") {
  Layout layout = labelled_vaults();
  const Label wordy{std::string(limits::label_characters + 1, 'a')};
  CHECK_THROWS_AS(put_label(layout, std::nullopt, wordy), Error);
  for (const std::vector<Label>& labels : {{wordy},
                                           {Label{"Vast", {}, limits::label_size.max + 1}},
                                           std::vector(limits::labels + 1, Label{"a"})}) {
    layout.labels = labels;
    CHECK_THROWS_AS(parse_layout(format_layout(layout)), Error);
  }
}

TEST_CASE("Players get only the visible labels, and none that lies in a hidden room") {
  const Scratch folder;
  save_layout(labelled_vaults(), folder / "a.json");
  REQUIRE(warren(folder, "convert a.json m.pdf").status == 0);
  for (const char* word : {"Moat", "Mimic", "Hoard"})
    CHECK_THAT(output_of(folder, {"pdftotext", "m.pdf", "-"}), has_text(word));
  REQUIRE(warren(folder, "convert a.json p.json --player").status == 0);
  CHECK(parse_layout(read_file(folder / "p.json")).labels == std::vector{labelled_vaults().labels[0]});
  Layout innocent = labelled_vaults();
  innocent.labels.erase(innocent.labels.begin() + 1);
  save_layout(innocent, folder / "b.json");
  for (const std::string style : {"ink", "tiles"}) {
    REQUIRE(warren(folder, "convert a.json a.dd2vtt --style " + style).status == 0);
    REQUIRE(warren(folder, "convert b.json b.dd2vtt --style " + style).status == 0);
    CHECK((read_file(folder / "a.dd2vtt") == read_file(folder / "b.dd2vtt")));
  }
}

TEST_CASE("A picture grows to hold a label, but not one that has been left far behind") {
  const auto width_with = [](Point at) {
    const Scratch folder;
    Layout layout = drawn({"1111", "1111"});
    layout.labels = {{"Far", at}};
    save_layout(layout, folder / "a.json");
    REQUIRE(warren(folder, "convert a.json m.png --bare --tile-size 10").status == 0);
    return read_png(folder / "m.png").width;
  };
  CHECK(width_with({200, 100}) == 80);
  CHECK(width_with({3000, 100}) > 320);
  CHECK(width_with({90'000'000, 100}) == 80);
}

}  // namespace warren::test
