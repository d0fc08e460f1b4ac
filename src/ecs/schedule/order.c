// Putting the systems of a phase in order.
#include "ecs/schedule/system.h"

enum {
    UNSEEN,
    ON_PATH,
    PLACED
};

static bool lists(const char *const *names, const char *name)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

static bool must_precede(const tecs_system *first, const tecs_system *second)
{
    return first->status == SYSTEM_ACTIVE && first->phase == second->phase &&
           (lists(first->before, second->name) || lists(second->after, first->name));
}

// The other systems have no cycle among them, so any cycle passes through the new one. Its names go to tecs_error().
static bool leads_to(const tecs_world *world, tecs_system *from, const tecs_system *goal)
{
    from->mark = ON_PATH;
    ARRAY_EACH (next, world->schedule.systems) {
        if (!must_precede(from, *next) || !tecs_system_is_current(world, *next))
            continue;
        if (*next == goal)
            return !tecs_fail("%s -> %s", from->name, goal->name);
        if ((*next)->mark == UNSEEN && leads_to(world, *next, goal))
            return !tecs_fail("%s -> %s", from->name, tecs_error());
    }
    return false;
}

bool tecs_system_check_order(const tecs_world *world, tecs_system *added)
{
    ARRAY_EACH (system, world->schedule.systems)
        (*system)->mark = UNSEEN;
    return !leads_to(world, added, added) || tecs_wrap_error("`before` and `after` form a cycle");
}

// Appends the system after all that must precede it. The phase's list holds the result in its first `count` items,
// and the systems sorted by `order` in the next `count`.
static void place(tecs_phase_node *node, tecs_system *system, uint32_t count)
{
    system->mark = PLACED;
    for (tecs_system **other = node->systems.at + count; other < node->systems.at + 2 * (size_t)count; other++)
        if ((*other)->mark == UNSEEN && must_precede(*other, system))
            place(node, *other, count);
    node->systems.at[node->systems.count++] = system;
}

void tecs_systems_sort(tecs_world *world, tecs_phase phase)
{
    tecs_phase_node *node = world->schedule.phases.at[phase];
    uint32_t count = tecs_systems_prune(world, phase);
    node->systems.count = 0;
    node->before_children = count;
    node->stale = false;
    if (!count)
        return;

    tecs_system **wanted = node->systems.at + count, **end = wanted;
    bool constrained = false;
    ARRAY_EACH (system, world->schedule.systems) {
        if ((*system)->phase != phase || (*system)->status != SYSTEM_ACTIVE)
            continue;
        tecs_system **at = end++;
        for (; at > wanted && at[-1]->order > (*system)->order; at--)
            *at = at[-1];
        *at = *system;
        constrained |= *(*system)->before || *(*system)->after;
        (*system)->mark = UNSEEN;
    }
    for (tecs_system **system = wanted; system < end; system++)
        if (!constrained)
            node->systems.at[node->systems.count++] = *system;
        else if ((*system)->mark == UNSEEN)
            place(node, *system, count);

    for (uint32_t i = count; i--;)
        if (node->systems.at[i]->then_children)
            node->before_children = i + 1;
}
