#include "render/drawables/instance_desc.h"

static void draft_flips(tecs_outline *outline, const Sprite *sprite)
{
    tecs_axes *axes = &outline->axes;
    if (sprite->flip_x) {
        outline->corner.x += axes->x.x;
        axes->x.x = -axes->x.x;
    }
    if (sprite->flip_y) {
        outline->corner.y += axes->y.y;
        axes->y.y = -axes->y.y;
    }
    if (sprite->flip_diagonal)
        *axes = (tecs_axes){axes->y, axes->x};
}

static void draft_wrapping(tecs_draft *out, const tecs_look *look, tecs_address address, float width, float height)
{
    const Sprite *sprite = look->sprite;
    memcpy(out->form.measures, (float[]){sprite->x, sprite->y, width, height}, sizeof out->form.measures);
    out->features |= FEATURE_WRAPPED;
    out->form.flags |= FORM_WRAPPED | (address == TECS_REPEAT   ? FORM_REPEATED
                                       : address == TECS_MIRROR ? FORM_MIRRORED
                                                                : 0);
    if (look->repeat && look->repeat->x)
        out->form.flags |= sprite->flip_diagonal ? FORM_ENDLESS_Y : FORM_ENDLESS_X;
    if (look->repeat && look->repeat->y)
        out->form.flags |= sprite->flip_diagonal ? FORM_ENDLESS_X : FORM_ENDLESS_Y;
    if (out->form.flags & (FORM_ENDLESS_X | FORM_ENDLESS_Y))
        out->outline.box.right = INFINITY;
}

bool tecs_write_sprite(tecs_writer *to)
{
    const tecs_look *look = to->subject->look;
    const Sprite *sprite = look->sprite;
    const tecs_resident *resident = tecs_atlas_image(to->describer->scene->atlas, sprite->image);
    if (!resident)
        return false;
    tecs_patch patch = resident->patch;
    int64_t width = sprite->width ? sprite->width : resident->white ? 1 : (int64_t)patch.width - sprite->x;
    int64_t height = sprite->height ? sprite->height : resident->white ? 1 : (int64_t)patch.height - sprite->y;
    if (width <= 0 || height <= 0)
        return true;

    tecs_draft out;
    tecs_draft_begin(&out, to, false);
    draft_box(&out, look, (float)(sprite->flip_diagonal ? height : width),
              (float)(sprite->flip_diagonal ? width : height));
    draft_flips(&out.outline, sprite);
    out.features |= resident->features;
    out.form.flags |= resident->features & FEATURE_SMOOTH ? FORM_SMOOTH : 0;
    bool inside =
        sprite->x >= 0 && sprite->y >= 0 && sprite->x + width <= patch.width && sprite->y + height <= patch.height;
    if (look->repeat || !(inside || resident->white)) {
        const tecs_image_record *image = tecs_asset_at(&tecs_images, sprite->image.id);
        draft_wrapping(&out, look, image ? image->address : TECS_CLAMP, (float)width, (float)height);
    } else if (!resident->white) {
        patch = (tecs_patch){patch.x + sprite->x, patch.y + sprite->y, (uint16_t)width, (uint16_t)height, patch.page};
    }
    draft_patch(&out, patch);
    return tecs_write_piece(to, tecs_next_piece(to, KIND_SPRITE), &out);
}
