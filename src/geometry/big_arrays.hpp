#pragma once

#include <cstddef>

#include "system/machine.hpp"

namespace pinhole {

template <class Array>
void reserve_big(Array& array, std::size_t count) {
    array.reserve(count);
    os::ask_for_huge_pages(array.data(), count * sizeof(array[0]));
}

template <class Array>
void resize_big(Array& array, std::size_t count) {
    reserve_big(array, count);
    array.resize(count);
}

}  // namespace pinhole
