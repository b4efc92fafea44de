/* Values from the text files of /proc, /sys and /etc. */
#ifndef CLI_BASE_PROC_H
#define CLI_BASE_PROC_H

#include "datasets/support/base.h"

/* The value on the file's first line that starts with `key`, or NULL. */
const char *system_value(const char *path, const char *key);
/* The same as a number, in which "kB" counts, from the file `name` in `directory`. */
size_t system_number(const char *directory, const char *name, const char *key, size_t otherwise);

/* A number from this process's status, such as "VmSize:"; 0 if it is not there. */
size_t process_status(const char *key);
size_t process_threads(void);

/* How long this thread has been ready to run without a CPU, or 0 if the system does not say. */
double thread_waited_ns(void);

#endif
