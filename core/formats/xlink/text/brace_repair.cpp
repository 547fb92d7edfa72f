#include "formats/xlink/text/brace_repair.h"

#include "base/format.h"
#include "base/text_position.h"
#include "formats/xlink/limits.h"
#include "formats/xlink/text/lexer.h"

namespace lw::xlink {
namespace {

struct Census {
  int64_t unclosed = 0;
  bool indented = false;
  bool reliable = true;
};

Census countBraces(std::string_view text) {
  Census census;
  for (Lexer lexer(text); lexer.token().kind != TokenKind::End; lexer.advance()) {
    const Token& token = lexer.token();
    if (token.kind == TokenKind::OpenBrace) ++census.unclosed;
    if (token.kind == TokenKind::CloseBrace) --census.unclosed;
    census.indented = census.indented || token.depth > 0;
    if (token.kind == TokenKind::UnclosedString &&
        lexer.text().find_first_of("{}") != std::string_view::npos) {
      census.reliable = false;
    }
  }
  return census;
}

// Whether a line that starts with `token` is, to the eye, outside the block of `opening`.
bool liesOutside(const Token& token, const Token& opening) {
  if (!token.startsLine || token.kind == TokenKind::OpenBrace) return false;
  return token.kind == TokenKind::CloseBrace ? token.depth < opening.depth
                                             : token.depth <= opening.depth;
}

}  // namespace

std::optional<BraceRepair> repairBraces(std::string_view text) {
  Census census = countBraces(text);
  if (census.unclosed == 0 || !census.indented || !census.reliable) return std::nullopt;

  BraceRepair repair = {std::string(text), {}};
  LineFinder lines(text);
  std::vector<Token> open;
  uint32_t gapStart = 0;
  const auto hasRoom = [&] { return repair.faults.size() < kMaxErrors; };
  for (Lexer lexer(text); census.unclosed != 0 && hasRoom(); lexer.advance()) {
    const Token& token = lexer.token();
    // The whitespace before a token, and the end of the text, have room for the missing braces.
    for (uint32_t at = gapStart;
         census.unclosed > 0 && hasRoom() && !open.empty() && liesOutside(token, open.back());) {
      if (token.kind == TokenKind::End) {
        repair.text += "\n}";
      } else if (at < token.span.offset) {
        repair.text[at++] = '}';
      }
      repair.faults.push_back({Severity::Error, open.back().span,
                               format("this '{{' is never closed; a '}}' is missing before line {}",
                                      lines.position(token.span.offset).line)});
      open.pop_back();
      --census.unclosed;
    }
    if (token.kind == TokenKind::End) break;
    gapStart = token.span.end();
    if (token.kind == TokenKind::OpenBrace) open.push_back(token);
    if (token.kind != TokenKind::CloseBrace) continue;
    if (census.unclosed < 0 &&
        (open.empty() || (token.startsLine && token.depth > open.back().depth))) {
      repair.text[token.span.offset] = ' ';
      repair.faults.push_back({Severity::Error, token.span, "this '}' has no '{' to close"});
      ++census.unclosed;
    } else if (!open.empty()) {
      open.pop_back();
    }
  }
  return repair.faults.empty() ? std::nullopt : std::optional(std::move(repair));
}

}  // namespace lw::xlink
