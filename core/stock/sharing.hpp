// Shares a budget out among rooms. No tile is chosen here.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/stock/order.hpp"

namespace warren {

/// An offer that suits a room.
struct Candidate {
  int offer;
  bool named;  ///< its row names the room's role or purpose
};

/// A slot that its chance has left to be filled.
struct OpenSlot {
  StockClass of;
  std::string wish;  ///< the name or kind of the row that it takes, if it says
};

/// A room that is to be stocked.
struct StockSite {
  Id room;
  const std::vector<Candidate>* candidates;
  int weight;        ///< its share of the danger
  bool great_fight;  ///< it is a boss's or a mini-boss's
  bool calm;         ///< it is meant for rest
  int claim;         ///< to treasure: 0 for none, 1 as a dead end, 2 by its role
  bool takes_any;    ///< it takes a guaranteed row that finds no place in the rooms that it names
  std::vector<OpenSlot> slots;
  Amount standing = 0;    ///< what the dangers cost that were drawn in it, or that stay
  bool has_boss = false;  ///< among those
};

/// How many vacant tiles a room has: well clear of its doors, and at least not touching them.
struct Capacity {
  int clear;
  int usable;
};

struct StockGroup {
  int offer;
  int count;
  std::vector<int> slots;  ///< the places in `StockSite::slots` that some of them take
};

struct SharingTask {
  const StockOrder& order;
  std::vector<StockSite> sites;
  std::function<Capacity(int site)> capacity;
  Amount money;               ///< the budget, less what stays on the floor
  std::vector<char> present;  ///< by `Offer::thing`, whether that stays on the floor
  std::vector<char> waits;    ///< by offer, whether it keeps to the rooms that it names, though guaranteed
  bool whole_floor;           ///< a few rooms are not crowded to make up for the rest
  Amount most_to_share;       ///< nor do they get all that the rest leave unspent
  bool only_owed;             ///< nothing is placed but guaranteed rows
};

/// The groups of each site. They never cost more than the money.
std::vector<std::vector<StockGroup>> share_out(const SharingTask& task, std::uint64_t seed);

}  // namespace warren
