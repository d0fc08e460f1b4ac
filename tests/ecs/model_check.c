// Holding the real world against the model.
#include "model.h"

const tecs_type *type_of_kind(int kind)
{
    return ((tecs_types)TECS_TYPES(Small, Wide, Needy, Rare, RareNeedy, Labelled, Flag, RareFlag, Disabled, ChildOf))
        .at[kind];
}

being *being_of(model *state, tecs_entity id)
{
    for (int i = state->count; i--;)
        if (state->beings[i].id == id)
            return &state->beings[i];
    fail_msg("entity %llu was never spawned", (unsigned long long)id);
    return state->beings;
}

bool probe_matches(const probe *query, unsigned has)
{
    unsigned named = query->include | query->exclude | query->any | query->changed;
    return (has & query->include) == query->include && !(has & (query->exclude | (BIT(DISABLED) & ~named))) &&
           (!query->any || (has & query->any));
}

static void check_columns(tecs_rows *rows, const probe *query, bool by_id_too)
{
    for (int kind = 0; kind < KINDS; kind++) {
        const tecs_type *type = type_of_kind(kind);
        const char *column = (query->include | query->any) & BIT(kind) ? tecs_column_raw(rows, type) : NULL;
        assert_true(column || !(query->include & BIT(kind)));
        for (size_t i = 0; by_id_too && ((query->include | query->any) & BIT(kind)) && i < (size_t)rows->count; i++) {
            const void *value = tecs_get_raw(rows->world, rows->entities[i], type);
            assert_int_equal(!column, !value);
            if (column && type->size)
                assert_ptr_equal(column + i * type->size, value);
        }
    }
}

static void toggle_members(tecs_rows *rows, bool member)
{
    probe *query = rows->user;
    assert_true(rows->count > 0);
    check_columns(rows, query, member);
    for (int i = 0; i < rows->count; i++) {
        assert_int_not_equal(query->members[tecs_slot_of(rows->entities[i])], member);
        query->members[tecs_slot_of(rows->entities[i])] = member;
    }
}

static void entered(tecs_rows *rows)
{
    toggle_members(rows, true);
}

static void left(tecs_rows *rows)
{
    toggle_members(rows, false);
}

static tecs_types list_of(unsigned kinds)
{
    tecs_types types = {0};
    for (int kind = 0, count = 0; kind < KINDS; kind++)
        if (kinds & BIT(kind))
            types.at[count++] = type_of_kind(kind);
    return types;
}

void probe_open(tecs_world *in, probe *query)
{
    memset(query->members, 0, sizeof query->members);
    query->query = tecs_query_create(in, list_of(query->include), list_of(query->exclude), list_of(query->any),
                                     list_of(query->changed), query->notices ? entered : NULL,
                                     query->notices ? left : NULL, .user = query);
}

void check_by_id(tecs_world *in, const being *expected)
{
    assert_int_equal(tecs_alive(in, expected->id), expected->alive);
    unsigned has = expected->alive ? expected->has : 0;
    for (int kind = 0; kind < KINDS; kind++) {
        const int *value = tecs_get_raw(in, expected->id, type_of_kind(kind));
        assert_int_equal(value != NULL, !!(has & BIT(kind)));
        if (value && kind < VALUED)
            assert_int_equal(*value, expected->values[kind]);
    }
    assert_int_equal(tecs_types_of(in, expected->id, NULL, 0), __builtin_popcount(has));
    assert_int_equal(tecs_parent(in, expected->id), has & BIT(CHILD_OF) ? expected->parent : 0);

    // The inline lookups.
    assert_ptr_equal(tecs_get(in, expected->id, Small), tecs_get_raw(in, expected->id, TECS_TYPE(Small)));
    assert_ptr_equal(tecs_get(in, expected->id, Wide), tecs_get_raw(in, expected->id, TECS_TYPE(Wide)));
    const Labelled *labelled = tecs_get(in, expected->id, Labelled);
    if (labelled && labelled->label) {
        char label[32];
        snprintf(label, sizeof label, "label %d", labelled->value);
        assert_string_equal(labelled->label, label);
    }
}

void check_query(model *state, probe *query, int number, bool staged)
{
    bool visited[MAX_BEINGS] = {0};
    tecs_each (rows, query->query) {
        check_columns(rows, query, !staged);
        assert_ptr_equal(tecs_column(rows, Small), tecs_column_raw(rows, TECS_TYPE(Small)));
        for (int i = 0; i < rows->count; i++) {
            const being *seen = being_of(state, rows->entities[i]);
            assert_true(seen->was_alive && probe_matches(query, seen->shown));
            assert_false(visited[tecs_slot_of(seen->id)]);
            visited[tecs_slot_of(seen->id)] = true;
        }
    }

    size_t count = 0, members = 0;
    for (being *each = state->beings; each < state->beings + state->count; each++) {
        if (!each->was_alive || !probe_matches(query, each->shown))
            continue;
        count++;
        if (!query->changed || (!staged && (each->written & BIT(number))))
            assert_true(visited[tecs_slot_of(each->id)]);
        if (query->changed && !(each->written & BIT(number)))
            assert_false(visited[tecs_slot_of(each->id)] && !(each->written & BIT(number + QUERIES)));
        if (!staged)
            each->written &= ~(BIT(number) | BIT(number + QUERIES));
        assert_int_equal(query->members[tecs_slot_of(each->id)], query->notices);
    }
    for (int slot = 0; slot < MAX_BEINGS; slot++)
        members += query->members[slot];
    assert_int_equal(members, query->notices ? count : 0);
    assert_int_equal(tecs_query_count(query->query), count);
}
