#pragma once

// Turns Python objects into the engine's values and back, and the engine's errors into exceptions.

#include <tickwork/core/color.hpp>
#include <tickwork/core/geometry.hpp>
#include <tickwork/core/value.hpp>

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

namespace nb = nanobind;

namespace tw::python {

/// A NumPy array without gaps. One that is to be written must have this very type, or a copy is.
template <class T, std::int64_t... Shape>
using Numbers = nb::ndarray<T, nb::shape<Shape...>, nb::c_contig, nb::device::cpu>;

/// An array's rows as structs of the same layout.
template <class Row, class Array>
[[nodiscard]] std::span<const Row> rows_of(const Array& array) {
    return {reinterpret_cast<const Row*>(array.data()), array.nbytes() / sizeof(Row)};
}

/// The `tw.Error` that stands for `error`.
[[nodiscard]] nb::object exception_for(const Error& error);
[[noreturn]] void raise(const Error& error);

/// The value of `result`, or else its error is raised.
template <class T>
T take(Result<T> result) {
    if (!result) [[unlikely]]
        raise(result.error());
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// Each raises if the object is of another kind.
void read(nb::handle object, Vec2& vector);
void read(nb::handle object, Vec2i& vector);
void read(nb::handle object, Rect& area);
void read(nb::handle object, Recti& area);
void read(nb::handle object, Color& color);
void read(nb::handle object, Value& value);

[[nodiscard]] nb::object to_python(Vec2 vector);
[[nodiscard]] nb::object to_python(Vec2i vector);
[[nodiscard]] nb::object to_python(const Rect& area);
[[nodiscard]] nb::object to_python(const Recti& area);
[[nodiscard]] nb::object to_python(Color color);
[[nodiscard]] nb::object to_python(const Value& value);

[[nodiscard]] Value list_of(std::span<const std::string> texts);
[[nodiscard]] inline std::string_view text_of(const nb::bytes& bytes) {
    return {bytes.c_str(), bytes.size()};
}
[[nodiscard]] inline nb::bytes bytes_of(std::string_view text) {
    return nb::bytes(text.data(), text.size());
}

/// The index of `word` in `choices`, as an enum. It raises, offering the nearest, if there is none.
[[nodiscard]] std::size_t choice_index(std::string_view kind, std::string_view word,
                                       std::initializer_list<std::string_view> choices);
template <class Enum>
[[nodiscard]] Enum choose(std::string_view kind, std::string_view word,
                          std::initializer_list<std::string_view> choices) {
    return static_cast<Enum>(choice_index(kind, word, choices));
}

/// A caster that converts only as the call is made, so that a bad argument raises an error that says what was
/// wanted. For the same reason it cannot be the element of a container argument.
template <class T>
struct LateCaster {
    using Value = T;
    template <class>
    using Cast = T;

    template <class>
    static constexpr bool can_cast() {
        return true;
    }
    bool from_python(nb::handle object, std::uint8_t /*flags*/, nb::detail::cleanup_list* /*list*/) noexcept {
        source = object;
        return true;
    }
    explicit operator T() const {
        T value;
        read(source, value);
        return value;
    }
    static nb::handle from_cpp(const T& value, nb::rv_policy /*policy*/, nb::detail::cleanup_list* /*list*/) {
        return to_python(value).release();
    }

    nb::handle source;
};

}  // namespace tw::python

#define TW_LATE_CASTER(Type, returned)                                          \
    template <>                                                                 \
    struct nanobind::detail::type_caster<Type> : tw::python::LateCaster<Type> { \
        static constexpr auto Name = io_name("object", returned);               \
    }

TW_LATE_CASTER(tw::Vec2, "tuple[float, float]");
TW_LATE_CASTER(tw::Vec2i, "tuple[int, int]");
TW_LATE_CASTER(tw::Rect, "tuple[float, float, float, float]");
TW_LATE_CASTER(tw::Recti, "tuple[int, int, int, int]");
TW_LATE_CASTER(tw::Color, "tuple[int, int, int, int]");
TW_LATE_CASTER(tw::Value, "typing.Any");
