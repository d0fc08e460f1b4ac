// Parses Aseprite's JSON into a list of frames and tags.
#include "assets/aseprite.h"
#include "base/bom.h"

#include "base/memory.h"
#include "files/json.h"

#include <string.h>

enum {
    MAX_DEPTH = 32,
    MAX_NUMBER = 1 << 24,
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
} json_context;

// One without a key is any member.
static const struct {
    json_context parent, child;
    const char *key;
} contexts[] = {
    {OUTSIDE, SHEET, NULL},   {SHEET, FRAMES, "frames"},           {FRAMES, FRAME, NULL},
    {FRAME, REGION, "frame"}, {FRAME, OFFSET, "spriteSourceSize"}, {FRAME, SIZE, "sourceSize"},
    {SHEET, META, "meta"},    {META, TAGS, "frameTags"},           {TAGS, TAG, NULL},
};

typedef struct parser {
    tecs_aseprite *sheet;
    const char *path;
    const tecs_buffer *file;
    json_context stack[MAX_DEPTH + 1];
    int depth;
    char key[24]; // of the value that comes next; empty in an array, or if it is longer than any that matters
    tecs_aseprite_frame cel;
    tecs_sheet_tag tag;
    int last_frame; // of the tag
    bool has_frames;
} parser;

static bool is_at(const parser *p, json_context parent, const char *key)
{
    return p->stack[p->depth] == parent && (!key || strcmp(p->key, key) == 0);
}

static int on_key(void *user, const uint8_t *key, size_t length)
{
    parser *p = user;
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
        p->tag = (tecs_sheet_tag){.name = "", .first = -1};
        p->last_frame = -1;
    }
    return true;
}

static int on_close(void *user)
{
    parser *p = user;
    tecs_aseprite *sheet = p->sheet;
    json_context closed = p->stack[p->depth--];
    p->key[0] = 0;
    if (closed == FRAME)
        return sheet->cels.count < MAX_FRAMES ? ARRAY_PUSH(sheet->cels, p->cel)
                                              : tecs_fail("a sheet may have at most %d frames", MAX_FRAMES);
    if (closed != TAG)
        return true;
    p->tag.count = p->last_frame - p->tag.first + 1;
    return sheet->tags.count < MAX_TAGS ? ARRAY_PUSH(sheet->tags, p->tag)
                                        : tecs_fail("a sheet may have at most %d tags", MAX_TAGS);
}

// A value of another type than a number comes here as -1.
static bool set_number(parser *p, int number)
{
    const struct {
        json_context parent;
        const char *key;
        int *field;
    } fields[] = {
        {REGION, "x", &p->cel.x},         {REGION, "y", &p->cel.y},          {REGION, "w", &p->cel.width},
        {REGION, "h", &p->cel.height},    {OFFSET, "x", &p->cel.left},       {OFFSET, "y", &p->cel.top},
        {SIZE, "w", &p->cel.whole_width}, {SIZE, "h", &p->cel.whole_height}, {FRAME, "duration", &p->cel.milliseconds},
        {TAG, "from", &p->tag.first},     {TAG, "to", &p->last_frame},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (is_at(p, fields[i].parent, fields[i].key))
            *fields[i].field = number;
    return true;
}

// Only whole numbers matter, such as 4 and 4.0. The library's conversion would follow the locale's decimal point.
static int on_number(void *user, const char *text, size_t length)
{
    int number = 0;
    size_t at = 0;
    for (; at < length && text[at] >= '0' && text[at] <= '9' && number < MAX_NUMBER; at++)
        number = number * 10 + (text[at] - '0');
    if (at < length && text[at] == '.')
        while (++at < length && text[at] == '0')
            continue;
    return set_number(user, at == length && number < MAX_NUMBER ? number : -1);
}

static int on_boolean(void *user, int value)
{
    const parser *p = user;
    if (value && is_at(p, FRAME, "rotated"))
        return tecs_fail("frame %u is rotated; pack the sheet without rotation", p->sheet->cels.count);
    return set_number(user, -1);
}

static bool keep_text(parser *p, const char **field, const uint8_t *text, size_t length)
{
    char *copy = tecs_arena_alloc(&p->sheet->texts, length + 1, 1);
    if (!copy)
        return false;
    copy[length] = 0;
    *field = memcpy(copy, text, length);
    return true;
}

static int on_text(void *user, const uint8_t *text, size_t length)
{
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    parser *p = user;
    if (is_at(p, META, "image"))
        return keep_text(p, &p->sheet->image, text, length);
    if (is_at(p, TAG, "name"))
        return keep_text(p, &p->tag.name, text, length);
    for (size_t i = 0; is_at(p, TAG, "direction") && i < COUNT_OF(directions); i++)
        if (strlen(directions[i]) == length && memcmp(text, directions[i], length) == 0)
            p->tag.direction = (tecs_direction)i;
    return set_number(user, -1);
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
    bool parsed = tecs_json_run(path, &callbacks, parse, &p);
    return parsed && ((p.has_frames && sheet->image && *sheet->image) ||
                      tecs_fail("%s: is not a sheet from Aseprite: it lacks \"frames\" or \"meta.image\"", path));
}

void tecs_aseprite_free(tecs_aseprite *sheet)
{
    tecs_free(sheet->cels.at);
    tecs_free(sheet->tags.at);
    tecs_arena_free(&sheet->texts);
}
