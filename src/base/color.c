#include "base/color.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

const char *const color_names[] = { "cyan", "blue", "orange", "yellow", "green", "magenta", "red",
	"pink", "lime", "teal", "brown", "purple", "white", "gray", "grey", "black", NULL };

static const uint32_t values[] = { 0x00d7d7, 0x005fff, 0xff8700, 0xffd700, 0x00d700, 0xd75fd7,
	0xff0000, 0xff87af, 0xafff00, 0x008787, 0xaf5f00, 0x875fff, 0xeeeeee, 0x8a8a8a, 0x8a8a8a,
	0x3a3a3a };

bool
color_parse(const char *text, uint32_t *rgb)
{
	int index = text_index(color_names, text);

	if (index >= 0)
		*rgb = values[index];
	else if (text[0] == '#' && strlen(text) == 7 &&
	    strspn(text + 1, "0123456789abcdefABCDEF") == 6)
		*rgb = (uint32_t)strtoul(text + 1, NULL, 16);
	else
		return false;
	return true;
}
