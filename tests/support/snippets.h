#pragma once

// Small texts, with just enough around them to be databases.

#include <string>

namespace lw::test {

inline constexpr std::string_view kSnippetHead = R"(Metadata { ModuleType = ELink }
ParamDefines {
  SystemAssetParams { S = "" F = 0.0 I = 0 }
  CustomAssetParams { B = false E = 0x0 C = <custom> }
  TriggerParams { F = 0.0 }
}
)";

inline std::string withUsers(std::string_view users) {
  return std::string(kSnippetHead) + "Users {\n" + std::string(users) + "\n}\n";
}

inline std::string asset(std::string_view reference, std::string_view params = "") {
  return std::string(reference) + " { Execute = Asset { " + std::string(params) + " } } ";
}

inline std::string withTables(std::string_view tables, std::string_view otherSections = "") {
  return withUsers("U {\n" + std::string(otherSections) + "\nAssetCallTables {\n" +
                   std::string(tables) + "\n} }");
}

// The user has the assets K[1] and L[2].
inline std::string withSections(std::string_view sections) {
  return withTables(asset("K[1]") + asset("L[2]"), sections);
}

inline std::string withFields(std::string_view fields) {
  return withTables("K[1] { " + std::string(fields) + " }");
}

inline std::string withBody(std::string_view body) {
  return withFields("Execute = " + std::string(body));
}

inline std::string withParams(std::string_view params) { return withTables(asset("K[1]", params)); }

// A printed text with one space for each line end and its indentation.
inline std::string oneLine(std::string_view printed) {
  std::string line;
  bool indenting = false;
  for (const char byte : printed) {
    if (indenting && byte == ' ') continue;
    indenting = byte == '\n';
    line += indenting ? ' ' : byte;
  }
  return line;
}

}  // namespace lw::test
