#include "parser.hpp"

#include <fcntl.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <csignal>

#include "console.hpp"
#include "pinhole/basics.hpp"

namespace pinhole::cli {
namespace {

void take(const Argument& argument, const std::string& value) {
    try {
        argument.take(value);
    } catch (const Error& error) {
        throw Error(argument.names.substr(argument.names.rfind(',') + 1) + ": " + error.what());
    }
}

void add_argument(CLI::App& app, const Argument& argument) {
    const bool is_switch = argument.value.empty();
    const auto take_all = [&argument, is_switch](const CLI::results_t& values) {
        for (const std::string& value : values) take(argument, is_switch ? "" : value);
        return true;
    };
    CLI::Option* option = app.add_option(argument.names, take_all, argument.help);
    option->type_name(option->get_positional() ? "" : argument.value);
    option->group(argument.heading)->required(argument.count == Count::one || argument.count == Count::one_or_more);
    if (is_switch) option->expected(0)->disable_flag_override();
    if (argument.count == Count::one_or_more || argument.count == Count::any) {
        option->expected(1, -1)->allow_extra_args();
    } else if (argument.count == Count::optional && !option->get_positional()) {
        option->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    }
}

/// The words in reverse, as CLI11 wants them. An optional value is spelled out, or the next input would be taken for
/// it.
std::vector<std::string> words_of(int argc, char** argv, const std::vector<Command>& commands) {
    std::vector<std::string> words(std::make_reverse_iterator(argv + argc), std::make_reverse_iterator(argv + 1));
    for (const Command& command : commands) {
        for (const Argument& argument : command.arguments) {
            if (argument.implied.empty()) continue;
            const auto flag = std::find(words.begin(), words.end(), argument.names);
            if (flag == words.end()) continue;
            const bool has_value = flag != words.begin() && flag[-1].find_first_not_of("0123456789") == flag->npos;
            if (!has_value) *flag += "=" + argument.implied;
        }
    }
    return words;
}

/// False when the help or the version was asked for, and has been printed.
bool parse(CLI::App& app, std::vector<std::string> words) {
    app.set_version_flag("--version", app.get_name() + " " PINHOLE_VERSION, "Print the version and exit");
    try {
        app.parse(std::move(words));
        return true;
    } catch (const CLI::CallForVersion& version) {
        print_line(version.what());
    } catch (const CLI::CallForHelp&) {
        print_text(app.help());
    } catch (const CLI::ParseError& error) {
        const std::string command = app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ";
        throw Error(std::string(error.what()) + "; see `" + app.get_name() + " " + command + "--help`");
    }
    return false;
}

/// The next file opened would take a closed stream's number, and get its messages. Writing to these still fails.
void hold_closed_streams() {
    for (int stream = 0; stream <= 2; ++stream) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
    }
}

int exit_status_of(const std::function<Status()>& run) {
    hold_closed_streams();
    // A closed pipe or a file size limit is then a failed write, with a message, and not a silent death.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        return static_cast<int>(run());
    } catch (const std::exception& error) {
        print_error(cause_of(error));
        return static_cast<int>(Status::failed);
    }
}

}  // namespace

int run_program(const Program& program, int argc, char** argv) {
    return exit_status_of([&] {
        const auto is_named = [&](const Command& command) { return argc > 1 && command.name == argv[1]; };
        CLI::App app(program.summary, program.name);
        app.footer(program.footer)->require_subcommand(0, 1);
        app.get_formatter()->label("SUBCOMMAND", "COMMAND");
        for (const Command& command : program.commands) {
            CLI::App* subcommand = app.add_subcommand(command.name, command.summary);
            subcommand->group("Commands")->footer("Examples:\n" + command.examples);
            // Setting up the flags of every command would add a millisecond to each start.
            if (!is_named(command)) continue;
            for (const Argument& argument : command.arguments) add_argument(*subcommand, argument);
        }
        if (argc > 1 && argv[1][0] != '-' && std::none_of(program.commands.begin(), program.commands.end(), is_named)) {
            throw Error("\"" + std::string(argv[1]) + "\" is not a command\n\n" + app.help());
        }
        if (!parse(app, words_of(argc, argv, program.commands))) return Status::done;
        for (const Command& command : program.commands) {
            if (app.got_subcommand(command.name) && is_named(command)) return command.run();
        }
        throw Error("name a command\n\n" + app.help());
    });
}

int run_program(const Command& command, int argc, char** argv) {
    return exit_status_of([&] {
        CLI::App app(command.summary, command.name);
        app.footer("Examples:\n" + command.examples);
        for (const Argument& argument : command.arguments) add_argument(app, argument);
        return parse(app, words_of(argc, argv, {command})) ? command.run() : Status::done;
    });
}

}  // namespace pinhole::cli
