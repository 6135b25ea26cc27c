// Binary glTF 2.0.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "core/base/lists.hpp"
#include "core/formats/engines/meshes.hpp"
#include "core/formats/writers.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/json.hpp"
#include "core/looks/furniture.hpp"
#include "core/playtest/mesh.hpp"

namespace warren {
namespace {

void put_word(std::string& bytes, std::size_t word) {
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift & 0xFFU);
}

void put_floats(std::string& bytes, std::initializer_list<float> numbers) {
  for (const float number : numbers) put_word(bytes, std::bit_cast<std::uint32_t>(number));
}

/// With all the digits that a float has, since bounds must be just those of the data.
std::string vec3_json(Vec3 v) {
  return fmt::format("[{:.9g}, {:.9g}, {:.9g}]", v.x, v.y, v.z);
}

float linear(float srgb) {
  return srgb <= 0.04045F ? srgb / 12.92F : std::pow((srgb + 0.055F) / 1.055F, 2.4F);
}

/// Adds an item to a list, and gives its place.
std::string add(std::vector<std::string>& list, std::string json) {
  list.push_back(std::move(json));
  return std::to_string(list.size() - 1);
}

/// A marker of a kind such as "door" would have the name of a door.
std::string marker_node_name(const Item& marker) {
  constexpr std::array<std::string_view, 5> own_words{"room", "corridor", "door", "spawn", "floor"};
  return (std::ranges::count(own_words, marker.type) > 0 ? "marker_" : "") + node_name(marker);
}

class GltfWriter {
 public:
  explicit GltfWriter(float scale) : scale_(scale) {}

  /// Names are unique in the whole file, since Godot would renumber twins. So with `several` floors, each
  /// node has its floor's name before its own.
  void add_floor(const ExportInput& input, Vec3 place, bool several) {
    const std::string floor = fmt::format("floor_{}", std::max(1, input.floor));
    const std::string prefix = several ? floor + '_' : "";
    const MeshBuilder builder = mesh_builder(input);
    const auto middle_of = [&](Rect tiles) {
      const auto [low, high] = builder.block(tiles, 0, 0);
      return Vec3{(low.x + high.x) / 2, 0, (low.z + high.z) / 2};
    };
    std::vector<std::string> children;
    const auto items = std::ssize(input.layout.rooms) + std::ssize(input.layout.doors) +
                       std::ssize(input.layout.markers) + 1;
    const auto add_item = [&](const Item& item, const std::string& name, const std::vector<Quad>& quads,
                              std::string* shared_mesh = nullptr) {
      reach_step(input.progress, "rooms and doors", std::ssize(children), items);
      const Vec3 at = middle_of(item.tiles);
      JsonLine node;
      node.string("name", prefix + name).raw("translation", vec3_json(local(at, {})));
      std::string own_mesh;
      std::string& mesh = shared_mesh != nullptr ? *shared_mesh : own_mesh;
      if (mesh.empty()) mesh = add_mesh(quads, at);
      if (!mesh.empty()) node.raw("mesh", mesh);
      children.push_back(add(nodes_, node.raw("extras", JsonLine().fields(item_fields(item)).str()).str()));
    };
    int index = 0;
    for (const Item& room : room_items(input)) add_item(room, node_name(room), builder.room(index++));
    index = 0;
    for (const Item& door : door_items(input))
      add_item(door, node_name(door), door_leaf(builder, input.layout, input.layout.doors[index++], false));
    index = 0;
    // Like pieces of furniture share one mesh.
    std::map<std::tuple<std::string, int, int, Facing>, std::string> meshes;
    for (const Item& item : marker_items(input)) {
      const Marker& marker = input.layout.markers[index++];
      std::string& mesh = meshes[{marker.kind, marker.size.x, marker.size.y, marker.facing}];
      const bool needed = mesh.empty() && has_parts(marker.kind);
      add_item(item, marker_node_name(item), needed ? marker_shape(builder, marker) : std::vector<Quad>(),
               &mesh);
    }
    for (const Item& spawn : spawn_items(input)) add_item(spawn, node_name(spawn), {});
    roots_.push_back(add(
        nodes_, JsonLine()
                    .string("name", floor)
                    .raw("translation", vec3_json(place))
                    .raw("children", json_array(children))
                    .raw("extras",
                         JsonLine().string("name", input.layout.name).string("note", input.layout.note).str())
                    .str()));
  }

  [[nodiscard]] std::string file() const {
    const std::vector<std::string> views{
        fmt::format(R"({{"buffer": 0, "byteLength": {}, "byteStride": {}, "target": 34962}})",
                    vertices_.size(), vertex_bytes),
        fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}, "target": 34963}})",
                    vertices_.size(), indices_.size())};
    const std::size_t data = vertices_.size() + indices_.size();
    std::string json = JsonLine()
                           .raw("asset", R"({"version": "2.0", "generator": "Warren"})")
                           .number("scene", 0)
                           .raw("scenes", json_array({JsonLine().raw("nodes", json_array(roots_)).str()}))
                           .raw("nodes", json_array(nodes_))
                           .raw("meshes", json_array(meshes_))
                           .raw("materials", json_array(materials_))
                           .raw("accessors", json_array(accessors_))
                           .raw("bufferViews", json_array(views))
                           .raw("buffers", fmt::format(R"([{{"byteLength": {}}}])", data))
                           .str();
    json.resize((json.size() + 3) / 4 * 4, ' ');
    std::string bytes = "glTF";
    for (const std::size_t word : {std::size_t{2}, 28 + json.size() + data, json.size()})
      put_word(bytes, word);
    bytes += "JSON" + json;
    put_word(bytes, data);
    return bytes + std::string("BIN\0", 4) + vertices_ + indices_;
  }

 private:
  static constexpr std::size_t vertex_bytes = 32;
  using Coating = std::pair<std::string, Color>;

  [[nodiscard]] Vec3 local(Vec3 at, Vec3 origin) const {
    return {(at.x - origin.x) * scale_, (at.y - origin.y) * scale_, (at.z - origin.z) * scale_};
  }

  std::string material_of(const Coating& material) {
    const auto [entry, fresh] = material_places_.try_emplace(material);
    const auto part = [&](unsigned which) { return linear(channel(material.second, which)); };
    if (fresh) {
      // One name may have several colours, as locks do.
      std::string name = material.first;
      for (int number = 2; !material_names_.insert(name).second; ++number)
        name = fmt::format("{}_{}", material.first, number);
      entry->second = add(
          materials_,
          fmt::format(
              R"({{"name": {}, "pbrMetallicRoughness": {{"baseColorFactor": [{:.4f}, {:.4f}, {:.4f}, 1], "metallicFactor": 0}}}})",
              json_string(name), part(0), part(1), part(2)));
    }
    return entry->second;
  }

  /// A texture repeats once a tile, and runs on from one room to the next.
  std::string primitive(const std::vector<const Quad*>& quads, Vec3 origin, const Coating& material) {
    const std::size_t first_vertex = vertices_.size();
    const std::size_t first_index = indices_.size();
    Vec3 low = local(quads[0]->corners[0], origin);
    Vec3 high = low;
    std::size_t count = 0;
    for (const Quad* quad : quads) {
      const Vec3 normal = normal_of(*quad);
      const std::vector<Vec3> corners = distinct_corners(*quad);
      for (const Vec3 corner : corners) {
        const Vec3 at = local(corner, origin);
        const bool level = normal.y != 0;
        put_floats(vertices_, {at.x, at.y, at.z, normal.x, normal.y, normal.z,
                               level ? corner.x : corner.x * normal.z - corner.z * normal.x,
                               level ? corner.z : -corner.y});
        low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
      }
      for (std::size_t i = 2; i < corners.size(); ++i) {
        for (const std::size_t index : {count, count + i - 1, count + i}) put_word(indices_, index);
      }
      count += corners.size();
    }
    const auto attribute = [&](std::size_t offset, const char* type, const std::string& more = "") {
      return add(
          accessors_,
          fmt::format(
              R"({{"bufferView": 0, "byteOffset": {}, "componentType": 5126, "count": {}, "type": "{}"{}}})",
              first_vertex + offset, count, type, more));
    };
    JsonLine attributes;
    attributes.raw(
        "POSITION",
        attribute(0, "VEC3", fmt::format(R"(, "min": {}, "max": {})", vec3_json(low), vec3_json(high))));
    attributes.raw("NORMAL", attribute(12, "VEC3"));
    attributes.raw("TEXCOORD_0", attribute(24, "VEC2"));
    const std::string indices = add(
        accessors_,
        fmt::format(
            R"({{"bufferView": 1, "byteOffset": {}, "componentType": 5125, "count": {}, "type": "SCALAR"}})",
            first_index, (indices_.size() - first_index) / 4));
    return JsonLine()
        .raw("attributes", attributes.str())
        .raw("indices", indices)
        .raw("material", material_of(material))
        .str();
  }

  /// Empty if there is nothing to draw.
  std::string add_mesh(const std::vector<Quad>& quads, Vec3 origin) {
    std::map<Coating, std::vector<const Quad*>> parts;
    for (const Quad& quad : quads) {
      if (distinct_corners(quad).size() > 2) parts[{quad.material, quad.color}].push_back(&quad);
    }
    const auto primitives =
        transformed(parts, [&](const auto& part) { return primitive(part.second, origin, part.first); });
    return parts.empty() ? "" : add(meshes_, JsonLine().raw("primitives", json_array(primitives)).str());
  }

  float scale_;
  std::vector<std::string> roots_;
  std::vector<std::string> nodes_;
  std::vector<std::string> meshes_;
  std::vector<std::string> materials_;
  std::vector<std::string> accessors_;
  std::map<Coating, std::string> material_places_;
  std::set<std::string> material_names_;
  std::string vertices_;
  std::string indices_;
};

}  // namespace

std::string gltf_mesh(const ExportInputs& floors) {
  const double scale = floors[0].options.scale;
  GltfWriter writer(static_cast<float>(scale));
  stack_floors(floors, [&](const ExportInput& input, Point by, double drop) {
    const Vec3 place{static_cast<float>(by.x * scale), static_cast<float>(0 - drop),
                     static_cast<float>(by.y * scale)};
    writer.add_floor(input, place, floors.size() > 1);
  });
  return writer.file();
}

}  // namespace warren
