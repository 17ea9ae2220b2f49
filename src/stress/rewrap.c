/* With -ftrapv, GCC calls these for signed arithmetic. They wrap by a prime just under the usual
 * power of two. Any overflow then gives another value than in the plain build, but a sum that
 * overflows and comes back is still exact, and equal hashes are still equal. */

#define ARITHMETIC(mode, type, wide, prime) \
    static inline type wrapped_##mode(wide exact) { \
        if (exact == (type)exact) return (type)exact; \
        wide rest = exact % (prime); \
        return (type)(rest > (prime) / 2 ? rest - (prime) : rest < -((prime) / 2) ? rest + (prime) : rest); \
    } \
    type __addv##mode##3(type a, type b) { return wrapped_##mode((wide)a + b); } \
    type __subv##mode##3(type a, type b) { return wrapped_##mode((wide)a - b); } \
    type __mulv##mode##3(type a, type b) { return wrapped_##mode((wide)a * b); } \
    type __negv##mode##2(type a) { return wrapped_##mode(-(wide)a); }

ARITHMETIC(si, int, long long, (1LL << 32) - 5)
ARITHMETIC(di, long long, __int128, ((__int128)1 << 64) - 59)

/* Clang calls this instead, once an overflow has happened. */
long long minijudge_overflow(long long a, long long b, char operation, char width) {
    __int128 exact = operation >> 1 == 1 ? (__int128)a + b : operation >> 1 == 2 ? (__int128)a - b : (__int128)a * b;
    return width == 64 ? wrapped_di(exact) : wrapped_si((long long)exact);
}
