// Runs shell commands in a scratch folder with the built `pinhole` on the path, as a user would.
#pragma once

#include <doctest/doctest.h>
#include <sys/wait.h>

#include <string>

#include "pinhole/io.hpp"
#include "scratch.hpp"

namespace pinhole::test {

inline bool mentions(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

/// A small scene of one object, which the keys describe.
inline std::string scene_of(const std::string& keys) {
    return "[image]\nsize = [64, 48]\n[camera]\nposition = [0, 0, 5]\n[[object]]\n" + keys + "\n";
}

class Terminal : public Scratch {
public:
    Terminal() {
        write("cube.toml", scene_of("shape = 'cube'\nspin = [40, 90, 0]"));
        write("ball.toml", scene_of("shape = 'sphere'"));
    }

    /// Checks the exit status, and keeps what was printed in `out` and `err`.
    void run(const std::string& command, int expected_status = 0) {
        const Scratch streams;
        streams.write("script", "PATH='" PINHOLE_FOLDER "':$PATH; cd '" + (*this / "").string() + "'\n" + command);
        const std::string at = " '" + (streams / "").string() + "'";
        const int status = std::system(("sh" + at + "script >" + at + "out 2>" + at + "err").c_str());
        out = streams.read("out");
        err = streams.read("err");
        INFO(command, "\n", err);
        CHECK(WEXITSTATUS(status) == expected_status);
    }

    void refuses(const std::string& command, const std::string& named) {
        run(command, 2);
        INFO(command, "\n", err);
        CHECK(mentions(err, named));
    }

    Image image(const std::string& name) const { return load_image(*this / name); }

    std::string out, err;
};

}  // namespace pinhole::test
