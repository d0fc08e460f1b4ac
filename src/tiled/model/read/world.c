// A .world file places maps by name, or by patterns that take two numbers from the names of the files beside it.
#include "tiled/model/read/reader.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <math.h>
#include <pcre2.h>
#include <strings.h>

enum {
    MAX_MATCH_STEPS = 100000 // for one name
};

typedef struct pattern_search {
    tecs_reader *reader;
    const tecs_node *node;
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *limits;
} pattern_search;

bool tecs_is_world(const char *path)
{
    return strcasecmp(tecs_path_extension(path), ".world") == 0;
}

static void add_part(tecs_reader *reader, const tecs_node *name, tecs_rect rect)
{
    tecs_path path = {""};
    tecs_check(reader, name, tecs_path_beside(&path, name->file, name->text));
    if (tecs_is_world(path.text))
        tecs_refuse(reader, name, "a world cannot hold another world");
    if (reader->model->parts.count == TECS_MAX_PARTS)
        tecs_refuse(reader, name, "the world has more than %d maps", TECS_MAX_PARTS);
    tecs_tiled_part part = {tecs_keep_text(reader, name, path.text), rect};
    tecs_check(reader, name, ARRAY_PUSH(reader->model->parts, part));
}

static int read_pixels(tecs_reader *reader, const tecs_node *node, const char *name, int otherwise)
{
    return (int)tecs_read_length(reader, node, name, otherwise);
}

static bool try_name(const char *name, void *user)
{
    const pattern_search *search = user;
    tecs_reader *reader = search->reader;
    int found = pcre2_match(search->code, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0, 0, search->match, search->limits);
    if (found == PCRE2_ERROR_MATCHLIMIT)
        tecs_refuse(reader, search->node, "the pattern takes more than %d steps for \"%s\"", MAX_MATCH_STEPS, name);
    if (found != 3)
        return !reader->failed;
    static const char *const names[][3] = {{"multiplierX", "offsetX", "mapWidth"},
                                           {"multiplierY", "offsetY", "mapHeight"}};
    int place[2], size[2];
    for (int axis = 0; axis < 2; axis++) {
        char digits[32] = "";
        pcre2_substring_copy_bynumber(search->match, axis + 1, (PCRE2_UCHAR *)digits, &(PCRE2_SIZE){sizeof digits});
        int step = read_pixels(reader, search->node, names[axis][0], 1);
        double at = (double)strtol(digits, NULL, 10) * step + read_pixels(reader, search->node, names[axis][1], 0);
        if (fabs(at) > TECS_MAX_PIXELS)
            tecs_refuse(reader, search->node, "%s would lie more than %d pixels from the origin", name,
                        TECS_MAX_PIXELS);
        place[axis] = reader->failed ? 0 : (int)at;
        size[axis] = read_pixels(reader, search->node, names[axis][2], abs(step));
    }
    add_part(reader, &(tecs_node){.text = name, .file = search->node->file, .line = search->node->line},
             (tecs_rect){place[0], place[1], size[0], size[1]});
    return !reader->failed;
}

static int by_path(const void *a, const void *b)
{
    const tecs_tiled_part *first = a, *second = b;
    return strcmp(first->path, second->path);
}

static void search_folder(pattern_search *search)
{
    tecs_reader *reader = search->reader;
    tecs_model *model = reader->model;
    uint32_t before = model->parts.count;
    tecs_path folder;
    tecs_check(reader, search->node,
               tecs_path_beside(&folder, search->node->file, ".") &&
                   tecs_root_list(reader->root, folder.text, try_name, search));
    if (model->parts.count > before)
        qsort(model->parts.at + before, model->parts.count - before, sizeof *model->parts.at, by_path);
}

static void read_pattern(tecs_reader *reader, const tecs_node *node)
{
    const char *pattern = tecs_node_text(node, "regexp", "");
    pattern_search search = {.reader = reader, .node = node, .limits = pcre2_match_context_create(NULL)};
    if (search.limits)
        pcre2_set_match_limit(search.limits, MAX_MATCH_STEPS);
    uint32_t captures = 0;
    search.code =
        pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, PCRE2_UTF, &(int){0}, &(PCRE2_SIZE){0}, NULL);
    if (search.code && !pcre2_pattern_info(search.code, PCRE2_INFO_CAPTURECOUNT, &captures))
        search.match = pcre2_match_data_create_from_pattern(search.code, NULL);
    if (search.match && search.limits && captures == 2)
        search_folder(&search);
    else
        tecs_refuse(reader, node, "\"%s\" is not a regular expression with two captures", pattern);
    pcre2_match_data_free(search.match);
    pcre2_match_context_free(search.limits);
    pcre2_code_free(search.code);
}

void tecs_read_world_maps(tecs_reader *reader, const tecs_node *world)
{
    for (const tecs_node *node = tecs_node_child(world, "map"); node; node = tecs_node_sibling(node)) {
        if (*tecs_node_text(node, "fileName", ""))
            add_part(reader, tecs_node_child(node, "fileName"),
                     (tecs_rect){read_pixels(reader, node, "x", 0), read_pixels(reader, node, "y", 0),
                                 read_pixels(reader, node, "width", 0), read_pixels(reader, node, "height", 0)});
        else
            tecs_refuse(reader, node, "fileName is missing");
    }
    for (const tecs_node *node = tecs_node_child(world, "pattern"); node && !reader->failed;
         node = tecs_node_sibling(node))
        read_pattern(reader, node);
}
