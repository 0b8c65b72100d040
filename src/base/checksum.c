#include "base/checksum.h"

#include <endian.h>
#include <string.h>

/* Table n is for a byte that n more follow, so that eight can be looked up at once. */
static uint32_t remainders[8][256];

static uint32_t
add_byte(uint32_t rest, unsigned char byte)
{
	return rest >> 8 ^ remainders[0][(rest ^ byte) & 0xff];
}

__attribute__((constructor)) static void
fill_remainders(void)
{
	for (uint32_t byte = 0; byte < 256; byte++) {
		uint32_t rest = byte;

		for (int bit = 0; bit < 8; bit++)
			rest = rest & 1 ? rest >> 1 ^ 0xedb88320 : rest >> 1;
		remainders[0][byte] = rest;
	}
	for (int table = 1; table < 8; table++) {
		for (int byte = 0; byte < 256; byte++)
			remainders[table][byte] = add_byte(remainders[table - 1][byte], 0);
	}
}

uint32_t
checksum_number(uint32_t sum, int64_t number)
{
	uint64_t bytes = (uint64_t)number ^ (uint32_t)~sum;
	uint32_t rest = 0;

	for (int i = 0; i < 8; i++)
		rest ^= remainders[7 - i][bytes >> 8 * i & 0xff];
	return ~rest;
}

uint32_t
checksum(uint32_t sum, const void *bytes, size_t count)
{
	const unsigned char *next = bytes;

	for (uint64_t word; count >= sizeof word; next += sizeof word, count -= sizeof word) {
		memcpy(&word, next, sizeof word);
		sum = checksum_number(sum, (int64_t)le64toh(word));
	}
	while (count-- > 0)
		sum = ~add_byte(~sum, *next++);
	return sum;
}
