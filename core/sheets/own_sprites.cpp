// Warren's own tiles for signs, and for markers other than furniture.
#include <map>

#include "core/sheets/pixels.hpp"

namespace warren {
namespace {

const std::vector<std::string_view>& sprite_rows(std::string_view kind) {
  // clang-format off
  static const std::map<std::string_view, std::vector<std::string_view>> all{
      {"key",
       {"..yyy......",
        ".yY.yy.....",
        ".y...yyyyyy",
        ".yy.yo..o.o",
        "..ooo...o.."}},
      {"item",
       {"..UUUUUU..",
        ".UwwUUUuU.",
        "UwUUUUUUuU",
        "uuuuuuuuuu",
        ".UwUUUUuu.",
        "..UwUUuu..",
        "...UUuu...",
        "....Uu...."}},
      {"lever",
       {".......Rr.",
        ".......rm.",
        "......B...",
        ".....Bb...",
        "....Bb....",
        "...SSSS...",
        "..SSssst..",
        ".SSsssstt.",
        "tttttttttt"}},
      {"chest",
       {".bbbbbbbbbb.",
        "bByBBBBBByBb",
        "bbybbbbbbybb",
        "ddoddyyddodd",
        "bbybbYobbybb",
        "bbybbbbbbybb",
        "bbybbbbbbybb",
        "ddoddddddodd"}},
      {"enemy",
       {"w........w",
        "ww.rrrr.ww",
        ".rrRRRRrr.",
        ".rRRrrrrr.",
        "rrY#rr#Yrr",
        "rrYYrrYYrr",
        "rrrrrrrrrr",
        "rr#w##w#rr",
        "mrr####rrm",
        ".mmmmmmmm.",
        ".mm....mm."}},
      {"light",
       {"..f..",
        ".ff..",
        ".fYf.",
        "fYYYf",
        "fYwYf",
        ".fYf.",
        ".ttt.",
        "..b..",
        "..b..",
        "..d..",
        ".ttt."}},
      {"rock",
       {"...SSSs.....",
        "..SSSSsss...",
        ".SSSssssss..",
        ".SSsssssstt.",
        "SSsssssstsst",
        "Sssstsssssst",
        "ssssstsssstt",
        "tsssssssttt.",
        ".ttttttttt.."}},
      {"pillar",
       {".SSSSSSSS.",
        "SSwwSSSSSs",
        "SSSSSSSSss",
        ".tttttttt.",
        ".SSsSssst.",
        ".SSsSssst.",
        ".SSsSssst.",
        ".SSsSssst.",
        ".SSsSssst.",
        ".SSsSssst.",
        "SSSSssssst",
        "sssssstttt"}},
      {"trap",
       {".w...w...w.",
        ".S...S...S.",
        "sSt.sSt.sSt",
        "...........",
        "...w...w...",
        "...S...S...",
        "..sSt.sSt..",
        "...........",
        ".w...w...w.",
        "sSt.sSt.sSt"}},
      {"secret",
       {".pppppp.",
        "pppppppp",
        "ppp...pp",
        "ppp.....",
        "ppppppp.",
        ".ppppppp",
        ".....ppp",
        "pp...ppp",
        "pppppppp",
        ".pppppp."}},
      {"one_way",
       {"....ww....",
        "...wwww...",
        "..wwwwww..",
        ".wwwwwwww.",
        "wwwwwwwwww",
        "...wwww...",
        "...wwww...",
        "...wwww...",
        "...wwww...",
        "...wwww..."}},
  };
  // clang-format on
  return all.at(kind);
}

Color sprite_color(char letter) {
  static const std::map<char, std::uint32_t> all{
      {'#', 0x14121C}, {'w', 0xF6F1E4}, {'S', 0xB9BDCC}, {'s', 0x8A8FA4}, {'t', 0x5A5E74}, {'B', 0xC98A4B},
      {'b', 0x9C5F2E}, {'d', 0x64391F}, {'Y', 0xFFF0A0}, {'y', 0xF4C742}, {'o', 0xC08A24}, {'f', 0xF0762B},
      {'R', 0xF0706A}, {'r', 0xC93C44}, {'m', 0x842637}, {'U', 0x7DBCD6}, {'u', 0x2F6496}, {'p', 0xD09CFF}};
  return rgb(all.at(letter));
}

}  // namespace

void draw_sprite(Pixels& tile, std::string_view kind) {
  // The arrow of a secret door is the usual arrow in the colour of secrets.
  const bool secret_arrow = kind == "secret_one_way";
  const std::vector<std::string_view>& rows = sprite_rows(secret_arrow ? "one_way" : kind);
  const Rect box{0, 0, static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
  const Point from{(16 - box.w) / 2, (16 - box.h) / 2};
  const auto each_pixel = [&](auto visit) {
    for_each_tile(box, [&](Point p) {
      if (rows[p.y][p.x] != '.') visit(from + p, rows[p.y][p.x]);
    });
  };
  each_pixel([&](Point p, char) { tile.set(p + Point{1, 2}, faded(sprite_color('#'), 0.22F)); });
  each_pixel([&](Point p, char) {
    for (const Point toward : directions) tile.set(p + toward, sprite_color('#'));
  });
  each_pixel([&](Point p, char letter) { tile.set(p, sprite_color(secret_arrow ? 'p' : letter)); });
}

}  // namespace warren
