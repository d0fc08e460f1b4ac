// Loads sheets and fonts in the background. Their files are read and their images decoded there, and the rest is quick.
#include "assets/aseprite.h"
#include "assets/font.h"
#include "assets/image.h"
#include "assets/preloader.h"
#include "assets/text/bitmap_font.h"

#include <string.h>

enum {
    MAX_FILE_MB = 64 // a larger file is left to the usual loading, to read or to refuse
};

typedef struct file_state {
    tecs_sliced_read read;
    tecs_buffer images; // their paths as the file has them, each ending in a zero byte
} file_state;

static void note_image(file_state *state, const char *path)
{
    tecs_buffer_append(&state->images, path, strlen(path) + 1);
}

static void list_images(void *user, const tecs_preload_file *file, tecs_preload_needs *needs)
{
    const file_state *state = user;
    for (size_t at = 0; at < state->images.size; at += strlen((const char *)state->images.data + at) + 1) {
        tecs_path path;
        if (tecs_path_beside(&path, file->path, (const char *)state->images.data + at))
            needs->add(needs, (tecs_preload_file){.preloader = &tecs_image_preloader, .path = path.text});
    }
}

static bool is_loaded_in(const tecs_assets *store, const tecs_world *world, const char *path)
{
    const tecs_asset *asset = tecs_asset_find(store, path);
    return asset && tecs_asset_came_from(asset, world, path);
}

static void *load_from(file_state *state, tecs_world *world, tecs_assets *store, const char *path)
{
    if (state->read.is_whole)
        tecs_root_offer(path, &state->read.bytes);
    void *record = tecs_asset_load(world, store, path);
    tecs_root_offer(NULL, NULL);
    return tecs_asset_hold(world, record) ? record : NULL;
}

static void release(void *user)
{
    file_state *state = user;
    tecs_sliced_read_free(&state->read);
    tecs_buffer_free(&state->images);
}

// ---- Sheets ----

static bool is_sheet_loaded(tecs_world *world, const tecs_preload_file *file)
{
    return is_loaded_in(&tecs_sheets, world, file->path);
}

static bool read_sheet(void *user, const tecs_root *root, const tecs_preload_file *file)
{
    file_state *state = user;
    if (!state->read.is_whole)
        return tecs_read_slice(&state->read, root, file->path, MAX_FILE_MB);
    if (tecs_has_aseprite_extension(file->path)) { // which is its own image
        note_image(state, tecs_path_name(file->path));
        return false;
    }
    tecs_aseprite json = {0};
    tecs_path path;
    if (tecs_aseprite_parse(&json, file->path, &state->read.bytes) && tecs_path_beside(&path, file->path, json.image))
        note_image(state, tecs_root_has(root, path.text) ? json.image : tecs_path_name(json.image));
    tecs_aseprite_free(&json);
    return false;
}

static bool finish_sheet(void *state, tecs_world *world, const tecs_preload_file *file, tecs_asset_uses *uses)
{
    (void)uses; // no other file needs a sheet
    const tecs_sheet_record *sheet = load_from(state, world, &tecs_sheets, file->path);
    if (sheet)
        tecs_image_upload_ahead(sheet->content.image);
    return sheet;
}

const tecs_preloader tecs_sheet_preloader = {
    .extensions = (const char *const[]){".json", ".aseprite", ".ase", NULL},
    .state_size = sizeof(file_state),
    .is_loaded = is_sheet_loaded,
    .work = read_sheet,
    .list_needs = list_images,
    .finish = finish_sheet,
    .release = release,
};

// ---- Fonts ----

static bool is_font_loaded(tecs_world *world, const tecs_preload_file *file)
{
    return is_loaded_in(&tecs_fonts, world, file->path);
}

// One pixel stands in for the page, so the reader goes on through all pages, and gives up at the first character.
static tecs_bitmap note_page(const char *path, void *state)
{
    static uint8_t pixel[4];
    note_image(state, path);
    return (tecs_bitmap){pixel, 1, 1};
}

static bool read_font(void *user, const tecs_root *root, const tecs_preload_file *file)
{
    file_state *state = user;
    const tecs_buffer *bytes = &state->read.bytes;
    if (!state->read.is_whole)
        return tecs_read_slice(&state->read, root, file->path, MAX_FILE_MB);
    if (tecs_is_bmfont(bytes->data))
        tecs_face_free(tecs_bmfont_read(file->path, bytes->data, bytes->size, note_page, state));
    return false;
}

static bool finish_font(void *state, tecs_world *world, const tecs_preload_file *file, tecs_asset_uses *uses)
{
    (void)uses; // no other file needs a font
    return load_from(state, world, &tecs_fonts, file->path);
}

const tecs_preloader tecs_font_preloader = {
    .extensions = (const char *const[]){".ttf", ".otf", ".ttc", ".otc", ".otb", ".woff", ".fnt", NULL},
    .state_size = sizeof(file_state),
    .is_loaded = is_font_loaded,
    .work = read_font,
    .list_needs = list_images,
    .finish = finish_font,
    .release = release,
};
