// The table of requests.
#include "devtools/protocol/requests.h"

#include <string.h>

// clang-format off
#define ARGUMENTS(...) (const tecs_argument_info[]){__VA_ARGS__, {0}}
#define CHOICES(...)   (const char *const[]){__VA_ARGS__, NULL}
#define NO_ARGUMENTS   (const tecs_argument_info[]){{0}}

#define BOOL(text, ...)               {.name = (text), .kind = TECS_ARGUMENT_BOOL, .description = __VA_ARGS__}
#define TEXT(text, ...)               {.name = (text), .kind = TECS_ARGUMENT_TEXT, .description = __VA_ARGS__}
#define TEXTS(text, ...)              {.name = (text), .kind = TECS_ARGUMENT_TEXTS, .description = __VA_ARGS__}
#define ENTITY(text, ...)             {.name = (text), .kind = TECS_ARGUMENT_ENTITY, .description = __VA_ARGS__}
#define OBJECT(text, ...)             {.name = (text), .kind = TECS_ARGUMENT_OBJECT, .description = __VA_ARGS__}
#define INTEGER(text, low, high, ...) {.name = (text), .kind = TECS_ARGUMENT_INTEGER, .least = (low), .most = (high), \
                                       .description = __VA_ARGS__}
#define NUMBER(text, low, high, ...)  {.name = (text), .kind = TECS_ARGUMENT_NUMBER, .least = (low), .most = (high), \
                                       .description = __VA_ARGS__}

#define ANY_COUNT 9007199254740991.0 // the largest whole number that every reader of JSON keeps exact

const tecs_request_info tecs_requests[] = {
    // ---- Types ----

    {.name = "types",
     .description = "Lists the types of components and resources, by name.",
     .answer = "{types: [{name, kind: component|tag|relationship|table, entities, resource: bool, "
               "index (rises in the order of declaration)}]}",
     .arguments = ARGUMENTS(TEXT("search", "Only types whose name holds this text."))},

    {.name = "describe",
     .description = "Describes a type: its fields, their kinds and their defaults.",
     .answer = "{name, kind, flags: [text], requires: [type], defaults: {field: value}, fields: [{name, type, "
               "kind: bool|int|uint|float|entity|text|handle|struct|opaque, count (of an array), "
               "fields (of a struct)}]}",
     .arguments = ARGUMENTS(TEXT("type", "The type's name.", .required = true))},

    // ---- Entities and resources ----

    {.name = "query",
     .description = "Lists a page of the entities that meet all given conditions, in a stable order.",
     .answer = "{total, entities: [{id, name, parent, children (a count, up to 100000), types: [type], "
               "components (if asked for): {type: value}}]}",
     .arguments = ARGUMENTS(
         TEXTS("with", "Components that an entity must have."),
         TEXTS("without", "Components that an entity must not have."),
         TEXT("search", "An id, or a part of an entity's Name, of its Key or of the name of one of its components."),
         ENTITY("parent", "Only the children of this entity."),
         BOOL("roots", "Only entities without a parent."),
         TEXTS("values", "Components whose values are to be in the answer."),
         INTEGER("offset", 0, ANY_COUNT, "How many matches to skip."),
         INTEGER("limit", 0, 1000, "How many matches to list; 100 by default."))},

    {.name = "get",
     .description = "Gives every field of an entity's components. Entities are ids in strings, and assets are names.",
     .answer = "{id, name, parent, children (a count), ancestors (root first): [{id, name, index}], "
               "index, bounds (on the picture, or null): {left, top, right, bottom}, "
               "components: {type: {field: value}}}; a relationship with several targets is a list of values",
     .arguments = ARGUMENTS(
         ENTITY("entity", "The entity's id.", .required = true),
         TEXTS("types", "Only these components."),
         BOOL("indexes", "Also says where `query` lists it and each ancestor among their siblings."))},

    {.name = "resources",
     .description = "Gives every field of the world's resources.",
     .answer = "{resources: {type: {field: value}}}",
     .arguments = ARGUMENTS(TEXTS("types", "Only these resources."))},

    {.name = "set",
     .description = "Changes fields of an entity's components, or of resources, and keeps the other fields. A "
                    "component that the entity lacks is added.",
     .answer = "{}",
     .changes_game = true, .edits_world = true,
     .arguments = ARGUMENTS(
         ENTITY("entity", "The entity's id, which `components` needs."),
         OBJECT("components", "Values by type, such as {\"Transform2D\": {\"x\": 10}, \"Boss\": {}}. An array takes a "
                              "whole list, or some elements by their index from 0: {\"2\": 7}."),
         OBJECT("resources", "Values by type, in the same form."))},

    {.name = "remove",
     .description = "Removes components from an entity.",
     .answer = "{}",
     .changes_game = true, .edits_world = true,
     .arguments = ARGUMENTS(
         ENTITY("entity", "The entity's id.", .required = true),
         TEXTS("types", "The components to remove.", .required = true))},

    {.name = "spawn",
     .description = "Spawns an entity. Fields that are left out take their defaults.",
     .answer = "{id}",
     .changes_game = true, .edits_world = true,
     .arguments = ARGUMENTS(OBJECT("components", "Values by type, such as {\"Transform2D\": {\"x\": 10}}."))},

    {.name = "despawn",
     .description = "Despawns an entity, with its children.",
     .answer = "{}",
     .changes_game = true, .edits_world = true,
     .arguments = ARGUMENTS(ENTITY("entity", "The entity's id.", .required = true))},

    // ---- The picture and the player ----

    {.name = "screenshot",
     .description = "Gives the game's next picture, as a PNG file in base64.",
     .answer = "{png, width, height, full_width, full_height}",
     .arguments = ARGUMENTS(INTEGER("width", 1, 16384, "Shrinks the picture by a whole factor, to at most this width."))},

    {.name = "pick",
     .description = "Lists the entities that are drawn at a point of the picture, front first.",
     .answer = "{entities: [{id, name, bounds: {left, top, right, bottom}}]}",
     .arguments = ARGUMENTS(
         NUMBER("x", -1e6, 1e6, "In pixels of the full picture, from its left.", .required = true),
         NUMBER("y", -1e6, 1e6, "From its top.", .required = true))},

    {.name = "input",
     .description = "Sends input, which the next frame that runs sees as if the player had given it.",
     .answer = "{}",
     .changes_game = true,
     .arguments = ARGUMENTS(
         TEXT("key", "A key, such as \"space\", \"a\" or \"left\"."),
         INTEGER("mouse", 1, 5, "A button of the mouse: 1 is the left one, and 2 the right."),
         TEXT("gamepad", "A button of a gamepad, such as \"a\" or \"dpleft\"."),
         TEXT("action", "What happens to those; by default a tap, which holds them for one frame.",
              .choices = CHOICES("tap", "press", "release")),
         TEXT("axis", "An axis of a gamepad, such as \"leftx\", which goes to `value`."),
         NUMBER("value", -1, 1, "The position of the axis."),
         NUMBER("x", -1e6, 1e6, "Moves the mouse first, to this many units from the window's left."),
         NUMBER("y", -1e6, 1e6, "From its top."),
         NUMBER("wheel", -1000, 1000, "Turns the mouse's wheel, away from the player."),
         TEXT("text", "Types this text."))},

    // ---- The game as a whole ----

    {.name = "systems",
     .description = "Lists the systems by phase, in the order in which they run, with their times in milliseconds a "
                    "frame. Timing starts with the first such request.",
     .answer = "{seconds (that the times cover), phases: [{name, enabled, systems: [{name, enabled, ms (the mean), "
               "max_ms, label (its function, if it was given no name), history (oldest first): [ms]}]}]}",
     .arguments = NO_ARGUMENTS},

    {.name = "switch",
     .description = "Switches a system off, or on again.",
     .answer = "{}",
     .changes_game = true, .edits_world = true,
     .arguments = ARGUMENTS(
         TEXT("system", "The system's name.", .required = true),
         BOOL("enabled", "Whether it is to run.", .required = true))},

    {.name = "assets",
     .description = "Lists the loaded assets and their memory, largest first.",
     .answer = "{total, bytes, assets: [{kind, name, bytes, width and height (of an image)}]}",
     .arguments = ARGUMENTS(
         TEXT("search", "Only assets whose name holds this text."),
         INTEGER("offset", 0, ANY_COUNT, "How many to skip."),
         INTEGER("limit", 0, 10000, "How many to list; 1000 by default."))},

    {.name = "stats",
     .description = "Gives the game's counters, and whether it runs. This costs next to nothing.",
     .answer = "{frame, time, fps, frame_ms, entities, archetypes, systems, paused, faulted, error (or null), "
               "run (new with each process), reloads, log_lines}",
     .arguments = NO_ARGUMENTS},

    {.name = "log",
     .description = "Gives the last lines that the game and the engine have printed.",
     .answer = "{lines: [{number, stream: out|err, text}], next (the `since` of the next request), run}",
     .arguments = ARGUMENTS(
         INTEGER("since", 0, ANY_COUNT, "Only lines from this number on. The first is 0."),
         INTEGER("limit", 0, 1000, "At most so many of the newest; 200 by default."))},

    {.name = "errors",
     .description = "Says what is wrong now: a build that failed, a fault that has stopped the game, or files that "
                    "could not be loaded. Each is null or empty if all is well.",
     .answer = "{latest (the gravest of these), build, reload, fault, files: [{path, error}], "
               "engine (the last error that the engine has reported to a C game), run}",
     .arguments = NO_ARGUMENTS},

    // ---- The timeline ----

    {.name = "timeline",
     .description = "Says which frames the game can go back to, and where it is.",
     .answer = "{frame, first, last, seconds, first_seconds, last_seconds, paused, faulted, speed, replaying, bytes, "
               "budget, note}",
     .arguments = NO_ARGUMENTS},

    {.name = "pause",
     .description = "Stops the game's time.",
     .answer = "as that of timeline",
     .changes_game = true,
     .arguments = NO_ARGUMENTS},

    {.name = "play",
     .description = "Lets the game's time run: after a rewind with the recorded input, and then with the player's.",
     .answer = "as that of timeline",
     .changes_game = true,
     .arguments = NO_ARGUMENTS},

    {.name = "take_over",
     .description = "Drops the frames after this one, and plays on with the player's input.",
     .answer = "as that of timeline",
     .changes_game = true,
     .arguments = NO_ARGUMENTS},

    {.name = "speed",
     .description = "Slows the game's time down.",
     .answer = "as that of timeline",
     .changes_game = true,
     .arguments = ARGUMENTS(NUMBER("speed", 0.05, 1, "1 is normal.", .required = true))},

    {.name = "step",
     .description = "Runs some frames, and pauses.",
     .answer = "as that of timeline",
     .changes_game = true,
     .arguments = ARGUMENTS(INTEGER("frames", -100000, 100000, "How many, or how many back; 1 by default."))},

    {.name = "rewind",
     .description = "Goes to an earlier or later frame of the timeline, and pauses.",
     .answer = "as that of timeline",
     .changes_game = true,
     .arguments = ARGUMENTS(
         INTEGER("frame", 0, ANY_COUNT, "The frame to go to."),
         NUMBER("seconds", 0, 1e6, "Or how far to go back."),
         INTEGER("frames", 0, ANY_COUNT, "Or how many frames to go back."))},

    {.name = "changes",
     .description = "Says what has changed in an entity between two frames.",
     .answer = "{entity, from, to, existed, exists, changes: [{component, field, before, after}]}",
     .arguments = ARGUMENTS(
         ENTITY("entity", "The entity's id.", .required = true),
         INTEGER("from", 0, ANY_COUNT, "The earlier frame.", .required = true),
         INTEGER("to", 0, ANY_COUNT, "The later frame; by default the present one."))},

    {.name = "save_recording",
     .description = "Saves a stretch of the timeline as a recording.",
     .answer = "{path, from, to}",
     .changes_game = true,
     .arguments = ARGUMENTS(
         TEXT("path", "The file to write."),
         INTEGER("from", 0, ANY_COUNT, "Its first frame; by default the timeline's."),
         INTEGER("to", 0, ANY_COUNT, "Its last frame; by default the timeline's."))},

    {0},
};
// clang-format on

const tecs_request_info *tecs_request_named(const char *name)
{
    for (const tecs_request_info *request = tecs_requests; request->name; request++)
        if (!strcmp(request->name, name))
            return request;
    return NULL;
}
