/* The C library makes its temporary files in /tmp, where a confined program may not write. */

#include <stdio.h>
#include <stdlib.h>

__attribute__((weak)) FILE *tmpfile(void) {
    char name[] = "tmpfile-XXXXXX";
    int descriptor = mkstemp(name);
    if (descriptor < 0) return NULL;
    remove(name);
    return fdopen(descriptor, "w+");
}
