// What a game asks of the devices: text input, the clipboard, rumble, the cursor and the icon. Hosts carry it out.
#include "base/buffer.h"
#include "input/input.h"

#include <string.h>
#include <tecs/ecs/event.h>

enum {
    LARGEST_CURSOR = 256, // pixels on a side
    LARGEST_ICON = 1024,
    LONGEST_RUMBLE = 60, // seconds; SDL stops after 65
};

// ---- Text input ----

static bool wants_text(tecs_world *world, const input_requests *requests)
{
    if (requests->text_is_switched)
        return requests->text_on;
    return __atomic_load_n(&requests->reads_text, __ATOMIC_RELAXED) || tecs_observed(world, 0, TextInput) ||
           tecs_observed(world, 0, TextEdited);
}

void tecs_set_text_input(tecs_world *world, bool on)
{
    input_state *input = tecs_input_to_change(world, __func__);
    if (!input)
        return;
    input->requests.text_is_switched = true;
    input->requests.text_on = on;
}

bool tecs_text_input_active(tecs_world *world)
{
    const input_state *input = tecs_input_to_change(world, __func__);
    return input && wants_text(world, &input->requests);
}

void tecs_set_text_input_area(tecs_world *world, tecs_rect area)
{
    input_state *input = tecs_input_to_change(world, __func__);
    if (!input || !memcmp(&area, &input->requests.text_area, sizeof area))
        return;
    input->requests.text_area = area;
    input->requests.text_area_is_waiting = true;
}

// ---- The clipboard ----

const char *tecs_clipboard(tecs_world *world)
{
    input_state *input = tecs_input_to_change(world, __func__);
    if (!input)
        return "";
    input_clipboard *clipboard = &input->clipboard;
    if (clipboard->read && !clipboard->read(clipboard->user, &clipboard->text))
        tecs_report_error(world, __func__);
    return clipboard->text.size ? (const char *)clipboard->text.data : "";
}

bool tecs_set_clipboard(tecs_world *world, const char *text)
{
    input_state *input = tecs_input_to_change(world, __func__);
    if (!input)
        return false;
    tecs_buffer copy = {0}; // the text may lie within the clipboard's own
    if (!tecs_input_append_text(&copy, text ? text : ""))
        return tecs_report_error(world, __func__);
    input_clipboard *clipboard = &input->clipboard;
    tecs_buffer_free(&clipboard->text);
    clipboard->text = copy;
    if (clipboard->write)
        clipboard->write(clipboard->user, (const char *)copy.data);
    return true;
}

// ---- Rumble ----

static float within(float value, float most)
{
    return value > most ? most : value > 0 ? value : 0;
}

// A joystick has one request at most, so nothing piles up where no host takes them.
static bool request_rumble(input_requests *requests, tecs_device_request rumble)
{
    ARRAY_EACH (waiting, requests->rumbles) {
        if (waiting->joystick == rumble.joystick) {
            *waiting = rumble;
            return true;
        }
    }
    return ARRAY_PUSH(requests->rumbles, rumble);
}

bool tecs_rumble(tecs_world *world, int joystick, float low, float high, float seconds)
{
    input_state *input = tecs_input_to_change(world, __func__);
    if (!input)
        return false;
    tecs_device_request rumble = {.kind = TECS_REQUEST_RUMBLE};
    if (seconds > 0) { // SDL would take no time to mean for ever
        rumble.low = within(low, 1);
        rumble.high = within(high, 1);
        rumble.seconds = 0.001F + within(seconds - 0.001F, LONGEST_RUMBLE);
    }
    ARRAY_EACH (each, input->joysticks) {
        rumble.joystick = each->number;
        if (each->connected && tecs_input_is_meant(each, joystick) && !request_rumble(&input->requests, rumble))
            return tecs_report_error(world, __func__);
    }
    return true;
}

// ---- The cursor and the icon ----

static bool copy_image(input_picture *picture, tecs_image handle, int scale, int largest)
{
    tecs_image_info image = tecs_image_describe(handle);
    if (!image.pixels)
        return image.name ? tecs_fail("%s is not loaded", image.name) : tecs_fail("there is no image %u", handle.id);
    if (image.width > largest / scale || image.height > largest / scale)
        return tecs_fail("%s would be larger than %d pixels on a side", image.name, largest);
    int width = picture->area.width = image.width * scale, height = picture->area.height = image.height * scale;
    uint8_t *out = tecs_buffer_extend(&picture->pixels, (size_t)width * height * 4);
    for (int y = 0; out && y < height; y++)
        for (int x = 0; x < width; x++, out += 4)
            memcpy(out, image.pixels + ((size_t)(y / scale) * image.width + x / scale) * 4, 4);
    return out;
}

// A game may set its cursor in every frame, but the system should hear only of a change.
static void replace_picture(input_picture *old, input_picture picture)
{
    bool is_same = old->shape == picture.shape && !memcmp(&old->area, &picture.area, sizeof picture.area) &&
                   (!picture.pixels.size || !memcmp(old->pixels.data, picture.pixels.data, picture.pixels.size));
    picture.is_waiting = old->is_waiting || !is_same;
    tecs_buffer_free(&old->pixels);
    *old = picture;
}

static bool make_cursor(input_picture *cursor, const tecs_cursor_options *options)
{
    int scale = options->scale ? options->scale : 1;
    if ((unsigned)options->shape > TECS_CURSOR_HAND)
        return tecs_fail("there is no shape %d", options->shape);
    cursor->shape = options->shape;
    if (!options->image.id)
        return true;
    if (scale < 1)
        return tecs_fail("the scale must be 1 or more, not %d", scale);
    if (!copy_image(cursor, options->image, scale, LARGEST_CURSOR))
        return false;
    if (options->hot_x < 0 || options->hot_x >= cursor->area.width / scale || options->hot_y < 0 ||
        options->hot_y >= cursor->area.height / scale)
        return tecs_fail("the hot spot %d, %d lies outside the image", options->hot_x, options->hot_y);
    cursor->area.x = options->hot_x * scale;
    cursor->area.y = options->hot_y * scale;
    return true;
}

bool tecs_set_cursor_raw(tecs_world *world, const tecs_cursor_options *options)
{
    input_state *input = tecs_input_to_change(world, "tecs_set_cursor");
    input_picture cursor = {0};
    if (!input)
        return false;
    if (options && !make_cursor(&cursor, options)) {
        tecs_buffer_free(&cursor.pixels);
        return tecs_report_error(world, "tecs_set_cursor");
    }
    replace_picture(&input->requests.cursor, cursor);
    return true;
}

bool tecs_set_window_icon(tecs_world *world, tecs_image image)
{
    input_state *input = tecs_input_to_change(world, __func__);
    input_picture icon = {0};
    if (!input)
        return false;
    if (!copy_image(&icon, image, 1, LARGEST_ICON))
        return tecs_report_error(world, __func__);
    replace_picture(&input->requests.icon, icon);
    return true;
}

// ---- For hosts ----

static bool take_picture(input_picture *picture, tecs_request_kind kind, tecs_device_request *request)
{
    if (!picture->is_waiting)
        return false;
    picture->is_waiting = false;
    *request = (tecs_device_request){
        .kind = kind, .area = picture->area, .shape = picture->shape, .pixels = picture->pixels.data};
    return true;
}

bool tecs_input_next_request(tecs_world *world, tecs_device_request *request)
{
    input_state *input = tecs_input_to_change(world, __func__);
    if (!input)
        return false;
    input_requests *requests = &input->requests;
    bool text_on = wants_text(world, requests);
    if (text_on != requests->host_text_on || (text_on && requests->text_area_is_waiting)) {
        requests->host_text_on = text_on;
        requests->text_area_is_waiting = false;
        *request = (tecs_device_request){.kind = TECS_REQUEST_TEXT_INPUT, .on = text_on, .area = requests->text_area};
        return true;
    }
    if (requests->rumbles.count) {
        *request = requests->rumbles.at[--requests->rumbles.count];
        return true;
    }
    return take_picture(&requests->cursor, TECS_REQUEST_CURSOR, request) ||
           take_picture(&requests->icon, TECS_REQUEST_ICON, request);
}

void tecs_input_free_requests(input_requests *requests)
{
    tecs_free(requests->rumbles.at);
    tecs_buffer_free(&requests->cursor.pixels);
    tecs_buffer_free(&requests->icon.pixels);
}
