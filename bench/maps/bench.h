// Loading maps and colliding with them, without a display. These cases have no peer.
#pragma once

#include "../report.h"

#include <tecs/tiled.h>

enum {
    TILE = 16,
    ROUNDS = 5, // of which the best counts
};

typedef enum map_format {
    CSV,
    JSON,
    ZLIB,
    CHUNKS, // an infinite map in CSV
} map_format;

typedef struct bench_case {
    const char *name, *size_name;
    int size;
    map_format format;
    void (*run)(const struct bench_case *self);
    const char *orientation;
} bench_case;

// ---- main.c ----

tecs_world *open_world(void);
uint32_t random_below(uint32_t limit); // each case starts from the same seed

typedef struct stopwatch {
    double started, best; // seconds
} stopwatch;

void start(stopwatch *watch);
void stop(stopwatch *watch);
void print_row(const bench_case *c, double ours, double limit, const char *limit_name); // which may be NULL

// ---- write.c: each writes "map", and its images, to the current folder ----

void write_layers(map_format format, const char *orientation, int side); // three, from four tilesets, some flipped
void write_tilesets(int count);
void write_objects(int count);
void write_collection(int side);
void write_cave(int side); // of squares and slopes, about half solid
void write_polygon(int corners);

// ---- The cases ----

void load_layers(const bench_case *c);
void load_tilesets(const bench_case *c);
void load_objects(const bench_case *c);
void load_collection(const bench_case *c);
void save_map(const bench_case *c);
void roll_map_back(const bench_case *c);
void restore_map(const bench_case *c);

void cast_rays(const bench_case *c);
void test_boxes(const bench_case *c);
void slide_bodies(const bench_case *c);
void edit_cave(const bench_case *c);
void outline_cave(const bench_case *c);
void outline_polygon(const bench_case *c);
void move_triggers(const bench_case *c);
