#include "datasets/graph/reading.h"

const char *const graph_format_names[] = {"mtx",  "edges", "dimacs", "metis", "adjlist",
                                          "pbbs", "sg",    "npz",    "pajek", NULL};
