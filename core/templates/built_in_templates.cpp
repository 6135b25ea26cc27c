#include <map>

#include "core/geometry/shape.hpp"
#include "core/templates/templates.hpp"

namespace warren {
namespace {

/// `.` is floor and `+` a door spot. On the floor: Rock, pit (O), water (~), Pillar, Chest, Enemy, Light.
Template drawn(std::string name, std::vector<std::string> roles, int difficulty, int most,
               const std::vector<std::string_view>& rows) {
  static const std::map<char, std::string_view> kinds{{'R', "rock"},   {'O', "pit"},   {'~', "water"},
                                                      {'P', "pillar"}, {'C', "chest"}, {'E', "enemy"},
                                                      {'L', "light"}};
  Template made{.name = std::move(name), .roles = std::move(roles), .difficulty = difficulty, .most = most};
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (int x = 0; x < std::ssize(rows[y]); ++x) {
      const char letter = rows[y][x];
      const Point at{x - 1, y - 1};
      if (letter == '+') made.spots.push_back(at);
      if (letter != '+' && letter != ' ') made.rects.push_back(tile_rect(at));
      if (kinds.contains(letter))
        made.markers.push_back({.kind = std::string(kinds.at(letter)), .at = at, .blocks = letter == 'P'});
    }
  }
  made.rects = normalized(made.rects);
  return made;
}

/// For a hall that is meant for rooms with many doors, where no other fits.
Template rare(Template hall) {
  hall.weight = 1;
  return hall;
}

}  // namespace

// Those of 9 by 7 with a spot in the middle of each side fill the cells of the presets named `templates`.
const std::vector<Template>& built_in_templates() {
  // clang-format off
  static const std::vector<Template> all{
      drawn("Gatehouse", {"start"}, 1, 0, {
          "     +",
          " L.......L",
          " .........",
          " .........",
          "+.........+",
          " .........",
          " .........",
          " L.......L",
          "     +"}),
      drawn("Arena", {"boss"}, 5, 0, {
          "     +",
          " OO.....OO",
          " O.P...P.O",
          " .........",
          "+..E...E..+",
          " .........",
          " O.P...P.O",
          " OO.....OO",
          "     +"}),
      drawn("Vault", {"treasure"}, 2, 0, {
          "     +",
          "   .....  ",
          "  .L.C.L. ",
          " .........",
          "+.........+",
          " .........",
          "  .P.C.P. ",
          "   .....  ",
          "     +"}),
      drawn("Stalls", {"shop"}, 1, 0, {
          "     +",
          " .C.....C.",
          " .P.....P.",
          " .........",
          "+L........+",
          " .........",
          " .P.....P.",
          " .C.....C.",
          "     +"}),
      drawn("Cache", {"secret"}, 2, 0, {
          "     +",
          " RRR...RRR",
          " RC.....RR",
          " .........",
          "+.........+",
          " .........",
          " RR.....CR",
          " RRR...RRR",
          "     +"}),
      drawn("Landing", {"exit"}, 1, 0, {
          "     +",
          " ~~.....~~",
          " ~.......~",
          " .........",
          "+.........+",
          " .........",
          " ~.......~",
          " ~~.....~~",
          "     +"}),
      drawn("Colonnade", {}, 1, 0, {
          "     +",
          " .........",
          " .P.P.P.P.",
          " .........",
          "+.........+",
          " .........",
          " .P.P.P.P.",
          " .........",
          "     +"}),
      drawn("Cistern", {}, 1, 0, {
          "     +",
          " .........",
          " .~~...~~.",
          " .~~...~~.",
          "+.........+",
          " .~~...~~.",
          " .~~...~~.",
          " .........",
          "     +"}),
      drawn("Crossroads", {}, 1, 0, {
          "     +",
          "    ...   ",
          "    ...   ",
          " L.......L",
          "+.........+",
          " .........",
          "    ...   ",
          "    ...   ",
          "     +"}),
      drawn("Cave-in", {}, 2, 0, {
          "     +",
          " RRR...R..",
          " RR......R",
          " R........",
          "+.........+",
          " ......R..",
          " .R....RR.",
          " ......RRR",
          "     +"}),
      drawn("Guardroom", {}, 2, 0, {
          "     +",
          " C.......L",
          " .E.......",
          " ..P...P..",
          "+.........+",
          " ..P...P..",
          " .......E.",
          " L........",
          "     +"}),
      drawn("Rotunda", {}, 3, 0, {
          "     +",
          "   .....  ",
          "  .E...E. ",
          " ..P...P..",
          "+.........+",
          " ..P...P..",
          "  ...L... ",
          "   .....  ",
          "     +"}),
      drawn("Switchback", {}, 3, 0, {
          "     +",
          " .........",
          " .RRRRRR.E",
          " ......R..",
          "+..R...R..+",
          " ..R......",
          " E.RRRRRR.",
          " .........",
          "     +"}),
      drawn("Causeway", {}, 4, 0, {
          "     +",
          " OOOO.OOOO",
          " OOO...OOO",
          " OOE...EOO",
          "+.........+",
          " OO.....OO",
          " OOO...OOO",
          " OOOO.OOOO",
          "     +"}),
      drawn("Chasm", {}, 4, 0, {
          "     +",
          " E........",
          " .OOO.OOO.",
          " .O.....O.",
          "+.O.....O.+",
          " .O..C..O.",
          " .OOOOOOO.",
          " ........E",
          "     +"}),
      drawn("Den", {}, 5, 2, {
          "     +",
          " RE.....ER",
          " .R.....R.",
          " ...E.E...",
          "+.........+",
          " ...E.E...",
          " .R.....R.",
          " RC.....ER",
          "     +"}),
      drawn("Closet", {}, 1, 3, {
          "  +",
          " ...",
          "+...+",
          " C..",
          "  +"}),
      drawn("Gallery", {}, 2, 0, {
          "       +",
          " L..P.....P..L",
          "+.............+",
          " ...P.....P...",
          "       +"}),
      drawn("Elbow", {}, 2, 0, {
          "   +",
          " .....",
          "+..P..",
          " .....",
          " ..........",
          " ..P....E..+",
          " ..........",
          "      +"}),
      drawn("Shrine", {}, 3, 1, {
          "   ..C..",
          "  .L...L.",
          " .........",
          "+.........+",
          "  .~...~.",
          "   .....",
          "     +"}),
      drawn("Barracks", {}, 4, 0, {
          "      +",
          " E.P.E...P.E",
          " ...........",
          "+...........+",
          " ...........",
          " E.P.....P.C",
          "      +"}),
      drawn("Duelling pit", {"miniboss"}, 3, 0, {
          "     +",
          " L.......L",
          " ..O...O..",
          " .........",
          "+....E....+",
          " .........",
          " ..O...O..",
          " L.......L",
          "     +"}),
      rare(drawn("Great hall", {"hub", "plain"}, 3, 0, {
          "     +         +",
          " L.................L",
          " ...................",
          " ..P....P...P....P..",
          "+...................+",
          " ...................",
          " .......~~~~~.......",
          " .......~~~~~.......",
          " .......~~~~~.......",
          " ...................",
          " ...................",
          " ...................",
          "+...................+",
          " ..P....P...P....P..",
          " ...................",
          " L.................L",
          "     +         +"})),
      rare(drawn("Concourse", {"hub", "plain"}, 3, 0, {
          "   +     +     +     +",
          " L.....................L",
          " .......................",
          "+.....P.....P.....P.....+",
          " .......................",
          " .......................",
          " .......................",
          " .......................",
          " .......................",
          "+.....P.....P.....P.....+",
          " .......................",
          " L.....................L",
          "   +     +     +     +"})),
  };
  // clang-format on
  return all;
}

}  // namespace warren
