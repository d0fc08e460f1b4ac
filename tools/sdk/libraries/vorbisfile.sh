# Decodes Vorbis.
package=libvorbis
needs=(ogg)

build() {
    headers vorbis include/vorbis/{codec,vorbisfile}.h
    compile -O2 -Ilib lib/!(barkmel|psytune|tone|vorbisenc).c
}
