// Other programs, and this one.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace pinhole::os {

/// The running program's file, with links resolved. Empty where the system does not tell.
std::filesystem::path own_program();

struct Outcome {
    bool out_of_time = false;
    std::string output;
};

/// Starts a program afresh, gives it `input` as its standard input, and waits for it to end. It has to read all of that
/// before it writes. No code of this process runs in the new one, so any thread may call this at any time.
/// Throws std::system_error if the program cannot be started.
Outcome run_program(const std::filesystem::path& program, std::string_view input);

/// Has the system end this process when it has taken that much CPU time, and refuse it more than `more_bytes` beyond
/// the memory that it has now.
void confine_self(std::size_t cpu_seconds, std::size_t more_bytes);

}  // namespace pinhole::os
