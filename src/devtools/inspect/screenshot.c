// The request `screenshot`. A picture can be read only just before it is presented, so the request waits for that.
#include "assets/png.h"
#include "base/buffer.h"
#include "devtools/inspect/state.h"
#include "render/gfx.h"

#include <tecs/ecs/replug.h>

enum {
    PATIENCE = 120 // in frames
};

void tecs_inspector_capture(tecs_app *app)
{
    tecs_inspector *inspector = tecs_inspector_of(app);
    tecs_capture *capture = inspector ? &inspector->capture : NULL;
    const tecs_gfx *gfx = capture && capture->is_wanted ? tecs_gfx_of(inspector->world, NULL) : NULL;
    if (!gfx || !tecs_gfx_shows(gfx) || gfx->target.no_context)
        return;
    tecs_hold_errors(inspector->world); // a failure is not the game's
    bool is_read = tecs_gfx_read_pixels(inspector->world, &capture->pixels);
    tecs_release_errors(inspector->world);
    if (!is_read)
        return;
    capture->width = gfx->target.width;
    capture->height = gfx->target.height;
    capture->is_wanted = false;
    capture->taken++;
}

// Each pixel becomes the mean of a square of `factor` pixels on a side, or of what the picture's edge leaves of one.
static void shrink(const tecs_capture *from, int factor, uint8_t *to)
{
    for (int top = 0; top < from->height; top += factor)
        for (int left = 0; left < from->width; left += factor, to += 4) {
            int rows = smaller_int(factor, from->height - top), columns = smaller_int(factor, from->width - left);
            uint64_t sums[4] = {0};
            for (int y = top; y < top + rows; y++) {
                const uint8_t *pixel = from->pixels.data + ((size_t)y * from->width + left) * 4;
                for (int x = 0; x < columns; x++, pixel += 4)
                    for (int channel = 0; channel < 4; channel++)
                        sums[channel] += pixel[channel];
            }
            float share = 1.0F / (float)(rows * columns);
            for (int channel = 0; channel < 4; channel++)
                to[channel] = (uint8_t)((float)sums[channel] * share + 0.25F);
        }
}

static bool write_base64(tecs_ask *ask, const char *key, const tecs_buffer *bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = tecs_ask_alloc(ask, (bytes->size + 2) / 3 * 4 + 3), *next = text;
    if (!text)
        return false;
    *next++ = '"';
    for (size_t at = 0; at < bytes->size; at += 3) {
        size_t count = bytes->size - at < 3 ? bytes->size - at : 3;
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)bytes->data[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            *next++ = (char)(i <= count ? digits[group >> (18 - 6 * i) & 63] : '=');
    }
    *next = '"';
    tecs_json_put_raw(ask->out, key, text);
    return true;
}

static bool write_picture(tecs_ask *ask, const tecs_capture *capture)
{
    int widest = (int)tecs_json_number_at(ask->arguments, "width", capture->width);
    int factor = (capture->width + widest - 1) / widest;
    int width = (capture->width + factor - 1) / factor, height = (capture->height + factor - 1) / factor;
    uint8_t *pixels = factor > 1 ? tecs_ask_alloc(ask, (size_t)width * height * 4) : capture->pixels.data;
    if (pixels && factor > 1)
        shrink(capture, factor, pixels);
    tecs_json_put_int(ask->out, "width", width);
    tecs_json_put_int(ask->out, "height", height);
    tecs_json_put_int(ask->out, "full_width", capture->width);
    tecs_json_put_int(ask->out, "full_height", capture->height);
    tecs_buffer file = {0};
    bool written = pixels && tecs_png_encode(&file, pixels, width, height) && write_base64(ask, "png", &file);
    tecs_buffer_free(&file);
    return written;
}

bool tecs_answer_screenshot(tecs_ask *ask, void *user)
{
    tecs_capture *capture = &((tecs_inspector *)user)->capture;
    if (!ask->state && !(ask->state = tecs_arena_copy(ask->arena, &capture->taken, sizeof capture->taken)))
        return false;
    if (capture->taken != *(const uint64_t *)ask->state)
        return write_picture(ask, capture);
    capture->is_wanted = ask->again = ask->calls < PATIENCE;
    return ask->again || tecs_fail("the game shows no picture: its window may be minimised, or its drawing turned off");
}
