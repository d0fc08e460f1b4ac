// The state stack. Pushing and popping are queued step by step, since a policy may be a host callback.
#include "ecs/schedule/state.h"

#include "base/memory.h"
#include "ecs/commands/callback_queue.h"
#include "ecs/commands/event.h"
#include "ecs/commands/pending.h"
#include "ecs/commands/spawn_cache.h"
#include "ecs/reload/hooks.h"
#include "ecs/storage/archetype.h"
#include "ecs/storage/slots.h"

#include <stdio.h>

// One more than its position among the world's states, or 0.
static uint32_t find(const tecs_world *world, const char *name)
{
    uint32_t number = name ? world->schedule.states.count : 0;
    while (number && strcmp(world->schedule.states.at[number - 1]->options.name, name) != 0)
        number--;
    return number;
}

static tecs_game_state *top(const tecs_world *world)
{
    return world->schedule.state_stack.count ? world->schedule.state_stack.at[world->schedule.state_stack.count - 1]
                                             : NULL;
}

tecs_game_state *tecs_state_of(tecs_world *world, const char *name)
{
    if (find(world, name))
        return world->schedule.states.at[find(world, name) - 1];
    char tag_name[256];
    if (!name || !*name || snprintf(tag_name, sizeof tag_name, "%sState", name) >= (int)sizeof tag_name) {
        tecs_fail("a state needs a `name` of at most %zu bytes", sizeof tag_name - sizeof "State");
        return NULL;
    }
    const tecs_type *type = tecs_type_register(&(tecs_type){.name = tag_name});
    tecs_game_state state = {.options = {tecs_arena_text(&world->lasting, name), .on_exit.apply = TECS_STATE_DESPAWN},
                             .tag = type ? tecs_component_of(world, type) : NULL};
    tecs_game_state *kept =
        state.tag && state.options.name ? tecs_arena_copy(&world->lasting, &state, sizeof state) : NULL;
    return kept && ARRAY_PUSH(world->schedule.states, kept) ? kept : NULL;
}

const tecs_type *tecs_create_state_raw(tecs_world *world, const tecs_state_options *options)
{
    if (tecs_refuse_in_parallel(world, "tecs_create_state"))
        return NULL;
    tecs_game_state *state = tecs_state_of(world, options->name);
    if (!state) {
        tecs_report_error(world, "tecs_create_state");
        return NULL;
    }
    if (state->created && !tecs_reload_allows_duplicate(world)) {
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
    tecs_spawn_caches_hide(world);
    world->storage.root = top(world) ? tecs_archetype_with(world, world->storage.empty_table, top(world)->tag)
                                     : world->storage.empty_table;
    if (!world->storage.root) {
        world->storage.root = world->storage.empty_table;
        tecs_report_error(world, "the state stack");
    }
}

const char *tecs_peek_state(const tecs_world *world)
{
    return top(world) ? top(world)->options.name : NULL;
}

void tecs_states_free(tecs_world *world)
{
    ARRAY_EACH (state, world->schedule.states)
        tecs_members_free(&(*state)->members);
    tecs_free(world->schedule.states.at);
    tecs_free(world->schedule.state_stack.at);
}

// ---- Members ----

static const tecs_type *tag_for(uint32_t given)
{
    return given == GAVE_PAUSED ? TECS_TYPE(Paused) : TECS_TYPE(Disabled);
}

static bool ever_applies(const tecs_game_state *state, tecs_state_action action)
{
    const tecs_state_options *on = &state->options;
    return on->on_enter.apply == action || on->on_exit.apply == action || on->on_blur.apply == action ||
           on->on_focus.apply == action;
}

// The GAVE_ bits of the tags that its policies can give.
static uint32_t tags_given_by(const tecs_game_state *state)
{
    return (ever_applies(state, TECS_STATE_PAUSE) ? GAVE_PAUSED : 0) |
           (ever_applies(state, TECS_STATE_DISABLE) ? GAVE_DISABLED : 0);
}

// All zero if nothing has been done to the entity.
static tecs_state_member member_in(const tecs_game_state *state, tecs_entity entity)
{
    const tecs_state_member *member = tecs_member_find(&state->members, entity);
    return member ? *member : (tecs_state_member){0};
}

bool tecs_state_on_top_has(tecs_world *world, tecs_entity entity)
{
    const tecs_game_state *state = top(world);
    return !state || (tecs_get_raw(world, entity, &state->tag->schema->type) && !member_in(state, entity).covered_push);
}

// If the entity has the tag already, the game gave it, and so no policy will take it back.
static bool give_tag(tecs_world *world, tecs_game_state *state, tecs_entity entity, uint32_t given)
{
    if (tecs_get_raw(world, entity, tag_for(given)))
        return true;
    tecs_state_member *member = tecs_member_of(&state->members, entity);
    if (!member)
        return tecs_report_error(world, state->options.name);
    member->given |= given;
    return tecs_set(world, entity, (tecs_value){.type = tag_for(given)});
}

static void take_tag_back(tecs_world *world, tecs_game_state *state, tecs_entity entity, uint32_t given)
{
    tecs_state_member *member = tecs_member_find(&state->members, entity);
    if (!member || !(member->given & given))
        return;
    member->given &= ~given;
    tecs_remove_raw(world, entity, tag_for(given));
}

// Lists the entities of the state's latest push. It goes through the slots and not a query, so that staged changes
// count, disabled entities are included, and the order does not depend on the world's history.
static tecs_entity_list list_members(tecs_world *world, const tecs_game_state *state)
{
    tecs_entity_list list = {0};
    bool ok = true;
    for (uint32_t at = 1; ok && at < world->slots.count; at++) {
        const tecs_slot *slot = &world->slots.at[at];
        if (!(slot->stamp & SLOT_DEAD) && tecs_table_column(tecs_archetype_by_id(world, slot), state->tag) &&
            !member_in(state, tecs_entity_in(world, at)).covered_push)
            ok = ARRAY_PUSH(list, tecs_entity_in(world, at));
    }
    if (!ok)
        tecs_report_error(world, state->options.name);
    return list;
}

void tecs_state_claim_tags(tecs_world *world, tecs_game_state *state)
{
    tecs_entity_list members = state == top(world) ? (tecs_entity_list){0} : list_members(world, state);
    ARRAY_EACH (entity, members) {
        uint32_t given = (tecs_has(world, *entity, Paused) ? GAVE_PAUSED : 0) |
                         (tecs_has(world, *entity, Disabled) ? GAVE_DISABLED : 0);
        if (state->created)
            given &= tags_given_by(state);
        tecs_state_member *member = given ? tecs_member_of(&state->members, *entity) : NULL;
        if (member)
            member->given = given;
        else if (given)
            tecs_report_error(world, state->options.name);
    }
    tecs_free(members.at);
}

static void leave(tecs_world *world, tecs_game_state *state, tecs_entity entity)
{
    take_tag_back(world, state, entity, GAVE_PAUSED);
    take_tag_back(world, state, entity, GAVE_DISABLED);
    tecs_member_forget(&state->members, entity);
    tecs_remove_raw(world, entity, &state->tag->schema->type);
}

static bool join(tecs_world *world, tecs_game_state *state, tecs_entity entity, tecs_state_member like)
{
    if (like.covered_push != member_in(state, entity).covered_push) {
        tecs_state_member *member = tecs_member_of(&state->members, entity);
        if (!member)
            return tecs_report_error(world, "tecs_share_state");
        member->covered_push = like.covered_push;
    }
    return tecs_set(world, entity, (tecs_value){.type = &state->tag->schema->type}) &&
           (!(like.given & GAVE_PAUSED) || give_tag(world, state, entity, GAVE_PAUSED)) &&
           (!(like.given & GAVE_DISABLED) || give_tag(world, state, entity, GAVE_DISABLED));
}

bool tecs_share_state(tecs_world *world, tecs_entity entity, tecs_entity other)
{
    if (tecs_refuse_in_parallel(world, "tecs_share_state"))
        return false;
    if (!tecs_alive(world, entity) || !tecs_alive(world, other))
        return tecs_report(world, "tecs_share_state: both entities must be alive");
    int scope = tecs_scope_open(world);
    ARRAY_EACH (state, world->schedule.states)
        if (!tecs_get_raw(world, other, &(*state)->tag->schema->type))
            leave(world, *state, entity);
    bool shared = true;
    ARRAY_EACH (state, world->schedule.states)
        if (shared && tecs_get_raw(world, other, &(*state)->tag->schema->type))
            shared = join(world, *state, entity, member_in(*state, other));
    shared = shared && (!tecs_has(world, other, Paused) || tecs_set(world, entity, TECS(Paused)));
    tecs_scope_close(world, scope);
    return shared;
}

// ---- A state that is pushed again, such as a dialog over a dialog ----

static uint32_t count_pushes(const tecs_world *world, const tecs_game_state *state)
{
    uint32_t count = 0;
    ARRAY_EACH (stacked, world->schedule.state_stack)
        count += *stacked == state;
    return count;
}

// Marks the entities that the state has so far, so that the policies of its next push leave them alone.
static void cover_members(tecs_world *world, tecs_game_state *state)
{
    uint32_t push = count_pushes(world, state);
    tecs_entity_list members = push ? list_members(world, state) : (tecs_entity_list){0};
    ARRAY_EACH (entity, members) {
        tecs_state_member *member = tecs_member_of(&state->members, *entity);
        if (member)
            member->covered_push = push;
        else
            tecs_report_error(world, "tecs_push_state");
    }
    tecs_free(members.at);
}

static void uncover_members(const tecs_world *world, tecs_game_state *state)
{
    uint32_t push = count_pushes(world, state);
    ARRAY_EACH (member, state->members.list)
        if (member->covered_push >= push)
            member->covered_push = 0;
    tecs_members_prune(&state->members, world);
}

// ---- Policies ----

// A policy takes back only the tags that the state's policies gave. If none of them gives that tag, the game does, and
// the policy removes it from all of the state's entities.
static void apply(tecs_world *world, tecs_game_state *state, tecs_state_action action)
{
    tecs_entity_list members = action > TECS_STATE_KEEP ? list_members(world, state) : (tecs_entity_list){0};
    uint32_t given = action <= TECS_STATE_RESUME ? GAVE_PAUSED : GAVE_DISABLED;
    tecs_state_action giving = given == GAVE_PAUSED ? TECS_STATE_PAUSE : TECS_STATE_DISABLE;
    ARRAY_EACH (entity, members) {
        if (action == TECS_STATE_DESPAWN)
            tecs_despawn(world, *entity);
        else if (action == giving)
            give_tag(world, state, *entity, given);
        else if (ever_applies(state, giving))
            take_tag_back(world, state, *entity, given);
        else
            tecs_remove_raw(world, *entity, tag_for(given));
    }
    tecs_free(members.at);
    tecs_members_prune(&state->members, world);
}

// An update may have changed the policy that gave a tag, and then no other would take it back.
static void undo_former_policies(tecs_world *world, tecs_game_state *state)
{
    uint32_t former = state->created ? ~tags_given_by(state) : 0;
    for (uint32_t i = 0; i < state->members.list.count; i++) {
        tecs_state_member member = state->members.list.at[i];
        for (uint32_t given = GAVE_PAUSED; given <= GAVE_DISABLED; given <<= 1)
            if (member.given & given & former && !member.covered_push && tecs_alive(world, member.entity))
                take_tag_back(world, state, member.entity, given);
    }
}

// Applies the policy, and queues its call and then the event.
static void run_policy(tecs_world *world, tecs_game_state *state, tecs_state_policy policy, tecs_value event)
{
    apply(world, state, policy.apply);
    tecs_call *call =
        policy.call || policy.host_callback ? tecs_call_queue(world, CALL_PLAIN, policy.host_callback) : NULL;
    if (call)
        call->plain = (struct tecs_plain_call){.run = policy.call};
    tecs_component *component = tecs_component_known(world, event.type);
    if (component)
        tecs_event_queue(world, 0, component, event.data);
}

// The argument of each step is a state's position among the world's.

static void enter(tecs_world *world, uint64_t position)
{
    tecs_game_state *state = world->schedule.states.at[position];
    if (!ARRAY_RESERVE(world->schedule.state_stack, (size_t)world->schedule.state_stack.count + 1)) {
        tecs_report_error(world, "tecs_push_state");
        return;
    }
    cover_members(world, state);
    world->schedule.state_stack.at[world->schedule.state_stack.count++] = state;
    tecs_states_changed(world);
    run_policy(world, state, state->options.on_enter, TECS(StateEnter, .state = state->options.name));
}

static void blur_then_enter(tecs_world *world, uint64_t position)
{
    tecs_game_state *covered = top(world);
    if (covered)
        run_policy(world, covered, covered->options.on_blur,
                   TECS(StateBlur, .state = covered->options.name,
                        .pushed = world->schedule.states.at[position]->options.name));
    tecs_step_queue(world, enter, position);
}

static void focus(tecs_world *world, uint64_t position)
{
    tecs_game_state *uncovered = top(world);
    if (!uncovered)
        return;
    undo_former_policies(world, uncovered);
    run_policy(world, uncovered, uncovered->options.on_focus,
               TECS(StateFocus, .state = uncovered->options.name,
                    .popped = world->schedule.states.at[position]->options.name));
}

// The state is off the stack before its policy runs, so that what the policy spawns is not left with its tag.
static void exit_then_focus(tecs_world *world, uint64_t position)
{
    tecs_game_state *state = world->schedule.states.at[position];
    world->schedule.state_stack.count--;
    tecs_states_changed(world);
    run_policy(world, state, state->options.on_exit, TECS(StateExit, .state = state->options.name));
    uncover_members(world, state);
    tecs_step_queue(world, focus, position);
}

static bool begin(tecs_world *world, tecs_step_fn *step, const char *name)
{
    if (tecs_reload_drops_change(world, 0))
        return true;
    uint32_t mark = world->calls.count;
    tecs_step_queue(world, step, find(world, name) - 1);
    tecs_calls_drain(world, mark);
    tecs_flush_if_needed(world);
    return true;
}

bool tecs_push_state(tecs_world *world, const char *name)
{
    if (tecs_refuse_in_parallel(world, "tecs_push_state"))
        return false;
    if (!find(world, name) || !world->schedule.states.at[find(world, name) - 1]->created)
        return tecs_report(world, "tecs_push_state: there is no state called %s", name ? name : "(null)");
    return begin(world, blur_then_enter, name);
}

bool tecs_pop_state(tecs_world *world)
{
    if (tecs_refuse_in_parallel(world, "tecs_pop_state"))
        return false;
    if (!top(world))
        return tecs_report(world, "tecs_pop_state: the stack is empty");
    return begin(world, exit_then_focus, tecs_peek_state(world));
}
