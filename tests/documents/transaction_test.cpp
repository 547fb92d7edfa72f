#include "project/transaction.h"

#include "support/sarc_builder.h"
#include "support/studio.h"
#include "support/text_checks.h"

namespace lw::test {
namespace {

struct TwoFiles : Studio {
  TwoFiles()
      : first(open("first.byml.yml", "A: 1 # mine\n")),
        pages(openPages("second.belnk", toBinary(withParams("F = 1.0")))),
        second(documentOf(pages)) {
    host.files["first.byml"] = open("old.byml.yml", "A: 0").build();
    before = host.files;
    first.editor();
  }

  void editBoth() {
    transaction.edit(first, transaction.modelOf(first)->set("/A", "2").model);
    transaction.edit(second, transaction.modelOf(second)->set("U/K:F", "2.0").model);
  }

  void checkNothingChanged() {
    CHECK(first.editor().text(false) == "A: 1 # mine\n");
    CHECK(host.files == before);
  }

  Document first;
  xlink::Pages& pages;
  Document& second;
  Transaction transaction{project};
  MemoryHost::Files before;
};

TEST_CASE_METHOD(TwoFiles, "a transaction changes documents and files at its commit",
                 "[documents]") {
  editBoth();
  transaction.save(second, {"second.belnk"});
  transaction.remove("first.byml");
  CHECK(transaction.modelOf(first)->get("/A").found.at(0).text == "2");
  checkNothingChanged();
  CHECK_FALSE(pages.summary(1).edited);

  CHECK(transaction.commit().empty());
  CHECK(first.editor().text(false) == "A: 2 # mine\n");
  CHECK_THAT(pages.textOf(1), Catch::Matchers::ContainsSubstring("F = 2.0"));
  CHECK(host.files == MemoryHost::Files{{"second.belnk", toBinary(withParams("F = 1.0"))}});
}

TEST_CASE_METHOD(TwoFiles, "if the second document cannot take its edit, the first does not",
                 "[documents]") {
  editBoth();
  transaction.save(first, {"first.byml"});
  pages.setText(1, "U { Oops }");
  CHECK_THROWS_AS(transaction.commit(), xlink::HasErrors);
  checkNothingChanged();
  CHECK(pages.textOf(1) == "U { Oops }");
}

TEST_CASE_METHOD(TwoFiles, "if the second document cannot be saved, the first is not",
                 "[documents]") {
  host.files["game/romfs/Pack/A.pack"] = buildSarc({});
  host.files["other.bin"] = host.files["first.byml"];
  project.setGame({"game"});
  before = host.files;
  for (const std::string output : {"other.bin", "game/romfs/ELink2/a.belnk", "game", "mod.zip"}) {
    CAPTURE(output);
    {
      Transaction both(project);
      both.edit(first, first.model()->set("/A", "2").model);
      both.save(first, {"first.byml"});
      CHECK_THROWS_AS(both.save(second, {output}), InvalidFile);
    }
    checkNothingChanged();
  }
}

TEST_CASE_METHOD(TwoFiles, "an archive that has changed meanwhile stops a transaction",
                 "[documents]") {
  const Bytes database = toBinary(withParams("F = 3.0"));
  host.files["a.pack"] = buildSarc({{"db.belnk", database}, {"other", "1"}});
  editBoth();
  transaction.save(first, {"first.byml"});
  transaction.save(second, {"a.pack"});
  before["a.pack"] = host.files["a.pack"] = buildSarc({{"db.belnk", database}, {"other", "2"}});
  CHECK_THROWS_AS(transaction.commit(), ChangedMeanwhile);
  checkNothingChanged();
  CHECK_FALSE(pages.summary(1).edited);
}

}  // namespace
}  // namespace lw::test
