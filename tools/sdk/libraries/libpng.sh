# Writes PNG files.
package=libpng1.6
needs=(zlib)

build() {
    cp scripts/pnglibconf.h.prebuilt pnglibconf.h
    headers . png.h pngconf.h pnglibconf.h
    compile png!(test).c
}
