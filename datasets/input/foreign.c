#include "datasets/input/foreign.h"

#include "datasets/support/memory.h"

#include <regex.h>

enum { HEAD_BYTES = 2048 };

#define AGAIN "; download it again"
#define EXPORT "; export its data as CSV"
#define AS_EDGES "; export it as an edge list"
#define SPACE "[ \t\r\n]*"
#define LINE "[^\n]*\n"

typedef struct {
    const char *pattern; /* an extended regular expression for the file's start, in any case */
    const char *kind;
} known_start;

static const known_start failed_downloads[] = {
    {"^version https://(git-lfs|hawser)\\.github\\.com/",
     "a Git LFS pointer, not the data; fetch the data with 'git lfs pull'"},
    {"^[./]*(git/)?annex/objects/", "a git-annex pointer; fetch the data with 'git annex get'"},
    {"^" SPACE "(<\\?xml[^>]*>" SPACE ")?(<!--[^>]*>" SPACE
     ")*<(!doctype html|html|head|body|meta|title|script|h1|div|table)[ >\r\n]",
     "an HTML page, such as a saved error or sign-in page, not the data" AGAIN},
    {"^((error:? )?[45][0-9][0-9]:? (- )?)?(not found|forbidden|unauthorized|access denied|bad "
     "gateway|too many requests|invalid request|service unavailable|entry not found)\\.?" SPACE "$",
     "a server's error message, not the data" AGAIN},
    {"^" SPACE "(<\\?xml[^>]*>" SPACE ")?<Error>", "a server's XML error page, not the data" AGAIN},
};

static const known_start signatures[] = {
    {"^" SPACE "<[?!g].*<?graphml[ >]|^<graphml", "GraphML" AS_EDGES},
    {"^" SPACE "<[?!g].*<?gexf[ >]|^<gexf", "GEXF" AS_EDGES},
    {"^" SPACE "<\\?xml ", "XML" EXPORT},
    {"^PAR1\x15", "a Parquet file" EXPORT},
    {"^ARROW1$|^FEA1.{0,8}$", "an Arrow or Feather file" EXPORT},
    {"^\x89HDF\r\n", "an HDF5 file" EXPORT},
    {"^MATLAB [0-9.]+ MAT-file", "a MATLAB file; use the Matrix Market form, or export it as CSV"},
    {"^\xD0\xCF\x11\xE0\xA1\xB1", "an Excel spreadsheet (xls); save the sheet as CSV"},
    {"^SQLite format 3$", "an SQLite database" EXPORT},
    {"^%PDF-[0-9]", "a PDF document"},
    {"^\x89PNG\r\n", "a PNG image"},
    {"^\\{\\\\rtf1", "rich text (RTF); save it as plain text"},
};

static const known_start notations[] = {
    {"^" SPACE "(\\{" SPACE "[\"'}]|\\[" SPACE "([][{\"]|-?[0-9.e+-]+" SPACE "[],]))",
     "JSON" EXPORT},
    {"^(" SPACE "(#|creator |version )" LINE ")*" SPACE "graph" SPACE "\\[", "GML" AS_EDGES},
    {"^(" SPACE "(#|//|/\\*)" LINE ")*" SPACE
     "(strict +)?(di)?graph( +(\"[^\"]*\"|[a-z0-9_]+))?" SPACE "\\{" SPACE "($|[^'}])",
     "Graphviz DOT" AS_EDGES},
    {"^(# [^ \n]+\n([^ #\n]+( [0-9.e+-]+)?\n)+){4}",
     "the Large Graph Layout format (LGL), unless --format says otherwise" AS_EDGES},
    {"^nodedef>", "GDF" AS_EDGES},
    {"^(#" LINE ")*LEDA\\.GRAPH", "a LEDA graph" AS_EDGES},
    {"^\\(tlp ", "a Tulip graph (TLP)" AS_EDGES},
    {"^dl[ ,\r\n]+n[rc]? *=", "UCINET DL" AS_EDGES},
    {"^\\*(node|tie) data", "a VNA graph" AS_EDGES},
    {"^>>(di)?(graph|sparse)6<<", "graph6 or sparse6" AS_EDGES},
    {"^(%" LINE "|" SPACE ")*@relation ", "an ARFF table" EXPORT},
    {"^@(prefix|base) |^<[a-z]+:[^> ]*> <[a-z]+:[^> ]*> [^\n]* \\.\r?\n", "RDF" AS_EDGES},
    {"^" LINE "[ 0-9]+\r?\n[rcpiq][suhzr][ae] [ 0-9]+\r?\n *\\(",
     "a Harwell-Boeing or Rutherford-Boeing matrix; use the Matrix Market form"},
    {"^%YAML|^!!python/", "YAML" EXPORT},
    {"^\x80[\x02-\x05]", "a Python pickle" EXPORT},
    {"^(RD[XA][23]\n)?X\n$", "R data (rds or RData); export it with write.csv"},
};

/* Patterns are compiled into `compiled` when first needed, which takes longer than matching them.
 */
static bool refuse_known(const file_content *content, const known_start *known, regex_t **compiled,
                         size_t count, error_info *error) {
    const size_t mark = content_mark_bytes(content);
    char head[HEAD_BYTES + 1] = "";
    memcpy(head, content->bytes + mark, min_size(content->size - mark, HEAD_BYTES));
    for (size_t i = 0; i < count; i++) {
        if (!compiled[i]) {
            regex_t *pattern = array_new(1, sizeof *pattern);
            compiled[i] =
                must(regcomp(pattern, known[i].pattern, REG_EXTENDED | REG_ICASE | REG_NOSUB) == 0
                         ? pattern
                         : NULL);
        }
        if (regexec(compiled[i], head, 0, NULL, 0) == 0)
            return FAIL(error, ERROR_INPUT, "this is %s", known[i].kind);
    }
    return true;
}

bool refuse_failed_download(const file_content *content, error_info *error) {
    static regex_t *compiled[COUNT_OF(failed_downloads)];
    return refuse_known(content, failed_downloads, compiled, COUNT_OF(compiled), error);
}

bool refuse_by_signature(const file_content *content, error_info *error) {
    static regex_t *compiled[COUNT_OF(signatures)];
    return refuse_failed_download(content, error) &&
           refuse_known(content, signatures, compiled, COUNT_OF(compiled), error);
}

bool refuse_by_syntax(const file_content *content, error_info *error) {
    /* These two read as edge lists, and only their names give them away. */
    if (content_has_suffix(content, "tgf"))
        return FAIL(error, ERROR_INPUT, "this is the Trivial Graph Format" AS_EDGES);
    if (content_has_suffix(content, "lgl"))
        return FAIL(error, ERROR_INPUT, "this is the Large Graph Layout format (LGL)" AS_EDGES);
    static regex_t *compiled[COUNT_OF(notations)];
    return refuse_known(content, notations, compiled, COUNT_OF(compiled), error);
}
