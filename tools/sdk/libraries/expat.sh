# XML, with the features that Debian's own build has.
package=expat
cflags=-DXML_STATIC

build() {
    headers . expat/lib/expat{,_external}.h
    printf '#define %s\n' XML_STATIC 'XML_'{DTD,GE,NS}' 1' 'XML_CONTEXT_BYTES 1024' 'BYTEORDER 1234' >expat_config.h
    [[ $target == windows ]] || echo '#define XML_DEV_URANDOM' >>expat_config.h
    compile -O2 -I. expat/lib/xml{parse,role,tok}.c
}
