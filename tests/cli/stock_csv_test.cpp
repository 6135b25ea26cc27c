#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/formats/csv/records.hpp"
#include "core/formats/csv/stock_csv.hpp"
#include "core/model/stock_markers.hpp"
#include "core/stock/spending.hpp"
#include "tests/cli/pictures.hpp"
#include "tests/cli/process.hpp"
#include "tests/support/catch.hpp"
#include "warren/file.hpp"

namespace warren::test {
namespace {

constexpr const char* clean_stock =
    "name,kind,weight,cost,count,rooms,note,hp\n"
    "Rat,enemy,2.5,0.5,2d3,,\"Small, quick\",1.5\n"
    "Éowyn's ghost,enemy,1,4,1,\"boss, crypt\",\"Says \"\"no\"\".\nTwice.\",30\n";

std::string refusal_of_stock(const std::string& text) try {
  parse_stock(text);
  return "";
} catch (const Error& error) {
  return error.what();
}

}  // namespace

TEST_CASE("A stock table reads the same however a spreadsheet saves it") {
  const StockTable clean = parse_stock(clean_stock);
  REQUIRE(clean.rows.size() == 2);
  CHECK(clean.rows[0].weight == 2500);
  CHECK(clean.rows[0].count == Dice{2, 3, 0});
  CHECK(clean.rows[1].rooms == std::vector<std::string>{"boss", "crypt"});
  CHECK(clean.rows[1].note == "Says \"no\".\nTwice.");
  CHECK(clean.columns == std::vector<std::string>{"hp"});
  for (const char* text :
       {"\xEF\xBB\xBFMy "
        "monsters;;\r\n\r\nNAME;Kind;Weight;COST;Count;Rooms;Notes;HP;\r\nRat;Enemy;2,5;0,5;2D3;;Small, "
        "quick;1,5;\r\n;;;\r\n"
        "Éowyn's ghost;ENEMY;1;4;1;Boss, Crypt;\"Says \"\"no\"\".\r\nTwice.\";30",
        "hp\t name \tweight\tcost\tcount\trooms\tnote\r1,5\tRat\t2,5\t1/2\t2d3\t\tSmall, quick\r"
        "30\tÉowyn's ghost\t\t4\t1\tboss; crypt\t\"Says \"\"no\"\".\nTwice.\"\r\rTotal\t\t3,5\t4,5\r"}) {
    CHECK(parse_stock(text) == clean);
  }
  CHECK(parse_stock(std::string("\xFF\xFEn\0a\0m\0e\0\n\0\xE9\0", 14)).rows[0].name == "é");
  CHECK(parse_stock("name\nOgre, large\n").rows[0].name == "Ogre, large");
  CHECK(parse_stock("name,note\nPit,A 5\" gap\n").rows[0].note == "A 5\" gap");
  CHECK(parse_stock("\"Crypt\" monsters\nname,cost\nRat,2\n").rows[0].cost == 2000);
  CHECK(parse_stock("Name,Type,CR,Number\nPit,Traps,1/2,1-2\n") ==
        parse_stock("name,kind,cost,count,cr\nPit,trap,0.5,1..2,1/2\n"));
  CHECK(parse_stock("Name,Type\nGhoul,Undead\nWolf,Beast\nPit,Trap\n") ==
        parse_stock("name,kind\nGhoul,undead\nWolf,beast\nPit,trap\n"));
  CHECK(parse_stock("name,type\nIdol,statue\n").rows[0].kind == "statue");
  CHECK(parse_stock("name,type\nImp,fire\n").columns == std::vector<std::string>{"type"});
  CHECK(parse_pasted_stock("Imp\tenemy\t2\t3\n", clean).rows[0].cost == 3000);
}

TEST_CASE("A faulty stock table is refused with its row and cause") {
  for (const auto& [text, words] :
       {std::pair("title\n\nname,cost\nRat,1\nOgre,lots\n", "Row 5, cost: \"lots\""),
        {"name,cost\nRat,0,5\n", "Row 2: \"5\" is in column 3"},
        {"name,cost\nOgre,\"1,100\"\n", "fraction or thousands"},
        {"name;cost\nRat;0,5\nOgre;1.100\n", "Row 3, cost"},
        {"name,count\nRat,03-Jan\n", "a date"},
        {"Name,CR\nRat,1\n\nLich,varies\n", "Row 4, cr: \"varies\""},
        {"Name,Number\nRat,a few\n", "Row 2, number: \"a few\""},
        {"Name,Quantity\nRat,2\nBat,(lots)\n", "Row 3, quantity"},
        {"name,cost\n,1\n", "Row 2, name"},
        {"name,note\nRat,\"open\nOgre,\"x\"\n", "Row 2: a quotation mark"},
        {"name,cost,Cost\nRat,1,2\n", "two columns"},
        {"monster,cost\nRat,1\n", "needs a column"},
        {"name,cost\n", "no rows"},
        {"name,cost\nRat,1\n\nname,kind,cost\nGold,chest,2\n", "Rows 1 and 4"},
        {"name\nRat\n\xC9owyn\n", "Line 3: the text is not UTF-8"}}) {
    INFO(text << " gives " << refusal_of_stock(text));
    CHECK(refusal_of_stock(text).find(words) != std::string::npos);
  }
  std::string many = "name\n";
  for (int row = 0; row <= 2000; ++row) many += "Rat\n";
  CHECK(refusal_of_stock(many).find("2000") != std::string::npos);
}

TEST_CASE("In the CSV that Warren writes, no text is a formula, and all comes back") {
  StockTable table = parse_stock(clean_stock);
  table.columns[0] = "=hp";
  table.rows[0].name = "=HYPERLINK(1)";
  table.rows[0].note = "- a list;=1+1";
  table.rows[0].properties = {"-2"};
  table.rows[1].name = "'@odd";
  table.rows[1].properties = {"+3"};
  const std::string text = stock_csv(table);
  for (const char* guarded :
       {"\"'=hp\"", "\"'=HYPERLINK(1)\"", "\"'- a list;=1+1\"", "\"-2\"", "\"''@odd\"", "\"'+3\""})
    CHECK(text.find(guarded) != std::string::npos);
  CHECK(parse_stock(text) == table);
}

TEST_CASE("A CSV table stocks a level, and the players' files show none of it") {
  const Scratch folder;
  write_file(folder / "foes.csv",
             "name,kind,cost,count,note,guaranteed\nZombie,enemy,100,1..3,Deals "
             "2d6,\nIdol,statue,50,1,,\nHoard,treasure,,,,\n"
             "Wisp,light,,1,,yes\nMenhir,pillar,,1,,yes\nPyre,brazier,,1,,yes\n");
  const Result fitted = warren(folder, "generate digger --preset tabletop --stock foes.csv -o level.json");
  REQUIRE(fitted.status == 0);
  Layout level = load_layout(folder / "level.json");
  CHECK(spending_of(level).all() > 500 * amount_of_one);
  CHECK(stock_shortfalls(level).empty());
  for (const char* name : {"Wisp", "Menhir"})
    CHECK(std::ranges::any_of(level.markers, [&](const Marker& each) { return each.details.name == name; }));
  CHECK(read_file(folder / "level.json").find("\"file\": \"foes.csv\"") != std::string::npos);

  REQUIRE(warren(folder, "generate level.json --set budget=0 -o bare.json").status == 0);
  for (const std::string format : {"png", "svg", "json", "txt", "tmj", "dd2vtt", "obj", "pdf"}) {
    const auto exported = [&](const std::string& name) {
      const char* option = format == "dd2vtt" ? "" : " --player";
      REQUIRE(warren(folder, fmt::format("convert {}.json out.{}{}", name, format, option)).status == 0);
      // A PDF holds its date.
      std::string bytes = format == "pdf" ? output_of(folder, {"pdftoppm", "-r", "40", "-gray", "out.pdf"})
                                          : read_file(folder / ("out." + format));
      std::filesystem::remove(folder / ("out." + format));
      std::filesystem::remove(folder / "out-vtt.png");
      return bytes;
    };
    INFO(format);
    CHECK((exported("level") == exported("bare")));
  }
  CHECK(warren(folder, "convert level.json out.md --player").status != 0);

  write_file(folder / "foes.csv", "name,cost\nZombie,many\n");
  const Result refused = warren(folder, "generate level.json --stock foes.csv -o level.json");
  CHECK(refused.status != 0);
  CHECK(refused.err.find("foes.csv: Row 2, cost") != std::string::npos);
  CHECK(load_layout(folder / "level.json") == level);
}

TEST_CASE("CR and Number are read as a game master types them, and their remarks stay") {
  const StockTable table = parse_stock(
      "Name,CR,Number\nRat,¼,2d4 (a nest)\nOrc,1/2 (100 XP),N/A\nOgre,1½,—\nPit,n/a,1\nLich,21,1\nImp,2 "
      "1/2,\n");
  CHECK(transformed(table.rows, [](const StockRow& row) { return row.cost.value_or(-1); }) ==
        std::vector<Amount>{250, 500, 1500, -1, 21'000, 2500});
  CHECK(table.rows[0].count == Dice{2, 4, 0});
  CHECK_FALSE(table.rows[1].count.has_value());
  CHECK(table.columns == std::vector<std::string>{"cr", "number"});
  CHECK(table.rows[0].properties == std::vector<std::string>{"¼", "2d4 (a nest)"});
  CHECK(table.rows[1].properties == std::vector<std::string>{"1/2 (100 XP)", ""});
  CHECK(table.rows[3].properties == std::vector<std::string>{"", ""});
  CHECK(parse_stock(stock_csv(table)) == table);
}

TEST_CASE("The key prints a CR that has become the cost") {
  const Scratch folder;
  write_file(folder / "foes.csv", "Name,CR,AC\nSkeleton,1/4,13\n");
  REQUIRE(warren(folder, "generate digger --stock foes.csv -o level.json").status == 0);
  REQUIRE(warren(folder, "convert level.json key.md").status == 0);
  CHECK(read_file(folder / "key.md").find("(CR 1/4, AC 13)") != std::string::npos);
}

TEST_CASE("A row with a CR and a type that Warren does not know is an enemy of that type") {
  const StockTable table = parse_stock(
      "Name,Type,CR\nGrell,Far thing,3\nGhoul,Undead,1\nOrc,Monster,1\nTam,NPC,1\nTonic,Potion,\nGlyph,Magic "
      "trap,2\n");
  CHECK(transformed(table.rows, &StockRow::kind) ==
        std::vector<std::string>{"enemy", "undead", "monster", "npc", "potion", "magic trap"});
  CHECK(table.columns == std::vector<std::string>{"type", "cr"});
  CHECK(table.rows[0].properties == std::vector<std::string>{"far thing", "3"});
}

}  // namespace warren::test
