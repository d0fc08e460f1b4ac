// Emitting freeform quads. All those of a drawable get the same transform, so that their common corners meet exactly.
#include "render/drawables/freeform.h"

void tecs_freeform_desc_init(tecs_instance_desc *desc, const tecs_instance_writer *writer, tecs_bounds box)
{
    tecs_instance_desc_init(desc, writer);
    desc_anchor_at_box(desc, writer->drawable->components, box);
    desc->geometry.axes = axes_of(0, 1, 1);
    desc->style.flags |= STYLE_FREEFORM;
    desc->features |= FEATURE_EXTENDED | FEATURE_TINTED | FEATURE_TRANSLUCENT;
}

bool tecs_emit_freeform(tecs_instance_writer *writer, tecs_instance_desc *desc, const tecs_free_corner corners[4])
{
    tecs_instance_extension extension = {0};
    tecs_bounds box = NO_BOUNDS;
    for (int i = 0; i < 4; i++) {
        tecs_vec2 at = corners[i].position;
        extension.corners[i] = (struct tecs_corner){at, corners[i].uv};
        extension.colors[i] = corners[i].color;
        box = bounds_union(box, (tecs_bounds){at.x, at.y, at.x, at.y});
    }
    if (bounds_empty(box))
        return true;
    desc->geometry.box = box;
    memcpy(desc->style.tile, &box, sizeof box);
    desc->freeform = &extension;
    bool ok = tecs_emit_instance(writer, desc);
    desc->freeform = NULL;
    return ok;
}
