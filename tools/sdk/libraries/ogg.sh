# The container of Vorbis files.
package=libogg

build() {
    {
        echo '#include <stdint.h>'
        for type in {,u}int{16,32,64}_t; do echo "typedef $type ogg_$type;"; done
    } >include/ogg/config_types.h
    headers ogg include/ogg/*.h
    compile src/*.c
}
