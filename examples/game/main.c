#include <stdio.h>
#include <warren/warren.h>

/* Usage: game SEED < LEVEL.json */
int main(int argc, char** argv) {
  static char file[1 << 22];
  if (fread(file, 1, sizeof file - 1, stdin) == 0) return 1;

  warren_error* error = NULL;
  warren_level* level = warren_generate(file, argc > 1 ? argv[1] : "1", &error);
  if (level == NULL) {
    (void)fprintf(stderr, "%s\n", warren_error_message(error));
    warren_error_free(error);
    return 1;
  }
  for (int i = 0; i < warren_room_count(level); ++i) {
    const warren_room* room = warren_room_at(level, i);
    printf("%d at %d,%d %s\n", room->id, room->rects[0].x, room->rects[0].y, room->role);
  }
  warren_level_free(level);
  return 0;
}
