// A C game as a folder: its executable, its assets, and in lib/ the libraries that a player may lack.
#include "cli/build.h"
#include "cli/c_plan.h"
#include "cli/package.h"

#include <stdio.h>
#include <string.h>

static bool copy_into(const char *folder, const char *name, const char *from)
{
    tecs_path to;
    return tecs_path_join(&to, folder, name) && tecs_copy_file(from, to.text);
}

// A library with a search path of its own, such as PulseAudio's, would not look in lib/ for what it needs. So the
// executable asks for every library itself.
static bool link_shipped(const tecs_project *project, const tecs_words *libraries, tecs_path *shipped)
{
    static const char plan[] = TECS_RELEASE_FOLDER "/build.ninja", target[] = TECS_SHIPPED;
    tecs_buffer options = {0}, output = {0};
    tecs_path path;
    bool linked = tecs_text_print(&options, "-Wl,--no-as-needed");
    ARRAY_EACH (library, *libraries)
        linked = linked && tecs_path_beside(&path, *library, ".") && tecs_text_print(&options, " -L") &&
                 tecs_text_quote(&options, path.text) && tecs_text_print(&options, " -l:") &&
                 tecs_text_quote(&options, tecs_path_name(*library));
    linked = linked && tecs_path_join(&path, project->folder.text, TECS_SHIPPED_OPTIONS) &&
             tecs_write_file(path.text, options.data, options.size) &&
             tecs_path_join(shipped, project->folder.text, target) && tecs_delete_tree(shipped->text) &&
             tecs_run_tool((const char *[]){"ninja", "-C", project->folder.text, "-f", plan, target, NULL}, &output);
    tecs_buffer_free(&options);
    tecs_buffer_free(&output);
    return linked;
}

static bool copy_program(const tecs_project *project, const char *executable, const char *folder)
{
    tecs_path shipped, to;
    tecs_buffer output = {0};
    tecs_listing libraries = {0};
    const char *strip[] = {"strip", "-R", ".note.gnu.build-id", "-o", to.text, shipped.text, NULL};
    bool copied = tecs_list_libraries(&libraries, executable) && link_shipped(project, &libraries.paths, &shipped) &&
                  tecs_path_join(&to, folder, tecs_path_name(executable)) && tecs_run_tool(strip, &output);
    ARRAY_EACH (library, libraries.paths)
        copied = copied && tecs_path_join(&to, folder, tecs_is_spare_library(*library) ? "lib/spare" : "lib") &&
                 copy_into(to.text, tecs_path_name(*library), *library);
    copied = copied && tecs_path_join(&to, folder, "lib/NOTICES.txt") && tecs_write_notices(to.text, &libraries.paths);
    tecs_listing_free(&libraries);
    tecs_buffer_free(&output);
    return copied;
}

static bool fill(const tecs_project *project, const tecs_words *files, const char *folder)
{
    tecs_command game = {0};
    tecs_path from;
    bool filled = tecs_make_folders(folder) && tecs_c_command(project, &(tecs_launch){0}, &game) &&
                  copy_program(project, game.arguments.at[0], folder);
    ARRAY_EACH (file, *files)
        filled = filled && tecs_path_join(&from, project->build.text, *file) && copy_into(folder, *file, from.text);
    tecs_command_free(&game);
    return filled;
}

// The last package goes only once the new one is whole.
bool tecs_c_package(const tecs_project *project, const tecs_words *files, tecs_path *package)
{
    tecs_path draft;
    return tecs_path_join(&draft, package->text, ".draft") && tecs_delete_tree(draft.text) &&
           tecs_path_join(package, package->text, *project->name ? project->name : "game") &&
           fill(project, files, draft.text) && tecs_delete_tree(package->text) &&
           (!rename(draft.text, package->text) || tecs_fail("%s: cannot be replaced", package->text));
}
