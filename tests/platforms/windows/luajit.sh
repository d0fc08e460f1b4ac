# LuaJIT as LÖVE has it on Windows, to load the engine's DLL into. A recipe for tools/sdk/library.
package=luajit

build() {
    make -s -j"$(nproc)" -C src HOST_CC=gcc CROSS="${cc%gcc*}" CC="gcc${cc#*gcc}" TARGET_SYS=Windows
    install -D -t "$out/bin" src/luajit.exe src/lua51.dll
    headers . src/{lua,luaconf,lualib,lauxlib,luajit}.h
}
