// Writes, checks and applies what the game has changed in a map.
#include "tiled/snapshot/changes.h"

#include "tiled/collision/solids.h"
#include "tiled/model/object_list.h"

// ---- Writing ----

static bool has_factory(const tecs_tiled_object *object, const void *maps)
{
    return tecs_factory_for(maps, object);
}

// Factories are never removed, so their number tells whether the list still holds.
static bool update_objects(tecs_map_record *record)
{
    uint32_t wanted = record->maps->factories.count + 1;
    if (record->objects_for == wanted)
        return true;
    record->objects.size = 0;
    bool written = tecs_object_list_write(record->model, has_factory, record->maps, &record->objects);
    record->objects_for = written ? wanted : 0;
    return written;
}

bool tecs_changes_write(tecs_map_record *record, bool with_objects, tecs_buffer *out)
{
    size_t start;
    return (!with_objects || update_objects(record)) && tecs_append_part(out, tecs_span_of(&record->summary)) &&
           tecs_append_part(out, with_objects ? tecs_span_of(&record->objects) : (tecs_span){0}) &&
           (start = tecs_part_begin(out)) && tecs_edits_write(record->model, out) && tecs_part_end(out, start) &&
           (start = tecs_part_begin(out)) && tecs_filter_write(record, out) && tecs_part_end(out, start);
}

bool tecs_changes_join(tecs_changes changes, tecs_buffer *out)
{
    return tecs_append_part(out, changes.summary) && tecs_append_part(out, changes.objects) &&
           tecs_append_part(out, changes.edits) && tecs_append_part(out, changes.filter);
}

// ---- Reading ----

tecs_changes tecs_changes_in(tecs_span bytes)
{
    tecs_changes changes;
    bool whole = tecs_span_part(&bytes, &changes.summary) && tecs_span_part(&bytes, &changes.objects) &&
                 tecs_span_part(&bytes, &changes.edits) && tecs_span_part(&bytes, &changes.filter);
    return whole ? changes : (tecs_changes){0};
}

static bool is_as_listed(const tecs_map_record *record, tecs_changes changes)
{
    return record && record->objects_for && tecs_span_equal(changes.summary, tecs_span_of(&record->summary)) &&
           tecs_span_equal(changes.objects, tecs_span_of(&record->objects));
}

bool tecs_changes_fit(tecs_map_record *record, tecs_changes changes)
{
    return update_objects(record) && is_as_listed(record, changes);
}

bool tecs_changes_check(const tecs_map_record *record, tecs_changes changes)
{
    tecs_summary summary;
    tecs_object_list objects = {0};
    bool valid = tecs_summary_read(&summary, changes.summary) && tecs_edits_check(changes.edits, &summary.map) &&
                 tecs_filter_check(changes.filter) &&
                 (is_as_listed(record, changes) || tecs_object_list_read(&objects, changes.objects, &summary.map));
    tecs_object_list_free(&objects);
    tecs_summary_free(&summary);
    return valid;
}

// ---- Applying ----

static void report_line(const char *line, void *user)
{
    const tecs_map_record *record = user;
    tecs_maps_report(record->maps, "%s: %s", record->path, line);
}

bool tecs_changes_visit_blocks(const tecs_map_record *record, tecs_block_fn *visit)
{
    for (int layer = 0; layer < record->model->map.layer_count; layer++) {
        const tecs_tiled_cells *cells = record->model->map.layers[layer].cells;
        for (uint32_t i = 0; cells && i < cells->originals.count; i++) {
            const tecs_cell_block *block = &cells->blocks.at[cells->originals.at[i]->block];
            if (tecs_changed_since_undo(block) && !visit(record, layer, block))
                return false;
        }
    }
    return true;
}

// Edits that show an image which has gone are kept, since it may come back.
static void report_missing_images(const tecs_map_record *record, const tecs_model *edited)
{
    if (!tecs_check_needed_images(edited))
        tecs_maps_report_error(record->maps, "a tile that the game has placed cannot be shown");
}

bool tecs_changes_copy_edits(tecs_map_record *record, tecs_model *to, const tecs_model *from)
{
    tecs_map_match match;
    tecs_buffer edits = {0};
    bool copied = tecs_match_make(&match, &from->map, &to->map) && tecs_edits_write(from, &edits) &&
                  tecs_edits_apply(to, &match, tecs_span_of(&edits), report_line, record);
    if (copied)
        report_missing_images(record, to);
    tecs_match_free(&match);
    tecs_buffer_free(&edits);
    return copied;
}

bool tecs_changes_apply(tecs_map_record *record, tecs_changes changes)
{
    tecs_summary summary = {0};
    tecs_map_match match = {0};
    tecs_edits_undo(record->model);
    bool applied =
        !changes.summary.left ||
        (tecs_summary_read(&summary, changes.summary) && tecs_match_make(&match, &summary.map, &record->model->map) &&
         tecs_edits_apply(record->model, &match, changes.edits, report_line, record));
    applied = applied && tecs_changes_visit_blocks(record, tecs_solids_edit_block) &&
              tecs_filter_restore(record, changes.filter, &summary.map);
    if (applied)
        report_missing_images(record, record->model);
    else
        tecs_solids_free(record); // they are made anew when they are next wanted
    tecs_match_free(&match);
    tecs_summary_free(&summary);
    return applied;
}

void tecs_changes_free_unapplied(tecs_map_record *record)
{
    tecs_buffer_free(&record->unapplied);
    record->missing = false;
}
