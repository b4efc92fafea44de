#!/bin/sh
# Prints the C definition of embedded_text() for the files named as arguments.
set -eu
printf '#include <string.h>\nconst char *embedded_text(const char *path);\n'
printf 'const char *embedded_text(const char *path) {\n'
for file in "$@"; do
    printf 'if (strcmp(path, "%s") == 0) {\nstatic const unsigned char text[] = {\n' "$file"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    printf '0};\nreturn (const char *)text;\n}\n'
done
printf '__builtin_trap();\n}\n'
