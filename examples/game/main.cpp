#include <iostream>
#include <warren/file.hpp>
#include <warren/generate.hpp>

// Usage: game LEVEL.json [SEED]
int main(int argc, char** argv) try {
  warren::Recipe recipe = warren::load_layout(argc > 1 ? argv[1] : "level.json").recipe.value();
  if (argc > 2) recipe.seed = warren::Seed::parse(argv[2]);
  const warren::Layout level = warren::generate(recipe);
  for (const warren::Room& room : level.rooms) {
    std::cout << room.id << " at " << room.rects[0].x << ',' << room.rects[0].y << ' ' << room.role << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
