// A stretch of the timeline as a recording: the saves and the held controls of its start, a snapshot, and the input.
// A shipped game has no inspector, so a snapshot also stands in for each of the inspector's edits.
#include "devtools/timeline/state.h"

#include "input/input.h"
#include "os/os.h"

#include <inttypes.h>

static bool put_snapshot(tecs_recorder *recorder, const tecs_snapshot_contents *contents)
{
    tecs_buffer block = {0};
    bool ok = contents && tecs_append_part(&block, tecs_span_of(&contents->surroundings)) &&
              tecs_append_span(&block, tecs_span_of(&contents->world)) &&
              tecs_recorder_put_block(recorder, BLOCK_MOMENT, &block);
    tecs_buffer_free(&block);
    return ok;
}

static bool put_layout(tecs_recorder *recorder, const input_state *input)
{
    bool ok = true;
    for (int i = 0; ok && i < TECS_LAYOUT_SCANCODES; i++)
        ok = !*input->key_labels[i] ||
             tecs_recorder_put_event(
                 recorder, TECS(KeyLabelChanged, .scancode = tecs_key_names[i], .label = input->key_labels[i]));
    return ok;
}

static bool put_held_controls(tecs_recorder *recorder, const tecs_snapshot_contents *contents)
{
    tecs_world *controls = tecs_world_create();
    bool ok = controls && tecs_input_install(controls);
    if (ok)
        tecs_input_restore(controls, &contents->input);
    ok = ok && tecs_timeline_record_difference(recorder, NULL, controls);
    if (controls)
        tecs_world_destroy(controls);
    return ok;
}

static bool put_start(tecs_recorder *recorder, tecs_timeline *timeline, const tecs_timeline_snapshot *start)
{
    const tecs_snapshot_contents *contents = tecs_snapshot_contents_of(&timeline->history.packer, start);
    const tecs_saves_version *saves = tecs_timeline_saves_at(timeline, start->frame);
    return contents && tecs_recorder_start(recorder, NULL, timeline->app->seed) &&
           (!saves || tecs_recorder_put_block(recorder, BLOCK_SAVES, &saves->packed)) &&
           tecs_recorder_put_event(recorder, TECS(Resize, .width = start->width, .height = start->height)) &&
           put_layout(recorder, tecs_input_of(timeline->world, __func__)) && put_held_controls(recorder, contents) &&
           put_snapshot(recorder, contents);
}

static bool put_frames(tecs_recorder *recorder, tecs_history *history, uint64_t from, uint64_t to)
{
    ARRAY_EACH (edit, history->edits) {
        if (edit->frame <= from || edit->frame >= to)
            continue;
        if (!tecs_append_span(&recorder->waiting, tecs_history_input(history, from, edit->frame)) ||
            !put_snapshot(recorder,
                          tecs_snapshot_contents_of(&history->packer, tecs_history_snapshot_at(history, edit->frame))))
            return false;
        from = edit->frame;
    }
    return tecs_append_span(&recorder->waiting, tecs_history_input(history, from, to));
}

// That is the snapshot at or before `from`, unless an edit without a snapshot follows. Returns NULL if there is none.
static const tecs_timeline_snapshot *find_start(const tecs_history *history, uint64_t from, uint64_t to)
{
    const tecs_timeline_snapshot *before = tecs_history_snapshot_before(history, from);
    uint64_t earliest = before ? before->frame : from;
    ARRAY_EACH (edit, history->edits) {
        const tecs_timeline_snapshot *snapshot = tecs_history_snapshot_at(history, edit->frame);
        if (edit->frame >= earliest && edit->frame < to && (!snapshot || snapshot->last_edit < edit->number))
            earliest = edit->frame + 1;
    }
    ARRAY_EACH (snapshot, history->snapshots)
        if ((*snapshot)->frame >= earliest && (*snapshot)->frame < to)
            return *snapshot;
    return NULL;
}

// Only a recording can be overwritten, and only if it is named. Among the sources, one would count as an asset.
static bool choose_path(tecs_path *path, const char *given)
{
    tecs_path folder;
    char name[32];
    if (!tecs_os_realpath(".", folder.text, sizeof folder.text))
        return tecs_fail("the game's folder is gone");
    if (given)
        return tecs_path_join(path, folder.text, given) &&
               (!strcmp(tecs_path_extension(path->text), ".rec") ||
                tecs_fail("%s: the name of a recording must end in .rec", given));
    const char *build = tecs_os_getenv("TECS_DEV_BUILD"); // `tecs dev DIR` leaves the game in the user's current folder
    for (int number = 1;; number++) {
        snprintf(name, sizeof name, "timeline-%d.rec", number);
        if (!tecs_path_join(path, build ? build : folder.text, name))
            return false;
        if (!tecs_os_file_version(path->text))
            return true;
    }
}

bool tecs_timeline_export(tecs_timeline *timeline, const char *path, uint64_t *from, uint64_t to, tecs_path *written)
{
    tecs_history *history = &timeline->history;
    uint64_t first = tecs_timeline_first(timeline), last = tecs_history_last(history);
    const char *note = timeline->schedule.note;
    if (*from < first || *from >= to || to > last)
        return tecs_fail("a recording needs a `from` below its `to`, within the frames from %" PRIu64 " to %" PRIu64
                         "%s%s",
                         first, last, *note ? "; " : "", note);
    const tecs_timeline_snapshot *start = find_start(history, *from, to);
    if (!start)
        return tecs_fail("the timeline has no snapshot from which those frames could be replayed");
    tecs_recorder recorder = {0};
    bool ok = choose_path(written, path) && put_start(&recorder, timeline, start) &&
              put_frames(&recorder, history, start->frame, to) &&
              (recorder.waiting.size <= (size_t)MAX_RECORDING_MEGABYTES * 1000 * 1000 ||
               tecs_fail("the recording would be larger than %d MB", MAX_RECORDING_MEGABYTES)) &&
              tecs_os_replace_file(written->text, recorder.waiting.data, recorder.waiting.size);
    tecs_recorder_stop(&recorder);
    *from = start->frame;
    return ok;
}
