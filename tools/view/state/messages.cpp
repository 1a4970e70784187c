#include "state/messages.hpp"

#include <utility>

#include "cli/console.hpp"

namespace pinhole::view {

void Messages::stop_asking() {
    question.reset();
    file_request.reset();
}

void Messages::answer(std::size_t number) {
    const std::function<void()> act = question->answers.at(number).act;
    question.reset();
    attempt(act);
}

void Messages::tell(std::string notice) {
    constexpr double seconds_to_notice = 2, seconds_to_read_a_letter = 0.06;
    notice_ = std::move(notice);
    notice_seconds_ = seconds_to_notice + static_cast<double>(notice_.size()) * seconds_to_read_a_letter;
}

void Messages::advance(double seconds) {
    if ((notice_seconds_ -= seconds) <= 0) notice_.clear();
}

void Messages::fail(const std::string& message) {
    if (std::exchange(error, message) != message) cli::print_error(message);
}

void Messages::attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& failure) {
        fail(cli::cause_of(failure));
    }
}

}  // namespace pinhole::view
