#pragma once

#include "session.h"
#include "workspace/problem_json.h"

namespace lw::wasm {

// One call from JavaScript.
struct Call {
  Session::State& state;
  Json request;
  Bytes payload;

  std::string text(const char* key) const { return request.value(key, ""); }

  Document& document(const char* key = "document") const {
    return documentWithId(request.value(key, 0));
  }

  Document& documentWithId(int id) const {
    const auto found = state.documents.find(id);
    if (found == state.documents.end()) throw Error("this document is closed");
    return found->second;
  }

  Document* optionalDocument(const char* key) const {
    return request.contains(key) ? &document(key) : nullptr;
  }

  // From "base", "game" and "platform".
  Target target() const;

  PageId page() const {
    const auto id = request.value("page", int64_t{-1});
    if (id < 0 || std::cmp_greater_equal(id, document().pageCount())) {
      throw Error("this document has no such page");
    }
    return static_cast<PageId>(id);
  }
};

using Handler = Json (*)(Call&);

// Each file of calls has one constant of this type, which makes them known to the session.
struct Commands {
  struct Entry {
    const char* method;
    Handler handler;
  };

  Commands(std::initializer_list<Entry> entries) noexcept;
};

// For `setText`.
Json describeEdits(std::vector<PageEdit>& edits);

}  // namespace lw::wasm
