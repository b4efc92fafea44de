/* What a family adds to figures and reports, apart from what it takes to measure it. */
#ifndef CLI_ANALYSIS_STUDY_H
#define CLI_ANALYSIS_STUDY_H

#include "cli/model/family.h"

struct canvas;

/* All but the family are optional. */
typedef struct study {
    const family *family;
    const struct figure_kind *figures; /* these two end with a row of zeros */
    const struct claim *claims;
    struct {
        const char *title, *figure; /* how the name of its own figure starts */
    } headlines[2];
    void (*draw_more)(struct canvas *canvas); /* figures that are not made of results' series */

    const char *ceiling;                    /* the algorithm that copies memory */
    double (*traffic)(const params *point); /* the fewest bytes moved for a unit of work */
} study;

typedef LIST_OF(const study *) study_list;

#endif
