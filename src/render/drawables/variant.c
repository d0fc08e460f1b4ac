// Emitting the variants of a quad. An instance that has shown the same model before is only placed and tinted.
#include "render/drawables/variant.h"

enum {
    SHARED_STYLE_BYTES = sizeof(tecs_instance_style) - offsetof(tecs_instance_style, measures)
};

// Quicker than memcmp, which compilers call for records this long. `size` is a multiple of 8.
static inline bool differs(const void *a, const void *b, size_t size)
{
    uint64_t difference = 0;
#pragma GCC unroll 16
    for (size_t offset = 0; offset < size; offset += sizeof difference) {
        uint64_t one, other;
        memcpy(&one, (const uint8_t *)a + offset, sizeof one);
        memcpy(&other, (const uint8_t *)b + offset, sizeof other);
        difference |= one ^ other;
    }
    return difference;
}

static inline bool can_reuse(const tecs_scene *scene, const tecs_quad_model *model, uint32_t id)
{
    return id && scene->keys.at[id].traits == model->traits &&
           scene->instances.at[id].spawn_order == model->spawn_order &&
           scene->instances.at[id].order == model->desc.order &&
           !differs(scene->styles.at[id].measures, model->desc.style.measures, SHARED_STYLE_BYTES);
}

// The general way, for an instance that is new or has shown something else. The quick way does not keep the geometry up
// to date, which is why the instance can be neither measured nor turned. It is built unturned, to match what `place`
// writes.
static uint32_t emit_model(tecs_instance_writer *writer, tecs_quad_model *model, const tecs_quad_variant *variant)
{
    const tecs_scene *scene = writer->builder->scene;
    const tecs_drawable *drawable = writer->drawable;
    Transform2D at = *drawable->components->at;
    at.scale_x = at.scale_y = 1;
    tecs_drawable_components components = *drawable->components;
    components.at = &at;
    tecs_drawable unturned = {
        &components, drawable->entity, drawable->spawn_order, {drawable->pose.x, drawable->pose.y, 0}};

    tecs_instance_desc desc = model->desc;
    tecs_instance_desc_set_tint(&desc, &variant->tint);
    desc.geometry.corner = variant->corner;
    desc.geometry.axes = variant->sides;
    desc.anchor = variant->anchor;
    desc.simple = false;
    desc.geometry.anchored_at_bottom = false;
    desc.geometry.box.right = INFINITY;
    desc.features |= FEATURE_TINTED | FEATURE_TRANSLUCENT;
    uint32_t id = tecs_next_instance(writer);
    writer->drawable = &unturned;
    bool written = id && tecs_write_instance(writer, id, &desc);
    writer->drawable = drawable;
    if (!written)
        return 0;
    model->traits = scene->keys.at[id].traits;
    model->spawn_order = scene->instances.at[id].spawn_order;
    return id;
}

static inline void place(const tecs_instance_writer *writer, const tecs_instance_desc *desc, uint32_t id,
                         const tecs_quad_variant *variant)
{
    tecs_scene *scene = writer->builder->scene;
    const tecs_drawable *drawable = writer->drawable;
    const Transform2D *at = drawable->components->at;
    tecs_instance *instance = &scene->instances.at[id];
    instance->layer = at->layer;
    instance->rotation = drawable->pose.rotation;
    instance->scale_x = at->scale_x;
    instance->scale_y = at->scale_y;
    instance->corner =
        (tecs_vec2){variant->corner.x + desc->geometry.shift.x, variant->corner.y + desc->geometry.shift.y};
    instance->anchor = variant->anchor;
    instance->box = desc->state.space == TECS_SPACE_WORLD ? variant->box : EVERYWHERE;

    tecs_instance_transform transform = {.parallax = desc->parallax, .axes = variant->sides};
    tecs_instance_style *style = &scene->styles.at[id];
    uint16_t tint[4];
    pack_tint(&variant->tint, tint);
    bool turned = differs(&scene->transforms.at[id], &transform, sizeof transform);
    bool restyled = differs(style->tint, tint, sizeof tint) || style->source != desc->style.source ||
                    style->size != desc->style.size;
    scene->transforms.at[id] = transform;
    style->source = desc->style.source;
    style->size = desc->style.size;
    memcpy(style->tint, tint, sizeof tint);
    scene->bits.at[id / 64].dirty_transform |= (uint64_t)turned << id % 64;
    scene->bits.at[id / 64].dirty_style |= (uint64_t)restyled << id % 64;
    scene->gpu_dirty |= turned || restyled;
    scene->features |= brightness_of(style);
    tecs_scene_move(scene, id, drawable->pose.x, drawable->pose.y, at->z);
}

bool tecs_emit_variants(tecs_instance_writer *writer, tecs_quad_model *model, const tecs_quad_variant *variants,
                        uint32_t count)
{
    tecs_scene *scene = writer->builder->scene;
    uint32_t leader = writer->leader;
    model->desc.style.flags |= STYLE_OWN_TINT;
    writer->leader = 0;
    for (const tecs_quad_variant *variant = variants; variant < variants + count; variant++) {
        bool quick = can_reuse(scene, model, writer->reusable) && !(model->desc.features & FEATURE_EXTENDED);
        uint32_t id = quick ? tecs_next_instance(writer) : emit_model(writer, model, variant);
        if (!id)
            return false;
        place(writer, &model->desc, id, variant);
    }
    writer->leader = leader;
    return true;
}
