// The numbers after a PLY header, from text or from bytes behind one interface.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "io/model/ply_header.hpp"

namespace pinhole::model::ply {

class TextValues {
public:
    explicit TextValues(Scanner words) : words_(words) {}

    double next(Type type) {
        words_.more();
        if (type != Type::float32 && type != Type::float64) {
            if (const auto whole = words_.plain_integer()) return *whole;
        }
        return words_.number();
    }

    /// A row with values to spare means that the header does not describe the data.
    void end_row() {
        if (words_.more_on_line()) words_.fail_expecting("the row to end, going by the header's properties");
    }

    void end_file() {
        if (words_.more() && parse_number(words_.peek_word())) fail("there are more rows than the header declares");
    }

    /// An upper bound on the values to come, each taken at its smallest.
    std::size_t room() const { return words_.rest().size(); }
    static std::size_t least_size(Type /*type*/) { return 1; }
    [[noreturn]] void fail(std::string_view cause) const { words_.fail(cause); }

private:
    Scanner words_;
};

class BinaryValues {
public:
    BinaryValues(std::string_view file, std::size_t start, Encoding encoding, const Source& source)
        : file_(file),
          at_(start),
          source_(source),
          swapped_((encoding == Encoding::big_endian) != (std::endian::native == std::endian::big)) {}

    [[gnu::always_inline]] double next(Type type) {
        switch (type) {
            case Type::int8: return take<std::int8_t>();
            case Type::uint8: return take<std::uint8_t>();
            case Type::int16: return take<std::int16_t>();
            case Type::uint16: return take<std::uint16_t>();
            case Type::int32: return take<std::int32_t>();
            case Type::uint32: return take<std::uint32_t>();
            case Type::int64: return take<std::int64_t>();
            case Type::uint64: return take<std::uint64_t>();
            case Type::float32: return take<float>();
            default: return take<double>();
        }
    }

    void end_row() {}
    void end_file() {}

    std::size_t room() const { return file_.size() - at_; }
    static std::size_t least_size(Type type) { return size_of(type); }
    [[noreturn]] void fail(std::string_view cause) const { source_.fail(fmt::format("at byte {}: {}", at_, cause)); }

private:
    template <class Number>
    [[gnu::always_inline]] double take() {
        std::array<char, sizeof(Number)> bytes{};
        if (room() < bytes.size()) fail("the file is cut short");
        std::memcpy(bytes.data(), &file_[at_], bytes.size());
        at_ += bytes.size();
        if (swapped_) std::ranges::reverse(bytes);
        return static_cast<double>(std::bit_cast<Number>(bytes));
    }

    std::string_view file_;
    std::size_t at_;
    const Source& source_;
    bool swapped_;
};

}  // namespace pinhole::model::ply
