// Declaring components, tags, events and resources. One declaration gives the struct, its defaults and a description
// of its fields. Types are known by name, so a declaration may stand in a header that many files include.
//
//     TECS_COMPONENT(Health, (float, points, 100), (tecs_entity, last_attacker), TECS_ARRAY(int, resistance, 4));
//     TECS_TAG(Boss, TECS_REQUIRES(Health));
//
// A field is (type, name) or (type, name, default). Its type may be a number, bool, an enum, tecs_entity, tecs_string,
// or anything declared by a macro on this page. Any other type is opaque: it works, but cannot be saved.
// A struct's default stands in braces: (tecs_vec2, aim, {1, 0}). A declaration holds up to 32 fields and options.
#pragma once

#include <tecs/base.h>
#include <tecs/ecs/macros.h>

TECS_BEGIN_C

// A slot in the low 32 bits and its generation above; always below 2^53. Zero is no entity, and the world's address.
typedef uint64_t tecs_entity;

// Text in a field. Spawning and setting copy it into the world, where it lasts while some field points to it.
typedef const char *tecs_string;

// clang-format off
#define TECS_COMPONENT(Name, ...)      TECS_DECLARE_(Name, 0, __VA_ARGS__)
#define TECS_TAG(...)                  TECS_DECLARE_EMPTY_(__VA_ARGS__, TECS_FLAG_(0)) // also an event without fields
#define TECS_EVENT(Name, ...)          TECS_DECLARE_(Name, 0, __VA_ARGS__)
#define TECS_RESOURCE(Name, ...)       TECS_DECLARE_(Name, 0, __VA_ARGS__)
#define TECS_STRUCT(Name, ...)         TECS_DECLARE_(Name, 0, __VA_ARGS__) // for use as the type of a field
#define TECS_RELATIONSHIP(...)         TECS_DECLARE_RELATIONSHIP_(__VA_ARGS__, TECS_FLAG_(0)) // has a `target` field
#define TECS_HANDLE(name)              TECS_DECLARE_(name, TECS_TYPE_HANDLE, (uint32_t, id)) // see tecs_name_handles

// Other forms of field.
#define TECS_ARRAY(type, name, length) TECS_ARRAY_(type, name, length)
#define TECS_UNSAVED(type, name)       TECS_UNSAVED_(type, name) // is zero after a restore

// Options, which go among the fields.
#define TECS_REQUIRES(...)             TECS_REQUIRES_(__VA_ARGS__)      // added, with their defaults, where missing
#define TECS_SPARSE                    TECS_FLAG_(TECS_TYPE_SPARSE)     // quicker to add and remove, slower to query
#define TECS_TRANSIENT                 TECS_FLAG_(TECS_TYPE_TRANSIENT)  // snapshots leave the component out
#define TECS_DERIVED                   TECS_FLAG_(TECS_TYPE_DERIVED)    // snapshots leave its whole entity out
#define TECS_PERSISTENT                TECS_FLAG_(TECS_TYPE_PERSISTENT) // snapshots hold this resource
#define TECS_TUNABLE                   TECS_FLAG_(TECS_TYPE_TUNABLE)    // a reload applies edits to the plugin's spawns
#define TECS_EXCLUSIVE                 TECS_FLAG_(TECS_TYPE_EXCLUSIVE)  // a new target replaces the old one
#define TECS_CASCADE                   TECS_FLAG_(TECS_TYPE_CASCADE)    // exclusive, and despawned with the target

// Snapshots that know the type, or one of its fields, by an older name keep their data. Give one for each older name:
// TECS_FORMERLY(Hitpoints) for the type, and TECS_FORMERLY(points, hp) for its field `points`.
#define TECS_FORMERLY(...)             TECS_FORMERLY_(__VA_ARGS__)

// A value to spawn, set or emit. Fields go by name, and one that is left out takes its default:
// TECS(Transform2D, .x = 10), TECS(Boss).
#define TECS(...)                      TECS_VALUE_(__VA_ARGS__, )
#define TECS_FROM(T, pointer)          TECS_POINTER_(T, pointer, false) // a value that you already have
#define TECS_EACH(T, array)            TECS_POINTER_(T, array, true)    // a value for each entity of tecs_spawn_batch

#define TECS_TYPE(T)                   TECS_TYPE_(T) // the description, which the functions named *_raw take
#define TECS_TYPES(...)                {{TECS_ADDRESSES_(__VA_ARGS__)}}
// clang-format on

enum {
    TECS_MAX_TYPES = 32
};

typedef struct tecs_type tecs_type;

// Ends at the first NULL.
typedef struct tecs_types {
    const tecs_type *at[TECS_MAX_TYPES];
} tecs_types;

typedef struct tecs_value {
    const tecs_type *type;
    const void *data; // NULL: the defaults
    bool each;        // `data` is an array, for tecs_spawn_batch
    bool sparse_;     // the macros set these, for the compiler to see
    uint32_t size_;
} tecs_value;

// ---- Descriptions, for tools and for types made at run time ----

typedef enum tecs_field_kind {
    TECS_FIELD_OPAQUE,
    TECS_FIELD_BOOL,
    TECS_FIELD_INT,
    TECS_FIELD_UINT,
    TECS_FIELD_FLOAT,
    TECS_FIELD_ENTITY,
    TECS_FIELD_STRING,
    TECS_FIELD_HANDLE,
    TECS_FIELD_STRUCT,
} tecs_field_kind;

typedef enum tecs_type_flag {
    TECS_TYPE_SPARSE = 1 << 0,
    TECS_TYPE_TRANSIENT = 1 << 1,
    TECS_TYPE_DERIVED = 1 << 2,
    TECS_TYPE_PERSISTENT = 1 << 3,
    TECS_TYPE_RELATIONSHIP = 1 << 4,
    TECS_TYPE_EXCLUSIVE = 1 << 5,
    TECS_TYPE_CASCADE = 1 << 6,
    TECS_TYPE_HANDLE = 1 << 7,
    TECS_TYPE_TUNABLE = 1 << 8,
} tecs_type_flag;

typedef struct tecs_field {
    const char *name;
    const char *type_name;
    tecs_field_kind kind; // if opaque, `type_name` may still identify a string, a handle or a struct
    uint32_t offset;
    uint32_t size;  // of one element
    uint32_t count; // of elements; 0 if this is no array
    bool unsaved;
    const tecs_type *nested; // of a struct or a handle; filled in by the engine
} tecs_field;

typedef struct tecs_former_name {
    const char *field; // a field's name, or a path such as "aim.x"; NULL for the type itself
    const char *name;
} tecs_former_name;

struct tecs_type {
    uint32_t index; // set by the engine; the same for all identical declarations
    const char *name;
    uint32_t size; // 0 for a tag
    uint32_t alignment;
    uint32_t flags;           // tecs_type_flag
    const tecs_field *fields; // ends at a field without a name
    const void *defaults;     // NULL: all zero
    tecs_types required;
    const void *const *required_values;   // if set, one for each required type; a NULL one means its defaults
    const tecs_former_name *former_names; // optional; ends at one without a name
    uint64_t key_;
};

// Copies a description. The copy lasts as long as the process, and has the kind of every field worked out.
const tecs_type *tecs_type_register(const tecs_type *description);
const tecs_type *tecs_type_find(const char *name); // the latest type of that name, or NULL
const tecs_type *tecs_type_at(uint32_t index);     // counts from 1; NULL past the last

void tecs_type_announce_(tecs_type *declared);

TECS_END_C
