/* Clocks, in nanoseconds. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <stdint.h>

#define MILLISECOND INT64_C(1000000)
#define SECOND INT64_C(1000000000)

/* Monotonic: it runs while the process sleeps, and stands while the machine is suspended. */
int64_t clock_now(void);

/* Processor time of this thread, stalls of the machine included: see timelimit.h. */
int64_t clock_cpu(void);

#endif
