// What a map keeps of a tileset that is copied into it.
#include "core/formats/export.hpp"
#include "tests/cli/pictures.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

constexpr const char* rich_tileset =
    R"(<tileset version="1.12" name="rich" tilewidth="16" tileheight="16" tilecount="4" columns="4">
  <editorsettings><export target="rich.lua" format="lua"/></editorsettings>
  <image source="rich.png" width="64" height="16"/><shading depth="3"/>
  <terraintypes><terrain name="Old" tile="0"/></terraintypes>
  <tile id="1" terrain="0,,0,0"><properties>
    <property name="stats" type="class" propertytype="Stats"><properties>
      <property name="hp" type="int" value="5"/><property name="code" value="007"/>
      <property name="drop" type="class" propertytype="Drop"><properties><property name="rare" type="bool" value="true"/></properties></property>
    </properties></property>
    <property name="unset" type="class" propertytype="Stats"/>
    <property name="sounds" type="list"><item type="file" value="hit.ogg"/><item type="list"><item value="12"/></item></property>
    <property name="help" type="file" value="https://example.org/a"/>
    <property name="big" type="float" value="9007199254740993"/></properties>
    <objectgroup><object id="1" x="0" y="0" width="8" height="16"><capsule/></object>
      <object id="2" x="0" y="0"><text wrap="1" fontfamily="04">42</text></object>
      <object id="3" template="post.tx" x="1" y="2"/></objectgroup></tile></tileset>)";

/// The text of a map that has the tileset embedded.
std::string map_with(const Scratch& folder, const std::string& map, const std::string& tileset) {
  const ExportOptions options{.format = format_of(map),
                              .tileset = path_text(folder / tileset),
                              .tile_ids = "wall=0",
                              .embed_tileset = true};
  return render_export(drawn({"1"}), options, folder / map).files[0].bytes;
}

std::string embedded_json(const Scratch& folder, const std::string& tileset) {
  const JsonTree tree(map_with(folder, "m.tmj", tileset));
  return field(tree.root(), "tilesets").items().at(0).dump();
}

}  // namespace

TEST_CASE(
    "Embedding keeps classes, lists, capsules, texts, templates and unknown parts, in and between both "
    "formats") {
  const Scratch folder;
  std::filesystem::create_directory(folder / "art");
  write_file(folder / "art/rich.tsx", rich_tileset);
  const std::string json = embedded_json(folder, "art/rich.tsx");
  for (
      const char* part :
      {R"("propertytype": "Stats", "type": "class", "value": {"code": "007", "drop": {"rare": true}, "hp": 5})",
       R"("name": "unset", "propertytype": "Stats", "type": "class", "value": {})",
       R"([{"type": "file", "value": "art/hit.ogg"}, {"type": "list", "value": [{"type": "string", "value": "12"}]}])",
       R"("value": "https://example.org/a")", R"("value": 9007199254740993)", R"("capsule": true)",
       R"("text": {"fontfamily": "04", "text": "42", "wrap": true})",
       R"({"id": 3, "template": "art/post.tx", "x": 1, "y": 2})", R"("shading": {"depth": 3})",
       R"("terrain": [0, -1, 0, 0])", R"("terrains": [{"name": "Old", "tile": 0}])"})
    CHECK_THAT(json, has_text(part));
  CHECK_THAT(json, !has_text("editorsettings"));

  write_file(folder / "rich.tsj", json);
  CHECK(embedded_json(folder, "rich.tsj") == json);
  for (const char* source : {"art/rich.tsx", "rich.tsj"}) {
    INFO(source);
    const std::string xml = map_with(folder, "m.tmx", source);
    const std::size_t from = xml.find("<tileset");
    write_file(folder / "back.tsx", xml.substr(from, xml.find("<layer") - from));
    CHECK_THAT(xml, has_text("<capsule") && has_text(R"(<item type="file" value="art/hit.ogg")"));
    CHECK(embedded_json(folder, "back.tsx") == json);
  }
}

TEST_CASE("A part of a tileset that JSON cannot hold is refused, and a .tmx keeps it") {
  const Scratch folder;
  write_file(folder / "inner.tsx", R"(<tileset name="inner" tilewidth="16" tileheight="16" tilecount="2">
    <tile id="0"><image format="png"><data encoding="base64">AAAA</data></image></tile><tile id="1"/></tileset>)");
  CHECK_THAT(map_with(folder, "m.tmx", "inner.tsx"), has_text("AAAA"));
  CHECK_THROWS_MATCHES(map_with(folder, "m.tmj", "inner.tsx"), Error,
                       has_code("bad_file", {"inner.tsx", ".tmx"}));
}

TEST_CASE("A .tmj keeps every digit of a large whole number") {
  const Scratch folder;
  Layout layout = drawn({"1"});
  layout.rooms[0].details.properties = {
      {"a", "-9007199254740993"}, {"b", "18446744073709551615"}, {"c", "123456789012345678901234567890"}};
  CHECK_THAT(render_export(layout, {.format = Format::tmj}, folder / "m.tmj").files[0].bytes,
             has_text(":-9007199254740993}") && has_text(":18446744073709551615}") &&
                 has_text("123456789012345678901234567890"));
}

}  // namespace warren::test
