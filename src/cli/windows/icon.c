// Makes an .ico file: a directory, and a PNG for each size.
#include "cli/windows/icon.h"

#include "assets/bitmap.h"
#include "assets/png.h"
#include "base/memory.h"
#include "os/os.h"

#include <math.h>

static const int sides[] = {16, 24, 32, 48, 64, 256};

// The file's numbers are little-endian, as on every processor that the engine runs on.
typedef struct ico_header {
    uint16_t reserved, type, count;
} ico_header;

typedef struct ico_entry {
    uint8_t width, height, palette_size, reserved; // a side of 256 is written as 0
    uint16_t planes, bits_per_pixel;
    uint32_t size, offset;
} ico_entry;

// A "T" of tiles on a dark square.
static tecs_bitmap default_picture(void)
{
    static const char rows[8][9] = {" ...... ", "........", ".######.", ".######.",
                                    "...++...", "...++...", "...++...", " ...... "};
    static const char marks[] = " .#+";
    static const uint8_t colors[][4] = {{0, 0, 0, 0}, {28, 32, 56, 255}, {255, 196, 84, 255}, {240, 140, 64, 255}};
    uint8_t pixels[8][8][4];
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++)
            memcpy(pixels[y][x], colors[strchr(marks, rows[y][x]) - marks], 4);
    return tecs_bitmap_copy("the engine's icon", pixels, 8, 8);
}

static tecs_bitmap load_picture(const tecs_project *project)
{
    static const char *const names[] = {"icon.png", "assets/icon.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        tecs_path path;
        tecs_buffer file = {0};
        if (!tecs_path_in(&path, project->folder.text, names[i]) || !tecs_os_file_version(path.text))
            continue;
        tecs_bitmap picture =
            tecs_os_read_file(path.text, &file) ? tecs_bitmap_decode(names[i], file.data, file.size) : (tecs_bitmap){0};
        tecs_buffer_free(&file);
        return picture;
    }
    return default_picture();
}

// The mean colour of a square of the picture, which is transparent beyond its edges.
static void average(const tecs_bitmap *picture, double left, double top, double side, uint8_t *out)
{
    double sums[3] = {0}, opacity = 0;
    for (int y = (int)fmax(top, 0); y < picture->height && y < top + side; y++)
        for (int x = (int)fmax(left, 0); x < picture->width && x < left + side; x++) {
            const uint8_t *pixel = picture->pixels + ((size_t)y * picture->width + x) * 4;
            double area = (fmin(x + 1, left + side) - fmax(x, left)) * (fmin(y + 1, top + side) - fmax(y, top));
            for (int channel = 0; channel < 3; channel++)
                sums[channel] += pixel[channel] * pixel[3] * area;
            opacity += pixel[3] * area;
        }
    for (int channel = 0; channel < 3; channel++)
        out[channel] = opacity > 0 ? (uint8_t)lround(sums[channel] / opacity) : 0;
    out[3] = (uint8_t)lround(opacity / (side * side));
}

// Averaging by area keeps pixel art sharp as it grows, and a large picture smooth as it shrinks.
static bool encode_scaled(const tecs_bitmap *picture, int side, tecs_buffer *png)
{
    uint8_t *pixels = tecs_malloc((size_t)side * side * 4);
    if (!pixels)
        return tecs_out_of_memory(NULL);
    double longest = fmax(picture->width, picture->height), step = longest / side;
    double left = (picture->width - longest) / 2, top = (picture->height - longest) / 2;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            average(picture, left + x * step, top + y * step, step, pixels + ((size_t)y * side + x) * 4);
    bool encoded = tecs_png_encode(png, pixels, side, side);
    tecs_free(pixels);
    return encoded;
}

bool tecs_windows_icon(const tecs_project *project, tecs_buffer *ico)
{
    const ico_header header = {.type = 1, .count = COUNT_OF(sides)};
    const size_t start = sizeof header + header.count * sizeof(ico_entry);
    tecs_bitmap picture = load_picture(project);
    tecs_buffer images = {0};
    bool made = picture.pixels && tecs_buffer_append(ico, &header, sizeof header);
    for (size_t i = 0; made && i < COUNT_OF(sides); i++) {
        tecs_buffer png = {0};
        made = encode_scaled(&picture, sides[i], &png);
        ico_entry entry = {.width = (uint8_t)sides[i],
                           .height = (uint8_t)sides[i],
                           .planes = 1,
                           .bits_per_pixel = 32,
                           .size = (uint32_t)png.size,
                           .offset = (uint32_t)(start + images.size)};
        made = made && tecs_buffer_append(ico, &entry, sizeof entry) && tecs_buffer_append(&images, png.data, png.size);
        tecs_buffer_free(&png);
    }
    made = made && tecs_buffer_append(ico, images.data, images.size);
    tecs_buffer_free(&images);
    tecs_free(picture.pixels);
    return made;
}
