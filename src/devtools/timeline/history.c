// Keeping the past within the budget.
#include "devtools/timeline/history.h"

#include "base/assert.h"

enum {
    FRAMES_DROPPED_AT_ONCE = 256 // since the rest has to be moved down
};

#define REMOVE_AT(array, index, length)                                               \
    (memmove((array).at + (index), (array).at + (index) + (length),                   \
             ((array).count - (index) - (length)) * sizeof(__typeof__(*(array).at))), \
     (array).count -= (length))

bool tecs_history_init(tecs_history *history, tecs_buffer *input)
{
    *history = (tecs_history){.input = input};
    return ARRAY_PUSH(history->frames, (tecs_history_frame){input->size, 0});
}

size_t tecs_history_bytes(const tecs_history *history)
{
    return history->snapshot_bytes + history->packer.dictionary_bytes + history->edit_bytes + history->input->capacity +
           history->frames.capacity * sizeof(tecs_history_frame);
}

// ---- Edits ----

bool tecs_history_add_edit(tecs_history *history, uint64_t frame, const char *request)
{
    char *copy = tecs_strdup(request);
    if (!copy || !ARRAY_RESERVE(history->edits, (size_t)history->edits.count + 1)) {
        tecs_free(copy);
        return tecs_out_of_memory(NULL);
    }
    uint32_t index = history->edits.count++;
    for (; index && history->edits.at[index - 1].frame > frame; index--)
        history->edits.at[index] = history->edits.at[index - 1];
    history->edits.at[index] = (tecs_history_edit){frame, ++history->edits_made, copy};
    history->edit_bytes += strlen(copy);
    return true;
}

static void keep_edits_between(tecs_history *history, uint64_t first, uint64_t last)
{
    uint32_t kept = 0;
    ARRAY_EACH (edit, history->edits) {
        if (edit->frame >= first && edit->frame <= last) {
            history->edits.at[kept++] = *edit;
            continue;
        }
        history->edit_bytes -= strlen(edit->request);
        tecs_free(edit->request);
    }
    history->edits.count = kept;
}

// ---- Frames ----

static tecs_history_frame *frame_of(const tecs_history *history, uint64_t frame)
{
    ASSERT(frame >= history->base && frame <= tecs_history_last(history));
    return &history->frames.at[frame - history->base];
}

static size_t end_of_input(const tecs_history *history, uint64_t frame)
{
    return frame < tecs_history_last(history) ? frame_of(history, frame + 1)->input_start : history->input->size;
}

double tecs_history_seconds(const tecs_history *history, uint64_t frame)
{
    return frame_of(history, frame)->seconds;
}

bool tecs_history_add_frame(tecs_history *history)
{
    double seconds = tecs_history_seconds(history, tecs_history_last(history));
    return ARRAY_PUSH(history->frames, (tecs_history_frame){history->input->size, seconds});
}

void tecs_history_time_last_frame(tecs_history *history, double dt)
{
    frame_of(history, tecs_history_last(history))->seconds += dt;
}

uint64_t tecs_history_frame_near(const tecs_history *history, double seconds)
{
    const tecs_history_frame *frames = history->frames.at;
    uint32_t low = 0, high = history->frames.count - 1;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if ((frames[middle].seconds + frames[middle + 1].seconds) / 2 < seconds)
            low = middle + 1;
        else
            high = middle;
    }
    return history->base + low;
}

tecs_span tecs_history_input(const tecs_history *history, uint64_t after, uint64_t last)
{
    size_t start = end_of_input(history, after);
    return (tecs_span){history->input->data + start, end_of_input(history, last) - start};
}

void tecs_history_drop_frames_after(tecs_history *history, uint64_t frame)
{
    tecs_history_drop_snapshots_after(history, frame);
    keep_edits_between(history, 0, frame);
    history->input->size = end_of_input(history, frame);
    history->frames.count = frame - history->base + 1;
}

static void drop_frames_before(tecs_history *history, uint64_t frame)
{
    size_t dropped = frame_of(history, frame)->input_start;
    history->input->size -= dropped;
    memmove(history->input->data, history->input->data + dropped, history->input->size);
    REMOVE_AT(history->frames, 0, frame - history->base);
    ARRAY_EACH (each, history->frames)
        each->input_start -= dropped;
    history->base = frame;
    keep_edits_between(history, frame, UINT64_MAX);
}

// ---- Snapshots ----

// How many snapshots are of that frame or an earlier one.
static uint32_t count_up_to(const tecs_history *history, uint64_t frame)
{
    uint32_t low = 0, high = history->snapshots.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (history->snapshots.at[middle]->frame <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

tecs_timeline_snapshot *tecs_history_snapshot_before(const tecs_history *history, uint64_t frame)
{
    uint32_t count = count_up_to(history, frame);
    return count ? history->snapshots.at[count - 1] : NULL;
}

tecs_timeline_snapshot *tecs_history_snapshot_at(const tecs_history *history, uint64_t frame)
{
    tecs_timeline_snapshot *snapshot = tecs_history_snapshot_before(history, frame);
    return snapshot && snapshot->frame == frame ? snapshot : NULL;
}

static void drop_snapshot(tecs_history *history, uint32_t index)
{
    history->snapshot_bytes -= tecs_snapshot_bytes(history->snapshots.at[index]);
    tecs_snapshot_free(&history->packer, history->snapshots.at[index]);
    REMOVE_AT(history->snapshots, index, 1);
}

void tecs_history_drop_snapshots_after(tecs_history *history, uint64_t frame)
{
    for (uint32_t kept = count_up_to(history, frame); history->snapshots.count > kept;)
        drop_snapshot(history, history->snapshots.count - 1);
}

// The later snapshots follow from the one that this replaces, so they hold only if the world has come out the same.
bool tecs_history_put_snapshot(tecs_history *history, tecs_timeline_snapshot *snapshot)
{
    tecs_snapshot_pack(&history->packer, snapshot);
    tecs_timeline_snapshot *old = tecs_history_snapshot_at(history, snapshot->frame);
    if (!old || !tecs_snapshots_agree(old, snapshot))
        tecs_history_drop_snapshots_after(history, snapshot->frame);
    if (old) {
        history->snapshots.at[count_up_to(history, snapshot->frame) - 1] = snapshot;
        history->snapshot_bytes -= tecs_snapshot_bytes(old);
        tecs_snapshot_free(&history->packer, old);
    } else if (!ARRAY_PUSH(history->snapshots, snapshot)) {
        tecs_snapshot_free(&history->packer, snapshot);
        return false;
    }
    history->snapshot_bytes += tecs_snapshot_bytes(snapshot);
    return true;
}

// ---- Forgetting ----

static double age_of(const tecs_history *history, uint32_t index)
{
    return tecs_history_seconds(history, tecs_history_last(history)) -
           tecs_history_seconds(history, history->snapshots.at[index]->frame);
}

// Whether the last `seconds`, and the frames from `kept` on, can be reached without the first snapshot.
static bool first_is_spare(const tecs_history *history, double seconds, uint64_t kept)
{
    return history->snapshots.count > 1 && age_of(history, 1) >= seconds && history->snapshots.at[1]->frame <= kept;
}

void tecs_history_drop_old(tecs_history *history, uint64_t kept)
{
    uint64_t last = tecs_history_last(history);
    while (first_is_spare(history, KEPT_SECONDS, kept) ||
           (history->snapshots.count && kept == last && age_of(history, 0) > LONGEST_GAP_SECONDS))
        drop_snapshot(history, 0);
    uint64_t first = history->snapshots.count ? history->snapshots.at[0]->frame : kept;
    if (first - history->base >= FRAMES_DROPPED_AT_ONCE)
        drop_frames_before(history, first);
}

// Returns the index of the snapshot whose loss leaves the shortest gap, or 0 if there is none to lose.
static uint32_t least_needed(const tecs_history *history, uint64_t kept)
{
    tecs_timeline_snapshot *const *snapshots = history->snapshots.at;
    uint32_t found = 0;
    uint64_t shortest = UINT64_MAX;
    for (uint32_t i = 1; i < history->snapshots.count; i++) {
        uint64_t next = i + 1 < history->snapshots.count ? snapshots[i + 1]->frame : tecs_history_last(history);
        if (snapshots[i]->frame != kept && next - snapshots[i - 1]->frame < shortest) {
            shortest = next - snapshots[i - 1]->frame;
            found = i;
        }
    }
    return found;
}

void tecs_history_make_room(tecs_history *history, size_t bytes, uint64_t kept)
{
    while (tecs_history_bytes(history) + bytes > TIMELINE_BUDGET) {
        bool drops_first = first_is_spare(history, PROMISED_SECONDS, kept);
        uint32_t index = drops_first ? 0 : least_needed(history, kept);
        if (!drops_first && !index)
            return;
        drop_snapshot(history, index);
    }
}

void tecs_history_free(tecs_history *history)
{
    while (history->snapshots.count)
        drop_snapshot(history, history->snapshots.count - 1);
    keep_edits_between(history, UINT64_MAX, 0);
    tecs_packer_free(&history->packer);
    tecs_free(history->frames.at);
    tecs_free(history->snapshots.at);
    tecs_free(history->edits.at);
}
