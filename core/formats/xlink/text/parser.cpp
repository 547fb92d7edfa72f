#include "formats/xlink/text/parser.h"

#include <algorithm>

#include "base/format.h"
#include "formats/xlink/text/brace_repair.h"
#include "formats/xlink/text/repeated_tables.h"
#include "formats/xlink/text/user_parser.h"
#include "formats/xlink/words.h"

namespace lw::xlink {
namespace {

constexpr auto kSections = words::list("Metadata", "ParamDefines", "Users");

// Without definitions the block can only be skipped.
void parseOneUser(TokenReader& in, const ParamDefines* defines, User& user, UserSource& source,
                  RepeatedTables* repeats = nullptr) {
  const Span heading = in.previous().span;
  const size_t losses = in.losses();
  source.span = heading;
  source.places[PartKind::User].push_back(heading.offset);
  source.whole = false;
  if (defines != nullptr) {
    UserParser(in, *defines, user, source.places).parseBlock(repeats);
    source.whole = in.losses() == losses;
  } else {
    in.skipBlock();
  }
  source.span = in.since(heading);
}

class FileParser {
 public:
  FileParser(std::string_view text, Store& store, const ParseOptions& options)
      : options_(options), in_(text, store, options.encoding, out_.diagnostics) {}

  ParsedText parse() {
    if (in_.at(TokenKind::End)) in_.error({}, "there is nothing in this file");
    if (in_.followedBy(TokenKind::Colon)) {
      in_.error(in_.token().span,
                "this looks like YAML, which early versions of the reference tool wrote; it is "
                "another format, so convert the original binary to text again");
      return std::move(out_);
    }
    in_.readToEnd([&] { parseSection(); });
    if (usersAreStale_) parseUsersAgain();
    settleModule();
    noteRepeatedEnds();
    return std::move(out_);
  }

 private:
  void parseSection() {
    enum : uint8_t { Metadata, Defines };
    const Span heading = in_.token().span;
    if (in_.at(TokenKind::CloseBrace)) in_.fail(heading, "this '}' has no '{' to close");
    switch (in_.field(sections_)) {
      case Metadata: in_.block([&] { parseModuleType(); }); break;
      case Defines: {
        const size_t before = countErrors(out_.diagnostics);
        usersAreStale_ = !userSections_.empty();
        out_.defineSections.push_back(heading);
        parseDefineLists(in_, out_.database.defines);
        out_.defineSections.back() = in_.since(heading);
        definesAreBroken_ = definesAreBroken_ || countErrors(out_.diagnostics) > before;
        break;
      }
      default:
        userSections_.push_back({in_.position(), heading});
        if (out_.isFragment()) {
          usersAreStale_ = true;
          in_.skipBlock();
        } else {
          parseUsers();
        }
        userSections_.back().span = in_.since(heading);
        break;
    }
  }

  void parseModuleType() {
    in_.field(metadata_);
    in_.expectAssign();
    out_.database.module = static_cast<Module>(in_.choice(words::kModules, "a ModuleType"));
    out_.moduleType = in_.previous().span;
  }

  // One bad definition would make an error of each of its uses.
  void parseUsers() {
    const bool defined = !out_.isFragment() || options_.base != nullptr;
    const ParamDefines* defines =
        defined && !definesAreBroken_ && !options_.headingsOnly ? &out_.database.defines : nullptr;
    RepeatedTables repeats;
    in_.block([&] {
      User user;
      parseUserHeading(in_, user);
      parseOneUser(in_, defines, out_.database.users.emplace_back(std::move(user)),
                   out_.users.emplace_back(), &repeats);
    });
  }

  // Users can be read only once all the definitions are known, wherever those stand.
  void parseUsersAgain() {
    if (out_.isFragment() && options_.base != nullptr)
      out_.database.defines = options_.base->defines;
    out_.database.users.clear();
    out_.users.clear();
    try {
      for (const UserSection& section : userSections_) {
        std::erase_if(out_.diagnostics, [&](const Diagnostic& earlier) {
          return earlier.span.offset > section.span.offset &&
                 earlier.span.offset < section.span.end();
        });
        in_.moveTo(section.start);
        const auto parse = [&] { parseUsers(); };
        in_.attempt(parse);
        if (in_.token().span.offset < section.span.end()) {
          in_.error(in_.token().span, "this line is indented less than the users before it");
        }
      }
    } catch (const TooManyErrors&) {  // NOLINT(bugprone-empty-catch): it has been reported
    }
  }

  void settleModule() {
    if (out_.moduleType) return;
    if (out_.isFragment()) {
      if (options_.base != nullptr) out_.database.module = options_.base->module;
      return;
    }
    out_.database.module =
        out_.database.defines.systemUserCount > 0 ? Module::SLink : Module::ELink;
    if (metadata_.given != 0) return;
    in_.warn(out_.defineSections.front(),
             format("there is no ModuleType; the definitions are those of {}",
                    words::of(words::kModules, out_.database.module)));
  }

  // Early versions of the reference tool printed each trigger's Start as its End too.
  void noteRepeatedEnds() {
    size_t count = 0;
    bool allRepeat = true;
    uint32_t firstAt = 0;
    for (size_t i = 0; i < out_.users.size() && allRepeat; ++i) {
      forEachTrigger(out_.database.users[i],
                     [&](const Trigger& trigger, Part part, const Property*) {
                       if (part.kind != PartKind::ActionTrigger) return;
                       if (count++ == 0) firstAt = out_.users[i].places[part.kind][part.index];
                       allRepeat = allRepeat && trigger.end == trigger.start;
                     });
    }
    if (count < 2 || !allRepeat) return;
    out_.notices.push_back({Severity::Warning,
                            {firstAt, 1},
                            "every action trigger ends where it starts, as in texts from early "
                            "versions of the reference tool, which lost the true End; convert the "
                            "original binary to text again"});
  }

  struct UserSection {
    TokenReader::Position start;
    Span span;
  };
  static constexpr auto kMetadata = words::list("ModuleType");

  const ParseOptions& options_;
  ParsedText out_;
  TokenReader in_;
  Fields sections_ = {kSections, "a database", ~0U};
  Fields metadata_ = {kMetadata, "Metadata"};
  std::vector<UserSection> userSections_;
  bool usersAreStale_ = false;
  bool definesAreBroken_ = false;
};

}  // namespace

ParsedText parseText(std::string_view text, Store& store, const ParseOptions& options) {
  ParsedText parsed = parseRepairingBraces(
      text, options.headingsOnly,
      [&](std::string_view source) { return FileParser(source, store, options).parse(); });
  // A repair may have added braces after the end.
  const auto clip = [&](Span& span) {
    span.length = std::min(span.length, static_cast<uint32_t>(text.size()) - span.offset);
  };
  for (UserSource& user : parsed.users) clip(user.span);
  std::ranges::for_each(parsed.defineSections, clip);
  return parsed;
}

ParsedUser parseUser(std::string_view text, const ParamDefines& defines, Store& store,
                     Encoding encoding) {
  return parseRepairingBraces(text, false, [&](std::string_view source) {
    ParsedUser out;
    out.source.whole = false;
    TokenReader in(source, store, encoding, out.diagnostics);
    if (in.at(TokenKind::End)) in.error({}, "expected a user, as in: Name { }");
    bool seen = false;
    in.readToEnd([&] {
      if (seen) {
        in.fail(in.token().span,
                format("this text is one user, which has ended before {}", quoted(in.text())));
      }
      seen = true;
      parseUserHeading(in, out.user);
      parseOneUser(in, &defines, out.user, out.source);
    });
    return out;
  });
}

ParsedDefines parseDefines(std::string_view text, Store& store, Encoding encoding) {
  return parseRepairingBraces(text, false, [&](std::string_view source) {
    ParsedDefines out;
    TokenReader in(source, store, encoding, out.diagnostics);
    if (in.at(TokenKind::End)) in.error({}, "expected ParamDefines { }");
    in.readToEnd([&] {
      if (!in.acceptWord("ParamDefines")) in.unexpected("ParamDefines");
      parseDefineLists(in, out.defines);
    });
    return out;
  });
}

Diagnostic locate(const Finding& finding, std::string_view text, uint32_t offset) {
  constexpr size_t kTokensToSearch = 4000;
  Lexer lexer(text, offset);
  Span span = lexer.token().span;
  const std::string inQuotes = stringText(finding.word);
  const bool isProperty = finding.rule == rules::kUndeclared || finding.rule == rules::kUnused;
  TokenKind previous = TokenKind::End;
  for (size_t i = 0; !finding.word.empty() && i < kTokensToSearch; ++i, lexer.advance()) {
    // A property may have the name of a key, or of a parameter.
    const bool placed = finding.rule == rules::kUndeclared
                            ? previous == TokenKind::Scope
                            : i > 0 || (finding.part.kind != PartKind::Table && !isProperty);
    if (placed && (lexer.text() == finding.word || (isProperty && lexer.text() == inQuotes))) {
      span = lexer.token().span;
      break;
    }
    previous = lexer.token().kind;
  }
  return {finding.severity, span, finding.message, finding.rule};
}

}  // namespace lw::xlink
