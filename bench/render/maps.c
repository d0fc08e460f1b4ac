// The pictures and maps that both sides load.
#include "bench.h"
#include "os/os.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    COLUMNS = 16,
    TILES = COLUMNS * COLUMNS,
    ATLAS = COLUMNS * TILE,
    SHADES = 4,
};

// Paints a square in a few shades of one colour, as pixel art is. It is cut to a disc of `radius`, with a translucent
// rim of `rim` pixels.
static void paint(uint8_t *pixels, size_t stride, int side, float radius, float rim, uint32_t *seed)
{
    int color[3];
    for (int channel = 0; channel < 3; channel++)
        color[channel] = 30 + random_below(seed, 160);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            uint8_t *pixel = pixels + y * stride + (size_t)x * 4;
            int shade = random_below(seed, 3) ? 0 : random_below(seed, SHADES);
            float distance = hypotf(x - (side - 1) / 2.0F, y - (side - 1) / 2.0F);
            for (int channel = 0; channel < 3; channel++)
                pixel[channel] = color[channel] + shade * 20;
            pixel[3] = distance < radius ? 255 : distance < radius + rim ? 96 : 0;
        }
}

static void write_tileset(const char *path)
{
    static uint8_t pixels[ATLAS][ATLAS][4];
    uint32_t seed = 1;
    for (size_t i = 0; i < TILES; i++) {
        float radius = i < OPAQUE_TILES ? TILE : 4 + random_below(&seed, 5);
        paint(pixels[i / COLUMNS * TILE][i % COLUMNS * TILE], sizeof pixels[0], TILE, radius, i % 4 == 0, &seed);
    }
    require(tecs_png_write(path, pixels[0][0], ATLAS, ATLAS));
}

// A dome on every tile.
static void write_normals(const char *path)
{
    static uint8_t pixels[ATLAS][ATLAS][4];
    for (int y = 0; y < ATLAS; y++)
        for (int x = 0; x < ATLAS; x++) {
            float right = (x % TILE + 0.5F) / TILE - 0.5F, up = 0.5F - (y % TILE + 0.5F) / TILE;
            float normal[4] = {right, up, sqrtf(1 - right * right - up * up), 1};
            for (int channel = 0; channel < 4; channel++)
                pixels[y][x][channel] = lroundf((normal[channel] + 1) * 127.5F);
        }
    require(tecs_png_write(path, pixels[0][0], ATLAS, ATLAS));
}

// In CSV, which is what Tiled saves unless told otherwise.
static void write_layer(FILE *file, const map_recipe *recipe, int layer, uint32_t *seed)
{
    int side = recipe->side, rarity = recipe->rarity ? recipe->rarity : 3;
    fprintf(file, " <layer id=\"%d\" name=\"%d\" width=\"%d\" height=\"%d\">\n", layer + 1, layer + 1, side, side);
    fputs("  <data encoding=\"csv\">\n", file);
    for (int cell = 1; cell <= side * side; cell++) {
        bool filled = layer == 0 || rarity == 1 || random_below(seed, rarity) == 0;
        int gid = filled ? 1 + (layer ? OPAQUE_TILES : 0) + random_below(seed, OPAQUE_TILES) : 0;
        if (filled && recipe->more_tilesets)
            gid += TILES * random_below(seed, recipe->more_tilesets + 1);
        fprintf(file, "%d%s%s", gid, cell < side * side ? "," : "", cell % side ? "" : "\n");
    }
    fputs("</data>\n </layer>\n", file);
}

static void describe_tileset(FILE *file, const map_recipe *recipe, int index)
{
    file_name image;
    snprintf(image.text, sizeof image.text, "%s%.0d.png", recipe->bumpy ? "bumpy" : "tiles", index);
    write_tileset(image.text);
    fprintf(file,
            " <tileset firstgid=\"%d\" name=\"tiles\" tilewidth=\"16\" tileheight=\"16\" tilecount=\"256\" "
            "columns=\"16\">\n"
            "  <image source=\"%s\" width=\"256\" height=\"256\"/>\n",
            1 + index * TILES, image.text);
    for (int id = 0; recipe->animated && id < TILES; id++)
        fprintf(file,
                "  <tile id=\"%d\"><animation><frame tileid=\"%d\" duration=\"100\"/>"
                "<frame tileid=\"%d\" duration=\"100\"/></animation></tile>\n",
                id, id, id ^ 1);
    fputs(" </tileset>\n", file);
}

file_name write_tmx(const char *name, const map_recipe *recipe)
{
    file_name map;
    snprintf(map.text, sizeof map.text, "%s%d.tmx", name, recipe->side);
    write_normals("bumpy_n.png");
    FILE *file = fopen(map.text, "w");
    require(file || tecs_fail("%s: cannot write it", map.text));
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<map version=\"1.8\" %s width=\"%d\" height=\"%d\" tilewidth=\"16\">\n",
            recipe->orientation ? recipe->orientation : "orientation=\"orthogonal\" tileheight=\"16\"", recipe->side,
            recipe->side);
    for (int index = 0; index <= recipe->more_tilesets; index++)
        describe_tileset(file, recipe, index);
    uint32_t seed = 1;
    for (int layer = 0; layer < recipe->layers; layer++)
        write_layer(file, recipe, layer, &seed);
    fputs("</map>\n", file);
    require(fclose(file) == 0 || tecs_fail("%s: cannot write it", map.text));
    return map;
}

file_name write_map(map_kind kind, int side)
{
    static const char *const names[] = {"sparse", "full", "bumpy"};
    const map_recipe recipes[] = {{.side = side, .layers = 3},
                                  {.side = side, .layers = 3, .rarity = 1},
                                  {.side = side, .layers = 1, .bumpy = true}};
    return write_tmx(names[kind], &recipes[kind]);
}

static file_name write_disc(int index, int side)
{
    uint8_t pixels[ACTOR * ACTOR * 4];
    uint32_t seed = 1000 * (index + 1);
    file_name name;
    snprintf(name.text, sizeof name.text, "sprite%d_%d.png", side, index);
    paint(pixels, (size_t)side * 4, side, side / 2.0F, 0, &seed);
    require(tecs_png_write(name.text, pixels, side, side));
    return name;
}

file_name write_sprite(int index)
{
    return write_disc(index, SPRITE);
}

file_name write_actor(int index)
{
    return write_disc(index, ACTOR);
}
