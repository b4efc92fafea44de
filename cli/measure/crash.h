/* Names the case in hand when a plug-in or a driver crashes the program. */
#ifndef CLI_MEASURE_CRASH_H
#define CLI_MEASURE_CRASH_H

void crash_watch(void);

/* The id is copied. */
void crash_note_case(const char *id);

#endif
