#pragma once

#include <unistd.h>

#include <filesystem>
#include <string>

/// An empty folder that lasts as long as the fuzzer runs, so that an input has no other file to refer to.
struct Scratch {
    Scratch() { std::filesystem::create_directories(folder); }
    ~Scratch() { std::filesystem::remove_all(folder); }

    std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("pinhole-fuzz-" + std::to_string(getpid()));
};
