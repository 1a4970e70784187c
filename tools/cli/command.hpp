// A command is plain data, so that only parser.cpp sees the argument parser. To add one, write a function that
// returns its Command, declare it here and list it in main.cpp.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace pinhole::cli {

enum class Status {
    done = 0,
    differs = 1,  ///< Images differ, or a golden image is missing.
    failed = 2,   ///< Bad input, bad usage or a failed write.
};

enum class Count { optional, one, one_or_more, any };

struct Argument {
    std::string names;  ///< Such as "-o,--output", or "INPUT" for a positional argument.
    std::string value;  ///< What the help calls its value. Empty for a switch.
    std::string help;
    /// Gets each value as typed, or "" for a switch. It throws Error with the cause; the flag's name is added.
    std::function<void(const std::string&)> take;
    Count count = Count::optional;
    std::string implied{};  ///< Makes the value, a whole number, optional: this stands in when none follows.
    std::string heading = "Options";
};

struct Command {
    std::string name, summary, examples;
    std::vector<Argument> arguments;
    /// Runs after every `take`. An Error that it throws is printed, and the status is Status::failed.
    std::function<Status()> run;
};

Command render_command();
Command bench_command();
Command info_command();
Command explain_command();
Command check_command();
Command diff_command();

}  // namespace pinhole::cli
