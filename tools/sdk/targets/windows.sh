# The toolchain for 64-bit Windows: MinGW-w64, from the group `windows` of packages.txt.
cc=x86_64-w64-mingw32-gcc-posix
cxx=x86_64-w64-mingw32-g++-posix
ar=x86_64-w64-mingw32-ar
target_flags=()
toolchain_file=$here/targets/windows.cmake
