// Leaves files out of a package by the patterns of tecs.ini, and sums up what is in it.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for fnmatch's FNM_CASEFOLD and FNM_LEADING_DIR
#include "cli/package/contents.h"

#include "cli/package/package.h"
#include "files/letter_case.h"
#include "os/os.h"
#include "tiled/model/model.h"

#include <fnmatch.h>
#include <stdio.h>

enum {
    NAMES_SHOWN = 5
};

// As opposed to the engine's, or what the build has made. `executable` is the name that a C game's has.
static bool is_games_own(const tecs_project *project, const tecs_manifest_entry *entry, const char *executable)
{
    static const char *const of_engine[] = {"tecs/", "tecs.lua", "tecs2d/", "tecs2d.lua"};
    if (!entry->digest)
        return false;
    if (project->language == TECS_LANGUAGE_C)
        return strcmp(entry->path, executable) != 0 && strcmp(entry->path, TECS_C_DATABASE) != 0;
    for (size_t i = 0; i < COUNT_OF(of_engine); i++)
        if (tecs_starts_with(entry->path, of_engine[i]))
            return false;
    return true;
}

// ---- Patterns ----

// As in .gitignore: a pattern with a slash before its end counts from the top, and one that ends in a slash is a
// folder.
static bool matches(const char *pattern, const char *path)
{
    char glob[sizeof(tecs_path)];
    size_t length = strlen(pattern);
    bool is_folder = pattern[length - 1] == '/', from_top = strcspn(pattern, "/") < length - is_folder;
    snprintf(glob, sizeof glob, "%s%s", pattern + (*pattern == '/'), is_folder ? "*" : "");
    for (const char *rest = path; fnmatch(glob, rest, FNM_PATHNAME | FNM_LEADING_DIR | FNM_CASEFOLD) != 0; rest++)
        if (from_top || !(rest = strchr(rest, '/')))
            return false;
    return true;
}

// ---- What the game needs ----

static const char *const code_extensions[] = {".c", ".h", ".lua", ".tl", NULL};
static const char *const map_extensions[] = {".tmx", ".tmj", ".json", ".xml", NULL};
static const char *const material_suffixes[] = {"_n", "_e", "_orm", NULL};

static bool has_extension(const char *path, const char *const *extensions)
{
    while (*extensions && !tecs_same_but_for_case(tecs_path_extension(path), *extensions))
        extensions++;
    return *extensions;
}

static bool read_all_code(const tecs_project *project, tecs_buffer *code)
{
    tecs_listing listing = {0};
    tecs_buffer text = {0};
    tecs_path path;
    bool read = tecs_project_files(project->folder.text, &listing);
    ARRAY_EACH (file, listing.files)
        if (read && has_extension(file->path, code_extensions))
            read = tecs_path_in(&path, project->folder.text, file->path) && tecs_os_read_file(path.text, &text) &&
                   tecs_text_print(code, "%s\n", tecs_text_of(&text));
    tecs_buffer_free(&text);
    tecs_listing_free(&listing);
    return read;
}

// Whether a string in the code ends in the file's name, or in a name with its extension that is put together as the
// game runs, such as "enemy%d.aseprite" or name .. ".aseprite".
static bool is_named_in(const char *code, const char *path)
{
    const char *name = tecs_path_name(path), *extension = tecs_path_extension(name);
    size_t stem = (size_t)(extension - name);
    for (const char *at = code; *extension && (at = strstr(at, extension)); at++) {
        char after = at[strlen(extension)];
        const char *start = at;
        while (start > code && !strchr("/\\\"'\n", start[-1]))
            start--;
        size_t length = (size_t)(at - start);
        if ((after == '"' || after == '\'') &&
            (!length || memchr(start, '%', length) || (length == stem && strncmp(start, name, stem) == 0)))
            return true;
    }
    return false;
}

// Whether one of the patterns with a star matches, or else one of those without.
static bool is_excluded(const tecs_project *project, const char *path, bool starred)
{
    tecs_path in_sources;
    bool is_moved = project->language == TECS_LANGUAGE_LUA && tecs_path_in(&in_sources, project->sources, path);
    ARRAY_EACH (pattern, project->excluded)
        if (matches(*pattern, path) || (is_moved && matches(*pattern, in_sources.text)))
            if (starred == (strchr(*pattern, '*') != NULL))
                return true;
    return false;
}

static void spare(const tecs_project *project, tecs_build *build, const char *path)
{
    tecs_manifest_entry *entry = tecs_manifest_find(&build->manifest, path);
    if (entry && !is_excluded(project, path, false))
        entry->is_left_out = false;
}

// The engine loads these by itself, beside their image.
static void spare_material_maps(const tecs_project *project, tecs_build *build, const char *image)
{
    const char *extension = tecs_path_extension(image);
    for (const char *const *suffix = material_suffixes; *suffix; suffix++) {
        char path[sizeof(tecs_path) + 8];
        snprintf(path, sizeof path, "%.*s%s%s", (int)(extension - image), image, *suffix, extension);
        spare(project, build, path);
    }
}

// A file that is no map, or a broken one, spares nothing.
static void spare_files_of_map(const tecs_project *project, tecs_build *build, const tecs_root *root, const char *path)
{
    tecs_model *model = tecs_model_read(root, path);
    for (uint32_t i = 0; model && i < model->files.count; i++)
        spare(project, build, model->files.at[i]);
    tecs_model_free(model);
}

// A new project's patterns leave out whole kinds of files, and must not break a game that comes to load one of them.
static bool spare_what_is_needed(const tecs_project *project, tecs_build *build)
{
    tecs_buffer code = {0};
    tecs_root root = {0};
    bool read = read_all_code(project, &code) && tecs_root_open(&root, project->build.text);
    ARRAY_EACH (entry, build->manifest.entries)
        if (entry->is_left_out && is_named_in(tecs_text_of(&code), entry->path))
            spare(project, build, entry->path);
    ARRAY_EACH (entry, build->manifest.entries)
        if (read && !entry->is_left_out && has_extension(entry->path, map_extensions))
            spare_files_of_map(project, build, &root, entry->path);
    ARRAY_EACH (entry, build->manifest.entries)
        if (entry->digest && !entry->is_left_out)
            spare_material_maps(project, build, entry->path);
    tecs_root_close(&root);
    tecs_buffer_free(&code);
    return read;
}

bool tecs_leave_out_excluded(const tecs_project *project, tecs_build *build)
{
    tecs_path executable;
    if (!tecs_c_executable(project, &executable))
        return false;
    bool any = false;
    ARRAY_EACH (entry, build->manifest.entries) {
        entry->is_left_out = is_games_own(project, entry, executable.text) &&
                             (is_excluded(project, entry->path, true) || is_excluded(project, entry->path, false));
        any |= entry->is_left_out;
    }
    return !any || spare_what_is_needed(project, build);
}

// ---- The summary ----

static void print_size(uint64_t bytes)
{
    if (bytes < 999500)
        printf("%.0f KB", bytes < 1000 ? 1 : (double)bytes / 1e3);
    else
        printf("%.1f MB", (double)bytes / 1e6);
}

static uint64_t size_of(const tecs_listing *listing)
{
    uint64_t sum = 0;
    ARRAY_EACH (file, listing->files)
        sum += file->size;
    return sum;
}

static int largest_first(const void *a, const void *b)
{
    const tecs_file *first = a, *second = b;
    return first->size != second->size ? (first->size < second->size ? 1 : -1) : strcmp(first->path, second->path);
}

static void print_files(const char *title, tecs_listing *listing)
{
    if (!listing->files.count)
        return;
    qsort(listing->files.at, listing->files.count, sizeof(tecs_file), largest_first);
    printf("  %s: %u file(s), ", title, listing->files.count);
    print_size(size_of(listing));
    for (uint32_t i = 0; i < listing->files.count && i < NAMES_SHOWN; i++)
        printf("%s%s", i ? ", " : ": ", listing->files.at[i].path);
    puts(listing->files.count > NAMES_SHOWN ? " and smaller ones" : "");
}

static bool list_own_files(const tecs_project *project, const tecs_build *build, bool left_out, tecs_listing *listing)
{
    tecs_path executable, path;
    bool listed = tecs_c_executable(project, &executable);
    ARRAY_EACH (entry, build->manifest.entries) {
        tecs_file file = {.path = entry->path};
        if (listed && entry->is_left_out == left_out && is_games_own(project, entry, executable.text))
            listed = tecs_path_in(&path, project->build.text, entry->path) &&
                     tecs_check_uv(tecs_file_stat(&file, path.text), path.text) && ARRAY_PUSH(listing->files, file);
    }
    tecs_listing_sort(listing);
    return listed;
}

bool tecs_c_list_assets(const tecs_project *project, const tecs_build *build, tecs_listing *assets)
{
    return list_own_files(project, build, false, assets);
}

bool tecs_print_contents(const tecs_project *project, const tecs_build *build, const char *package)
{
    tecs_listing kept = {0}, left_out = {0}, all = {0};
    tecs_file whole = {0};
    bool listed = list_own_files(project, build, false, &kept) && list_own_files(project, build, true, &left_out) &&
                  tecs_check_uv(tecs_file_stat(&whole, package), package) &&
                  (whole.kind != TECS_FILE_FOLDER || tecs_list_files(&all, package, NULL, NULL));
    if (listed) {
        print_files("the game's own", &kept);
        print_files("left out", &left_out);
        printf("  with the engine: ");
        print_size(whole.kind == TECS_FILE_FOLDER ? size_of(&all) : whole.size);
        puts("");
    }
    tecs_listing_free(&kept);
    tecs_listing_free(&left_out);
    tecs_listing_free(&all);
    return listed;
}
