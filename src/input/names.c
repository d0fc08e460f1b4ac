// The tables of LÖVE's names for keys, buttons, axes and hats.
#include "input/names.h"

#include <string.h>

// clang-format off
const char *const tecs_key_names[TECS_KEY_COUNT] = {
    "unknown",
    [4] = "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s", "t", "u", "v",
    "w", "x", "y", "z", "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    [40] = "return", "escape", "backspace", "tab", "space", "-", "=", "[", "]", "\\", "nonus#", ";", "'", "`", ",", ".",
    "/", "capslock", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    [70] = "printscreen", "scrolllock", "pause", "insert", "home", "pageup", "delete", "end", "pagedown", "right",
    "left", "down", "up", "numlock", "kp/", "kp*", "kp-", "kp+", "kpenter", "kp1", "kp2", "kp3", "kp4", "kp5", "kp6",
    "kp7", "kp8", "kp9", "kp0", "kp.",
    [100] = "nonusbackslash", "application", "power", "kp=", "f13", "f14", "f15", "f16", "f17", "f18", "f19", "f20",
    "f21", "f22", "f23", "f24", "execute", "help", "menu", "select", "stop", "again", "undo", "cut", "copy", "paste",
    "find", "mute", "volumeup", "volumedown",
    [133] = "kp,", "kp=400", "international1", "international2", "international3", "international4", "international5",
    "international6", "international7", "international8", "international9", "lang1", "lang2", "lang3", "lang4", "lang5",
    "lang6", "lang7", "lang8", "lang9", "alterase", "sysreq", "cancel", "clear", "prior", "return2", "separator", "out",
    "oper", "clearagain", "crsel", "exsel",
    [176] = "kp00", "kp000", "thsousandsseparator" /* as LÖVE spells it */, "decimalseparator", "currencyunit",
    "currencysubunit", "kp(", "kp)", "kp{", "kp}", "kptab", "kpbackspace", "kpa", "kpb", "kpc", "kpd", "kpe", "kpf",
    "kpxor", "kpower", "kp%", "kp<", "kp>", "kp&", "kp&&", "kp|", "kp||", "kp:", "kp#", "kp ", "kp@", "kp!",
    "kpmemstore", "kpmemrecall", "kpmemclear", "kpmem+", "kpmem-", "kpmem*", "kpmem/", "kp+-", "kpclear",
    "kpclearentry", "kpbinary", "kpoctal", "kpdecimal", "kphex",
    [224] = "lctrl", "lshift", "lalt", "lgui", "rctrl", "rshift", "ralt", "rgui",
    [257] = "mode", "audionext", "audioprev", "audiostop", "audioplay", "audiomute", "mediaselect", "www", "mail",
    "calculator", "computer", "acsearch", "achome", "acback", "acforward", "acstop", "acrefresh", "acbookmarks",
    "brightnessdown", "brightnessup", "displayswitch", "kbdillumtoggle", "kbdillumdown", "kbdillumup", "eject", "sleep",
    "app1", "app2",
    [TECS_KEY_APP_SEARCH] = "appsearch", "apphome", "appback", "appforward", "appstop", "apprefresh", "appbookmarks",
    "!", "\"", "#", "%", "$", "&", "(", ")", "*", "+", ":", "<", ">", "?", "@", "^", "_",
};

const char *const tecs_gamepad_button_names[TECS_GAMEPAD_BUTTON_COUNT] = {
    "a", "b", "x", "y", "back", "guide", "start", "leftstick", "rightstick", "leftshoulder", "rightshoulder",
    "dpup", "dpdown", "dpleft", "dpright",
};

const char *const tecs_gamepad_axis_names[TECS_GAMEPAD_AXIS_COUNT] = {
    "leftx", "lefty", "rightx", "righty", "triggerleft", "triggerright",
};

const char *const tecs_hat_names[TECS_HAT_COUNT] = {
    "c", "u", "r", "ru", "d", [6] = "rd", [8] = "l", "lu", [12] = "ld",
};
// clang-format on

int tecs_name_position(const char *const *names, int count, const char *name)
{
    for (int i = 0; name && i < count; i++)
        if (names[i] && !strcmp(names[i], name))
            return i;
    return -1;
}
