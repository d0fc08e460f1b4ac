// The maps that the cases load, laid out as Tiled saves them.
#include "bench.h"

#include <libdeflate.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tecs/gfx/image.h>

enum {
    ATLAS = 32 * TILE,
    TILES = 32 * 32,
    TILESETS = 4,
    CHUNK = 16,
    PICTURES = 64,
};

static void write_image(const char *name, int side)
{
    static uint32_t pixels[ATLAS * ATLAS];
    for (int i = 0; i < side * side; i++)
        pixels[i] = 0xff000000 | (uint32_t)(i / 4 * 0x010305);
    require(tecs_png_write(name, (const uint8_t *)pixels, side, side));
}

static FILE *create(const char *name)
{
    FILE *file = fopen(name, "w");
    require(file || tecs_fail("%s: cannot write it", name));
    return file;
}

static void finish(FILE *file, const char *ending)
{
    fputs(ending, file);
    require(!fclose(file) || tecs_fail("cannot write a map"));
}

static FILE *begin_map(const char *orientation, int side, bool infinite)
{
    write_image("atlas.png", ATLAS);
    FILE *file = create("map");
    fprintf(file,
            "<map orientation='%s' width='%d' height='%d' tilewidth='16' tileheight='16' hexsidelength='8' "
            "infinite='%d'>\n",
            orientation, side, side, infinite);
    return file;
}

static void write_atlas(FILE *file, int first_gid, const char *tiles)
{
    fprintf(file, "<tileset firstgid='%d' tilewidth='16' tileheight='16'><image source='atlas.png'/>%s</tileset>\n",
            first_gid, tiles);
}

// ---- Cells ----

static void write_rows(FILE *file, const uint32_t *gids, int side, int stride, const char *comma)
{
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            fprintf(file, "%u%s%s", gids[y * stride + x], x + 1 < side || y + 1 < side ? comma : "",
                    x + 1 < side ? "" : "\n");
}

static void write_zlib(FILE *file, const uint32_t *gids, size_t size)
{
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(6);
    uint8_t *packed = calloc(size + 1000, 1);
    require(compressor && packed);
    size_t bits = 8 * libdeflate_zlib_compress(compressor, gids, size, packed, size + 999);
    for (size_t bit = 0; bit < bits; bit += 6)
        fputc(alphabet[(packed[bit / 8] << 8 | packed[bit / 8 + 1]) >> (10 - bit % 8) & 63], file);
    libdeflate_free_compressor(compressor);
    free(packed);
}

static void write_layer(FILE *file, map_format format, const uint32_t *gids, int side)
{
    if (format == JSON) {
        fputs("{\"data\":[", file);
        write_rows(file, gids, side, side, ", ");
        fprintf(file, "],\"height\":%d,\"type\":\"tilelayer\",\"width\":%d},\n", side, side);
        return;
    }
    fprintf(file, "<layer width='%d' height='%d'>\n<data encoding='%s>\n", side, side,
            format == ZLIB ? "base64' compression='zlib'" : "csv'");
    if (format == ZLIB)
        write_zlib(file, gids, (size_t)side * (size_t)side * sizeof *gids);
    else if (format == CSV)
        write_rows(file, gids, side, side, ",");
    for (int y = 0; format == CHUNKS && y < side; y += CHUNK) {
        for (int x = 0; x < side; x += CHUNK) {
            fprintf(file, "<chunk x='%d' y='%d' width='16' height='16'>\n", x - 320, y - 320);
            write_rows(file, &gids[y * side + x], CHUNK, side, ",");
            fputs("</chunk>\n", file);
        }
    }
    fputs("</data>\n</layer>\n", file);
}

typedef uint32_t gid_fn(int x, int y, int parameter);

static void paint_layer(FILE *file, map_format format, int side, gid_fn *gid_at, int parameter)
{
    uint32_t *gids = calloc((size_t)side * (size_t)side, sizeof *gids);
    require(gids);
    for (int i = 0; i < side * side; i++)
        gids[i] = gid_at(i % side, i / side, parameter);
    write_layer(file, format, gids, side);
    free(gids);
}

// The ground is full, the layers above it less so. Tilesets change every 50 cells, and one tile in 50 is flipped.
static uint32_t scenery(int x, int y, int layer)
{
    uint32_t gid = 1 + (uint32_t)(x / 50 + y / 50 + layer) % TILESETS * TILES + random_below(40) * 25;
    return random_below(1 + 2 * (uint32_t)layer) ? 0 : gid | (random_below(50) ? 0 : random_below(8) << 29);
}

void write_layers(map_format format, const char *orientation, int side)
{
    FILE *file = begin_map(orientation, side, format == CHUNKS);
    if (format == JSON) {
        finish(file, "");
        file = create("map");
        fprintf(file, "{\"height\":%d,\"layers\":[", side);
    }
    for (int i = 0; format != JSON && i < TILESETS; i++)
        write_atlas(file, 1 + i * TILES, "");
    for (int layer = 0; layer < 3; layer++)
        paint_layer(file, format, side, scenery, layer);
    if (format != JSON) {
        finish(file, "</map>\n");
        return;
    }
    fputs("{}],\"tilesets\":[", file);
    for (int i = 0; i < TILESETS; i++)
        fprintf(file, "%s{\"firstgid\":%d,\"image\":\"atlas.png\",\"tileheight\":16,\"tilewidth\":16}", i ? "," : "",
                1 + i * TILES);
    fprintf(file, "],\"orientation\":\"%s\",\"tileheight\":16,\"tilewidth\":16,\"width\":%d", orientation, side);
    finish(file, "}\n");
}

// ---- Many things ----

static uint32_t patches(int x, int y, int tilesets)
{
    return 1 + (uint32_t)((x / 4 + y / 4 * 32) % tilesets) * TILES + random_below(TILES);
}

void write_tilesets(int count)
{
    FILE *file = begin_map("orthogonal", 128, false);
    for (int i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "%d.tsx", i);
        finish(create(name), "<tileset tilewidth='16' tileheight='16'><image source='atlas.png'/></tileset>\n");
        fprintf(file, "<tileset firstgid='%d' source='%s'/>\n", 1 + i * TILES, name);
    }
    paint_layer(file, CSV, 128, patches, count);
    finish(file, "</map>\n");
}

// In turn a tile, a box with a class and a property, and an instance of a template.
void write_objects(int count)
{
    finish(create("wall.tx"), "<template><object type='Wall'><polygon points='0,0 16,0 16,16'/></object></template>\n");
    FILE *file = begin_map("orthogonal", 256, false);
    write_atlas(file, 1, "");
    fputs("<objectgroup>\n", file);
    for (int i = 1; i <= count; i++) {
        fprintf(file, "<object id='%d' x='%g' y='%g' ", i, random_below(409600) / 100.0, random_below(4096) / 1.0);
        if (i % 3 == 0)
            fprintf(file, "gid='%u' width='16' height='16'/>\n", 1 + random_below(TILES));
        else if (i % 3 == 1)
            fputs("type='Chest' width='20' height='9'><properties><property name='gold' type='int' value='5'/>"
                  "</properties></object>\n",
                  file);
        else
            fputs("template='wall.tx'/>\n", file);
    }
    finish(file, "</objectgroup></map>\n");
}

static uint32_t any_of(int x, int y, int count)
{
    (void)x, (void)y;
    return 1 + random_below((uint32_t)count);
}

void write_collection(int side)
{
    FILE *file = begin_map("orthogonal", side, false);
    fputs("<tileset firstgid='1' name='pictures'>\n", file);
    for (int i = 0; i < PICTURES; i++) {
        char name[32];
        snprintf(name, sizeof name, "%d.png", i);
        write_image(name, TILE);
        fprintf(file, "<tile id='%d'><image source='%s'/></tile>\n", i, name);
    }
    fputs("</tileset>\n", file);
    paint_layer(file, CSV, side, any_of, PICTURES);
    finish(file, "</map>\n");
}

// ---- Things to collide with ----

static uint32_t rock(int x, int y, int unused)
{
    (void)unused;
    double depth = sin(x * 0.31 + 2 * sin(y * 0.13)) + sin(y * 0.37 + 2 * sin(x * 0.11));
    return depth > 0.3 ? 1 : depth > 0 ? 2 | random_below(4) << 30 : 0;
}

void write_cave(int side)
{
    FILE *file = begin_map("orthogonal", side, false);
    write_atlas(file, 1,
                "<tile id='0'><objectgroup><object width='16' height='16'/></objectgroup></tile>"
                "<tile id='1'><objectgroup><object><polygon points='0,16 16,0 16,16'/></object></objectgroup></tile>");
    paint_layer(file, CSV, side, rock, 0);
    finish(file, "</map>\n");
}

// An island with a ragged coast.
void write_polygon(int corners)
{
    FILE *file = begin_map("orthogonal", 1, false);
    fputs("<objectgroup><properties><property name='collides' value='true'/></properties><object><polygon points='",
          file);
    for (int i = 0; i < corners; i++) {
        double angle = 2 * M_PI * i / corners, radius = 2.0 * corners + random_below(20);
        fprintf(file, "%.2f,%.2f ", radius * cos(angle), radius * sin(angle));
    }
    finish(file, "'/></object></objectgroup></map>\n");
}
