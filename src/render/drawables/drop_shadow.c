// Choosing the lights that a drawable casts drop shadows from, and projecting its quads.
#include "render/drawables/instance_desc.h"
#include "render/gfx.h"

static const float LONGEST_SHADOW = 4; // times the caster's height
static const float FAINTEST = 1.0F / 255;

// ---- Lights ----

static bool add_lights(tecs_shadow_sources *sources, const tecs_rows *rows)
{
    tecs_gfx *gfx = sources->gfx;
    const Transform2D *at = tecs_column(rows, Transform2D);
    const PointLight2D *points = tecs_column(rows, PointLight2D);
    const SpotLight2D *spots = tecs_column(rows, SpotLight2D);
    float lag = tecs_gfx_lag(gfx);
    for (int i = 0; i < rows->count; i++) {
        const tecs_layer *layer = &gfx->config.layers[tecs_layer_number(at[i].layer)];
        if (layer->hidden || tecs_space_of(layer) != TECS_SPACE_WORLD)
            continue;
        const PointLight2D *point = &points[i];
        tecs_pose pose = tecs_drawn_pose(gfx, rows->entities[i], &at[i], lag);
        tecs_shadow_source light = {.position = {pose.x, pose.y},
                                    .direction = axes_of(spots ? pose.rotation + spots[i].direction : 0, 1, 1).x,
                                    .height = point->height,
                                    .radius = point->radius,
                                    .brightness =
                                        clamped(point->intensity * larger(larger(point->r, point->g), point->b), 0, 1),
                                    .cosine = spots ? cosf(clamped(spots[i].angle, 0, (float)M_PI)) : -2};
        if (!ARRAY_PUSH(sources->lights, light))
            return false;
    }
    return true;
}

static bool gather_lights(tecs_shadow_sources *sources)
{
    const tecs_render_config *config = &sources->gfx->config;
    sources->lights.count = 0;
    sources->gathered = true;
    if (config->lighting_mode != TECS_LIGHTING_DEFERRED || config->disable_shadows)
        return true;
    tecs_each (rows, sources->query)
        if (!add_lights(sources, rows))
            return false;
    return true;
}

// ---- Choosing ----

typedef struct fall {
    tecs_vec2 top; // of the shadow, from the foot
    float strength;
} fall;

// A shadow fades towards the edge of the light's radius and cone, and right under the light, where it has no direction.
static fall fall_from(const tecs_shadow_source *light, tecs_vec2 foot, float height)
{
    tecs_vec2 away = {foot.x - light->position.x, foot.y - light->position.y};
    float squared = away.x * away.x + away.y * away.y;
    if (!(squared < light->radius * light->radius && squared > 0 && light->radius > 0))
        return (fall){0};
    float distance = sqrtf(squared), cosine = (away.x * light->direction.x + away.y * light->direction.y) / distance;
    float stretch = height / larger(light->height - height, distance / LONGEST_SHADOW);
    float strength = light->brightness * (1 - squared / (light->radius * light->radius)) *
                     clamped((cosine - light->cosine) / (1 - light->cosine) * 3, 0, 1) *
                     smaller(distance * 2 / height, 1);
    return (fall){{away.x * stretch, away.y * stretch}, strength};
}

// Keeps `falls` in falling order of strength.
static void keep_strongest(fall *falls, int count, fall added)
{
    for (int i = 0; added.strength > falls[count - 1].strength && i < count; i++) {
        if (added.strength > falls[i].strength) {
            memmove(&falls[i + 1], &falls[i], (size_t)(count - 1 - i) * sizeof *falls);
            falls[i] = added;
            return;
        }
    }
}

// The shadow keeps the caster's width, at right angles to its direction, and its right side stays on the right.
static tecs_drop_shadow shadow_of(tecs_vec2 top, tecs_bounds drawn, tecs_axes entity, float opacity)
{
    float length = copysignf(sqrtf(top.x * top.x + top.y * top.y), top.y > 0 ? -1 : 1);
    float height = drawn.bottom - drawn.top;
    tecs_axes laid = {{-top.y / length, top.x / length}, {-top.x / height, -top.y / height}};
    tecs_axes back = axes_inverse(entity);
    tecs_vec2 foot = {(drawn.left + drawn.right) / 2, drawn.bottom}, moved = axes_apply(laid, foot.x, foot.y);
    return (tecs_drop_shadow){axes_product(back, axes_product(laid, entity)),
                              axes_apply(back, foot.x - moved.x, foot.y - moved.y), smaller(opacity, 1)};
}

bool tecs_find_drop_shadows(const tecs_instance_writer *writer, tecs_drop_shadow shadows[MOST_DROP_SHADOWS], int *count)
{
    const tecs_drawable *drawable = writer->drawable;
    const DropShadow2D *caster = drawable->components->drop_shadow;
    const Transform2D *at = drawable->components->at;
    tecs_axes entity = axes_of(drawable->pose.rotation, at->scale_x, at->scale_y);
    tecs_bounds drawn = bounds_mapped(writer->emitted, entity, (tecs_vec2){0, 0});
    float height = (drawn.bottom - drawn.top) * caster->height;
    *count = 0;
    if (bounds_empty(writer->emitted) || !(height > 0))
        return true;

    fall falls[MOST_DROP_SHADOWS] = {{{caster->sun_x * height, caster->sun_y * height}, 1}};
    tecs_shadow_sources *sources = writer->builder->shadow_sources;
    if (sources && writer->layer->space == TECS_SPACE_WORLD) {
        if (!sources->gathered && !gather_lights(sources))
            return false;
        tecs_vec2 foot = {drawable->pose.x + (drawn.left + drawn.right) / 2, drawable->pose.y + drawn.bottom};
        ARRAY_EACH (light, sources->lights)
            keep_strongest(&falls[1], MOST_DROP_SHADOWS - 1, fall_from(light, foot, height));
    }
    for (const fall *one = falls; one < falls + MOST_DROP_SHADOWS; one++)
        if (one->strength * caster->opacity >= FAINTEST && fabsf(one->top.x) + fabsf(one->top.y) > 0)
            shadows[(*count)++] = shadow_of(one->top, drawn, entity, one->strength * caster->opacity);
    return true;
}

// ---- Casting ----

// It is sorted beneath all sprites of the caster's z, and above the tiles that lie flat there.
void tecs_cast_drop_shadow(const tecs_drop_shadow *shadow, tecs_instance_desc *desc)
{
    tecs_instance_geometry *geometry = &desc->geometry;
    tecs_vec2 corner = axes_apply(shadow->axes, geometry->corner.x, geometry->corner.y);
    geometry->corner = (tecs_vec2){corner.x + shadow->shift.x, corner.y + shadow->shift.y};
    geometry->axes = axes_product(shadow->axes, geometry->axes);
    geometry->anchored_at_bottom = desc->simple = false;
    if (desc->order == BY_DIAGONAL) {
        desc->order = BENEATH_DIAGONALS;
    } else if (desc->order != TECS_BY_SPAWN) {
        desc->order = TECS_BY_Y;
        desc->anchor = (tecs_vec2){0, -HUGE_AMOUNT};
    }

    uint16_t *tint = desc->style.tint;
    tint[0] = tint[1] = tint[2] = 0;
    tint[3] = (uint16_t)lrintf((float)tint[3] * shadow->opacity);
    desc->style.occluder = 0;
    desc->style.flags |= STYLE_SHADOW | STYLE_OWN_TINT;
    desc->features |= FEATURE_TINTED | FEATURE_TRANSLUCENT | FEATURE_EXTENDED | FEATURE_SHAPES;
}
