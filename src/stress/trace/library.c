/* Follows `runtime.c`. The C library is not instrumented, so a call that passes over memory is
 * charged by its length. The linker's --wrap sends the calls here. */

enum { BYTES_PER_BLOCK = 32 };

#define CHARGED(type, name, parameters, arguments, bytes) \
    type __real_##name parameters; \
    type __wrap_##name parameters { \
        type result = __real_##name arguments; \
        count_blocks(CALLER, (bytes) / BYTES_PER_BLOCK); \
        return result; \
    }

/* Within a factor of two, how far a comparison had to look. */
int __real_memcmp(const void *, const void *, unsigned long);
static unsigned long bytes_compared(const void *a, const void *b, unsigned long size) {
    unsigned long same = BYTES_PER_BLOCK / 2;
    while (2 * same < size && !__real_memcmp(a, b, 2 * same)) same *= 2;
    return same;
}

CHARGED(void *, memset, (void *to, int byte, unsigned long size), (to, byte, size), size)
CHARGED(void *, memcpy, (void *to, const void *from, unsigned long size), (to, from, size), size)
CHARGED(void *, memmove, (void *to, const void *from, unsigned long size), (to, from, size), size)
CHARGED(int, memcmp, (const void *a, const void *b, unsigned long size), (a, b, size), bytes_compared(a, b, size))
CHARGED(unsigned long, strlen, (const char *text), (text), result)
