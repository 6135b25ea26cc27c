// The pages of the PDF, as poppler reads them.
#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/floors/project.hpp"
#include "core/formats/export.hpp"
#include "core/model/stock_markers.hpp"
#include "tests/cli/pictures.hpp"
#include "tests/support/catch.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {
namespace {

/// Writes m.pdf, and gives the text of each page with spaces for its line breaks.
std::vector<std::string> booklet_pages(const Scratch& folder, const Project& project,
                                       ExportOptions options = {}) {
  options.format = Format::pdf;
  write_export(render_export(project, options, folder / "m.pdf"));
  std::vector<std::string> pages(1);
  for (const char c : output_of(folder, {"pdftotext", "-raw", "m.pdf", "-"})) {
    if (c == '\f') pages.emplace_back();
    if (c != '\f') pages.back() += c == '\n' ? ' ' : c;
  }
  pages.pop_back();
  return pages;
}

Image page_image(const Scratch& folder, std::size_t page) {
  const std::string number = std::to_string(page);
  output_of(folder,
            {"pdftoppm", "-r", "20", "-f", number, "-l", number, "-singlefile", "-png", "m.pdf", "page"});
  return read_png(folder / "page.png");
}

/// The share of a page's rows of pixels that have ink in them or close above them.
double filled_share(const Scratch& folder, std::size_t page) {
  const Image image = page_image(folder, page);
  constexpr int gap = 6;
  int filled = 0;
  for (int y = 0, last = -gap; y < image.height * 94 / 100; ++y) {
    for (int x = 0; x < image.width; ++x) last = channel(pixel(image, x, y), 1) < 0.9F ? y : last;
    filled += y - last < gap ? 1 : 0;
  }
  return filled / (image.height * 0.89);
}

void check_fill(const Scratch& folder, std::size_t pages) {
  for (std::size_t page = 1; page <= pages; ++page) {
    INFO("page " << page << " of " << pages);
    CHECK(filled_share(folder, page) > (page < pages ? 0.65 : 0.35));
  }
}

}  // namespace

TEST_CASE("A booklet has its title on each page, its introduction once, and page numbers") {
  const Scratch folder;
  Project project = project_of("walk", 3);
  project.title = "The *Bell*";
  project.introduction = "It **rings** at night.";
  const std::vector<std::string> pages = booklet_pages(folder, project);
  REQUIRE(pages.size() > 1);
  for (std::size_t page = 0; page < pages.size(); ++page) {
    CHECK(pages[page].starts_with("The *Bell*"));
    CHECK(trimmed(pages[page]).ends_with(fmt::format(" {}", page + 1)));
    CHECK((pages[page].find("It rings at night.") != std::string::npos) == (page == 0));
  }
  CHECK_THAT(joined(booklet_pages(folder, project, {.player = true})),
             has_text("The *Bell*") && !has_text("rings") && !has_text("Exits"));
}

TEST_CASE("A short note is a call-out above the key, and a long one is in the key") {
  const Scratch folder;
  Layout layout = drawn({"1111+2222", "1111 2222", "1111 2222"});
  layout.rooms[0].details.note = "Drips.";
  layout.rooms[1].details.note = "Echoes " + joined(std::vector<std::string>(60, "again"), " ");
  const std::vector<std::string> pages = booklet_pages(folder, layout);
  REQUIRE(pages.size() == 1);
  CHECK(pages[0].rfind("Drips.") < pages[0].rfind("Start"));
  CHECK(pages[0].find("Echoes") > pages[0].rfind("Start"));
}

TEST_CASE("No page is nearly empty and no word is lost, however long the notes are") {
  const Scratch folder;
  Layout layout = generate(recipe("walk"));
  for (int words = 30; words < 420; words += 35) {
    INFO(words);
    for (Room& room : layout.rooms)
      room.details.note =
          joined(std::vector<std::string>(words, "shadow"), " ") + " end" + std::to_string(room.id);
    const std::vector<std::string> pages =
        booklet_pages(folder, layout, {.paper = words % 2 == 0 ? "a4" : "letter"});
    for (const Room& room : layout.rooms)
      CHECK_THAT(joined(pages), has_text("end" + std::to_string(room.id)));
    check_fill(folder, pages.size());
  }
}

TEST_CASE("The floors of a booklet run on, and players get a page for each") {
  const Scratch folder;
  for (const char* words : {"digger furnished", "digger tabletop", "mission furnished"}) {
    INFO(words);
    const Project project = project_of(words, 3);
    check_fill(folder, booklet_pages(folder, project).size());
    CHECK(booklet_pages(folder, project, {.player = true}).size() == 3);
  }
}

TEST_CASE("No floor's key begins before its map") {
  const Scratch folder;
  const std::string text = joined(booklet_pages(folder, project_of("digger tabletop", 4)));
  // The scale stands below each map, and each key begins with room 1.
  std::size_t key = 0;
  for (int floor = 0; floor < 4; ++floor) {
    const std::size_t map = text.find("1 square", key);
    key = text.find("1 Entrance hall", key + 1);
    REQUIRE(key != std::string::npos);
    CHECK(map < key);
  }
}

TEST_CASE("Each of the players' maps turns its own page") {
  const Scratch folder;
  Project project = drawn(std::vector<std::string>(60, "1111"));
  project.floors.push_back({"2", std::make_shared<const Layout>(drawn({std::string(60, '1')}))});
  REQUIRE(booklet_pages(folder, project, {.player = true}).size() == 2);
  CHECK(page_image(folder, 1).width < page_image(folder, 1).height);
  CHECK(page_image(folder, 2).width > page_image(folder, 2).height);
}

TEST_CASE("The legend has only the symbols that need a word") {
  const Scratch folder;
  Layout layout = drawn({"111+222S333"});
  layout.markers = {{.id = 1, .kind = "table"},
                    {.id = 2, .kind = "trap", .at = {4, 0}},
                    {.id = 3, .kind = "enemy slot", .at = {5, 0}}};
  layout.markers.push_back({.id = 4, .kind = "monster", .at = {6, 0}, .details = {.name = "Ghoul"}});
  layout.rooms[1].role = "boss";
  const auto legend = [&](const ExportOptions& options) {
    const std::string page = booklet_pages(folder, layout, options).at(0);
    return page.substr(0, page.rfind("1 Start"));
  };
  CHECK_THAT(legend({}), has_text("Secret door") && has_text("Trap") && has_text("Ghoul") &&
                             !has_text("Door") && !has_text("Table") && !has_text("Boss") &&
                             !has_text("Enemy"));
  CHECK_THAT(legend({.role_signs = true}), has_text("Boss"));
}

TEST_CASE("Stock that is a piece of furniture has a token, which the legend explains") {
  const Scratch folder;
  Layout layout = drawn({"111"});
  layout.markers = {{.id = 1, .kind = "statue", .at = {2, 0}, .details = {.name = "Quartz idol"}}};
  layout.markers[0].rule = stock_rule;
  const std::string page = booklet_pages(folder, layout).at(0);
  CHECK_THAT(page.substr(0, page.rfind("1 Start")), has_text("Quartz idol"));
  CHECK_THAT(booklet_pages(folder, layout, {.bare = true}).at(0), has_text("Q"));
}

TEST_CASE("With no font at all, a booklet is refused and not drawn as boxes") {
  const Scratch folder;
  save_layout(drawn({"111"}), folder / "level.json");
  write_file(folder / "fonts.conf", "<fontconfig/>");
  // A copy, away from any fonts that came with the program.
  std::filesystem::copy_file(WARREN_PROGRAM, folder / "warren");
  const Result result = Process({folder / "warren", "convert", "level.json", "level.pdf"}, folder.path(),
                                {"FONTCONFIG_FILE=" + path_text(folder / "fonts.conf")})
                            .wait();
  CHECK(result.status == 2);
  CHECK_THAT(result.err, has_text("no font"));
  CHECK_FALSE(std::filesystem::exists(folder / "level.pdf"));
}

}  // namespace warren::test
