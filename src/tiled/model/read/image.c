// Tilesets are cut by the size of the picture itself, so its header is read with the map.
#include "base/hash.h"
#include "files/image_format.h"
#include "tiled/model/read/reader.h"

#include <inttypes.h>
#include <stb_image.h>
#include <stdio.h>

typedef struct image_file {
    tecs_stream stream;
    bool ended;
    uint8_t start[4096]; // which tells its format
    size_t start_size;
} image_file;

static int read_bytes(void *user, char *out, int size)
{
    image_file *file = user;
    size_t count = 0;
    file->ended = !tecs_stream_read(&file->stream, out, (size_t)size, &count) || count < (size_t)size;
    size_t room = sizeof file->start - file->start_size, kept = count < room ? count : room;
    memcpy(file->start + file->start_size, out, kept);
    file->start_size += kept;
    return (int)count;
}

static void skip_bytes(void *user, int size)
{
    const image_file *file = user;
    char skipped[4096];
    while (size > 0 && !file->ended)
        size -= read_bytes(user, skipped, size < (int)sizeof skipped ? size : (int)sizeof skipped);
}

static int has_ended(void *user)
{
    const image_file *file = user;
    return file->ended;
}

// stb_image measures more formats than the engine decodes, but not Aseprite's. Of that, Tiled shows the first frame,
// which lies at the top left of the decoded image.
static bool check_format(const char *name, const uint8_t *start, size_t size, bool measured, tecs_tiled_image *image)
{
    if (tecs_aseprite_canvas_size(start, size, &image->width, &image->height))
        return true;
    return tecs_check_image_format(name, start, size) &&
           (measured || tecs_fail("%s: not a PNG, JPEG, BMP or GIF image, or a damaged one", name));
}

static bool measure_file(const tecs_root *root, tecs_tiled_image *image)
{
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, has_ended};
    image_file file = {0};
    bool opened = tecs_stream_open(&file.stream, root, image->path);
    bool measured = opened && stbi_info_from_callbacks(&callbacks, &file, &image->width, &image->height, NULL);
    tecs_stream_close(&file.stream);
    return opened && check_format(image->path, file.start, file.start_size, measured, image);
}

static void keep_embedded(tecs_reader *reader, const tecs_node *data, tecs_tiled_image *image)
{
    const tecs_buffer *file = &data->payload->bytes;
    uint8_t *bytes = tecs_keep_zeroed(reader, data, file->size, 1);
    if (!bytes)
        return;
    char name[sizeof(tecs_path) + 32];
    snprintf(name, sizeof name, "%s#%016" PRIx64, data->file, tecs_hash(file->data, file->size));
    image->path = tecs_keep_text(reader, data, name);
    image->bytes = memcpy(bytes, file->data, file->size);
    image->size = file->size;
    bool measured = stbi_info_from_memory(bytes, (int)file->size, &image->width, &image->height, NULL);
    tecs_check(reader, data, check_format("the embedded image", bytes, file->size, measured, image));
}

static void check_size(tecs_reader *reader, const tecs_node *node, tecs_tiled_image *image)
{
    if (image->width < 0 || image->width > TECS_MAX_IMAGE_SIDE || llabs(image->height) > TECS_MAX_IMAGE_SIDE) {
        tecs_refuse(reader, node, "%s: the image is more than %d pixels across", image->path, TECS_MAX_IMAGE_SIDE);
        image->width = image->height = 0;
    }
    image->height = abs(image->height); // a BMP that is stored top down
}

// A stated size that is missing or absurd counts as 0, since the image's real size is what matters.
static int stated_length(const tecs_node *node, const char *name)
{
    long length = strtol(tecs_node_text(node, name, ""), NULL, 10);
    return length > 0 && length <= TECS_MAX_IMAGE_SIDE ? (int)length : 0;
}

bool tecs_note_missing(tecs_reader *reader, const tecs_node *node, const char *path, bool is_tileset)
{
    tecs_error_kind code = tecs_error_code();
    if (code == TECS_ERROR_OUT_OF_MEMORY)
        return false;
    char error[sizeof reader->error];
    snprintf(error, sizeof error, "%s:%u: %s", node->file, node->line, tecs_error());
    return tecs_missing_images_add(&reader->model->missing,
                                   (tecs_missing_image){path, tecs_keep_text(reader, node, error), code, is_tileset});
}

static bool find_size(tecs_reader *reader, const tecs_node *node, tecs_tiled_image *image)
{
    int width = stated_length(node, "width"), height = stated_length(node, "height");
    if (!(reader->sizes_stated && width && height) && measure_file(reader->root, image))
        return reader->sizes_stated || !width || width == image->width ||
               tecs_index_add(&reader->model->misstated_widths, tecs_hash_text(image->path), (uint32_t)width);
    image->width = width;
    image->height = height;
    return reader->sizes_stated || tecs_note_missing(reader, node, image->path, false);
}

static tecs_tiled_image read_file(tecs_reader *reader, const tecs_node *node, const char *path)
{
    const tecs_tiled_image *known = tecs_catalog_find(&reader->images, path);
    if (known)
        return *known;
    tecs_tiled_image image = {.path = tecs_keep_text(reader, node, path)};
    tecs_check(reader, node,
               !reader->failed && find_size(reader, node, &image) && ARRAY_PUSH(reader->model->files, image.path));
    check_size(reader, node, &image);
    tecs_catalog_add(reader, node, &reader->images, image.path, &image, sizeof image);
    return image;
}

tecs_tiled_image tecs_read_image(tecs_reader *reader, const tecs_node *node)
{
    tecs_path room;
    const char *path = tecs_resolve(reader, tecs_node_child(node, "source"), &room);
    const tecs_node *data = tecs_node_child(node, "data");
    tecs_tiled_image image = {.path = ""};
    if (*path) {
        image = read_file(reader, node, path);
    } else if (data && data->payload) {
        keep_embedded(reader, data, &image);
        check_size(reader, node, &image);
    }
    image.color_key = tecs_read_color(reader, node, "trans", 0);
    return image;
}
