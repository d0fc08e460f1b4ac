// Writing JSON that is valid whatever it is given. A writer starts as {0}. LuaJIT's FFI reads this header too.
//
// `key` names the value in its object, and is NULL in a list or at the top. No call reports a failure: the writer
// remembers the first, and tecs_json_finish gives it.
#pragma once

#include <tecs/base.h>

typedef struct tecs_json_writer {
    tecs_buffer text;
    struct yajl_gen_t *generator;
    const char *failure;
} tecs_json_writer;

void tecs_json_begin_object(tecs_json_writer *out, const char *key);
void tecs_json_end_object(tecs_json_writer *out);
void tecs_json_begin_list(tecs_json_writer *out, const char *key);
void tecs_json_end_list(tecs_json_writer *out);

void tecs_json_put_null(tecs_json_writer *out, const char *key);
void tecs_json_put_bool(tecs_json_writer *out, const char *key, bool truth);
void tecs_json_put_entity(tecs_json_writer *out, const char *key, uint64_t entity); // a decimal string; null for 0
void tecs_json_put_raw(tecs_json_writer *out, const char *key,
                       const char *json); // what another writer has finished, or NULL

// Bytes that are not UTF-8 become U+FFFD. A NULL text is null.
void tecs_json_put_text(tecs_json_writer *out, const char *key, const char *text);
void tecs_json_put_bytes(tecs_json_writer *out, const char *key, const char *bytes, size_t size);

// JSON has no numbers for "NaN", "Infinity" and "-Infinity", so those are strings. So are whole numbers from 2^53 on,
// which JavaScript would round.
void tecs_json_put_number(tecs_json_writer *out, const char *key, double number);
void tecs_json_put_float(tecs_json_writer *out, const char *key, float number);
void tecs_json_put_int(tecs_json_writer *out, const char *key, int64_t number);
void tecs_json_put_uint(tecs_json_writer *out, const char *key, uint64_t number);

const char *tecs_json_finish(tecs_json_writer *out); // the text, which the writer owns; NULL after tecs_fail
void tecs_json_writer_free(tecs_json_writer *out);   // and leaves it as {0}

// Drops what was written, and finishes {"error": why} in its place. Never gives NULL.
const char *tecs_json_put_error(tecs_json_writer *out, const char *why);
