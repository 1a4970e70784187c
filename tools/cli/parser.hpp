// Hands commands to CLI11, runs the one that was named, and turns what happens into an exit status.
#pragma once

#include <string>
#include <vector>

#include "command.hpp"

namespace pinhole::cli {

struct Program {
    std::string name, summary, footer;
    std::vector<Command> commands;
};

int run_program(const Program& program, int argc, char** argv);
/// For a program that is one command.
int run_program(const Command& command, int argc, char** argv);

}  // namespace pinhole::cli
