#include "features/mod/typed_comments.h"

#include <algorithm>
#include <set>

#include "base/format.h"
#include "base/intern_table.h"
#include "base/line_match.h"
#include "vfs/member_names.h"

namespace lw {
namespace {

constexpr size_t kNoLine = std::string_view::npos;

struct OutlinedLine {
  std::string_view whole;
  std::string_view code;  // without its indentation
  std::string_view comment;
  size_t indent = 0;
  size_t heading = kNoLine;  // the line whose block it is in
};
using OutlinedLines = std::vector<OutlinedLine>;

OutlinedLines outlineLines(const Format& format, std::string_view text) {
  OutlinedLines lines;
  size_t last = kNoLine;
  while (!text.empty()) {
    const std::string_view whole = takeLine(text);
    const size_t indent = std::min(whole.find_first_not_of(" \t"), whole.size());
    const size_t end = std::max(indent, format.codeOf(whole).end);
    OutlinedLine line = {whole, whole.substr(indent, end - indent),
                         whole.substr(std::min(whole.find('#', end), whole.size())), indent};
    if (!line.code.empty()) {
      while (last != kNoLine && lines[last].indent >= indent) last = lines[last].heading;
      line.heading = std::exchange(last, lines.size());
    }
    lines.push_back(line);
  }
  return lines;
}

template <typename Take>
void forEachWordIn(std::string_view code, const Take& take) {
  constexpr std::string_view kBreaks = " \t/:,=\"'[]{}()|@";
  for (size_t start = code.find_first_not_of(kBreaks); start != std::string_view::npos;) {
    const size_t end = code.find_first_of(kBreaks, start);
    if (const std::string_view word = code.substr(start, end - start); word != "-") take(word);
    start = code.find_first_not_of(kBreaks, end);
  }
}

struct TypedRemark {
  std::string_view comment;
  size_t line = kNoLine;    // the one that it ends or precedes; none for the text's own heading
  size_t change = kNoLine;  // the first changed line of that one's block
};

class CommentedText {
 public:
  CommentedText(const Format& format, const TypedText& typed)
      : lines_(outlineLines(format, typed.text)) {
    const OutlinedLines before = outlineLines(format, typed.before);
    InternTable known;
    const auto numbered = [&](const OutlinedLines& lines) {
      std::vector<uint32_t> numbers;
      for (const OutlinedLine& line : lines) numbers.push_back(known.intern(line.code));
      return numbers;
    };
    inBefore_ = matchLines(numbered(lines_), numbered(before));
    std::set<std::string_view> printed;
    for (const OutlinedLine& line : before) {
      if (!line.comment.empty()) printed.insert(line.whole);
    }
    bool isHeading = true;
    for (size_t at = 0; at < lines_.size(); ++at) {
      isHeading &= lines_[at].code.empty();
      if (lines_[at].comment.empty() || printed.contains(lines_[at].whole)) continue;
      const size_t line = isHeading ? kNoLine : codeFrom(at);
      remarks_.push_back({lines_[at].comment, line, changeUnder(line)});
    }
  }

  const std::vector<TypedRemark>& remarks() const { return remarks_; }

  // A comment that stands apart from its line quotes that.
  std::string quoting(const TypedRemark& remark) const {
    std::string place;
    for (size_t at = remark.line; at != kNoLine; at = lines_[at].heading)
      place.insert(0, lw::format(" {}", lines_[at].code));
    return place.empty() ? lw::format("{}\n", remark.comment)
                         : lw::format("#{}  {}\n", place, remark.comment);
  }

  // The line of a patch that has the most in common with a changed line and its surroundings.
  size_t findIn(const OutlinedLines& patch, size_t change) const {
    if (change == kNoLine) return kNoLine;
    const Weights weights = wordsAround(change);
    const auto weigh = [&](const OutlinedLine& line, double least) {
      double sum = 0;
      forEachWordIn(line.code, [&](std::string_view word) {
        const auto found = weights.find(word);
        if (found != weights.end() && found->second >= least) sum += found->second;
      });
      return sum;
    };
    size_t best = kNoLine;
    double highest = 0;
    for (size_t at = 0; at < patch.size(); ++at) {
      if (weigh(patch[at], kOwnWord) == 0) continue;
      double score = 0;
      for (size_t up = at; up != kNoLine; up = patch[up].heading) score += weigh(patch[up], 0);
      if (score > highest) std::tie(best, highest) = std::pair(at, score);
    }
    return best;
  }

 private:
  using Weights = std::map<std::string_view, double>;
  static constexpr double kOwnWord = 2;

  size_t codeFrom(size_t at) const {
    while (at < lines_.size() && lines_[at].code.empty()) ++at;
    return at < lines_.size() ? at : kNoLine;
  }

  size_t changeUnder(size_t line) const {
    for (size_t at = line; at != kNoLine; at = codeFrom(at + 1)) {
      if (at != line && lines_[at].indent <= lines_[line].indent) break;
      if (inBefore_[at] == kUnmatched) return at;
    }
    return kNoLine;
  }

  // A row's name is no heading, but a line near by.
  Weights wordsAround(size_t line) const {
    constexpr size_t kNear = 100;
    Weights weights;
    const auto add = [&](size_t at, double weight) {
      forEachWordIn(lines_[at].code, [&](std::string_view word) {
        weights[word] = std::max(weights[word], weight);
      });
    };
    const auto isInBlock = [&](size_t at) {
      while (at != kNoLine && at > lines_[line].heading) at = lines_[at].heading;
      return at == lines_[line].heading;
    };
    for (size_t at = line - std::min(line, kNear); at < std::min(line + kNear, lines_.size()); ++at)
      add(at, isInBlock(at) ? 1.0 / 2 : 0);
    for (size_t at = line; at != kNoLine; at = lines_[at].heading) add(at, 1);
    add(line, kOwnWord);
    return weights;
  }

  OutlinedLines lines_;
  std::vector<uint32_t> inBefore_;
  std::vector<TypedRemark> remarks_;
};

std::string patchWithComments(const Format& format, std::string_view patch,
                              std::span<const TypedText> texts) {
  const OutlinedLines lines = outlineLines(format, patch);
  std::vector<std::string> above(lines.size() + 1);
  for (const TypedText& typed : texts) {
    const CommentedText text(format, typed);
    for (const TypedRemark& remark : text.remarks()) {
      if (const size_t at = text.findIn(lines, remark.change); at != kNoLine)
        above[at] += lw::format("{}{}\n", std::string(lines[at].indent, ' '), remark.comment);
      else
        (remark.line == kNoLine ? above.front() : above.back()) += text.quoting(remark);
    }
  }
  std::string result;
  for (size_t at = 0; at < lines.size(); ++at)
    result.append(above[at]).append(lines[at].whole) += '\n';
  return result + above.back();
}

}  // namespace

TypedComments::TypedComments(const Catalogue& catalogue, const ModLayout& layout,
                             std::vector<TypedText> texts)
    : catalogue_(&catalogue) {
  for (TypedText& typed : texts) {
    std::string path = layout.pathOf(typed.path, typed.option);
    for (const std::string& member : typed.members) path = inFolder(path, escapeMemberName(member));
    waiting_[path].push_back(std::move(typed));
  }
}

bool TypedComments::hasAnyIn(const std::string& path) const {
  const auto inside = waiting_.lower_bound(path + "/");
  return waiting_.contains(path) ||
         (inside != waiting_.end() && inside->first.starts_with(path + "/"));
}

void TypedComments::addTo(const std::string& path, const Delta& delta,
                          const std::function<bool(const std::string&)>& take) {
  const auto found = waiting_.find(path);
  if (found == waiting_.end()) return;
  const Format& format = *delta.format;
  const std::vector<TypedText>& texts = found->second;
  // A new file that has no comments yet can have them just where they were typed.
  const bool isWhole = delta.form == Identity::Form::Text && !format.naming().isSingular &&
                       delta.content.find('#') == Bytes::npos;
  if ((isWhole && take(texts.front().text)) ||
      take(patchWithComments(format, delta.content, texts)))
    waiting_.erase(found);
}

std::string TypedComments::leftOver() const {
  std::string all;
  for (const auto& [path, texts] : waiting_) {
    const Format* format = catalogue_->ofName(path);
    std::string own;
    for (const TypedText& typed : texts) {
      const CommentedText text(format != nullptr ? *format : catalogue_->archives(), typed);
      for (const TypedRemark& remark : text.remarks()) own += text.quoting(remark);
    }
    if (!own.empty()) all += lw::format("{}\n{}\n", path, own);
  }
  return all;
}

}  // namespace lw
