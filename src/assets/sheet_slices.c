// The slices of a sheet: named parts of its frames, which may move from frame to frame.
#include "assets/sheet.h"

#include "base/geometry.h"

#include <string.h>

const tecs_slice_keys *tecs_sheet_slice_keys(const tecs_sheet_content *content, const char *name)
{
    ARRAY_EACH (slice, content->slices.named)
        if (name && strcmp(slice->name, name) == 0)
            return slice;
    return NULL;
}

// A key holds until the next one, and an empty one hides the slice.
const tecs_slice_key *tecs_slice_key_at(const tecs_sheet_content *content, const tecs_slice_keys *slice, int frame)
{
    const tecs_slice_key *keys = content->slices.keys.at;
    uint32_t low = slice->first, high = slice->end;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (keys[middle].frame <= content->labels.at[frame].source)
            low = middle + 1;
        else
            high = middle;
    }
    const tecs_slice_key *key = low > slice->first ? &keys[low - 1] : NULL;
    return key && key->bounds.width > 0 && key->bounds.height > 0 ? key : NULL;
}

Pivot tecs_slice_pivot_in(const tecs_slice_key *key, tecs_rect area)
{
    float x = key->has_pivot ? (float)key->pivot_x : (float)key->bounds.width / 2;
    float y = key->has_pivot ? (float)key->pivot_y : (float)key->bounds.height / 2;
    return (Pivot){((float)(key->bounds.x - area.x) + x) / (float)area.width,
                   ((float)(key->bounds.y - area.y) + y) / (float)area.height};
}

static NineSlice borders_in(const tecs_slice_key *key, tecs_rect area)
{
    if (key->center.width < 1 || key->center.height < 1)
        return (NineSlice){0};
    int left = key->bounds.x + key->center.x - area.x, top = key->bounds.y + key->center.y - area.y;
    return (NineSlice){.left = larger_int(left, 0),
                       .top = larger_int(top, 0),
                       .right = larger_int(area.width - left - key->center.width, 0),
                       .bottom = larger_int(area.height - top - key->center.height, 0)};
}

bool tecs_sheet_slice(tecs_sheet sheet, const char *name, int frame, tecs_slice *slice)
{
    *slice = (tecs_slice){0};
    Sprite whole = tecs_sheet_sprite(sheet, frame);
    if (!whole.image.id)
        return tecs_fail("the sheet has no frame %d", frame);
    const tecs_sheet_record *record = tecs_asset_at(&tecs_sheets, sheet.id);
    const tecs_slice_keys *keys = tecs_sheet_slice_keys(&record->content, name);
    const tecs_slice_key *key = keys ? tecs_slice_key_at(&record->content, keys, frame) : NULL;
    if (!key)
        return tecs_fail("%s has no slice \"%s\" in frame %d", record->asset.name, name ? name : "", frame);

    // A slice may reach past the canvas, where the image holds other frames.
    tecs_rect inside = {.x = larger_int(key->bounds.x, 0), .y = larger_int(key->bounds.y, 0)};
    inside.width = smaller_int(key->bounds.x + key->bounds.width, whole.width) - inside.x;
    inside.height = smaller_int(key->bounds.y + key->bounds.height, whole.height) - inside.y;
    if (inside.width > 0 && inside.height > 0) {
        slice->sprite =
            (Sprite){whole.image, whole.x + inside.x, whole.y + inside.y, inside.width, .height = inside.height};
        slice->pivot = tecs_slice_pivot_in(key, inside);
        slice->nine_slice = borders_in(key, inside);
    }
    slice->bounds = key->bounds;
    slice->frame_pivot = tecs_slice_pivot_in(key, (tecs_rect){0, 0, whole.width, whole.height});
    return true;
}
