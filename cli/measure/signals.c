#include "cli/measure/signals.h"

#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

signal_watch signals_watch(void) {
    sigset_t watched;
    sigemptyset(&watched);
    sigaddset(&watched, SIGINT);
    sigaddset(&watched, SIGTERM);
    sigaddset(&watched, SIGCHLD);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* as by nohup */
        sigaddset(&watched, SIGHUP);
    sigprocmask(SIG_BLOCK, &watched, NULL);
    return (signal_watch){signalfd(-1, &watched, SFD_NONBLOCK | SFD_CLOEXEC), 0};
}

bool signals_interrupted(signal_watch *watch) {
    for (struct signalfd_siginfo info; read(watch->descriptor, &info, sizeof info) > 0;) {
        if (info.ssi_signo != SIGCHLD)
            watch->interruption = (int)info.ssi_signo;
    }
    return watch->interruption != 0;
}
