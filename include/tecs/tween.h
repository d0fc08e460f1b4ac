// Tweens, which move numeric fields of any component to new values over time. A tween is an entity of its own, which is
// despawned when it ends or when its target is gone. It stands still while it or its target is Paused.
// With the target 0, it moves the fields of a resource, such as the Camera.
//
//     tecs_entity rise = tecs_tween(world, door, Transform2D, "y", .to = {-32}, .relative = true, .seconds = 0.5F);
//     tecs_tween(world, door, Tint, "r g b", .to = {1, 0, 0}, .ease = TECS_EASE_OUT_QUAD, .after = rise);
#pragma once

#include <tecs/ecs.h>

TECS_BEGIN_C

// clang-format off
typedef enum tecs_ease {
    TECS_EASE_LINEAR,
    TECS_EASE_IN_QUAD,    TECS_EASE_OUT_QUAD,    TECS_EASE_IN_OUT_QUAD,
    TECS_EASE_IN_CUBIC,   TECS_EASE_OUT_CUBIC,   TECS_EASE_IN_OUT_CUBIC,
    TECS_EASE_IN_QUART,   TECS_EASE_OUT_QUART,   TECS_EASE_IN_OUT_QUART,
    TECS_EASE_IN_QUINT,   TECS_EASE_OUT_QUINT,   TECS_EASE_IN_OUT_QUINT,
    TECS_EASE_IN_SINE,    TECS_EASE_OUT_SINE,    TECS_EASE_IN_OUT_SINE,
    TECS_EASE_IN_EXPO,    TECS_EASE_OUT_EXPO,    TECS_EASE_IN_OUT_EXPO,
    TECS_EASE_IN_CIRC,    TECS_EASE_OUT_CIRC,    TECS_EASE_IN_OUT_CIRC,
    TECS_EASE_IN_BACK,    TECS_EASE_OUT_BACK,    TECS_EASE_IN_OUT_BACK,
    TECS_EASE_IN_ELASTIC, TECS_EASE_OUT_ELASTIC, TECS_EASE_IN_OUT_ELASTIC,
    TECS_EASE_IN_BOUNCE,  TECS_EASE_OUT_BOUNCE,  TECS_EASE_IN_OUT_BOUNCE,
} tecs_ease;
// clang-format on

double tecs_ease_at(tecs_ease ease, double share); // 0 up to a share of 0, and 1 from 1

enum {
    TECS_MAX_TWEENED_FIELDS = 4,
    TECS_FOREVER = -1, // as a number of loops or rounds
};

TECS_COMPONENT(FieldTween, (tecs_entity, target), (tecs_string, component), // without one, the tween only waits
               (tecs_string, fields), // with spaces between them: "x y", "aim.x", "levels[2]"
               TECS_ARRAY(double, to, TECS_MAX_TWEENED_FIELDS), TECS_ARRAY(double, from, TECS_MAX_TWEENED_FIELDS),
               (bool, has_from), // otherwise it starts from the values that it finds
               (bool, relative), // `to` is added to those
               (bool, yoyo),     // each loop goes there and back, in `seconds` each way
               (bool, unscaled), // it ignores the time scale and freezes
               (float, seconds, 1), (float, delay), (tecs_ease, ease), (int, loops, 1),
               (tecs_entity, after), // a tween; tecs_tween adds the time that is left of it to `delay`

               // The engine keeps these.
               (double, time),                     // since it was made, or since this round of its sequence began
               (double, period), (int, rounds, 1), // of a sequence that repeats
               (tecs_entity, first),               // of its sequence, if that is another
               (float, progress),                  // eased: 0 at `from` and 1 at `to`
               (uint32_t, serial), (bool, running), (bool, finished),
               (uint8_t, overridden), // a bit for each field that a later tween has taken over
               (bool, by_host),       // it sends TweenStepped, and Lua writes the fields
               TECS_UNSAVED(uint32_t, binding));

TECS_TAG(FixedTween); // on a tween: it advances in fixed steps, as a moving platform must

// At the tween, then at its target, then at 0. A tween that is cancelled, or whose target is gone, sends none.
TECS_EVENT(TweenFinished, (tecs_entity, tween), (tecs_entity, target));
TECS_EVENT(TweenStepped, (tecs_entity, tween), (double, progress), (bool, starts), (uint8_t, overridden)); // at 0

// Both take the fields of FieldTween, and return the tween, or 0 if those are wrong.
#define tecs_tween(world, entity, T, field_names, ...)                                                                \
    tecs_tween_start(world, (const FieldTween *)TECS(FieldTween, .target = (entity), .component = TECS_TYPE(T)->name, \
                                                     .fields = (field_names), __VA_ARGS__)                            \
                                .data)
tecs_entity tecs_tween_start(tecs_world *world, const FieldTween *tween);

// Plays the sequence that ends in `last` that many times in all. Call it before the first of them has ended.
bool tecs_tween_repeat(tecs_world *world, tecs_entity last, int rounds);

// The fields keep the values that they have reached. These visit all tweens; tecs_despawn ends a single one at once.
void tecs_tween_cancel(tecs_world *world, tecs_entity tween); // its whole sequence; the first may have ended
void tecs_tween_cancel_all(tecs_world *world, tecs_entity target);

bool tecs_tween_install(tecs_world *world); // a game's world has it already

TECS_END_C
