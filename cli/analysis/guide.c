#include "cli/analysis/guide.h"

#include <string.h>

guide_list guides;

const family_guide *guide_of(const result *item) {
    static const family_guide none;
    FOR_EACH (guide, guides) {
        if (strcmp(guide->family->name, item->family) == 0)
            return guide;
    }
    return &none;
}
