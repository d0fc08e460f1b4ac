// Parses the chunks of an .aseprite file. Aseprite's docs/ase-file-specs.md describes the format.
#include "assets/aseprite_document.h"

#include "base/geometry.h"
#include "base/hash.h"

enum {
    HEADER_SIZE = 128,
    FRAME_MAGIC = 0xf1fa,
    MAX_LAYERS = 1 << 14,
    MAX_TILESETS = 1 << 14,
    MAX_CELS = 1 << 20,
    MAX_COORDINATE = 1 << 24,
    MAX_DEFLATE_RATIO = 1032, // no zlib data inflates to more times its size
    USUAL_ROW_WIDTH = 2048,   // pixels
};

enum {
    FILE_HAS_LAYER_OPACITY = 1,
    FILE_BLENDS_GROUPS = 2,
    LAYER_VISIBLE = 1,
    LAYER_BACKGROUND = 8,
    LAYER_REFERENCE = 64,
    COLOR_HAS_NAME = 1,
    SLICE_HAS_CENTER = 1,
    SLICE_HAS_PIVOT = 2,
    TILESET_HAS_TILES = 2,
    TILESET_FIRST_IS_EMPTY = 4,
};

typedef enum chunk_type {
    CHUNK_PALETTE_8_BIT = 0x0004,
    CHUNK_PALETTE_6_BIT = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023,
} chunk_type;

typedef enum layer_type {
    LAYER_IMAGE,
    LAYER_GROUP,
    LAYER_TILEMAP,
} layer_type;

typedef enum cel_type {
    CEL_RAW,
    CEL_LINKED,
    CEL_COMPRESSED,
    CEL_TILEMAP,
} cel_type;

// ---- Fields. Past the end they read as 0, so a chunk is checked once, when it has been read. ----

typedef struct reader {
    tecs_span bytes;
    bool overran;
} reader;

static tecs_span take(reader *in, size_t size)
{
    const uint8_t *at = tecs_span_take(&in->bytes, size);
    in->overran |= !at;
    return (tecs_span){at ? at : in->bytes.at, at ? size : 0};
}

static uint32_t take_number(reader *in, size_t size)
{
    uint32_t number = 0;
    for (tecs_span bytes = take(in, size); bytes.left;)
        number = number << 8 | bytes.at[--bytes.left];
    return number;
}

static uint8_t take_byte(reader *in)
{
    return (uint8_t)take_number(in, 1);
}

static int take_word(reader *in)
{
    return (int)take_number(in, 2);
}

static int take_short(reader *in)
{
    return (int16_t)take_number(in, 2);
}

static uint32_t take_dword(reader *in)
{
    return take_number(in, 4);
}

// Clamped, so that sums of a few cannot overflow.
static int take_coordinate(reader *in)
{
    int number = (int32_t)take_dword(in);
    return larger_int(smaller_int(number, MAX_COORDINATE), -MAX_COORDINATE);
}

static tecs_rect take_rect(reader *in)
{
    tecs_rect rect;
    rect.x = take_coordinate(in);
    rect.y = take_coordinate(in);
    rect.width = take_coordinate(in);
    rect.height = take_coordinate(in);
    return rect;
}

static tecs_span take_string(reader *in)
{
    return take(in, (size_t)take_word(in));
}

// A frame or a chunk, which starts with a size that counts itself.
static reader take_block(reader *in)
{
    uint32_t size = take_dword(in);
    in->overran |= size < sizeof size;
    return (reader){.bytes = take(in, in->overran ? 0 : size - sizeof size)};
}

// ---- Chunks ----

typedef struct parser {
    tecs_ase *document;
    uint32_t flags;
    int frame_count, default_milliseconds;
    int open_groups[MAX_GROUP_DEPTH], depth; // the groups that the next layer may lie in
    int top_layers;
    bool has_new_palette;
    tecs_index cels_by_place;
    int64_t tileset_pixels;
} parser;

static bool read_layer(parser *p, reader *in)
{
    tecs_ase *document = p->document;
    int index = (int)document->layers.count, flags = take_word(in), type = take_word(in), level = take_word(in);
    take(in, 4);
    int blend = take_word(in);
    uint8_t opacity = take_byte(in);
    take(in, 3);
    tecs_span name = take_string(in);
    tecs_ase_layer layer = {.shown = (flags & LAYER_VISIBLE) && !(flags & LAYER_REFERENCE),
                            .is_background = flags & LAYER_BACKGROUND,
                            .is_group = type == LAYER_GROUP,
                            .is_tilemap = type == LAYER_TILEMAP,
                            .group = NO_GROUP,
                            .opacity = UINT8_MAX,
                            .tileset_id = type == LAYER_TILEMAP ? take_dword(in) : 0};
    if (index == MAX_LAYERS || (layer.is_group && level >= MAX_GROUP_DEPTH))
        return tecs_fail("a sprite may have at most %d layers, in groups %d deep", MAX_LAYERS, MAX_GROUP_DEPTH);
    if (level > p->depth)
        return tecs_fail("the layer \"%.*s\" lies in a group that does not exist", (int)name.left, name.at);

    tecs_ase_layer *parent = level ? &document->layers.at[p->open_groups[level - 1]] : NULL;
    layer.shown &= !parent || parent->shown;
    layer.position = parent && document->blends_groups ? parent->children++ : p->top_layers++;
    if (parent && document->blends_groups)
        layer.group = p->open_groups[level - 1];
    p->depth = level;
    if (layer.is_group)
        p->open_groups[p->depth++] = index;

    if (!layer.is_background && (!layer.is_group || document->blends_groups)) {
        layer.blend = (tecs_layer_blend)blend;
        layer.opacity = p->flags & FILE_HAS_LAYER_OPACITY ? opacity : UINT8_MAX;
    }
    if (layer.shown && (type > LAYER_TILEMAP || layer.blend >= LAYER_BLEND_COUNT))
        return tecs_fail("the layer \"%.*s\" has an unknown type or blend mode; hide it", (int)name.left, name.at);
    if (document->pixel_size == 2 && layer.blend >= LAYER_BLEND_HUE && layer.blend <= LAYER_BLEND_LUMINOSITY)
        layer.blend = LAYER_BLEND_NORMAL; // as Aseprite does in grayscale
    return ARRAY_PUSH(document->layers, layer);
}

static uint64_t hash_of_place(uint32_t frame, int layer)
{
    return tecs_hash_word((uint64_t)frame << 32 | (uint32_t)layer);
}

static const tecs_ase_cel *find_cel(const parser *p, uint32_t frame, int layer)
{
    const tecs_ase *document = p->document;
    if (frame >= document->frames.count)
        return NULL;
    for (uint32_t probe = 0, id; (id = tecs_index_next(&p->cels_by_place, hash_of_place(frame, layer), &probe));)
        if (document->cels.at[id - 1].layer == layer && id > document->frames.at[frame].first_cel &&
            id <= document->frames.at[frame].end_cel)
            return &document->cels.at[id - 1];
    return NULL;
}

static bool read_image(tecs_ase *document, reader *in, cel_type type)
{
    tecs_ase_image image = {.compressed = type != CEL_RAW};
    image.width = take_word(in);
    image.height = take_word(in);
    if (type == CEL_TILEMAP) {
        int bits = take_word(in);
        image.tile_mask = take_dword(in);
        image.flip_x = take_dword(in);
        image.flip_y = take_dword(in);
        image.flip_diagonal = take_dword(in);
        take(in, 10);
        if (bits != 32)
            return tecs_fail("a tilemap has %d bits for a tile, and only 32 are read", bits);
    }
    image.data = take(in, in->bytes.left);
    int64_t pixels = (int64_t)image.width * image.height,
            size = pixels * (type == CEL_TILEMAP ? 4 : document->pixel_size);
    if (pixels > MAX_DOCUMENT_PIXELS)
        return tecs_fail("a cel is %dx%d, and may have at most %d pixels", image.width, image.height,
                         MAX_DOCUMENT_PIXELS);
    if (size > (int64_t)image.data.left * (image.compressed ? MAX_DEFLATE_RATIO : 1))
        return tecs_fail("a cel has too few bytes for its size of %dx%d", image.width, image.height);
    return ARRAY_PUSH(document->images, image);
}

static bool read_cel(parser *p, reader *in)
{
    tecs_ase *document = p->document;
    uint32_t frame = document->frames.count - 1;
    tecs_ase_cel cel = {.image = document->images.count};
    cel.layer = take_word(in);
    cel.x = take_short(in);
    cel.y = take_short(in);
    cel.opacity = take_byte(in);
    int type = take_word(in);
    cel.z_index = take_short(in);
    take(in, 5);
    if (cel.layer >= (int)document->layers.count)
        return tecs_fail("a cel lies on layer %d, which does not exist", cel.layer);
    const tecs_ase_layer *layer = &document->layers.at[cel.layer];
    if (!layer->shown)
        return true;
    if (type > CEL_TILEMAP || layer->is_group || (type != CEL_LINKED && layer->is_tilemap != (type == CEL_TILEMAP)))
        return tecs_fail("a cel of type %d cannot lie on layer %d", type, cel.layer);
    if (find_cel(p, frame, cel.layer))
        return tecs_fail("layer %d has two cels", cel.layer);
    if (document->cels.count == MAX_CELS)
        return tecs_fail("a sprite may have at most %d cels", MAX_CELS);

    if (type == CEL_LINKED) {
        const tecs_ase_cel *original = find_cel(p, (uint32_t)take_word(in), cel.layer);
        if (!original)
            return tecs_fail("a cel on layer %d is linked to one that does not exist", cel.layer);
        cel.image = original->image;
        document->images.at[cel.image].linked = true;
    } else if (!read_image(document, in, (cel_type)type)) {
        return false;
    }
    return ARRAY_PUSH(document->cels, cel) && tecs_index_add(&p->cels_by_place, hash_of_place(frame, cel.layer),
                                                             document->frames.at[frame].end_cel = document->cels.count);
}

static bool read_tileset(parser *p, reader *in)
{
    tecs_ase *document = p->document;
    uint32_t id = take_dword(in), flags = take_dword(in);
    tecs_ase_tileset tileset = {.first_is_empty = flags & TILESET_FIRST_IS_EMPTY,
                                .is_external = !(flags & TILESET_HAS_TILES)};
    tileset.count = take_dword(in);
    tileset.width = take_word(in);
    tileset.height = take_word(in);
    take(in, 16);
    take_string(in);
    take(in, flags & 1 ? 8 : 0); // the link to an external file
    if (!tileset.is_external)
        tileset.data = take(in, take_dword(in));

    double pixels = (double)tileset.width * tileset.height * tileset.count;
    if (id >= MAX_TILESETS || pixels + (double)p->tileset_pixels > MAX_DOCUMENT_PIXELS)
        return tecs_fail("a sprite may have at most %d tilesets, of %d pixels in all", MAX_TILESETS,
                         MAX_DOCUMENT_PIXELS);
    if (!tileset.is_external && pixels * document->pixel_size > (double)tileset.data.left * MAX_DEFLATE_RATIO)
        return tecs_fail("tileset %u has too few bytes for its %u tiles", id, tileset.count);
    p->tileset_pixels += (int64_t)pixels;
    if (!ARRAY_COVER(document->tilesets, id))
        return false;
    document->tilesets.at[id] = tileset;
    return true;
}

// A change to the palette holds from its frame on, so earlier frames keep a copy of their own.
static tecs_rgba *change_palette(tecs_ase *document)
{
    tecs_ase_frame *frame = &document->frames.at[document->frames.count - 1];
    if (document->frames.count > 1 && frame->palette == frame[-1].palette) {
        tecs_ase_palette copy = document->palettes.at[frame->palette];
        if (!ARRAY_PUSH(document->palettes, copy))
            return NULL;
        frame->palette++;
    }
    return document->palettes.at[frame->palette].colors;
}

static bool read_palette(parser *p, reader *in)
{
    tecs_rgba *colors = change_palette(p->document);
    take(in, 4);
    uint32_t first = take_dword(in), last = take_dword(in);
    take(in, 8);
    for (uint32_t i = first; colors && i <= last && i <= UINT8_MAX; i++) {
        int flags = take_word(in);
        for (int channel = 0; channel < 4; channel++)
            colors[i].channels[channel] = take_byte(in);
        if (flags & COLOR_HAS_NAME)
            take_string(in);
    }
    p->has_new_palette = true;
    return colors;
}

static bool read_old_palette(parser *p, reader *in, bool six_bits)
{
    tecs_rgba *colors = change_palette(p->document);
    for (int packets = take_word(in), index = 0; colors && packets && !in->overran; packets--) {
        index += take_byte(in);
        int count = take_byte(in);
        for (int end = index + (count ? count : 256); index < end; index++) {
            tecs_rgba color = {{0, 0, 0, UINT8_MAX}};
            for (int channel = 0; channel < 3; channel++) {
                uint8_t value = take_byte(in);
                color.channels[channel] = six_bits ? (uint8_t)(value << 2 | value >> 4) : value;
            }
            if (index <= UINT8_MAX)
                colors[index] = color;
        }
    }
    return colors;
}

// Aseprite itself opens files whose tags reach past the last frame, so those are cut short.
static bool read_tags(parser *p, reader *in)
{
    tecs_aseprite *sheet = &p->document->sheet;
    int count = take_word(in);
    take(in, 8);
    for (int i = 0; i < count && !in->overran; i++) {
        tecs_aseprite_tag tag;
        tag.range.first = take_word(in);
        tag.range.count = smaller_int(take_word(in) + 1, p->frame_count) - tag.range.first;
        int direction = take_byte(in);
        tag.range.direction = direction <= TECS_PINGPONG_REVERSE ? (tecs_direction)direction : TECS_FORWARD;
        tag.repeats = take_word(in);
        take(in, 10);
        tecs_span name = take_string(in);
        tag.range.name = tecs_aseprite_text(sheet, name.at, name.left);
        if (!tag.range.name || (tag.range.count > 0 && !tecs_aseprite_add_tag(sheet, tag)))
            return false;
    }
    return true;
}

static bool read_slice(tecs_aseprite *sheet, reader *in)
{
    uint32_t count = take_dword(in), flags = take_dword(in);
    take(in, 4);
    tecs_span name = take_string(in);
    for (uint32_t i = 0; i < count && !in->overran; i++) {
        tecs_slice_key key = {.frame = take_coordinate(in), .has_pivot = flags & SLICE_HAS_PIVOT};
        key.bounds = take_rect(in);
        if (flags & SLICE_HAS_CENTER)
            key.center = take_rect(in);
        key.pivot_x = key.has_pivot ? take_coordinate(in) : 0;
        key.pivot_y = key.has_pivot ? take_coordinate(in) : 0;
        if (!tecs_aseprite_add_slice_key(sheet, key))
            return false;
    }
    const char *text = tecs_aseprite_text(sheet, name.at, name.left);
    return text && tecs_aseprite_add_slice(sheet, text);
}

static bool read_chunk(parser *p, reader *in)
{
    bool indexed = p->document->pixel_size == 1;
    int type = take_word(in);
    switch (type) {
    case CHUNK_PALETTE_8_BIT:
    case CHUNK_PALETTE_6_BIT:
        return !indexed || p->has_new_palette || read_old_palette(p, in, type == CHUNK_PALETTE_6_BIT);
    case CHUNK_PALETTE:
        return !indexed || read_palette(p, in);
    case CHUNK_LAYER:
        return read_layer(p, in);
    case CHUNK_CEL:
        return read_cel(p, in);
    case CHUNK_TAGS:
        return read_tags(p, in);
    case CHUNK_SLICE:
        return read_slice(&p->document->sheet, in);
    case CHUNK_TILESET:
        return read_tileset(p, in);
    default:
        return true;
    }
}

// ---- The file ----

static bool read_frame(parser *p, reader *file)
{
    tecs_ase *document = p->document;
    reader in = take_block(file);
    if (file->overran)
        return tecs_fail("the file is cut short");
    int magic = take_word(&in), old_count = take_word(&in), milliseconds = take_word(&in);
    take(&in, 2);
    uint32_t count = take_dword(&in);
    if (in.overran || magic != FRAME_MAGIC)
        return tecs_fail("its header is damaged");
    tecs_ase_frame frame = {document->cels.count, document->cels.count, document->palettes.count - 1,
                            milliseconds ? milliseconds : larger_int(p->default_milliseconds, 1)};
    if (!ARRAY_PUSH(document->frames, frame))
        return false;
    for (count = count ? count : (uint32_t)old_count; count; count--) {
        reader chunk = take_block(&in);
        bool read = !in.overran && read_chunk(p, &chunk);
        if (in.overran || chunk.overran)
            return tecs_fail("a chunk is cut short");
        if (!read)
            return false;
    }
    return true;
}

// The length of a row seldom depends on the count of frames, so a frame keeps its place when the artist adds others.
static bool lay_out(tecs_ase *document, int frames)
{
    for (int row_width = USUAL_ROW_WIDTH; row_width <= LARGEST_IMAGE; row_width *= 2) {
        document->columns = smaller_int(frames, larger_int(row_width / document->width, 1));
        document->rows = (frames + document->columns - 1) / document->columns;
        int64_t width = (int64_t)document->columns * document->width,
                height = (int64_t)document->rows * document->height;
        if (width <= LARGEST_IMAGE && height <= LARGEST_IMAGE && width * height <= MAX_DOCUMENT_PIXELS)
            return true;
    }
    return tecs_fail("its %d frames of %dx%d do not fit into %d pixels, %d a side", frames, document->width,
                     document->height, MAX_DOCUMENT_PIXELS, LARGEST_IMAGE);
}

static bool read_header(parser *p, reader *file)
{
    tecs_ase *document = p->document;
    reader in = {.bytes = take(file, HEADER_SIZE)};
    take(&in, 6);
    p->frame_count = take_word(&in);
    document->width = take_word(&in);
    document->height = take_word(&in);
    int depth = take_word(&in);
    p->flags = take_dword(&in);
    p->default_milliseconds = take_word(&in);
    take(&in, 8);
    document->transparent_index = take_byte(&in);
    document->pixel_size = depth / 8;
    document->blends_groups = p->flags & FILE_BLENDS_GROUPS;
    if (in.overran)
        return tecs_fail("the file is cut short");
    if (depth != 8 && depth != 16 && depth != 32)
        return tecs_fail("has %d bits for a pixel, and only 8, 16 and 32 are read", depth);
    if (!p->frame_count || !document->width || !document->height)
        return tecs_fail("needs a frame, and a width and height above 0");
    return lay_out(document, p->frame_count) && ARRAY_COVER(document->palettes, (uint32_t){0});
}

bool tecs_is_ase(const void *file, size_t size)
{
    return size >= 6 && memcmp((const uint8_t *)file + 4, "\xe0\xa5", 2) == 0;
}

bool tecs_ase_parse(tecs_ase *document, const void *file, size_t size)
{
    if (!tecs_is_ase(file, size))
        return tecs_fail("is not a file of Aseprite's");
    parser p = {.document = document};
    reader in = {.bytes = {file, size}};
    bool ok = read_header(&p, &in);
    for (int frame = 0; ok && frame < p.frame_count; frame++)
        ok = read_frame(&p, &in) || tecs_wrap_error("frame %d", frame);
    tecs_index_free(&p.cels_by_place);
    return ok;
}

void tecs_ase_free(tecs_ase *document)
{
    tecs_free(document->layers.at);
    tecs_free(document->frames.at);
    tecs_free(document->cels.at);
    tecs_free(document->images.at);
    tecs_free(document->tilesets.at);
    tecs_free(document->palettes.at);
    tecs_aseprite_free(&document->sheet);
}

bool tecs_ase_describe(tecs_aseprite *sheet, const char *path, const tecs_buffer *file)
{
    tecs_ase document = {0};
    bool ok = tecs_ase_parse(&document, file->data, file->size);
    *sheet = document.sheet;
    sheet->image = tecs_path_name(path);
    document.sheet = (tecs_aseprite){0};
    for (int i = 0; ok && i < (int)document.frames.count; i++)
        ok = ARRAY_PUSH(sheet->cels, (tecs_aseprite_frame){.x = i % document.columns * document.width,
                                                           .y = i / document.columns * document.height,
                                                           .width = document.width,
                                                           .height = document.height,
                                                           .milliseconds = document.frames.at[i].milliseconds,
                                                           .label = {"", i}});
    tecs_ase_free(&document);
    return ok || tecs_wrap_error("%s", path);
}
