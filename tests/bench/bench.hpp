#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace warren::bench {

inline constexpr std::string_view filled_map = "digger classic width=1000 height=1000 rooms=100000";

double now();
double median(std::vector<double> values);

/// What making one map cost, on average.
struct Cost {
  double seconds = 0;
  double rooms = 0;
};
/// Makes the map of a seed, and gives its number of rooms.
using Maker = std::function<int(std::uint64_t seed)>;
/// Runs for about so many seconds.
using Contender = std::function<Cost(double seconds)>;

Contender timed(Maker make);
/// The contenders take turns for several rounds, so that all meet the same machine. Gives each one's median.
std::vector<Cost> race(const std::vector<Contender>& contenders);

/// A line of the table. `ratio` is to be at least, or at most, the target.
enum class Aim { at_least, at_most, none };
void report(std::string_view work, std::string_view figures, double ratio, Aim aim, double target = 0);
std::string duration_text(double seconds);

/// rot.js's Digger, digging until about so many rooms are there; 0 fills the map.
Contender rot_digger(int width, int height, int rooms);
/// rot.js's Cellular, with its parts connected.
Contender rot_cellular(int width, int height);
/// libtcod's BSP with rooms and corridors carved into a grid of bytes.
Contender tcod_bsp(int width, int height, int rooms);

void memory();
void generators();
void scaling();
/// Those in some files, or else the presets.
void flows(const std::vector<std::string_view>& paths);
void solver(const std::vector<std::string_view>& paths);
void nudges();
void sliders();
void frames();
void stalls();
void tiles();
void floors();
void idle();

}  // namespace warren::bench
