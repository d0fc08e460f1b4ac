// Turns the characters of a paragraph into glyphs. HarfBuzz shapes each run that has one face, script and direction.
#include "assets/text/layout.h"
#include "assets/text/plain.h"
#include "assets/text/unicode.h"
#include "base/hash.h"

#include <fribidi.h>
#include <hb.h>
#include <unigbrk.h>

enum {
    SPACES_IN_TAB = 4,
    FIRST_RIGHT_TO_LEFT = 0x590, // where Hebrew begins
    NO_FACE = UINT8_MAX,         // for a grapheme that is not shaped
};

typedef struct text_run {
    uint32_t first, end;
    hb_script_t script;
} text_run;

static float scale_of(const tecs_layout *layout, const tecs_face *face)
{
    return layout->font_size / face->em;
}

// ---- One run ----

// Shares a cluster's advance among its graphemes, so that a caret can stand inside a ligature. Returns how far the
// first of them then lies from the cluster's left side.
static float share_advance(tecs_character *first, const tecs_character *end, float advance)
{
    int graphemes = 1;
    for (tecs_character *next = first + 1; next < end; next++) {
        next->inside_cluster = true;
        graphemes += !next->inside_grapheme;
    }
    float share = advance / (float)graphemes;
    for (tecs_character *next = first; next < end; next++)
        next->advance = next == first || !next->inside_grapheme ? share : 0;
    return first->level % 2 ? advance - share : 0;
}

// The buffer's glyphs are in order from left to right, and those of a cluster lie together.
static void store_glyphs(tecs_layout *layout, text_run run, float scale)
{
    unsigned count;
    const hb_glyph_info_t *shaped = hb_buffer_get_glyph_infos(layout->buffer, &count);
    const hb_glyph_position_t *at = hb_buffer_get_glyph_positions(layout->buffer, NULL);
    tecs_character *characters = layout->characters.at;
    bool backwards = characters[run.first].level % 2;
    for (unsigned first = 0, end; first < count; first = end) {
        uint32_t cluster = shaped[first].cluster;
        tecs_glyph *glyphs = layout->glyphs.at + layout->glyphs.count;
        float pen = 0;
        for (end = first; end < count && shaped[end].cluster == cluster; end++) {
            glyphs[end - first] =
                (tecs_glyph){cluster, pen + (float)at[end].x_offset * scale, -(float)at[end].y_offset * scale,
                             (uint16_t)shaped[end].codepoint, characters[run.first].face};
            pen += (float)at[end].x_advance * scale;
        }
        layout->glyphs.count += end - first;
        uint32_t next_cluster =
            backwards ? (first ? shaped[first - 1].cluster : run.end) : (end < count ? shaped[end].cluster : run.end);
        float indent = share_advance(characters + cluster, characters + next_cluster, pen);
        for (unsigned i = 0; i < end - first; i++)
            glyphs[i].x -= indent;
    }
}

// The characters around the run tell Arabic letters how to join. The language is left unset, since HarfBuzz would take
// it from the player's locale, and text would measure differently in a replay.
static bool shape_run(tecs_layout *layout, text_run run)
{
    const tecs_character *first = &layout->characters.at[run.first];
    const tecs_face *face = layout->faces.at[first->face];
    hb_buffer_t *buffer = layout->buffer = layout->buffer ? layout->buffer : hb_buffer_create();
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_add_codepoints(buffer, layout->codes.at, (int)layout->codes.count, run.first, (int)(run.end - run.first));
    if (!hb_buffer_allocation_successful(buffer)) {
        hb_buffer_destroy(buffer);
        layout->buffer = NULL;
        return tecs_out_of_memory("a Text");
    }
    hb_buffer_set_direction(buffer, first->level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, run.script);
    if (!hb_shape_full(face->shaper, buffer, NULL, 0, NULL))
        return true; // HarfBuzz gives up on a font whose rules do not end, and the run is left blank
    if (!ARRAY_RESERVE(layout->glyphs, (size_t)layout->glyphs.count + hb_buffer_get_length(buffer)))
        return false;
    store_glyphs(layout, run, scale_of(layout, face));
    return true;
}

// ---- Plain Latin ----

static bool is_plain(const tecs_layout *layout, const tecs_paragraph *paragraph)
{
    const tecs_plain_character *known = layout->faces.at[0]->plain->characters;
    for (uint32_t i = paragraph->first; i < paragraph->end; i++)
        if (!known[plain_slot(layout->codes.at[i])].glyph)
            return false;
    return true;
}

// With the space after it.
static text_run word_around(const uint32_t *codes, uint32_t first, uint32_t end, uint32_t at)
{
    text_run word = {at, at + 1, HB_SCRIPT_LATIN};
    while (word.first > first && codes[word.first - 1] != ' ')
        word.first--;
    while (word.end < end && codes[word.end - 1] != ' ')
        word.end++;
    return word;
}

static uint64_t hash_word(const uint32_t *codes, text_run word)
{
    return tecs_hash(codes + word.first, (word.end - word.first) * sizeof *codes);
}

// Remembers the word that was just shaped, if the table would have given the same.
static void note_if_harmless(const tecs_layout *layout, text_run word)
{
    const tecs_face *face = layout->faces.at[0];
    const uint32_t *codes = layout->codes.at + word.first;
    unsigned count;
    const hb_glyph_info_t *shaped = hb_buffer_get_glyph_infos(layout->buffer, &count);
    const hb_glyph_position_t *at = hb_buffer_get_glyph_positions(layout->buffer, NULL);
    bool same = count == word.end - word.first;
    for (unsigned i = 0; same && i < count; i++) {
        const tecs_plain_character *plain = &face->plain->characters[plain_slot(codes[i])];
        uint16_t pair = i + 1 < count ? plain_pair(face, plain_slot(codes[i]), plain_slot(codes[i + 1])) : KERNING_BIAS;
        same = shaped[i].codepoint == plain->glyph && !at[i].x_offset && !at[i].y_offset &&
               at[i].x_advance == plain->advance + pair - KERNING_BIAS;
    }
    uint64_t hash = hash_word(layout->codes.at, word);
    if (same)
        face->plain->harmless_words[hash % REMEMBERED_WORDS] = hash;
}

// Sets characters from the table until one needs shaping, and returns which that is.
static uint32_t set_from_table(tecs_layout *layout, uint32_t first, uint32_t end)
{
    const tecs_face *face = layout->faces.at[0];
    const uint32_t *codes = layout->codes.at;
    float scale = scale_of(layout, face);
    for (uint32_t i = first, harmless_end = 0; i < end; i++) {
        uint32_t slot = plain_slot(codes[i]);
        const tecs_plain_character *plain = &face->plain->characters[slot];
        uint16_t pair = i + 1 < end ? plain_pair(face, slot, plain_slot(codes[i + 1])) : KERNING_BIAS;
        if (pair == NOT_A_PLAIN_PAIR)
            return i;
        if (plain->contextual && i >= harmless_end) {
            text_run word = word_around(codes, first, end, i);
            uint64_t hash = hash_word(codes, word);
            if (face->plain->harmless_words[hash % REMEMBERED_WORDS] != hash)
                return i;
            harmless_end = word.end;
        }
        layout->characters.at[i].advance = (float)(plain->advance + pair - KERNING_BIAS) * scale;
        if (codes[i] != ' ')
            layout->glyphs.at[layout->glyphs.count++] = (tecs_glyph){.character = i, .index = plain->glyph};
    }
    return end;
}

// Only a word with a ligature or the like goes to HarfBuzz.
static bool shape_plain(tecs_layout *layout, const tecs_paragraph *paragraph)
{
    const tecs_face *face = layout->faces.at[0];
    const uint32_t *codes = layout->codes.at;
    for (uint32_t first = paragraph->first, end = paragraph->end; first < end;) {
        if (!ARRAY_RESERVE(layout->glyphs, (size_t)layout->glyphs.count + end - first))
            return false;
        uint32_t stop = set_from_table(layout, first, end);
        if (stop == end)
            break;
        text_run word = word_around(codes, first, end, stop);
        layout->glyphs.count -= stop - word.first;
        if (!shape_run(layout, word))
            return false;
        note_if_harmless(layout, word);
        uint16_t pair = word.end < end ? plain_pair(face, ' ', plain_slot(codes[word.end])) : NOT_A_PLAIN_PAIR;
        if (pair != NOT_A_PLAIN_PAIR)
            layout->characters.at[word.end - 1].advance += (float)(pair - KERNING_BIAS) * scale_of(layout, face);
        first = word.end;
    }
    return true;
}

// ---- Any text ----

static bool find_levels(tecs_layout *layout, tecs_paragraph *paragraph, tecs_text_direction direction)
{
    const uint32_t *codes = layout->codes.at + paragraph->first;
    uint32_t count = paragraph->end - paragraph->first;
    for (uint32_t i = 0; i < count; i++)
        paragraph->bidirectional |= direction == TECS_TEXT_RTL || codes[i] >= FIRST_RIGHT_TO_LEFT;
    if (!paragraph->bidirectional)
        return true;
    if (!ARRAY_RESERVE(layout->bidi_types, count) || !ARRAY_RESERVE(layout->brackets, count) ||
        !ARRAY_RESERVE(layout->levels, count))
        return false;
    FriBidiParType base = direction == TECS_TEXT_RTL   ? FRIBIDI_PAR_RTL
                          : direction == TECS_TEXT_LTR ? FRIBIDI_PAR_LTR
                                                       : FRIBIDI_PAR_ON;
    fribidi_get_bidi_types(codes, (int)count, layout->bidi_types.at);
    bool any_backwards = direction == TECS_TEXT_RTL;
    for (uint32_t i = 0; i < count; i++)
        any_backwards |= FRIBIDI_IS_RTL(layout->bidi_types.at[i]) || layout->bidi_types.at[i] == FRIBIDI_TYPE_AN;
    if (!(paragraph->bidirectional = any_backwards))
        return true;
    fribidi_get_bracket_types(codes, (int)count, layout->bidi_types.at, layout->brackets.at);
    if (!fribidi_get_par_embedding_levels_ex(layout->bidi_types.at, layout->brackets.at, (int)count, &base,
                                             layout->levels.at))
        return tecs_out_of_memory("a Text");
    paragraph->right_to_left = FRIBIDI_IS_RTL(base);
    for (uint32_t i = 0; i < count; i++)
        layout->characters.at[paragraph->first + i].level = layout->levels.at[i];
    return true;
}

// HarfBuzz makes the wider and the unbreakable spaces from the plain one, and may find one glyph for a letter and its
// accent. So a face needs to have only this character for the grapheme.
static uint32_t stand_in(const uint32_t *codes, uint32_t count)
{
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    hb_codepoint_t composed = codes[0];
    if (hb_unicode_general_category(unicode, composed) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR)
        return ' ';
    for (uint32_t i = 1; i < count; i++)
        if (!hb_unicode_compose(unicode, composed, codes[i], &composed))
            return 0;
    return composed;
}

// How well a face suits a grapheme: 0 if it cannot show its first character. Having all of them counts most, and then
// having colours just where an emoji is meant.
static int suitability(const tecs_face *face, const uint32_t *codes, uint32_t count, bool wants_color)
{
    bool has_all = tecs_face_has(face, codes[0]), has_first = has_all;
    for (uint32_t i = 1; i < count && has_all; i++)
        has_all = tecs_is_invisible(codes[i]) || tecs_face_has(face, codes[i]);
    uint32_t other = has_all ? 0 : stand_in(codes, count);
    has_all |= other && tecs_face_has(face, other);
    return has_all || has_first ? 1 + 2 * has_all + (face->colored == wants_color) : 0;
}

static uint8_t choose_face(const tecs_face_list *faces, const uint32_t *codes, uint32_t count)
{
    enum {
        PERFECT = 4
    };
    if (tecs_is_invisible(codes[0]))
        return NO_FACE;
    uint32_t selector = count > 1 ? codes[1] : 0;
    bool is_emoji = selector == EMOJI_PRESENTATION || (selector != TEXT_PRESENTATION && tecs_is_emoji(codes[0]));
    uint8_t best = 0;
    for (uint32_t i = 0, best_score = 0; i < faces->count && best_score < PERFECT; i++) {
        // The game's first font may be colourful lettering, but an emoji font further down is not to supply digits.
        bool wants_color = is_emoji || (i == 0 && faces->at[0]->colored);
        uint32_t score = (uint32_t)suitability(faces->at[i], codes, count, wants_color);
        if (score > best_score) {
            best = (uint8_t)i;
            best_score = score;
        }
    }
    return best;
}

// This includes the character that ends the paragraph, since "\r\n" is one grapheme.
static bool find_graphemes(tecs_layout *layout, const tecs_paragraph *paragraph)
{
    uint32_t count = paragraph->end - paragraph->first + 1;
    if (!ARRAY_RESERVE(layout->breaks, count))
        return false;
    u32_grapheme_breaks(layout->codes.at + paragraph->first, count, layout->breaks.at);
    for (uint32_t i = 0; i < count; i++)
        layout->characters.at[paragraph->first + i].inside_grapheme = !layout->breaks.at[i];
    return true;
}

static void choose_faces(tecs_layout *layout, const tecs_paragraph *paragraph)
{
    const uint32_t *codes = layout->codes.at;
    tecs_character *characters = layout->characters.at;
    for (uint32_t first = paragraph->first, end; first < paragraph->end; first = end) {
        for (end = first + 1; end < paragraph->end && characters[end].inside_grapheme;)
            end++;
        uint8_t face = choose_face(&layout->faces, codes + first, end - first);
        for (uint32_t i = first; i < end; i++) {
            characters[i].face = face;
            characters[i].level = characters[first].level;
        }
    }
}

// Digits, punctuation and marks have no script of their own, and join the run around them.
static text_run find_run(const tecs_layout *layout, uint32_t first, uint32_t end)
{
    const tecs_character *characters = layout->characters.at;
    text_run run = {first, first, HB_SCRIPT_COMMON};
    for (; run.end < end; run.end++) {
        if (characters[run.end].face != characters[first].face || characters[run.end].level != characters[first].level)
            break;
        hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), layout->codes.at[run.end]);
        if (characters[run.end].inside_grapheme || script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ||
            script == HB_SCRIPT_UNKNOWN)
            continue;
        if (run.script != HB_SCRIPT_COMMON && script != run.script)
            break;
        run.script = script;
    }
    if (run.script == HB_SCRIPT_COMMON && characters[first].level % 2 == 0)
        run.script = HB_SCRIPT_LATIN; // which fonts kern their digits for
    return run;
}

// The first face with this ASCII character. The built-in one has them all.
static uint8_t face_with(const tecs_layout *layout, char letter)
{
    uint8_t face = 0;
    while (face + 1U < layout->faces.count && !layout->faces.at[face]->plain->characters[(int)letter].glyph)
        face++;
    return face;
}

static float width_of(const tecs_layout *layout, char letter)
{
    const tecs_face *face = layout->faces.at[face_with(layout, letter)];
    return (float)face->plain->characters[(int)letter].advance * scale_of(layout, face);
}

bool tecs_shape_paragraph(tecs_layout *layout, tecs_paragraph *paragraph, tecs_text_direction direction)
{
    paragraph->right_to_left = direction == TECS_TEXT_RTL;
    if (direction != TECS_TEXT_RTL && is_plain(layout, paragraph))
        return shape_plain(layout, paragraph);
    if (!find_levels(layout, paragraph, direction) || !find_graphemes(layout, paragraph))
        return false;
    choose_faces(layout, paragraph);
    for (text_run run = {.end = paragraph->first}; run.end < paragraph->end;) {
        run = find_run(layout, run.end, paragraph->end);
        if (layout->characters.at[run.first].face != NO_FACE && !shape_run(layout, run))
            return false;
    }
    for (uint32_t i = paragraph->first; i < paragraph->end; i++)
        if (layout->codes.at[i] == '\t')
            layout->characters.at[i].advance = SPACES_IN_TAB * width_of(layout, ' ');
    return true;
}

float tecs_hyphen_width(const tecs_layout *layout)
{
    return width_of(layout, '-');
}

bool tecs_shape_hyphen(tecs_layout *layout, uint32_t character)
{
    uint8_t face = face_with(layout, '-');
    layout->characters.at[character].advance = tecs_hyphen_width(layout);
    uint16_t index = layout->faces.at[face]->plain->characters['-'].glyph;
    return ARRAY_PUSH(layout->glyphs, (tecs_glyph){.character = character, .index = index, .face = face});
}
