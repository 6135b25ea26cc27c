#include "core/formats/key/scene_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <tuple>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/formats/key/rich_text.hpp"
#include "core/geometry/shape.hpp"
#include "core/model/marker_kinds.hpp"
#include "core/model/plan.hpp"

namespace warren {
namespace {

/// A kind of marker that the rules for nouns do not cover, or that is not just one more piece of furniture.
struct Noun {
  enum Part { focus, piece, filler, trimming, litter, unsaid };

  std::string_view kind;
  Part part = piece;
  bool lies = false;
  std::string_view one;   ///< with its article; empty if that is regular
  std::string_view many;  ///< empty if the plural is regular
  bool countable = true;
};

constexpr auto nouns = std::to_array<Noun>({
    {"altar", Noun::focus},
    {"armour", Noun::piece, false, "a suit of armour", "suits of armour"},
    {"barrel", Noun::filler},
    {"bedroll", Noun::piece, true},
    {"bones", Noun::litter},
    {"bookshelf", Noun::piece, false, "", "bookshelves"},
    {"brazier", Noun::filler},
    {"campfire", Noun::focus, true},
    {"candles", Noun::trimming, false, "candles", "candles", false},
    {"cauldron", Noun::focus},
    {"chains", Noun::trimming, true, "chains", "chains", false},
    {"circle", Noun::focus, true, "a ritual circle", "ritual circles"},
    {"cobweb", Noun::litter},
    {"coffin", Noun::piece, true},
    {"counter", Noun::focus},
    {"desk", Noun::focus},
    {"dummy", Noun::piece, false, "a training dummy", "training dummies"},
    {"forge", Noun::focus},
    {"fountain", Noun::focus},
    {"gold", Noun::piece, true, "a heap of gold", "heaps of gold"},
    {"hearth", Noun::focus},
    {"light", Noun::trimming},
    {"mushroom", Noun::piece, false, "a giant mushroom", "giant mushrooms"},
    {"note", Noun::unsaid},
    {"pit", Noun::focus, true},
    {"rock", Noun::piece, true, "a heap of rock", "heaps of rock"},
    {"rubble", Noun::litter},
    {"rug", Noun::trimming, true},
    {"sacks", Noun::filler, true, "sacks", "sacks", false},
    {"sarcophagus", Noun::focus, false, "", "sarcophagi"},
    {"shelves", Noun::piece, false, "shelves", "shelves", false},
    {"straw", Noun::litter},
    {"throne", Noun::focus},
    {"tomb", Noun::focus},
    {"urn", Noun::filler},
    {"water", Noun::unsaid},
    {"well", Noun::focus},
});

/// The markers of one kind in a room.
struct Pieces {
  Noun noun;
  std::vector<const Marker*> markers;
  int count = 0;
  int tiles = 0;
};

bool is_vowel(char c) {
  return std::string_view("aeiouAEIOU").find(c) != std::string_view::npos;
}

std::string regular_plural(std::string noun) {
  if (noun.size() > 1 && noun.back() == 'y' && !is_vowel(noun[noun.size() - 2]))
    return noun.replace(noun.size() - 1, 1, "ies");
  const bool hisses =
      noun.ends_with("ss") || noun.ends_with('x') || noun.ends_with("ch") || noun.ends_with("sh");
  return noun + (hisses ? "es" : noun.ends_with('s') ? "" : "s");
}

/// From 1 up.
std::string number_in_words(int number) {
  constexpr std::array small{"one",     "two",     "three",     "four",     "five",    "six",      "seven",
                             "eight",   "nine",    "ten",       "eleven",   "twelve",  "thirteen", "fourteen",
                             "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"};
  constexpr std::array tens{"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"};
  if (number < 20) return small[number - 1];
  if (number > 99) return std::to_string(number);
  return tens[number / 10 - 2] + (number % 10 > 0 ? std::string("-") + small[number % 10 - 1] : "");
}

/// "an altar", "two statues", "candles".
std::string counted_in_words(const Pieces& pieces) {
  const Noun& noun = pieces.noun;
  if (pieces.count > 1 && noun.countable)
    return number_in_words(pieces.count) + ' ' +
           (noun.many.empty() ? regular_plural(std::string(noun.kind)) : std::string(noun.many));
  return noun.one.empty() ? fmt::format("{} {}", is_vowel(noun.kind[0]) ? "an" : "a", noun.kind)
                          : std::string(noun.one);
}

bool reads_as_plural(const Pieces& pieces) {
  return pieces.count > 1 || !pieces.noun.countable;
}

/// A bit for each side on which a marker touches the room's wall.
unsigned walls_touched(const Room& room, const Marker& marker) {
  unsigned sides = 0;
  for (unsigned side = 0; side < directions.size(); ++side) {
    if (!all_tiles(shifted(marker.footprint(), directions[side]),
                   [&](Point p) { return contains(room.rects, p); }))
      sides |= 1U << side;
  }
  return sides;
}

/// "in the corners", "against the north wall", or nothing.
std::string place_in_words(const Room& room, const Pieces& pieces) {
  constexpr unsigned north_or_south = 0b0101;
  constexpr unsigned east_or_west = 0b1010;
  if (pieces.count == 1) {
    Rect taken;
    for (const Marker* marker : pieces.markers) taken = enclosing(taken, marker->footprint());
    const Rect box = bounds(room.rects);
    if (std::abs(2 * (taken.x - box.x) + taken.w - box.w) <= 1 &&
        std::abs(2 * (taken.y - box.y) + taken.h - box.h) <= 1)
      return "in the middle";
  }
  unsigned shared = north_or_south | east_or_west;
  bool in_corners = room.shape == RoomShape::plain;
  for (const Marker* marker : pieces.markers) {
    const unsigned sides = walls_touched(room, *marker);
    if (sides == 0) return "";
    shared &= sides;
    in_corners = in_corners && !marker_facts(marker->kind).stretches && (sides & north_or_south) != 0 &&
                 (sides & east_or_west) != 0;
  }
  if (in_corners) return pieces.count == 1 ? "in a corner" : "in the corners";
  for (unsigned side = 0; side < directions.size(); ++side) {
    if (shared == 1U << side) return fmt::format("against the {} wall", direction_names[side]);
  }
  return pieces.count > 2 ? "along the walls" : "by the wall";
}

/// The most striking first.
std::vector<Pieces> pieces_by_kind(const std::vector<const Marker*>& markers) {
  std::map<std::string_view, Pieces> kinds;
  for (const Marker* marker : markers) {
    if (!marker->kind.empty()) kinds[marker->kind].markers.push_back(marker);
  }
  std::vector<Pieces> all;
  for (auto& [kind, pieces] : kinds) {
    const int row = place_with(nouns, kind, &Noun::kind);
    pieces.noun = row >= 0 ? nouns[row] : Noun{kind};
    const Shape taken = transformed(pieces.markers, &Marker::footprint);
    for (const Rect r : taken) pieces.tiles += r.w * r.h;
    // Tiles of terrain that touch are one pit or one heap.
    const bool merges = marker_facts(kind).blocks == MarkerFacts::always;
    pieces.count = static_cast<int>(merges ? warren::pieces(normalized(taken)).size() : taken.size());
    all.push_back(std::move(pieces));
  }
  std::ranges::stable_sort(all, {},
                           [](const Pieces& each) { return std::tuple(each.noun.part, -each.tiles); });
  return all;
}

/// The first kind is the subject, if there is anything to say of where it is.
std::string furniture_in_words(const Room& room, const std::vector<Pieces>& furniture) {
  constexpr std::size_t most_kinds = 5;
  std::vector<std::string> all = transformed(furniture, counted_in_words);
  all.resize(std::min(all.size(), most_kinds));
  const Pieces& first = furniture[0];
  if (first.noun.part == Noun::trimming)
    return fmt::format("The {} is bare but for {}.", name_of(room.kind), listed_in_words(all));
  const std::string place = place_in_words(room, first);
  if (all.size() == 1 && first.count >= 4 && (first.noun.kind == "pillar" || first.noun.kind == "column"))
    return capitalized(all[0]) + " carry the roof.";
  if (place.empty()) return fmt::format("The {} holds {}.", name_of(room.kind), listed_in_words(all));
  const std::string others = listed_in_words({all.begin() + 1, all.end()});
  return fmt::format("{} {}{} {}{}{}.", capitalized(all[0]), first.noun.lies ? "lie" : "stand",
                     reads_as_plural(first) ? "" : "s", place, others.empty() ? "" : ", with ", others);
}

std::string litter_in_words(std::vector<std::string> kinds) {
  if (std::erase(kinds, "cobweb") > 0 && kinds.empty()) return "Cobwebs hang from the walls.";
  return fmt::format("{} litter{} the floor.", capitalized(listed_in_words(kinds)),
                     kinds.size() > 1 || kinds[0].ends_with('s') ? "" : "s");
}

}  // namespace

std::string scene_in_words(const Room& room, const std::vector<const Marker*>& markers) {
  std::vector<Pieces> furniture;
  std::vector<Pieces> others;
  std::vector<std::string> litter;
  std::string water;
  for (Pieces& pieces : pieces_by_kind(markers)) {
    const MarkerFacts facts = marker_facts(pieces.noun.kind);
    if (pieces.noun.kind == water_marker)
      water = 4 * pieces.tiles >= 3 * area(room.rects) ? "The floor is under water."
                                                       : "Water covers part of the floor.";
    if (pieces.noun.part == Noun::litter) {
      litter.emplace_back(pieces.noun.kind);
    } else if (pieces.noun.part != Noun::unsaid) {
      (facts.visible ? furniture : others).push_back(std::move(pieces));
    }
  }
  std::vector<std::string> sentences;
  if (!furniture.empty()) sentences.push_back(furniture_in_words(room, furniture));
  if (!water.empty()) sentences.push_back(water);
  // Litter is worth a sentence only where there is little else.
  if (!litter.empty() && (sentences.empty() || sentences[0].size() < 60))
    sentences.push_back(litter_in_words(litter));
  if (!others.empty())
    sentences.push_back(fmt::format("There {} {}.", reads_as_plural(others[0]) ? "are" : "is",
                                    listed_in_words(transformed(others, counted_in_words))));
  return joined(sentences, " ");
}

}  // namespace warren
