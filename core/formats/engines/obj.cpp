#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <map>
#include <utility>

#include "core/base/hash.hpp"
#include "core/base/text.hpp"
#include "core/formats/engines/meshes.hpp"
#include "core/geometry/shape.hpp"
#include "core/looks/furniture.hpp"
#include "core/model/facing.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// OBJ has no quoting: a space, a `#` or a line break in a name would be read as something else.
std::string one_word(std::string text) {
  for (char& c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 128 && std::isalnum(byte) == 0 && c != '-' && c != '.') c = '_';
  }
  return text;
}

std::string object_name(const Room& room) {
  std::string name = fmt::format("{}_{}", name_of(room.kind), room.id);
  for (const std::string* part : {&room.role, &room.purpose, &room.details.name})
    name += part->empty() ? "" : '_' + one_word(*part);
  return name;
}

/// The first line of a .mtl, by which Warren recognises a file of its own that nobody has edited.
std::string signature(std::string_view materials) {
  return fmt::format("# Written by Warren, {:016x}. Once it is edited, Warren leaves it alone.\n",
                     fnv1a(materials));
}

struct ObjWriter {
  std::string text;
  std::map<std::string, Color> materials;
  int vertices = 0;
  int normals = static_cast<int>(facings.size());

  void add_floor(const ExportInput& input, Point by, double drop) {
    const ExportOptions& options = input.options;
    const MeshBuilder builder = mesh_builder(input);
    const std::string prefix = input.floor > 0 ? fmt::format("floor_{}_", input.floor) : "";
    const auto vertex_line = [&](Vec3 at) {
      return fmt::format("v {:.7g} {:.7g} {:.7g}\n", (double{at.x} + by.x) * options.scale,
                         at.y * options.scale - drop, (double{at.z} + by.y) * options.scale);
    };
    for (int node = 0; node < std::ssize(input.layout.rooms); ++node) {
      reach_step(input.progress, "rooms", node, std::ssize(input.layout.rooms));
      text += fmt::format("o {}{}\n", prefix, object_name(input.layout.rooms[node]));
      add_quads(builder.room(node), vertex_line);
    }
    for (int done = 0; const Marker& marker : input.layout.markers) {
      reach_step(input.progress, "furniture", done++, std::ssize(input.layout.markers));
      if (!has_parts(marker.kind)) continue;
      text += fmt::format("o {}{}_{}_{}x{}_{}\n", prefix, marker.kind, marker.id, marker.size.x,
                          marker.size.y, direction_names[front_side(marker.facing)]);
      add_quads(marker_shape(builder, marker), vertex_line);
    }
  }

  template <class VertexLine>
  void add_quads(std::vector<Quad> quads, VertexLine vertex_line) {
    std::ranges::stable_sort(quads, {}, &Quad::material);
    std::map<std::array<float, 3>, int> numbers;
    std::string faces;
    std::string_view in_use;
    std::erase_if(quads, [](const Quad& quad) { return distinct_corners(quad).size() < 3; });

    for (const Quad& quad : quads) {
      if (std::exchange(in_use, quad.material) != quad.material)
        faces += fmt::format("usemtl {}\n", one_word(std::string(in_use)));
      materials.try_emplace(one_word(std::string(in_use)), quad.color);
      const Vec3 normal = normal_of(quad);
      if (quad.facing == facing_aslant) text += fmt::format("vn {:.4f} 0 {:.4f}\n", normal.x, normal.z);
      const int facing = quad.facing == facing_aslant ? ++normals : quad.facing + 1;
      faces += 'f';
      for (const Vec3 at : distinct_corners(quad)) {
        const auto [entry, fresh] = numbers.try_emplace({at.x, at.y, at.z}, vertices + 1);
        vertices += fresh ? 1 : 0;
        if (fresh) text += vertex_line(at);
        faces += fmt::format(" {}//{}", entry->second, facing);
      }
      faces += '\n';
    }
    text += faces;
  }
};

}  // namespace

Output obj_mesh(const ExportInputs& floors, const Path& path) {
  const std::string library = one_word(path_text(path.stem())) + ".mtl";
  ObjWriter writer{fmt::format("mtllib {}\n", library)};
  for (const Vec3 normal : facings) writer.text += fmt::format("vn {} {} {}\n", normal.x, normal.y, normal.z);
  stack_floors(floors, std::bind_front(&ObjWriter::add_floor, &writer));

  std::string colors;
  for (const auto& [name, color] : writer.materials)
    colors += fmt::format("newmtl {}\nKd {:.3f} {:.3f} {:.3f}\nKs 0 0 0\nillum 1\n\n", name,
                          channel(color, 0), channel(color, 1), channel(color, 2));
  const auto is_own = [&](const std::string& old) {
    return old.starts_with(signature(old.substr(old.find('\n') + 1)));
  };
  return {{{path, std::move(writer.text)},
           side_file(path.parent_path() / path_from_utf8(library), signature(colors) + colors, is_own)}};
}

}  // namespace warren
