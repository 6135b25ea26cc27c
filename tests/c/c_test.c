/* The C library as a C99 program meets it. Its argument is the folder tests/saved/games. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <warren/warren.h>

#define CHECK(holds) check(holds, #holds, __LINE__)

static const char* folder;

static void check(int holds, const char* text, int line) {
  if (holds) return;
  (void)fprintf(stderr, "c_test.c:%d: %s\n", line, text);
  exit(1);
}

static FILE* open_file(const char* name) {
  char path[4096];
  (void)snprintf(path, sizeof path, "%s/%s", folder, name);
  FILE* file = fopen(path, "rb");
  CHECK(file != NULL);
  return file;
}

/* It lasts until the next call. */
static const char* text_of(const char* name) {
  static char text[1 << 20];
  FILE* file = open_file(name);
  text[fread(text, 1, sizeof text - 1, file)] = 0;
  (void)fclose(file);
  return text;
}

static void add(uint32_t* hash, uint32_t number) {
  *hash = (*hash ^ number) * 16777619U;
}

static void add_all(uint32_t* hash, const int32_t* numbers, int count) {
  for (int i = 0; i < count; ++i) add(hash, (uint32_t)numbers[i]);
}

static void add_rect(uint32_t* hash, warren_rect r) {
  add_all(hash, (int32_t[]){r.x, r.y, r.width, r.height}, 4);
}

static void add_text(uint32_t* hash, const char* text) {
  while (*text != 0) add(hash, (unsigned char)*text++);
}

static void add_items(uint32_t* hash, const warren_level* level) {
  for (int i = 0; i < warren_room_count(level); ++i) {
    const warren_room* room = warren_room_at(level, i);
    const char* texts[] = {room->kind, room->role,  room->template_name,
                           room->node, room->shape, room->details->name};
    add_all(hash, (int32_t[]){room->id, room->details->property_count}, 2);
    for (int j = 0; j < 6; ++j) add_text(hash, texts[j]);
    add_text(hash, room->purpose);
    for (int j = 0; j < room->rect_count; ++j) add_rect(hash, room->rects[j]);
  }
  for (int i = 0; i < warren_door_count(level); ++i) {
    const warren_door* door = warren_door_at(level, i);
    add_all(hash,
            (int32_t[]){door->id, door->room_a, door->room_b, door->key, door->one_way, door->to_floor,
                        door->to_door},
            7);
    add_text(hash, door->kind);
    add_rect(hash, door->tiles);
  }
  for (int i = 0; i < warren_marker_count(level); ++i) {
    const warren_marker* marker = warren_marker_at(level, i);
    add_all(hash, (int32_t[]){marker->id, marker->x, marker->y, marker->room, marker->blocks}, 5);
    add_text(hash, marker->kind);
    add_all(hash, (int32_t[]){marker->width, marker->height}, 2);
    add_text(hash, marker->facing);
  }
}

/* As in tests/core/games_test.cpp. */
static uint32_t hash_of(const warren_level* level) {
  uint32_t hash = 2166136261U;
  add_items(&hash, level);
  const warren_grid* grid = warren_level_grid(level);
  add_rect(&hash, grid->box);
  for (int i = 0; i < grid->box.width * grid->box.height; ++i)
    add_all(&hash, (int32_t[]){grid->tiles[i], grid->rooms[i]}, 2);
  const warren_tiles* tiles = warren_level_tiles(level);
  const int cells = tiles->box.width * tiles->box.height;
  for (int i = 0; i < tiles->layer_count; ++i) {
    const warren_layer* layer = warren_layer_at(level, i);
    add(&hash, (uint32_t)layer->shifted);
    for (int j = 0; j < cells; ++j) add(&hash, layer->cells[j]);
  }
  for (int i = 0; i < cells; ++i) add(&hash, tiles->solid[i]);
  for (int i = 0; warren_metric_name(i) != NULL; ++i)
    add(&hash, (uint32_t)warren_level_metric(level, warren_metric_name(i)));
  add_all(&hash, (int32_t[]){warren_level_spawn(level)->x, warren_level_spawn(level)->y}, 2);
  add_text(&hash, warren_level_json(level));
  return hash;
}

static void test_hashes(void) {
  FILE* list = open_file("hashes.txt");
  char name[64], floor[64], seed[64], expected[64];
  int checked = 0;
  for (; fscanf(list, "%63s %63s %63s %63s", name, floor, seed, expected) == 4; ++checked) {
    warren_source* source = warren_load(text_of(name), NULL);
    warren_level* level = floor[0] == '0' ? warren_generate(text_of(name), seed, NULL)
                                          : warren_generate_floor(source, seed, floor[0] - '0', NULL, NULL);
    warren_source_free(source);
    CHECK(level != NULL);
    CHECK(hash_of(level) == strtoul(expected, NULL, 16));
    warren_level_free(level);
  }
  (void)fclose(list);
  CHECK(checked >= 20);
}

/* It frees the error. */
static int is_error(warren_error** error, const char* code, const char* words) {
  const int is = *error != NULL && strcmp(warren_error_code(*error), code) == 0 &&
                 strstr(warren_error_message(*error), words) != NULL;
  warren_error_free(*error);
  return is;
}

static void test_errors(void) {
  warren_error* error = NULL;
  warren_source* source = warren_load(text_of("walk.json"), &error);
  CHECK(error == NULL);
  CHECK(!warren_load("{\"format\": ", &error) && is_error(&error, "bad_file", "ine 1"));
  CHECK(!warren_generate(NULL, "1", &error) && is_error(&error, "null_argument", "file_text"));
  CHECK(!warren_generate_floor(source, NULL, 0, NULL, &error) && is_error(&error, "null_argument", "seed"));
  CHECK(!warren_generate_floor(NULL, "1", 0, NULL, &error) && is_error(&error, "null_argument", "source"));
  CHECK(!warren_generate_floor(source, "1", 1, NULL, &error) && is_error(&error, "refused", "no floor 1"));
  CHECK(!warren_set_param(source, "rooms", "-3", &error) && is_error(&error, "bad_parameter", "rooms"));
  CHECK(!warren_set_ramp(source, "budget", "20", NULL, &error) && is_error(&error, "null_argument", "last"));
  CHECK(!warren_set_param(source, NULL, "3", &error) && is_error(&error, "null_argument", "key"));
  CHECK(!warren_generate("\xff", "1", NULL));

  CHECK(!warren_error_code(NULL) && !warren_error_message(NULL) && !warren_floor_count(NULL) &&
        !warren_saved_seed(NULL));
  CHECK(!warren_param_count(NULL) && !warren_param_at(NULL, 0) && !warren_param_at(source, -1));
  CHECK(!warren_level_json(NULL) && !warren_level_grid(NULL) && !warren_level_tiles(NULL) &&
        !warren_level_spawn(NULL));
  CHECK(!warren_room_count(NULL) && !warren_door_count(NULL) && !warren_marker_count(NULL));
  CHECK(!warren_room_at(NULL, 0) && !warren_door_at(NULL, 0) && !warren_marker_at(NULL, 0) &&
        !warren_layer_at(NULL, 0));
  CHECK(warren_level_metric(NULL, "rooms") == -1);
  warren_level* level = warren_generate_floor(source, "1", 0, NULL, NULL);
  CHECK(!warren_room_at(level, warren_room_count(level)) && !warren_layer_at(level, -1));
  CHECK(warren_level_metric(level, NULL) == -1 && warren_level_metric(level, "cats") == -1);
  warren_level_free(level);
  warren_level_free(NULL);
  warren_source_free(source);
  warren_source_free(NULL);
  warren_cancel_request(NULL);
  warren_cancel_free(NULL);
}

static const warren_param* param_named(const warren_source* source, const char* key) {
  int i = 0;
  while (i < warren_param_count(source) && strcmp(warren_param_at(source, i)->key, key) != 0) ++i;
  CHECK(i < warren_param_count(source));
  return warren_param_at(source, i);
}

static void test_parameters_and_properties(void) {
  warren_source* source = warren_load(text_of("walk.json"), NULL);
  const warren_param* before = param_named(source, "rooms");
  CHECK(warren_set_param(source, "rooms", "15", NULL));
  CHECK(strcmp(before->value, "8") == 0 && strcmp(param_named(source, "rooms")->value, "15") == 0);
  warren_level* level = warren_generate_floor(source, warren_saved_seed(source), 0, NULL, NULL);
  CHECK(warren_level_metric(level, "rooms") == 15);
  int boss = 0;
  while (strcmp(warren_room_at(level, boss)->role, "boss") != 0) ++boss;
  const warren_property* loot = &warren_room_at(level, boss)->details->properties[1];
  CHECK(strcmp(loot->name, "loot") == 0 && strcmp(loot->type, "string") == 0 &&
        strcmp(loot->text, "gem") == 0);
  warren_level_free(level);
  warren_source_free(source);
}

struct job {
  warren_source* source;
  warren_level* shared;
  warren_cancel* cancel;
};

static void* share_handles(void* given) {
  struct job* job = given;
  for (int i = 0; i < 10; ++i) {
    warren_level* level = warren_generate_floor(job->source, "crypt", 0, job->cancel, NULL);
    CHECK(hash_of(level) == hash_of(job->shared));
    CHECK(warren_set_param(job->source, "rooms", param_named(job->source, "rooms")->value, NULL));
    warren_level_free(level);
  }
  return NULL;
}

static void* generate_until_cancelled(void* given) {
  struct job* job = given;
  warren_error* error = NULL;
  while (error == NULL) warren_level_free(warren_generate_floor(job->source, "1", 0, job->cancel, &error));
  CHECK(is_error(&error, "cancelled", "cancelled"));
  return NULL;
}

static void test_threads(void) {
  struct job job = {warren_load(text_of("digger.json"), NULL),
                    warren_generate(text_of("digger.json"), "crypt", NULL), warren_cancel_new()};
  pthread_t threads[4];
  for (int i = 0; i < 4; ++i)
    CHECK(pthread_create(&threads[i], NULL, i == 0 ? generate_until_cancelled : share_handles, &job) == 0);
  for (int i = 3; i >= 0; --i) {
    if (i == 0) warren_cancel_request(job.cancel);
    CHECK(pthread_join(threads[i], NULL) == 0);
  }
  warren_cancel_free(job.cancel);
  warren_level_free(job.shared);
  warren_source_free(job.source);
}

static void test_placed(void) {
  warren_level* level = warren_generate(text_of("digger.json"), "1", NULL);
  int placed = 0;
  for (int i = 0; i < warren_room_count(level); ++i) {
    const warren_room* room = warren_room_at(level, i);
    CHECK((room->distance == 0) == (strcmp(room->role, "start") == 0));
    CHECK((room->placed != NULL) == (room->template_name[0] != 0));
    if (room->placed == NULL) continue;
    CHECK(room->placed->y == room->rects[0].y && room->placed->x <= room->rects[0].x);
    ++placed;
  }
  CHECK(placed > 0);
  const warren_tiles* tiles = warren_level_tiles(level);
  CHECK(tiles->sheet_count == 0 && tiles->cell_width == tiles->tile_width);
  warren_level_free(level);
}

int main(int argc, char** argv) {
  CHECK(argc == 2);
  folder = argv[1];
  test_placed();
  test_hashes();
  test_errors();
  test_parameters_and_properties();
  test_threads();
  return 0;
}
