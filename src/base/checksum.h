/* Checksums that stored files contain, and that therefore can never change. */
#ifndef BASE_CHECKSUM_H
#define BASE_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

/* CRC-32 as in zlib. Start from 0, or go on from an earlier result. */
uint32_t checksum(uint32_t sum, const void *bytes, size_t count);

/* The same over a number's eight bytes, lowest first on every machine. */
uint32_t checksum_number(uint32_t sum, int64_t number);

#endif
