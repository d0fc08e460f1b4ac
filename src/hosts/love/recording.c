// The save folder and the snapshots of a recording. A LÖVE game may use the folder before there is an app.
#include "app/app.h"
#include "app/save_folder.h"
#include "hosts/love/bridge.h"
#include "os/os.h"

bool tecs_lua_replay_saves(const char *recording, const char *player_folder, const char *replay_folder)
{
    tecs_app app = {0};
    bool ok = tecs_recording_open(&app.replay, recording) && tecs_app_replay_saves(&app, player_folder, replay_folder);
    tecs_recording_close(&app.replay);
    return ok;
}

const char *tecs_lua_getenv(const char *name)
{
    return tecs_os_getenv(name);
}

bool tecs_lua_pack_saves(const char *folder, tecs_buffer *packed)
{
    return tecs_save_folder_pack(folder, packed);
}

void tecs_lua_record_saves(tecs_app *app, const tecs_buffer *packed)
{
    if (app->recorder.is_on && !tecs_recorder_put_block(&app->recorder, BLOCK_SAVES, packed))
        tecs_app_fail_recording(app);
}

bool tecs_lua_replayed_snapshot(tecs_app *app, tecs_blob *snapshot)
{
    tecs_span bytes;
    bool is_due = tecs_app_replayed_snapshot(app, &bytes);
    *snapshot = (tecs_blob){.data = bytes.at, .size = bytes.left};
    return is_due;
}

void tecs_lua_fail_replay(tecs_app *app, const char *cause)
{
    tecs_app_fail_replay(app, cause);
}
