// An empty folder for one test, removed with all that it holds when the test ends.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

#include "io/files.hpp"
#include "pinhole/basics.hpp"

namespace pinhole::test {

class Scratch {
public:
    Scratch() {
        std::string name = std::filesystem::temp_directory_path() / "pinhole-test-XXXXXX";
        if (::mkdtemp(name.data()) == nullptr) throw Error("cannot make " + name);
        folder_ = name;
    }
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    std::filesystem::path operator/(const std::filesystem::path& name) const { return folder_ / name; }
    bool has(const std::string& name) const { return std::filesystem::exists(folder_ / name); }
    std::string read(const std::string& name) const { return read_file(folder_ / name); }
    void write(const std::string& name, std::string_view bytes) const { write_file(folder_ / name, bytes); }

private:
    std::filesystem::path folder_;
};

}  // namespace pinhole::test
