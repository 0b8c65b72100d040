/* SplitMix64. Seeds and stored games depend on every bit of it, so it can never change. */
#ifndef BASE_RNG_H
#define BASE_RNG_H

#include <stdint.h>

struct rng {
	uint64_t state;
};

/* Each stream of one seed is a sequence of its own. */
struct rng rng_seeded(uint64_t seed, uint64_t stream);
uint64_t rng_next(struct rng *rng);

/* Uniform in 0 .. bound - 1; a bound of 0 stands for 2^64. */
uint64_t rng_below(struct rng *rng, uint64_t bound);

/* A seed from the system, small enough to survive any JSON reader and to type. */
uint64_t rng_fresh_seed(void);

#endif
