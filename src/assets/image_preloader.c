// Loads images in the background, with their companions.
#include "assets/image.h"
#include "assets/png_reader.h"
#include "assets/preloader.h"
#include "base/memory.h"

typedef struct image_state {
    tecs_sliced_read read;
    tecs_png_reader png;
    tecs_decoded_image decoded;
    char *companions[PLANE_COUNT];
} image_state;

static const tecs_preloader companion_preloader;

static bool is_loaded(tecs_world *world, const tecs_preload_file *file)
{
    return tecs_image_is_loaded(world, file->path, file->color_key);
}

static bool decode(void *user, const tecs_root *root, const tecs_preload_file *file)
{
    image_state *state = user;
    const tecs_buffer *bytes = &state->read.bytes;
    if (!state->read.is_whole)
        return tecs_read_slice(&state->read, root, file->path, MAX_IMAGE_MB);
    if (!tecs_is_png(bytes)) {
        state->decoded.bitmap = tecs_bitmap_decode(file->path, bytes->data, bytes->size);
    } else if (tecs_png_read_slice(&state->png, bytes)) {
        return true;
    } else {
        state->decoded.bitmap = state->png.bitmap;
        state->png.bitmap.pixels = NULL;
    }
    tecs_sliced_read_free(&state->read);
    return false;
}

static bool decode_and_find_companions(void *user, const tecs_root *root, const tecs_preload_file *file)
{
    image_state *state = user;
    if (decode(state, root, file))
        return true;
    for (tecs_plane plane = PLANE_NORMAL; state->decoded.bitmap.pixels && plane < PLANE_COUNT; plane++) {
        tecs_path path;
        if (tecs_find_companion(root, file->path, plane, &path))
            state->companions[plane] = tecs_strdup(path.text);
        else
            state->decoded.absent_companions |= 1 << plane;
    }
    return false;
}

static void list_companions(void *user, const tecs_preload_file *file, tecs_preload_needs *needs)
{
    (void)file;
    const image_state *state = user;
    for (tecs_plane plane = PLANE_NORMAL; plane < PLANE_COUNT; plane++)
        if (state->companions[plane])
            needs->add(needs, (tecs_preload_file){.preloader = &companion_preloader, .path = state->companions[plane]});
}

static bool finish_companion(void *user, tecs_world *world, const tecs_preload_file *file, tecs_asset_uses *uses)
{
    image_state *state = user;
    tecs_image_record *image = tecs_image_adopt(world, file->path, file->color_key, &state->decoded);
    return image && tecs_asset_use(uses, &image->asset);
}

static bool finish(void *user, tecs_world *world, const tecs_preload_file *file, tecs_asset_uses *uses)
{
    image_state *state = user;
    bool is_new = tecs_image_adopt(world, file->path, file->color_key, &state->decoded);
    tecs_image image = tecs_image_use(world, uses, file->path, file->color_key, file->color_key);
    if (is_new)
        tecs_image_upload_ahead(image);
    return image.id;
}

static void release(void *user)
{
    image_state *state = user;
    tecs_sliced_read_free(&state->read);
    tecs_png_reader_free(&state->png);
    tecs_free(state->decoded.bitmap.pixels);
    for (tecs_plane plane = 0; plane < PLANE_COUNT; plane++)
        tecs_free(state->companions[plane]);
}

static const tecs_preloader companion_preloader = {
    .state_size = sizeof(image_state),
    .is_loaded = is_loaded,
    .work = decode,
    .finish = finish_companion,
    .release = release,
};

// It has no extensions, since it takes whatever no other kind does.
const tecs_preloader tecs_image_preloader = {
    .state_size = sizeof(image_state),
    .is_loaded = is_loaded,
    .work = decode_and_find_companions,
    .list_needs = list_companions,
    .finish = finish,
    .release = release,
};
