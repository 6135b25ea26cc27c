#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/analyze/graph.hpp"
#include "core/furnish/floorspace.hpp"

namespace warren {

/// What a purpose asks about a room, besides its role.
struct RoomTraits {
  int tiles;
  RoomShape shape;
  bool dead_end;
};
/// Why a theme would not give a room that purpose, in a few words; empty if it may.
std::string_view misfit(const Purpose& purpose, RoomTraits room);

/// What furnishing does after a rule has put fewer things than it needs.
enum class Shortfall { stops, goes_on };

/// Follows a purpose's rules in an empty room. Returns the first rule that fell short, or null.
const FurnitureRule* follow_rules(Floorspace& room, const Purpose& purpose, std::uint64_t seed,
                                  Shortfall then);

/// Adds a room's pieces as markers without ids.
void add_furniture(const Floorspace& room, std::vector<Marker>& markers);

/// A part of a theme, with its purpose looked up.
struct PurposeChoice {
  const Purpose* purpose;  ///< null for a bare room
  std::uint64_t name_hash;
  int weight;
  bool for_plain_rooms;
  int uses = 0;
};
/// None for a null theme.
std::vector<PurposeChoice> choices_in(const Furnishing& own, const Theme* theme);

/// Chooses the purposes of a floor's rooms from a theme, one room after another.
class PurposeChooser {
 public:
  /// The purposes that rooms have, or are named after, count as chosen. All the arguments must outlive this
  /// object.
  PurposeChooser(const Furnishing& own, std::vector<PurposeChoice> choices, const Plan& plan,
                 const RoomGraph& graph);

  /// Furnishes the room at a place in `Plan::rooms`, and returns its purpose. That is null if it stays bare.
  const Purpose* furnish_as_suits(int node, Floorspace& room, std::uint64_t seed);

 private:
  void weigh(int node, RoomTraits traits, std::string_view role);
  void rule_out_neighbours(int node);
  /// A place in `choices_` by its weight, or -1. The purposes race, each with dice of its own, so a new
  /// purpose or another weight changes only the rooms that this purpose wins or loses.
  [[nodiscard]] int draw(std::uint64_t seed) const;

  const Furnishing& own_;
  const Plan& plan_;
  const RoomGraph& graph_;
  std::vector<PurposeChoice> choices_;
  std::vector<int> chosen_;   ///< for each room, a place in `choices_`, or -1
  std::vector<int> weights_;  ///< of the choices for the room in hand
  std::vector<int> near_;     ///< the room in hand and the corridors at its doors
};

}  // namespace warren
