#include "cli/measure/crash.h"

#include "datasets/support/base.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGABRT};
static struct sigaction earlier[NSIG];
static char last_words[512];

/* Memory may be corrupt by now, so the results stay as they were last saved. */
static void speak(int number) {
    (void)!write(STDERR_FILENO, last_words, strlen(last_words));
    sigaction(number, &earlier[number], NULL);
    raise(number);
}

void crash_watch(void) {
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], &(struct sigaction){.sa_handler = speak},
                  &earlier[fatal_signals[i]]);
}

void crash_note_case(const char *id) {
    snprintf(last_words, sizeof last_words, "\npbench: crashed; the last case begun was %.400s\n",
             id);
}
