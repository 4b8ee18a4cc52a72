// JSON for plain structs. Each lists its members once, in an overload of `members`, which serves
// both directions. A member that the JSON lacks keeps its default, so formats can grow.
#pragma once

#include "protocol/messages.hpp"

#include <nlohmann/json.hpp>

#include <utility>

namespace cuassay::json {

using Json = nlohmann::json;

template <class T>
Json write(const T& value);
template <class T>
void read(const Json& json, T& value);

/// Found by argument-dependent lookup, wherever an overload of `members` is declared.
struct Writer {
  Json object = Json::object();
  template <class T>
  void operator()(const char* name, const T& member) {
    object.emplace(name, write(member));
  }
};

struct Reader {
  const Json& object;
  template <class T>
  void operator()(const char* name, T& member) const {
    if (const auto found = object.find(name); found != object.end()) read(*found, member);
  }
};

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Args>
inline constexpr bool is_a<Template<Args...>, Template> = true;

/// `T` or `const T`.
template <class Given, class T>
concept Is = std::same_as<std::remove_const_t<Given>, T>;

inline void expect(bool holds, const char* what) {
  if (!holds) throw DecodeError(std::string("expected ") + what);
}

template <class T>
Json write(const T& value) {
  if constexpr (std::same_as<T, std::monostate>) {
    return nullptr;
  } else if constexpr (std::same_as<T, Value>) {
    return std::visit([](const auto& held) { return write(held); }, value);
  } else if constexpr (std::is_enum_v<T>) {
    return name_of(value);
  } else if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string>) {
    return value;
  } else if constexpr (is_a<T, std::optional>) {
    return value ? write(*value) : Json();
  } else if constexpr (is_a<T, std::vector>) {
    Json::array_t array;
    array.reserve(value.size());
    for (const auto& item : value) array.push_back(write(item));
    return array;
  } else {
    Writer writer;
    members(writer, value);
    return std::move(writer.object);
  }
}

template <std::integral T>
T read_integer(const Json& json) {
  expect(json.is_number_unsigned()
             ? std::in_range<T>(json.get<std::uint64_t>())
             : json.is_number_integer() && std::in_range<T>(json.get<std::int64_t>()),
         "an integer in range");
  return json.get<T>();
}

inline Value read_value(const Json& json) {
  if (json.is_null()) return {};
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number_float()) return json.get<double>();
  if (json.is_number()) return read_integer<std::int64_t>(json);
  return json.get<std::string>();
}

template <class T>
void read(const Json& json, T& value) {
  if constexpr (std::same_as<T, Value>) {
    value = read_value(json);
  } else if constexpr (std::is_enum_v<T>) {
    const auto named = enum_named<T>(json.get_ref<const std::string&>());
    expect(named.has_value(), "a known name");
    value = *named;
  } else if constexpr (std::same_as<T, bool> || std::same_as<T, double> ||
                       std::same_as<T, std::string>) {
    json.get_to(value);
  } else if constexpr (std::integral<T>) {
    value = read_integer<T>(json);
  } else if constexpr (is_a<T, std::optional>) {
    if (!json.is_null()) read(json, value.emplace());
  } else if constexpr (is_a<T, std::vector>) {
    expect(json.is_array(), "a list");
    value.reserve(json.size());
    for (const Json& item : json) read(item, value.emplace_back());
  } else {
    expect(json.is_object(), "an object");
    Reader reader{json};
    members(reader, value);
  }
}

inline std::string dump(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// Gives `use` the parsed text. Every failure of either is a DecodeError.
template <class Use>
auto parse(std::string_view text, const Use& use) {
  try {
    return use(Json::parse(text));
  } catch (const Json::exception& error) {
    throw DecodeError(error.what());
  }
}

template <class T>
T decode(std::string_view text) {
  return parse(text, [](const Json& json) {
    T value;
    read(json, value);
    return value;
  });
}

} // namespace cuassay::json
