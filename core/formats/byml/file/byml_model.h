#pragma once

#include "formats/byml/binary/baseline.h"
#include "formats/byml/typing.h"
#include "formats/format.h"

namespace lw::byml {

class BymlFormat final : public lw::Format {
 public:
  BymlFormat();

  bool recognises(ByteView start) const override;
  TextKind recognisesText(std::string_view start) const override;
  bool suits(const Variant& variant, const Edition& edition) const override;
  bool arePlainlySame(ByteView one, ByteView other) const override;
  ModelPtr read(std::string name, Bytes bare) const override;
  ModelPtr parse(TextFile file, const Target& target) const override;
  std::optional<std::string> editInPlace(std::string_view text, const Model& wanted) const override;

  // What the class and the ancestors of a text say of its types. May be empty, or give null.
  std::function<std::unique_ptr<TypeGuide>(const TextFile& text, const Target& target)> findGuide;
};

// A binary, a text, or what an edit has made of either.
class BymlModel final : public Model {
 public:
  BymlModel(const lw::Format& format, std::string name, Bytes bytes);
  BymlModel(const lw::Format& format, TextFile text, ParsedYaml parsed);
  BymlModel(const lw::Format& format, std::string name, Document document, const Format& layout);

  // Throws InvalidFile for a model of another format.
  static const BymlModel& of(const Model& model);

  std::optional<ByteView> binary() const override;
  const TextFile* text() const override { return text_ ? &*text_ : nullptr; }
  Variant variant(const Target& target) const override;
  std::vector<Fact> facts() const override;
  Problems check(const Target& target, Scrutiny scrutiny) const override;
  void print(const TextStyle& style, const TextWriter& write) const override;
  Bytes build(const Target& target) const override;
  bool means(const Model& other) const override;
  bool resembles(const Model& other) const override;
  ModelPtr emptied() const override;
  ModelPtr tidied() const override;
  void find(std::string_view text, const std::function<void(Found)>& take) const override;
  Selection get(const std::string& path) const override;
  Edited set(const std::string& path, const std::string& value) const override;
  Edited apply(const TextFile& patch, OnMismatch onMismatch) const override;
  std::string patchTo(const Model& changed) const override;
  std::unique_ptr<Merging> merge(std::vector<ModelPtr> mods) const override;
  std::unique_ptr<Worksheet> worksheet() const override;

  const Document& document() const { return content_.document; }
  Value root() const { return content_.document.root(); }
  Encoding encoding() const { return content_.format.encoding; }

  // Of a text, those that its parsing and typing gave.
  const Diagnostics& diagnostics() const { return content_.flaws; }

 private:
  class Merger;
  class Sheet;

  Format layoutFor(const Target& target) const;
  ModelPtr editedInto(Document document) const;
  GuideFinder guideFinder() const;

  Baseline content_;  // with a layout only for a binary
  std::optional<Bytes> bytes_;
  std::optional<TextFile> text_;
  bool hasLayout_ = true;  // a text has none, nor has what is made of one
};

}  // namespace lw::byml
