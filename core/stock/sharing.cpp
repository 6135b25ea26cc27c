// The order of work: guaranteed rows, slots, bosses, each room's share of the danger, treasure, and then what
// is left of the money. Each room has dice of its own, so a small change of the budget changes few rooms.
#include "core/stock/sharing.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "core/base/lists.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/model/contents.hpp"

namespace warren {
namespace {

/// How full a room may get. Each step is taken only if the budget cannot be spent without it.
enum class Crowding { none, rows_repeat, all_clear_floor, quiet_rooms_too, near_doors };

class Sharing {
 public:
  /// With `fewer_rows`, it does without half of the rows that are not guaranteed.
  Sharing(const SharingTask& task, std::uint64_t seed, bool fewer_rows)
      : task_(task), offers_(task.order.offers), seed_(seed), left_(task.money), present_(task.present) {
    rooms_ = transformed(task.sites, [&](const StockSite& site) {
      return Share{site, static_cast<int>(&site - task.sites.data()), Random(seed, "room", site.room)};
    });
    std::ranges::transform(rooms_, std::back_inserter(by_weight_), [](Share& room) { return &room; });
    std::ranges::stable_sort(by_weight_, std::greater(), [](const Share* room) { return room->site.weight; });
    for (const StockSite& site : task.sites) open_slots_ += std::ssize(site.slots);
    place_guaranteed();
    if (task.only_owed) return;
    Random random(seed);
    for (char& withheld : withheld_) withheld = fewer_rows && random.below(2) == 0 ? 1 : 0;
    for (Share* room : by_weight_) fill_slots(*room);
    for (Share* room : by_weight_) place_boss(*room);
    left_ = std::clamp<Amount>(task.most_to_share - (task.money - left_), 0, left_);
    choose_quiet_rooms();
    share_danger();
    share_treasure();
    spend_the_rest();
    for (Share& room : rooms_) place_extra(room);
  }

  [[nodiscard]] Amount left() const { return left_; }
  std::vector<std::vector<StockGroup>> groups() && { return transformed(rooms_, &Share::groups); }

 private:
  struct Share {
    const StockSite& site;
    int place;
    Random random;
    std::vector<StockGroup> groups;
    Amount danger = 0;  ///< what its dangers cost
    int things = 0;
    bool quiet = false;
    bool has_boss = site.has_boss;
  };

  [[nodiscard]] int space_in(const Share& room) const {
    constexpr int most_on_a_floor = 50'000;
    constexpr int most_at_ease = 10;
    const auto [clear, usable] = task_.capacity(room.place);
    const int most = crowding_ == Crowding::near_doors ? usable
                     : crowding_ >= Crowding::all_clear_floor || room.groups.empty()
                         ? clear
                         : std::min(clear / 3, most_at_ease);
    return std::min(std::min(most, most_markers) - room.things, most_on_a_floor - things_);
  }
  /// For what has to be there, or does not mind the doors.
  [[nodiscard]] int all_space_in(const Share& room) const {
    return task_.capacity(room.place).usable - room.things;
  }

  [[nodiscard]] bool is_available(const Offer& offer) const {
    return offer.price() <= left_ && withheld_[&offer - offers_.data()] == 0 &&
           !(offer.row->unique && present_[offer.thing] != 0);
  }
  [[nodiscard]] bool holds(const Share& room, const Offer& offer) const {
    return std::ranges::any_of(
        room.groups, [&](const StockGroup& group) { return offers_[group.offer].thing == offer.thing; });
  }
  [[nodiscard]] bool holds(const Share& room, bool (*test)(const Offer&)) const {
    return std::ranges::any_of(room.groups,
                               [&](const StockGroup& group) { return test(offers_[group.offer]); });
  }
  [[nodiscard]] bool has_danger(const Share& room) const {
    return room.site.standing > 0 || holds(room, is_dangerous);
  }
  static bool is_dangerous(const Offer& offer) { return offer.danger; }
  static bool is_treasure(const Offer& offer) { return offer.of == StockClass::treasure; }

  /// By weight, and the dearest of so many draws. `favour(offer, named)` makes a candidate so many times as
  /// likely. Null if no candidate is available and favoured.
  template <class Favour>
  const Offer* draw(Share& room, const Favour& favour, int draws = 1) {
    return draw(room, *room.site.candidates, favour, draws);
  }
  template <class Favour>
  const Offer* draw(Share& room, const std::vector<Candidate>& candidates, const Favour& favour, int draws) {
    constexpr int for_naming_the_room = 4;
    Amount total = 0;
    auto end = totals_.begin();
    for (const auto [place, named] : candidates) {
      const Offer& offer = offers_[place];
      if (is_available(offer) && !(named && room.site.has_boss && offer.danger) &&
          !(offer.boss && room.has_boss))
        total += offer.row->weight * favour(offer, named) * (named ? for_naming_the_room : 1);
      *end++ = total;
    }
    const Offer* dearest = nullptr;
    for (; total > 0 && draws > 0; --draws) {
      const auto roll = static_cast<Amount>(room.random.next() % static_cast<std::uint64_t>(total));
      const Offer& drawn =
          offers_[candidates[std::upper_bound(totals_.begin(), end, roll) - totals_.begin()].offer];
      if (dearest == nullptr || drawn.cost > dearest->cost) dearest = &drawn;
    }
    return dearest;
  }

  /// Rolls a group's size. It stays within the row's count, and if that allows, within the money and the
  /// space.
  int count_for(Share& room, const Offer& offer, Amount money, int space) const {
    const Amount paid_for = offer.cost > 0 ? std::min(money, left_) / offer.cost : offer.count.max;
    const int most = static_cast<int>(
        std::clamp<Amount>(std::min<Amount>(paid_for, space), offer.count.min, offer.count.max));
    const std::optional<Dice>& dice = offer.row->count;
    int count = dice ? dice->plus : room.random.within({(most + 1) / 2, most});
    for (int roll = 0; dice && roll < dice->rolls; ++roll) count += room.random.within({1, dice->sides});
    return std::clamp(count, offer.count.min, most);
  }

  void grow(Share& room, StockGroup& group, int more) {
    const Offer& offer = offers_[group.offer];
    group.count += more;
    room.things += more;
    things_ += more;
    left_ -= more * offer.cost;
    if (offer.danger) room.danger += more * offer.cost;
    room.has_boss = room.has_boss || offer.boss;
    present_[offer.thing] = 1;
  }
  void add(Share& room, const Offer& offer, int count) {
    grow(room, room.groups.emplace_back(StockGroup{static_cast<int>(&offer - offers_.data()), 0}), count);
  }

  void place_guaranteed() {
    const auto is_owed = [&](const Offer& offer) {
      return offer.row->guaranteed && present_[offer.thing] == 0;
    };
    Amount owed = 0;
    for (const Offer& offer : offers_) owed += is_owed(offer) ? offer.price() : 0;
    for (const Offer& offer : offers_) {
      if (!is_owed(offer)) continue;
      owed -= offer.price();
      if (!is_available(offer)) continue;
      int place = room_for_guaranteed(offer, false);
      if (place < 0 && task_.waits[&offer - offers_.data()] == 0) place = room_for_guaranteed(offer, true);
      if (place >= 0)
        add(rooms_[place], offer, count_for(rooms_[place], offer, left_ - owed, space_in(rooms_[place])));
    }
  }

  /// A place among the rooms, or -1. `anywhere` goes beyond the rooms that the row names.
  [[nodiscard]] int room_for_guaranteed(const Offer& offer, bool anywhere) const {
    const auto weights = transformed(rooms_, [&](const Share& room) {
      const bool suits = anywhere
                             ? room.site.takes_any
                             : has_item(*room.site.candidates, &offer - offers_.data(), &Candidate::offer);
      if (!suits || all_space_in(room) < offer.count.min) return 0;
      const bool at_ease = space_in(room) >= offer.count.min && !room.site.calm;
      if (offer.danger) return at_ease ? 1 + room.site.weight / 16 : 1;
      return is_treasure(offer) ? 1 + 20 * room.site.claim : room.site.great_fight ? 1 : 50;
    });
    return Random(seed_, lowercase(offer.row->name), 0).weighted(weights);
  }

  void fill_slots(Share& room) {
    for (int place = 0; place < std::ssize(room.site.slots); ++place) {
      const OpenSlot& slot = room.site.slots[place];
      const auto suits = [&](const Offer& offer) {
        return slot.wish.empty()
                   ? offer.of == slot.of
                   : same_word(slot.wish, offer.row->name) || same_word(slot.wish, offer.row->kind);
      };
      // One who is here already, else one more of a group, else a new group.
      StockGroup* group = first_where(room.groups, [&](const StockGroup& each) {
        return suits(offers_[each.offer]) && std::ssize(each.slots) < each.count;
      });
      if (group == nullptr) group = grown_group(room, suits);
      if (group == nullptr) group = new_group_for_slot(room, suits);
      if (group == nullptr) continue;
      group->slots.push_back(place);
      --room.things;  // a slot is no vacant tile
    }
  }

  template <class Test>
  StockGroup* grown_group(Share& room, Test suits) {
    StockGroup* group = first_where(room.groups, [&](const StockGroup& each) {
      const Offer& offer = offers_[each.offer];
      return suits(offer) && each.count < offer.count.max && offer.cost <= left_;
    });
    if (group != nullptr) grow(room, *group, 1);
    return group;
  }

  template <class Test>
  StockGroup* new_group_for_slot(Share& room, Test suits) {
    std::vector<Candidate> any_room;
    const auto within = [&](Amount most_cost) {
      return [&, most_cost](const Offer& offer, bool /*named*/) {
        return suits(offer) && offer.cost <= most_cost && offer.count.min <= all_space_in(room) + 1 ? 1 : 0;
      };
    };
    // The other slots have to be paid for too.
    const Offer* offer = draw(room, within(task_.money / open_slots_));
    if (offer == nullptr) offer = draw(room, within(left_));
    // A slot asks for stock even in a room that would get none, such as the start.
    for (int place = 0; offer == nullptr && place < std::ssize(offers_); ++place) {
      if (offers_[place].row->rooms.empty()) any_room.push_back({place, false});
    }
    if (offer == nullptr) offer = draw(room, any_room, within(left_), 1);
    if (offer == nullptr) return nullptr;
    add(room, *offer, offer->count.min);
    return &room.groups.back();
  }

  void place_boss(Share& room) {
    if (!room.site.great_fight || room.site.has_boss || holds(room, is_dangerous)) return;
    const Offer* boss = draw(room, [&](const Offer& offer, bool named) {
      return named && offer.danger && offer.of != StockClass::trap && offer.count.min <= all_space_in(room)
                 ? 1
                 : 0;
    });
    if (boss != nullptr) add(room, *boss, count_for(room, *boss, left_ / 3, space_in(room)));
  }

  void choose_quiet_rooms() {
    std::vector<std::pair<int, Share*>> open;
    std::int64_t could_fight = 0;
    std::int64_t calm = 0;
    for (Share& room : rooms_) {
      const auto is_threat = [&](Candidate each) { return offers_[each.offer].danger; };
      const auto is_named_threat = [&](Candidate each) { return each.named && is_threat(each); };
      room.quiet = std::ranges::none_of(*room.site.candidates, is_threat);
      if (room.quiet) continue;
      ++could_fight;
      if (room.site.great_fight || has_danger(room)) continue;
      room.quiet = room.site.calm && std::ranges::none_of(*room.site.candidates, is_named_threat);
      calm += room.quiet ? 1 : 0;
      // A room with a small share is the likelier to be left quiet.
      if (!room.quiet)
        open.emplace_back(Random(seed_, "quiet", room.site.room).below(4 * room.site.weight + 1), &room);
    }
    std::ranges::stable_sort(open, {}, [](const auto& entry) { return entry.first; });
    const std::int64_t wanted =
        (could_fight * task_.order.quiet.millionths + Chance::certain / 3) / Chance::certain;
    for (std::int64_t i = 0; i < std::min<std::int64_t>(wanted - calm, std::ssize(open)); ++i)
      open[i].second->quiet = true;
  }

  /// What is held back for treasure that has a cost: enough for every third room, but at most a quarter.
  [[nodiscard]] Amount treasure_money() const {
    std::vector<Amount> prices;
    for (const Offer& offer : offers_) {
      if (is_treasure(offer) && offer.row->weight > 0 && offer.price() <= left_ / 2)
        prices.push_back(offer.price());
    }
    if (prices.empty()) return 0;
    std::ranges::sort(prices);
    const Amount mean = std::accumulate(prices.begin(), prices.end(), Amount{0}) / std::ssize(prices);
    return std::max(prices[0], std::min(left_ / 4, mean * std::ssize(rooms_) / 3));
  }

  void share_danger() {
    const Amount held_back = treasure_money();
    left_ -= held_back;
    Amount weights = 0;
    Amount standing = 0;  // is part of its room's share
    for (const Share& room : rooms_) {
      weights += room.quiet ? 0 : room.site.weight;
      standing += room.quiet ? 0 : room.site.standing;
    }
    for (Share* room : by_weight_) {
      if (room->quiet) continue;
      const Amount share =
          std::min(left_ + standing, task_.order.budget) * room->site.weight / std::max<Amount>(1, weights);
      fill(*room, share - room->site.standing - room->danger / 2);
      standing -= room->site.standing;
      weights -= room->site.weight;
    }
    left_ += held_back;
  }

  /// A room's first group may cost twice its share, so that dear rows have their turn. Later rooms make up.
  void fill(Share& room, Amount share) {
    constexpr std::size_t most_groups = 3;
    for (Amount rest = share; rest > share / 3 && rest > 0 && room.groups.size() < most_groups;) {
      const bool first = !has_danger(room);
      const int space = space_in(room);
      const auto within = [&](Amount most) {
        return [&, most](const Offer& offer, bool /*named*/) {
          if (!offer.danger || offer.price() > most || offer.count.min > space || holds(room, offer))
            return 0;
          // A row whose largest group is a trifle beside the share gives way to dearer rows.
          const Amount largest = offer.cost > 0 ? offer.cost * std::min(offer.count.max, space) : rest;
          return static_cast<int>(std::clamp<Amount>(100 * largest / rest, 1, 25));
        };
      };
      const Offer* offer =
          draw(room, within(first ? 2 * rest : rest), first && room.site.great_fight ? 3 : 1);
      if (offer == nullptr && first) offer = draw(room, within(cheapest_danger()));
      if (offer == nullptr) return;
      const int count = count_for(room, *offer, rest + rest / 4, space);
      add(room, *offer, count);
      rest = offer->cost > 0 ? rest - count * offer->cost : 0;
    }
  }

  [[nodiscard]] Amount cheapest_danger() const {
    Amount cheapest = left_;
    for (const Offer& offer : offers_)
      cheapest = std::min(cheapest, offer.danger && offer.cost > 0 ? offer.price() : left_);
    return cheapest;
  }

  /// Rooms with a claim always get treasure, and others by chance, the more the more dangerous they are.
  void share_treasure() {
    Amount all = 0;
    Amount fights = 0;
    for (const Share& room : rooms_) {
      all += room.danger;
      fights += room.danger > 0 ? 1 : 0;
    }
    const Amount usual = std::max<Amount>(1, all / std::max<Amount>(1, fights));
    std::vector<Share*> order = by_weight_;
    std::ranges::stable_sort(order, std::greater(),
                             [](const Share* room) { return std::pair(room->site.claim, room->danger); });
    Amount claims = std::ranges::count_if(rooms_, [](const Share& room) { return room.site.claim > 0; });
    for (Share* room : order) {
      // The rooms with a claim that are still to come need money too.
      const Amount money = left_ / std::max<Amount>(1, claims--);
      if (holds(*room, is_treasure)) continue;
      if (room->site.claim == 0 && room->random.below(100) >= 20 * room->danger / usual) continue;
      const int space = all_space_in(*room);
      const auto within = [&](Amount most) {
        return [&, most](const Offer& offer, bool named) {
          if (!is_treasure(offer) || offer.count.min > space || offer.price() > most) return 0;
          return named && room->site.claim > 1 ? 25 : 1;
        };
      };
      const Offer* offer =
          draw(*room, within(2 * money), room->site.claim > 1 || room->danger > 2 * usual ? 2 : 1);
      if (offer == nullptr) offer = draw(*room, within(left_));
      if (offer != nullptr) add(*room, *offer, count_for(*room, *offer, money, space));
    }
  }

  void spend_the_rest() {
    // Crowding ends a little above the least that may be spent.
    const Amount may_be_left = task_.order.budget / 10;
    for (const Crowding crowding : {Crowding::none, Crowding::rows_repeat, Crowding::all_clear_floor,
                                    Crowding::quiet_rooms_too, Crowding::near_doors}) {
      crowding_ = crowding;
      const bool at_ease = crowding <= Crowding::rows_repeat;
      const Amount enough = crowding == Crowding::none ? 0
                            : at_ease                  ? may_be_left
                                      : task_.order.budget - least_spending(task_.order.budget);
      if (!at_ease && !task_.whole_floor) break;
      for (std::vector<Share*> open = by_weight_; left_ > enough && !open.empty();) {
        std::vector<Share*> still_open;
        for (Share* room : open) {
          if (left_ > enough && add_more(*room)) still_open.push_back(room);
        }
        open = std::move(still_open);
      }
    }
    crowding_ = Crowding::none;
  }

  bool add_more(Share& room) {
    if (room.quiet && crowding_ < Crowding::quiet_rooms_too) return false;
    if (room.site.standing > 0 && crowding_ == Crowding::none) return false;
    const int space = space_in(room);
    const auto counts = [&](const Offer& offer) {
      return offer.cost > 0 && (offer.danger || crowding_ >= Crowding::quiet_rooms_too);
    };
    const bool at_ease = crowding_ == Crowding::none;
    if (space > 0 && at_ease && grown_group(room, counts) != nullptr) return true;
    const auto favour = [&](const Offer& offer, bool /*named*/) {
      const bool may_repeat =
          !at_ease && !(room.site.great_fight && offer.count.max == 1 && !offer.row->rooms.empty());
      return counts(offer) && offer.count.min <= space && (may_repeat || !holds(room, offer)) ? 1 : 0;
    };
    // Where space is short, it goes to the dearer rows.
    const Offer* offer = draw(room, favour, at_ease ? 1 : 8);
    if (offer != nullptr)
      add(room, *offer, at_ease ? offer->count.min : count_for(room, *offer, left_, space));
    return offer != nullptr || (space > 0 && grown_group(room, counts) != nullptr);
  }

  /// Free things that are neither danger nor treasure, such as a prisoner or a fresco.
  void place_extra(Share& room) {
    if (room.random.below(100) >= (room.groups.empty() ? 50 : 12)) return;
    const Offer* offer = draw(room, [&](const Offer& each, bool /*named*/) {
      return !each.danger && !is_treasure(each) && !holds(room, each) && each.count.min <= all_space_in(room)
                 ? 1
                 : 0;
    });
    if (offer != nullptr) add(room, *offer, count_for(room, *offer, 0, all_space_in(room)));
  }

  const SharingTask& task_;
  const std::vector<Offer>& offers_;
  std::uint64_t seed_;
  Amount left_;
  std::vector<char> present_;
  std::vector<char> withheld_ = std::vector<char>(offers_.size());
  std::vector<Share> rooms_;
  std::vector<Share*> by_weight_;  ///< the heaviest first
  int things_ = 0;
  Amount open_slots_ = 0;
  Crowding crowding_ = Crowding::none;
  std::vector<Amount> totals_ =
      std::vector<Amount>(offers_.size());  ///< kept between draws, to save allocations
};

}  // namespace

std::vector<std::vector<StockGroup>> share_out(const SharingTask& task, std::uint64_t seed) {
  constexpr int most_tries = 40;
  const Amount may_be_left = task.order.budget - least_spending(task.order.budget);
  Amount dearest = 0;
  for (const Offer& offer : task.order.offers) dearest = std::max(dearest, offer.price());
  std::vector<std::vector<StockGroup>> best;
  Amount least_left = task.money + 1;
  // With coarse costs, other choices may add up better. They cannot help where the rooms are full.
  for (int tries = 0;
       tries == 0 || (tries < most_tries && least_left > may_be_left && least_left < 4 * dearest); ++tries) {
    Sharing sharing(task, Random(seed, "try", tries).next(), tries >= most_tries / 4);
    if (sharing.left() >= least_left) continue;
    least_left = sharing.left();
    best = std::move(sharing).groups();
    if (task.only_owed) break;
  }
  return best;
}

}  // namespace warren
