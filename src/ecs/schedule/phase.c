// The built-in phases, and registering, enabling and disabling phases.
#include "ecs/schedule/phase.h"

#include "base/memory.h"
#include "ecs/reload/hooks.h"

static const struct {
    const char *name;
    tecs_phase parent;
} built_in[TECS_FIRST_CUSTOM_PHASE] = {
    [TECS_NO_PHASE] = {"", TECS_NO_PHASE},
    [TECS_STARTUP_GROUP] = {"StartupGroup", TECS_NO_PHASE},
    [TECS_PRE_STARTUP] = {"PreStartup", TECS_STARTUP_GROUP},
    [TECS_STARTUP] = {"Startup", TECS_STARTUP_GROUP},
    [TECS_POST_STARTUP] = {"PostStartup", TECS_STARTUP_GROUP},
    [TECS_MAIN_GROUP] = {"MainGroup", TECS_NO_PHASE},
    [TECS_FIRST] = {"First", TECS_MAIN_GROUP},
    [TECS_PRE_UPDATE] = {"PreUpdate", TECS_MAIN_GROUP},
    [TECS_FIXED_UPDATE_GROUP] = {"FixedUpdateGroup", TECS_MAIN_GROUP},
    [TECS_FIXED_FIRST] = {"FixedFirst", TECS_FIXED_UPDATE_GROUP},
    [TECS_FIXED_PRE_UPDATE] = {"FixedPreUpdate", TECS_FIXED_UPDATE_GROUP},
    [TECS_FIXED_UPDATE] = {"FixedUpdate", TECS_FIXED_UPDATE_GROUP},
    [TECS_FIXED_POST_UPDATE] = {"FixedPostUpdate", TECS_FIXED_UPDATE_GROUP},
    [TECS_FIXED_LAST] = {"FixedLast", TECS_FIXED_UPDATE_GROUP},
    [TECS_UPDATE] = {"Update", TECS_MAIN_GROUP},
    [TECS_POST_UPDATE] = {"PostUpdate", TECS_MAIN_GROUP},
    [TECS_RENDER_GROUP] = {"RenderGroup", TECS_MAIN_GROUP},
    [TECS_RENDER_FIRST] = {"RenderFirst", TECS_RENDER_GROUP},
    [TECS_PRE_RENDER] = {"PreRender", TECS_RENDER_GROUP},
    [TECS_RENDER] = {"Render", TECS_RENDER_GROUP},
    [TECS_DRAW] = {"Draw", TECS_RENDER},
    [TECS_POST_RENDER] = {"PostRender", TECS_RENDER_GROUP},
    [TECS_RENDER_LAST] = {"RenderLast", TECS_RENDER_GROUP},
    [TECS_LAST] = {"Last", TECS_MAIN_GROUP},
    [TECS_SHUTDOWN_GROUP] = {"ShutdownGroup", TECS_NO_PHASE},
    [TECS_PRE_SHUTDOWN] = {"PreShutdown", TECS_SHUTDOWN_GROUP},
    [TECS_SHUTDOWN] = {"Shutdown", TECS_SHUTDOWN_GROUP},
    [TECS_POST_SHUTDOWN] = {"PostShutdown", TECS_SHUTDOWN_GROUP},
};

// Puts a new phase before `next` among the parent's children, or last.
static bool add(tecs_world *world, const char *name, tecs_phase parent, tecs_phase next)
{
    tecs_phase phase = (tecs_phase)world->schedule.phases.count;
    tecs_phase_node *node = tecs_arena_alloc(&world->lasting, sizeof *node, _Alignof(tecs_phase_node));
    if (!node || !(name = tecs_arena_text(&world->lasting, name)) || !ARRAY_PUSH(world->schedule.phases, node))
        return false;
    *node = (tecs_phase_node){name, parent, .next_sibling = next, .enabled = true,
                              .fixed = phase == TECS_FIXED_UPDATE_GROUP};
    if (!parent)
        return true;
    node->enabled = world->schedule.phases.at[parent]->enabled;
    node->fixed |= world->schedule.phases.at[parent]->fixed;
    tecs_phase *link = &world->schedule.phases.at[parent]->first_child;
    while (*link != next)
        link = &world->schedule.phases.at[*link]->next_sibling;
    *link = phase;
    return true;
}

bool tecs_phases_init(tecs_world *world)
{
    for (size_t i = 0; i < COUNT_OF(built_in); i++)
        if (!add(world, built_in[i].name, built_in[i].parent, TECS_NO_PHASE))
            return false;
    return true;
}

void tecs_phases_free(tecs_world *world)
{
    ARRAY_EACH (node, world->schedule.phases)
        tecs_free((*node)->systems.at);
    tecs_free(world->schedule.phases.at);
}

static tecs_phase named(const tecs_world *world, const char *name)
{
    for (uint32_t phase = 1; phase < world->schedule.phases.count; phase++)
        if (!strcmp(world->schedule.phases.at[phase]->name, name))
            return (tecs_phase)phase;
    return TECS_NO_PHASE;
}

static bool place(tecs_world *world, const tecs_phase_options *options)
{
    if (!options->name || !*options->name)
        return tecs_fail("a phase needs a `name`");
    if (named(world, options->name))
        return tecs_fail("there is a phase called %s already", options->name);
    if (!!options->parent + !!options->before + !!options->after > 1)
        return tecs_fail("%s: give only one of `parent`, `before` and `after`", options->name);
    if (world->schedule.phases.count > TECS_MAX_PHASE)
        return tecs_fail("a world has at most %d phases", TECS_MAX_PHASE);

    tecs_phase anchor = options->parent ? options->parent : options->before ? options->before : options->after;
    const tecs_phase_node *node = anchor ? tecs_phase_at(world, anchor) : NULL;
    if (anchor && !node)
        return false;
    if (!node || options->parent)
        return add(world, options->name, anchor, TECS_NO_PHASE);
    if (!node->parent)
        return tecs_fail("%s cannot be a neighbour of %s, which is in no group", options->name, node->name);
    return add(world, options->name, node->parent, options->before ? anchor : node->next_sibling);
}

tecs_phase tecs_register_phase_raw(tecs_world *world, const tecs_phase_options *options)
{
    if (tecs_refuse_in_parallel(world, "tecs_register_phase"))
        return TECS_NO_PHASE;
    if (tecs_reload_allows_duplicate(world) && options->name && named(world, options->name))
        return named(world, options->name);
    return (tecs_phase)(place(world, options) ? world->schedule.phases.count - 1
                                              : tecs_report_error(world, "tecs_register_phase"));
}

// A phase always has a higher number than its parent.
static bool set_enabled(tecs_world *world, tecs_phase root, bool enabled)
{
    if (!tecs_phase_at(world, root))
        return false;
    if (tecs_reload_drops_change(world, 0))
        return true;
    for (uint32_t phase = root; phase < world->schedule.phases.count; phase++) {
        uint32_t ancestor = phase;
        while (ancestor > root)
            ancestor = world->schedule.phases.at[ancestor]->parent;
        if (ancestor == root)
            world->schedule.phases.at[phase]->enabled = enabled;
    }
    return true;
}

bool tecs_enable_phase(tecs_world *world, tecs_phase phase)
{
    if (tecs_refuse_in_parallel(world, "tecs_enable_phase"))
        return false;
    return set_enabled(world, phase, true) || tecs_report_error(world, "tecs_enable_phase");
}

bool tecs_disable_phase(tecs_world *world, tecs_phase phase)
{
    if (tecs_refuse_in_parallel(world, "tecs_disable_phase"))
        return false;
    return set_enabled(world, phase, false) || tecs_report_error(world, "tecs_disable_phase");
}

bool tecs_phase_enabled(const tecs_world *world, tecs_phase phase)
{
    const tecs_phase_node *node = tecs_phase_at(world, phase);
    return node && node->enabled;
}

const char *tecs_phase_name(const tecs_world *world, tecs_phase phase)
{
    const tecs_phase_node *node = tecs_phase_at(world, phase);
    return node ? node->name : NULL;
}
