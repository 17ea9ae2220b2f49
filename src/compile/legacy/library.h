/* What Microsoft's and Borland's C libraries had. Each part starts with the names that it stands
 * for, and defines the first as minijudge_NAME. A part is both C and C++, and uses only <stdio.h>
 * and the compiler's built-ins: any other header might clash with the program's own names. */

/* gets */
static char *minijudge_gets(char *line) {
    int length = 0, c;
    while ((c = getchar()) != EOF && c != '\n') line[length++] = (char)c;
    if (c == EOF && length == 0) return 0;
    line[length] = 0;
    return line;
}

/* gets_s */
static char *minijudge_gets_s_(char *line, size_t size) {
    if (!fgets(line, (int)size, stdin)) return 0;
    size = __builtin_strcspn(line, "\n");
    if (!line[size]) getchar(); /* The line filled the buffer, and its end is still to be read. */
    line[size] = 0;
    return line;
}
#define minijudge_gets_s(...) MINIJUDGE_THIRD(__VA_ARGS__, minijudge_gets_s_, minijudge_gets_array, 0)(__VA_ARGS__)
#define minijudge_gets_array(line) minijudge_gets_s_(line, sizeof(line))
#define MINIJUDGE_THIRD(a, b, c, ...) c

/* getch _getch getche _getche */
/* It reads the keyboard, never the input, and there Enter is pressed at once. */
static int minijudge_getch(void) { return '\r'; }

/* kbhit _kbhit clrscr */
static int minijudge_kbhit(void) { return 0; }

/* itoa _itoa ltoa _ltoa _i64toa lltoa ultoa _ultoa _itoa_s _ltoa_s _i64toa_s */
static char *minijudge_digits(long long number, size_t width, char *text, int base) {
    unsigned long long rest = (unsigned long long)number, power = 1;
    char *end = text;
    if (number < 0 && base == 10) *end++ = '-', rest = -rest;
    else if (width <= 4) rest &= 0xffffffffu;
    while (rest / power >= (unsigned)base) power *= base;
    for (; power; power /= base) *end++ = "0123456789abcdefghijklmnopqrstuvwxyz"[rest / power % base];
    *end = 0;
    return text;
}
#define minijudge_itoa(number, text, ...) minijudge_digits(number, sizeof(number), text, MINIJUDGE_BASE(__VA_ARGS__, __VA_ARGS__, 0))
#define MINIJUDGE_BASE(size, base, ...) base

/* _atoi64 */
static long long minijudge__atoi64(const char *text) {
    long long number = 0;
    sscanf(text, "%lld", &number);
    return number;
}

/* strrev _strrev */
static char *minijudge_strrev(char *text) {
    char *left = text, *right = text + __builtin_strlen(text), c;
    while (right - left > 1) c = *--right, *right = *left, *left++ = c;
    return text;
}

/* strupr _strupr _strupr_s */
static char *minijudge_upper(char *text) {
    char *at;
    for (at = text; *at; at++) if (*at >= 'a' && *at <= 'z') *at -= 32;
    return text;
}
#define minijudge_strupr(text, ...) minijudge_upper(text)

/* strlwr _strlwr _strlwr_s */
static char *minijudge_lower(char *text) {
    char *at;
    for (at = text; *at; at++) if (*at >= 'A' && *at <= 'Z') *at += 32;
    return text;
}
#define minijudge_strlwr(text, ...) minijudge_lower(text)

/* stricmp _stricmp strcmpi _strcmpi */
#define minijudge_stricmp __builtin_strcasecmp

/* strnicmp _strnicmp */
#define minijudge_strnicmp __builtin_strncasecmp

/* strnlen_s */
static size_t minijudge_strnlen_s(const char *text, size_t most) {
    size_t length = 0;
    while (length < most && text[length]) length++;
    return length;
}

/* strcpy_s */
/* In C++ the size after the buffer may be left out, here and below. */
#define minijudge_strcpy_s(to, ...) (__builtin_strcpy(to, MINIJUDGE_COPIED(__VA_ARGS__, __VA_ARGS__, 0)), 0)
#define MINIJUDGE_COPIED(size, from, ...) from

/* strcat_s */
#define minijudge_strcat_s(to, ...) (__builtin_strcat(to, MINIJUDGE_ADDED(__VA_ARGS__, __VA_ARGS__, 0)), 0)
#define MINIJUDGE_ADDED(size, from, ...) from

/* strncpy_s */
static int minijudge_copy(char *to, size_t size, const char *from, size_t count) {
    size_t at;
    for (at = 0; at < count && at + 1 < size && from[at]; at++) to[at] = from[at];
    return to[at] = 0;
}
#define minijudge_strncpy_s(...) MINIJUDGE_COPY(__VA_ARGS__, minijudge_copy, minijudge_copy_array, 0)(__VA_ARGS__)
#define minijudge_copy_array(to, from, count) minijudge_copy(to, sizeof(to), from, count)
#define MINIJUDGE_COPY(a, b, c, d, chosen, ...) chosen

/* strncat_s */
#define minijudge_strncat_s(...) MINIJUDGE_APPEND(__VA_ARGS__, minijudge_append, __builtin_strncat, 0)(__VA_ARGS__)
#define minijudge_append(to, size, from, count) (__builtin_strncat(to, from, count), 0)
#define MINIJUDGE_APPEND(a, b, c, d, chosen, ...) chosen

/* memcpy_s memmove_s */
#define minijudge_memcpy_s(to, size, from, count) (__builtin_memmove(to, from, count), 0)

/* strtok_s */
static char *minijudge_strtok_s(char *text, const char *separators, char **rest) {
    if (!text) text = *rest;
    text += __builtin_strspn(text, separators);
    *rest = text + __builtin_strcspn(text, separators);
    if (**rest) *(*rest)++ = 0;
    return *text ? text : 0;
}

/* sprintf_s */
#ifdef __cplusplus
template <class... Values> int minijudge_sprintf_s(char *to, const char *format, Values... values) { return sprintf(to, format, values...); }
template <class... Values> int minijudge_sprintf_s(char *to, size_t size, const char *format, Values... values) { return snprintf(to, size, format, values...); }
#else
#define minijudge_sprintf_s snprintf
#endif

/* printf_s */
#define minijudge_printf_s printf

/* fprintf_s */
#define minijudge_fprintf_s fprintf

/* fopen_s */
#define minijudge_fopen_s(file, name, mode) ((*(file) = fopen(name, mode)) == 0)

/* freopen_s */
#define minijudge_freopen_s(file, name, mode, stream) ((*(file) = freopen(name, mode, stream)) == 0)
