# The window, input and the sound device. SDL's own renderer is left out, and so is its table of replaceable functions,
# which would keep all the others in every game.
package=libsdl2
cflags="-I\${includedir}/SDL2 -DSDL_MAIN_HANDLED"
if [[ $target == windows ]]; then
    libs='-lgdi32 -limm32 -lole32 -loleaut32 -lsetupapi -lshell32 -luuid -lversion -lwinmm'
fi

build() {
    sed -i 's/define SDL_DYNAMIC_API 1/define SDL_DYNAMIC_API 0/' src/dynapi/SDL_dynapi.h
    sed -i -E '/^#define (SDL_VIDEO_(RENDER_|OPENGL_ES2|OPENGL_EGL|VULKAN)|HAVE_WINDOWS_GAMING_INPUT_H)/d' \
        include/SDL_config_windows.h
    headers SDL2 include/*.h

    local common=(src/{.,atomic,audio,audio/disk,audio/dummy,cpuinfo,events,file,haptic,hidapi,joystick}/*.c
        src/{joystick/virtual,libm,locale,misc,power,render,sensor,stdlib,thread,timer,video,video/dummy}/*.c
        src/video/yuv2rgb/*.c)
    local options=("-I$out/include/SDL2" -DSDL_RENDER_DISABLED -DSDL_LEAN_AND_MEAN)
    if [[ $target == windows ]]; then
        compile "${options[@]}" -DHAVE_LIBC -DDECLSPEC= "${common[@]}" src/audio/{directsound,wasapi,winmm}/*.c \
            src/{core,filesystem,haptic,joystick,loadso,locale,misc,power,sensor,thread,timer,video}/windows/*.c \
            src/joystick/hidapi/*.c src/sensor/dummy/*.c src/thread/generic/SDL_syscond.c
    else
        compile "${options[@]}" "${common[@]}" src/{audio,filesystem,joystick,locale,misc,power,video}/emscripten/*.c \
            src/{haptic/dummy,loadso/dlopen,sensor/dummy,thread/generic,timer/unix}/*.c
    fi
}
