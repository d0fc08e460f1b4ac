// Finds the file that a path with the wrong capitals means.
#include "files/letter_case.h"

#include "files/zip_reader.h"
#include "os/os.h"

#include <string.h>
#include <unicase.h>
#include <unistr.h>

bool tecs_same_but_for_case(const char *a, const char *b)
{
    while (*a && *b) {
        ucs4_t first, second;
        int first_length = u8_strmbtouc(&first, (const uint8_t *)a);
        int second_length = u8_strmbtouc(&second, (const uint8_t *)b);
        if (first_length < 0 || second_length < 0)
            return strcmp(a, b) == 0;
        if (uc_toupper(first) != uc_toupper(second))
            return false;
        a += first_length;
        b += second_length;
    }
    return *a == *b;
}

static bool match_in_archive(const tecs_zip *archive, const char *path, tecs_path *match)
{
    const tecs_zip_entry *entry;
    for (uint32_t i = 0; (entry = tecs_zip_entry_at(archive, i)); i++)
        if (tecs_same_but_for_case(entry->name, path))
            return !tecs_zip_find(archive, path) && tecs_path_normalise(match, entry->name);
    return false;
}

typedef struct step_search {
    const char *wanted;
    tecs_path *path; // gains the step
    bool found;
} step_search;

static bool take_if_alike(const char *name, void *user)
{
    step_search *search = user;
    search->found =
        tecs_same_but_for_case(name, search->wanted) && tecs_path_join(search->path, search->path->text, name);
    return !search->found;
}

// Adds to `path` the name in that folder which is `step`, or else is like it.
static bool take_step(const char *top, tecs_path *path, const char *step)
{
    tecs_path folder, exact;
    tecs_file_status status;
    if (!tecs_path_join(&folder, top, path->text) || !tecs_path_join(&exact, folder.text, step))
        return false;
    if (tecs_os_stat(exact.text, &status))
        return tecs_path_join(path, path->text, step);
    step_search search = {step, path, false};
    tecs_os_list_folder(folder.text, take_if_alike, &search);
    return search.found;
}

static bool match_on_disk(const char *top, const tecs_path *path, tecs_path *match)
{
    tecs_path steps = *path;
    bool found = tecs_path_normalise(match, *path->text == '/' ? "/" : ".");
    for (char *step = steps.text, *end; found && step; step = end) {
        if ((end = strchr(step, '/')))
            *end++ = 0;
        found = take_step(top, match, step);
    }
    return found && strcmp(match->text, path->text) != 0 && tecs_same_but_for_case(match->text, path->text);
}

bool tecs_root_near_match(const tecs_root *root, const char *path, tecs_path *match)
{
    tecs_path normal;
    return tecs_path_normalise(&normal, path) &&
           (root->archive ? match_in_archive(root->archive, normal.text, match)
                          : match_on_disk(root->folder ? root->folder : ".", &normal, match));
}
