-- For `tl` and for editors. `tecs build` and `tecs dev` write the declarations in build/. Later folders win.
return {
    include_dir = { "build/tecs/editors/teal", "build/tecs/editors/love", "." },
    global_env_def = "love",
    gen_target = "5.1",
    gen_compat = "off",
}
