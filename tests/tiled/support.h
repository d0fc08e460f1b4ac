// Each test has a world whose root is an empty folder, which it fills with the files that it needs.
#pragma once

#include <tecs/collision.h>
#include <tecs/ecs.h>
#include <tecs/gfx.h>
#include <tecs/tiled.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define H TECS_TILED_FLIP_H
#define V TECS_TILED_FLIP_V
#define D TECS_TILED_FLIP_D

// The attributes of an orthogonal map with cells of 8 x 8, and the tileset of "a.png", which every test starts with.
#define GRID "orientation='orthogonal' tilewidth='8' tileheight='8' "
#define ATLAS_WITH(tiles) \
    "<tileset firstgid='1' name='a' tilewidth='8' tileheight='8'><image source='a.png'/>" tiles "</tileset>"
#define ATLAS ATLAS_WITH("")
#define JSON_GRID "'orientation':'orthogonal','tilewidth':8,'tileheight':8,'width':2,'height':2,"
#define JSON_ATLAS "'tilesets':[{'firstgid':1,'tilewidth':8,'tileheight':8,'image':'a.png'}],"
#define CSV(cells) "<data encoding='csv'>" cells "</data>"
#define LAYER(cells) "<layer name='ground'>" CSV(cells) "</layer>"
#define PROPERTY(name, value) "<properties><property name='" name "' value='" value "'/></properties>"

extern tecs_world *world;
extern char errors[4096]; // reported since the last expect_error; a test must leave none

int begin_test(void **state);
int end_test(void **state);
void renew_world(void);      // as in another run of the game
void renew_bare_world(void); // without maps installed
#define TEST(name) static void name(__attribute__((unused)) void **state)
#define CASE(name) cmocka_unit_test_setup_teardown(name, begin_test, end_test)

// ---- Files ----

const char *path_of(const char *name); // good until the next call; makes the folder that it lies in
TECS_PRINTF(2) void write_file(const char *name, const char *format, ...);
void write_json(const char *name, const char *text); // with ' as "

// Writes `start`, then `count` times `item` with its number from 1 on for any %1$d, and then `end`.
void write_repeated(const char *name, const char *start, const char *item, int count, const char *end);

// A picture whose every pixel tells where it is from: red is its x, green its y, and blue the sheet's number.
// "a.png" is sheet 1, of 32 x 32.
void write_sheet(const char *name, int width, int height, int number);
void write_plain(const char *name, int width, int height, uint32_t rgba);

// ---- Maps ----

typedef struct shown {
    tecs_map handle;
    const tecs_tiled_map *map;
    tecs_entity root;
} shown;

shown show_file(const char *name);                                              // with collision
TECS_PRINTF(2) void write_map(const char *attributes, const char *format, ...); // as "map.tmx"
#define show_map(...) (write_map(__VA_ARGS__), show_file("map.tmx"))

void expect_error(const char *part);
void expect_refusal(const char *name, const char *message_start);

size_t count_raw(const tecs_type *type);
#define count_of(T) count_raw(TECS_TYPE(T))
tecs_entity first_raw(const tecs_type *type);
#define first_of(T) first_raw(TECS_TYPE(T))
tecs_entity find_raw(const tecs_type *type, size_t offset, int wanted); // by an int field; 0 if there is none
#define find_by(T, field, wanted) find_raw(TECS_TYPE(T), offsetof(T, field), wanted)

// ---- Snapshots ----

extern tecs_buffer saved;
extern char notes[4096]; // of the latest restore, a line each

void save(void);
void restore(void);
void expect_notes(const char *wanted); // all of them

// ---- Pictures ----

const tecs_buffer *draw(int x, int y, int width, int height); // the world's entities as they are
void draw_frame(int width, int height);                       // a game's frame, where the camera is at the middle
uint32_t pixel(int x, int y);                                 // of the latest picture, in its space, as 0xRRGGBBAA

#define FROM(sheet, x, y) ((uint32_t)(x) << 24 | (uint32_t)(y) << 16 | (uint32_t)(sheet) << 8 | 255)
#define expect_pixel(x, y, color) assert_int_equal(pixel(x, y), color)
#define expect_near(x, y, color) assert_true(is_near(pixel(x, y), color))
bool is_near(uint32_t a, uint32_t b); // every channel within 2
