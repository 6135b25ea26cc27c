#include <sstream>

#include "core/io/system.hpp"
#include "tests/cli/pictures.hpp"
#include "tests/support/catch.hpp"
#include "warren/file.hpp"

namespace warren::test {
namespace {

const Path source = WARREN_SOURCE;

/// What is in a document's fenced blocks of one language.
std::string blocks(const Path& document, const std::string& language) {
  std::istringstream lines(read_file(document));
  std::string code;
  bool inside = false;
  for (std::string line; std::getline(lines, line);) {
    if (inside && line != "```") code += line + '\n';
    inside = inside ? line != "```" : line == "```" + language;
  }
  return code;
}

}  // namespace

TEST_CASE("A game built against the installed library gets the designer's level") {
  const Scratch folder;
  output_of(folder, {"cmake", "--install", WARREN_BUILD, "--prefix", folder / "usr"});
  output_of(folder, {"cmake", "-G", "Ninja", "-S", source / "examples/game", "-B", "game",
                     "-DCMAKE_PREFIX_PATH=" + path_text(folder / "usr")});
  output_of(folder, {"cmake", "--build", "game"});
  output_of(folder, {"usr/bin/warren", "generate", "floorplan", "--preset", "furnished", "--seed", "9", "-o",
                     "level.json"});
  std::ostringstream expected;
  for (const Room& room : load_layout(folder / "level.json").rooms)
    expected << room.id << " at " << room.rects[0].x << ',' << room.rects[0].y << ' ' << room.role << '\n';
  CHECK(output_of(folder, {"game/game"}) == expected.str());
  CHECK(output_of(folder, {"game/game", "level.json", "10"}) != expected.str());
  const std::string libraries = output_of(folder, {"ldd", "game/game"});
  for (const char* library : {"libGL", "glfw", "cairo"}) CHECK_THAT(libraries, !has_text(library));
  CHECK(blocks(source / "docs/library.md", "cpp") == read_file(source / "examples/game/main.cpp"));
}

TEST_CASE("The manual's commands run") {
  int documents = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source / "docs")) {
    const std::string script = entry.path().extension() == ".md" ? blocks(entry.path(), "sh") : "";
    if (script.empty()) continue;
    INFO(entry.path());
    const Scratch folder;
    std::filesystem::copy(source / "examples", folder / "examples", std::filesystem::copy_options::recursive);
    CHECK_NOTHROW(output_of(folder, {"bash", "-ec", "PATH=\"$0:$PATH\"\n" + script, WARREN_BUILD}));
    ++documents;
  }
  CHECK(documents >= 3);
}

}  // namespace warren::test
