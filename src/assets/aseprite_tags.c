// Finds the frames that each tag of an export stands for.
//
// Aseprite writes every tag of the sprite, with the sprite's frame numbers, whichever frames it exports. Only the
// frames' names tell which those are. By default they read "title (layer) #tag number.aseprite", where the tag is there
// for one tag or Split Tags, and the number counts from the start of the tag or the sprite, empty frames included.
#include "assets/aseprite.h"

#include "base/geometry.h"
#include "base/hash.h"

#include <string.h>
#include <strings.h>

enum {
    MAX_DIGITS = 6,
    LONGEST_TAG = 128, // bytes at the end of a frame's name that are searched for a tag
};

typedef struct frame_name {
    const char *text;
    size_t length, stem;    // without the extension; and without the number too
    int number;             // -1 if it has none
    bool is_default;        // it has the form that Aseprite gives by default
    bool continues;         // it has the stem of the frame before it, and a higher number
    tecs_aseprite_tag *tag; // that it names
} frame_name;

typedef struct matcher {
    tecs_aseprite *sheet;
    const char *path;
    frame_name *names;
    int count;       // of frames
    int last_tagged; // the highest frame number in any tag
    tecs_index tags_by_name;
} matcher;

bool tecs_has_aseprite_extension(const char *path)
{
    const char *extension = tecs_path_extension(path);
    return strcasecmp(extension, ".aseprite") == 0 || strcasecmp(extension, ".ase") == 0;
}

// ---- Reading names ----

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_separator(char c)
{
    return c && strchr(" _-#/.:", c);
}

static frame_name split_name(const char *text)
{
    const char *extension = tecs_path_extension(text);
    bool has_extension = *extension && !strpbrk(extension, " 0123456789");
    frame_name name = {.text = text, .length = has_extension ? (size_t)(extension - text) : strlen(text), .number = -1};
    size_t digits = name.stem = name.length;
    while (digits && is_digit(text[digits - 1]))
        digits--;
    if (digits == name.length || name.length - digits > MAX_DIGITS)
        return name;
    name.number = (int)strtol(text + digits, NULL, 10);
    name.is_default = digits && text[digits - 1] == ' ' && tecs_has_aseprite_extension(text);
    for (name.stem = digits; name.stem && is_separator(text[name.stem - 1]);)
        name.stem--;
    return name;
}

static tecs_aseprite_tag *find_tag(const matcher *m, const char *text, size_t length)
{
    uint64_t hash = tecs_hash(text, length);
    for (uint32_t probe = 0, id; (id = tecs_index_next(&m->tags_by_name, hash, &probe));) {
        tecs_aseprite_tag *tag = &m->sheet->tags.at[id - 1];
        if (strncmp(tag->range.name, text, length) == 0 && !tag->range.name[length])
            return tag;
    }
    return NULL;
}

// The longest tag that ends the text as words of its own, or with `marked` only one that follows a '#'.
static tecs_aseprite_tag *tag_at_end(const matcher *m, const char *text, size_t length, bool marked)
{
    for (size_t at = length > LONGEST_TAG ? length - LONGEST_TAG : 0; at < length; at++) {
        bool starts = marked ? at && text[at - 1] == '#' : !at || is_separator(text[at - 1]);
        tecs_aseprite_tag *tag = starts ? find_tag(m, text + at, length - at) : NULL;
        if (tag)
            return tag;
    }
    return NULL;
}

static bool read_names(matcher *m)
{
    for (uint32_t i = 0; i < m->sheet->tags.count; i++) {
        const tecs_sheet_tag *tag = &m->sheet->tags.at[i].range;
        size_t length = strlen(tag->name);
        if (tag->first < 0 || tag->count < 1)
            return tecs_fail("the tag \"%s\" needs whole numbers for \"from\" and \"to\", in that order", tag->name);
        if (!find_tag(m, tag->name, length) && !tecs_index_add(&m->tags_by_name, tecs_hash(tag->name, length), i + 1))
            return false;
        m->last_tagged = larger_int(m->last_tagged, tag->first + tag->count - 1);
    }
    for (int i = 0; i < m->count; i++) {
        frame_name *name = &m->names[i];
        const frame_name *before = i ? name - 1 : NULL;
        *name = split_name(m->sheet->cels.at[i].label.name);
        name->tag = tag_at_end(m, name->text, name->stem, false);
        name->continues = before && before->number >= 0 && before->number < name->number && before->tag == name->tag &&
                          before->stem == name->stem && memcmp(before->text, name->text, name->stem) == 0;

        // The frame of a tag that has only one gets no number, so digits at its end belong to the tag.
        tecs_aseprite_tag *single = tag_at_end(m, name->text, name->length, true);
        if (single && single->range.count == 1 && !(name->continues && name->tag))
            *name = (frame_name){name->text, name->length, name->length, .number = -1, .tag = single};
    }
    return true;
}

// The frame after the run of frames that starts at `first`.
static int run_end(const matcher *m, int first)
{
    int end = first + 1;
    while (end < m->count && m->names[end].continues)
        end++;
    return end;
}

// ---- Frames that name their tags: one tag, or Split Tags ----

// A run that is longer than the tag only has a title that ends like the tag's name.
static const tecs_aseprite_tag *tag_of_run(const matcher *m, int first, int end)
{
    const tecs_aseprite_tag *tag = m->names[first].tag;
    return tag && end - first <= tag->range.count ? tag : NULL;
}

// Whether any frames name a tag, and whether all of those lie where the tag's numbers say.
static bool names_tags(const matcher *m, bool *in_place)
{
    bool any = false;
    *in_place = m->last_tagged < m->count;
    for (int first = 0, end; first < m->count; first = end) {
        const tecs_aseprite_tag *tag = tag_of_run(m, first, end = run_end(m, first));
        any |= tag != NULL;
        *in_place &= !tag || (first >= tag->range.first && end <= tag->range.first + tag->range.count);
    }
    return any;
}

static bool match_by_tag_name(const matcher *m)
{
    tecs_aseprite matched = {0};
    bool ok = true;
    for (int first = 0, end; ok && first < m->count; first = end) {
        const tecs_aseprite_tag *tag = tag_of_run(m, first, end = run_end(m, first));
        if (!tag)
            continue;
        for (int i = first; i < end; i++) {
            bool counts_in_tag = m->names[i].is_default && m->names[end - 1].number < tag->range.count;
            m->sheet->cels.at[i].label.source = tag->range.first + (counts_in_tag ? m->names[i].number : i - first);
        }
        tecs_sheet_tag range = {tag->range.name, first, end - first, tag->range.direction};
        ok = tecs_aseprite_add_tag(&matched, (tecs_aseprite_tag){range, tag->repeats});
    }
    tecs_free(m->sheet->tags.at);
    m->sheet->tags = matched.tags;
    return ok;
}

// ---- Frames that have only numbers ----

// The first frame of a run that is the sprite's frame `source` or a later one.
static int first_from(const matcher *m, int low, int end, int source)
{
    while (low < end) {
        int middle = (low + end) / 2;
        if (m->sheet->cels.at[middle].label.source < source)
            low = middle + 1;
        else
            end = middle;
    }
    return low;
}

// Where the frames of the next sprite start, in an export of several. A sprite's layers differ only after its title.
static int next_sprite(const matcher *m, int first)
{
    const frame_name *name = &m->names[first];
    const char *layer = memchr(name->text, '(', name->stem);
    size_t title = layer ? (size_t)(layer + 1 - name->text) : 0;
    int next = run_end(m, first);
    while (layer && next < m->count && strncmp(m->names[next].text, name->text, title) == 0)
        next++;
    return next;
}

// A sprite's tags are sorted by their first frames, the longer one first. Where that order breaks, the next sprite's
// begin.
static bool starts_anew(const tecs_sheet_tag *tag, const tecs_sheet_tag *before)
{
    return tag->first < before->first || (tag->first == before->first && tag->count >= before->count);
}

// With Split Layers each layer is a run that counts anew, and the tags play the first.
static void match_by_number(const matcher *m, int base)
{
    for (int i = 0; i < m->count; i++)
        m->sheet->cels.at[i].label.source = larger_int(m->names[i].number - base, 0);
    int start = 0, end = run_end(m, 0), next = next_sprite(m, 0);
    tecs_sheet_tag before = {.first = -1};
    uint32_t kept = 0;
    ARRAY_EACH (tag, m->sheet->tags) {
        if (next < m->count && starts_anew(&tag->range, &before)) {
            start = next;
            end = run_end(m, start);
            next = next_sprite(m, start);
        }
        before = tag->range;
        tag->range.first = first_from(m, start, end, before.first);
        tag->range.count = first_from(m, start, end, before.first + before.count) - tag->range.first;
        if (tag->range.count)
            m->sheet->tags.at[kept++] = *tag;
    }
    m->sheet->tags.count = kept;
    if (next < m->count)
        tecs_log("%s: holds several sprites, and does not say which of them each tag belongs to; export it with Split "
                 "Tags",
                 m->path);
}

// An export of one tag whose frames do not name it: the tag is known only by its length.
static bool match_by_length(const matcher *m)
{
    uint32_t kept = 0;
    ARRAY_EACH (tag, m->sheet->tags)
        if (tag->range.count == m->count)
            m->sheet->tags.at[kept++] = *tag;
    if (!kept)
        return false;
    m->sheet->tags.count = kept;
    const tecs_aseprite_tag *tags = m->sheet->tags.at;
    if (kept > 1)
        tecs_log("%s: holds the frames of one tag, but their names do not say whether that is \"%s\" or \"%s\", so "
                 "either plays them; export it with {tag} in the item filename",
                 m->path, tags[0].range.name, tags[1].range.name);
    for (int i = 0; i < m->count; i++)
        m->sheet->cels.at[i].label.source += tags[0].range.first;
    ARRAY_EACH (tag, m->sheet->tags)
        tag->range = (tecs_sheet_tag){tag->range.name, 0, m->count, tag->range.direction};
    return true;
}

static bool match(const matcher *m)
{
    bool in_place;
    if (names_tags(m, &in_place))
        return in_place || match_by_tag_name(m);

    if (m->count == 1 && in_place) // a lone frame gets no number, so any digits are its title's
        return true;

    int end = run_end(m, 0), lowest = m->names[0].number, highest = m->names[end - 1].number;
    bool is_default = m->names[0].is_default;
    bool numbered = lowest >= 0 && (is_default || (end == m->count && (lowest <= 1 || !in_place)));
    int base = lowest > 0 && (highest == m->last_tagged + 1 || (!is_default && highest > m->last_tagged)); // {frame1}
    bool has_gaps = numbered && (end < m->count || highest - base + 1 != m->count);
    bool is_one_tag = !has_gaps && m->last_tagged >= m->count && match_by_length(m);
    if (numbered && !is_one_tag)
        match_by_number(m, base);
    return true;
}

// ---- Sheets without tags, such as TexturePacker's: "walk_1.png" and "walk_2.png" make the tag "walk" ----

static bool make_tags(const matcher *m)
{
    for (int first = 0, end; first < m->count && m->sheet->tags.count < MAX_TAGS; first = end) {
        const frame_name *name = &m->names[first];
        const char *mark = memchr(name->text, '#', name->stem), *start = mark ? mark + 1 : name->text;
        end = run_end(m, first);
        for (int i = first; name->is_default && i < end; i++)
            m->sheet->cels.at[i].label.source = m->names[i].number;
        if (end - first < 2 || !name->stem)
            continue;
        const char *text = tecs_aseprite_text(m->sheet, start, (size_t)(name->text + name->stem - start));
        if (!text ||
            !tecs_aseprite_add_tag(m->sheet, (tecs_aseprite_tag){.range = {text, first, .count = end - first}}))
            return false;
    }
    return true;
}

bool tecs_aseprite_match_tags(tecs_aseprite *sheet, const char *path)
{
    if (!sheet->cels.count)
        return true;
    matcher m = {sheet, path, tecs_calloc(sheet->cels.count, sizeof(frame_name)), .count = (int)sheet->cels.count};
    bool ok =
        (m.names || tecs_out_of_memory(NULL)) && read_names(&m) && (sheet->tags.count ? match(&m) : make_tags(&m));
    tecs_free(m.names);
    tecs_index_free(&m.tags_by_name);
    return ok || tecs_wrap_error("%s", path);
}
