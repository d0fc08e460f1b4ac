std = "luajit"
globals = { "love" } -- the "love" standard lacks parts of LÖVE 11
max_line_length = 120
self = false
