/* The native side of wasm.mjs. Usage: c_seeds SEEDS < LEVEL.json. It prints the seconds that so many levels
 * take, with all that the npm package reads of one. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <warren/warren.h>

int main(int argc, char** argv) {
  static char file[1 << 22];
  warren_source* source = fread(file, 1, sizeof file - 1, stdin) > 0 ? warren_load(file, NULL) : NULL;
  if (argc != 2 || source == NULL) return 1;
  const clock_t began = clock();
  for (long number = strtol(argv[1], NULL, 10); number > 0; --number) {
    char seed[32];
    (void)snprintf(seed, sizeof seed, "%ld", number);
    warren_level* level = warren_generate_floor(source, seed, 0, NULL, NULL);
    if (!warren_room_at(level, 0) || !warren_level_grid(level) || !warren_level_tiles(level) ||
        !warren_level_spawn(level) || warren_level_metric(level, "rooms") < 0)
      return 1;
    warren_level_free(level);
  }
  printf("%f\n", (double)(clock() - began) / CLOCKS_PER_SEC);
  warren_source_free(source);
  return 0;
}
