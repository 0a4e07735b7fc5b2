// Values as bytes, for commands, events and saved state.
//
//     struct Purse {
//         int coins = 0;
//         std::vector<std::string> keys = {};
//         void fields(auto& f) { f(coins, keys); }
//     };
//     const std::string bytes = talus::encode(Purse{.coins = 3});
//     const Purse purse = must(talus::decode<Purse>(bytes));
//
// It takes bools, integers, enums, floating-point numbers, strings, Vec3, optionals, vectors,
// arrays, and structs that list their members in `fields`, as a member or as a free function. The
// bytes are the same on every machine. A struct may gain members at the end of its list: old bytes
// leave them at their defaults, and an old program passes over them. Safe on any thread.
#pragma once

#include <array>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <talus/block.hpp>
#include <type_traits>
#include <vector>

namespace talus {
namespace detail {

template <class Coder, class T>
void list_fields(Coder& coder, T& value) {
    if constexpr (requires { value.fields(coder); }) {
        value.fields(coder);
    } else if constexpr (!std::is_empty_v<T>) {
        fields(coder, value);
    }
}

}  // namespace detail

/// What `fields` is given by `encode`.
class Encoder {
public:
    template <class... T>
    void operator()(const T&... values) {
        (put(values), ...);
    }
    /// Only decoding checks.
    void require(bool /*holds*/) {}

    std::string bytes;

private:
    void put_varint(std::uint64_t number);
    void put_double(double number);
    /// Puts their number before the bytes from `start` on.
    void prefix_size(std::size_t start);

    void put(const std::string& text) {
        put_varint(text.size());
        bytes += text;
    }
    template <class T>
    void put(const Vec3<T>& vector) {
        (*this)(vector.x, vector.y, vector.z);
    }
    template <class T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value) put(*value);
    }
    template <class T>
    void put(const std::vector<T>& values) {
        put_varint(values.size());
        for (const T& value : values) put(value);
    }
    template <class T, std::size_t N>
    void put(const std::array<T, N>& values) {
        put_varint(N);
        for (const T& value : values) put(value);
    }
    template <class T>
    void put(const T& value) {
        static_assert(!std::is_same_v<T, Block>,
                      "a block's id differs between worlds: use its name");
        if constexpr (std::is_enum_v<T>) {
            put(static_cast<std::underlying_type_t<T>>(value));
        } else if constexpr (std::is_floating_point_v<T>) {
            put_double(static_cast<double>(value));
        } else if constexpr (std::is_unsigned_v<T>) {
            put_varint(value);
        } else if constexpr (std::is_integral_v<T>) {
            const std::int64_t wide = value;  // zigzag encoding keeps small negatives short
            put_varint(static_cast<std::uint64_t>(wide) << 1 ^
                       static_cast<std::uint64_t>(wide >> 63));
        } else {
            const std::size_t start = bytes.size();
            detail::list_fields(*this, const_cast<T&>(value));  // An Encoder only reads.
            prefix_size(start);
        }
    }
};

/// What `fields` is given by `decode`.
class Decoder {
public:
    explicit Decoder(std::string_view bytes) : rest_(bytes) {}

    template <class... T>
    void operator()(T&... values) {
        ((rest_.empty() ? void() : get(values)), ...);
    }
    /// Fails the decoding unless it holds, as for an enum that is out of range.
    void require(bool holds) {
        if (!holds) fail("a value is out of range");
    }

    /// Takes all the bytes as one value.
    template <class T>
    [[nodiscard]] Status read(T& value) {
        get(value);
        return finish();
    }

    /// For a list whose length is that of the bytes. It is also true after a failure.
    [[nodiscard]] bool is_at_end() const { return rest_.empty(); }
    /// Fails unless all the bytes have been read, and made sense.
    [[nodiscard]] Status finish();

private:
    static constexpr int max_depth = 32;

    void fail(const char* problem);
    std::uint64_t get_varint();
    double get_double();
    /// A count of things that each take at least a byte.
    std::size_t get_count();
    std::string_view get_sized();

    void get(std::string& text) { text = get_sized(); }
    template <class T>
    void get(Vec3<T>& vector) {
        for (int axis = 0; axis < 3; ++axis) get(vector[axis]);
    }
    template <class T>
    void get(std::optional<T>& value) {
        bool is_there = false;
        get(is_there);
        is_there ? get(value.emplace()) : value.reset();
    }
    template <class T>
    void get(std::vector<T>& values) {
        values.clear();
        for (std::size_t left = get_count(); left > 0 && problem_ == nullptr; --left) {
            T value{};
            get(value);
            values.push_back(std::move(value));
        }
    }
    template <class T, std::size_t N>
    void get(std::array<T, N>& values) {
        const std::size_t count = get_count();
        require(count <= N);
        for (std::size_t index = 0; index < (std::min)(count, N); ++index) get(values[index]);
    }
    template <class T>
    void get(T& value) {
        if constexpr (std::is_enum_v<T>) {
            std::underlying_type_t<T> number{};
            get(number);
            value = static_cast<T>(number);
        } else if constexpr (std::is_floating_point_v<T>) {
            const double number = get_double();
            const bool fits =
                std::abs(number) <= static_cast<double>((std::numeric_limits<T>::max)());
            require(fits);
            value = fits ? static_cast<T>(number) : 0;
        } else if constexpr (std::is_unsigned_v<T>) {
            const std::uint64_t number = get_varint();
            value = static_cast<T>(number);
            require(static_cast<std::uint64_t>(value) == number);
        } else if constexpr (std::is_integral_v<T>) {
            const std::uint64_t zigzag = get_varint();
            const auto number = static_cast<std::int64_t>(zigzag >> 1 ^ (0 - (zigzag & 1)));
            value = static_cast<T>(number);
            require(static_cast<std::int64_t>(value) == number);
        } else {
            Decoder members(get_sized());
            members.depth_ = depth_ + 1;
            if (members.depth_ > max_depth) members.fail("it is nested too deeply");
            detail::list_fields(members, value);
            if (members.problem_ != nullptr) fail(members.problem_);
        }
    }

    std::string_view rest_;
    const char* problem_ = nullptr;
    int depth_ = 0;
};

template <class T>
[[nodiscard]] std::string encode(const T& value) {
    Encoder encoder;
    encoder(value);
    return std::move(encoder.bytes);
}

/// The bytes need not be trusted. Numbers that are not finite are refused. An enum may come out as
/// any value of its underlying type, unless `fields` checks it with `require`.
template <class T>
[[nodiscard]] Result<T> decode(std::string_view bytes) {
    T value{};
    if (Status read = Decoder(bytes).read(value); !read) return tl::unexpected(read.error());
    return value;
}

void fields(auto& f, Box& box) {
    f(box.min, box.max);
}
void fields(auto& f, Colour& colour) {
    f(colour.r, colour.g, colour.b, colour.a);
}

}  // namespace talus
