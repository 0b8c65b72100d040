/* Many real-time games at once, each with a connection that moves in it and follows it. */
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

/*
 * Prints how late gravity was in nanoseconds (the median, the 99th percentile and the worst),
 * then the daemon's share of one core in percent.
 */
void crowd_run(const char *socket, int games, int seconds);

#endif
