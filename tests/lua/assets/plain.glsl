void material(inout Surface surface) {}
