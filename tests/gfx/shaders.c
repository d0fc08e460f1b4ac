// Every variant of every shader, as the engine puts it together, before Khronos's reference compiler.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include "base/array.h"
#include "render/shader_source.h"

#include <cmocka.h>
#include <stdio.h>
#include <string.h>

#define NAME_OF(feature) #feature,
static const char *const feature_names[] = {FEATURES(NAME_OF)};
static const char *const extensions[STAGE_COUNT] = {"comp", "vert", "frag"};

static uint32_t features_tested(const tecs_shader_source *source, const char *directive);

// Those among the words of a line, and behind the macros among them.
static uint32_t features_in_line(const tecs_shader_source *source, const char *at)
{
    uint32_t named = 0;
    for (int length; *at && *at != '\n'; at += length ? length : 1) {
        length = (int)strspn(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
        char definition[64];
        snprintf(definition, sizeof definition, "#define %.*s ", length, at);
        named |= length ? features_tested(source, definition) : 0;
        for (int bit = 0; bit < FEATURE_COUNT; bit++)
            named |= (uint32_t)((int)strlen(feature_names[bit]) == length && !strncmp(at, feature_names[bit], length))
                     << bit;
    }
    return named;
}

static uint32_t features_tested(const tecs_shader_source *source, const char *directive)
{
    uint32_t named = 0;
    for (const char *const *part = source->parts; *part; part++)
        for (const char *at = *part; (at = strstr(at, directive));)
            named |= features_in_line(source, at += strlen(directive));
    return named;
}

// A drawable is drawn in one kind of pass, and has surfaces and a blend mode of its own only in the G-buffer's.
static bool can_be_drawn(uint32_t features, uint32_t named)
{
    uint32_t passes = features & (FEATURE_GBUFFER | FEATURE_MASK | FEATURE_LIGHTS);
    bool without_gbuffer = named & ~features & FEATURE_GBUFFER;
    return !(passes & (passes - 1)) && !(without_gbuffer && features & (FEATURES_OF_SURFACES | FEATURE_BLENDED));
}

static void write_source(const char *path, const tecs_shader_source *source)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(source->head, file);
    for (const char *const *part = source->parts; *part; part++)
        fputs(*part, file);
    assert_int_equal(fclose(file), 0);
}

// Runs it over the files in variants/, and leaves them there only if one is wrong.
static bool all_pass(void)
{
    return system("find variants -type f | xargs -n 500 -P 4 glslangValidator --quiet && rm -r variants") == 0;
}

static int start_afresh(void **state)
{
    (void)state;
    return system("rm -rf variants && mkdir variants");
}

static int write_variants(tecs_shader shader, tecs_shader_stage stage)
{
    tecs_shader_source source = tecs_shader_source_of(shader, stage, 0);
    // Where no condition tests it, a feature is only the number 0 or 1, and one is as valid as the other.
    uint32_t named = features_tested(&source, "#if ") | features_tested(&source, "#elif "), features = 0;
    int count = 0;
    if (shader == SHADER_DRAWABLE || shader == SHADER_EFFECT)
        named |= FEATURE_MATERIAL; // which renames things
    do {
        if (!source.parts[0] || (shader == SHADER_DRAWABLE && !can_be_drawn(features, named)))
            continue;
        char path[64];
        snprintf(path, sizeof path, "variants/%d-%06x.%s", shader, features, extensions[stage]);
        source = tecs_shader_source_of(shader, stage, features);
        write_source(path, &source);
        count++;
    } while ((features = (features - named) & named)); // the next subset
    return count;
}

static void every_variant_is_valid(void **state)
{
    (void)state;
    int total = 0;
    for (tecs_shader shader = 0; shader < SHADER_COUNT; shader++) {
        int before = total;
        for (tecs_shader_stage stage = 0; stage < STAGE_COUNT; stage++)
            total += write_variants(shader, stage);
        assert_true(total > before);
    }
    tecs_shader_source material = tecs_material_source("");
    write_source("variants/material.frag", &material);
    print_message("%d variants\n", total);
    assert_true(all_pass());
}

static void what_only_a_later_version_allows_is_refused(void **state)
{
    (void)state;
    tecs_shader_source material = tecs_material_source("float sum(float a) { return fma(a, a, a); }\n");
    write_source("variants/material.frag", &material);
    assert_false(all_pass());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(what_only_a_later_version_allows_is_refused, start_afresh),
        cmocka_unit_test_setup(every_variant_is_valid, start_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
