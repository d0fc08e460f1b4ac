// A C game as a folder for a web server, and as a zip of that folder. src/hosts/web/page/page.js reads what this
// writes.
#include "base/buffer.h"
#include "base/hash.h"
#include "base/span.h"
#include "cli/package/package.h"
#include "cli/web/web.h"
#include "os/os.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    PIECE_BYTES = 64 << 20, // hosts limit the number of files and the size of each, so the game's go into a few pieces
    MOST_MEGABYTES = 2000,  // the page holds them in one buffer
};

typedef struct site {
    const tecs_project *project;
    tecs_build *build;
    tecs_package_folder *folder;

    uint64_t version; // a hash of all that the page loads, so that no cache mixes two versions
    size_t code_size;
    int piece_count;
    tecs_buffer piece_sizes; // text
} site;

static bool write_file(site *out, const char *name, const void *data, size_t size)
{
    out->version = tecs_hash_word(out->version) + tecs_digest(data, size);
    return tecs_package_folder_write(out->folder, name, data, size);
}

// ---- The game's own files ----

static bool write_piece(site *out, tecs_buffer *waiting)
{
    char name[32];
    size_t size = waiting->size < PIECE_BYTES ? waiting->size : PIECE_BYTES;
    snprintf(name, sizeof name, "data-%d.bin", ++out->piece_count);
    if (!write_file(out, name, waiting->data, size) ||
        !tecs_text_print(&out->piece_sizes, "%s%zu", out->piece_count > 1 ? " " : "", size))
        return false;
    memmove(waiting->data, waiting->data + size, waiting->size - size);
    waiting->size -= size;
    return true;
}

static bool check_total_size(const site *out, const tecs_listing *assets)
{
    uint64_t total = 0;
    ARRAY_EACH (asset, assets->files)
        total += asset->size;
    return total <= MOST_MEGABYTES * UINT64_C(1000000) ||
           tecs_fail("%s: its files take %" PRIu64 " MB, and a page can hold %d MB", out->project->name,
                     total / 1000000, MOST_MEGABYTES);
}

static bool write_assets(site *out)
{
    tecs_listing assets = {0};
    tecs_buffer waiting = {0}, bytes = {0};
    tecs_path path;
    bool written = tecs_c_list_assets(out->project, out->build, &assets) && check_total_size(out, &assets) &&
                   tecs_web_check_materials(out->project, &assets);
    ARRAY_EACH (asset, assets.files) {
        written = written && tecs_path_in(&path, out->project->build.text, asset->path) &&
                  tecs_os_read_file(path.text, &bytes) && tecs_append_text(&waiting, asset->path) &&
                  tecs_append_u32(&waiting, (uint32_t)bytes.size) && tecs_append_span(&waiting, tecs_span_of(&bytes));
        while (written && waiting.size >= PIECE_BYTES)
            written = write_piece(out, &waiting);
    }
    written = written && (!waiting.size || write_piece(out, &waiting));
    tecs_listing_free(&assets);
    tecs_buffer_free(&waiting);
    tecs_buffer_free(&bytes);
    return written;
}

// ---- The code and the page ----

static bool copy_file(site *out, const char *path, size_t *size)
{
    tecs_buffer bytes = {0};
    bool copied = tecs_os_read_file(path, &bytes) && write_file(out, tecs_path_name(path), bytes.data, bytes.size);
    if (size)
        *size = bytes.size;
    tecs_buffer_free(&bytes);
    return copied;
}

static bool copy_from_sdk(site *out, const char *file)
{
    tecs_path path;
    return tecs_platform_sdk_path(out->build->platform, file, &path) && copy_file(out, path.text, NULL);
}

static bool write_code(site *out)
{
    tecs_path path;
    if (!tecs_platform_product(out->build->platform, out->project, &path) || !copy_file(out, path.text, NULL))
        return false;
    *strrchr(path.text, '/') = 0;
    return tecs_path_in(&path, path.text, "game.wasm") && copy_file(out, path.text, &out->code_size) &&
           copy_from_sdk(out, "page/page.js") && copy_from_sdk(out, "page/saves.js");
}

static bool print_as_html(tecs_buffer *html, const char *text)
{
    bool printed = true;
    for (; printed && *text; text++)
        printed = strchr("&<>\"'\r", *text) ? tecs_text_print(html, "&#%d;", *text) : tecs_text_append(html, text, 1);
    return printed;
}

static bool fill_in(const site *out, const char *template, tecs_buffer *html)
{
    char version[20], code_size[24];
    snprintf(version, sizeof version, "%016" PRIx64, out->version);
    snprintf(code_size, sizeof code_size, "%zu", out->code_size);
    const struct {
        const char *mark, *value;
    } blanks[] = {{"@NAME@", out->project->name},
                  {"@VERSION@", version},
                  {"@CODE_SIZE@", code_size},
                  {"@PIECE_SIZES@", tecs_text_of(&out->piece_sizes)}};
    bool filled = true;
    while (filled && *template) {
        size_t i = 0;
        while (i < COUNT_OF(blanks) && !tecs_starts_with(template, blanks[i].mark))
            i++;
        filled = i < COUNT_OF(blanks) ? print_as_html(html, blanks[i].value) : tecs_text_append(html, template, 1);
        template += i < COUNT_OF(blanks) ? strlen(blanks[i].mark) : 1;
    }
    return filled;
}

static bool write_page(site *out)
{
    tecs_path path;
    tecs_buffer template = {0}, html = {0};
    bool written = tecs_platform_sdk_path(out->build->platform, "page/index.html", &path) &&
                   tecs_os_read_file(path.text, &template) && fill_in(out, tecs_text_of(&template), &html) &&
                   write_file(out, "index.html", html.data, html.size);
    tecs_buffer_free(&template);
    tecs_buffer_free(&html);
    return written;
}

bool tecs_web_write_site(const tecs_project *project, tecs_build *build, tecs_package_folder *folder)
{
    site out = {.project = project, .build = build, .folder = folder};
    bool written = write_assets(&out) && write_code(&out) && write_page(&out) && copy_from_sdk(&out, "NOTICES.txt") &&
                   tecs_package_folder_commit(folder);
    tecs_buffer_free(&out.piece_sizes);
    return written;
}

// The zip is flat, since itch.io looks for index.html at its top.
bool tecs_web_package(const tecs_project *project, tecs_build *build, const char *dist, tecs_path *name)
{
    tecs_package_folder folder = {0};
    snprintf(name->text, sizeof name->text, "%s-web", project->name);
    bool packed = tecs_package_folder_open(&folder, dist, name->text, &build->diagnostics) &&
                  tecs_web_write_site(project, build, &folder) && tecs_package_folder_zip(&folder, true, name);
    tecs_package_folder_close(&folder);
    return packed;
}
