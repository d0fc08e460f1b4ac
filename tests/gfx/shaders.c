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

static uint32_t features_tested(const char *source, const char *directive);

// Those among the words of a line, and behind the macros among them.
static uint32_t features_in_line(const char *source, const char *at)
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

static uint32_t features_tested(const char *source, const char *directive)
{
    uint32_t named = 0;
    for (const char *at = source; (at = strstr(at, directive));)
        named |= features_in_line(source, at += strlen(directive));
    return named;
}

// A drawable is drawn in one kind of pass, and has surfaces and a blend mode of its own only in the G-buffer's.
static bool can_be_drawn(uint32_t features, uint32_t named)
{
    uint32_t passes = features & (FEATURE_GBUFFER | FEATURE_MASK | FEATURE_LIGHTS);
    bool without_gbuffer = named & ~features & FEATURE_GBUFFER;
    bool stray_brightness = features & FEATURE_BRIGHT && named & ~features & FEATURE_TINTED;
    return !stray_brightness && !(passes & (passes - 1)) &&
           !(without_gbuffer && features & (FEATURES_OF_SURFACES | FEATURE_BLENDED));
}

// Writes one stage as the device would hand it to the driver.
static void write_source(tecs_shader_dialect dialect, tecs_shader shader, tecs_shader_stage stage, uint32_t features,
                         const char *material)
{
    char path[64];
    tecs_buffer source = {0};
    snprintf(path, sizeof path, "variants/%d-%d-%07x.%s", dialect, shader, features, extensions[stage]);
    assert_true(tecs_shader_source(&source, shader, stage, features, material));
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(tecs_gpu_shader_prologue(dialect, stage), file);
    fputs((const char *)source.data, file);
    assert_int_equal(fclose(file), 0);
    tecs_buffer_free(&source);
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

static int write_variants(tecs_shader_dialect dialect, tecs_shader shader, tecs_shader_stage stage)
{
    tecs_buffer plain = {0};
    assert_true(tecs_shader_source(&plain, shader, stage, 0, NULL));
    if (!plain.size)
        return 0;
    // Where no condition tests it, a feature is only the number 0 or 1, and one is as valid as the other.
    const char *source = (const char *)plain.data;
    uint32_t named = features_tested(source, "#if ") | features_tested(source, "#elif "), features = 0;
    tecs_buffer_free(&plain);
    int count = 0;
    uint32_t always = shader == SHADER_BOXED ? FEATURE_BOXED : 0;
    named &= shader == SHADER_BOXED ? FEATURE_SHAPES | FEATURE_TINTED : ~FEATURE_BOXED;
    if (shader == SHADER_DRAWABLE || shader == SHADER_EFFECT)
        named |= FEATURE_MATERIAL; // which appends one
    do {
        if (shader == SHADER_DRAWABLE && !can_be_drawn(features, named))
            continue;
        if (shader == SHADER_LIGHT && (features & FEATURES_LISTED) == FEATURES_LISTED && features & FEATURE_BACKDROP)
            continue; // a list needs no sum
        if (features & FEATURE_COOKIES && named & ~features & FEATURE_SPOTS)
            continue;
        // An extension's code is apart from that of the G-buffer and the backdrop, so their product is left out.
        if (shader == SHADER_DRAWABLE && features & FEATURE_EXTENDED && features & (FEATURE_GBUFFER | FEATURE_BACKDROP))
            continue;
        if (shader != SHADER_CULL && features & FEATURE_SOFTWARE && features != (FEATURE_SOFTWARE | FEATURE_MATERIAL))
            continue; // there it changes only how a material gets its parameters
        write_source(dialect, shader, stage, features | always,
                     features & FEATURE_MATERIAL ? "void material(inout Surface surface) {}\n" : NULL);
        count++;
    } while ((features = (features - named) & named)); // the next subset
    return count;
}

// DIALECT_DESKTOP is left out: it is the version of DIALECT_COMPUTE with the buffers of DIALECT_ES.
static void every_variant_is_valid(void **state)
{
    (void)state;
    int total = 0;
    for (tecs_shader shader = 0; shader < SHADER_COUNT; shader++) {
        int before = total;
        for (tecs_shader_stage stage = 0; stage < STAGE_COUNT; stage++) {
            total += write_variants(DIALECT_COMPUTE, shader, stage);
            if (stage != STAGE_COMPUTE)
                total += write_variants(DIALECT_ES, shader, stage);
        }
        assert_true(total > before);
    }
    print_message("%d variants\n", total);
    assert_true(all_pass());
}

static void what_only_a_later_version_allows_is_refused(void **state)
{
    (void)state;
    write_source(DIALECT_COMPUTE, SHADER_EFFECT, STAGE_FRAGMENT, 0, "float sum(float a) { return fma(a, a, a); }\n");
    assert_false(all_pass());
}

static void what_only_the_desktop_allows_is_refused_as_es(void **state)
{
    const char *converting = "float twice(float a) { return a * 2; }\n";
    write_source(DIALECT_DESKTOP, SHADER_EFFECT, STAGE_FRAGMENT, 0, converting);
    assert_true(all_pass());
    assert_int_equal(start_afresh(state), 0);
    write_source(DIALECT_ES, SHADER_EFFECT, STAGE_FRAGMENT, 0, converting);
    assert_false(all_pass());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(what_only_a_later_version_allows_is_refused, start_afresh),
        cmocka_unit_test_setup(what_only_the_desktop_allows_is_refused_as_es, start_afresh),
        cmocka_unit_test_setup(every_variant_is_valid, start_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
