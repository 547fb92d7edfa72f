#include "formats/xlink/file/database_format.h"

#include <algorithm>

#include "formats/xlink/binary/detect.h"
#include "formats/xlink/binary/reader.h"
#include "formats/xlink/edit/patch.h"
#include "formats/xlink/file/database_model.h"
#include "formats/xlink/text/lexer.h"
#include "formats/xlink/text/literals.h"
#include "formats/xlink/text_size.h"
#include "formats/xlink/words.h"

namespace lw::xlink {
namespace {

// Whether some line starts so, after any indentation.
bool hasLine(std::string_view text, std::initializer_list<std::string_view> starts) {
  while (!text.empty()) {
    std::string_view line = takeLine(text);
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (std::ranges::any_of(starts, [&](auto start) { return line.starts_with(start); }))
      return true;
  }
  return false;
}

}  // namespace

DatabaseFormat::DatabaseFormat()
    : lw::Format({.title = "XLink",
                  .noun = "an XLink database",
                  .extensions = {"belnk", "bslnk"},
                  .textEnding = ".txt",
                  .isSingular = true,
                  .yaz0Alignment = 0x20}) {}

bool DatabaseFormat::recognises(ByteView start) const { return looksLikeDatabase(start); }

// Early versions of the reference tool wrote databases as YAML, and the parser says so.
TextKind DatabaseFormat::recognisesText(std::string_view start) const {
  if (looksLikePatch(start)) return TextKind::Patch;
  const bool isDatabase =
      hasLine(start, {"Metadata {", "Users {", "ParamDefines {", "ParamDefineTable", "ModuleType =",
                      "Module: ELink", "Module: SLink", "ModuleType: ELink", "ModuleType: SLink"});
  return isDatabase ? TextKind::Whole : TextKind::Other;
}

std::string DatabaseFormat::kindOf(ByteView bare) const {
  if (looksLikeDatabase(bare)) return std::string(moduleName(detectFormat(bare).module));
  constexpr size_t kStart = size_t{1} << 16U;
  const std::string text = decodeText(Bytes(bare.substr(0, kStart))).text;
  Lexer lexer(text);
  while (lexer.token().kind != TokenKind::End && lexer.text() != "ModuleType") lexer.advance();
  lexer.advance();
  lexer.advance();
  return std::ranges::count(words::kModules, lexer.text()) > 0 ? std::string(lexer.text()) : "";
}

std::string_view DatabaseFormat::extensionOf(std::string_view kind) const {
  return kind == moduleName(Module::ELink) ? "belnk" : "bslnk";
}

bool DatabaseFormat::agree(const Variant& one, const Variant& other) const {
  return one.version == other.version && one.order == other.order;
}

bool DatabaseFormat::suits(const Variant& variant, const Edition& edition) const {
  const Module module = variant.kind == moduleName(Module::ELink) ? Module::ELink : Module::SLink;
  return lw::Format::suits(variant, edition) &&
         (edition.game == nullptr || versionIn(*edition.game, module) == variant.version);
}

ModelPtr DatabaseFormat::read(std::string name, Bytes bare) const {
  auto baseline = std::make_shared<Baseline>(readBinary(std::move(bare), store_));
  if (hasExcessiveText(baseline->database, store_)) {
    throw Error("this database repeats so much that its text would be larger than 1 GiB");
  }
  applyNames(baseline->database.users, baseline->format.encoding);
  return std::make_shared<DatabaseModel>(*this, std::move(name), std::move(baseline));
}

ModelPtr DatabaseFormat::parse(TextFile file, const Target& target) const {
  return std::make_shared<DatabaseModel>(*this, std::move(file), Aim::of(target));
}

// How a number is spelt makes no difference.
LineCode DatabaseFormat::codeOf(std::string_view line) const {
  LineCode code;
  for (Lexer lexer(line); lexer.token().kind != TokenKind::End; lexer.advance()) {
    const Literal literal = classify(lexer.text());
    const std::optional<Float> real =
        literal.kind == LiteralKind::Float ? parseFloat(lexer.text()) : std::nullopt;
    if (real) {
      code.meaning += floatText(*real);
    } else if (literal.isInteger()) {
      code.meaning += std::to_string(literal.integer) + ".0";
    } else {
      code.meaning += lexer.text();
    }
    code.meaning += ' ';
    code.end = lexer.token().span.end();
  }
  return code;
}

void DatabaseFormat::applyNames(std::span<User> users, Encoding encoding) const {
  names_.apply(users, encoding, store_);
}

}  // namespace lw::xlink
