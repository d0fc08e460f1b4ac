# The toolchain for browsers: Emscripten, from conda-forge, since Debian's is too old.
emscripten=$("$here/../conda-prefix" emscripten=4.0.9)
export PATH=$emscripten/bin:$PATH

cc=emcc
cxx=em++
ar=emar
target_flags=(-msimd128)
toolchain_file=$emscripten/lib/emscripten-4.0.9/cmake/Modules/Platform/Emscripten.cmake
