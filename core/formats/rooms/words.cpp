#include "core/formats/rooms/words.hpp"

#include <algorithm>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/params/roles.hpp"

namespace warren::rooms {
namespace {

using Words = std::vector<std::string>;

/// A word that ends in `*` stands for all that begin so. Any other also stands for its plural.
bool has_word(const Words& words, std::initializer_list<std::string_view> wanted) {
  return std::ranges::any_of(words, [&](std::string_view word) {
    return std::ranges::any_of(wanted, [&](std::string_view each) {
      if (each.ends_with('*')) return word.starts_with(each.substr(0, each.size() - 1));
      return word == each || (word.ends_with('s') && word.substr(0, word.size() - 1) == each);
    });
  });
}

/// Nothing if the name has no word that Warren knows.
std::optional<LayerUse> use_named(std::string_view name) {
  const Words words = words_of(name);
  if (has_word(words,
               {"sketch*", "draft", "guide", "reference", "blockout", "greybox", "graybox", "automap*"}))
    return LayerUse::sketch;
  if (has_word(words, {"no", "non", "not", "without"})) return LayerUse::unknown;
  if (has_word(words, {"collis*", "collid*", "colis*", "kollis*", "col", "coll", "solid", "block", "blocked",
                       "blocking", "blocker", "obstacle", "impass*", "unwalkable", "physics", "hitbox*"}))
    return LayerUse::collision;
  if (names_a_door(name)) return LayerUse::doors;
  if (has_word(words, {"deco*", "shadow", "detail", "back", "background", "bg"})) return LayerUse::unknown;
  if (has_word(words, {"wall", "border", "cliff", "rock", "mur", "muro", "pared*"}) ||
      has_item(words, "wand"))
    return LayerUse::walls;
  if (has_word(words, {"floor", "ground", "walkable", "sol", "suelo", "boden"})) return LayerUse::floor;
  return std::nullopt;
}

}  // namespace

Words words_of(std::string_view name) {
  const auto is_lower = [](char c) {
    return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80;
  };
  Words words;
  char last = ' ';
  for (const char c : name) {
    const bool upper = c >= 'A' && c <= 'Z';
    const bool in_word = is_lower(last) || (last >= 'A' && last <= 'Z');
    if (upper || is_lower(c)) {
      if (!in_word || (upper && is_lower(last))) words.emplace_back();
      words.back() += c;
    }
    last = c;
  }
  return transformed(words, lowercase);
}

LayerUse use_of(const DrawnLayer& layer) {
  if (says_solid(layer.properties)) return LayerUse::collision;
  return use_named(layer.label).value_or(use_named(layer.group).value_or(LayerUse::unknown));
}

bool names_a_door(std::string_view name) {
  const Words words = words_of(name);
  const auto ends_in_door = [](const std::string& word) {
    return word.ends_with("door") && !has_word({word}, {"indoor", "outdoor", "trapdoor"});
  };
  return (has_word(words, {"door*", "exit", "entrance", "entry", "gate", "connector", "connection", "opening",
                           "passage", "socket", "transition"}) ||
          std::ranges::any_of(words, ends_in_door)) &&
         !has_word(words, {"key", "switch*", "lever", "button", "sign"});
}

std::optional<int> side_named(std::string_view name) {
  const Words words = words_of(name);
  if (has_word(words, {"north", "top", "n"})) return 0;
  if (has_word(words, {"east", "right", "e"})) return 1;
  if (has_word(words, {"south", "bottom", "s"})) return 2;
  if (has_word(words, {"west", "left", "w"})) return 3;
  return std::nullopt;
}

std::string role_named(std::string_view name) {
  const Words words = words_of(name);
  const auto is = [&](std::string_view role) {
    return has_item(words, role) || has_item(words, std::string(role) + "room");
  };
  if (is(role::miniboss) || (is(role::boss) && has_item(words, "mini"))) return std::string(role::miniboss);
  // `pre_boss` and `boss_corridor` only lead to the boss.
  if (has_word(words, {"pre", "before", "to", "no", "corridor"})) return "";
  for (const std::string_view each : role::built_in) {
    // `cave_exit_north` and `one_exit` tell of the room's doors.
    if (is(each) && (each != role::exit || (words[0].starts_with(each) && !side_named(name))))
      return std::string(each);
  }
  return is("spawn") ? std::string(role::start) : "";
}

bool is_boundary(const DrawnObject& object) {
  const tiled::Property* link = property_named(object.properties, {"lnk"});
  return object.form == DrawnObject::Form::area &&
         (same_word(object.name, "boundary") || same_word(object.kind, "boundary") ||
          (link != nullptr && link->value == "boundary"));
}

bool is_part_of_wall(const DrawnObject& object, const DrawnLayer& layer) {
  if (object.form == DrawnObject::Form::point) return false;
  // A torch may hang on a layer of walls.
  const bool is_a_thing = object.pictured && !object.kind.empty() &&
                          use_named(object.kind) != LayerUse::walls &&
                          use_named(object.kind) != LayerUse::collision;
  return !is_a_thing || use_of(layer) == LayerUse::collision;
}

bool is_solid(const DrawnObject& object) {
  const Words words = words_of(object.kind.empty() ? object.name : object.kind);
  return object.form != DrawnObject::Form::point && !object.pictured && words.size() == 1 &&
         has_word(words, {"collis*", "collid*", "solid", "wall"});
}

}  // namespace warren::rooms
