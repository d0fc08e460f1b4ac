// Interning the strings of components, and collecting those that no field points to.
#include "ecs/storage/text.h"

#include "base/hash.h"
#include "base/memory.h"

enum {
    MIN_GARBAGE = 1024
};

typedef struct kept_text {
    char *bytes;
    uint64_t hash;
    bool used;
} kept_text;

typedef struct tecs_texts {
    ARRAY(kept_text) all;
    tecs_index by_hash, by_address; // a field may point anywhere, so it is looked up, never followed
    size_t collect_at;
    size_t fields_seen;
} tecs_texts;

static bool index_text(tecs_texts *texts, uint32_t at)
{
    return tecs_index_add(&texts->by_address, (uintptr_t)texts->all.at[at].bytes, at + 1) &&
           tecs_index_add(&texts->by_hash, texts->all.at[at].hash, at + 1);
}

tecs_string tecs_text_keep(tecs_world *world, const char *bytes, size_t length)
{
    if (!world->storage.texts && !(world->storage.texts = tecs_calloc(1, sizeof *world->storage.texts))) {
        tecs_out_of_memory(NULL);
        return NULL;
    }
    tecs_texts *texts = world->storage.texts;
    uint64_t hash = tecs_hash(bytes, length);
    for (uint32_t probe = 0, found; (found = tecs_index_next(&texts->by_hash, hash, &probe));) {
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): what is indexed is listed
        const char *known = texts->all.at[found - 1].bytes;
        if (!strncmp(known, bytes, length) && !known[length])
            return known;
    }

    char *copy = tecs_strndup(bytes, length);
    if (!copy || !ARRAY_PUSH(texts->all, (kept_text){copy, hash, false})) {
        tecs_free(copy);
        tecs_out_of_memory(NULL);
        return NULL;
    }
    return index_text(texts, texts->all.count - 1) ? copy : NULL;
}

tecs_string tecs_intern(tecs_world *world, const char *text)
{
    if (tecs_refuse_in_parallel(world, "tecs_intern"))
        return NULL;
    tecs_string kept = text ? tecs_text_keep(world, text, strlen(text)) : NULL;
    if (text && !kept)
        tecs_report_error(world, "tecs_intern");
    return kept;
}

bool tecs_adopt_text(tecs_world *world, const tecs_schema *schema, void *value)
{
    bool ok = true;
    EACH_ELEMENT (leaf, element, schema, TECS_FIELD_STRING) {
        tecs_string *field = (tecs_string *)((uint8_t *)value + element);
        if (*field && !(*field = tecs_text_keep(world, *field, strlen(*field))))
            ok = false;
    }
    return ok;
}

static void mark(const tecs_type *type, void *values, size_t count, void *user)
{
    const tecs_schema *schema = (const tecs_schema *)type;
    tecs_texts *texts = user;
    if (!schema->has_text)
        return;
    EACH_ELEMENT (leaf, element, schema, TECS_FIELD_STRING) {
        for (size_t i = 0; i < count; i++) {
            tecs_string field = *(tecs_string *)((uint8_t *)values + i * type->size + element);
            uint32_t found = tecs_index_find(&texts->by_address, (uintptr_t)field);
            if (found)
                texts->all.at[found - 1].used = true;
        }
        texts->fields_seen += count;
    }
}

void tecs_texts_collect(tecs_world *world, bool forced)
{
    tecs_texts *texts = world->storage.texts;
    if (!texts || (!forced && texts->all.count < texts->collect_at + MIN_GARBAGE))
        return;
    texts->fields_seen = 0;
    if (!tecs_visit_values(world, mark, texts))
        return;

    tecs_index_clear(&texts->by_hash);
    tecs_index_clear(&texts->by_address);
    uint32_t kept = 0;
    ARRAY_EACH (each, texts->all) {
        if (each->used) {
            texts->all.at[kept] = (kept_text){each->bytes, each->hash, false};
            index_text(texts, kept++);
        } else {
            tecs_free(each->bytes);
        }
    }
    texts->all.count = kept;
    texts->collect_at = 2 * (size_t)kept + texts->fields_seen / 8; // keeps the cost per new string constant
}

void tecs_texts_free(tecs_world *world)
{
    tecs_texts *texts = world->storage.texts;
    if (!texts)
        return;
    ARRAY_EACH (each, texts->all)
        tecs_free(each->bytes);
    tecs_free(texts->all.at);
    tecs_index_free(&texts->by_hash);
    tecs_index_free(&texts->by_address);
    tecs_free(texts);
}
