#pragma once

// The five ways to write a scalar, down to its characters.

#include "formats/byml/yaml/cursor.h"

namespace lw::byml {

struct Scalar {
  std::string_view text;  // valid until the next scalar is read
  size_t end = 0;         // after its last character in the source
  bool isPlain = false;
  bool failed = false;  // an error has been reported
};

// Where a scalar stands.
struct Context {
  int indent = kNoIndent;  // of the block container that it is in
  bool inBrackets = false;
};

class ScalarScanner {
 public:
  explicit ScalarScanner(Cursor& in) : in_(&in) {}

  // Whichever kind starts at the cursor. It takes at least one character, unless at the end.
  Scalar scan(Context context);
  // The key whose colon Cursor::findKeyColon found. Leaves the cursor on the colon.
  Scalar scanKey(size_t colon);

  // Whether the cursor is on a line that belongs to a block around the brackets that it is in.
  bool hasLeftBrackets(Context context) const;

 private:
  bool checkPlainStart(bool inBrackets);
  size_t takePlainLine(bool inBrackets);
  bool continuesPlain(Context context) const;
  Scalar plain(Context context);

  size_t takeBreaks();
  void fold(size_t breaks);
  bool takeEscape();
  bool foldInQuotes(Context context, char quote, size_t kept);
  Scalar inQuotes(Context context);

  struct BlockHeader {
    bool folds = false;
    char chomping = 0;
    int indent = 0;  // 0 if the first line sets it
  };
  BlockHeader blockHeader(int parentIndent);
  Scalar block(int parentIndent);

  Cursor* in_;
  std::string buffer_;
};

}  // namespace lw::byml
