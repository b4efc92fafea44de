/* The smallest family: memory bandwidth, which is the ceiling for the others. */
#ifndef CLI_FAMILIES_COPY_COPY_H
#define CLI_FAMILIES_COPY_COPY_H

#include "cli/measure/family.h"

extern const family copy_family;

#endif
