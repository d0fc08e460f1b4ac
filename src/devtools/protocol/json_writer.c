// yajl's generator, with what it lacks: text that is not UTF-8, numbers that are not finite, and a limit.
#include "devtools/protocol/json_writer.h"

#include "base/memory.h"
#include "devtools/protocol/decimal.h"
#include "devtools/protocol/requests.h"
#include "devtools/protocol/utf8.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <yajl/yajl_gen.h>

static const char no_memory[] = "out of memory";

static void fail(tecs_json_writer *out, const char *why)
{
    if (!out->failure)
        out->failure = why;
}

static void append(void *user, const char *bytes, size_t size)
{
    tecs_json_writer *out = user;
    if (out->text.size + size > TECS_MAX_ANSWER_SIZE)
        fail(out, "the answer would be larger than 32 MiB: ask for less");
    else if (!out->failure && !tecs_buffer_append(&out->text, bytes, size))
        fail(out, no_memory);
}

static void check(tecs_json_writer *out, yajl_gen_status status)
{
    if (status != yajl_gen_status_ok)
        fail(out, "the answer is nested too deeply");
}

static void write_text(tecs_json_writer *out, const char *bytes, size_t size)
{
    tecs_buffer mended = {0};
    bool is_whole = true;
    size_t copied = 0;
    for (size_t at = 0, length; at < size; at += length ? length : 1) {
        length = tecs_utf8_length(bytes + at, size - at);
        if (!length) {
            is_whole = is_whole && tecs_buffer_append(&mended, bytes + copied, at - copied) &&
                       tecs_buffer_append(&mended, "\xef\xbf\xbd", 3);
            copied = at + 1;
        }
    }
    if (!copied)
        check(out, yajl_gen_string(out->generator, (const uint8_t *)bytes, size));
    else if (is_whole && tecs_buffer_append(&mended, bytes + copied, size - copied))
        check(out, yajl_gen_string(out->generator, mended.data, mended.size));
    else
        fail(out, no_memory);
    tecs_buffer_free(&mended);
}

// Writes the key, and returns whether its value is to follow.
static bool begin(tecs_json_writer *out, const char *key)
{
    if (!out->generator && !out->failure) {
        out->generator = yajl_gen_alloc(NULL);
        if (out->generator)
            yajl_gen_config(out->generator, yajl_gen_print_callback, append, out);
        else
            fail(out, no_memory);
    }
    if (key && !out->failure)
        write_text(out, key, strlen(key));
    return !out->failure;
}

void tecs_json_begin_object(tecs_json_writer *out, const char *key)
{
    if (begin(out, key))
        check(out, yajl_gen_map_open(out->generator));
}

void tecs_json_end_object(tecs_json_writer *out)
{
    if (begin(out, NULL))
        check(out, yajl_gen_map_close(out->generator));
}

void tecs_json_begin_list(tecs_json_writer *out, const char *key)
{
    if (begin(out, key))
        check(out, yajl_gen_array_open(out->generator));
}

void tecs_json_end_list(tecs_json_writer *out)
{
    if (begin(out, NULL))
        check(out, yajl_gen_array_close(out->generator));
}

void tecs_json_put_raw(tecs_json_writer *out, const char *key, const char *json)
{
    json = json ? json : "null";
    if (begin(out, key))
        check(out, yajl_gen_number(out->generator, json, strlen(json))); // which copies any text as it is
}

void tecs_json_put_null(tecs_json_writer *out, const char *key)
{
    tecs_json_put_raw(out, key, NULL);
}

void tecs_json_put_bool(tecs_json_writer *out, const char *key, bool truth)
{
    tecs_json_put_raw(out, key, truth ? "true" : "false");
}

void tecs_json_put_bytes(tecs_json_writer *out, const char *key, const char *bytes, size_t size)
{
    if (begin(out, key))
        write_text(out, bytes, size);
}

void tecs_json_put_text(tecs_json_writer *out, const char *key, const char *text)
{
    if (text)
        tecs_json_put_bytes(out, key, text, strlen(text));
    else
        tecs_json_put_null(out, key);
}

// ---- Numbers ----

static void put_real(tecs_json_writer *out, const char *key, double number, bool is_float)
{
    if (isfinite(number))
        tecs_json_put_raw(out, key, tecs_decimal_of(number, is_float).text);
    else
        tecs_json_put_text(out, key, isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity");
}

void tecs_json_put_number(tecs_json_writer *out, const char *key, double number)
{
    put_real(out, key, number, false);
}

void tecs_json_put_float(tecs_json_writer *out, const char *key, float number)
{
    put_real(out, key, number, true);
}

static void put_whole(tecs_json_writer *out, const char *key, const char *sign, uint64_t magnitude, bool is_quoted)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%s%" PRIu64, sign, magnitude);
    if (is_quoted || magnitude >> 53)
        tecs_json_put_text(out, key, digits);
    else
        tecs_json_put_raw(out, key, digits);
}

void tecs_json_put_int(tecs_json_writer *out, const char *key, int64_t number)
{
    put_whole(out, key, number < 0 ? "-" : "", number < 0 ? -(uint64_t)number : (uint64_t)number, false);
}

void tecs_json_put_uint(tecs_json_writer *out, const char *key, uint64_t number)
{
    put_whole(out, key, "", number, false);
}

void tecs_json_put_entity(tecs_json_writer *out, const char *key, uint64_t entity)
{
    if (entity)
        put_whole(out, key, "", entity, true);
    else
        tecs_json_put_null(out, key);
}

// ---- Finishing ----

const char *tecs_json_finish(tecs_json_writer *out)
{
    append(out, "", 1);
    if (!out->failure)
        return (const char *)out->text.data;
    tecs_fail_with(out->failure == no_memory ? TECS_ERROR_OUT_OF_MEMORY : TECS_ERROR_INVALID, "%s", out->failure);
    return NULL;
}

void tecs_json_writer_free(tecs_json_writer *out)
{
    if (out->generator)
        yajl_gen_free(out->generator);
    tecs_buffer_free(&out->text);
    *out = (tecs_json_writer){0};
}

const char *tecs_json_put_error(tecs_json_writer *out, const char *why)
{
    tecs_json_writer_free(out);
    tecs_json_begin_object(out, NULL);
    tecs_json_put_text(out, "error", why);
    tecs_json_end_object(out);
    const char *text = tecs_json_finish(out);
    return text ? text : "{\"error\":\"out of memory\"}";
}
