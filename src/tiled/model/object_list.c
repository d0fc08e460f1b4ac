// Saves and reads lists of objects. Each is its position, followed by its description unless an earlier object has the
// same one.
#include "tiled/model/object_list.h"

#include "base/hash.h"
#include "base/memory.h"
#include "tiled/model/tile_transform.h"

typedef struct saved_position {
    int32_t id;
    uint32_t layer;
    uint32_t same_as; // the index of an earlier object with the same description, plus one; or 0
    float x, y, rotation, center_x, center_y;
} saved_position;

// Followed by the name, the class, the points, the text of a text object, and the properties.
typedef struct saved_description {
    double width, height;
    uint32_t gid, point_count;
    float opacity;
    uint16_t shape, visible;
} saved_description;

enum {
    MAX_NESTING = 2 * TECS_MAX_DEPTH, // of properties
    MIN_PROPERTY_SIZE = 19,
};

tecs_point tecs_object_center(const tecs_tiled_map *map, const tecs_tiled_object *object)
{
    if (object->gid)
        return tecs_tile_transform_of_object(map, object, tecs_tiled_tile_of(map, object->gid).rect).center;
    return tecs_object_point(map, object, object->width / 2, object->height / 2);
}

tecs_saved_object tecs_object_as_saved(const tecs_tiled_map *map, const tecs_listed_object *listed)
{
    tecs_point center = tecs_object_center(map, listed->object), offset = map->layers[listed->layer].offset;
    tecs_saved_object saved = {
        *listed->object, listed->layer, {(float)(center.x + offset.x), (float)(center.y + offset.y)}};
    saved.object.x = (float)saved.object.x;
    saved.object.y = (float)saved.object.y;
    saved.object.rotation = (float)saved.object.rotation;
    return saved;
}

static bool same_properties(tecs_tiled_properties a, tecs_tiled_properties b)
{
    for (int i = 0; a.count == b.count && i < a.count; i++)
        if (strcmp(a.at[i].name, b.at[i].name) != 0 || a.at[i].type != b.at[i].type ||
            strcmp(a.at[i].text, b.at[i].text) != 0 || !same_properties(a.at[i].members, b.at[i].members))
            return false;
    return a.count == b.count;
}

static const char *text_of(const tecs_tiled_object *object)
{
    return object->label ? object->label->text : "";
}

bool tecs_objects_alike(const tecs_tiled_object *a, const tecs_tiled_object *b)
{
    return strcmp(a->class_name, b->class_name) == 0 && strcmp(a->name, b->name) == 0 && a->shape == b->shape &&
           a->width == b->width && a->height == b->height && a->opacity == b->opacity && a->visible == b->visible &&
           a->point_count == b->point_count &&
           (!a->point_count || memcmp(a->points, b->points, (size_t)a->point_count * sizeof *a->points) == 0) &&
           strcmp(text_of(a), text_of(b)) == 0 && same_properties(a->properties, b->properties);
}

// ---- Writing ----

bool tecs_properties_write(tecs_tiled_properties properties, tecs_buffer *out)
{
    bool written = tecs_append_u32(out, properties.count);
    for (int i = 0; written && i < properties.count; i++) {
        const tecs_tiled_property *p = &properties.at[i];
        written = tecs_append_u32(out, p->type) && tecs_buffer_append(out, &p->number, sizeof p->number) &&
                  tecs_append_text(out, p->name) && tecs_append_text(out, p->type_name) &&
                  tecs_append_text(out, p->text) && tecs_properties_write(p->members, out);
    }
    return written;
}

static bool write_description(const tecs_tiled_object *object, tecs_buffer *out)
{
    saved_description saved = {object->width,   object->height, object->gid,    object->point_count,
                               object->opacity, object->shape,  object->visible};
    tecs_span points = {(const uint8_t *)object->points, (size_t)object->point_count * sizeof *object->points};
    return tecs_buffer_append(out, &saved, sizeof saved) && tecs_append_text(out, object->name) &&
           tecs_append_text(out, object->class_name) && tecs_append_span(out, points) &&
           tecs_append_text(out, text_of(object)) && tecs_properties_write(object->properties, out);
}

bool tecs_object_list_write(const tecs_model *model, tecs_object_test_fn *wanted, const void *user, tecs_buffer *out)
{
    tecs_index described = {0}; // from the hash of a description to `same_as`
    uint32_t count = 0;
    bool written = true;
    for (uint32_t i = 0; written && i < model->objects.count; i++) {
        if (!wanted(model->objects.at[i].object, user))
            continue;
        tecs_saved_object saved = tecs_object_as_saved(&model->map, &model->objects.at[i]);
        saved_position position = {saved.object.id,
                                   saved.layer,
                                   .x = (float)saved.object.x,
                                   (float)saved.object.y,
                                   (float)saved.object.rotation,
                                   (float)saved.center.x,
                                   (float)saved.center.y};
        size_t start = out->size + sizeof position;
        if (!(written = tecs_buffer_append(out, &position, sizeof position) && write_description(&saved.object, out)))
            break;
        uint64_t hash = tecs_hash(out->data + start, out->size - start);
        count++;
        if ((position.same_as = tecs_index_find(&described, hash))) {
            memcpy(out->data + start - sizeof position, &position, sizeof position);
            out->size = start;
        } else {
            written = tecs_index_add(&described, hash, count);
        }
    }
    tecs_index_free(&described);
    return written;
}

// ---- Reading ----

static bool read_properties(tecs_arena *arena, tecs_span *bytes, tecs_tiled_properties *properties, int depth)
{
    uint32_t count;
    if (depth > MAX_NESTING || !tecs_span_count(bytes, MIN_PROPERTY_SIZE, &count) || count > INT32_MAX)
        return tecs_span_damaged();
    tecs_tiled_property *all = tecs_arena_alloc(arena, count * sizeof *all, _Alignof(tecs_tiled_property));
    if (!all)
        return false;
    *properties = (tecs_tiled_properties){all, (int)count};
    for (tecs_tiled_property *p = all; p < all + count; p++) {
        uint32_t type;
        if (!tecs_span_read(bytes, &type, sizeof type) || type > TECS_TILED_LIST ||
            !tecs_span_read(bytes, &p->number, sizeof p->number) || !(p->name = tecs_span_text(bytes)) ||
            !(p->type_name = tecs_span_text(bytes)) || !(p->text = tecs_span_text(bytes)))
            return tecs_span_damaged();
        p->type = type;
        if (!read_properties(arena, bytes, &p->members, depth + 1))
            return false;
    }
    return true;
}

// Of a text object, only the text is kept.
static const tecs_tiled_label *make_label(tecs_arena *arena, const char *text)
{
    tecs_tiled_label label = {.text = text, .font_family = "", .horizontal_align = "", .vertical_align = ""};
    return tecs_arena_copy(arena, &label, sizeof label);
}

static bool is_length(double length)
{
    return fabs(length) <= 16.0 * TECS_MAX_PIXELS; // which NaN is not
}

static bool read_description(tecs_arena *arena, tecs_span *bytes, tecs_tiled_object *object)
{
    saved_description saved;
    const uint8_t *points;
    const char *text;
    if (!tecs_span_read(bytes, &saved, sizeof saved) || saved.shape > TECS_TILED_TILE ||
        saved.point_count > INT32_MAX || !is_length(saved.width) || !is_length(saved.height) ||
        !(object->name = tecs_span_text(bytes)) || !(object->class_name = tecs_span_text(bytes)) ||
        !(points = tecs_span_take(bytes, saved.point_count * sizeof *object->points)) ||
        !(text = tecs_span_text(bytes)))
        return tecs_span_damaged();
    object->width = saved.width;
    object->height = saved.height;
    object->gid = saved.gid;
    object->point_count = (int)saved.point_count;
    object->opacity = saved.opacity;
    object->shape = saved.shape;
    object->visible = saved.visible;
    if (saved.point_count &&
        !(object->points = tecs_arena_copy(arena, points, saved.point_count * sizeof *object->points)))
        return false;
    if (saved.shape == TECS_TILED_TEXT && !(object->label = make_label(arena, text)))
        return false;
    return read_properties(arena, bytes, &object->properties, 0);
}

static bool read_object(tecs_object_list *list, tecs_span *bytes, const tecs_tiled_map *summary)
{
    saved_position position;
    if (!tecs_span_read(bytes, &position, sizeof position) || position.layer >= (uint32_t)summary->layer_count ||
        position.same_as > list->objects.count || tecs_object_list_find(list, position.id) || !is_length(position.x) ||
        !is_length(position.y) || !is_length(position.rotation))
        return tecs_span_damaged();
    tecs_saved_object saved = {.layer = (int)position.layer, .center = {position.center_x, position.center_y}};
    if (position.same_as && list->objects.at)
        saved.object = list->objects.at[position.same_as - 1].object;
    else if (!read_description(&list->arena, bytes, &saved.object))
        return false;
    saved.object.id = position.id;
    saved.object.x = position.x;
    saved.object.y = position.y;
    saved.object.rotation = position.rotation;
    return ARRAY_PUSH(list->objects, saved) && tecs_index_add(&list->by_id, (uint32_t)position.id, list->objects.count);
}

bool tecs_object_list_read(tecs_object_list *list, tecs_span bytes, const tecs_tiled_map *summary)
{
    *list = (tecs_object_list){0};
    while (bytes.left)
        if (!read_object(list, &bytes, summary))
            return false;
    return true;
}

tecs_saved_object *tecs_object_list_find(const tecs_object_list *list, int id)
{
    uint32_t found = tecs_index_find(&list->by_id, (uint32_t)id);
    return found ? &list->objects.at[found - 1] : NULL;
}

void tecs_object_list_free(tecs_object_list *list)
{
    tecs_free(list->objects.at);
    tecs_index_free(&list->by_id);
    tecs_arena_free(&list->arena);
    *list = (tecs_object_list){0};
}
