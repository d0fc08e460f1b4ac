return require("tecs").gfx
