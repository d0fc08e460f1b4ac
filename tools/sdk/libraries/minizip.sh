# Reads zip archives.
package=zlib
needs=(zlib)

build() {
    headers minizip contrib/minizip/{unzip,ioapi}.h
    compile -DNOUNCRYPT contrib/minizip/{unzip,ioapi}.c
}
