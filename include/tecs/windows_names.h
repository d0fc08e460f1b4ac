// Lets <windows.h> come before or after the engine's headers, although it has functions with the names of components.
// Each such name stands for the component, except where a parenthesis follows it: there it stands for GDI's function.
#pragma once

#ifdef _WIN32

#define Rectangle tecs_gdi_Rectangle
#define tecs_gdi_Rectangle(...) tecs_gdi_call_Rectangle(__VA_ARGS__)

#ifdef __cplusplus
extern "C" {
#endif
struct HDC__;
__declspec(dllimport) int tecs_gdi_call_Rectangle(struct HDC__ *, int, int, int, int) __asm__("Rectangle");
#ifdef __cplusplus
}
#endif

// The name of a type as the game wrote it, which is the one in snapshots. The odd form makes it a constant for Clang.
#define TECS_PLAIN_NAME_(text) \
    (__builtin_constant_p(0) ? &(text)[__builtin_strncmp(text, "tecs_gdi_", 9) ? 0 : 9] : (text))

#else
#define TECS_PLAIN_NAME_(text) text
#endif
