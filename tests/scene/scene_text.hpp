#pragma once

#include <doctest/doctest.h>

#include <cstdlib>

#include "io/files.hpp"
#include "io/scene/loader.hpp"

namespace pinhole::test {

inline Scene scene_of(const std::string& text, const LoadOptions& options = {}) {
    return SceneLoader(options).build(parse_description(text, "s.toml"));
}

/// The message with which the text is refused.
inline std::string mistake_in(const std::string& text, const LoadOptions& options = {}) {
    try {
        scene_of(text, options);
    } catch (const Error& error) {
        return error.what();
    }
    return "nothing";
}

/// A folder that lasts as long as a test.
class Workspace {
public:
    Workspace() {
        std::string name = std::filesystem::temp_directory_path() / "pinhole-scene-XXXXXX";
        REQUIRE(mkdtemp(name.data()) != nullptr);
        folder_ = name;
    }
    ~Workspace() { std::filesystem::remove_all(folder_); }
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    std::filesystem::path operator/(const std::string& name) const { return folder_ / name; }
    std::filesystem::path write(const std::string& name, std::string_view bytes) const {
        write_file(folder_ / name, bytes);
        return folder_ / name;
    }

private:
    std::filesystem::path folder_;
};

}  // namespace pinhole::test
