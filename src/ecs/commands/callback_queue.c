// Making the queued calls, or handing them to the host one at a time.
#include "ecs/commands/callback_queue.h"

#include "ecs/commands/event.h"
#include "ecs/query/query.h"

static bool is_due(const tecs_call *call)
{
    return call->kind == CALL_EVENT  ? !call->event.node->removed
           : call->kind == CALL_ROWS ? !call->rows.query->destroyed
                                     : call->kind != CALL_DONE;
}

static tecs_rows rows_of(tecs_world *world, const tecs_call *call)
{
    return (tecs_rows){.world = world,
                       .entities = tecs_table_ids(call->rows.table) + call->rows.row,
                       .count = (int)call->rows.count,
                       .user = call->rows.query->user,
                       .cursor = {call->rows.query, call->rows.table, call->rows.table->id, .row = call->rows.row}};
}

// The callback may queue further calls, so `call` is not valid once it has begun.
static void make_call(tecs_world *world, tecs_call *call)
{
    int scopes = world->scopes, defers = world->defers, kind = call->kind;
    call->kind = CALL_DONE;
    if (kind == CALL_EVENT) {
        call->event.node->observer.call(world, call->event.data, call->event.node->observer.user);
    } else if (kind == CALL_ROWS) {
        tecs_rows rows = rows_of(world, call);
        call->rows.run(&rows);
    } else if (kind == CALL_PLAIN) {
        call->plain.run(world);
    } else {
        call->step.run(world, call->step.argument);
    }
    world->scopes = scopes;
    world->defers = defers;
}

// Stops at a host callback. Returns its position, or the queue's length if there is none.
static uint32_t make_calls_from(tecs_world *world, uint32_t at)
{
    for (; at < world->calls.count; at++) {
        tecs_call *call = &world->calls.at[at];
        if (!is_due(call))
            continue;
        if (call->host_callback)
            break;
        make_call(world, call);
    }
    return at;
}

void tecs_calls_drain(tecs_world *world, uint32_t mark)
{
    if (make_calls_from(world, mark) == world->calls.count)
        world->calls.count = mark;
    else if (!world->commands.stalled || world->commands.stalled > mark)
        world->commands.stalled = mark + 1;
}

bool tecs_calls_pull(tecs_world *world, tecs_call_iterator *iterator)
{
    uint32_t at = make_calls_from(world, iterator->state.next);
    if (world->commands.stalled > iterator->state.mark)
        world->commands.stalled = 0;
    if (at >= world->calls.count) {
        world->calls.count = iterator->state.next = iterator->state.mark;
        return false;
    }

    tecs_call *call = &world->calls.at[at];
    iterator->host_callback = call->host_callback;
    if (call->kind == CALL_EVENT) {
        iterator->kind = TECS_CALL_EVENT;
        iterator->event = call->event.data;
        iterator->event_type = &call->event.node->event->schema->type;
        iterator->address = call->event.address;
    } else if (call->kind == CALL_ROWS) {
        iterator->kind = TECS_CALL_ROWS;
        iterator->rows = rows_of(world, call);
    } else {
        iterator->kind = TECS_CALL_PLAIN;
        iterator->event = call->plain.data;
    }
    call->kind = CALL_DONE;
    iterator->state.next = at + 1;
    return true;
}

const uint32_t *tecs_stalled(const tecs_world *world)
{
    return &world->commands.stalled;
}

bool tecs_request(tecs_world *world, int host_callback, const void *argument, size_t size)
{
    if (!host_callback)
        return tecs_report(world, "tecs_request: the script is 0");
    uint32_t mark = world->calls.count;
    const void *copy = tecs_arena_copy(&world->commands.arena, argument, size);
    if (!copy || !ARRAY_PUSH(world->calls, (tecs_call){CALL_PLAIN, host_callback, .plain.data = copy}))
        return tecs_report_error(world, "tecs_request");
    world->commands.needs_barrier = true;
    tecs_calls_drain(world, mark);
    return true;
}
