#include "convert.hpp"

#include <tickwork/assets/json.hpp>
#include <tickwork/core/fields.hpp>
#include <tickwork/core/vocabulary.hpp>

namespace tw::python {
namespace {

/// Sums of a few such pixels or cells still fit an int.
constexpr double largest_whole = 1 << 28;
constexpr std::size_t max_values = std::size_t{1} << 22;

const char* class_name(ErrorCode code) {
    switch (code) {
        case ErrorCode::invalid_argument: return "ArgumentError";
        case ErrorCode::invalid_state: return "StateError";
        case ErrorCode::not_found: return "NotFoundError";
        case ErrorCode::bad_data:
        case ErrorCode::unsupported: return "DataError";
        case ErrorCode::limit: return "LimitError";
        case ErrorCode::stale_handle: return "StaleEntityError";
        case ErrorCode::io: return "FileError";
        case ErrorCode::device: return "DeviceError";
        case ErrorCode::diverged: return "DivergedError";
        default: return "Error";
    }
}

nb::object checked(PyObject* made) {
    if (made == nullptr) throw nb::python_error();
    return nb::steal(made);
}

/// Text from files need not be valid UTF-8.
nb::object text_object(std::string_view text) {
    return checked(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

std::string text_from(nb::handle object) {
    Py_ssize_t size = 0;
    const char* const text = PyUnicode_AsUTF8AndSize(object.ptr(), &size);
    if (text == nullptr) throw nb::python_error();
    return {text, static_cast<std::size_t>(size)};
}

[[noreturn]] void wrong_type(nb::handle object, const char* wanted) {
    PyErr_Format(PyExc_TypeError, "expected %s, not %.80R", wanted, object.ptr());
    throw nb::python_error();
}

double number_from(nb::handle object) {
    const double number = PyFloat_AsDouble(object.ptr());
    if (number != -1 || PyErr_Occurred() == nullptr) return number;
    if (PyErr_ExceptionMatches(PyExc_OverflowError) == 0) throw nb::python_error();
    PyErr_Clear();
    raise({ErrorCode::invalid_argument, "a whole number is too large"});
}

template <std::size_t Count>
std::array<double, Count> numbers_from(nb::handle object, const char* wanted) {
    if (PySequence_Check(object.ptr()) == 0 || PyUnicode_Check(object.ptr()) || PyBytes_Check(object.ptr()) ||
        nb::len(object) != Count) {
        wrong_type(object, wanted);
    }
    std::array<double, Count> numbers{};
    for (std::size_t index = 0; index < Count; ++index) {
        numbers[index] =
            number_from(checked(PySequence_GetItem(object.ptr(), static_cast<Py_ssize_t>(index))));
    }
    return numbers;
}

int whole(double number) {
    if (std::abs(number) <= largest_whole && number == std::floor(number)) return static_cast<int>(number);
    raise(make_error(ErrorCode::invalid_argument, "expected a whole number within ±{}, not {}", largest_whole,
                     number));
}

/// Converts nested containers, which may hold themselves or be endless.
class ValueReader {
public:
    Value convert(nb::handle object, std::size_t depth = 0) {
        if (depth > max_json_depth || ++count_ > max_values) {
            raise(make_error(ErrorCode::invalid_argument, "a value can be {} deep and have {} parts",
                             max_json_depth, max_values));
        }
        PyObject* const raw = object.ptr();
        if (object.is_none()) return {};
        if (PyBool_Check(raw)) return raw == Py_True;
        if (PyFloat_Check(raw)) return number_from(object);
        if (PyLong_Check(raw)) return integer(object);
        if (PyUnicode_Check(raw)) return text_from(object);
        if (PyTuple_Check(raw) || PyList_Check(raw)) return items(object, depth);
        if (PyDict_Check(raw)) return members(object, depth);
        // NumPy's arrays and scalars, and paths, can give plainer forms of themselves.
        for (const char* method : {"tolist", "__fspath__"}) {
            if (nb::hasattr(object, method)) return convert(object.attr(method)(), depth + 1);
        }
        if (PySequence_Check(raw) != 0 && !PyBytes_Check(raw)) return items(object, depth);
        if (PyNumber_Check(raw) != 0) return number_from(object);
        wrong_type(object, "a number, a text, a list or a dict");
    }

private:
    static Value integer(nb::handle object) {
        int overflow = 0;
        const std::int64_t number = PyLong_AsLongLongAndOverflow(object.ptr(), &overflow);
        return overflow == 0 ? Value(number) : Value(number_from(object));
    }

    Value items(nb::handle sequence, std::size_t depth) {
        Value::List list;
        for (const nb::handle item : sequence) list.push_back(convert(item, depth + 1));
        return list;
    }

    Value members(nb::handle dict, std::size_t depth) {
        Value::Object object;
        // Converting a member can run code that changes the dict, so this goes through a copy.
        for (const nb::handle item : checked(PyDict_Items(dict.ptr()))) {
            const nb::handle key = PyTuple_GetItem(item.ptr(), 0);
            if (!PyUnicode_Check(key.ptr())) wrong_type(key, "a text as a key");
            object.push_back({text_from(key), convert(PyTuple_GetItem(item.ptr(), 1), depth + 1)});
        }
        return object;
    }

    std::size_t count_ = 0;
};

}  // namespace

nb::object exception_for(const Error& error) {
    return nb::module_::import_("tickwork.errors").attr(class_name(error.code()))(text_object(error.text()));
}

void raise(const Error& error) {
    const nb::object exception = exception_for(error);
    PyErr_SetObject(exception.type().ptr(), exception.ptr());
    throw nb::python_error();
}

void read(nb::handle object, Vec2& vector) {
    const auto [x, y] = numbers_from<2>(object, "two numbers, as in (3, 4)");
    vector = {x, y};
}

void read(nb::handle object, Vec2i& vector) {
    const auto [x, y] = numbers_from<2>(object, "two whole numbers, as in (3, 4)");
    vector = {whole(x), whole(y)};
}

void read(nb::handle object, Rect& area) {
    const auto [x, y, width, height] = numbers_from<4>(object, "(x, y, width, height)");
    area = {x, y, width, height};
}

void read(nb::handle object, Recti& area) {
    Rect exact;
    read(object, exact);
    area = {whole(exact.x), whole(exact.y), whole(exact.width), whole(exact.height)};
}

void read(nb::handle object, Color& color) {
    static const Field field{"color", FieldType::color, 0, sizeof(Color)};
    // A colour's field looks no word up, so this is never written to.
    static Vocabulary no_words;
    take(write_field(field, &color, ValueReader().convert(object), no_words));
}

void read(nb::handle object, Value& value) {
    value = ValueReader().convert(object);
}

nb::object to_python(Vec2 vector) {
    return nb::make_tuple(vector.x, vector.y);
}

nb::object to_python(Vec2i vector) {
    return nb::make_tuple(vector.x, vector.y);
}

nb::object to_python(const Rect& area) {
    return nb::make_tuple(area.x, area.y, area.width, area.height);
}

nb::object to_python(const Recti& area) {
    return nb::make_tuple(area.x, area.y, area.width, area.height);
}

nb::object to_python(Color color) {
    return nb::make_tuple(color.r, color.g, color.b, color.a);
}

nb::object to_python(const Value& value) {
    if (value.is_integer()) return nb::int_(*value.integer());
    if (const auto flag = value.boolean()) return nb::bool_(*flag);
    if (const auto number = value.number()) return nb::float_(*number);
    if (const std::string* text = value.text()) return text_object(*text);
    if (value.list() != nullptr) {
        nb::list list;
        for (const Value& item : value.items()) list.append(to_python(item));
        return list;
    }
    if (value.object() != nullptr) {
        nb::dict dict;
        for (const Member& member : value.members()) dict[text_object(member.key)] = to_python(member.value);
        return dict;
    }
    return nb::none();
}

Value list_of(std::span<const std::string> texts) {
    return Value::List(texts.begin(), texts.end());
}

std::size_t choice_index(std::string_view kind, std::string_view word,
                         std::initializer_list<std::string_view> choices) {
    const auto* const found = std::ranges::find(choices, word);
    if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
    raise(unknown_name(kind, word, std::vector<std::string>(choices.begin(), choices.end())));
}

}  // namespace tw::python
