#pragma once

// Asks each source in turn what belongs in a place of a text.

#include "formats/byml/typing.h"
#include "formats/byml/typing/lenders.h"

namespace lw::byml::typing {

struct Evidence {
  enum class Source : uint8_t { Schema, Base, Parent, Siblings, Example, Game };

  explicit operator bool() const { return types != 0; }
  // "the original has", to go before a type.
  std::string_view whoHas() const;

  Types types = 0;
  Source source = Source::Siblings;
  Value former;            // the one value that it comes from, if so
  bool knowsShape = true;  // otherwise it holds only for the type of a number
  bool isSure = true;      // otherwise it is only what most have
  bool areHashes = false;  // signed or unsigned, by their size
  uint32_t floats = 0;     // how many an array holds here, if it may be a vector
  bool isVector = false;   // whether it surely is one
};

class Witnesses {
 public:
  Witnesses(const ParsedYaml& text, const TypeSources& sources)
      : text_(&text), sources_(&sources) {}

  // The document whose values a trail has: the base, or else the nearest example.
  Value lead() const;
  // Whether what is as in that document needs no further look.
  bool trustsLead();
  bool hasOnlyText() const { return sources_->guide == nullptr && !lead(); }

  Evidence ask(Way way, Trail trail);
  // What the text itself has in that place.
  const Census& censusOfText();
  Lenders& lenders() { return lenders_; }

 private:
  Evidence fromFormer(Way way, Trail trail, Evidence::Source source);
  Evidence fromSiblings(Way way, Trail trail, Evidence::Source source);
  Evidence fromText(Way way);
  Evidence fromExamples(Way way, Trail trail);

  const ParsedYaml* text_;
  const TypeSources* sources_;
  Lenders lenders_;
  std::optional<Census> census_;
  std::vector<Value> values_;
};

}  // namespace lw::byml::typing
