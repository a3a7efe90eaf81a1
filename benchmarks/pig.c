/* Pig between random players, written for speed by hand: the ceiling that compiled rules are held to. */
#include <stdint.h>

static inline uint32_t below(uint64_t *state, uint32_t count) {
    *state += 0xA0761D6478BD642F;
    __uint128_t product = (__uint128_t)*state * (*state ^ 0xE7037ED1A0B428DB);
    return (((uint64_t)(product >> 64) ^ (uint64_t)product) >> 32) * count >> 32;
}

long first_wins(long games) {
    uint64_t state = 1;
    long wins = 0;
    while (games--) {
        int scores[2] = {0, 0};
        for (int seat = 0; scores[0] < 100 && scores[1] < 100; seat = 1 - seat) {
            int at_stake = 0;
            while (scores[seat] + at_stake < 100 && below(&state, 2)) {
                int face = below(&state, 6) + 1;
                if (face == 1) {
                    at_stake = 0;
                    break;
                }
                at_stake += face;
            }
            scores[seat] += at_stake;
        }
        wins += scores[0] >= 100;
    }
    return wins;
}
