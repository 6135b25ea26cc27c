#include <iostream>
#include <warren/prepared.hpp>

// Usage: game LEVEL.json [SEED]
int main(int argc, char** argv) try {
  const warren::Prepared source(warren::load_project(argc > 1 ? argv[1] : "level.json"));
  const warren::Layout level = source.generate(warren::Seed::parse(argc > 2 ? argv[2] : "1"));
  for (const warren::Room& room : level.rooms) {
    std::cout << room.id << " at " << room.rects[0].x << ',' << room.rects[0].y << ' ' << room.role << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
