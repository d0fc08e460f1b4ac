// Reads AngelCode's BMFont files in their three forms: text, XML and binary. All three list the same records.
#include "assets/text/bitmap_font.h"
#include "base/bom.h"
#include "base/span.h"

#include <expat.h>
#include <math.h>

enum {
    MAX_PAGES = 256,
    MAX_ATTRIBUTES = 32, // of a record; later ones are ignored
    MAX_MEASURE = INT16_MAX,
};

typedef struct font_page {
    tecs_bitmap bitmap;
    bool opaque;
} font_page;

typedef struct font_reader {
    tecs_face *face;
    tecs_page_fn *load_page;
    void *user;
    font_page pages[MAX_PAGES];
    bool packed; // each character lies in one channel
    int line;    // that is being read; 0 in a binary file, or after the last
    int32_t announced_characters;
    XML_Parser parser;
    bool failed;
} font_reader;

// ---- The records ----

typedef struct character_record {
    int32_t id, x, y, width, height, x_offset, y_offset, advance, page, channels;
} character_record;

static bool set_common(font_reader *reader, int32_t line_height, int32_t base, bool packed)
{
    reader->face->line_height = (float)line_height;
    reader->face->ascent = (float)base;
    reader->packed = packed;
    return line_height > 0 || tecs_fail("lineHeight must be above 0");
}

static bool add_page(font_reader *reader, int32_t id, const char *file)
{
    if (id < 0 || id >= MAX_PAGES)
        return tecs_fail("a page's id must be from 0 to %d", MAX_PAGES - 1);
    if (!file || !*file)
        return tecs_fail("page %d names no file", id);
    if (reader->pages[id].bitmap.pixels)
        return tecs_fail("there are two pages with the id %d", id);
    tecs_bitmap bitmap = reader->load_page(file, reader->user);
    reader->pages[id] = (font_page){bitmap, bitmap.pixels && tecs_bitmap_is_opaque(bitmap)};
    return bitmap.pixels != NULL;
}

// BMFont's own default is a grey image without alpha, in which brightness is coverage.
static tecs_ink ink_of(const font_reader *reader, const character_record *record)
{
    static const struct {
        int32_t bit;
        tecs_ink ink;
    } channels[] = {{1, INK_BLUE}, {2, INK_GREEN}, {4, INK_RED}, {8, INK_ALPHA}};
    for (size_t i = 0; reader->packed && i < COUNT_OF(channels); i++)
        if (record->channels == channels[i].bit)
            return channels[i].ink;
    return reader->pages[record->page].opaque ? INK_GREEN : INK_COLORS;
}

static bool add_character(font_reader *reader, const character_record *record)
{
    tecs_bitmap_glyph *glyph = tecs_bitmap_font_add(reader->face, (uint32_t)record->id);
    if (!glyph)
        return false;
    glyph->advance = record->advance;
    if (!record->width || !record->height)
        return true;
    if (record->page < 0 || record->page >= MAX_PAGES || !reader->pages[record->page].bitmap.pixels)
        return tecs_fail("the character %d is on page %d, which is not listed before it", record->id, record->page);
    glyph->image = (tecs_glyph_image){.left = record->x_offset, .top = record->y_offset};
    return tecs_bitmap_font_cut(reader->face, glyph, reader->pages[record->page].bitmap,
                                (tecs_rect){record->x, record->y, record->width, record->height},
                                ink_of(reader, record));
}

static bool finish(font_reader *reader)
{
    tecs_face *face = reader->face;
    reader->line = 0;
    if (!(face->line_height > 0))
        return tecs_fail("it has no \"common\" record with a lineHeight");
    if (!face->bitmaps->glyphs.count)
        return tecs_fail("it has no characters");
    face->em = face->em > 0 ? face->em : face->line_height;
    ARRAY_EACH (glyph, face->bitmaps->glyphs)
        glyph->image.top -= (int)face->ascent;
    return tecs_bitmap_font_finish(face);
}

// ---- Records by name, as text and XML have them. Attributes are names and values in turn, up to a NULL. ----

static const char *find_attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return NULL;
}

typedef struct number_field {
    const char *name;
    int32_t *value; // stays as it is if an optional field is missing
    bool required;
    bool is_code; // of a character, and so not limited as a measure is
} number_field;

// Some tools write fractions, which are rounded.
static bool read_number(const char *text, const number_field *field)
{
    char *end;
    long long value = strtoll(text, &end, 10);
    bool has_digits = end > text,
         in_range = value >= -MAX_MEASURE && value <= (field->is_code ? INT32_MAX - 1 : MAX_MEASURE - 1);
    if (*end == '.' && in_range) {
        value += end[1] >= '5' && end[1] <= '9' ? (*text == '-' ? -1 : 1) : 0;
        end += 1 + strspn(end + 1, "0123456789");
    }
    if (has_digits && !in_range)
        return tecs_fail("%s=%.40s is out of range", field->name, text);
    *field->value = (int32_t)value;
    return (has_digits && !*end) || tecs_fail("%s=%.40s is not a number", field->name, text);
}

static bool read_fields(const char **attributes, const number_field *fields)
{
    for (; fields->name; fields++) {
        const char *text = find_attribute(attributes, fields->name);
        if (text ? !read_number(text, fields) : fields->required && !tecs_fail("%s is missing", fields->name))
            return false;
    }
    return true;
}

#define READ_FIELDS(attributes, ...) read_fields(attributes, (const number_field[]){__VA_ARGS__, {0}})
#define REQUIRED(field, to)                              \
    {                                                    \
        .name = (field), .value = (to), .required = true \
    }
#define OPTIONAL(field, to)            \
    {                                  \
        .name = (field), .value = (to) \
    }
#define CODE(field, to)                                                   \
    {                                                                     \
        .name = (field), .value = (to), .required = true, .is_code = true \
    }

static bool read_character(font_reader *reader, const char **attributes)
{
    character_record record = {0};
    return READ_FIELDS(attributes, CODE("id", &record.id), REQUIRED("x", &record.x), REQUIRED("y", &record.y),
                       REQUIRED("width", &record.width), REQUIRED("height", &record.height),
                       OPTIONAL("xoffset", &record.x_offset), OPTIONAL("yoffset", &record.y_offset),
                       REQUIRED("xadvance", &record.advance), OPTIONAL("page", &record.page),
                       OPTIONAL("chnl", &record.channels)) &&
           add_character(reader, &record);
}

static bool read_kerning(font_reader *reader, const char **attributes)
{
    int32_t first = 0, second = 0, amount = 0;
    return READ_FIELDS(attributes, CODE("first", &first), CODE("second", &second), REQUIRED("amount", &amount)) &&
           tecs_bitmap_font_kern(reader->face, (uint32_t)first, (uint32_t)second, (int16_t)amount);
}

static bool read_common(font_reader *reader, const char **attributes)
{
    int32_t line_height = 0, base = 0, packed = 0;
    return READ_FIELDS(attributes, REQUIRED("lineHeight", &line_height), OPTIONAL("base", &base),
                       OPTIONAL("packed", &packed)) &&
           set_common(reader, line_height, base, packed);
}

// A negative size is of the letters and not of the line, which makes no difference here.
static bool read_info(font_reader *reader, const char **attributes)
{
    int32_t size = 0;
    bool ok = READ_FIELDS(attributes, OPTIONAL("size", &size));
    reader->face->em = fabsf((float)size);
    return ok;
}

static bool read_page(font_reader *reader, const char **attributes)
{
    int32_t id = 0;
    return READ_FIELDS(attributes, OPTIONAL("id", &id)) && add_page(reader, id, find_attribute(attributes, "file"));
}

static bool read_count(font_reader *reader, const char **attributes)
{
    return READ_FIELDS(attributes, {.name = "count", .value = &reader->announced_characters, .is_code = true});
}

static bool refuse_distance_field(font_reader *reader, const char **attributes)
{
    (void)reader, (void)attributes;
    return tecs_fail("it is a font of distance fields, which is not read; load the TrueType font itself");
}

static bool read_record(font_reader *reader, const char *tag, const char **attributes)
{
    static const struct {
        const char *tag;
        bool (*read)(font_reader *reader, const char **attributes);
    } records[] = {{"char", read_character},
                   {"kerning", read_kerning},
                   {"common", read_common},
                   {"info", read_info},
                   {"page", read_page},
                   {"chars", read_count},
                   {"distanceField", refuse_distance_field}};
    for (size_t i = 0; i < COUNT_OF(records); i++)
        if (strcmp(tag, records[i].tag) == 0)
            return records[i].read(reader, attributes);
    return true;
}

// ---- Text ----

// Ends the word at `*text` with a zero, and steps behind it. A quoted one ends at a quote that a space follows, since
// tools write letter=""" for that character.
static char *take_word(char **text, const char *ends)
{
    char *word = *text, *end = word + strcspn(word, ends);
    if (*word == '"')
        for (end = ++word; *end && !(*end == '"' && (uint8_t)end[1] <= ' ');)
            end++;
    *text = *end ? end + 1 : end;
    *end = 0;
    return word;
}

static bool read_line(font_reader *reader, char *line)
{
    const char *attributes[2 * MAX_ATTRIBUTES + 1] = {0};
    line += strspn(line, " \t");
    const char *tag = take_word(&line, " \t");
    for (size_t count = 0; count < MAX_ATTRIBUTES && *(line += strspn(line, " \t"));) {
        bool has_value = line[strcspn(line, "= \t")] == '=';
        const char *name = take_word(&line, "= \t");
        if (has_value) {
            attributes[2 * count] = name;
            attributes[2 * count++ + 1] = take_word(&line, " \t");
        }
    }
    return read_record(reader, tag, attributes);
}

static bool read_text(font_reader *reader, const char *text)
{
    char *copy = tecs_strdup(text);
    bool ok = copy || tecs_out_of_memory(NULL);
    for (char *line = copy, *next; ok && *line; line = next) {
        char *end = line + strcspn(line, "\r\n");
        next = end + (end[0] == '\r' && end[1] == '\n') + (*end != 0);
        *end = 0;
        reader->line++;
        ok = read_line(reader, line);
    }
    tecs_free(copy);
    // The count alone proves nothing: some tools are off by one, and people delete characters by hand.
    uint32_t count = reader->face->bitmaps->glyphs.count;
    if (ok && (int64_t)count + 1 < reader->announced_characters && !strchr("\r\n", text[strlen(text) - 1]))
        return tecs_fail("the file is cut short: it has %u of its %d characters", count, reader->announced_characters);
    return ok;
}

// ---- XML ----

static void start_element(void *user, const char *tag, const char **attributes)
{
    font_reader *reader = user;
    if (reader->failed)
        return;
    reader->line = (int)XML_GetCurrentLineNumber(reader->parser);
    if ((reader->failed = !read_record(reader, tag, attributes)))
        XML_StopParser(reader->parser, XML_FALSE);
}

static bool read_xml(font_reader *reader, const uint8_t *file, size_t size)
{
    if (!(reader->parser = XML_ParserCreate(NULL)))
        return tecs_out_of_memory(NULL);
    XML_SetUserData(reader->parser, reader);
    XML_SetStartElementHandler(reader->parser, start_element);
    bool ok = XML_Parse(reader->parser, (const char *)file, (int)size, XML_TRUE) == XML_STATUS_OK;
    if (!ok && !reader->failed) {
        reader->line = (int)XML_GetCurrentLineNumber(reader->parser);
        tecs_fail("%s", XML_ErrorString(XML_GetErrorCode(reader->parser)));
    }
    XML_ParserFree(reader->parser);
    return ok;
}

// ---- Binary: blocks of little-endian numbers, each after its type and size ----

enum {
    BINARY_VERSION = 3,
    BLOCK_INFO = 1,
    BLOCK_COMMON,
    BLOCK_PAGES,
    BLOCK_CHARACTERS,
    BLOCK_KERNING,
};

typedef struct __attribute__((packed)) binary_common {
    int16_t line_height, base, page_width, page_height, page_count;
    uint8_t flags;
} binary_common;

typedef struct __attribute__((packed)) binary_character {
    int32_t id;
    uint16_t x, y, width, height;
    int16_t x_offset, y_offset, advance;
    uint8_t page, channels;
} binary_character;

typedef struct __attribute__((packed)) binary_kerning {
    uint32_t first, second;
    int16_t amount;
} binary_kerning;

static bool take(tecs_span *from, void *out, size_t size)
{
    return tecs_span_read(from, out, size) || tecs_fail("the file is damaged or cut short");
}

static bool read_block(font_reader *reader, uint8_t type, tecs_span block)
{
    bool ok = true;
    int16_t size = 0;
    binary_common common = {0};
    binary_character letter = {0};
    binary_kerning pair = {0};
    switch (type) {
    case BLOCK_INFO:
        ok = take(&block, &size, sizeof size);
        reader->face->em = fabsf((float)size);
        return ok;
    case BLOCK_COMMON: // writers disagree on which end of the flags has the one for packing, and no other is in use
        return take(&block, &common, sizeof common) &&
               set_common(reader, common.line_height, common.base, common.flags != 0);
    case BLOCK_PAGES:
        for (int32_t id = 0; ok && block.left; id++)
            ok = add_page(reader, id, tecs_span_text(&block));
        return ok;
    case BLOCK_CHARACTERS:
        while (ok && block.left)
            ok = take(&block, &letter, sizeof letter) &&
                 add_character(reader, &(character_record){letter.id, letter.x, letter.y, letter.width, letter.height,
                                                           letter.x_offset, letter.y_offset, letter.advance,
                                                           letter.page, letter.channels});
        return ok;
    case BLOCK_KERNING:
        while (ok && block.left)
            ok = take(&block, &pair, sizeof pair) &&
                 tecs_bitmap_font_kern(reader->face, pair.first, pair.second, pair.amount);
        return ok;
    default:
        return true;
    }
}

static bool read_binary(font_reader *reader, tecs_span file)
{
    uint8_t header[4] = {0}, type = 0;
    bool ok = take(&file, header, sizeof header) &&
              (header[3] == BINARY_VERSION ||
               tecs_fail("it is a binary BMFont of version %d, and only %d is read; save it as text", header[3],
                         BINARY_VERSION));
    for (uint32_t size = 0; ok && file.left;) {
        ok = take(&file, &type, sizeof type) && take(&file, &size, sizeof size);
        tecs_span block = {ok ? tecs_span_take(&file, size) : NULL, size};
        ok = block.at ? read_block(reader, type, block) : tecs_fail("the file is cut short");
    }
    return ok;
}

// ---- The interface ----

static const char *first_word(const uint8_t *file)
{
    const char *text = (const char *)file + tecs_bom_length((const char *)file);
    return text + strspn(text, " \t\r\n");
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool tecs_is_bmfont(const uint8_t *file)
{
    const char *text = first_word(file);
    return starts_with(text, "BMF") || starts_with(text, "info") || starts_with(text, "common") ||
           (*text == '<' && strstr(text, "<common"));
}

static bool read_any(font_reader *reader, const uint8_t *file, size_t size)
{
    const char *text = first_word(file);
    if (starts_with((const char *)file, "BMF"))
        return read_binary(reader, (tecs_span){file, size});
    if (!size)
        return tecs_fail("the file is empty");
    if (*text == '{')
        return tecs_fail("it is in JSON, which is not read; save the font as text, XML or binary");
    bool is_utf16 = starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff");
    if (*text == '<' || (is_utf16 && size > 3 && (file[2] == '<' || file[3] == '<')))
        return read_xml(reader, file, size);
    if (is_utf16)
        return tecs_fail("it is in UTF-16; save it as UTF-8");
    return read_text(reader, (const char *)file + tecs_bom_length((const char *)file));
}

tecs_face *tecs_bmfont_read(const char *name, const uint8_t *file, size_t size, tecs_page_fn *load_page, void *user)
{
    font_reader reader = {.face = tecs_bitmap_font_new(), .load_page = load_page, .user = user};
    if (reader.face && read_any(&reader, file, size) && finish(&reader))
        return reader.face;
    if (reader.line)
        tecs_wrap_error("%s:%d", name, reader.line);
    else
        tecs_wrap_error("%s", name);
    tecs_face_free(reader.face);
    return NULL;
}
