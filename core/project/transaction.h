#pragma once

// The one place that writes an output or makes several edits. All that a transaction is given takes
// effect together, at `commit`, or not at all. An output may replace an older version of itself,
// but never another kind of file, the other members of a pack, or the game; and a text that it
// replaces is kept.

#include "project/project.h"

namespace lw {

struct Output {
  enum class Form : uint8_t { AsNamed, Binary, Text };

  std::string path;  // "-" is standard output
  Form form = Form::AsNamed;
  TextStyle style;
  bool afresh = false;  // a text is printed anew, and not given as it was edited

  // A text stays a text, unless its name asks for a binary.
  bool isText(const Catalogue& catalogue, bool fromText) const;
};

// A text that was in the way, and where it is now.
struct Backup {
  std::string path;
  std::string backup;
};

class Transaction {
 public:
  explicit Transaction(Project& project) : project_(&project) {}

  // What a document will mean, with the edits so far.
  ModelPtr modelOf(Document& document);
  void edit(Document& document, ModelPtr model);
  Worksheet::Remarks set(Document& document, const std::string& path, const std::string& value);

  // As the document is now, without the edits of this transaction.
  void save(Document& document, const Output& output);

  // A text that `format` would call `kind`. `isSourceKept` says that it has all the comments and
  // edits of the text that it replaces.
  void writeText(const std::string& path, const Format* format, TextKind kind,
                 const Producer& produce, bool isSourceKept = false);

  // For the files of a folder that a command builds as a whole.
  void write(const std::string& path, const Producer& produce);
  void write(const std::string& path, ByteView bytes, bool keepsReplaced = false);
  void remove(const std::string& path);

  // Throws InvalidFile if `path` is in the game, or in a zip.
  void requireWritable(const std::string& path, bool isNewText = false);

  std::vector<Backup> commit();

 private:
  struct Edit {
    Document* document;
    ModelPtr model;
    std::unique_ptr<Worksheet> worksheet;  // if there is one, it is ahead of the model
  };

  Edit& editOf(Document& document);
  Batch& batch();
  void saveText(Document& document, const Output& output);
  void saveBinary(Document& document, const Output& output);
  void keepReplaced(const std::string& path);

  Project* project_;
  std::unique_ptr<Batch> batch_;
  std::vector<Edit> edits_;
  std::vector<Backup> backups_;
};

}  // namespace lw
