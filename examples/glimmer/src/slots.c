// Saved games. A slot is a snapshot of the world, which holds only what the players have changed in the cave. So it
// goes on in the cave as that is today, whatever a patch has moved, added or removed.
#include "glimmer.h"

#include <stdio.h>
#include <string.h>

enum {
    SLOTS = 3,
    NO_SLOT = -1,
};

// What the menu shows of a slot. It is saved beside the world, to be read without restoring that.
typedef struct summary {
    char title[64];
    int32_t players, gold, seconds;
} summary;

static summary summaries[SLOTS];
static int replacing; // the slot about which the player is being asked

static const char *path_of(tecs_world *world, int slot)
{
    char name[32];
    snprintf(name, sizeof name, "slot%d.save", slot + 1);
    return tecs_save_path(world, name);
}

static void read_summaries(tecs_world *world, const void *event, void *user)
{
    (void)user;
    const char *state = ((const StateEnter *)event)->state;
    if (strcmp(state, "Save") != 0 && strcmp(state, "Load") != 0)
        return;
    replacing = NO_SLOT;
    tecs_buffer file = {0};
    for (int slot = 0; slot < SLOTS; slot++) {
        summary *read = &summaries[slot];
        tecs_blob blob;
        if (!tecs_snapshot_read(path_of(world, slot), &file))
            *read =
                tecs_error_code() == TECS_ERROR_NOT_FOUND ? (summary){.title = "Empty"} : (summary){.title = "Damaged"};
        else if (tecs_snapshot_blob(file.data, file.size, "summary", &blob) && blob.size == sizeof *read)
            memcpy(read, blob.data, sizeof *read);
        else
            *read = (summary){.title = "Damaged"};
        read->title[sizeof read->title - 1] = 0;
    }
    tecs_buffer_free(&file);
}

static void save(tecs_world *world, int slot)
{
    const Quest *quest = tecs_resource(world, Quest);
    summary about = {.players = quest->players, .gold = quest->gold, .seconds = quest->seconds};
    snprintf(about.title, sizeof about.title, "%s", tecs_tiled_text(cave_map(world)->properties, "title", ""));
    tecs_save_options options = {.blobs = &(tecs_blob){"summary", &about, sizeof about}, .blob_count = 1};
    while (strcmp(tecs_peek_state(world), "Play") != 0)
        tecs_pop_state(world);
    announce(world, tecs_save_file(world, path_of(world, slot), &options) ? "Saved" : "The game could not be saved");
}

static void load(tecs_world *world, int slot)
{
    tecs_pop_state(world);
    announce(world, tecs_restore_file(world, path_of(world, slot)) ? "Welcome back" : "The game could not be loaded");
}

void describe_score(tecs_world *world, char *text, size_t capacity, int gold, int seconds)
{
    snprintf(text, capacity, "%s %d  ·  %d:%02d", translated(world, "Gold"), gold, seconds / 60, seconds % 60);
}

static bool slot_button(tecs_world *world, int slot, bool saving)
{
    const summary *about = &summaries[slot];
    char score[96], label[320];
    describe_score(world, score, sizeof score, about->gold, about->seconds);
    if (about->players)
        snprintf(label, sizeof label, "%d. %s\n%s  ·  %s", slot + 1, translated(world, about->title),
                 translated(world, about->players > 1 ? "Two players" : "One player"), score);
    else
        snprintf(label, sizeof label, "%d. %s", slot + 1, translated(world, about->title));
    return tecs_ui_button(world, label, .height = 30, .disabled = !saving && !about->players);
}

static void ask_to_replace(tecs_world *world)
{
    tecs_ui_modal(world, translated(world, "Replace this saved game?"), .id = "Replace");
    if (button(world, "Keep it") || tecs_ui_back(world))
        replacing = NO_SLOT;
    else if (button(world, "Replace"))
        save(world, replacing);
    tecs_ui_end(world);
}

void save_screen(tecs_world *world)
{
    tecs_ui_modal(world, translated(world, "Save"), .id = "Save", .width = 200);
    for (int slot = 0; slot < SLOTS; slot++) {
        if (!slot_button(world, slot, true))
            continue;
        if (summaries[slot].players)
            replacing = slot;
        else
            save(world, slot);
    }
    end_menu(world);
    if (replacing != NO_SLOT)
        ask_to_replace(world);
}

void load_screen(tecs_world *world)
{
    tecs_ui_modal(world, translated(world, "Load"), .id = "Load", .width = 200);
    for (int slot = 0; slot < SLOTS; slot++)
        if (slot_button(world, slot, false))
            load(world, slot);
    end_menu(world);
}

void slots_plugin(tecs_world *world)
{
    tecs_observe(world, 0, StateEnter, .call = read_summaries);
}
