// The fields of any plain struct, found by the compiler, so that none that is added later can be forgotten.
#pragma once

#include <cstddef>
#include <tuple>

namespace portable {

struct Anything {
    template <class Field>
    operator Field() const;  // NOLINT(google-explicit-constructor)
};

template <class Struct, class... Given>
constexpr std::size_t field_count() {
    if constexpr (requires { Struct{Given{}..., Anything{}}; }) {
        return field_count<Struct, Given..., Anything>();
    } else {
        return sizeof...(Given);
    }
}

/// A tuple of references.
template <class Struct>
auto fields_of(Struct& value) {
    constexpr std::size_t count = field_count<Struct>();
    static_assert(count <= 26, "add a line below");
#define FIELDS(how_many, ...)            \
    if constexpr (count == (how_many)) { \
        auto& [__VA_ARGS__] = value;     \
        return std::tie(__VA_ARGS__);    \
    }
    FIELDS(1, a)
    FIELDS(2, a, b)
    FIELDS(3, a, b, c)
    FIELDS(4, a, b, c, d)
    FIELDS(5, a, b, c, d, e)
    FIELDS(6, a, b, c, d, e, f)
    FIELDS(7, a, b, c, d, e, f, g)
    FIELDS(8, a, b, c, d, e, f, g, h)
    FIELDS(9, a, b, c, d, e, f, g, h, i)
    FIELDS(10, a, b, c, d, e, f, g, h, i, j)
    FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
    FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
    FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    FIELDS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
    FIELDS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
    FIELDS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
    FIELDS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
    FIELDS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
    FIELDS(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
    FIELDS(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
    FIELDS(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
    FIELDS(25, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y)
    FIELDS(26, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z)
#undef FIELDS
}

}  // namespace portable
