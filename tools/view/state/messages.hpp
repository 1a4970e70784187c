// What the viewer tells its user, and asks of them.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace pinhole::view {

/// It can always be cancelled, which does nothing.
struct Question {
    struct Answer {
        std::string word;
        std::function<void()> act;
    };

    std::string title, text;
    std::vector<Answer> answers;  ///< The first loses nothing, and is what Enter does.
};

struct FileRequest {
    enum class Kind { input, picture, panorama, scene_to_save };

    Kind kind = Kind::input;
    std::string title;
    std::filesystem::path start;  ///< A folder, with or without a name in it.
    /// May throw Error, which leaves the request open. It gets an existing file to save over only by the user's word.
    std::function<void(const std::filesystem::path&)> take;
};

class Messages {
public:
    /// Of the last load, edit or frame. It stays until something succeeds.
    std::string error;
    std::vector<std::string> warnings;
    /// While either is open, nothing else takes input.
    std::optional<Question> question;
    std::optional<FileRequest> file_request;

    bool is_asking() const { return question || file_request; }
    void stop_asking();
    /// Closes the question and does what the answer says.
    void answer(std::size_t number);

    /// A line that shows for as long as it takes to read.
    void tell(std::string notice);
    const std::string& notice() const { return notice_; }
    void advance(double seconds);

    void fail(const std::string& message);
    /// Shows what the work throws.
    void attempt(const std::function<void()>& work);

private:
    std::string notice_;
    double notice_seconds_ = 0;
};

}  // namespace pinhole::view
