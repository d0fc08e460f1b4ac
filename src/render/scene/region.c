// Fitting the scene's regions to what their views request, and choosing the near instances.
#include "base/hash.h"
#include "render/scene/scene.h"

static const float MARGIN = 0.125F; // on each side, as a share of the requested size

// Returns the link that points to the region, or the NULL that ends the list.
static tecs_region **find_link(tecs_scene *scene, const tecs_region *region)
{
    tecs_region **link = &scene->regions;
    while (*link && *link != region)
        link = &(*link)->next;
    return link;
}

void tecs_scene_request_region(tecs_scene *scene, tecs_region *region, const tecs_region_request *request)
{
    tecs_region **link = find_link(scene, region);
    if (!*link) {
        *region = (tecs_region){.bounds = NO_BOUNDS};
        *link = region;
    }
    region->request = *request;
}

void tecs_scene_release_region(tecs_scene *scene, tecs_region *region)
{
    tecs_region **link = find_link(scene, region);
    if (!*link)
        return;
    *link = region->next;
    scene->lost_region = true;
}

// When the eye moves, each instance shifts by its own parallax factor, so both ends of the factors' range are tested.
// A region that is much too large, as after zooming in, is fitted anew as well.
static bool suits_request(const tecs_scene *scene, const tecs_region *region)
{
    tecs_bounds wanted = region->request.bounds, granted = region->bounds, factors = scene->parallax_range;
    float x = region->request.eye.x - region->eye.x, y = region->request.eye.y - region->eye.y;
    return bounds_contain(granted, bounds_moved(wanted, x * factors.left, y * factors.top)) &&
           bounds_contain(granted, bounds_moved(wanted, x * factors.right, y * factors.bottom)) &&
           granted.right - granted.left < 2 * (wanted.right - wanted.left);
}

bool tecs_scene_fit_regions(tecs_scene *scene)
{
    bool changed = scene->lost_region;
    for (tecs_region *region = scene->regions; region; region = region->next) {
        if (suits_request(scene, region))
            continue;
        tecs_bounds wanted = region->request.bounds;
        region->eye = region->request.eye;
        region->bounds =
            bounds_grown(wanted, (wanted.right - wanted.left) * MARGIN, (wanted.bottom - wanted.top) * MARGIN);
        changed = true;
    }
    if (!changed)
        return false;

    // A view takes only its own region's share of the near instances, which can change while they stay the same.
    scene->order_dirty |= scene->lost_region || tecs_has_several_regions(scene);
    scene->lost_region = false;
    for (uint32_t id = 1; id < scene->instances.count; id++) {
        bool near = tecs_overlaps_any_region(scene, id);
        if (near != tecs_is_near(scene, id))
            tecs_scene_set_near(scene, id, near);
    }
    return true;
}

tecs_detail tecs_scene_detail(const tecs_scene *scene)
{
    tecs_detail highest = {0};
    for (const tecs_region *region = scene->regions; region; region = region->next) {
        const tecs_detail *own = &region->request.detail;
        for (int space = 0; space < SPACE_COUNT; space++)
            highest.scale[space] = larger(highest.scale[space], own->scale[space]);
        highest.rotated |= own->rotated;
        highest.ignores_parallax |= own->ignores_parallax;
        if (tecs_has_several_regions(scene)) {
            uint64_t view = (uint64_t)region->request.view << 32 | region->request.hidden_layers;
            highest.of_each_region += (uint32_t)tecs_hash_word(tecs_hash(own, sizeof *own) ^ view);
        }
    }
    return highest;
}
