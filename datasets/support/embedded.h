/* Source files that the build compiles into the program, so that it runs from anywhere. */
#ifndef DATASETS_SUPPORT_EMBEDDED_H
#define DATASETS_SUPPORT_EMBEDDED_H

/* The text of a file named by its path in the source tree. An unknown path is a bug, and traps. */
const char *embedded_text(const char *path);

#endif
