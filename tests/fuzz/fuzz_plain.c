/* The input is JSON. The daemon's quick reader may pass on it, but never disagree with jansson. */
#include <stdlib.h>
#include <string.h>

#include "daemon/plain.h"
#include "fuzz/fuzz.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *text = memcpy(xcalloc(size + 1, 1), data, size);
	json_t *quick = plain_parse(text, size),
	       *full = json_loadb(text, size, JSON_DECODE_ANY, NULL);

	fuzz_require(quick == NULL || json_equal(quick, full), "both parsers give the same value");
	json_decref(quick);
	json_decref(full);
	free(text);
	return 0;
}
