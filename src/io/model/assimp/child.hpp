// A child process for work that may crash, spin or allocate without end, as assimp does on some damaged files.
#pragma once

#include <cstddef>
#include <cstdio>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

namespace pinhole::model {

/// One end of the pipe from the child. `pass` writes in the child and reads in the parent, so one function
/// describes a message for both.
class Channel {
public:
    Channel(std::FILE* stream, bool writing) : stream_(stream), writing_(writing) {}

    /// False once the stream has ended early. Nothing more is read after that.
    bool good() const { return good_; }

    template <class Value>
    void pass(Value& value) {
        static_assert(std::is_trivially_copyable_v<Value>);
        pass_bytes(&value, sizeof value);
    }

    void pass(std::string& text) { pass_all(sized(text)); }

    template <class Value>
    void pass(std::vector<Value>& values) {
        static_assert(std::is_trivially_copyable_v<Value>);
        pass_all(sized(values));
    }

    /// Passes only the list's length.
    template <class List>
    List& sized(List& list) {
        std::size_t size = list.size();
        pass(size);
        list.resize(good_ ? size : 0);
        return list;
    }

private:
    template <class List>
    void pass_all(List& list) {
        pass_bytes(list.data(), list.size() * sizeof(list[0]));
    }
    void pass_bytes(void* bytes, std::size_t size);

    std::FILE* stream_;
    bool writing_, good_ = true;
};

struct Allowance {
    std::size_t cpu_seconds, bytes;
};

enum class Ending { done, crashed, out_of_time, not_started };

/// Runs `send` in a copy of this process, and `receive` here. The copy has this thread alone, so it must not use TBB.
Ending run_in_child(const Allowance& allowance, const std::function<void(Channel&)>& send,
                    const std::function<void(Channel&)>& receive);

}  // namespace pinhole::model
