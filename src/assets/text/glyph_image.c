// Scaling and outlining the pixels of glyphs, whichever kind of face they are from.
#include "assets/text/glyph_image.h"

#include "assets/text/bitmap_font.h"
#include "base/geometry.h"

bool tecs_glyph_allocate(tecs_glyph_image *image)
{
    if (image->width < 1 || image->height < 1 || image->width > MAX_GLYPH_SIDE || image->height > MAX_GLYPH_SIDE) {
        *image = (tecs_glyph_image){0};
        return true;
    }
    image->pixels = tecs_calloc((size_t)image->width * (size_t)image->height, 4);
    return image->pixels || tecs_out_of_memory("a glyph");
}

// ---- Scaling ----

static bool contains(const tecs_glyph_image *image, int x, int y)
{
    return x >= 0 && y >= 0 && x < image->width && y < image->height;
}

// Averages the pixels within `reach` of a point, with weights that fall off evenly.
static void sample_smoothly(const tecs_glyph_image *image, tecs_vec2 point, float reach, uint8_t out[4])
{
    float sums[4] = {0}, total = 0;
    for (int y = (int)ceilf(point.y - 0.5F - reach); (float)y + 0.5F < point.y + reach; y++)
        for (int x = (int)ceilf(point.x - 0.5F - reach); (float)x + 0.5F < point.x + reach; x++) {
            float weight = (reach - fabsf((float)x + 0.5F - point.x)) * (reach - fabsf((float)y + 0.5F - point.y));
            total += weight;
            for (int channel = 0; channel < 4 && contains(image, x, y); channel++)
                sums[channel] += weight * (float)glyph_pixel(image, x, y)[channel];
        }
    for (int channel = 0; channel < 4; channel++)
        out[channel] = (uint8_t)clamped(sums[channel] / total + 0.5F, 0, UINT8_MAX);
}

static int within_reach(float coordinate)
{
    return (int)clamped(coordinate, -2 * MAX_GLYPH_SIDE, 2 * MAX_GLYPH_SIDE);
}

bool tecs_glyph_scale(const tecs_glyph_image *from, float scale, bool sharp, tecs_glyph_image *to)
{
    *to = (tecs_glyph_image){.left = within_reach(floorf((float)from->left * scale)),
                             .top = within_reach(floorf((float)from->top * scale)),
                             .colored = from->colored};
    to->width = within_reach(ceilf(((float)from->left + (float)from->width) * scale)) - to->left;
    to->height = within_reach(ceilf(((float)from->top + (float)from->height) * scale)) - to->top;
    if (!tecs_glyph_allocate(to))
        return false;
    float reach = clamped(1 / scale, 1, (float)larger_int(from->width, from->height));
    for (int y = 0; y < to->height; y++)
        for (int x = 0; x < to->width; x++) {
            tecs_vec2 point = {((float)(to->left + x) + 0.5F) / scale - (float)from->left,
                               ((float)(to->top + y) + 0.5F) / scale - (float)from->top};
            if (!sharp)
                sample_smoothly(from, point, reach, glyph_pixel(to, x, y));
            else if (contains(from, (int)floorf(point.x), (int)floorf(point.y)))
                memcpy(glyph_pixel(to, x, y), glyph_pixel(from, (int)point.x, (int)point.y), 4);
        }
    return true;
}

// ---- Outlines ----

// Each pixel of `image` becomes at least as opaque as the one `rows` rows away in `stamp`, times the weight.
static void stamp_rows(tecs_glyph_image *image, const uint8_t *stamp, int rows, float weight)
{
    int factor = (int)(weight * 256);
    for (int y = larger_int(0, -rows); y < smaller_int(image->height, image->height - rows); y++)
        for (int x = 0; x < image->width; x++) {
            uint8_t *alpha = glyph_pixel(image, x, y) + 3;
            *alpha = (uint8_t)larger_int(*alpha, stamp[(y + rows) * image->width + x] * factor / 256);
        }
}

static void widen_by_one(uint8_t *alphas, int width, int height)
{
    for (uint8_t *row = alphas; row < alphas + (ptrdiff_t)width * height; row += width)
        for (int x = 0, before = 0; x < width; x++) {
            int own = row[x];
            row[x] = (uint8_t)larger_int(larger_int(before, own), x + 1 < width ? row[x + 1] : 0);
            before = own;
        }
}

// How much of the pixel at (x, y) from its centre a round or a square pen covers.
static float pen_weight(int x, int y, float radius, bool square)
{
    float distance = square ? (float)larger_int(x, abs(y)) : sqrtf((float)(x * x + y * y));
    return clamped(radius + 1 - distance, 0, 1);
}

// Traces the alpha with a pen. The glyph is widened step by step, and stamped onto those rows in which the pen's edge
// lies at that width, so the cost grows with the pen's radius and not with its area.
static bool thicken(tecs_glyph_image *image, float radius, bool square)
{
    size_t count = (size_t)image->width * (size_t)image->height;
    uint8_t *widened = tecs_calloc(count, 1);
    if (!widened)
        return tecs_out_of_memory("a glyph");
    for (size_t i = 0; i < count; i++)
        widened[i] = image->pixels[i * 4 + 3];
    int reach = (int)ceilf(radius);
    for (int x = 0; x <= reach; x++) {
        for (int y = -reach; y <= reach; y++)
            if (pen_weight(x, y, radius, square) > 0 && pen_weight(x + 1, y, radius, square) < 1)
                stamp_rows(image, widened, y, pen_weight(x, y, radius, square));
        widen_by_one(widened, image->width, image->height);
    }
    tecs_free(widened);
    return true;
}

static bool add_border(const tecs_glyph_image *from, int border, tecs_glyph_image *to)
{
    *to = (tecs_glyph_image){from->left - border, from->top - border, from->width + 2 * border,
                             from->height + 2 * border, .colored = from->colored};
    if (!tecs_glyph_allocate(to))
        return false;
    for (int y = 0; to->pixels && y < from->height; y++)
        memcpy(glyph_pixel(to, border, border + y), glyph_pixel(from, 0, y), (size_t)from->width * 4);
    return true;
}

static void whiten(tecs_glyph_image *image)
{
    for (uint8_t *pixel = image->pixels; pixel < glyph_pixel(image, 0, image->height); pixel += 4)
        memset(pixel, pixel[3], 3);
    image->colored = false;
}

bool tecs_glyph_render(const tecs_face *face, const tecs_glyph_key *key, tecs_glyph_image *image)
{
    tecs_glyph_image bare = {0};
    float radius = (float)key->outline / 4;
    *image = (tecs_glyph_image){0};
    bool ok = face->bitmaps ? tecs_bitmap_font_render(face, key, &bare) : tecs_opentype_render(face, key, &bare);
    ok = ok && (!bare.pixels || add_border(&bare, 1 + (int)ceilf(radius), image));
    ok = ok && (!image->pixels || !key->outline || thicken(image, radius, face->pixel > 0));
    if (image->pixels && key->silhouette)
        whiten(image);
    tecs_free(bare.pixels);
    return ok;
}
