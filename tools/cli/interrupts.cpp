#include "interrupts.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <initializer_list>
#include <mutex>

namespace pinhole::cli {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<int> holders = 0, waiting_signal = 0;

void die_by(int number) {
    std::signal(number, SIG_DFL);
    ::kill(::getpid(), number);
}

void on_signal(int number) {
    waiting_signal = number;
    if (holders == 0) die_by(number);
}

void catch_signals() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action {};
        ::sigaction(number, nullptr, &action);
        if (action.sa_handler == SIG_IGN) continue;  // As nohup asks.
        action.sa_handler = on_signal;
        action.sa_flags = SA_RESTART;
        ::sigaction(number, &action, nullptr);
    }
}

void let_go() {
    if (--holders == 0 && waiting_signal != 0) die_by(waiting_signal);
}

}  // namespace

Uninterrupted::Uninterrupted() {
    static std::once_flag once;
    std::call_once(once, catch_signals);
    ++holders;
    if (waiting_signal == 0) return;
    let_go();
    for (;;) ::pause();
}

Uninterrupted::~Uninterrupted() { let_go(); }

}  // namespace pinhole::cli
