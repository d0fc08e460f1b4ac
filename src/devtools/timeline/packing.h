// A snapshot of the timeline, and how it is kept small. A small world is saved in every frame and changes little from
// one to the next, so its snapshots are compressed with an earlier one as the dictionary.
#pragma once

#include "base/span.h"

typedef struct tecs_timeline_snapshot {
    uint32_t id;
    uint64_t frame;
    uint64_t last_edit; // the number of the latest edit that had been made
    uint32_t retunings; // see tecs_reload_retuning_count
    int width, height;  // of the window
    double spacing;     // the seconds of play that it must last for

    struct tecs_snapshot_contents *contents; // NULL while it is packed
    struct tecs_dictionary *dictionary;      // NULL if it is not packed
    uint8_t *packed;
    size_t packed_size;
    uint64_t world_hash; // if it is packed
} tecs_timeline_snapshot;

typedef struct tecs_snapshot_contents {
    tecs_buffer world, variables;               // the host's
    tecs_buffer input, surroundings, interface; // see tecs_input_save, tecs_app_save_surroundings and ui/moment.h
} tecs_snapshot_contents;

// Starts as {0}.
typedef struct tecs_packer {
    struct tecs_dictionary *dictionary; // for the next snapshot
    struct ZSTD_CDict_s *prepared;      // the same, as zstd wants it
    struct ZSTD_CCtx_s *context;
    size_t dictionary_bytes; // of all that are in use
    tecs_buffer plain, packed;
    tecs_snapshot_contents unpacked;
} tecs_packer;

tecs_timeline_snapshot *tecs_snapshot_create(void); // with empty contents; NULL after tecs_fail
void tecs_snapshot_free(tecs_packer *packer, tecs_timeline_snapshot *snapshot);
size_t tecs_snapshot_bytes(const tecs_timeline_snapshot *snapshot);                          // without its dictionary
bool tecs_snapshots_agree(const tecs_timeline_snapshot *a, const tecs_timeline_snapshot *b); // in their worlds

void tecs_snapshot_pack(tecs_packer *packer, tecs_timeline_snapshot *snapshot); // unless it is large, or that fails

// The result is good until the next call. NULL after tecs_fail.
tecs_snapshot_contents *tecs_snapshot_contents_of(tecs_packer *packer, const tecs_timeline_snapshot *snapshot);

void tecs_packer_free(tecs_packer *packer); // after the snapshots
