/* The callbacks of -fsanitize-coverage. They fill one table, which goes to a file when the program
 * ends; `table.rs` reads it. No library function is called, because the solution may have a global
 * of the same name. The includer defines MOST_BLOCKS, at which the run is cut short. */

#include <sys/syscall.h>

#define CALLER ((unsigned)(unsigned long)__builtin_return_address(0))

enum { MOST_SITES = 8192, SLOTS = 2 * MOST_SITES, MOST_CASES = 32 };
enum { CURRENT_FOLDER = -100, CREATE_EMPTY = 01101 };

/* A basic block or, if it has outcomes, a comparison. */
struct site {
    unsigned address, outcomes; /* A bit each for less, equal and greater. */
    unsigned long hits;
    long nearest[2], last[2];
};

static struct {
    unsigned long blocks, was_cut_short, file_start, callback, count;
    struct site sites[MOST_SITES];
} trace;
static unsigned short slots[SLOTS];
static int has_begun;

extern char __executable_start;
void __sanitizer_cov_trace_pc(void);

static long call_kernel(long number, long first, long second, long third, long fourth) {
#if defined(__x86_64__)
    register long r10 __asm__("r10") = fourth;
    __asm__ volatile("syscall" : "+a"(number) : "D"(first), "S"(second), "d"(third), "r"(r10) : "rcx", "r11", "memory");
    return number;
#elif defined(__aarch64__)
    register long x8 __asm__("x8") = number, x0 __asm__("x0") = first;
    register long x1 __asm__("x1") = second, x2 __asm__("x2") = third, x3 __asm__("x3") = fourth;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3) : "memory");
    return x0;
#endif
}

/* What comes before this is the work of the loader and the fork server. */
__attribute__((constructor(101))) static void begin_trace(void) { has_begun = 1; }

__attribute__((destructor(101))) static void write_trace(void) {
    long file = call_kernel(SYS_openat, CURRENT_FOLDER, (long)"minijudge-trace", CREATE_EMPTY, 0600);
    trace.file_start = (unsigned long)&__executable_start;
    trace.callback = (unsigned long)__sanitizer_cov_trace_pc;
    call_kernel(SYS_write, file, (long)&trace, (char *)&trace.sites[trace.count] - (char *)&trace, 0);
}

/* Threads may lose counts here, but stay within the table. */
static inline struct site *site_at(unsigned address) {
    for (unsigned slot = address * 2654435761u >> 18;; slot = (slot + 1) % SLOTS) {
        unsigned long number = slots[slot];
        if (number && trace.sites[number - 1].address == address) return &trace.sites[number - 1];
        if (number) continue;
        if (!has_begun || (number = trace.count) >= MOST_SITES) return 0;
        slots[slot] = (unsigned short)(trace.count = number + 1);
        trace.sites[number].address = address;
        return &trace.sites[number];
    }
}

static inline void count_blocks(unsigned address, unsigned long blocks) {
    struct site *site = site_at(address);
    if (site) site->hits += blocks;
    if (has_begun && (trace.blocks += blocks) >= MOST_BLOCKS) {
        trace.was_cut_short = 1;
        write_trace();
        call_kernel(SYS_exit_group, 0, 0, 0, 0);
    }
}

static inline unsigned long distance(long a, long b) {
    return a < b ? (unsigned long)b - (unsigned long)a : (unsigned long)a - (unsigned long)b;
}

static void note_comparison(unsigned address, long a, long b) {
    struct site *site = site_at(address);
    if (!site) return;
    if (!site->hits++ || distance(a, b) <= distance(site->nearest[0], site->nearest[1]))
        site->nearest[0] = a, site->nearest[1] = b;
    site->last[0] = a, site->last[1] = b;
    site->outcomes |= a < b ? 1 : a == b ? 2 : 4;
}

static long rounded(double value) {
    return value > -9e18 && value < 9e18 ? (long)(value + (value < 0 ? -0.5 : 0.5)) : 0;
}

void __sanitizer_cov_trace_pc(void) { count_blocks(CALLER, 1); }

/* The compiler does not say whether operands are signed. Most are. */
#define COMPARISONS(bytes, type) \
    void __sanitizer_cov_trace_cmp##bytes(unsigned type a, unsigned type b) { \
        note_comparison(CALLER, (signed type)a, (signed type)b); \
    } \
    void __sanitizer_cov_trace_const_cmp##bytes(unsigned type a, unsigned type b) { \
        note_comparison(CALLER, (signed type)a, (signed type)b); \
    }
COMPARISONS(1, char)
COMPARISONS(2, short)
COMPARISONS(4, int)
COMPARISONS(8, long)

void __sanitizer_cov_trace_cmpf(float a, float b) { note_comparison(CALLER, rounded(a), rounded(b)); }
void __sanitizer_cov_trace_cmpd(double a, double b) { note_comparison(CALLER, rounded(a), rounded(b)); }

/* `table` holds the number of cases, their width, and the cases. Each gets an address of its own,
 * above any code. */
void __sanitizer_cov_trace_switch(unsigned long value, void *table) {
    const long *cases = (const long *)table;
    for (unsigned index = 0; index < cases[0] && index < MOST_CASES; index++)
        note_comparison(CALLER | (index + 1) << 26, (long)value, cases[2 + index]);
}
