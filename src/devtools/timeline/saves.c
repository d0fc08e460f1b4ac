// The save folder through time. In the past, the game gets a copy of the files that the player had then: it loads what
// it loaded the first time, and what it saves does not reach the player.
#include "devtools/timeline/state.h"

#include "app/save_folder.h"
#include "base/hash.h"

enum {
    LARGEST_FOLDER = 8 << 20, // bytes; packing more would be seen as a stutter
    MOST_KEPT = 32 << 20,     // of all versions together
    FILES_FOR_A_FRAME = 16,   // a folder with more is looked at less often
    MOST_PROTECTED_FILES = 256,
};

static bool is_watching(const tecs_timeline_saves *saves)
{
    return *saves->players.text;
}

static void look_at_folder(tecs_timeline_saves *saves)
{
    uint64_t bytes, version = tecs_save_folder_version(saves->players.text, &saves->files, &bytes);
    if (version == saves->present_version)
        return;
    tecs_saves_version *present = &saves->present;
    present->packed.size = 0;
    present->is_packed = bytes <= LARGEST_FOLDER && tecs_save_folder_pack(saves->players.text, &present->packed);
    saves->present_version = version;
    saves->is_news = true;
}

// ---- Versions ----

size_t tecs_timeline_saves_bytes(const tecs_timeline *timeline)
{
    return timeline->saves.kept_bytes + timeline->saves.present.packed.capacity;
}

static void forget_files(tecs_timeline_saves *saves, tecs_saves_version *version)
{
    saves->kept_bytes -= version->packed.capacity;
    tecs_buffer_free(&version->packed);
    version->is_packed = false;
}

static void add_version(tecs_timeline_saves *saves, uint64_t frame)
{
    if (!ARRAY_PUSH(saves->versions, (tecs_saves_version){.frame = frame}))
        return;
    tecs_saves_version *added = &saves->versions.at[saves->versions.count - 1];
    added->is_packed =
        saves->present.is_packed && tecs_append_span(&added->packed, tecs_span_of(&saves->present.packed));
    saves->kept_bytes += added->packed.capacity;
    saves->is_news = false;
    for (tecs_saves_version *oldest = saves->versions.at; saves->kept_bytes > MOST_KEPT; oldest++)
        forget_files(saves, oldest);
}

// The game cannot have touched the folder before the host names it, so the first version stands for all earlier frames.
bool tecs_timeline_watch_saves(tecs_timeline *timeline, const char *player_folder, const char *copy_folder)
{
    tecs_timeline_saves *saves = &timeline->saves;
    if (!tecs_path_normalise(&saves->copy, copy_folder) || !tecs_path_normalise(&saves->players, player_folder))
        return false;
    look_at_folder(saves);
    add_version(saves, saves->versions.count ? timeline->frame : 0);
    return true;
}

void tecs_timeline_follow_saves(tecs_timeline *timeline)
{
    tecs_timeline_saves *saves = &timeline->saves;
    if (is_watching(saves) && timeline->frame % (1 + saves->files / FILES_FOR_A_FRAME) == 0)
        look_at_folder(saves);
    if (!saves->is_news)
        return;
    add_version(saves, timeline->frame);
    tecs_timeline_need_snapshot(timeline, NEED_CHANGED); // so that no seek has to run this frame again
}

const tecs_saves_version *tecs_timeline_saves_at(const tecs_timeline *timeline, uint64_t frame)
{
    const tecs_saves_version *found = NULL;
    ARRAY_EACH (version, timeline->saves.versions)
        found = version->frame <= frame ? version : found;
    return found && found->is_packed ? found : NULL;
}

void tecs_timeline_trim_saves(tecs_timeline *timeline)
{
    tecs_timeline_saves *saves = &timeline->saves;
    while (saves->versions.count && saves->versions.at[saves->versions.count - 1].frame > timeline->frame) {
        forget_files(saves, &saves->versions.at[--saves->versions.count]);
        saves->is_news = true;
    }
    while (saves->versions.count > 1 && saves->versions.at[1].frame <= tecs_timeline_first(timeline)) {
        forget_files(saves, saves->versions.at);
        memmove(saves->versions.at, saves->versions.at + 1, --saves->versions.count * sizeof(tecs_saves_version));
    }
}

void tecs_timeline_free_saves(tecs_timeline *timeline)
{
    ARRAY_EACH (version, timeline->saves.versions)
        tecs_buffer_free(&version->packed);
    tecs_free(timeline->saves.versions.at);
    tecs_buffer_free(&timeline->saves.present.packed);
}

// ---- The copy ----

static uint64_t version_of(const tecs_path *folder)
{
    return tecs_save_folder_version(folder->text, &(uint32_t){0}, &(uint64_t){0});
}

// Where the files of that time are not kept, the player's present ones have to do.
static void fill_copy(tecs_timeline_saves *saves, const tecs_saves_version *files)
{
    uint64_t hash = files ? tecs_hash(files->packed.data, files->packed.size) : saves->present_version;
    if (hash == saves->copied_hash && version_of(&saves->copy) == saves->copy_version)
        return;
    if (!(files ? tecs_save_folder_unpack(saves->copy.text, files->packed.data, files->packed.size)
                : tecs_save_folder_copy(saves->copy.text, saves->players.text)))
        tecs_log("[tecs dev] the saves of that time are missing: %s", tecs_error());
    saves->copied_hash = hash;
    saves->copy_version = version_of(&saves->copy);
}

bool tecs_timeline_uses_copy(tecs_timeline *timeline)
{
    tecs_timeline_saves *saves = &timeline->saves;
    if (saves->uses_copy && saves->copy_is_stale) {
        fill_copy(saves, tecs_timeline_saves_at(timeline, saves->copy_frame));
        saves->copy_is_stale = false;
    }
    return saves->uses_copy;
}

// ---- A game may have kept a path into the player's folder, and write there all the same ----

static bool is_protected(const tecs_timeline_saves *saves)
{
    return is_watching(saves) && saves->files <= MOST_PROTECTED_FILES;
}

void tecs_timeline_protect_saves(tecs_timeline *timeline)
{
    if (is_protected(&timeline->saves))
        look_at_folder(&timeline->saves);
}

void tecs_timeline_repair_saves(tecs_timeline *timeline)
{
    const tecs_timeline_saves *saves = &timeline->saves;
    const tecs_buffer *packed = &saves->present.packed;
    if (is_protected(saves) && saves->present.is_packed && version_of(&saves->players) != saves->present_version &&
        !tecs_save_folder_repair(saves->players.text, packed->data, packed->size))
        tecs_log("[tecs dev] a save that the game has overwritten in the past cannot be put back: %s", tecs_error());
}
