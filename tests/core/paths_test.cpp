#include "core/base/text.hpp"
#include "core/system/system.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"

namespace warren::test {

TEST_CASE("A path from a folder has slashes, and leads back to its file") {
  const Scratch scratch;
  const Path folder = full_path(scratch / "maps");
  for (const char* relative : {"a.png", "art/a.png", "../a.png", "..art/a.png"}) {
    const Path file = full_path(path_in(folder, relative));
    CHECK(path_from(folder, file) == relative);
    CHECK(path_in(scratch / "elsewhere", path_text(file)) == file);
    CHECK(lies_within(folder, file) == (std::string(relative) != "../a.png"));
  }
}

#ifdef _WIN32
TEST_CASE("A network path stays one, and a file on another volume keeps its full path") {
  CHECK(path_text(full_path(R"(\\LocalHost\Art\old\..\a.png)")) == R"(\\localhost\art\a.png)");
  const Path share = full_path("//localhost/art/maps");
  const auto from = [](const Path& folder, const char* given) {
    return path_from(folder, full_path(path_in(folder, given)));
  };
  CHECK(from(share, R"(\\LOCALHOST\art\tiles\a.png)") == "../tiles/a.png");
  CHECK(from(share, R"(\\localhost\other\a.png)") == "//localhost/other/a.png");
  CHECK(from(share, R"(q:\a.png)") == "Q:/a.png");
  CHECK(from(full_path("q:/maps"), "//localhost/art/a.png") == "//localhost/art/a.png");
  CHECK(from(full_path("q:/"), R"(Q:\a.png)") == "a.png");
  CHECK_FALSE(lies_within(full_path("q:/maps"), full_path("r:/maps/a.png")));
}

TEST_CASE("A path in another letter case is spelled as on the disk") {
  const Scratch scratch;
  std::filesystem::create_directories(scratch / "Höhle/Art");
  write_file(scratch / "Höhle/Art/Tiles.png", "");
  const Path typed = path_from_utf8(lowercase(path_text(scratch.path())) + "/HÖHLE/art/TILES.PNG");
  CHECK(path_from(full_path(scratch / "höhle"), full_path(typed)) == "Art/Tiles.png");
  CHECK(full_path(scratch / "H*").filename() == "H*");
}
#endif

}  // namespace warren::test
