#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>

#include "pinhole/image.hpp"

namespace pinhole {

/// The most lanes of any instruction set. A loop over lanes may touch this many items past the end of its data.
constexpr int most_lanes = 16;

/// An array of plain values that starts on a cache line, is never initialised and only grows.
template <class T>
class Buffer {
public:
    /// Makes room for `count` items and some spare lanes, and keeps the ones that are there.
    T* reserve(std::size_t count) {
        if (count + std::size_t{2} * most_lanes > capacity_) grow(count + std::size_t{2} * most_lanes);
        return data();
    }

    T* data() const { return items_.get(); }
    T& operator[](std::size_t index) const { return items_.get()[index]; }

private:
    struct Release {
        void operator()(T* items) const { release_on_line(items); }
    };

    [[gnu::noinline]] void grow(std::size_t count) {
        const std::size_t capacity = std::max(count, 2 * capacity_);
        std::unique_ptr<T, Release> larger(static_cast<T*>(allocate_on_line(capacity * sizeof(T))));
        if (capacity_ > 0) std::memcpy(larger.get(), items_.get(), capacity_ * sizeof(T));
        items_ = std::move(larger);
        capacity_ = capacity;
    }

    std::unique_ptr<T, Release> items_;
    std::size_t capacity_ = 0;
};

}  // namespace pinhole
