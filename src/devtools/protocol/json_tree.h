// JSON, parsed into a tree. LuaJIT's FFI reads this header too.
#pragma once

#include "base/arena.h"

#include <stdbool.h>

struct tecs_arena;

enum {
    TECS_MAX_JSON_DEPTH = 32
};

typedef enum tecs_json_kind {
    TECS_JSON_NULL,
    TECS_JSON_BOOL,
    TECS_JSON_NUMBER,
    TECS_JSON_TEXT,
    TECS_JSON_LIST,
    TECS_JSON_OBJECT,
} tecs_json_kind;

typedef struct tecs_json {
    tecs_json_kind kind;
    uint32_t count;   // of a list's or an object's items
    const char *key;  // NULL unless this is in an object
    const char *text; // of a text; of a number, as it was written
    double number;    // 0 or 1 for a bool
    struct tecs_json *first, *next;
} tecs_json;

// The tree lives in the arena. Returns NULL after tecs_fail.
const tecs_json *tecs_json_parse(struct tecs_arena *arena, const char *text, size_t size);

// Each of these takes a NULL object or value, as one that is missing.
const tecs_json *tecs_json_member(const tecs_json *object, const char *key);
const tecs_json *tecs_json_given(const tecs_json *object, const char *key); // NULL for a null too
const char *tecs_json_text_at(const tecs_json *object, const char *key);    // NULL unless it is a text
double tecs_json_number_at(const tecs_json *object, const char *key, double otherwise);
bool tecs_json_bool_at(const tecs_json *object, const char *key, bool otherwise);
uint64_t tecs_json_entity_at(const tecs_json *object, const char *key); // 0 unless it is an id

// Reads a whole number exactly, from a number or from a text of digits. Returns false if it is neither.
bool tecs_json_whole(const tecs_json *value, uint64_t *magnitude, bool *is_negative);
bool tecs_json_real(const tecs_json *value, double *number); // also from "NaN", "Infinity" and "-Infinity"

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define JSON_EACH(item, parent) for (const tecs_json *item = (parent) ? (parent)->first : NULL; item; item = item->next)
