// Parses the JSON of Aseprite and TexturePacker into lists of frames, tags and slices.
#include "assets/aseprite.h"
#include "base/bom.h"

#include "base/memory.h"
#include "files/json.h"

#include <string.h>

enum {
    MAX_DEPTH = 32,
    MAX_NUMBER = 1 << 24,
    NO_NUMBER = -MAX_NUMBER,
};

// The objects and arrays that matter.
typedef enum json_context {
    ELSEWHERE,
    OUTSIDE,
    SHEET,
    FRAMES,
    FRAME,
    REGION,
    OFFSET,
    SIZE,
    META,
    TAGS,
    TAG,
    SLICES,
    SLICE,
    KEYS,
    KEY,
    BOUNDS,
    CENTER,
    PIVOT,
} json_context;

// One without a key is any member.
static const struct {
    json_context parent, child;
    const char *key;
} contexts[] = {
    {OUTSIDE, SHEET, NULL},
    {SHEET, FRAMES, "frames"},
    {FRAMES, FRAME, NULL},
    {FRAME, REGION, "frame"},
    {FRAME, OFFSET, "spriteSourceSize"},
    {FRAME, SIZE, "sourceSize"},
    {SHEET, META, "meta"},
    {META, TAGS, "frameTags"},
    {TAGS, TAG, NULL},
    {META, SLICES, "slices"},
    {SLICES, SLICE, NULL},
    {SLICE, KEYS, "keys"},
    {KEYS, KEY, NULL},
    {KEY, BOUNDS, "bounds"},
    {KEY, CENTER, "center"},
    {KEY, PIVOT, "pivot"},
};

typedef struct parser {
    tecs_aseprite *sheet;
    const char *path;
    const tecs_buffer *file;
    json_context stack[MAX_DEPTH + 1];
    int depth;
    char key[24]; // of the value that comes next; empty in an array, or if it is longer than any that matters
    tecs_aseprite_frame cel;
    tecs_aseprite_tag tag;
    int last_frame; // of the tag
    tecs_slice_key slice_key;
    const char *frame_name, *slice_name;
    bool has_frames;
} parser;

// ---- The lists ----

const char *tecs_aseprite_text(tecs_aseprite *sheet, const void *text, size_t length)
{
    char *copy = tecs_arena_alloc(&sheet->texts, length + 1, 1);
    if (!copy)
        return NULL;
    copy[length] = 0;
    return memcpy(copy, text, length);
}

bool tecs_aseprite_add_tag(tecs_aseprite *sheet, tecs_aseprite_tag tag)
{
    return sheet->tags.count < MAX_TAGS ? ARRAY_PUSH(sheet->tags, tag)
                                        : tecs_fail("a sheet may have at most %d tags", MAX_TAGS);
}

bool tecs_aseprite_add_slice(tecs_aseprite *sheet, const char *name)
{
    tecs_slices *slices = &sheet->slices;
    uint32_t count = slices->named.count, first = count ? slices->named.at[count - 1].end : 0;
    return count < MAX_SLICES ? ARRAY_PUSH(slices->named, (tecs_slice_keys){name, first, slices->keys.count})
                              : tecs_fail("a sheet may have at most %d slices", MAX_SLICES);
}

bool tecs_aseprite_add_slice_key(tecs_aseprite *sheet, tecs_slice_key key)
{
    return sheet->slices.keys.count < MAX_SLICE_KEYS
               ? ARRAY_PUSH(sheet->slices.keys, key)
               : tecs_fail("the slices of a sheet may have at most %d keys", MAX_SLICE_KEYS);
}

// ---- JSON ----

static bool keep_text(parser *p, const char **field, const uint8_t *text, size_t length)
{
    return (*field = tecs_aseprite_text(p->sheet, text, length)) != NULL;
}

static bool is_at(const parser *p, json_context parent, const char *key)
{
    return p->stack[p->depth] == parent && (!key || strcmp(p->key, key) == 0);
}

static int on_key(void *user, const uint8_t *key, size_t length)
{
    parser *p = user;
    if (is_at(p, FRAMES, NULL) && !keep_text(p, &p->frame_name, key, length))
        return false;
    length = length < sizeof p->key ? length : 0;
    memcpy(p->key, key, length);
    p->key[length] = 0;
    return true;
}

static int on_open(void *user)
{
    parser *p = user;
    if (p->depth == MAX_DEPTH)
        return tecs_fail("objects and arrays may be nested at most %d deep", MAX_DEPTH);
    json_context child = ELSEWHERE;
    for (size_t i = 0; i < COUNT_OF(contexts); i++)
        if (is_at(p, contexts[i].parent, contexts[i].key))
            child = contexts[i].child;
    p->stack[++p->depth] = child;
    p->key[0] = 0;
    p->has_frames |= child == FRAMES;
    if (child == FRAME)
        p->cel = (tecs_aseprite_frame){-1, -1, -1, -1, .milliseconds = 100};
    if (child == TAG) {
        p->tag = (tecs_aseprite_tag){.range = {.name = "", .first = -1}};
        p->last_frame = -1;
    }
    if (child == SLICE)
        p->slice_name = "";
    if (child == KEY)
        p->slice_key = (tecs_slice_key){0};
    p->slice_key.has_pivot |= child == PIVOT;
    return true;
}

static int on_close(void *user)
{
    parser *p = user;
    tecs_aseprite *sheet = p->sheet;
    p->key[0] = 0;
    switch (p->stack[p->depth--]) {
    case FRAME:
        p->cel.label = (tecs_frame_label){p->frame_name ? p->frame_name : "", (int)sheet->cels.count};
        p->frame_name = NULL;
        return sheet->cels.count < MAX_FRAMES ? ARRAY_PUSH(sheet->cels, p->cel)
                                              : tecs_fail("a sheet may have at most %d frames", MAX_FRAMES);
    case TAG:
        p->tag.range.count = p->last_frame - p->tag.range.first + 1;
        return p->tag.repeats >= 0
                   ? tecs_aseprite_add_tag(sheet, p->tag)
                   : tecs_fail("the tag \"%s\" needs a whole number of 0 or more to repeat", p->tag.range.name);
    case KEY:
        return tecs_aseprite_add_slice_key(sheet, p->slice_key);
    case SLICE:
        return tecs_aseprite_add_slice(sheet, p->slice_name);
    default:
        return true;
    }
}

// The field of the value that comes next, if that is a number which matters.
static int *number_field(parser *p)
{
    tecs_aseprite_frame *cel = &p->cel;
    tecs_slice_key *key = &p->slice_key;
    const struct {
        json_context parent;
        const char *key;
        int *field;
    } fields[] = {
        {REGION, "x", &cel->x},
        {REGION, "y", &cel->y},
        {REGION, "w", &cel->width},
        {REGION, "h", &cel->height},
        {OFFSET, "x", &cel->left},
        {OFFSET, "y", &cel->top},
        {OFFSET, "w", &cel->unpadded_width},
        {OFFSET, "h", &cel->unpadded_height},
        {SIZE, "w", &cel->whole_width},
        {SIZE, "h", &cel->whole_height},
        {FRAME, "duration", &cel->milliseconds},
        {TAG, "from", &p->tag.range.first},
        {TAG, "to", &p->last_frame},
        {TAG, "repeat", &p->tag.repeats},
        {KEY, "frame", &key->frame},
        {BOUNDS, "x", &key->bounds.x},
        {BOUNDS, "y", &key->bounds.y},
        {BOUNDS, "w", &key->bounds.width},
        {BOUNDS, "h", &key->bounds.height},
        {CENTER, "x", &key->center.x},
        {CENTER, "y", &key->center.y},
        {CENTER, "w", &key->center.width},
        {CENTER, "h", &key->center.height},
        {PIVOT, "x", &key->pivot_x},
        {PIVOT, "y", &key->pivot_y},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (is_at(p, fields[i].parent, fields[i].key))
            return fields[i].field;
    return NULL;
}

// Frames and tags are checked later, when their numbers and names are known.
static bool set_number(parser *p, int number)
{
    int *field = number_field(p);
    if (field)
        *field = number;
    return !field || number != NO_NUMBER || p->stack[p->depth] < KEY ||
           tecs_fail("a slice needs a whole number for \"%s\"", p->key);
}

// Only whole numbers matter, such as 4 and 4.0. The library's conversion would follow the locale's decimal point.
static int on_number(void *user, const char *text, size_t length)
{
    bool negative = length && text[0] == '-';
    int number = 0;
    size_t at = negative;
    for (; at < length && text[at] >= '0' && text[at] <= '9' && number < MAX_NUMBER; at++)
        number = number * 10 + (text[at] - '0');
    if (at < length && text[at] == '.')
        while (++at < length && text[at] == '0')
            continue;
    return set_number(user, at < length || number >= MAX_NUMBER ? NO_NUMBER : negative ? -number : number);
}

static int on_boolean(void *user, int value)
{
    parser *p = user;
    if (is_at(p, FRAME, "rotated"))
        p->cel.rotated = value;
    return set_number(p, NO_NUMBER);
}

static int on_text(void *user, const uint8_t *text, size_t length)
{
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    parser *p = user;
    if (is_at(p, META, "image"))
        return keep_text(p, &p->sheet->image, text, length);
    if (is_at(p, FRAME, "filename"))
        return keep_text(p, &p->frame_name, text, length);
    if (is_at(p, SLICE, "name"))
        return keep_text(p, &p->slice_name, text, length);
    if (is_at(p, TAG, "name"))
        return keep_text(p, &p->tag.range.name, text, length);
    if (is_at(p, TAG, "repeat")) // Aseprite writes this number in quotes
        return on_number(p, (const char *)text, length);
    for (size_t i = 0; is_at(p, TAG, "direction") && i < COUNT_OF(directions); i++)
        if (strlen(directions[i]) == length && memcmp(text, directions[i], length) == 0)
            p->tag.range.direction = (tecs_direction)i;
    return set_number(p, NO_NUMBER);
}

static bool fail_at(yajl_handle json, yajl_status status, const char *path, const uint8_t *text, size_t stop)
{
    size_t line = 1;
    for (size_t i = 0; i < stop; i++)
        line += text[i] == '\n';
    uint8_t *syntax = status == yajl_status_error ? yajl_get_error(json, false, NULL, 0) : NULL;
    if (syntax)
        tecs_fail("%.*s", (int)strcspn((const char *)syntax, "\n"), (const char *)syntax);
    tecs_wrap_error("%s:%zu", path, line);
    yajl_free_error(json, syntax);
    return false;
}

static bool parse(yajl_handle json, void *user)
{
    const parser *p = user;
    size_t mark = tecs_bom_length((const char *)p->file->data), size = p->file->size - mark;
    const uint8_t *text = p->file->data + mark;
    yajl_status status = yajl_parse(json, text, size);
    size_t stop = status == yajl_status_ok ? size : yajl_get_bytes_consumed(json);
    if (status == yajl_status_ok)
        status = yajl_complete_parse(json);
    return status == yajl_status_ok || fail_at(json, status, p->path, text, stop);
}

bool tecs_aseprite_parse(tecs_aseprite *sheet, const char *path, const tecs_buffer *file)
{
    static const yajl_callbacks callbacks = {.yajl_boolean = on_boolean,
                                             .yajl_number = on_number,
                                             .yajl_string = on_text,
                                             .yajl_start_map = on_open,
                                             .yajl_map_key = on_key,
                                             .yajl_end_map = on_close,
                                             .yajl_start_array = on_open,
                                             .yajl_end_array = on_close};
    parser p = {.sheet = sheet, .path = path, .file = file, .stack = {OUTSIDE}};
    if (!tecs_json_run(path, &callbacks, parse, &p))
        return false;
    if (!p.has_frames || !sheet->image || !*sheet->image)
        return tecs_fail("%s: is not a sheet from Aseprite or TexturePacker: it lacks \"frames\" or \"meta.image\"",
                         path);
    return tecs_aseprite_match_tags(sheet, path);
}

void tecs_aseprite_free(tecs_aseprite *sheet)
{
    tecs_free(sheet->cels.at);
    tecs_free(sheet->tags.at);
    tecs_free(sheet->slices.named.at);
    tecs_free(sheet->slices.keys.at);
    tecs_arena_free(&sheet->texts);
}
