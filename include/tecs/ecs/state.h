// The state stack: title, level, pause menu. Whatever is spawned gets the tag of the state on top.
#pragma once

#include <tecs/ecs/world.h>

TECS_BEGIN_C

// At address 0, each after the policy of the same name.
TECS_EVENT(StateEnter, (tecs_string, state));
TECS_EVENT(StateExit, (tecs_string, state));
TECS_EVENT(StateBlur, (tecs_string, state), (tecs_string, pushed));
TECS_EVENT(StateFocus, (tecs_string, state), (tecs_string, popped));

typedef enum tecs_state_action {
    TECS_STATE_DEFAULT, // despawn on exit, otherwise keep
    TECS_STATE_KEEP,
    TECS_STATE_DESPAWN,
    TECS_STATE_PAUSE,
    TECS_STATE_RESUME,
    TECS_STATE_DISABLE,
    TECS_STATE_ENABLE,
} tecs_state_action;

typedef struct tecs_state_policy {
    tecs_state_action apply; // to the entities that have the state's tag
    tecs_plugin_fn *call;    // after that
    int host_callback;       // see embed.h
} tecs_state_policy;

typedef struct tecs_state_options {
    const char *name;
    tecs_state_policy on_enter, on_exit;
    tecs_state_policy on_blur, on_focus; // when another state covers it, and uncovers it
} tecs_state_options;

// Returns the state's tag. It is named after the state: for "Menu", TECS_TAG(MenuState) declares the same type.
#define tecs_create_state(world, ...) tecs_create_state_raw(world, TECS_OPTIONS_(tecs_state_options, __VA_ARGS__))
const tecs_type *tecs_create_state_raw(tecs_world *world, const tecs_state_options *options);

bool tecs_push_state(tecs_world *world, const char *name);
bool tecs_pop_state(tecs_world *world);
const char *tecs_peek_state(const tecs_world *world); // NULL while the stack is empty

// Moves an entity into the state of another, paused if that one is: for what is spawned on its behalf, at a time when
// some other state may be on top. Both must be alive.
bool tecs_share_state(tecs_world *world, tecs_entity entity, tecs_entity other);

TECS_END_C
