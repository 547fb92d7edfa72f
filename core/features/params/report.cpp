#include "features/params/report.h"

#include "base/format.h"
#include "features/param/paths.h"
#include "formats/byml/yaml/printer.h"

namespace lw {
namespace {

using param::Doubts;
using param::Effective;
using Kind = Effective::Kind;

class TextReport {
 public:
  explicit TextReport(const Resolution& resolution) : own_(&resolution.file()) {
    const Effective& root = resolution.root();
    if (!root.className.empty()) text_ += lw::format("# class: {}\n", printable(root.className));
    for (const param::File* ancestor : resolution.ancestors()) {
      text_ += lw::format("# inherits from: {}\n", printable(ancestor->name));
    }
    if (root.type == nullptr) text_ += "# no schema was used, so defaults are not shown\n";
    if (root.doubts.incomplete) text_ += "# incomplete: an ancestor could not be read\n";
    if (root.children.empty()) text_ += "{}\n";
    addChildren(root, 0, {});
  }

  std::string take() { return std::move(text_); }

 private:
  void addChildren(const Effective& node, size_t indent, Doubts above) {
    for (const Effective::Child& child : node.children) {
      const Effective& one = *child.node;
      text_.append(indent, ' ');
      text_ += node.kind == Kind::Buffer ? "-" : byml::printKey(child.key) + ":";
      if (one.kind == Kind::Value) text_ += " " + byml::printValue(one.written);
      if (one.kind != Kind::Value && one.children.empty()) {
        text_ += one.kind == Kind::Buffer ? " []" : " {}";
      }
      addComment(one, above | child.doubts | one.doubts);
      addChildren(one, indent + 2, above | child.doubts);
    }
  }

  void addComment(const Effective& node, Doubts doubts) {
    std::string notes;
    const auto note = [&](bool applies, std::string_view text) {
      if (applies) notes += (notes.empty() ? "  # " : ", ") + printable(text);
    };
    note(node.kind == Kind::Object && !node.statedClass().empty(), node.className);
    if (node.children.empty()) {
      note(node.file == nullptr,
           node.kind != Kind::Value || node.written ? "default" : "default not known");
      note(node.file == own_, "this file");
      if (node.file != nullptr && node.file != own_)
        note(true, lw::format("from {}", shortName(*node.file)));
      note(node.ignored, "ignored");
      note(doubts.assumed, "assumed");
      note(doubts.incomplete, "incomplete");
    }
    text_ += notes + "\n";
  }

  const param::File* own_;
  std::string text_;
};

}  // namespace

std::string_view shortName(const param::File& file) {
  const std::string_view name = param::lastSegment(file.resource);
  const std::string_view type = param::classOfFile(name);
  return type.empty() || type.data() == name.data() ? name
                                                    : name.substr(0, type.data() - name.data() - 1);
}

std::string printResolution(const Resolution& resolution) { return TextReport(resolution).take(); }

}  // namespace lw
