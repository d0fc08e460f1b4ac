#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for nftw
#include "support.h"

#include <ftw.h>
#include <sys/stat.h>
#include <tecs/files.h>
#include <tecs/gfx/host.h>

tecs_world *world;
char errors[4096], notes[4096];
tecs_buffer saved;

static char folder[64];
static tecs_headless *headless;
static tecs_buffer pixels;
static tecs_picture picture;

static void keep_error(tecs_world *from, const char *message, void *user)
{
    (void)from;
    (void)user;
    size_t used = strlen(errors);
    snprintf(errors + used, sizeof errors - used, "%s\n", message);
}

static void keep_note(tecs_world *from, const char *line, void *user)
{
    (void)from, (void)user;
    size_t used = strlen(notes);
    snprintf(notes + used, sizeof notes - used, "%s\n", line);
}

void renew_bare_world(void)
{
    if (world)
        tecs_world_destroy(world);
    world = tecs_world_create();
    tecs_on_error(world, keep_error, NULL);
    tecs_on_restore_note(world, keep_note, NULL);
    assert_true(tecs_set_root(world, folder) && tecs_gfx_install(world, NULL));
}

void renew_world(void)
{
    renew_bare_world();
    assert_true(tecs_tiled_install(world));
}

int begin_test(void **state)
{
    (void)state;
    snprintf(folder, sizeof folder, "files-XXXXXX");
    assert_non_null(mkdtemp(folder));
    errors[0] = 0;
    renew_world();
    write_sheet("a.png", 32, 32, 1);
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

int end_test(void **state)
{
    (void)state;
    tecs_world_destroy(world);
    world = NULL;
    tecs_buffer_free(&pixels);
    tecs_buffer_free(&saved);
    if (*errors)
        print_error("unexpected: %s", errors);
    return nftw(folder, remove_entry, 8, FTW_DEPTH) || *errors;
}

// ---- Files ----

const char *path_of(const char *name)
{
    static char path[512];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    char *slash = strrchr(path, '/');
    *slash = 0;
    mkdir(path, 0777);
    *slash = '/';
    return path;
}

void write_file(const char *name, const char *format, ...)
{
    FILE *file = fopen(path_of(name), "wb");
    assert_non_null(file);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(file, format, arguments);
    va_end(arguments);
    fclose(file);
}

void write_json(const char *name, const char *text)
{
    char *copy = strdup(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    write_file(name, "%s", copy);
    free(copy);
}

void write_repeated(const char *name, const char *start, const char *item, int count, const char *end)
{
    FILE *file = fopen(path_of(name), "wb");
    assert_non_null(file);
    fputs(start, file);
    bool numbered = strchr(item, '%');
    for (int i = 1; i <= count; i++)
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
        numbered ? fprintf(file, item, i) : fputs(item, file);
    fputs(end, file);
    fclose(file);
}

static void write_picture(const char *name, int width, int height, uint32_t color, bool graded)
{
    uint32_t *rgba = calloc((size_t)width * (size_t)height, sizeof *rgba);
    for (int i = 0; i < width * height; i++)
        rgba[i] = __builtin_bswap32(graded ? color | FROM(0, i % width, i / width) : color);
    assert_true(tecs_png_write(path_of(name), (const uint8_t *)rgba, width, height));
    free(rgba);
}

void write_sheet(const char *name, int width, int height, int number)
{
    write_picture(name, width, height, FROM(number, 0, 0), true);
}

void write_plain(const char *name, int width, int height, uint32_t rgba)
{
    write_picture(name, width, height, rgba, false);
}

// ---- Maps ----

void write_map(const char *attributes, const char *format, ...)
{
    char *body;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&body, format, arguments);
    va_end(arguments);
    assert_true(length >= 0);
    write_file("map.tmx", "<map %s>\n%s\n</map>\n", attributes, body);
    free(body);
}

shown show_file(const char *name)
{
    tecs_map map = tecs_tiled_load(world, name);
    if (!map.id)
        fail_msg("%s", errors);
    return (shown){map, tecs_tiled_data(world, map),
                   tecs_tiled_spawn(world, map, &(tecs_tiled_options){.collision = true})};
}

void expect_error(const char *part)
{
    if (!strstr(errors, part))
        fail_msg("expected \"%s\", but got \"%s\"", part, errors);
    errors[0] = 0;
}

void expect_refusal(const char *name, const char *message_start)
{
    assert_int_equal(tecs_tiled_load(world, name).id, 0);
    if (strncmp(errors, message_start, strlen(message_start)) != 0 || strchr(errors, '\n')[1])
        fail_msg("expected one line that starts \"%s\", but got \"%s\"", message_start, errors);
    errors[0] = 0;
}

size_t count_raw(const tecs_type *type)
{
    tecs_query *query = tecs_query_create(world, .include = {{type}});
    size_t count = tecs_query_count(query);
    tecs_query_destroy(query);
    return count;
}

tecs_entity first_raw(const tecs_type *type)
{
    tecs_query *query = tecs_query_create(world, .include = {{type}});
    tecs_entity first = 0;
    tecs_each (rows, query)
        first = first ? first : rows->entities[0];
    tecs_query_destroy(query);
    return first;
}

tecs_entity find_raw(const tecs_type *type, size_t offset, int wanted)
{
    tecs_query *query = tecs_query_create(world, .include = {{type}});
    tecs_entity found = 0;
    tecs_each (rows, query) {
        const uint8_t *fields = (const uint8_t *)tecs_column_raw(rows, type) + offset;
        for (int i = 0; i < rows->count; i++)
            found = *(const int *)(fields + (size_t)i * type->size) == wanted ? rows->entities[i] : found;
    }
    tecs_query_destroy(query);
    return found;
}

// ---- Snapshots ----

void save(void)
{
    assert_true(tecs_save(world, &saved, NULL));
}

void restore(void)
{
    notes[0] = 0;
    assert_true(tecs_restore(world, saved.data, saved.size));
}

void expect_notes(const char *wanted)
{
    assert_string_equal(notes, wanted);
}

// ---- Pictures ----

static void close_display(void)
{
    tecs_headless_close(headless);
}

static void open_display(int width, int height)
{
    if (!headless && (headless = tecs_headless_open(width, height)))
        atexit(close_display);
    if (!headless || !tecs_headless_resize(headless, width, height))
        fail_msg("%s", tecs_error());
    tecs_target target = tecs_headless_target(headless);
    tecs_gfx_set_target(world, &target);
}

const tecs_buffer *draw(int x, int y, int width, int height)
{
    open_display(1, 1);
    picture = (tecs_picture){x, y, 1, width, height};
    assert_true(tecs_gfx_picture(world, &picture, &pixels));
    return &pixels;
}

void draw_frame(int width, int height)
{
    open_display(width, height);
    picture = (tecs_picture){0, 0, 1, width, height};
    tecs_update(world, 0);
    assert_true(tecs_gfx_read_pixels(world, &pixels));
}

uint32_t pixel(int x, int y)
{
    x -= (int)picture.x;
    y -= (int)picture.y;
    assert_true(x >= 0 && x < picture.width && y >= 0 && y < picture.height);
    return __builtin_bswap32(((const uint32_t *)pixels.data)[y * picture.width + x]);
}

bool is_near(uint32_t a, uint32_t b)
{
    for (int shift = 0; shift < 32; shift += 8) {
        if (abs((int)(a >> shift & 255) - (int)(b >> shift & 255)) > 2) {
            print_error("%08x is not near %08x\n", a, b);
            return false;
        }
    }
    return true;
}
