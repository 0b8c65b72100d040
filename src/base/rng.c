#include "base/rng.h"

#include <sys/random.h>

#include "base/clock.h"

uint64_t
rng_next(struct rng *rng)
{
	uint64_t bits = rng->state += 0x9e3779b97f4a7c15;

	bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
	bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
	return bits ^ bits >> 31;
}

struct rng
rng_seeded(uint64_t seed, uint64_t stream)
{
	struct rng rng = { seed };

	rng.state = rng_next(&rng) + stream;
	rng.state = rng_next(&rng);
	return rng;
}

uint64_t
rng_below(struct rng *rng, uint64_t bound)
{
	uint64_t bits = rng_next(rng);

	if (bound == 0)
		return bits;
	/* The lowest 2^64 mod bound values would favour small results. */
	while (bits < bound && bits < -bound % bound)
		bits = rng_next(rng);
	return bits % bound;
}

uint64_t
rng_fresh_seed(void)
{
	uint32_t seed;

	if (getrandom(&seed, sizeof seed, GRND_NONBLOCK) != sizeof seed)
		seed = (uint32_t)clock_now();
	return seed;
}
