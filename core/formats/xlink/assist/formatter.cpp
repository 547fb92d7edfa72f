#include "formats/xlink/assist/formatter.h"

#include <algorithm>

#include "formats/xlink/assist/values.h"
#include "formats/xlink/text/characters.h"

namespace lw::xlink::assist {
namespace {

class Formatter {
 public:
  explicit Formatter(const Syntax& syntax) : syntax_(syntax) {}

  std::string format() {
    for (const Item* item : syntax_.itemsIn(List::Page)) write(*item, 0);
    writeGap(syntax_.tokenCount(), 0, false);
    return out_ + '\n';
  }

 private:
  void startLine(size_t level) {
    if (!out_.empty()) out_.append(blankLineDue_ && !blockIsNew_ ? 2 : 1, '\n');
    out_.append(2 * level, ' ');
    blankLineDue_ = blockIsNew_ = lineHasComment_ = false;
  }

  // The comments and blank lines before a token. With `trailingOnly`, just a comment that is on the
  // line of the token before.
  void writeGap(uint32_t token, size_t level, bool trailingOnly) {
    const std::string_view text = syntax_.text().substr(0, syntax_.span(token).offset);
    const size_t start = token > 0 ? syntax_.span(token - 1).end() : 0;
    for (size_t at = std::max(start, written_); at < text.size();) {
      const bool trailing = token > 0 && at == start;
      if (trailingOnly && !trailing) return;
      const size_t end = lineEnd(text, at);
      const std::string_view line = text.substr(at, end - at);
      if (const size_t mark = line.find('#'); mark != std::string_view::npos) {
        if (trailing && !lineHasComment_) {
          out_ += "  ";
        } else {
          startLine(level);
        }
        out_ += trimSpaces(line.substr(mark));
        lineHasComment_ = true;
      } else if (!trailing && end < text.size()) {
        blankLineDue_ = true;
      }
      written_ = at = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
    }
  }

  void writeLine(uint32_t first, uint32_t end, size_t level, std::string_view ending) {
    writeGap(first, level, false);
    startLine(level);
    out_.append(spell(syntax_, first, end)).append(ending);
    for (uint32_t at = first + 1; at < end; ++at) writeGap(at, level, false);
  }

  void write(const Item& item, size_t level) {
    uint32_t first = item.first;
    if (syntax_.kind(first) == TokenKind::At && !holdsFields(item.in) && item.name != kNone) {
      writeLine(first, item.name, level, "");
      first = item.name;
    }
    if (item.holds == List::None) {
      writeLine(first, item.headingEnd, level, "");
      return;
    }
    writeLine(first, item.headingEnd, level, item.holds == List::TriggerParams ? "  {" : " {");
    blockIsNew_ = true;
    if (item.braces) writeGap(item.headingEnd, level + 1, false);
    for (const Item* child : syntax_.children(item)) write(*child, level + 1);
    writeGap(item.end - (item.closed ? 1 : 0), level + 1, !item.closed);
    blankLineDue_ = false;
    startLine(level);
    out_ += '}';
  }

  const Syntax& syntax_;
  std::string out_;
  size_t written_ = 0;  // the comments before this offset are in the output
  bool blankLineDue_ = false;
  bool blockIsNew_ = false;
  bool lineHasComment_ = false;
};

}  // namespace

std::string formatText(const Syntax& syntax) { return Formatter(syntax).format(); }

}  // namespace lw::xlink::assist
