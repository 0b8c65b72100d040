/* JSON values as text for people, alone or in columns. */
#ifndef CTL_TABLE_H
#define CTL_TABLE_H

#include <jansson.h>

/* One line that is safe to show, which the caller frees. A missing value or null is "-". */
char *table_text(const json_t *value);

/* Prints a list of objects under headings. `keys` ends with NULL; NULL stands for all of them. */
void table_print(const json_t *rows, const char *const *keys);

#endif
