#include "support/studio.h"

namespace lw::test {

Document Studio::open(std::string name, Bytes bytes, const Wish& wish) {
  return project.open(project.read({std::move(name), std::move(bytes)}), wish);
}

xlink::Pages& Studio::openPages(std::string name, Bytes bytes, const Wish& wish) {
  Wish database = wish;
  database.format = &databases();
  const DocumentId id = project.keep(open(std::move(name), std::move(bytes), database));
  return dynamic_cast<xlink::Pages&>(project.document(id).editor());
}

Document& Studio::documentOf(const xlink::Pages& pages) {
  for (auto& [id, document] : project.documents()) {
    if (document.openEditor() == &pages) return document;
  }
  throw std::logic_error("these pages are of another project");
}

Bytes Studio::save(const xlink::Pages& pages, SaveKind kind, bool braces) {
  return saveAs(project, documentOf(pages), kind, braces);
}

xlink::Database databaseOf(xlink::Pages& pages) {
  return xlink::DatabaseModel::of(*pages.model()).database();
}

}  // namespace lw::test
