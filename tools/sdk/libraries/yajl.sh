# JSON.
package=yajl

build() {
    headers yajl src/api/*.h
    compile -O2 src/yajl!(_version).c
}
