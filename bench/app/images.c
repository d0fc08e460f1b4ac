// Milliseconds to load PNG files, against a loop over Debian's stb_image.
#include "bench.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_FILES = 2000
};

typedef struct album {
    int count, side;
    uint8_t *pixels;
    char names[MOST_FILES][24];
    const char *paths[MOST_FILES];
} album;

// Patches of shaded colour with some grain, and gaps between them.
static void paint(album *art)
{
    uint32_t noise = 1;
    for (int i = 0; i < art->side * art->side; i++) {
        int x = i % art->side, y = i / art->side, patch = x / 24 * 37 + y / 24 * 101;
        noise = noise * 1664525 + 1013904223;
        uint8_t pixel[4] = {patch + x % 24 * 2, patch * 3 + y % 24 * 2, patch * 7 + (noise >> 30), 255};
        memcpy(art->pixels + (size_t)i * 4, patch % 5 == 4 ? (uint8_t[4]){0} : pixel, 4);
    }
}

static void write_files(album *art)
{
    tecs_buffer file = {0};
    require(stbi_write_png("art.png", art->side, art->side, 4, art->pixels, 0) && tecs_os_read_file("art.png", &file));
    for (int i = 0; i < art->count; i++) {
        snprintf(art->names[i], sizeof art->names[i], "art-%d.png", i);
        FILE *copy = fopen(art->paths[i] = art->names[i], "wb");
        require(copy && fwrite(file.data, file.size, 1, copy) && !fclose(copy));
    }
    tecs_buffer_free(&file);
}

static double load_ours(void *user)
{
    const album *art = user;
    tecs_image images[MOST_FILES];
    double started = tecs_os_seconds();
    require(tecs_image_load_all(NULL, art->paths, art->count, images));
    double seconds = tecs_os_seconds() - started;
    for (int i = 0; i < art->count; i++) {
        require(!memcmp(tecs_image_describe(images[i]).pixels, art->pixels, (size_t)art->side * art->side * 4));
        tecs_image_release(images[i]);
    }
    return seconds;
}

static double load_plainly(void *user)
{
    const album *art = user;
    uint8_t *images[MOST_FILES];
    double started = tecs_os_seconds();
    for (int i = 0, width, height; i < art->count; i++)
        require(images[i] = stbi_load(art->paths[i], &width, &height, NULL, 4));
    double seconds = tecs_os_seconds() - started;
    for (int i = 0; i < art->count; i++)
        stbi_image_free(images[i]);
    return seconds;
}

static void time_album(int count, int side)
{
    static album art;
    art = (album){.count = count, .side = side, .pixels = malloc((size_t)side * side * 4)};
    require(art.pixels);
    paint(&art);
    write_files(&art);
    char size[32];
    snprintf(size, sizeof size, "%dx%d", count, side);
    compare((comparison){"app.images", size, "stb_image", load_ours, load_plainly, &art, 4, 1e3});
    for (int i = 0; i < count; i++)
        remove(art.paths[i]);
    free(art.pixels);
}

void time_images(void)
{
    time_album(MOST_FILES, 64);
    time_album(4, 2048);
}
