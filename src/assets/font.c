// Loads, defines, reloads and saves fonts.
#include "assets/font.h"

#include "assets/image.h"
#include "assets/snapshot.h"
#include "assets/text/bitmap_font.h"
#include "base/hash.h"

#include <stdatomic.h>
#include <string.h>
#include <tecs/ecs/embed.h>

typedef struct font_stack {
    tecs_font fonts[TECS_MAX_STACKED_FONTS];
    uint32_t count;
} font_stack;

typedef struct font_record {
    tecs_asset asset;
    tecs_face *face;        // NULL for a stack
    tecs_font_options grid; // if it has an image; it owns the characters, and has no name
    font_stack stack;
} font_record;

// ---- Faces ----

extern const uint8_t tecs_built_in_font[];
extern const size_t tecs_built_in_font_size;

static tecs_face *_Atomic built_in;

__attribute__((destructor(101))) static void free_fonts(void)
{
    tecs_assets_free(&tecs_fonts);
    tecs_face_free(built_in);
    tecs_opentype_quit();
}

// It is opened for the first text, which a parallel system may be the one to measure.
static tecs_face *built_in_face(void)
{
    static atomic_flag opening = ATOMIC_FLAG_INIT;
    if (built_in)
        return built_in;
    while (atomic_flag_test_and_set(&opening))
        continue;
    if (!built_in)
        built_in = tecs_opentype_open("the built-in font", tecs_built_in_font, tecs_built_in_font_size);
    atomic_flag_clear(&opening);
    return built_in;
}

// A stack's fonts, or else the font itself.
static font_stack stack_of(tecs_font font)
{
    const font_record *record = tecs_asset_at(&tecs_fonts, font.id);
    return record && record->stack.count ? record->stack : (font_stack){{font}, 1};
}

bool tecs_font_faces(tecs_font font, tecs_face_list *faces)
{
    tecs_face *last = built_in_face();
    font_stack stack = stack_of(font);
    faces->count = 0;
    for (uint32_t i = 0; i < stack.count; i++) {
        const font_record *record = tecs_asset_at(&tecs_fonts, stack.fonts[i].id);
        if (!record || record->face)
            faces->at[faces->count++] = record ? record->face : last;
    }
    faces->at[faces->count++] = last;
    return last != NULL;
}

float tecs_font_native_size(tecs_font font)
{
    const font_record *record = tecs_asset_at(&tecs_fonts, stack_of(font).fonts[0].id);
    return record && record->face && record->face->bitmaps ? record->face->em : 0;
}

static void clear_font(void *record)
{
    font_record *font = record;
    tecs_face_free(font->face);
    tecs_free((char *)font->grid.characters);
    font->face = NULL;
    font->grid = (tecs_font_options){0};
    font->stack.count = 0;
}

// Takes the face, unless it is NULL after a failure.
static bool set_face(font_record *font, tecs_face *face)
{
    if (!face)
        return false;
    tecs_face_free(font->face);
    font->face = face;
    face->font.id = font->asset.id;
    return true;
}

// ---- Files ----

typedef struct page_loader {
    tecs_world *world;
    const char *font_path;
    tecs_asset_uses uses;
} page_loader;

static tecs_bitmap load_page(const char *path, void *user)
{
    page_loader *loader = user;
    tecs_path beside;
    tecs_image_record *image =
        tecs_path_beside(&beside, loader->font_path, path) ? tecs_image_load_file(loader->world, beside.text) : NULL;
    if (!image || !tecs_asset_use(&loader->uses, &image->asset))
        return (tecs_bitmap){0};
    return (tecs_bitmap){image->pixels, image->width, image->height};
}

// An OpenType face takes the file, since it goes on reading from it.
static tecs_face *read_face(page_loader *loader, tecs_buffer *file)
{
    const char *path = loader->font_path;
    if (tecs_is_bmfont(file->data) || strcmp(tecs_path_extension(path), ".fnt") == 0)
        return tecs_bmfont_read(path, file->data, file->size, load_page, loader);
    tecs_face *face = tecs_opentype_open(path, file->data, file->size);
    if (face) {
        face->file = *file;
        *file = (tecs_buffer){0};
    }
    return face;
}

static bool read_font(tecs_world *world, void *record, const char *path)
{
    font_record *font = record;
    page_loader loader = {.world = world, .font_path = path};
    tecs_buffer file = {0};
    tecs_face *face =
        tecs_root_read_within(tecs_asset_root(world), path, MAX_FONT_MB, &file) ? read_face(&loader, &file) : NULL;
    if (face) {
        clear_font(font);
        tecs_asset_set_uses(&font->asset, &loader.uses);
    }
    tecs_asset_drop(&loader.uses);
    tecs_buffer_free(&file);
    return set_face(font, face);
}

tecs_font tecs_font_load(tecs_world *world, const char *path)
{
    return (tecs_font){tecs_asset_hold(world, tecs_asset_load(world, &tecs_fonts, path))};
}

void tecs_font_unload(tecs_font font)
{
    tecs_asset_unload(&tecs_fonts, font.id);
}

// ---- Grids ----

// The numbers of tecs_font_options, as snapshots hold them.
typedef struct grid_header {
    int32_t cell_width, cell_height, margin, spacing, baseline, proportional;
} grid_header;

static grid_header header_of(const tecs_font_options *grid)
{
    return (grid_header){grid->cell_width, grid->cell_height, grid->margin,
                         grid->spacing,    grid->baseline,    grid->proportional};
}

static uint64_t digest_of(const tecs_font_options *grid)
{
    grid_header header = header_of(grid);
    uint64_t words[] = {tecs_hash(&header, sizeof header), grid->image.id,
                        tecs_hash_text(grid->characters ? grid->characters : "")};
    return tecs_hash(words, sizeof words);
}

// Keeps a copy of the options, to cut the font again when its image changes, and for snapshots.
static bool set_grid(font_record *font, tecs_font_options grid)
{
    tecs_asset_uses uses = {0};
    bool has_characters = grid.characters && *grid.characters;
    char *characters = has_characters ? tecs_strdup(grid.characters) : NULL;
    if ((has_characters && !characters) || !tecs_asset_use(&uses, tecs_asset_at(&tecs_images, grid.image.id))) {
        tecs_free(characters);
        return tecs_out_of_memory(font->asset.name);
    }
    clear_font(font);
    font->grid = grid;
    font->grid.characters = characters;
    font->grid.name = NULL;
    tecs_asset_set_uses(&font->asset, &uses);
    return tecs_asset_set_origin(&font->asset, NULL, NULL);
}

static bool cut_grid(font_record *font)
{
    font->asset.failed = !set_face(font, tecs_grid_font_cut(font->asset.name, &font->grid));
    if (!font->asset.failed)
        tecs_asset_set_loaded(&font->asset);
    return !font->asset.failed;
}

static font_record *define_grid(tecs_world *world, const tecs_font_options *options)
{
    tecs_asset *image = tecs_asset_at(&tecs_images, options->image.id);
    if (!image || !tecs_asset_revive(world, image) || image->state != ASSET_LOADED) {
        tecs_fail("tecs_font_grid: the image is missing, or has no pixels");
        return NULL;
    }
    const char *name = options->name ? options->name : image->name;
    font_record *font = tecs_asset_find(&tecs_fonts, name);
    if (font && font->face && font->asset.digest == digest_of(options) && font->asset.revision > image->revision)
        return font; // defining it anew would have every glyph drawn again
    tecs_face *face = tecs_grid_font_cut(name, options);
    font = face ? tecs_asset_reserve(&tecs_fonts, name) : NULL;
    if (!font || !set_grid(font, *options)) {
        tecs_face_free(face);
        return NULL;
    }
    set_face(font, face);
    tecs_asset_set_loaded(&font->asset);
    return font;
}

tecs_font tecs_font_grid_raw(tecs_world *world, const tecs_font_options *options)
{
    if (world && tecs_refuse_in_parallel(world, "tecs_font_grid"))
        return (tecs_font){0};
    font_record *font = define_grid(world, options);
    if (font)
        tecs_asset_define(world, &font->asset, digest_of(options));
    return (tecs_font){tecs_asset_hold(world, font)};
}

// ---- Stacks. One is named after its fonts, and so never changes. ----

static bool set_stack(font_record *font, const font_stack *stack)
{
    tecs_asset_uses uses = {0};
    for (uint32_t i = 0; i < stack->count; i++) {
        tecs_asset *member = tecs_asset_at(&tecs_fonts, stack->fonts[i].id);
        if (member && !tecs_asset_use(&uses, member)) {
            tecs_asset_drop(&uses);
            return false;
        }
    }
    clear_font(font);
    font->stack = *stack;
    tecs_asset_set_uses(&font->asset, &uses);
    tecs_asset_set_loaded(&font->asset);
    return true;
}

// A stack within a stack gives its fonts.
static bool flatten(tecs_world *world, const tecs_font *fonts, size_t count, font_stack *flat)
{
    for (size_t i = 0; i < count; i++) {
        tecs_asset *asset = tecs_asset_at(&tecs_fonts, fonts[i].id);
        if (fonts[i].id && (!asset || !tecs_asset_revive(world, asset) || asset->state != ASSET_LOADED))
            return tecs_fail("tecs_font_stack: font %zu of %zu is not loaded", i + 1, count);
        font_stack part = stack_of(fonts[i]);
        if (flat->count + part.count > TECS_MAX_STACKED_FONTS)
            return tecs_fail("tecs_font_stack: a stack may have at most %d fonts", TECS_MAX_STACKED_FONTS);
        memcpy(flat->fonts + flat->count, part.fonts, part.count * sizeof *part.fonts);
        flat->count += part.count;
    }
    return flat->count || tecs_fail("tecs_font_stack: no font was given");
}

// Such as "(body.ttf, emoji.ttf)".
static font_record *reserve_stack(const font_stack *stack)
{
    tecs_buffer name = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < stack->count; i++) {
        const tecs_asset *member = tecs_asset_at(&tecs_fonts, stack->fonts[i].id);
        const char *before = i ? ", " : "(", *part = member ? member->name : "built-in";
        ok = tecs_buffer_append(&name, before, strlen(before)) && tecs_buffer_append(&name, part, strlen(part));
    }
    font_record *font =
        ok && tecs_append_text(&name, ")") ? tecs_asset_reserve(&tecs_fonts, (const char *)name.data) : NULL;
    tecs_buffer_free(&name);
    return font;
}

tecs_font tecs_font_stack(tecs_world *world, const tecs_font *fonts, size_t count)
{
    if (world && tecs_refuse_in_parallel(world, __func__))
        return (tecs_font){0};
    font_stack stack = {0};
    font_record *font = flatten(world, fonts, fonts ? count : 0, &stack) ? reserve_stack(&stack) : NULL;
    return (tecs_font){tecs_asset_hold(world, font && (font->stack.count || set_stack(font, &stack)) ? font : NULL)};
}

// ---- Snapshots: the number of a stack's fonts and their saved names, or else 0 and a grid ----

static bool write_definition(void *record, tecs_buffer *out)
{
    const font_record *font = record;
    if (!font->grid.image.id && !font->stack.count)
        return true;
    bool ok = tecs_append_u32(out, font->stack.count);
    for (uint32_t i = 0; ok && i < font->stack.count; i++)
        ok = tecs_definition_put_asset(out, tecs_asset_at(&tecs_fonts, font->stack.fonts[i].id));
    if (!ok || font->stack.count)
        return ok;
    grid_header header = header_of(&font->grid);
    return tecs_buffer_append(out, &header, sizeof header) &&
           tecs_append_text(out, font->grid.characters ? font->grid.characters : "") &&
           tecs_definition_put_asset(out, tecs_asset_at(&tecs_images, font->grid.image.id));
}

// The grid is kept even if its image is missing, so the next save still has it.
static bool restore_grid(tecs_world *world, font_record *font, tecs_span *from)
{
    grid_header header;
    const char *characters, *image_name;
    if (!tecs_definition_take(from, &header, sizeof header) || !tecs_definition_take_text(from, &characters) ||
        !tecs_definition_take_text(from, &image_name))
        return false;
    const tecs_asset *image = tecs_asset_restore(world, &tecs_images, image_name);
    if (!image)
        return false;
    tecs_font_options grid = {.image = {image->id},
                              .cell_width = header.cell_width,
                              .cell_height = header.cell_height,
                              .characters = characters,
                              .margin = header.margin,
                              .spacing = header.spacing,
                              .baseline = header.baseline,
                              .proportional = header.proportional};
    font->asset.digest = digest_of(&grid);
    return set_grid(font, grid) && cut_grid(font);
}

static bool read_definition(tecs_world *world, void *record, tecs_span *from)
{
    font_stack stack = {0};
    if (!tecs_definition_take(from, &stack.count, sizeof stack.count))
        return false;
    if (!stack.count)
        return restore_grid(world, record, from);
    if (stack.count > TECS_MAX_STACKED_FONTS)
        return tecs_span_damaged();
    for (uint32_t i = 0; i < stack.count; i++) {
        const char *name;
        if (!tecs_definition_take_text(from, &name))
            return false;
        const font_record *member = *name ? tecs_asset_restore(world, &tecs_fonts, name) : NULL;
        if (*name && !member)
            return false;
        if (member && (member == record || member->stack.count))
            return tecs_span_damaged();
        stack.fonts[i].id = member ? member->asset.id : 0;
    }
    return set_stack(record, &stack);
}

// ---- The kind ----

static bool recreate_font(tecs_world *world, void *record)
{
    font_record *font = record;
    if (font->grid.image.id)
        return cut_grid(font);
    return tecs_asset_read(world, &font->asset, font->asset.path ? font->asset.path : font->asset.name);
}

// A bitmap font has copied its glyphs, so it is read again when one of its images has changed.
static int follow_images(tecs_world *world, void *record, const char *path)
{
    font_record *font = record;
    ARRAY_EACH (used, font->asset.uses)
        if ((*used)->store == &tecs_images && tecs_asset_came_from(*used, world, path))
            return tecs_asset_recreate(world, &font->asset) ? 1 : -1;
    return 0;
}

static size_t bytes_of(const void *record)
{
    const tecs_face *face = ((const font_record *)record)->face;
    return face ? face->file.size : 0;
}

static const tecs_asset_kind font_kind = {
    .noun = "font",
    .record_size = sizeof(font_record),
    .read = read_font,
    .clear = clear_font,
    .recreate = recreate_font,
    .after_reload = follow_images,
    .write_definition = write_definition,
    .read_definition = read_definition,
    .bytes = bytes_of,
};
tecs_assets tecs_fonts = {.kind = &font_kind};
