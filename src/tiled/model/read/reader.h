// From documents to a model. The first failure sticks: later calls return defaults, so only loops need to check.
#pragma once

#include "tiled/model/model.h"
#include "tiled/model/parse/document.h"

typedef struct tecs_class {
    const tecs_node *node;
    tecs_tiled_properties defaults;
    bool read;
} tecs_class;

// Things that are read once and then found by their path or name. One starts as {0}.
typedef struct tecs_catalog {
    ARRAY(struct tecs_entry {
        const char *name;
        void *thing;
    })
    entries;
    tecs_index index;
} tecs_catalog;

// The data of a tile layer or of one of its chunks.
typedef struct tecs_area {
    const tecs_node *node;
    tecs_rect rect;
} tecs_area;

// A tile layer whose cells are still to be filled in.
typedef struct tecs_layer_data {
    const tecs_node *node;
    const char *compression;
    uint32_t layer, first_area, area_count;

    tecs_invalid_gid first_invalid;
    size_t invalid_count;
    const tecs_node *faulty; // where it failed, if it did
    char error[256];
    tecs_error_kind error_code;
} tecs_layer_data;

typedef struct tecs_reader {
    const tecs_root *root;
    tecs_model *model;
    bool restoring;    // documents come from `saved`, and not from their files
    bool sizes_stated; // images have the sizes that the documents state, and need not exist
    bool failed;
    char error[2048];
    tecs_error_kind error_code;
    bool error_has_place; // the message starts with a file and a line

    tecs_catalog saved;     // of tecs_span
    tecs_catalog documents; // of tecs_document
    tecs_catalog images;    // of tecs_tiled_image
    tecs_catalog tilesets;  // of tecs_tiled_tileset
    tecs_catalog templates; // of what object.c makes of them
    tecs_catalog classes;   // of tecs_class
    size_t bytes_read, bytes_kept;
    uint32_t listed_gid_end; // the map's own tilesets lie below it

    ARRAY(tecs_layer_data) pending_layers;
    ARRAY(tecs_area) areas;
    size_t blocks; // that the areas reach into

    bool project_sought;
    int class_depth;
} tecs_reader;

// ---- reader.c ----

TECS_PRINTF(3) void tecs_refuse(tecs_reader *reader, const tecs_node *at, const char *format, ...);
TECS_PRINTF(3) void tecs_note_problem(tecs_reader *reader, const tecs_node *at, const char *format, ...);
bool tecs_check(tecs_reader *reader, const tecs_node *at, bool succeeded); // if not, refuses with tecs_error()

// Memory that lasts as long as the model. On failure, NULL and "".
void *tecs_keep_zeroed(tecs_reader *reader, const tecs_node *at, size_t count, size_t size);
const char *tecs_keep_text(tecs_reader *reader, const tecs_node *at, const char *text);
const char *tecs_keep_path(tecs_reader *reader, const tecs_node *attribute);

// The path that an attribute names, from its own file; or "". It may lie in `room`.
const char *tecs_resolve(tecs_reader *reader, const tecs_node *attribute, tecs_path *room);

// Adding gives a copy of `thing` that lasts as long as the model, or NULL. `name` must last as long as the reader.
void *tecs_catalog_add(tecs_reader *reader, const tecs_node *at, tecs_catalog *catalog, const char *name,
                       const void *thing, size_t size);
void *tecs_catalog_find(const tecs_catalog *catalog, const char *name);

// The root element of a file, read once. `from` names the file, or is NULL. `kind` is what it must be, or NULL.
const tecs_node *tecs_open_document(tecs_reader *reader, const tecs_node *from, const char *path, const char *kind);
void tecs_list_saved(tecs_reader *reader, tecs_span sources); // documents then come from these
void tecs_reader_free(tecs_reader *reader);

// ---- attributes.c: `node` may be NULL, and a missing or empty attribute gives the default ----

const char *tecs_read_text(tecs_reader *reader, const tecs_node *node, const char *name);
double tecs_read_number(tecs_reader *reader, const tecs_node *node, const char *name, double otherwise);
double tecs_read_length(tecs_reader *reader, const tecs_node *node, const char *name, double otherwise);

// A default outside the range makes the attribute required.
int64_t tecs_read_int(tecs_reader *reader, const tecs_node *node, const char *name, int64_t otherwise, int64_t least,
                      int64_t most);

bool tecs_read_bool(tecs_reader *reader, const tecs_node *node, const char *name, bool otherwise);
uint32_t tecs_read_color(tecs_reader *reader, const tecs_node *node, const char *name, uint32_t otherwise);
int tecs_read_choice(const tecs_node *node, const char *name, const char *const *choices); // to a NULL; -1 if none
const char *tecs_class_of(const tecs_node *node, const char *otherwise); // of an object or a tile: "type" or "class"

// ---- One file for each of these ----

tecs_tiled_image tecs_read_image(tecs_reader *reader, const tecs_node *node);
// Keeps the latest error, for when something turns out to need the file. `path` must last as long as the model.
bool tecs_note_missing(tecs_reader *reader, const tecs_node *node, const char *path, bool is_tileset);

tecs_tiled_properties tecs_read_properties(tecs_reader *reader, const tecs_node *owner, const char *class_name);
tecs_tiled_properties tecs_inherit(tecs_reader *reader, const tecs_node *at, tecs_tiled_properties own,
                                   tecs_tiled_properties defaults);
tecs_tiled_properties tecs_class_defaults(tecs_reader *reader, const char *class_name); // from Tiled's project file

// Reads the "object" children. A tile's collision shapes are not `in_map`, and show no tile.
const tecs_tiled_object *tecs_read_objects(tecs_reader *reader, const tecs_node *group, bool in_map, int *count);

bool tecs_is_atlas(const tecs_tiled_tileset *tileset);
void tecs_read_tilesets(tecs_reader *reader, const tecs_node *map);
uint32_t tecs_template_first_gid(tecs_reader *reader, const tecs_node *reference); // adds it if the map lacks it

void tecs_find_owners(tecs_reader *reader, const tecs_node *map);

void tecs_read_layers(tecs_reader *reader, const tecs_node *map);

void tecs_plan_cells(tecs_reader *reader, const tecs_node *node, tecs_tiled_layer *layer);
void tecs_fill_cells(tecs_reader *reader, const tecs_node *map); // of all layers that were planned

bool tecs_is_world(const char *path);
void tecs_read_world_maps(tecs_reader *reader, const tecs_node *world);

// From the documents in a snapshot of format 1, which have no cells.
tecs_model *tecs_model_read_saved(const tecs_root *root, const char *path, tecs_span sources, bool sizes_stated);
