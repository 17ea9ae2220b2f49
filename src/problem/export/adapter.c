/* Makes the program that it is built with speak Kattis's protocol. It rearranges the arguments
   before main, and translates the exit code afterwards. It is both C and C++, and needs glibc. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { RIGHT = 42, WRONG = 43, BROKEN = 1 };

#ifdef VALIDATOR

static void finish(int code, void *unused) {
    (void)unused;
    fflush(NULL);
    _exit(code == 0 || code == RIGHT ? RIGHT : WRONG);
}

__attribute__((constructor(101))) static void start(void) { on_exit(finish, NULL); }

#else

static char output[4096], message[4096], score[4096];
/* What the test is worth, where partial credit counts. */
static const char *worth;

static int credit(double share) {
    FILE *file;
    if (!(share >= 0 && share <= 1)) return BROKEN;
    if (share == 1) return RIGHT;
    if (share == 0 || !worth) return WRONG;
    if (!(file = fopen(score, "w"))) return BROKEN;
    fprintf(file, "%.9f\n", share * atof(worth));
    return fclose(file) ? BROKEN : RIGHT;
}

/* From a line such as "points 0.5", or else from the start of the message. */
static double stated_number(void) {
    static char line[4096];
    double number = -1;
    int lines = 0;
    FILE *file = fopen(message, "r");
    while (file && fgets(line, sizeof line, file))
        if (sscanf(line, "points %lf", &number) != 1 && !lines++) sscanf(line, "%lf", &number);
    return number;
}

static int translated(int code) {
#if defined HUSTOJ_CHECKER
    return code == 0 ? RIGHT : WRONG;
#elif defined CMS_CHECKER
    return code == 0 ? credit(stated_number()) : BROKEN;
#else
    if (code == 7) {
        double points = stated_number();
        return credit(points > 1 ? points / 100 : points);
    }
    return code == 0 ? RIGHT : code == 1 || code == 2 || code == 4 || code == 8 ? WRONG : BROKEN;
#endif
}

static void finish(int code, void *unused) {
    (void)unused;
    fflush(NULL);
    unlink(output);
    _exit(translated(code));
}

/* Kattis gives: input, answer, feedback folder, and the solution's output on stdin. */
__attribute__((constructor(101))) static void start(int argc, char **argv) {
    if (argc < 4) _exit(BROKEN);
    snprintf(output, sizeof output, "%s/output", argv[3]);
    snprintf(message, sizeof message, "%s/judgemessage.txt", argv[3]);
    snprintf(score, sizeof score, "%s/score.txt", argv[3]);
    if (argc > 4) {
        worth = argv[4];
        argv[4] = message; /* testlib takes a fourth argument for its message's file. */
    }
#ifndef INTERACTOR
    static char buffer[1 << 16];
    ssize_t length;
    FILE *copy = fopen(output, "w");
    if (!copy) _exit(BROKEN);
    while ((length = read(0, buffer, sizeof buffer)) > 0) fwrite(buffer, 1, length, copy);
    if (length < 0 || ferror(copy) || fclose(copy)) _exit(BROKEN);
#endif
#if defined CMS_CHECKER || defined HUSTOJ_CHECKER
    argv[3] = output;
    if (!freopen(message, "a", stdout)) _exit(BROKEN);
#else
    argv[3] = argv[2];
    argv[2] = output;
    if (!freopen(message, "a", stderr)) _exit(BROKEN);
#endif
    on_exit(finish, NULL);
}

#endif
