// Effective values as JSON.

#include <cmath>

#include "api/json/replies.h"
#include "base/format.h"
#include "features/params/schemas.h"
#include "formats/byml/yaml/printer.h"

namespace lw::api {
namespace {

using byml::Type;
using param::Doubts;
using param::Effective;
using Kind = Effective::Kind;

// Json's own insertion first looks through all of the keys.
void addUnique(Json& object, std::string_view key, Json value) {
  object.get_ref<Json::object_t&>().emplace_back(std::string(key), std::move(value));
}

Json objectFor(size_t size) {
  Json object = Json::object();
  object.get_ref<Json::object_t&>().reserve(size);
  return object;
}

// 0.1, rather than the 0.10000000149 that the float widens to.
Json shortestDouble(float value) { return Json::parse(lw::format("{}", value)).get<double>(); }

std::string pointerStep(std::string_view key) {
  std::string step = "/";
  for (const char c : key) {
    if (c == '~' || c == '/') step += '~';
    if (c != '/') step += c == '~' ? '0' : c;
    if (c == '/') step += '1';
  }
  return step;
}

class JsonReport {
 public:
  JsonReport(const Resolution& resolution, LargeIntegers largeIntegers)
      : origins(objectFor(resolution.root().weight)),
        classes(Json::object()),
        own_(&resolution.file()),
        largeIntegers_(largeIntegers) {}

  Json valuesOf(const Effective& node, const std::string& pointer, Doubts above) {
    if (!pointer.empty() && node.children.empty()) {
      addUnique(origins, pointer, originOf(node, above | node.doubts));
    }
    if (node.kind == Kind::Value) return plain(node.written);
    if (!pointer.empty() && node.kind == Kind::Object && !node.statedClass().empty()) {
      addUnique(classes, pointer, node.className);
    }
    Json values = node.kind == Kind::Buffer ? Json::array() : objectFor(node.children.size());
    for (size_t i = 0; i < node.children.size(); ++i) {
      const Effective::Child& child = node.children[i];
      Json one = valuesOf(*child.node, pointer + pointerStep(node.keyAt(i)), above | child.doubts);
      add(values, child.key, std::move(one));
    }
    return values;
  }

  Json origins;
  Json classes;

 private:
  static void add(Json& container, std::string_view key, Json value) {
    if (container.is_array()) {
      container.push_back(std::move(value));
    } else {
      addUnique(container, key, std::move(value));
    }
  }

  Json originOf(const Effective& node, Doubts doubts) const {
    Json origin = Json{{"from", "default"}};
    if (node.file != nullptr) {
      origin = Json{{"from", node.file == own_ ? "file" : "ancestor"}, {"file", node.file->name}};
    }
    if (doubts.assumed) origin.update({{"assumed", true}});
    if (doubts.incomplete) origin.update({{"incomplete", true}});
    if (node.ignored) origin.update({{"ignored", true}});
    return origin;
  }

  template <typename Integer>
  Json integer(Integer value) const {
    constexpr double kExact = 9007199254740991.0;
    const bool isLarge = std::abs(static_cast<double>(value)) > kExact;
    return isLarge && largeIntegers_ == LargeIntegers::AsStrings ? Json(std::to_string(value))
                                                                 : Json(value);
  }

  Json plain(byml::Value value) const {
    if (isContainer(value.type())) {
      Json all = value.type() == Type::Array ? Json::array() : objectFor(value.size());
      for (const byml::Value child : value) add(all, child.key(), plain(child));
      return all;
    }
    if (isBlob(value.type()) || !std::isfinite(value.number())) return byml::printValue(value);
    switch (value.type()) {
      case Type::Null: return nullptr;
      case Type::String: return value.string();
      case Type::Bool: return value.boolean();
      case Type::Float: return shortestDouble(static_cast<float>(value.number()));
      case Type::Double: return value.number();
      case Type::UInt64: return integer(static_cast<uint64_t>(value.integer()));
      default: return integer(value.integer());
    }
  }

  const param::File* own_;
  LargeIntegers largeIntegers_;
};

}  // namespace

Json toJson(const Resolution& resolution, LargeIntegers largeIntegers) {
  const Effective& root = resolution.root();
  Json ancestors = Json::array();
  for (const param::File* file : resolution.ancestors()) ancestors.push_back(file->name);
  JsonReport report(resolution, largeIntegers);
  const Doubts doubts = allDoubts(root);
  return Json{{"class", root.className},
              {"ancestors", std::move(ancestors)},
              {"values", report.valuesOf(root, "", {})},
              {"origins", std::move(report.origins)},
              {"classes", std::move(report.classes)},
              {"assumed", doubts.assumed},
              {"incomplete", doubts.incomplete},
              {"problems", toJson(resolution.problems())}};
}

Json resolveAround(Session& session, const ParamFile& request, LargeIntegers largeIntegers) {
  Json json;
  withSurroundings(session.project, request.path, [&](ParamFiles& files, const ParamPath& input) {
    json = toJson(Resolution(files, session.params.schema(), input), largeIntegers);
  });
  return json;
}

}  // namespace lw::api
