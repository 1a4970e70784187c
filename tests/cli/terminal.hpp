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

inline const std::string wedge = "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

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

    /// `name`.obj, a triangle whose material in `name`.mtl has these lines.
    void write_panel(const std::string& name, const std::string& material) const {
        const std::string library = std::filesystem::path(name + ".mtl").filename().string();
        write(name + ".obj",
              "mtllib " + library + "\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl paint\nf 1/1 2/1 3/1\n");
        write(name + ".mtl", "newmtl paint\nKd 1 1 1\n" + material + "\n");
    }
    void write_texture(const std::string& name) const { save_png(Image(2, 2, {200, 0, 0, 255}), *this / name); }

    Image image(const std::string& name) const { return load_image(*this / name); }

    std::string out, err;
};

}  // namespace pinhole::test
