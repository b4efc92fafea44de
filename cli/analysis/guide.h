/* What a family says about judging and showing its results, apart from measuring them. */
#ifndef CLI_ANALYSIS_GUIDE_H
#define CLI_ANALYSIS_GUIDE_H

#include "cli/analysis/keys.h"

/* A published study whose experiments pbench repeats. Its lists end with a row of zeros. */
typedef struct study {
    const char *name; /* a word or two */
    const char *title;
    const char *about; /* the problem and the contenders, for a reader who knows neither */
    const struct claim *claims;
    const struct figure_kind *figures; /* the few that its paper would print */
} study;

/* How a key reads in a figure. */
typedef struct {
    const char *key;
    const char *value;  /* the one that this row is for, or NULL for any */
    const char *phrase; /* in which %s stands for the value */
    const char *axis;   /* the title of an axis along the key, or NULL */
} key_wording;

/* All but the family are optional. Its lists end with a row of zeros. */
typedef struct {
    const family *family;
    const char *subject; /* starts a title, such as "Sorting" */
    const key_wording *wordings;
    const study *studies;
    const struct figure_kind *figures;      /* those that `plot` draws for any sweep */
    const char *automatic;                  /* the algorithm that only picks one of the others */
    const char *ceiling;                    /* the algorithm that copies memory */
    double (*traffic)(const params *point); /* the fewest bytes moved for a unit of work */
} family_guide;
typedef LIST_OF(const family_guide *) guide_list;

/* The registry in cli/families fills it. */
extern guide_list guides;

/* That of the result's family, or else one that is empty. */
const family_guide *guide_of(const result *item);

static inline bool result_is_automatic(const result *item) {
    return IS_ONE_OF(guide_of(item)->automatic, item->algo);
}

#endif
