// Combining an emitter's component with its preset, and checking the result.
#include "assets/sheet.h"
#include "particles/emitter.h"

static const float LONGEST_PREWARM = 600; // seconds

static size_t count_of(const tecs_field *field)
{
    return field->count ? field->count : 1;
}

static void apply_preset(ParticleEmitter2D *values, const tecs_type *type, const ParticleEmitter2D *preset)
{
    for (const tecs_field *field = type->fields; field->name; field++) {
        uint8_t *own = (uint8_t *)values + field->offset;
        size_t size = field->size * count_of(field);
        if (same_bits(own, (const uint8_t *)type->defaults + field->offset, size))
            memcpy(own, (const uint8_t *)preset + field->offset, size);
    }
}

// The structs among the fields hold only floats.
static bool check_finite(const ParticleEmitter2D *values, const tecs_type *type)
{
    for (const tecs_field *field = type->fields; field->name; field++) {
        if (field->kind != TECS_FIELD_FLOAT && field->kind != TECS_FIELD_STRUCT)
            continue;
        const float *numbers = (const float *)((const uint8_t *)values + field->offset);
        for (size_t i = 0; i < field->size * count_of(field) / sizeof(float); i++)
            if (!(fabsf(numbers[i]) <= HUGE_AMOUNT))
                return tecs_fail("its %s is %s", field->name, isnan(numbers[i]) ? "NaN" : "infinite, or too large");
    }
    return true;
}

static bool check_not_negative(const char *name, float value)
{
    return value >= 0 || tecs_fail("its %s is negative", name);
}

static bool check_above_zero(const char *name, tecs_particle_range range)
{
    return check_not_negative(name, range.min) && (larger(range.min, range.max) > 0 || tecs_fail("its %s is 0", name));
}

static bool check_amounts(const ParticleEmitter2D *values)
{
    if ((unsigned)values->shape > TECS_EMIT_FRAME)
        return tecs_fail("its shape is no tecs_emitter_shape");
    if (values->shape != TECS_EMIT_BOX && values->area.x == 0 && values->area.y == 0)
        return tecs_fail("its area is 0, and its shape needs one");
    if (values->max_particles < 1 || values->max_particles > TECS_MAX_PARTICLES)
        return tecs_fail("its max_particles is %d, and must be from 1 to %d", values->max_particles,
                         TECS_MAX_PARTICLES);
    if (values->prewarm > LONGEST_PREWARM)
        return tecs_fail("its prewarm may be at most %g seconds", LONGEST_PREWARM);
    return check_above_zero("lifetime", values->lifetime) && check_above_zero("size", values->size) &&
           check_not_negative("rate", values->rate) && check_not_negative("burst", (float)values->burst) &&
           check_not_negative("burst_interval", values->burst_interval) &&
           check_not_negative("duration", values->duration) && check_not_negative("prewarm", values->prewarm) &&
           check_not_negative("drag", values->drag) &&
           check_not_negative("area", smaller(values->area.x, values->area.y));
}

// A key is `width` floats, of which the first is its time. Those after the last key must be all zero.
static bool count_keys(const char *name, const void *curve, size_t width, int *count)
{
    const float *numbers = curve;
    *count = 0;
    for (size_t i = 0; i < TECS_PARTICLE_KEYS * width; i++)
        if (numbers[i] != 0)
            *count = (int)(i / width) + 1;
    for (size_t key = 0; key < (size_t)*count; key++) {
        float time = numbers[key * width];
        if (time < 0 || time > 1 || (key && time <= numbers[(key - 1) * width]))
            return tecs_fail("the times of its %s must rise, from 0 to 1", name);
    }
    return true;
}

static bool count_all_keys(tecs_emitter_settings *settings)
{
    const ParticleEmitter2D *values = &settings->values;
    return count_keys("speed_curve", values->speed_curve, sizeof(tecs_particle_key) / sizeof(float),
                      &settings->speed_keys) &&
           count_keys("size_curve", values->size_curve, sizeof(tecs_particle_key) / sizeof(float),
                      &settings->size_keys) &&
           count_keys("color_curve", values->color_curve, sizeof(tecs_particle_color) / sizeof(float),
                      &settings->color_keys);
}

static bool find_frames(tecs_emitter_settings *settings)
{
    const ParticleEmitter2D *values = &settings->values;
    if (!values->sheet.id)
        return !values->tag || !*values->tag || tecs_fail("it has the tag \"%s\", but no sheet", values->tag);
    const tecs_clip *clip = tecs_sheet_clip(tecs_asset_at(&tecs_sheets, values->sheet.id), values->tag);
    if (!clip)
        return false;
    settings->first_frame = clip->first;
    settings->frame_count = clip->last - clip->first + 1;
    settings->backwards = clip->backwards;
    return true;
}

bool tecs_emitter_settings_make(tecs_emitter_settings *settings, const ParticleEmitter2D *component,
                                const ParticleEmitter2D *preset)
{
    *settings = (tecs_emitter_settings){.values = *component};
    const tecs_type *type = tecs_type_register(TECS_TYPE(ParticleEmitter2D)); // which works out the kinds of its fields
    if (!type)
        return false;
    if (preset)
        apply_preset(&settings->values, type, preset);
    return settings->valid = check_finite(&settings->values, type) && check_amounts(&settings->values) &&
                             count_all_keys(settings) && find_frames(settings);
}
