// The list of parts, and the loops over it.
#include "app/parts.h"

#include "app/app.h"
#include "base/assert.h"

#include <tecs/ecs/embed.h>
#include <tecs/ecs/replug.h>

// The build writes parts.inc, with a line PART(NAME) for each name in TECS_PARTS.
#define PART(name) extern const tecs_part tecs_part_##name;
#include "parts.inc"
#undef PART

static const tecs_part *const engine_parts[] = {
#define PART(name) &tecs_part_##name,
#include "parts.inc"
#undef PART
};

bool tecs_app_install_part(tecs_app *app, const tecs_part *part, const tecs_config *config)
{
    ASSERT(part->install);
    ASSERT(app->frames == 0);
    return part->install(app->world, config) && ARRAY_PUSH(app->parts, part);
}

bool tecs_app_install_parts(tecs_app *app, const tecs_config *config)
{
    for (size_t i = 0; i < COUNT_OF(engine_parts); i++)
        if (!tecs_app_install_part(app, engine_parts[i], config))
            return false;
    return true;
}

bool tecs_parts_name_handles(tecs_world *world)
{
    for (size_t i = 0; i < COUNT_OF(engine_parts); i++)
        if (engine_parts[i]->name_handles && !engine_parts[i]->name_handles(world))
            return false;
    return true;
}

// Errors are held back, since a file that is being edited is often broken and the next save may mend it.
int tecs_app_reload_asset(tecs_app *app, const char *path)
{
    bool replaced = false, broken = false;
    app->asset_saves++;
    tecs_hold_errors(app->world);
    ARRAY_EACH (part, app->parts) {
        int count = (*part)->reload_asset ? (*part)->reload_asset(app->world, path) : 0;
        replaced |= count > 0;
        broken = count < 0;
        if (broken)
            break;
    }
    return tecs_release_errors(app->world) && !broken ? replaced : -1;
}

void tecs_app_rebind_parts(tecs_app *app, void *(*moved)(void *pointer, void *user), void *user)
{
    ARRAY_EACH (part, app->parts)
        if ((*part)->rebind)
            (*part)->rebind(app->world, moved, user);
}

void tecs_app_print_stats(tecs_app *app, FILE *out)
{
    ARRAY_EACH (part, app->parts)
        if ((*part)->print_stats)
            (*part)->print_stats(app->world, out);
}
