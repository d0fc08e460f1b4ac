return require("tecs").tiled
