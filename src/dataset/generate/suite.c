#include "dataset/generate/suite.h"

const struct example SUITE[] = {
    {".SD/XXX", 3},       {".S./D..", 4},     {"S./.D", 3},   {"SD./XXX", 3},     {"S./D.", 3},
    {"D./S.", 1},         {"SD/..", 3},       {"SD./X..", 3}, {"SD./.X./...", 3}, {".S./D..", 4},
    {"S../..D", 5},       {"S./.D", 2},       {".SD/...", 1}, {"DS/..", 1},       {"S./XD", 2},
    {"S.D/..X", 2},       {"XXX/SXD", 4},     {"SXD/XXX", 4}, {"XS/DX", 1},       {"S.D/...", 2},
    {"S....D/......", 5}, {"S.D/.../...", 2}, {"XXX/SXD", 4}, {"S../.../..D", 4}, {"SD/..", 1},
    {"SD/..", 1},         {"SX/XD", 2},       {"S./.D", 4},   {"S./.D", 2},
};

const size_t SUITE_SIZE = sizeof SUITE / sizeof *SUITE;
