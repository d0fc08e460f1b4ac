// Finds the characters of a face that the table of pairs can set, and fills that table.
#include "assets/text/plain.h"

#include "assets/text/unicode.h"

#include <hb-ot.h>

static uint32_t code_of(uint32_t slot)
{
    return slot < LATIN_END ? slot : slot - LATIN_END + PUNCTUATION_START;
}

typedef struct survey {
    tecs_plain_character *characters;
    hb_face_t *tables;
    hb_set_t *lookups;  // those that shaping Latin applies
    hb_set_t *admitted; // glyphs that no substitution touches, in any order
    hb_set_t *trial;
} survey;

static void find_lookups(survey *state, hb_tag_t table)
{
    hb_segment_properties_t latin = {.direction = HB_DIRECTION_LTR, .script = HB_SCRIPT_LATIN};
    hb_shape_plan_t *plan = hb_shape_plan_create_cached(state->tables, &latin, NULL, 0, NULL);
    hb_set_clear(state->lookups);
    hb_ot_shape_plan_collect_lookups(plan, table, state->lookups);
    hb_shape_plan_destroy(plan);
}

static void add_glyphs(const survey *state, uint32_t first, uint32_t end, hb_set_t *glyphs)
{
    for (uint32_t slot = first; slot < end; slot++)
        if (state->characters[slot].glyph)
            hb_set_add(glyphs, state->characters[slot].glyph);
}

// Admits as many of the slots as it can without enabling a substitution. It goes backwards, so that of "fi" and "fl" it
// leaves out the f.
static void admit(survey *state, uint32_t first, uint32_t end) // NOLINT(misc-no-recursion): halves its range
{
    hb_set_set(state->trial, state->admitted);
    add_glyphs(state, first, end, state->trial);
    unsigned before = hb_set_get_population(state->trial);
    for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID;
         hb_set_get_population(state->trial) == before && hb_set_next(state->lookups, &lookup);)
        hb_ot_layout_lookup_substitute_closure(state->tables, lookup, state->trial);
    if (hb_set_get_population(state->trial) == before) {
        hb_set_set(state->admitted, state->trial);
    } else if (end - first == 1) {
        state->characters[first].contextual = true;
    } else {
        admit(state, (first + end) / 2, end);
        admit(state, first, (first + end) / 2);
    }
}

// A rule of positioning that looks at admitted glyphs before or after its own is more than a pair.
static void exclude_chained_positioning(survey *state)
{
    hb_set_t *context = hb_set_create();
    for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next(state->lookups, &lookup);) {
        hb_set_clear(context);
        hb_set_clear(state->trial);
        hb_ot_layout_lookup_collect_glyphs(state->tables, HB_OT_TAG_GPOS, lookup, context, state->trial, context, NULL);
        hb_set_intersect(context, state->admitted);
        for (uint32_t slot = 0; slot < PLAIN_SLOTS && !hb_set_is_empty(context); slot++)
            state->characters[slot].contextual |= hb_set_has(state->trial, state->characters[slot].glyph);
    }
    hb_set_destroy(context);
}

bool tecs_plain_prepare(tecs_face *face, const char *name)
{
    if (!(face->plain = tecs_calloc(1, sizeof *face->plain)))
        return tecs_out_of_memory(name);
    for (uint32_t slot = ' '; slot < PLAIN_SLOTS; slot++) {
        hb_codepoint_t glyph;
        if (!tecs_is_invisible(code_of(slot)) && hb_font_get_nominal_glyph(face->shaper, code_of(slot), &glyph))
            face->plain->characters[slot] =
                (tecs_plain_character){hb_font_get_glyph_h_advance(face->shaper, glyph), (uint16_t)glyph, false};
    }
    survey state = {face->plain->characters, hb_font_get_face(face->shaper), hb_set_create(), hb_set_create(),
                    hb_set_create()};
    find_lookups(&state, HB_OT_TAG_GSUB);
    admit(&state, ' ', '~' + 1); // ASCII has the first choice
    admit(&state, '~' + 1, PLAIN_SLOTS);
    find_lookups(&state, HB_OT_TAG_GPOS);
    exclude_chained_positioning(&state);
    bool ok = hb_set_allocation_successful(state.lookups) && hb_set_allocation_successful(state.admitted) &&
              hb_set_allocation_successful(state.trial);
    hb_set_destroy(state.lookups);
    hb_set_destroy(state.admitted);
    hb_set_destroy(state.trial);
    return ok || tecs_out_of_memory(name);
}

// HarfBuzz may split a pair's kerning between its glyphs. It is plain if the second ends up where kerning would put it.
static uint16_t pair_entry(hb_buffer_t *shaped, const tecs_plain_character *left, const tecs_plain_character *right)
{
    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(shaped, &count);
    const hb_glyph_position_t *at = hb_buffer_get_glyph_positions(shaped, NULL);
    if (count != 2 || glyphs[0].codepoint != left->glyph || glyphs[1].codepoint != right->glyph || at[0].x_offset ||
        at[0].y_offset || at[1].y_offset || at[1].x_advance - at[1].x_offset != right->advance)
        return NOT_A_PLAIN_PAIR;
    int32_t entry = at[0].x_advance + at[1].x_offset - left->advance + KERNING_BIAS;
    return entry > NOT_A_PLAIN_PAIR && entry <= UINT16_MAX ? (uint16_t)entry : NOT_A_PLAIN_PAIR;
}

uint16_t tecs_plain_shape_pair(const tecs_face *face, uint32_t left, uint32_t right)
{
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_codepoints(buffer, (hb_codepoint_t[]){code_of(left), code_of(right)}, 2, 0, 2);
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, HB_SCRIPT_LATIN);
    uint16_t entry = NOT_A_PLAIN_PAIR;
    if (hb_buffer_allocation_successful(buffer) && hb_shape_full(face->shaper, buffer, NULL, 0, NULL)) {
        entry = pair_entry(buffer, &face->plain->characters[left], &face->plain->characters[right]);
        atomic_store_explicit(&face->plain->pairs[left][right], entry, memory_order_relaxed);
    }
    hb_buffer_destroy(buffer);
    return entry;
}
