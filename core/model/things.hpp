// The things that markers give and locks need, and the names that Warren gives them.
#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "warren/layout.hpp"

namespace warren {

/// Adds one more of a thing, in its place in the order.
void add_thing(Things& things, std::string name);
void remove_thing(Things& things, std::string_view name);
/// Has a name in the list once, or not at all.
void set_listed(Things& names, const std::string& name, bool listed = true);
void rename_in(Things& things, const std::string& old, const std::string& name);
std::map<std::string, int> counts_of(const Things& things);
/// "Hook and 2 × Shard".
std::string things_text(const Things& things);

/// The markers of a plan, by what they give. The plan must outlive this.
using Givers = std::map<std::string_view, std::vector<const Marker*>>;
Givers givers_of(const Plan& plan);
/// The id of the one marker that is all that a lock needs, or 0.
Id sole_key(const Givers& givers, const Door& lock);
/// Every name that the plan's markers give or its locks need.
std::set<std::string> things_named(const Plan& plan);
/// What some locks need beyond what the markers of a plan give.
Things things_lacking(const std::vector<Door>& locks, const Plan& plan);
void rename_thing(Plan& plan, const std::string& old, const std::string& name);

/// The editor draws each of these keys in its own colour.
inline constexpr std::array<std::string_view, 7> key_materials{"Gold",     "Sapphire", "Rose",  "Jade",
                                                               "Amethyst", "Moss",     "Copper"};
inline constexpr std::string_view small_key = "Small key";

/// What tells a floor's keys from those of the others: nothing for the id "1", "II" for "2", and so on.
std::string floor_mark(std::string_view floor_id);
/// The mark of the floor that a layout is; empty if it has no recipe.
std::string mark_of(const Layout& layout);
/// "Gold key II".
std::string marked(std::string_view name, std::string_view mark);
/// Whether a name that a generator gave is one of the floor with this mark.
bool has_mark(std::string_view name, std::string_view mark);
std::string unmarked(const std::string& name, std::string_view mark);

/// "Gold key" for 0, then the other materials, and then "Gold key 2".
std::string key_name(int number, std::string_view mark);
/// The number of a name that `key_name` gives, whatever its mark. It is -1 for any other name.
int key_number(std::string_view name);
/// Whether a generator may have given that name.
bool is_generated_name(std::string_view name);

/// Gives out the names of `key_name` that a plan does not use.
class KeyNames {
 public:
  KeyNames(const Plan& plan, std::string mark) : taken_(things_named(plan)), mark_(std::move(mark)) {}
  std::string next();

 private:
  std::set<std::string> taken_;
  std::string mark_;
  int number_ = 0;
};

}  // namespace warren
