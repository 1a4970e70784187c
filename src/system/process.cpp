#include "system/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <fstream>
#include <system_error>
#include <utility>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc's headers declare it.

namespace pinhole::os {
namespace {

[[noreturn]] void fail_with(int code) { throw std::system_error(code, std::generic_category()); }

/// One end of a socket pair. Unlike a pipe, it can be written to without the risk of a SIGPIPE in the host program.
class Socket {
public:
    /// Moves it clear of the standard streams, which the host may have closed.
    explicit Socket(int descriptor) : descriptor_(::fcntl(descriptor, F_DUPFD_CLOEXEC, 3)) { ::close(descriptor); }
    ~Socket() { close(); }
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;

    int descriptor() const { return descriptor_; }

    void close() {
        if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
    }

    /// Stops early if the other end is closed.
    void send_all(std::string_view bytes) const {
        while (!bytes.empty()) {
            const ssize_t sent = ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
            if (sent < 0 && errno != EINTR) break;
            bytes.remove_prefix(std::max<ssize_t>(sent, 0));
        }
        ::shutdown(descriptor_, SHUT_WR);
    }

    std::string receive_all() const {
        std::string bytes, block(1 << 16, '\0');
        for (;;) {
            const ssize_t size = ::read(descriptor_, block.data(), block.size());
            if (size == 0 || (size < 0 && errno != EINTR)) return bytes;
            bytes.append(block, 0, std::max<ssize_t>(size, 0));
        }
    }

private:
    int descriptor_;
};

/// With the socket as its standard input and output, and none of this program's choices about signals.
pid_t spawn(std::string program, const Socket& socket) {
    posix_spawn_file_actions_t files;
    ::posix_spawn_file_actions_init(&files);
    ::posix_spawn_file_actions_adddup2(&files, socket.descriptor(), STDIN_FILENO);
    ::posix_spawn_file_actions_adddup2(&files, socket.descriptor(), STDOUT_FILENO);
    ::posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);

    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setsigmask(&attributes, &none);
    ::posix_spawnattr_setsigdefault(&attributes, &all);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    pid_t child = 0;
    const std::array<char*, 2> arguments{program.data(), nullptr};
    const int problem = ::posix_spawn(&child, program.c_str(), &files, &attributes, arguments.data(), environ);
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&files);
    if (problem != 0) fail_with(problem);
    return child;
}

int wait_for(pid_t child) {
    int status = 0;
    while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

template <class Resource>
void lower_limit(Resource resource, rlim_t wanted) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, wanted);
    ::setrlimit(resource, &limit);
}

}  // namespace

std::filesystem::path own_program() {
    std::error_code problem;
#ifdef __APPLE__
    std::array<char, 4096> name{};
    std::uint32_t size = name.size();
    _NSGetExecutablePath(name.data(), &size);
    return std::filesystem::canonical(name.data(), problem);
#else
    return std::filesystem::read_symlink("/proc/self/exe", problem);
#endif
}

Outcome run_program(const std::filesystem::path& program, std::string_view input) {
#ifdef SOCK_CLOEXEC
    constexpr int kind = SOCK_STREAM | SOCK_CLOEXEC;
#else
    constexpr int kind = SOCK_STREAM;
#endif
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, kind, 0, ends.data()) != 0) fail_with(errno);
    Socket ours(ends[0]), theirs(ends[1]);
    if (ours.descriptor() < 0 || theirs.descriptor() < 0) fail_with(EMFILE);
    const pid_t child = spawn(program.string(), theirs);
    theirs.close();

    Outcome outcome;
    try {
        ours.send_all(input);
        outcome.output = ours.receive_all();
    } catch (...) {
        ours.close();  // This ends a child that still has something to say.
        wait_for(child);
        throw;
    }
    const int status = wait_for(child);
    outcome.out_of_time = WIFSIGNALED(status) && (WTERMSIG(status) == SIGXCPU || WTERMSIG(status) == SIGALRM);
    return outcome;
}

void confine_self(std::size_t cpu_seconds, std::size_t more_bytes) {
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, cpu_seconds);
    // Only Linux tells how much is mapped already, which under a sanitizer is terabytes.
    if (std::size_t pages = 0; std::ifstream("/proc/self/statm") >> pages) {
        lower_limit(RLIMIT_AS, pages * ::sysconf(_SC_PAGESIZE) + more_bytes);
    }
    // Waiting for ever would use no CPU time.
    constexpr unsigned patience = 60;
    ::alarm(patience * cpu_seconds);
}

}  // namespace pinhole::os
