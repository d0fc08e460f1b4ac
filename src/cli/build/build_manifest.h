// What the command has written into a folder, and from what. A record proves nothing by itself: a file counts as the
// command's only while it has the record's stamp or digest, so a damaged or forged ledger costs no one a file.
#pragma once

#include "base/arena.h"
#include "base/index.h"
#include "cli/disk.h"

typedef struct tecs_record {
    const char *path; // from the folder
    uint64_t source;  // the version of what the file was made from
    uint64_t digest;  // of its bytes; 0 if there is no such output
    uint64_t stamp;   // the file's own version; 0 if that is not known
    bool is_borrowed; // somebody else's file, which had the right bytes

    // Not saved:
    bool is_intact;  // its stamp has been checked since the ledger was read
    bool is_wanted;  // by the current build
    bool is_unsaved; // it has changed
    uint64_t told;   // the digest that `tecs dev` last told the game of
} tecs_record;

// Starts as {0}, and can be read again and again.
typedef struct tecs_ledger {
    ARRAY(tecs_record) records;
    bool is_portable; // holds neither sources nor stamps, so that the same files give the same ledger
    bool is_damaged;

    // private
    tecs_path file;
    uint64_t version; // of the file as it was last read or written, or 0
    uint32_t in_file; // records, with those that later ones overrule
    tecs_index by_path;
    tecs_arena memory;
} tecs_ledger;

bool tecs_ledger_read(tecs_ledger *ledger, const char *folder, const char *name); // unless it has not changed
bool tecs_ledger_is_current(const tecs_ledger *ledger);                           // no one else has written it since
tecs_record *tecs_ledger_find(const tecs_ledger *ledger, const char *path);       // or NULL
tecs_record *tecs_ledger_enter(tecs_ledger *ledger, const char *path);            // adds an empty record if need be
void tecs_ledger_free(tecs_ledger *ledger);

// Writes down files that are about to be put in place. After a kill, those count that are found to have been.
bool tecs_ledger_announce(tecs_ledger *ledger, const tecs_record *coming, size_t count);
bool tecs_ledger_save(tecs_ledger *ledger);
