#include "core/formats/tiled/tileset.hpp"

#include "core/base/limits.hpp"

namespace warren::tiled {
namespace {

void require_shallow(std::size_t depth) {
  if (depth > limits::nesting) fail("its parts are nested more than {} deep", limits::nesting);
}

/// From XML to JSON or back. A part that Warren does not know is carried by the rules of those that it knows.
void translate(const Element& from, Element& to, std::size_t depth) {
  require_shallow(depth);
  // Whatever such an object leaves out comes from its template, so it must get no defaults.
  if (from.find("template")) to.clear();
  for (const std::string& name : from.attribute_names()) to.set(name, from.text(name));
  for (const Property& property : from.properties()) to.add_property(property);
  if (const Picture picture = from.picture(); !picture.source.empty()) to.set_picture(picture);
  if (from.tag() == "object") to.set_figure(from.figure());
  for (const std::string& tag : from.child_tags()) {
    if (tag == "image") fail("it has an image inside it, which a .tmj cannot hold. Export a .tmx");
    const Elements parts = from.children(tag);
    for (const ElementPtr& part : parts) translate(*part, *to.add(tag), depth + 1);
    if (to.children(tag).size() < parts.size())
      fail("it has several <{}>, which Warren cannot write in a .tmj. Export a .tmx", tag);
  }
}

using MovePath = std::function<std::string(const std::string&)>;

/// True if any of the properties names a file.
bool move_files(std::vector<Property>& properties, const MovePath& moved) {
  bool any = false;
  for (Property& property : properties) {
    if (property.type == "file") property.value = moved(property.value);
    any = move_files(property.parts, moved) || property.type == "file" || any;
  }
  return any;
}

/// Rewrites the paths of images, templates and file properties.
void move_paths(Element& element, const MovePath& moved, std::size_t depth) {
  require_shallow(depth);
  if (const Picture picture = element.picture(); !picture.source.empty())
    element.set_picture({moved(picture.source), picture.size, picture.transparent});
  if (const auto file = element.find("template")) element.set("template", moved(*file));
  if (std::vector<Property> properties = element.properties(); move_files(properties, moved)) {
    for (const Property& property : properties) element.set_property(property);
  }
  for (const char* tag : {"tile", "objectgroup", "object", "wangset", "wangcolor", "terrain"}) {
    for (const ElementPtr& part : element.children(tag)) move_paths(*part, moved, depth + 1);
  }
}

}  // namespace

void embed(Element& entry, const Source& tileset, const Path& folder) {
  const auto moved = [&](const std::string& path) {
    if (path.empty() || path.find("://") != std::string::npos || path.starts_with("ext:")) return path;
    return path_from(folder, full_path(path_in(tileset.file.parent_path(), path)));
  };
  const std::string first_gid = entry.text("firstgid");
  entry.clear();
  entry.set("firstgid", first_gid);
  in_tileset(tileset.file, [&] {
    if (!entry.copy_exactly(*tileset.element)) translate(*tileset.element, entry, 0);
    move_paths(entry, moved, 0);
  });
  // These describe the file, and not the tileset.
  for (const char* name : {"version", "tiledversion"}) entry.erase(name);
  entry.remove("editorsettings", [](const Element&) { return true; });
  // A tileset that was cut out of a map by hand may still have that map's number.
  entry.set("firstgid", first_gid);
  // Phaser reads these without asking whether they are there.
  entry.set_number("margin", tileset.margin);
  entry.set_number("spacing", tileset.spacing);
}

void embed_tilesets(Element& map, const Path& map_folder) {
  const Path folder = full_path(map_folder);
  for (const ElementPtr& entry : map.children("tileset")) {
    if (const auto source = entry->find("source"))
      embed(*entry, read_tileset(full_path(path_in(folder, *source))), folder);
  }
}

}  // namespace warren::tiled
