#include "features/param/schema_json.h"

#include <algorithm>
#include <limits>

#include "base/diagnostic.h"
#include "base/error.h"
#include "base/format.h"
#include "base/hash_map.h"

namespace lw::param {
namespace {

using byml::Node;
using byml::Type;

struct BareWord {
  std::string_view word;
  std::string_view standIn;  // of the same length, so that errors keep their places
  double value;
};

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr auto kBareWords = std::to_array<BareWord>({
    {"NaN", R"("?")", std::numeric_limits<double>::quiet_NaN()},
    {"Infinity", R"("?+huge")", kInfinity},
    {"-Infinity", R"("?-large")", -kInfinity},
});

std::string quoteBareWords(std::string_view text) {
  std::string result(text);
  bool inString = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') inString = !inString;
    if (inString && c == '\\') ++at;
    if (inString || (c != 'N' && c != 'I' && c != '-')) continue;
    for (const BareWord& bare : kBareWords) {
      if (!text.substr(at).starts_with(bare.word)) continue;
      result.replace(at, bare.word.size(), bare.standIn);
      at += bare.word.size() - 1;
      break;
    }
  }
  return result;
}

std::optional<Node> numberIn(const Json& json) {
  if (json.is_boolean()) return Node::of(json.get<bool>());
  if (json.is_number_unsigned()) return Node::of(json.get<uint64_t>());
  if (json.is_number_integer()) return Node::of(json.get<int64_t>());
  if (json.is_number()) return Node::of(json.get<double>());
  for (const BareWord& bare : kBareWords) {
    if (json.is_string() && json.dump() == bare.standIn) return Node::of(bare.value);
  }
  return std::nullopt;
}

// The generator may give an integer's bits with the other sign.
std::optional<Node> readNumber(const Json& json, Type wanted) {
  const std::optional<Node> number = numberIn(json);
  if (!number) return std::nullopt;
  if (json.is_number_integer()) {
    if (wanted == Type::Int64 || wanted == Type::UInt64) return Node{wanted, 0, 0, number->bits};
    const bool fits = convertNumber(*number, Type::Int) || convertNumber(*number, Type::UInt);
    if (fits && (wanted == Type::Int || wanted == Type::UInt)) {
      return Node{wanted, 0, 0, number->low()};
    }
  }
  return convertNumber(*number, wanted);
}

Node readValue(const Json& json, const ValueType& type, byml::Document& document);

Node readCurve(const Json& json, byml::Document& document) {
  const ValueType number = {ValueKind::F32};
  const Json& floats = field(json, "Floats");
  if (!floats.is_array()) throw Error("a curve's Floats must be a list");
  std::vector<Node> data;
  for (const Json& one : floats) data.push_back(readValue(one, number, document));
  const std::array parts = {
      document.keyed(kCurveData, document.container(Type::Array, data)),
      document.keyed("MaxX", readValue(field(json, "MaxX"), number, document)),
      document.keyed("Type", readValue(field(json, "Type"), {ValueKind::String}, document))};
  return document.container(Type::Dictionary, parts);
}

Node readValue(const Json& json, const ValueType& type, byml::Document& document) {
  const Type wanted = nodeTypeOf(type.kind);
  const std::span<const std::string_view> components = componentsOf(type.kind);
  if (type.kind == ValueKind::Curve) return readCurve(json, document);
  if (wanted == Type::String && json.is_string()) return document.string(json.get<std::string>());
  if (!components.empty() && json.is_array() && json.size() == components.size()) {
    std::vector<Node> parts;
    for (const std::string_view key : components) {
      const Node part = readValue(json[parts.size()], componentType(type.kind, key), document);
      parts.push_back(document.keyed(key, part));
    }
    return document.container(Type::Dictionary, parts);
  }
  if (const std::optional<Node> number = readNumber(json, wanted)) return *number;
  throw Error(
      lw::format("{} is not a default for the type {}", lw::quoted(json.dump()), describe(type)));
}

// Refuses what the parser would let pass. As a callback of the parser, it would make that look
// through all of an object after each object within it.
class Watcher : public Json::json_sax_t {
 public:
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(int64_t /*value*/) override { return true; }
  bool number_unsigned(uint64_t /*value*/) override { return true; }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return true; }
  bool string(std::string& /*value*/) override { return true; }
  bool binary(Json::binary_t& /*value*/) override { return true; }
  bool start_object(size_t /*size*/) override { return open(); }
  bool start_array(size_t /*size*/) override { return open(); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    if (!keys_.back().insert(name).second) throw Error(lw::quoted(name) + " is given twice");
    return true;
  }

  // The parser proper reports it.
  bool parse_error(size_t /*offset*/, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    return false;
  }

 private:
  bool open() {
    constexpr size_t kMaxSchemaDepth = 16;
    if (keys_.size() > kMaxSchemaDepth) throw Error("this is nested too deeply to be a schema");
    keys_.emplace_back();
    return true;
  }

  bool close() {
    keys_.pop_back();
    return true;
  }

  std::vector<HashSet<std::string>> keys_;
};

}  // namespace

Json parsePythonJson(std::string_view text) {
  try {
    const std::string strict = quoteBareWords(text);
    Watcher watcher;
    Json::sax_parse(strict, &watcher, Json::input_format_t::json, true, true);
    return Json::parse(strict, nullptr, true, true);
  } catch (const Json::parse_error& error) {
    const std::string_view what = error.what();
    const size_t dash = what.find(" - ");
    const std::string_view cause = what.substr(dash == std::string_view::npos ? 0 : dash + 3);
    throw Error(std::min(std::max<size_t>(error.byte, 1) - 1, text.size()),
                "this is not sound JSON: " + printable(cause.substr(0, cause.find("; last read"))));
  } catch (const Json::out_of_range&) {
    throw Error("a number in this JSON is too large");
  }
}

const Json& field(const Json& object, const char* key) {
  static const Json kNull;
  const auto found = object.find(key);
  return found != object.end() ? *found : kNull;
}

std::vector<std::string> readNames(const Json& list) {
  if (!list.is_array()) throw Error("the names of an enum must be a list");
  std::vector<std::string> names;
  for (const Json& name : list) {
    if (name.is_number_integer() && &name == &list.back()) break;
    if (!name.is_string()) throw Error(lw::quoted(name.dump()) + " is not a name for an enum");
    names.push_back(name.get<std::string>());
  }
  return names;
}

byml::Value readDefault(const Json& json, const ValueType& type, byml::Document& document) {
  const auto isNull = [](const Json& part) { return part.is_null(); };
  if (json.is_null() || type.kind == ValueKind::Unknown) return {};
  if (type.kind == ValueKind::Curve && std::ranges::any_of(json, isNull)) return {};
  const auto isName = [&](const std::string& name) { return json == name; };
  if (!type.names.empty() && std::ranges::none_of(type.names, isName)) {
    if (!json.is_string()) return {};
    throw Error(
        lw::format("its default {} is not one of its names", lw::quoted(json.get<std::string>())));
  }
  return document.add(readValue(json, type, document));
}

byml::Value readElementDefault(const Json& json, const ValueType& type, const Json& enumList,
                               byml::Document& document) {
  const Type wanted = nodeTypeOf(type.kind);
  if (wanted == Type::Dictionary || wanted == Type::Null) return {};
  if (type.kind == ValueKind::Enum && !json.is_string()) {
    uint32_t index = 0;
    if (!json.is_null()) {
      index = readValue(json, {ValueKind::S32}, document).low();
      if (enumList.size() > type.names.size()) {
        index += readValue(enumList.back(), {ValueKind::S32}, document).low();
      }
    }
    return index < type.names.size() ? document.add(document.string(type.names[index]))
                                     : byml::Value();
  }
  if (json.is_null()) return document.add({wanted});
  if (type.isDoubtful && !json.is_string()) return {};
  return readDefault(json, type, document);
}

}  // namespace lw::param
