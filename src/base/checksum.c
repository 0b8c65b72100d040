#include "base/checksum.h"

static uint32_t remainders[256];

__attribute__((constructor)) static void
fill_remainders(void)
{
	for (uint32_t byte = 0; byte < 256; byte++) {
		uint32_t rest = byte;

		for (int bit = 0; bit < 8; bit++)
			rest = rest & 1 ? rest >> 1 ^ 0xedb88320 : rest >> 1;
		remainders[byte] = rest;
	}
}

uint32_t
checksum(uint32_t sum, const void *bytes, size_t count)
{
	const unsigned char *next = bytes;

	sum = ~sum;
	while (count-- > 0)
		sum = sum >> 8 ^ remainders[(sum ^ *next++) & 0xff];
	return ~sum;
}

uint32_t
checksum_number(uint32_t sum, int64_t number)
{
	unsigned char bytes[8];

	for (int i = 0; i < 8; i++)
		bytes[i] = (unsigned char)((uint64_t)number >> 8 * i);
	return checksum(sum, bytes, sizeof bytes);
}
