#include "workspace/param_report.h"

#include <cmath>
#include <cstdlib>

#include "base/format.h"
#include "features/param/paths.h"
#include "formats/byml/yaml/printer.h"

namespace lw {
namespace {

using byml::Type;
using param::Doubts;
using param::Effective;
using Kind = Effective::Kind;

class TextReport {
 public:
  explicit TextReport(const Resolution& resolution) : own_(&resolution.file()) {
    const Effective& root = resolution.root();
    if (!root.className.empty()) text_ += lw::format("# class: {}\n", printable(root.className));
    for (const param::File* ancestor : resolution.ancestors()) {
      text_ += lw::format("# inherits from: {}\n", printable(ancestor->name));
    }
    if (root.type == nullptr) text_ += "# no schema was used, so defaults are not shown\n";
    if (root.doubts.incomplete) text_ += "# incomplete: an ancestor could not be read\n";
    if (root.children.empty()) text_ += "{}\n";
    addChildren(root, 0, {});
  }

  std::string take() { return std::move(text_); }

 private:
  void addChildren(const Effective& node, size_t indent, Doubts above) {
    for (const Effective::Child& child : node.children) {
      const Effective& one = *child.node;
      text_.append(indent, ' ');
      text_ += node.kind == Kind::Buffer ? "-" : byml::printKey(child.key) + ":";
      if (one.kind == Kind::Value) text_ += " " + byml::printValue(one.written);
      if (one.kind != Kind::Value && one.children.empty()) {
        text_ += one.kind == Kind::Buffer ? " []" : " {}";
      }
      addComment(one, above | child.doubts | one.doubts);
      addChildren(one, indent + 2, above | child.doubts);
    }
  }

  void addComment(const Effective& node, Doubts doubts) {
    std::string notes;
    const auto note = [&](bool applies, std::string_view text) {
      if (applies) notes += (notes.empty() ? "  # " : ", ") + printable(text);
    };
    note(node.kind == Kind::Object && !node.statedClass().empty(), node.className);
    if (node.children.empty()) {
      note(node.file == nullptr,
           node.kind != Kind::Value || node.written ? "default" : "default not known");
      note(node.file == own_, "this file");
      if (node.file != nullptr && node.file != own_)
        note(true, lw::format("from {}", shortName(*node.file)));
      note(node.ignored, "ignored");
      note(doubts.assumed, "assumed");
      note(doubts.incomplete, "incomplete");
    }
    text_ += notes + "\n";
  }

  const param::File* own_;
  std::string text_;
};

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
double shortestDouble(float value) {
  const std::string digits = lw::format("{}", value);
  return std::strtod(digits.c_str(), nullptr);
}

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
    Json origin = object({{"from", "default"}});
    if (node.file != nullptr) {
      origin =
          object({{"from", node.file == own_ ? "file" : "ancestor"}, {"file", node.file->name}});
    }
    if (doubts.assumed) put(origin, {{"assumed", true}});
    if (doubts.incomplete) put(origin, {{"incomplete", true}});
    if (node.ignored) put(origin, {{"ignored", true}});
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

std::string_view shortName(const param::File& file) {
  const std::string_view name = param::lastSegment(file.resource);
  const std::string_view type = param::classOfFile(name);
  return type.empty() || type.data() == name.data() ? name
                                                    : name.substr(0, type.data() - name.data() - 1);
}

std::string printResolution(const Resolution& resolution) { return TextReport(resolution).take(); }

Json toJson(const Resolution& resolution, LargeIntegers largeIntegers) {
  const Effective& root = resolution.root();
  Json ancestors = Json::array();
  for (const param::File* file : resolution.ancestors()) ancestors.push_back(file->name);
  JsonReport report(resolution, largeIntegers);
  const Doubts doubts = allDoubts(root);
  return object({{"class", root.className},
                 {"ancestors", std::move(ancestors)},
                 {"values", report.valuesOf(root, "", {})},
                 {"origins", std::move(report.origins)},
                 {"classes", std::move(report.classes)},
                 {"assumed", doubts.assumed},
                 {"incomplete", doubts.incomplete},
                 {"problems", toJson(resolution.problems())}});
}

Json toJson(const Actor& actor) {
  return object({{"actor", actor.name},
                 {"elink", actor.elink},
                 {"slink", actor.slink},
                 {"incomplete", actor.incomplete},
                 {"problems", toJson(actor.problems)}});
}

}  // namespace lw
