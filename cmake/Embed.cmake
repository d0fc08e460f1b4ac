# Writes the bytes of INPUT to OUTPUT as a C initialiser list that ends in a zero.
file(READ "${INPUT}" hex HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
file(WRITE "${OUTPUT}" "${bytes}0\n")
