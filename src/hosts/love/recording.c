// The save folder of a recording. A LÖVE game may use the folder while its files are loaded, before there is an app.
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
