#include <sstream>

#include "core/system/system.hpp"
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
  CHECK(output_of(folder, {"game/game", "level.json", "9"}) == expected.str());
  CHECK(output_of(folder, {"game/game", "level.json", "10"}) != expected.str());
  const std::string libraries = output_of(folder, {"ldd", "game/game"});
  for (const char* library : {"libGL", "glfw", "cairo"}) CHECK_THAT(libraries, !has_text(library));
  CHECK(blocks(source / "docs/library.md", "cpp") == read_file(source / "examples/game/main.cpp"));

  const std::string in_c =
      "export PKG_CONFIG_PATH=$(dirname \"$(find usr -name warren.pc)\"); export "
      "LD_LIBRARY_PATH=$PKG_CONFIG_PATH/..\n"
      "cc -std=c99 -pedantic-errors \"$0\" $(pkg-config --cflags --libs warren) -o in-c && ./in-c 9 < "
      "level.json";
  CHECK(output_of(folder, {"bash", "-ec", in_c, source / "examples/game/main.c"}) == expected.str());
  CHECK(blocks(source / "docs/c.md", "c") == read_file(source / "examples/game/main.c"));
}

TEST_CASE("The C library exports only its own names, and needs only the system's libraries") {
  const Scratch folder;
  const std::string library = WARREN_BUILD "/libwarren.so";
  std::istringstream names(
      output_of(folder, {"nm", "--dynamic", "--defined-only", "--format=just-symbols", library}));
  const std::string header = read_file(source / "core/include/warren/warren.h");
  int count = 0;
  for (std::string name; names >> name; ++count) CHECK_THAT(header, has_text(' ' + name + '('));
  CHECK(count > 20);
  std::istringstream words(output_of(folder, {"objdump", "-p", library}));
  for (std::string word, needed; words >> word;) {
    if (word == "NEEDED" && words >> needed)
      CHECK_THAT("libstdc++ libm libgcc_s libc libpthread ld-linux-x86-64 ld-linux-aarch64",
                 has_text(needed.substr(0, needed.find('.'))));
  }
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
