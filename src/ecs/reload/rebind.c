// Keeping a world usable when the game's code is loaded at a new address, or crashes in a callback.
#include "ecs/commands/event.h"
#include "ecs/query/query.h"
#include "ecs/reload/state.h"
#include "ecs/schedule/state.h"
#include "ecs/schedule/system.h"

typedef struct rebinder {
    void *(*moved)(void *pointer, void *user);
    void *user;
} rebinder;

// `field` holds a pointer of any type, to data or to a function.
static void move(const rebinder *by, void *field)
{
    void *pointer;
    memcpy(&pointer, field, sizeof pointer);
    if (pointer && (pointer = by->moved(pointer, by->user)))
        memcpy(field, &pointer, sizeof pointer);
}

#define MOVE(by, ...) move_all(by, (void *[]){__VA_ARGS__}, COUNT_OF(((void *[]){__VA_ARGS__})))

static void move_all(const rebinder *by, void **fields, size_t count)
{
    for (size_t i = 0; i < count; i++)
        move(by, fields[i]);
}

static void move_observers(const rebinder *by, tecs_observer_list *list)
{
    for (tecs_observer_node *node = list->first; node; node = node->next) {
        tecs_observer moved = node->observer;
        MOVE(by, &moved.call, &moved.user);
        tecs_observer_replace(list, node, moved);
    }
}

static void move_opaque(const tecs_type *type, void *values, size_t count, void *by)
{
    const tecs_schema *schema = (const tecs_schema *)type;
    const size_t word = sizeof(void *);
    for (const tecs_leaf *leaf = schema->leaves; leaf < schema->leaves + schema->leaf_count; leaf++) {
        size_t first = (leaf->offset + word - 1) / word * word, end = leaf->offset + (size_t)leaf->size * leaf->count;
        for (size_t i = 0; leaf->kind == TECS_FIELD_OPAQUE && type->alignment >= word && i < count; i++)
            for (size_t at = first; at + word <= end; at += word)
                move(by, (uint8_t *)values + i * type->size + at);
    }
}

void tecs_rebind(tecs_world *world, void *(*moved)(void *pointer, void *user), void *user)
{
    rebinder *by = &(rebinder){moved, user};
    ARRAY_EACH (system, world->schedule.systems) {
        MOVE(by, &(*system)->run, &(*system)->each, &(*system)->user);
        for (uint32_t i = 0; i < (*system)->test_count; i++)
            move(by, &(*system)->tests[i].term.predicate);
    }
    ARRAY_EACH (query, world->queries.all)
        MOVE(by, &(*query)->entered.call, &(*query)->left.call, &(*query)->user);
    ARRAY_EACH (list, world->commands.entity_observers)
        move_observers(by, list);
    ARRAY_EACH (component, world->components.all) {
        tecs_handle_names *names = &(*component)->handle_names;
        MOVE(by, &names->name_of, &names->id_of, &names->user);
        move_observers(by, &(*component)->observers);
    }
    ARRAY_EACH (state, world->schedule.states) {
        tecs_state_options *on = &(*state)->options;
        MOVE(by, &on->on_enter.call, &on->on_exit.call, &on->on_blur.call, &on->on_focus.call);
    }
    ARRAY_EACH (handler, world->snapshot.handlers)
        MOVE(by, &handler->save, &handler->check, &handler->load, &handler->adopts, &handler->keeps, &handler->user);
    ARRAY_EACH (attachment, world->attachments)
        MOVE(by, &attachment->object, &attachment->release);
    MOVE(by, &world->on_error, &world->on_error_user, &world->snapshot.log.on_note, &world->snapshot.log.user);
    tecs_visit_all(world, move_opaque, by);
}

void tecs_unwind(tecs_world *world)
{
    world->scopes = world->defers = 0;
    world->calls.count = world->commands.stalled = world->scratch.count = 0;
    world->schedule.running = NULL;
    world->holds_errors = world->in_parallel = false;
    world->snapshot.log.held_back = NULL;
    world->snapshot.whole = false;
    world->schedule.timing.in_fixed_step = false;
    world->commands.needs_barrier = true;
    ARRAY_EACH (node, world->schedule.phases)
        (*node)->open_cursors = 0;
    ARRAY_EACH (slot, world->slots)
        slot->stamp &= ~(SLOT_DYING | SLOT_MARKED | SLOT_CLEARED);
}
