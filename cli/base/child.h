/* Child processes. Plug-ins and OpenCL drivers are loaded only in these, so that they cannot crash
 * the program or write to its standard output, and because their threads would not survive a fork.
 */
#ifndef CLI_BASE_CHILD_H
#define CLI_BASE_CHILD_H

#include "datasets/support/error.h"

#include <stdio.h>
#include <sys/types.h>

/* One end of the socket over which a child reports. */
typedef struct {
    pid_t child; /* 0 at the child's end */
    FILE *stream;
    bool broken;
} channel;

/* Runs `work` in a copy of this process, which dies when this one does. */
bool child_start(channel *child, void (*work)(channel *parent, void *context), void *context,
                 error_info *error);

/* Waits for the child, closes the channel, and gives the status as wait() does. */
int child_wait(channel *child);

/* Says how a process ended, as in "called exit(0)". */
const char *child_fate(int status);

/* Runs `work` in a child. Then both ends run `exchange`, which so both sends and receives. It fails
 * with the child's error, or if the child dies first. */
bool child_ask(const char *what, bool (*work)(void *context, error_info *error),
               void (*exchange)(channel *channel, void *context), void *context, error_info *error);

/* These send at the child's end, and receive at the parent's. A broken channel gives zeros. */
void exchange_bytes(channel *channel, void *data, size_t bytes);
void exchange_texts(channel *channel, const char **const *texts); /* interned on arrival */
#define EXCHANGE_TEXTS(channel, ...)                                                               \
    exchange_texts(channel, (const char **const[]){__VA_ARGS__, NULL})

/* The same for an array whose `count` the parent has already. It returns the parent's copy. */
void *exchange_array(channel *channel, void *items, size_t count, size_t item_bytes);

#endif
