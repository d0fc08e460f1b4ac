// Particles: a quad for each one that a view shows, which is sorted by itself as a sprite would be.
#include "particles/particles.h"

#include "render/drawables/sprite.h"
#include "render/drawables/variant.h"

enum {
    WAITING_QUADS = 64
};

// What all particles of an emitter share in this frame.
typedef struct painter {
    tecs_instance_writer *writer;
    const tecs_emitter_settings *settings;
    Tint tint;
    bool local;
    bool as_one;        // the entity has a DrawOrder, by which all are sorted
    tecs_vec2 origin;   // the entity's position
    tecs_axes to_world; // its rotation and scale
    tecs_bounds seen;   // what the views show, relative to the origin

    int frame;             // of the sheet, that the next two describe
    tecs_quad_model model; // a particle of size 1, at the entity
    float reach;           // of that, from the particle's position

    tecs_quad_variant waiting[WAITING_QUADS]; // of that frame
    uint32_t waiting_count;
} painter;

static bool emit_waiting(painter *paint)
{
    uint32_t count = paint->waiting_count;
    paint->waiting_count = 0;
    return tecs_emit_variants(paint->writer, &paint->model, paint->waiting, count);
}

// All frames of a sheet lie in one image, so their quads differ only in their source and their shape.
static bool describe_frame(painter *paint, int frame)
{
    const ParticleEmitter2D *values = &paint->settings->values;
    Sprite sprite = values->sheet.id ? tecs_sheet_sprite(values->sheet, frame) : (Sprite){.image = values->image};
    tecs_instance_writer writer = *paint->writer;
    tecs_drawable drawable = *writer.drawable;
    tecs_drawable_components components = *drawable.components;
    components.sprite = &sprite;
    components.nine_slice = NULL;
    components.repeated = NULL;
    components.repeat = NULL;
    drawable.components = &components;
    writer.drawable = &drawable;

    tecs_sprite_region region;
    if (!tecs_find_sprite_region(writer.builder->scene->atlas, &sprite, &region))
        return false;
    tecs_describe_sprite(&paint->model.desc, &writer, &region);
    const tecs_instance_geometry *quad = &paint->model.desc.geometry;
    tecs_bounds box = bounds_mapped(quad->box, quad->axes, quad->corner);
    paint->reach = larger(-box.left, box.right) + larger(-box.top, box.bottom);
    paint->frame = frame;
    return true;
}

static tecs_bounds find_seen(const painter *paint)
{
    if (paint->writer->layer->space != TECS_SPACE_WORLD)
        return EVERYWHERE;
    tecs_vec2 parallax = paint->model.desc.parallax, shift = paint->model.desc.geometry.shift;
    tecs_bounds seen = NO_BOUNDS;
    for (const tecs_region *region = paint->writer->builder->scene->regions; region; region = region->next) {
        tecs_vec2 eye = region->request.eye;
        seen = bounds_union(seen, bounds_moved(region->request.bounds, eye.x * parallax.x - shift.x - paint->origin.x,
                                               eye.y * parallax.y - shift.y - paint->origin.y));
    }
    return seen;
}

static int frame_of(const tecs_emitter_settings *settings, const tecs_particle *particle)
{
    float share = settings->values.random_frame ? particle->frame : particle->age;
    int last = settings->frame_count - 1;
    int index = (int)clamped(share * (float)settings->frame_count, 0, (float)last);
    return settings->frame_count ? settings->first_frame + (settings->backwards ? last - index : index) : 0;
}

static tecs_axes axes_of_particle(const tecs_emitter_settings *settings, const tecs_particle *particle, float size)
{
    tecs_axes axes = axes_of(particle->rotation, size, size);
    tecs_vec2 velocity = particle->velocity;
    float speed = settings->values.align ? sqrtf(velocity.x * velocity.x + velocity.y * velocity.y) : 0;
    if (!(speed > 0))
        return axes;
    tecs_vec2 ahead = {velocity.x / speed, velocity.y / speed};
    return axes_product((tecs_axes){ahead, {-ahead.y, ahead.x}}, axes);
}

static bool emit_particle(painter *paint, const tecs_particle *particle)
{
    const tecs_emitter_settings *settings = paint->settings;
    int frame = frame_of(settings, particle);
    if (frame != paint->frame && !(emit_waiting(paint) && describe_frame(paint, frame)))
        return false;
    float size = particle->size * tecs_curve_at(settings->values.size_curve, settings->size_keys, particle->age);
    tecs_axes axes = axes_of_particle(settings, particle, size);
    tecs_vec2 at = {particle->position.x - paint->origin.x, particle->position.y - paint->origin.y};
    if (paint->local) {
        axes = axes_product(paint->to_world, axes);
        at = axes_apply(paint->to_world, particle->position.x, particle->position.y);
    }
    const tecs_instance_geometry *plain = &paint->model.desc.geometry;
    tecs_vec2 corner = axes_apply(axes, plain->corner.x, plain->corner.y);
    corner = (tecs_vec2){corner.x + at.x, corner.y + at.y};
    axes = axes_product(axes, plain->axes);
    tecs_bounds box = {smaller(axes.x.x, 0) + smaller(axes.y.x, 0), smaller(axes.x.y, 0) + smaller(axes.y.y, 0),
                       larger(axes.x.x, 0) + larger(axes.y.x, 0), larger(axes.x.y, 0) + larger(axes.y.y, 0)};
    bool has_area =
        axes.x.x * axes.y.y != axes.x.y * axes.y.x && box.right - box.left + box.bottom - box.top <= HUGE_AMOUNT;
    if (!has_area || !bounds_overlap(bounds_moved(box, corner.x, corner.y), paint->seen))
        return true;

    tecs_vec2 anchor = paint->as_one ? paint->model.desc.anchor : at;
    anchor.y = plain->anchored_at_bottom ? corner.y + box.bottom : anchor.y;
    tecs_color color = tecs_color_curve_at(settings->values.color_curve, settings->color_keys, particle->age);
    const Tint *tint = &paint->tint;
    paint->waiting[paint->waiting_count++] = (tecs_quad_variant){
        corner, anchor, axes, box, {color.r * tint->r, color.g * tint->g, color.b * tint->b, color.a * tint->a}};
    return paint->waiting_count < WAITING_QUADS || emit_waiting(paint);
}

// The frames of a sheet may differ in size, so there the reach is that of a frame as large as the whole image.
static bool may_be_seen(const painter *paint, const tecs_emitter *emitter)
{
    const tecs_emitter_settings *settings = paint->settings;
    float growth = settings->size_keys ? 0 : 1, reach = paint->reach;
    for (int i = 0; i < settings->size_keys; i++)
        growth = larger(fabsf(settings->values.size_curve[i].value), growth);
    if (settings->frame_count) {
        tecs_image_info image = tecs_image_describe(tecs_sheet_sprite(settings->values.sheet, paint->frame).image);
        reach = larger(reach, (float)(image.width + image.height));
    }
    reach *= growth * emitter->largest_size;
    tecs_bounds bounds = bounds_grown(emitter->bounds, reach, reach);
    return bounds_overlap(paint->local ? bounds_mapped(bounds, paint->to_world, (tecs_vec2){0, 0})
                                       : bounds_moved(bounds, -paint->origin.x, -paint->origin.y),
                          paint->seen);
}

static bool build_emitter(tecs_instance_writer *writer)
{
    const tecs_drawable *drawable = writer->drawable;
    const tecs_drawable_components *components = drawable->components;
    if (!drawable->entity)
        return tecs_fail("tecs_draw: a ParticleEmitter2D needs an entity, since its particles outlive the frame");
    const tecs_emitter *emitter =
        tecs_particles_to_draw(writer->builder->scene->world, drawable->entity, components->emitter);
    if (!emitter)
        return true;
    tecs_axes to_world = axes_of(drawable->pose.rotation, components->at->scale_x, components->at->scale_y);
    painter paint = {.writer = writer,
                     .settings = &emitter->settings,
                     .tint = components->tint ? *components->tint : (Tint){1, 1, 1, 1},
                     .local = emitter->settings.values.local_space,
                     .as_one = components->order != NULL,
                     .origin = {drawable->pose.x, drawable->pose.y},
                     .to_world = to_world};
    if (!describe_frame(&paint, emitter->settings.first_frame))
        return false;
    paint.seen = find_seen(&paint);
    if (!may_be_seen(&paint, emitter))
        return true;
    ARRAY_EACH (particle, emitter->particles)
        if (!emit_particle(&paint, particle))
            return false;
    return emit_waiting(&paint);
}

const tecs_drawable_kind tecs_emitter_kind = {.build = build_emitter};
