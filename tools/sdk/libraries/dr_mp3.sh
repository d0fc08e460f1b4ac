# Decodes MP3. Debian 12 has no package of it, but SDL_mixer's sources hold a copy.
package=libsdl2-mixer

build() {
    headers . src/codecs/dr_libs/dr_mp3.h
    cp src/codecs/dr_libs/dr_mp3.h dr_mp3.c
    compile -O2 -DDR_MP3_IMPLEMENTATION -DDR_MP3_NO_STDIO dr_mp3.c
}
