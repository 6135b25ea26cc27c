#include <algorithm>

#include "core/fonts/font_files.hpp"
#include "tests/support/catch.hpp"
#include "ui/kit/fonts.hpp"

namespace warren::test {

TEST_CASE("A font that is damaged, or has no outlines that ImGui reads, is not used") {
  const FontFile file = find_fonts("Inter,sans\\-serif:variable=false", 'a').at(0);
  const std::string whole = read_file(file.path);
  REQUIRE(ui::can_draw(whole, file.index, 'a'));
  CHECK_FALSE(ui::can_draw(whole, file.index, 0xFFFE));
  CHECK_FALSE(ui::can_draw(whole, 900, 'a'));

  const std::size_t outlines = std::min(whole.find("glyf"), whole.find("CFF "));
  for (const char* tag : {"CFF2", "EBDT"})
    CHECK_FALSE(ui::can_draw(std::string(whole).replace(outlines, 4, tag), file.index, 'a'));
  for (const std::size_t size : {std::size_t{0}, std::size_t{20}, std::size_t{500}, whole.size() / 2})
    CHECK_FALSE(ui::can_draw(whole.substr(0, size), file.index, 'a'));
  std::string scrambled = whole;
  std::fill(scrambled.begin() + 500, scrambled.end(), '\xEE');
  CHECK_FALSE(ui::can_draw(scrambled, file.index, 'a'));
}

}  // namespace warren::test
