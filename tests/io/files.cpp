// Reading and writing files.
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "fixtures.hpp"

namespace pinhole::test {

namespace fs = std::filesystem;

TEST_CASE_FIXTURE(Scratch, "only regular files are read") {
    ::mkfifo((*this / "pipe").c_str(), 0600);
    CHECK_THROWS_WITH_AS(read("pipe"), doctest::Contains("a pipe"), Error);
    CHECK_THROWS_WITH_AS(read("."), doctest::Contains("a folder"), Error);
    CHECK_THROWS_WITH_AS(read("absent"), doctest::Contains("absent: cannot open"), Error);
    CHECK_THROWS_WITH_AS(read_file("/dev/zero"), doctest::Contains("a device"), Error);
}

TEST_CASE_FIXTURE(Scratch, "writing makes folders, follows links and keeps permissions") {
    write("a/b/file", "first");
    fs::permissions(*this / "a/b/file", fs::perms{0660});
    fs::create_symlink("a/b/file", *this / "link");
    write("link", "second");
    CHECK(read("a/b/file") == "second");
    CHECK(fs::is_symlink(*this / "link"));
    CHECK(fs::status(*this / "a/b/file").permissions() == fs::perms{0660});

    fs::create_symlink("circle", *this / "circle");
    for (const char* name : {"circle", "a", "new/", "a/b/file/under"}) CHECK_THROWS_AS(write(name, "x"), Error);
}

TEST_CASE_FIXTURE(Scratch, "a write that fails leaves the earlier file and nothing else") {
    write("out/file", "earlier");
    rlimit usual{};
    ::getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{4, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    ::setrlimit(RLIMIT_FSIZE, &tight);
    std::string message;
    try {
        write("out/file", "more than four bytes");
    } catch (const Error& error) {
        message = error.what();
    }
    ::setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    CHECK_SAYS(message, "out/file: cannot write");
    CHECK(read("out/file") == "earlier");
    CHECK(std::distance(fs::directory_iterator(*this / "out"), {}) == 1);
}

TEST_CASE_FIXTURE(Scratch, "pipes and open descriptors are written to, not replaced") {
    ::mkfifo((*this / "pipe").c_str(), 0600);
    const int reader = ::open((*this / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
    write("pipe", "abc");
    std::string got(9, ' ');
    CHECK(::read(reader, got.data(), got.size()) == 3);
    ::close(reader);

    write("log", "first ");
    const int log = ::open((*this / "log").c_str(), O_WRONLY | O_APPEND);
    write_file("/dev/fd/" + std::to_string(log), "second");
    ::close(log);
    CHECK(read("log") == "first second");
}

}  // namespace pinhole::test
