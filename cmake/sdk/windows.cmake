# What the SDK for Windows adds; see ../Sdk.cmake.
set(link_options -static -mwindows -s -Wl,--gc-sections,--no-insert-timestamp)
