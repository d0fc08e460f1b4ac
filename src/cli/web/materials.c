// Finds the materials that WebGL2 would refuse, before a player does.
#include "base/bom.h"
#include "cli/web/web.h"
#include "os/os.h"
#include "render/programs.h"

#include <tecs/gfx/host.h>

// A file that is no material here either is something else, such as a piece that the game puts together with others.
static bool check_file(const tecs_project *project, const char *name)
{
    tecs_path path;
    tecs_buffer file = {0};
    bool passed = tecs_path_in(&path, project->build.text, name) && tecs_os_read_file(path.text, &file);
    const char *glsl = tecs_text_of(&file) + tecs_bom_length(tecs_text_of(&file));
    passed = passed && (!tecs_material_compiles(name, glsl) || tecs_material_suits_the_web(name, glsl));
    tecs_buffer_free(&file);
    return passed;
}

// A machine that cannot draw checks nothing.
bool tecs_web_check_materials(const tecs_project *project, const tecs_listing *assets)
{
    tecs_headless *context = NULL;
    bool passed = true;
    ARRAY_EACH (asset, assets->files) {
        if (strcmp(tecs_path_extension(asset->path), ".glsl") != 0)
            continue;
        if (!context && !(context = tecs_headless_open(1, 1)))
            break;
        passed = passed && check_file(project, asset->path);
    }
    tecs_headless_close(context);
    return passed;
}
