// What the game has changed in a map, in a form that can be applied to any version of its file. Snapshots hold this,
// and a reload goes through it.
#pragma once

#include "tiled/maps.h"
#include "tiled/model/edit.h"

// When saved, each span follows its 64-bit size.
typedef struct tecs_changes {
    tecs_span summary; // of the version of the file that the other three refer to
    tecs_span objects; // the objects that had a factory
    tecs_span edits;
    tecs_span filter;
} tecs_changes;

bool tecs_changes_write(tecs_map_record *record, bool with_objects, tecs_buffer *out);
bool tecs_changes_join(tecs_changes changes, tecs_buffer *out);
tecs_changes tecs_changes_in(tecs_span bytes); // without a summary if the bytes are cut short
bool tecs_changes_check(const tecs_map_record *record, tecs_changes changes); // `record` may be NULL

// Whether the file is as it was, as far as the summary and the objects tell.
bool tecs_changes_fit(tecs_map_record *record, tecs_changes changes);

// Replaces the map's edits and its filter's answers, and reports those that no longer fit. Without a summary, the map
// is left as its file has it. The instances' entities are not updated.
bool tecs_changes_apply(tecs_map_record *record, tecs_changes changes);

// Visits the blocks whose cells tecs_changes_apply has changed, until a visit fails.
typedef bool tecs_block_fn(const tecs_map_record *record, int layer, const tecs_cell_block *block);
bool tecs_changes_visit_blocks(const tecs_map_record *record, tecs_block_fn *visit);

// Repeats the edits of one version of the record's map in another, and names what does not fit.
bool tecs_changes_copy_edits(tecs_map_record *record, tecs_model *to, const tecs_model *from);

void tecs_changes_free_unapplied(tecs_map_record *record);
