/* Files that no reader takes, known so that a refusal can say what they are. */
#ifndef DATASETS_INPUT_FOREIGN_H
#define DATASETS_INPUT_FOREIGN_H

#include "datasets/input/content.h"

/* Fails for a pointer to the data, or a server's error page. */
bool refuse_failed_download(const file_content *content, error_info *error);

/* Fails for those too, and for a format with a signature that no data has by chance. */
bool refuse_by_signature(const file_content *content, error_info *error);

/* Fails for text in a notation such as JSON or GML. A table of odd names could look like one. */
bool refuse_by_syntax(const file_content *content, error_info *error);

#endif
