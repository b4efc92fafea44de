/* Source files that the build compiles into the program, so that it runs from anywhere. */
#ifndef ALGOS_RUNTIME_EMBEDDED_H
#define ALGOS_RUNTIME_EMBEDDED_H

/* The text of a file named by its path in the source tree. An unknown path is a bug, and aborts. */
const char *embedded_text(const char *path);

#endif
