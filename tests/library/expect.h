#ifndef TESTS_LIBRARY_EXPECT_H
#define TESTS_LIBRARY_EXPECT_H

#include <stdio.h>
#include <unistd.h>

static inline _Noreturn void fail(const char *condition, int line) {
    fprintf(stderr, "line %d: %s\n", line, condition);
    _exit(1);
}

#define EXPECT(condition) ((condition) ? (void)0 : fail(#condition, __LINE__))

#endif
