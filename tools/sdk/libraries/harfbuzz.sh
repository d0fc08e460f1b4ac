# Shapes text. It needs no C++ library, and leaves out what the engine never calls; shaping itself is complete, so that
# text measures the same as with Debian's build.
package=harfbuzz
cflags="-I\${includedir}/harfbuzz"

build() {
    headers harfbuzz src/hb.h src/hb-{blob,buffer,common,deprecated,draw,face,font,map,set,shape,shape-plan}.h \
        src/hb-{style,unicode,version,ot}.h src/hb-ot-{color,deprecated,font,layout,math,meta,metrics,name,shape,var}.h
    compile -std=c++14 -fno-exceptions -fno-rtti -fno-threadsafe-statics -fdata-sections \
        -DHB_NO_{ATEXIT,BUFFER_MESSAGE,BUFFER_SERIALIZE,BUFFER_VERIFY,DRAW,ERRNO,GETENV,HINTING,MATH,META,MMAP} \
        -DHB_NO_{NAME,OPEN,OT_FONT_GLYPH_NAMES,SETLOCALE,STYLE,VERTICAL} src/harfbuzz.cc
}
