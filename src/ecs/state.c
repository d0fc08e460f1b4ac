// Pushing and popping are queued step by step, since a policy may be a call of the host's.
#include "ecs/state.h"

#include "ecs/archetype.h"
#include "ecs/calls.h"
#include "ecs/event.h"
#include "ecs/reload/plug.h"
#include "ecs/slots.h"
#include "ecs/stage.h"

#include <stdio.h>

// One more than its position among the world's states, or 0.
static uint32_t find(const tecs_world *world, const char *name)
{
    uint32_t number = name ? world->states.count : 0;
    while (number && strcmp(world->states.at[number - 1]->options.name, name) != 0)
        number--;
    return number;
}

static tecs_state *top(const tecs_world *world)
{
    return world->state_stack.count ? world->state_stack.at[world->state_stack.count - 1] : NULL;
}

tecs_state *tecs_state_of(tecs_world *world, const char *name)
{
    if (find(world, name))
        return world->states.at[find(world, name) - 1];
    char tag_name[256];
    if (!name || !*name || snprintf(tag_name, sizeof tag_name, "%sState", name) >= (int)sizeof tag_name) {
        tecs_fail("a state needs a `name` of at most %zu bytes", sizeof tag_name - sizeof "State");
        return NULL;
    }
    const tecs_type *type = tecs_type_register(&(tecs_type){.name = tag_name});
    tecs_state state = {.options = {tecs_arena_text(&world->lasting, name), .on_exit.apply = TECS_STATE_DESPAWN},
                        .tag = type ? tecs_component_of(world, type) : NULL};
    tecs_state *kept = state.tag && state.options.name ? tecs_arena_copy(&world->lasting, &state, sizeof state) : NULL;
    return kept && ARRAY_PUSH(world->states, kept) ? kept : NULL;
}

const tecs_type *tecs_create_state_raw(tecs_world *world, const tecs_state_options *options)
{
    tecs_state *state = tecs_state_of(world, options->name);
    if (!state) {
        tecs_blame(world, "tecs_create_state");
        return NULL;
    }
    if (state->created && !tecs_replugging(world)) {
        tecs_report(world, "tecs_create_state: there is a state called %s already", options->name);
        return NULL;
    }
    const char *name = state->options.name;
    state->options = *options;
    state->options.name = name;
    if (!options->on_exit.apply)
        state->options.on_exit.apply = TECS_STATE_DESPAWN;
    state->created = true;
    return &state->tag->schema->type;
}

void tecs_states_changed(tecs_world *world)
{
    tecs_ways_forget(world, NULL);
    world->root = top(world) ? tecs_archetype_with(world, world->empty_table, top(world)->tag) : world->empty_table;
    if (!world->root) {
        world->root = world->empty_table;
        tecs_blame(world, "the state stack");
    }
}

const char *tecs_peek_state(const tecs_world *world)
{
    return top(world) ? top(world)->options.name : NULL;
}

bool tecs_share_state(tecs_world *world, tecs_entity entity, tecs_entity other)
{
    if (!tecs_alive(world, entity) || !tecs_alive(world, other))
        return tecs_report(world, "tecs_share_state: both entities must be alive");
    bool shared = !tecs_has(world, other, Paused) || tecs_set(world, entity, TECS(Paused));
    for (uint32_t i = 0; shared && i < world->states.count; i++) {
        const tecs_type *tag = &world->states.at[i]->tag->schema->type;
        if (tecs_get_raw(world, other, tag))
            shared = tecs_set(world, entity, (tecs_value){.type = tag});
        else
            tecs_remove_raw(world, entity, tag);
    }
    return shared;
}

// ---- Policies ----

// By id, so staged changes count, and Disabled hides no one. In the order of slots, whatever the world's history.
static bool list_tagged(const tecs_world *world, const tecs_component *tag, tecs_entity_list *list)
{
    for (uint32_t at = 1; at < world->slots.count; at++) {
        const tecs_slot *slot = &world->slots.at[at];
        if (!(slot->stamp & SLOT_DEAD) && tecs_table_column(tecs_archetype_by_id(world, slot), tag) &&
            !ARRAY_PUSH(*list, tecs_entity_in(world, at)))
            return false;
    }
    return true;
}

static void apply(tecs_world *world, const tecs_state *state, tecs_state_action action)
{
    tecs_entity_list tagged = {0};
    if (action > TECS_STATE_KEEP && !list_tagged(world, state->tag, &tagged))
        tecs_blame(world, state->options.name);
    const tecs_type *tag = action <= TECS_STATE_RESUME ? TECS_TYPE(Paused) : TECS_TYPE(Disabled);
    ARRAY_EACH (entity, tagged) {
        if (action == TECS_STATE_DESPAWN)
            tecs_despawn(world, *entity);
        else if (action == TECS_STATE_PAUSE || action == TECS_STATE_DISABLE)
            tecs_set(world, *entity, (tecs_value){.type = tag});
        else
            tecs_remove_raw(world, *entity, tag);
    }
    free(tagged.at);
}

// Applies the policy, and queues its call and then the event.
static void follow(tecs_world *world, const tecs_state *state, tecs_state_policy policy, tecs_value event)
{
    apply(world, state, policy.apply);
    tecs_call *call = policy.call || policy.script ? tecs_call_queue(world, CALL_PLAIN, policy.script) : NULL;
    if (call)
        call->plain = (struct tecs_plain_call){.run = policy.call};
    tecs_component *component = tecs_component_known(world, event.type);
    if (component)
        tecs_event_queue(world, 0, component, event.data);
}

// The argument of each step is a state's position among the world's.

static void enter(tecs_world *world, uint64_t position)
{
    tecs_state *state = world->states.at[position];
    if (!ARRAY_PUSH(world->state_stack, state)) {
        tecs_blame(world, "tecs_push_state");
        return;
    }
    tecs_states_changed(world);
    follow(world, state, state->options.on_enter, TECS(StateEnter, .state = state->options.name));
}

static void blur_then_enter(tecs_world *world, uint64_t position)
{
    const tecs_state *covered = top(world);
    if (covered)
        follow(world, covered, covered->options.on_blur,
               TECS(StateBlur, .state = covered->options.name, .pushed = world->states.at[position]->options.name));
    tecs_step_queue(world, enter, position);
}

static void focus(tecs_world *world, uint64_t position)
{
    const tecs_state *uncovered = top(world);
    if (uncovered)
        follow(world, uncovered, uncovered->options.on_focus,
               TECS(StateFocus, .state = uncovered->options.name, .popped = world->states.at[position]->options.name));
}

// The state is off the stack before its policy runs, so that what the policy spawns is not left with its tag.
static void exit_then_focus(tecs_world *world, uint64_t position)
{
    const tecs_state *state = world->states.at[position];
    world->state_stack.count--;
    tecs_states_changed(world);
    follow(world, state, state->options.on_exit, TECS(StateExit, .state = state->options.name));
    tecs_step_queue(world, focus, position);
}

static bool begin(tecs_world *world, tecs_step_fn *step, const char *name)
{
    if (tecs_replugging(world))
        return true;
    uint32_t mark = world->calls.count;
    tecs_step_queue(world, step, find(world, name) - 1);
    tecs_calls_drain(world, mark);
    tecs_settle(world);
    return true;
}

bool tecs_push_state(tecs_world *world, const char *name)
{
    if (!find(world, name) || !world->states.at[find(world, name) - 1]->created)
        return tecs_report(world, "tecs_push_state: there is no state called %s", name ? name : "(null)");
    return begin(world, blur_then_enter, name);
}

bool tecs_pop_state(tecs_world *world)
{
    if (!top(world))
        return tecs_report(world, "tecs_pop_state: the stack is empty");
    return begin(world, exit_then_focus, tecs_peek_state(world));
}
