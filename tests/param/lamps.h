#pragma once

// An invented game. In lamp.schema.json, a collection's name ends in its resolve type.

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "features/params/param_editing.h"
#include "project/project.h"

namespace lw::test {

inline constexpr const char* kBase = "Demo/Base.demo__Lamp.bgyml";
inline constexpr const char* kChild = "Demo/Child.demo__Lamp.bgyml";
inline constexpr const char* kFromBase = "$parent: Work/Demo/Base.demo__Lamp.gyml\n";

enum class SchemaShape : uint8_t { None, WithResolveTypes, Older };

class Lamps {
 public:
  explicit Lamps(SchemaShape shape = SchemaShape::WithResolveTypes);

  // Replaces "Big" with the path of a bulb of 100 watts.
  void put(const std::string& path, std::string content);

  const ParamText& edit(std::string text, const std::string& path = kChild);
  // A child of a base, each with these lines.
  const ParamText& derive(const std::string& base, const std::string& child);

  ParamFiles& files();
  param::Schema schema;

 private:
  Host host_;
  Project project_{host_};
  std::map<std::string, Bytes> contents_;
  std::optional<ParamFiles> files_;
  std::optional<ParamText> text_;
};

// As flow YAML. `keys` is like "Main.Watts".
std::string valueAt(const ParamText& text, std::string_view keys);
// The file's short name or "default", and then " assumed" or " incomplete".
std::string originAt(const ParamText& text, std::string_view keys);
// One to a line.
std::string messagesOf(const ParamText& text);

param::Keys splitKeys(std::string_view keys);

}  // namespace lw::test
