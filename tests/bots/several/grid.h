#pragma once

struct Grid {
    int rooms[256][256];

    void read();
    char way(int x, int y, char side) const;
};
