/* What may be typed next on one of our programs' command lines, for the shells' completion. */
#ifndef CTL_COMPLETE_H
#define CTL_COMPLETE_H

/*
 * `words` is a program's name, its arguments so far, the unfinished word, and NULL. Prints a line
 * for each word that fits, with a tab before its description if it has one. Returns the exit
 * status. Where nothing fits but a file's name would, it prints one empty line.
 */
int complete_line(char **words);

#endif
