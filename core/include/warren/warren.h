/* Warren for C99, and for any language that can call C.
 *
 * Text is UTF-8. Any thread may call any function, on the same handles too, until they are freed.
 * A function that takes `error` gives NULL or 0 on failure and sets *error, which the caller frees; on
 * success it sets it to NULL. `error` itself may be NULL. The others give NULL or 0 for a null handle or a
 * wrong index. What a handle gives out lasts until that handle is freed. Structs may gain members at their
 * end. */
#ifndef WARREN_WARREN_H
#define WARREN_WARREN_H

#include <stdint.h>

#if defined(_WIN32) && defined(WARREN_BUILDING)
#define WARREN_API __declspec(dllexport)
#elif defined(WARREN_BUILDING)
#define WARREN_API __attribute__((visibility("default"), used))
#else
#define WARREN_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct warren_error warren_error;
typedef struct warren_source warren_source; /* a layout or project file, ready for many seeds */
typedef struct warren_level warren_level;   /* one floor */
typedef struct warren_cancel warren_cancel;

/* In tiles. y points down, and coordinates may be negative. */
typedef struct warren_rect {
  int32_t x, y, width, height;
} warren_rect;

typedef struct warren_param {
  const char *key, *label, *help;
  const char* type;    /* integer, chance, range, toggle, choice or text */
  const char* value;   /* as warren_set_param takes it */
  const char* allowed; /* in words */
  int32_t min, max;    /* of an integer, or of both ends of a range */
} warren_param;

/* What the designer has attached to a room, door or marker. No text here or below is NULL. */
typedef struct warren_property {
  const char* name;
  const char* type; /* string, number, bool, or json for anything else */
  const char* text; /* a string's content; else as JSON has it */
} warren_property;

typedef struct warren_details {
  const char *name, *note;
  const warren_property* properties;
  int32_t property_count;
} warren_details;

/* How a template lies: mirrored from left to right if that is set, and then turned clockwise by quarters.
 * The box around its floor then has its top left tile at x and y. */
typedef struct warren_placed {
  int32_t x, y, turns, mirrored;
} warren_placed;

typedef struct warren_room {
  int32_t id;
  const char* kind; /* room or corridor */
  const char *role, *template_name, *node, *shape;
  const warren_rect* rects; /* its floor */
  int32_t rect_count;
  const warren_details* details;
  int32_t intensity;           /* how hard it is meant to be, from 0 to 100; -1 if it has none */
  const char* purpose;         /* what it is furnished as, such as library; may be empty */
  int32_t distance;            /* the fewest doors from the start; -1 if no way leads here */
  const warren_placed* placed; /* NULL unless it has the floor of a template */
} warren_room;

/* So many of a thing that markers give. Things of one name are interchangeable, on all floors. */
typedef struct warren_need {
  const char* thing;
  int32_t count;
  int32_t used_up; /* opening the lock takes them from the player */
} warren_need;

typedef struct warren_door {
  int32_t id;
  const char* kind; /* door, open, secret, locked, exit, barred or sealed */
  warren_rect tiles;
  int32_t room_a, room_b; /* ids; the second is 0 for a door with one room */
  int32_t key;            /* the id of the marker that is all it needs, or 0 */
  int32_t one_way;        /* from room_a only; for stairs, there is no way back */
  int32_t to_floor;       /* where stairs lead, from 0; else -1 */
  int32_t to_door;
  const char* flight; /* up or down for a floor's main stairs; else none */
  const warren_details* details;
  const char* variant;      /* such as barred_door, which behaves as its kind does; mostly empty */
  const warren_need* needs; /* all of these open it, and it stays open; stairs can have them too */
  int32_t need_count;
  int32_t opens_from; /* a shortcut is first passed from this room, and then both ways; else 0 */
  int32_t secret;     /* a secret door, or stairs that look like wall */
} warren_door;

typedef struct warren_marker {
  int32_t id;
  const char* kind;
  int32_t x, y, room, blocks;
  const warren_details* details;
  const char* gives;     /* the thing that a player gains here; mostly empty */
  int32_t width, height; /* of its footprint from x and y, as it lies */
  const char* facing;    /* none, north, east, south or west: where its front points */
} warren_marker;

enum {
  WARREN_WALL,
  WARREN_FLOOR,
  WARREN_CORRIDOR,
  WARREN_DOOR,
  WARREN_OPEN,
  WARREN_SECRET,
  WARREN_LOCKED,
  WARREN_EXIT,
  WARREN_BARRED,
  WARREN_SEALED,
  WARREN_EARTH
};

/* Arrays here and below hold the tiles of a box, row by row. */
typedef struct warren_grid {
  warren_rect box;
  const uint8_t* tiles; /* WARREN_WALL and so on */
  const int32_t* rooms; /* whose floor it is, or 0 */
} warren_grid;

/* An image of painted rooms. A tile that is larger than a cell reaches up and to the right. */
typedef struct warren_sheet {
  const char *name, *image; /* the path is as the file has it */
  const char* transparent;  /* a colour that stands for nothing, as ff00ff; mostly empty */
  int32_t first;            /* the number that its first tile has in a cell */
  int32_t count, tile_width, tile_height, margin, spacing, columns;
} warren_sheet;

typedef struct warren_tiles {
  warren_rect box;
  const char* image; /* its path as the file has it; empty for Warren's own art */
  int32_t tile_width, tile_height, margin, spacing, columns;
  const uint8_t* solid; /* 1 where nobody can ever walk */
  int32_t layer_count;
  const char* look; /* of Warren's own art: crypt, grove, keep, or empty */
  /* In order of `first`. Numbers below the first of these are tiles of `image`. */
  const warren_sheet* sheets;
  int32_t sheet_count;
  int32_t cell_width, cell_height; /* in pixels. The tiles of `image` are to be scaled to this size */
} warren_tiles;

/* As in Tiled, a cell is 0, or the tile's number plus 1 with these flags. x and y are swapped first. */
#define WARREN_MIRRORED_X 0x80000000u
#define WARREN_MIRRORED_Y 0x40000000u
#define WARREN_TRANSPOSED 0x20000000u

typedef struct warren_layer {
  const char* name;
  const uint32_t* cells;
  int32_t shifted; /* to be drawn half a tile up and to the left */
  int32_t opacity; /* in percent */
} warren_layer;

WARREN_API const char* warren_error_code(const warren_error* error);
WARREN_API const char* warren_error_message(const warren_error* error);
WARREN_API void warren_error_free(warren_error* error);

/* The first floor of a file for a seed, in one call. A seed is a whole number or a word. */
WARREN_API warren_level* warren_generate(const char* file_text, const char* seed, warren_error** error);

WARREN_API warren_source* warren_load(const char* file_text, warren_error** error);
WARREN_API void warren_source_free(warren_source* source);
WARREN_API int32_t warren_floor_count(const warren_source* source);
WARREN_API const char* warren_saved_seed(const warren_source* source);
WARREN_API int32_t warren_param_count(const warren_source* source);
WARREN_API const warren_param* warren_param_at(const warren_source* source, int32_t index);
WARREN_API int32_t warren_set_param(warren_source* source, const char* key, const char* value,
                                    warren_error** error);
/* Lets a number, range or chance, such as budget, go evenly from the first floor to the last. */
WARREN_API int32_t warren_set_ramp(warren_source* source, const char* key, const char* first,
                                   const char* last, warren_error** error);
/* Floors count from 0. `cancel` may be NULL. */
WARREN_API warren_level* warren_generate_floor(const warren_source* source, const char* seed, int32_t floor,
                                               const warren_cancel* cancel, warren_error** error);

/* After a request, each generation that has this handle ends with the code "cancelled". */
WARREN_API warren_cancel* warren_cancel_new(void);
WARREN_API void warren_cancel_request(warren_cancel* cancel);
WARREN_API void warren_cancel_free(warren_cancel* cancel);

WARREN_API void warren_level_free(warren_level* level);
/* As a layout file. */
WARREN_API const char* warren_level_json(const warren_level* level);
WARREN_API int32_t warren_room_count(const warren_level* level);
WARREN_API const warren_room* warren_room_at(const warren_level* level, int32_t index);
WARREN_API int32_t warren_door_count(const warren_level* level);
WARREN_API const warren_door* warren_door_at(const warren_level* level, int32_t index);
WARREN_API int32_t warren_marker_count(const warren_level* level);
WARREN_API const warren_marker* warren_marker_at(const warren_level* level, int32_t index);
/* The tile where a player begins; NULL if the level has no start. */
WARREN_API const warren_rect* warren_level_spawn(const warren_level* level);
WARREN_API const warren_grid* warren_level_grid(const warren_level* level);
WARREN_API const warren_tiles* warren_level_tiles(const warren_level* level);
WARREN_API const warren_layer* warren_layer_at(const warren_level* level, int32_t index);
/* NULL past the last. */
WARREN_API const char* warren_metric_name(int32_t index);
/* -1 if it has no value, as boss_distance with no boss, and for a null or an unknown name. */
WARREN_API int32_t warren_level_metric(const warren_level* level, const char* name);

#ifdef __cplusplus
}
#endif
#endif
