// An X server of the test's own, with the real pinhole-view on it.
#pragma once

#include <arpa/inet.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>

#include <array>
#include <chrono>
#include <thread>

#include "view/session.hpp"
#include "window_manager.hpp"

namespace pinhole::view {

/// Whether the condition comes to hold. The limit is there only to end a test that has failed.
template <class Condition>
bool eventually(const Condition& holds) {
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (!holds()) {
        if (std::chrono::steady_clock::now() > limit) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return true;
}

/// A shell command, which is ended with this.
class Process {
public:
    explicit Process(std::string command) {
        std::string shell = "sh", flag = "-c";
        const std::array<char*, 4> words{shell.data(), flag.data(), command.data(), nullptr};
        REQUIRE(::posix_spawnp(&id_, "sh", nullptr, nullptr, words.data(), environ) == 0);
    }
    ~Process() {
        if (status()) return;
        ::kill(id_, SIGTERM);
        ::waitpid(id_, nullptr, 0);
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    pid_t id() const { return id_; }
    /// None while it runs.
    std::optional<int> status() {
        if (int raw = 0; !status_ && ::waitpid(id_, &raw, WNOHANG) == id_)
            status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : -1;
        return status_;
    }

private:
    pid_t id_ = 0;
    std::optional<int> status_;
};

class Desktop : public test::Scratch {
public:
    Desktop()
        : server_(here() +
                  "exec Xvfb -displayfd 3 -screen 0 1024x1024x24 -fbdir . -nolisten tcp -noreset -nocursor 3>display "
                  "2>server.log") {
        REQUIRE(eventually([&] { return has("display") && read("display").ends_with('\n'); }));
    }

    /// Gives what the command prints.
    std::string run(const std::string& command) const {
        Process process(here() + command + " >out");
        REQUIRE(eventually([&] { return process.status().has_value(); }));
        const std::string out = read("out");
        return out.substr(0, out.find_last_not_of('\n') + 1);
    }

    /// With no window manager to do so, this also gives the window the keyboard.
    void open(const std::string& arguments) {
        program.emplace(here() + "HOME=. exec pinhole-view " + arguments + " 2>messages");
        REQUIRE(eventually([&] { return !(window = run("xdotool search --onlyvisible --name '^Camera'")).empty(); }));
        xdotool("windowmove", "0 0");
        xdotool("windowfocus --sync");
    }

    std::string xdotool(const std::string& command, const std::string& more = "") const {
        return run("xdotool " + command + " " + window + " " + more);
    }
    void close_window() const { ask_to_close(display(), std::stoul(window)); }
    void set_dpi(int dots_an_inch) const {
        set_resources(display(), "Xft.dpi: " + std::to_string(dots_an_inch) + "\n");
    }
    std::string title() const { return xdotool("getwindowname"); }
    bool has_size(const std::string& size) const { return xdotool("getwindowgeometry").ends_with(" " + size); }

    /// Whether the screen comes to show the picture in its top left corner.
    bool shows(const Image& picture) const {
        Image expected = picture;
        for (Pixel& pixel : expected.pixels()) pixel = {pixel.b, pixel.g, pixel.r, 0};
        return eventually([&] {
            // Xvfb keeps its screen in a file: a header of big-endian numbers, a palette, and rows of B, G, R and a
            // spare.
            const std::string file = read("Xvfb_screen0");
            std::array<std::uint32_t, 25> header{};
            std::memcpy(header.data(), file.data(), sizeof header);
            const char* rows = file.data() + ntohl(header[0]) + std::size_t{12} * ntohl(header[19]);
            for (int y = 0; y < expected.height(); ++y) {
                const char* row = rows + std::size_t{ntohl(header[12])} * y;
                const Pixel* wanted = &expected.at(0, y);
                for (int x = 0; x < picture.width(); ++x) {
                    if (std::memcmp(row + std::ptrdiff_t{4} * x, wanted + x, 3) != 0) return false;
                }
            }
            return true;
        });
    }

private:
    std::string display() const { return ":" + std::to_string(std::stoi(read("display"))); }
    std::string here() const {
        return "cd '" + (*this / "").string() + "'; PATH='" PINHOLE_FOLDER "':$PATH; " +
               (has("display") ? "export DISPLAY=:" + read("display") : "");
    }

    Process server_;

public:
    std::optional<Process> program;
    std::string window;
};

}  // namespace pinhole::view
