#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for memfd_create
#include "maps.h"

#include "files/assets.h"
#include "tiled/maps.h"
#include "tiled/model/edit.h"
#include "tiled/model/format1.h"

#include <math.h>
#include <sys/mman.h>
#include <tecs/collision.h>
#include <tecs/gfx/host.h>
#include <unistd.h>

enum {
    MOST_FILES = 16,
    MOST_PIECES = 600, // beyond which a map is only read, to keep the runs short
    MOST_LAYERS = 8,   // that are edited
};

// ---- The game's files ----

#define TEXT(name, text)                \
    {                                   \
        name, text, sizeof(text) - 1, 0 \
    }

static const member standard[] = {
    TEXT("a.png", // black, 32 x 32
         "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x20\x00\x00\x00"
         "\x20\x01\x00\x00\x00\x00\x5b\x01\x47\x59\x00\x00\x00\x0c\x49\x44\x41\x54\x78\xda\x63\x60\x18"
         "\xdc\x00\x00\x00\xa0\x00\x01\x8e\xfb\xb1\xb4\x00\x00\x00\x00\x49\x45\x4e\x44\xae\x42\x60\x82"),
    TEXT("b.png", // 8 x 8
         "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x08\x00\x00\x00"
         "\x08\x01\x00\x00\x00\x00\xec\x74\x83\x26\x00\x00\x00\x0b\x49\x44\x41\x54\x78\xda\x63\x60\x40"
         "\x05\x00\x00\x10\x00\x01\xaa\x19\xf8\x82\x00\x00\x00\x00\x49\x45\x4e\x44\xae\x42\x60\x82"),
    TEXT("set.tsx", "<tileset name='set' tilewidth='8' tileheight='8'><image source='a.png'/>"
                    "<tile id='1' type='Door'><objectgroup><object><polygon points='0,0 8,8 0,8'/></object>"
                    "</objectgroup></tile><tile id='2'><animation><frame tileid='0' duration='10'/>"
                    "<frame tileid='3' duration='10'/></animation></tile></tileset>"),
    TEXT("thing.tx", "<template><tileset firstgid='1' source='set.tsx'/><object gid='2' name='thing'/></template>"),
    TEXT("room_0_1.tmx", "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
                         "<tileset firstgid='1' source='set.tsx'/><layer><data encoding='csv'>2</data></layer></map>"),
    TEXT("game.tiled-project", "{\"propertyTypes\":[{\"type\":\"class\",\"name\":\"Door\",\"members\":"
                               "[{\"name\":\"collides\",\"type\":\"bool\",\"value\":true}]}]}"),
};

// Returns the path of the archive.
static const char *write_game(const member *added, size_t count)
{
    static char path[32];
    static int file;
    if (!file)
        snprintf(path, sizeof path, "/proc/self/fd/%d", file = memfd_create("game", 0));
    member members[MOST_FILES];
    for (size_t i = 0; i < count; i++)
        members[i] = added[i];
    memcpy(members + count, standard, sizeof standard);
    tecs_buffer archive = {0};
    REQUIRE(write_archive(&archive, members, count + COUNT_OF(standard)));
    REQUIRE(pwrite(file, archive.data, archive.size, 0) == (ssize_t)archive.size);
    REQUIRE(!ftruncate(file, (off_t)archive.size));
    tecs_buffer_free(&archive);
    return path;
}

// ---- The model ----

static void check_properties(tecs_tiled_properties properties)
{
    for (const tecs_tiled_property *p = properties.at; properties.count && p < properties.at + properties.count; p++) {
        REQUIRE(p->name && p->type_name && p->text && p->type <= TECS_TILED_LIST);
        check_properties(p->members);
    }
}

// Returns about how many pieces the layer makes.
static size_t check_layer(const tecs_tiled_map *map, const tecs_tiled_layer *layer)
{
    check_properties(layer->properties);
    size_t entities = 1;
    for (int i = 0; i < layer->object_count; i++) {
        const tecs_tiled_object *object = &layer->objects[i];
        REQUIRE(!object->gid || tecs_tiled_tile_of(map, object->gid).id >= 0);
        REQUIRE(!object->id || tecs_tiled_object_by_id(map, object->id)->id == object->id);
        check_properties(object->properties);
        entities += 1 + (size_t)object->point_count;
    }
    for (uint32_t i = 0; layer->cells && i < layer->cells->blocks.count && entities <= MOST_PIECES; i++) {
        for (int slot = 0; slot < TECS_BLOCK_CELLS; slot++) {
            uint32_t gid = layer->cells->blocks.at[i].gids[slot];
            REQUIRE(!gid || tecs_tiled_tile_of(map, gid).id >= 0);
            entities += gid ? 1 + (size_t)tecs_tiled_tile_of(map, gid).shape_count : 0;
        }
    }
    return entities;
}

// Returns whether the map is small enough to play with.
static bool check_model(const tecs_model *model)
{
    const tecs_tiled_map *map = &model->map;
    check_properties(map->properties);
    size_t entities = 8 * (size_t)map->part_count;
    for (int i = 0; i < map->layer_count; i++)
        entities += check_layer(map, &map->layers[i]);
    tecs_tiled_rect bounds = tecs_tiled_bounds(map);
    tecs_tiled_cell cell = tecs_tiled_world_to_tile(map, bounds.x, bounds.y + bounds.height);
    tecs_tiled_point center = tecs_tiled_tile_center(map, cell.x, cell.y);
    REQUIRE(isfinite(center.x + center.y));
    return entities <= MOST_PIECES;
}

// ---- The map in a world ----

static void ignore(tecs_world *world, const char *message, void *user)
{
    (void)world, (void)user;
    REQUIRE(*message);
}

static tecs_entity make_door(tecs_world *world, const tecs_tiled_placement *placement, void *user)
{
    (void)user;
    tecs_entity door = tecs_spawn(world, TECS(Transform2D));
    REQUIRE(!placement->object->gid || tecs_tiled_dress(world, door, placement));
    return door;
}

static void collide(tecs_world *world)
{
    const tecs_outlines *outlines = tecs_collision_outlines(world, NULL);
    tecs_point near = outlines && outlines->count ? outlines->chains[0].points[0] : (tecs_point){0};
    tecs_hit hit;
    if (tecs_raycast(world, -20, -30, (float)near.x + 1, (float)near.y + 2, &hit))
        REQUIRE(hit.fraction >= 0 && hit.fraction <= 1 && isfinite(hit.normal_x + hit.normal_y));
    tecs_overlaps(world, (float)near.x, (float)near.y, 4, 4);
    Transform2D at = {.x = (float)near.x - 3, .y = (float)near.y - 9};
    tecs_move_and_slide(world, &at, &(Body2D){.width = 6, .height = 6, .platformer = true}, 7, 20);
    REQUIRE(isfinite(at.x) && isfinite(at.y));
}

static void edit(tecs_world *world, tecs_map handle, uint32_t first)
{
    const tecs_tiled_map *map = tecs_tiled_data(world, handle);
    for (int layer = 0; layer < map->layer_count && layer < MOST_LAYERS; layer++) {
        tecs_tiled_rect area = map->layers[layer].area;
        for (uint32_t i = 0; map->layers[layer].cells && i < 4; i++) {
            uint32_t gid = i == 3 ? 0 : (i + first + 1) | i << 29;
            if (tecs_tiled_set_tile(world, handle, layer, area.x + (int)i / 2, area.y, gid))
                REQUIRE(tecs_tiled_get_tile(map, layer, area.x + (int)i / 2, area.y) == gid);
        }
    }
}

static void restore(tecs_world *world, const tecs_map_record *record)
{
    tecs_buffer before = {0}, after = {0};
    REQUIRE(tecs_save(world, &before, NULL));
    edit(world, record->handle, 1);
    REQUIRE(tecs_restore(world, before.data, before.size) && tecs_save(world, &after, NULL));
    REQUIRE(before.size == after.size && !memcmp(before.data, after.data, before.size));
    tecs_buffer_free(&before);
    tecs_buffer_free(&after);
}

static tecs_world *open_world(const char *game)
{
    tecs_world *world = tecs_world_create();
    tecs_on_error(world, ignore, NULL);
    tecs_on_restore_note(world, ignore, NULL);
    REQUIRE(tecs_set_root(world, game) && tecs_gfx_install(world, NULL) &&
            tecs_tiled_register_object(world, .class_name = "Door", .call = make_door));
    return world;
}

// Takes the model.
static void play(const char *game, tecs_model *model)
{
    tecs_world *world = open_world(game);
    tecs_map_record *record = tecs_map_named(tecs_maps_of(world), model->map.path);
    tecs_map_contents contents;
    if (tecs_map_contents_prepare(record->maps, &contents, model)) {
        tecs_map_swap(record, &contents);
        REQUIRE(tecs_tiled_spawn(world, record->handle, &(tecs_tiled_options){.collision = true}));
        collide(world);
        edit(world, record->handle, 0);
        tecs_update(world, 0.25F);
        collide(world);
        if (record->summary.size % 2)
            restore(world, record);
        else
            tecs_tiled_reload(world, record->path);
    }
    tecs_world_destroy(world);
}

static void try_model(const char *game, tecs_root *root, tecs_model *model)
{
    tecs_root_close(root);
    if (!model)
        REQUIRE(strchr(tecs_error(), ':') || strlen(tecs_error()) > 1000); // a file, and a cause
    else if (check_model(model))
        play(game, model);
    else
        tecs_model_free(model);
}

void try_map(const char *path, const member *added, size_t count)
{
    const char *game = write_game(added, count);
    tecs_root root;
    REQUIRE(tecs_root_open(&root, game));
    try_model(game, &root, tecs_model_read(&root, path));
}

void try_saved_map(const uint8_t *data, size_t size)
{
    const char *game = write_game(NULL, 0);
    tecs_root root;
    REQUIRE(tecs_root_open(&root, game));
    tecs_buffer edits = {0};
    tecs_model *described = tecs_format1_describe(&root, "map", (tecs_span){data, size}, NULL);
    if (described && tecs_format1_edits(described, (tecs_span){data, size}, &edits))
        REQUIRE(tecs_edits_check(tecs_span_of(&edits), &described->map));
    tecs_model_free(described);
    tecs_buffer_free(&edits);
    try_model(game, &root, tecs_format1_model(&root, "map", (tecs_span){data, size}));
}

// ---- The game's changes, as a snapshot holds them ----

static bool is_second(const tecs_tiled_layer *layer, const tecs_tiled_tile *tile, uint32_t gid, void *user)
{
    (void)layer, (void)tile, (void)user;
    return gid == 2;
}

// A blob follows its 64-bit size, and the snapshot's own length follows its mark and its version.
static void replace_blob(const tecs_buffer *snapshot, tecs_span blob, tecs_buffer *out)
{
    tecs_blob old;
    REQUIRE(tecs_snapshot_blob(snapshot->data, snapshot->size, "tecs.maps", &old));
    size_t start = (size_t)((const uint8_t *)old.data - snapshot->data), end = start + old.size;
    REQUIRE(tecs_buffer_append(out, snapshot->data, start - sizeof(uint64_t)) && tecs_append_part(out, blob) &&
            tecs_buffer_append(out, snapshot->data + end, snapshot->size - end));
    memcpy(out->data + strlen("TECSSNAP") + sizeof(uint32_t), &(uint64_t){out->size}, sizeof(uint64_t));
}

void try_saved_changes(const uint8_t *data, size_t size)
{
    static const member files[] = {
        TEXT("map",
             "<map orientation='orthogonal' width='3' height='2' tilewidth='8' tileheight='8'>"
             "<tileset firstgid='1' source='set.tsx'/><layer id='1'><data encoding='csv'>1,2,3,4,5,0</data></layer>"
             "<objectgroup id='2'><object id='1' template='thing.tx'/><object id='2' gid='5'/>"
             "<object id='3' type='Door'><polyline points='0,0 4,4'/></object></objectgroup></map>"),
        TEXT("far", "<map orientation='orthogonal' infinite='1' tilewidth='8' tileheight='8'>"
                    "<tileset firstgid='1' source='set.tsx'/><layer/></map>"),
        TEXT("all.world", "{\"maps\":[{\"fileName\":\"map\"},{\"fileName\":\"far\"}]}"),
    };
    tecs_world *world = open_world(write_game(files, COUNT_OF(files)));
    REQUIRE(
        tecs_tiled_spawn(world, tecs_tiled_load(world, "all.world"), &(tecs_tiled_options){.filter.call = is_second}));
    edit(world, tecs_tiled_load(world, "map"), 0);
    edit(world, tecs_tiled_load(world, "far"), 0);

    tecs_buffer snapshot = {0}, changed = {0};
    REQUIRE(tecs_save(world, &snapshot, NULL));
    replace_blob(&snapshot, (tecs_span){data, size}, &changed);
    if (tecs_restore(world, changed.data, changed.size)) {
        tecs_update(world, 0.25F);
        edit(world, tecs_tiled_load(world, "map"), 1);
        tecs_overlaps(world, 4, 4, 30, 30);
        REQUIRE(tecs_save(world, &snapshot, NULL) && tecs_restore(world, snapshot.data, snapshot.size));
    }
    tecs_buffer_free(&snapshot);
    tecs_buffer_free(&changed);
    tecs_world_destroy(world);
}

void try_within_map(const char *contents, const uint8_t *data, size_t size)
{
    static const char *const grids[] = {"orthogonal", "isometric", "hexagonal"};
    char map[1024];
    int length = snprintf(map, sizeof map,
                          "<map orientation='%s' width='4' height='2' tilewidth='8' tileheight='6' hexsidelength='2'>"
                          "%s</map>",
                          grids[size % COUNT_OF(grids)], contents);
    REQUIRE((size_t)length < sizeof map);
    try_map("map", (member[]){{"map", map, (size_t)length, 0}, {"input", data, size, 0}}, 2);
}
