#pragma once

// All that the rest of Linkwright knows of a kind of file. A format lives in a folder of its own,
// knows no other format, and has one line in formats/list.cpp.

#include <functional>
#include <memory>
#include <span>
#include <variant>

#include "base/problems.h"
#include "base/retext.h"
#include "base/text_file.h"
#include "formats/changes.h"
#include "game/games.h"

namespace lw {

class Format;
class Model;
class Editor;
class Worksheet;
using ModelPtr = std::shared_ptr<const Model>;

// What a binary is, besides its content.
struct Variant {
  std::string kind;  // "SLink", "BYML": a file can take the place only of one of its kind
  uint32_t version = 0;
  ByteOrder order = ByteOrder::Little;
};

// What a file is built for. The edition comes first, then the base, then the examples. With none
// of them, it is Tears of the Kingdom on Switch.
struct Target {
  ModelPtr base;                   // the binary that it was made from, whose layout is kept
  std::vector<ModelPtr> examples;  // related files, which lend only their variant and their types
  Edition edition;
  std::string name;  // of the file to be

  // It may hold the very slip that is being mended, so its types count only as an example's.
  bool baseIsEarlierBuild = false;
};

// Each level reports more than the one before.
enum class Scrutiny : uint8_t {
  Errors,  // and what must be said of any use of the file
  New,     // warnings that the base does not have
  Advice,  // all warnings if there is no base, or else new hints too
  All
};

// One line of `xlink info`, and the same for programs.
struct Fact {
  using Value = std::variant<bool, uint64_t, std::string, std::vector<std::string>>;

  std::string label;
  std::string text;
  std::vector<std::pair<std::string, Value>> fields;
};

// The label of an empty fact, in whose place those about the file's layers and size go. Without
// one they come last.
constexpr std::string_view kWrappingFacts = "layers";

struct TextStyle {
  bool braces = true;
  std::vector<std::string> only;  // the names of the parts to print, if not all
};

using TextWriter = std::function<void(std::string_view piece)>;

struct Edited {
  ModelPtr model;
  Problems warnings;
  std::vector<EditCount> counts;
};

// Any number of mods compared with their original. A diff is a merge of one.
class Merging {
 public:
  virtual ~Merging() = default;

  virtual const std::vector<Change>& changes() const = 0;
  virtual const std::vector<Conflict>& conflicts() const = 0;

  // `sides` has one for each conflict. Throws InvalidFile if the result has errors.
  virtual Edited combine(std::span<const size_t> sides) const = 0;

  // All changes but one, and but those that cannot stand without it.
  virtual Edited without(size_t change) const = 0;
};

// What one version of a file means: a binary, a text, or the result of an edit. It never changes.
// Its functions throw InvalidFile or Error, and all but `check` need it to be free of errors. Those
// that a format leaves out say that it cannot do them. Another model that one is given is of its
// own format and kind.
class Model : public std::enable_shared_from_this<Model> {
 public:
  Model(const Format& format, std::string name) : format_(&format), name_(std::move(name)) {}
  virtual ~Model() = default;

  const Format& format() const { return *format_; }
  const std::string& name() const { return name_; }

  // What it was read from, if it was.
  virtual std::optional<ByteView> binary() const = 0;
  virtual const TextFile* text() const { return nullptr; }

  // That of `build(target)`. A binary with no other target has its own.
  virtual Variant variant(const Target& target) const = 0;

  virtual std::vector<Fact> facts() const = 0;
  virtual Problems check(const Target& target, Scrutiny scrutiny) const = 0;

  virtual void print(const TextStyle& style, const TextWriter& write) const;

  // The bare binary, read back and compared. If it means what the base does, the base's bytes.
  virtual Bytes build(const Target& target) const;

  // Whether the two differ at most in layout.
  virtual bool means(const Model& other) const;

  // Whether it could be an edited version of `other`.
  virtual bool resembles(const Model& other) const;

  // The same file with nothing in it, as the original of mods that each add it. May be null.
  virtual ModelPtr emptied() const;

  // With all that is derived computed again, such as the order of rows. Null if that is right.
  virtual ModelPtr tidied() const;

  // Every name or string that holds `text`, in any letter case, by paths that `get` takes.
  virtual void find(std::string_view text, const std::function<void(Found)>& take) const;

  struct Selection {
    std::vector<Found> found;
    bool isList = false;  // the path could have named several things
  };
  virtual Selection get(const std::string& path) const;

  virtual Edited set(const std::string& path, const std::string& value) const;
  virtual Edited apply(const TextFile& patch, OnMismatch onMismatch) const;

  // The text of a patch that turns this into `changed`. It has been applied and compared.
  virtual std::string patchTo(const Model& changed) const;

  virtual std::unique_ptr<Merging> merge(std::vector<ModelPtr> mods) const;

  std::string printed(const TextStyle& style = {}) const;

  // Its text, open for editing. By default that is edited line by line, with # comments.
  virtual std::unique_ptr<Editor> edit(const Target& target) const;

  // Its values, open for editing. By default each `set` makes a whole new model.
  virtual std::unique_ptr<Worksheet> worksheet() const;

 private:
  const Format* format_;
  std::string name_;
};

// The text of a file while it is edited. The text is the truth, so comments and layout survive.
class Editor {
 public:
  virtual ~Editor() = default;

  virtual ModelPtr model() = 0;

  // Changes only the lines that must change to mean `wanted`.
  virtual void assign(const Model& wanted) = 0;

  // A text that is only a part of its file stays one, unless `whole` is set.
  virtual std::string text(bool whole) = 0;
};

// A working copy of a model, for any number of `get` and `set` that each cost only what they touch.
// They answer and throw as the model's do, and a `set` that throws has changed nothing.
class Worksheet {
 public:
  virtual ~Worksheet() = default;

  struct Remarks {
    Problems warnings;
    std::vector<EditCount> counts;
  };
  virtual Remarks set(const std::string& path, const std::string& value) = 0;
  virtual Model::Selection get(const std::string& path) = 0;

  // With all edits so far. This costs the whole file.
  virtual ModelPtr model() = 0;
};

enum class TextKind : uint8_t { Other, Whole, Patch };

// Each project has its own instance of a format, which may hold what its files share.
class Format {
 public:
  struct Naming {
    std::string_view title;                    // "BYML"
    std::string_view noun;                     // "a BYML file"
    std::vector<std::string_view> extensions;  // of uncompressed files: "byml", "bgyml"
    std::string_view textEnding;               // ".yml"; empty if it has no text
    // A game has one file of each kind. So an archive stands for the one that it holds, and one
    // file says nothing of its neighbour.
    bool isSingular = false;
    uint32_t yaz0Alignment = 0;
    bool hasDerivedParts = false;  // see Model::tidied
  };

  explicit Format(Naming naming) : naming_(std::move(naming)) {}
  virtual ~Format() = default;

  const Naming& naming() const { return naming_; }

  // These look only at the start of a file, of which they may get as little as 16 bytes.
  virtual bool recognises(ByteView start) const = 0;
  virtual TextKind recognisesText(std::string_view start) const;

  // Variant::kind, from a binary or a text that has not been read. Empty if it does not show.
  virtual std::string kindOf(ByteView bare) const;

  // The extension that files of a kind must have, where the kinds differ in that.
  virtual std::string_view extensionOf(std::string_view kind) const;

  // Whether what reads the one would read the other. By default only the byte order counts.
  virtual bool agree(const Variant& one, const Variant& other) const;

  // Whether a game would read such a file. By default its byte order must be the console's.
  virtual bool suits(const Variant& variant, const Edition& edition) const;

  // A shortcut for two bare binaries: if it says yes, they mean the same.
  virtual bool arePlainlySame(ByteView one, ByteView other) const;

  // Throws Error, with an offset.
  virtual ModelPtr read(std::string name, Bytes bare) const = 0;

  // The errors in the text are kept for `check`.
  virtual ModelPtr parse(TextFile file, const Target& target) const;

  // `text` with only the values changed that differ from `wanted`, if the format can do that. The
  // result is read back, and otherwise the text is edited line by line.
  virtual std::optional<std::string> editInPlace(std::string_view text, const Model& wanted) const;

  // By default a comment starts at a # that is outside quotes, and not within a word.
  virtual LineCode codeOf(std::string_view line) const;

 private:
  Naming naming_;
};

// `printed`, which is the text of `model`, with the comments of `written`.
std::string withComments(const Model& model, const Target& target, std::string_view written,
                         std::string printed);

// "SLink 28 for Wii U"
std::string describe(const Variant& variant);

}  // namespace lw
