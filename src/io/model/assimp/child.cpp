#include "io/model/assimp/child.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <clocale>
#include <csignal>
#include <memory>

namespace pinhole::model {
namespace {

/// The address space in use, or 0 where /proc does not tell.
std::size_t mapped_bytes() {
    std::array<char, 32> text{};
    const int file = ::open("/proc/self/statm", O_RDONLY);
    std::size_t pages = 0;
    if (::read(file, text.data(), text.size()) > 0) std::from_chars(text.begin(), text.end(), pages);
    return pages * ::sysconf(_SC_PAGESIZE);
}

template <class Resource>
void lower_limit(Resource resource, rlim_t wanted) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, wanted);
    ::setrlimit(resource, &limit);
}

/// Leaves the child nothing of the host program's: no handlers, open files or locale. Returns the pipe's new number.
int isolate(int pipe) {
    for (int signal = 1; signal < SIGRTMIN; ++signal) std::signal(signal, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);

    constexpr int first_free = 3;
    ::dup2(pipe, first_free);
    const int nowhere = ::open("/dev/null", O_RDWR);
    for (int standard = 0; standard < first_free; ++standard) ::dup2(nowhere, standard);
    ::close_range(first_free + 1, ~0U, 0);

    ::uselocale(::newlocale(LC_ALL_MASK, "C", nullptr));
    return first_free;
}

void impose(const Allowance& allowance) {
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, allowance.cpu_seconds);
    if (const std::size_t mapped = mapped_bytes(); mapped > 0) lower_limit(RLIMIT_AS, mapped + allowance.bytes);
    // Waiting on a lock that another thread held at the fork would use no CPU time.
    constexpr unsigned patience = 60;
    ::alarm(patience * allowance.cpu_seconds);
}

[[noreturn]] void be_child(int pipe, const Allowance& allowance, const std::function<void(Channel&)>& send) noexcept {
    std::FILE* stream = ::fdopen(isolate(pipe), "w");
    impose(allowance);
    Channel channel(stream, true);
    try {
        send(channel);
    } catch (...) {
        ::_exit(1);
    }
    std::fflush(stream);
    ::_exit(0);
}

}  // namespace

void Channel::pass_bytes(void* bytes, std::size_t size) {
    for (auto* at = static_cast<char*>(bytes); good_ && size > 0;) {
        const std::size_t done = writing_ ? std::fwrite(at, 1, size, stream_) : std::fread(at, 1, size, stream_);
        good_ = done == size || (std::ferror(stream_) != 0 && errno == EINTR);
        std::clearerr(stream_);
        at += done;
        size -= done;
    }
}

Ending run_in_child(const Allowance& allowance, const std::function<void(Channel&)>& send,
                    const std::function<void(Channel&)>& receive) {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) return Ending::not_started;
    const pid_t child = ::fork();
    if (child == 0) be_child(ends[1], allowance, send);
    ::close(ends[1]);

    int status = 0;
    {
        // Closing the pipe first ends a child that still has something to say.
        const auto close_and_wait = [&](std::FILE* file) {
            std::fclose(file);
            while (child > 0 && ::waitpid(child, &status, 0) < 0 && errno == EINTR) {
            }
        };
        const std::unique_ptr<std::FILE, decltype(close_and_wait)> stream(::fdopen(ends[0], "r"), close_and_wait);
        if (child < 0 || !stream) return Ending::not_started;
        Channel channel(stream.get(), false);
        receive(channel);
        if (channel.good()) return Ending::done;
    }
    const bool too_slow = WIFSIGNALED(status) && (WTERMSIG(status) == SIGXCPU || WTERMSIG(status) == SIGALRM);
    return too_slow ? Ending::out_of_time : Ending::crashed;
}

}  // namespace pinhole::model
